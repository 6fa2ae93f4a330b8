//! Foraging and tracking.

use super::{March, Today};
use crate::{
    content::{Good, Skill, Stat, Talent, Task},
    rules::{check::Pool, party::Supplies, prelude::*},
};

rule! {
    /// Intellect + Survival or Healing finds food or medicine.
    Forage = "task.forage" {
        /// The Difficulty, before the Density is taken off.
        base_difficulty: 0..=30,
        /// The rations or medical supplies that each success gives.
        per_success: 0..=20,
        /// The minutes that it takes to forage the party's own hex.
        minutes: 0..=1440,
    }
    /// Sense + Zoology sees encounters early.
    Track = "task.track" {
        /// The Difficulty, before the hexes moved.
        base_difficulty: 0..=20,
    }
}

impl Known {
    /// The able people who have taken up a task today, or would if the party set off now.
    pub fn workers(&self, today: &Today, task: Task) -> impl Iterator<Item = &Member> {
        self.able().filter(move |who| {
            let taken =
                today.tasks.iter().find(|(id, _)| *id == who.id).map_or(Task::None, |&(_, task)| task);
            today.navigator != Some(who.id)
                && task == if today.tasks.is_empty() { who.duty.task } else { taken }
        })
    }

    /// A forager's dice over ground of this Density.
    pub fn foraging(&self, who: &Member, density: Density) -> Pool {
        let skill = if who.sheet.skill(Skill::Healing) > who.sheet.skill(Skill::Survival) {
            Skill::Healing
        } else {
            Skill::Survival
        };
        self.pool(
            who,
            (Talent::Intellect, skill),
            self.stat(Stat::Forage),
            self.rule::<Forage>().base_difficulty - density.0,
        )
    }

    /// A tracker's dice for a day of this many hexes.
    pub fn tracking(&self, who: &Member, hexes: i32) -> Pool {
        self.pool(who, (Talent::Sense, Skill::Zoology), 0, self.rule::<Track>().base_difficulty + hexes)
    }

    pub(in crate::rules) fn may_forage(&self) -> Result<(), Refusal> {
        self.needs_plugin::<Forage>("travel")?;
        Refusal::DoneToday.unless(!self.march.today.foraged)?;
        Refusal::Marched.unless(self.march.today.hexes == 0)
    }
}

/// Rolls for each tracker, and returns the encounters that they will see early.
pub(super) fn track(known: &Known, today: &Today, hexes: i32, table: &mut Table) -> i32 {
    let warnings = known.workers(today, Task::Track).map(|who| {
        let check = table.roll(Track::ID, known.tracking(who, today.hexes + hexes));
        let warnings = check.successes();
        table.note(Track::ID, Event::Tracked { warnings }).about(who).check(check);
        warnings
    });
    warnings.sum()
}

fn forage(
    known: &Known,
    who: &Member,
    task: Task,
    density: Density,
    supplies: &mut Supplies,
    table: &mut Table,
) {
    let good = if task == Task::Herbs { Good::Medicine } else { Good::Food };
    let check = table.roll(Forage::ID, known.foraging(who, density));
    let amount = supplies.change(good, check.successes() * known.rule::<Forage>().per_success);
    table.note(Forage::ID, Event::Foraged { good, amount }).about(who).check(check);
}

pub(super) fn bring_in_forage(known: Res<Known>, mut supplies: ResMut<Supplies>, mut table: Table) {
    let today = &known.march.today;
    for task in [Task::Forage, Task::Herbs].into_iter().filter(|_| today.hexes > 0 && !today.crept) {
        for who in known.workers(today, task) {
            forage(&known, who, task, today.roughest, &mut supplies, &mut table);
        }
    }
}

/// With nobody navigating or tracking, everyone forages.
pub(super) fn forage_here(
    known: Res<Known>,
    mut march: ResMut<March>,
    mut supplies: ResMut<Supplies>,
    mut table: Table,
) {
    march.today.foraged = true;
    table.note(
        Forage::ID,
        Event::Tale {
            title: Some("Living off the land".into()),
            tale: "Everyone goes out with a sack.".into(),
        },
    );
    table.spend(Seconds::minutes(known.rule::<Forage>().minutes));
    for who in known.able() {
        forage(&known, who, who.duty.task, known.density_here(), &mut supplies, &mut table);
    }
}
