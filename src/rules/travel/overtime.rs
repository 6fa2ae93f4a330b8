//! Walking past the day's hours, and the exhaustion that comes of it.

use super::March;
use crate::{
    content::Aspect,
    rules::{
        check::{Flip, FlipRule},
        day::Entered,
        harm::Incapacitated,
        party::{Down, Maxima},
        prelude::*,
        scene::Apply,
        stamina::Stamina,
    },
};

rule! {
    /// each hour past the day's calls for External Endurance.
    Overtime = "travel.overtime" {
        /// The hours in a day's walk.
        hours: 0..=24,
        /// The extra hours that call for no check.
        free_hours: 0..=24,
        /// The DTN of the first check. Each later one is a step harder.
        dtn: 1..=40,
    }
    /// exhaustion lowers maximum Stamina.
    ExhaustionRule = "travel.exhaustion" {
        /// The maximum Stamina that each level takes.
        stamina: 0..=10,
        /// The levels that a fed night's sleep removes.
        recovery: 0..=10,
    }
}

/// Levels of exhaustion.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[component(summary_tick)]
pub struct Exhaustion(#[serde(deserialize_with = "crate::content::count")] pub i32);

impl Known {
    /// The DTN of each check that falls due as the day's walking goes from one length to another.
    pub fn overtime(&self, before: Seconds, after: Seconds) -> impl Iterator<Item = Dtn> + use<> {
        let (rule, step) = (self.rule::<Overtime>(), self.rule::<FlipRule>().step);
        let [made, due] =
            [before, after].map(|walked| (walked.hours_begun() - rule.hours - rule.free_hours).max(0));
        (made..due).map(move |earlier| Dtn(rule.dtn.saturating_add(step.saturating_mul(earlier))))
    }

    /// A member's check against one hour of overtime.
    pub fn endurance(&self, who: &Member, dtn: Dtn) -> Flip {
        self.flip(who, None, Aspect::ExternalEndurance, dtn)
    }
}

type Walkers<'w, 's> = Roster<'w, 's, (&'static mut Exhaustion, &'static mut Stamina)>;

/// Adds or removes levels, and returns whether the member can still stand.
fn exhaust(known: &Known, who: &Member, levels: i32, walkers: &mut Walkers, table: &mut Table) -> bool {
    let Some((mut exhaustion, mut stamina)) = walkers.get(who.id) else { return false };
    let before = exhaustion.0;
    exhaustion.0 = (before + levels).clamp(0, 100);
    let most = Maxima::of(&known.rules, &who.sheet, *exhaustion, stamina.boost).stamina;
    stamina.now = stamina.now.min(most);
    if exhaustion.0 != before {
        table
            .note(ExhaustionRule::ID, Event::Exhaustion { levels: exhaustion.0, worse: levels > 0 })
            .about(who);
    }
    if most == 0 && who.most.stamina > 0 {
        table.note(Incapacitated::ID, Event::Fell { why: Down::Exhausted }).about(who);
    }
    most > 0
}

/// The hex just entered, and paid for, has called for checks at these DTNs.
#[derive(Resource, Serialize, Deserialize)]
pub(super) struct LongHours(Vec<Dtn>);

pub(super) fn count_the_hours(entered: Res<Entered>, known: Res<Known>, march: Res<March>, mut table: Table) {
    let due: Vec<_> = known.overtime(march.today.walked - entered.time, march.today.walked).collect();
    if !due.is_empty() {
        table.then(LongHours(due));
    }
}

pub(super) fn test_endurance(due: Res<LongHours>, known: Res<Known>, mut walkers: Walkers, mut table: Table) {
    for who in known.able() {
        for &dtn in &due.0 {
            let check = table.roll(Overtime::ID, known.endurance(who, dtn));
            let passed = check.passed();
            table.note(Overtime::ID, Event::Overtime).about(who).check(check);
            if !passed && !exhaust(&known, who, 1, &mut walkers, &mut table) {
                break;
            }
        }
    }
}

pub(super) fn tire_or_refresh(apply: Res<Apply>, known: Res<Known>, mut walkers: Walkers, mut table: Table) {
    let Effect::Exhaustion(levels) = apply.effect else { return };
    for who in apply.members(&known) {
        exhaust(&known, who, *levels, &mut walkers, &mut table);
    }
}

pub(super) fn sleep_off_exhaustion(known: Res<Known>, mut walkers: Walkers, mut table: Table) {
    for who in known.members.iter().filter(|who| who.exhaustion.0 > 0 && who.meals.fed) {
        exhaust(&known, who, -known.rule::<ExhaustionRule>().recovery, &mut walkers, &mut table);
    }
}
