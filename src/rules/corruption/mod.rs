//! Corruption: secret tests, secret ranks, and the signs by which the party comes to know.

mod betrayal;
mod cleansing;
mod exposure;
mod symptoms;
mod trial;

pub use betrayal::Betrayal;
pub use cleansing::Remove;
pub use exposure::{Contagion, Exposure, Outlook, Weekly};
pub use symptoms::Symptoms;
pub use trial::{Cause, Modifiers};

use super::{
    InPlay, Rulebook, SetOut, Stream,
    combat::{Fall, NewRound},
    day::{Dawn, Entered, Night},
    goal::Ended,
    party::{Companions, Joined, Leave, Line},
    prelude::*,
    scene::Apply,
    site::Rekindled,
};

use crate::content::Carrier;

/// Keeps each member's [`Ranks`], tests them at dawn, and lets the symptoms show.
pub struct CorruptionPlugin;

impl Plugin for CorruptionPlugin {
    fn build(&self, app: &mut App) {
        app.add_rule::<Exposure>()
            .add_rule::<Modifiers>()
            .add_rule::<Contagion>()
            .add_rule::<Levels>()
            .add_rule::<Weekly>()
            .add_rule::<Symptoms>()
            .add_rule::<Remove>()
            .add_rule::<Betrayal>()
            .add_state::<Outlook>("corruption")
            .add_state::<exposure::WallLands>("wall_lands")
            .add_part::<Ranks>("ranks")
            .add_part::<History>("corruption")
            .add_part::<Signs>("signs")
            .add_step::<symptoms::Show>("corruption.symptoms")
            .answer(
                during::<SetOut>(),
                RuleSet::Corruption,
                (exposure::start_the_weeks, exposure::touch_ground).chain(),
            )
            .answer(during::<Joined>(), RuleSet::Corruption, bring_ranks)
            .answer(during::<Entered>(), RuleSet::Corruption, exposure::touch_ground)
            .answer(
                during::<Order>(),
                RuleSet::Corruption,
                cleansing::work_light_spell.run_if(ordered!(Cast)),
            )
            .answer(
                during::<Apply>(),
                RuleSet::Corruption,
                (exposure::expose, cleansing::receive_care).chain().run_if(applying!(Exposure | Care)),
            )
            .answer(
                during::<Dawn>(),
                RuleSet::Corruption,
                (exposure::test_at_dawn, exposure::turn_the_day, exposure::touch_ground).chain(),
            )
            .answer(during::<symptoms::Show>(), RuleSet::Corruption, symptoms::show_symptoms)
            .answer(during::<NewRound>(), RuleSet::Corruption, betrayal::turn_on_the_party)
            .answer(during::<Leave>(), RuleSet::Corruption, betrayal::start_to_burn)
            .answer(during::<Night>(), RuleSet::Corruption, betrayal::come_back)
            .answer(during::<Fall>(), RuleSet::Corruption, betrayal::lay_to_rest)
            .answer(during::<Rekindled>(), RuleSet::Corruption, cleansing::burn_away)
            .answer(during::<Ended>(), RuleSet::Corruption, tell_everything);
    }
}

rule! {
    /// ranks add up to five levels.
    Levels = "corruption.levels" {
        /// The ranks at which level 1 starts.
        level_1: 1..=1000,
        /// The ranks at which level 2 starts.
        level_2: 1..=1000,
        /// The ranks at which level 3 starts.
        level_3: 1..=1000,
        /// The ranks at which level 4 starts.
        level_4: 1..=1000,
        /// The ranks at which level 5 starts.
        level_5: 1..=1000,
    }
}

/// Ranks of corruption. Secret.
#[derive(
    Component,
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    derive_more::Display,
    Serialize,
    Deserialize,
)]
#[require(History)]
pub struct Ranks(#[serde(deserialize_with = "crate::content::count")] pub i32);

impl Ranks {
    /// The level, from 0 to 5.
    pub fn level(self, rules: &Rulebook) -> i32 {
        let Levels { level_1, level_2, level_3, level_4, level_5 } = rules.of();
        let reached =
            (1..).zip([level_1, level_2, level_3, level_4, level_5]).filter(|&(_, from)| self.0 >= from);
        reached.last().map_or(0, |(level, _)| level)
    }
}

/// The course that someone's corruption has taken. Secret.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct History {
    /// The day of their first rank.
    since: Option<i32>,
    /// The most ranks that they have had.
    peak: i32,
    /// At level 4, whether they hide their marks rather than mutate.
    hides: Option<bool>,
    /// Once the Shadow has taken them, the day on which they burn out.
    burns_out: Option<i32>,
}

/// What the party can tell of someone's corruption.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[expect(clippy::struct_excessive_bools, reason = "each sign comes and goes by itself")]
#[component(summary_tick)]
pub struct Signs {
    /// The latest hint or symptom, and its day.
    pub hint: Option<(Text, i32)>,
    /// Whether the party knows them for a danger.
    pub exposed: bool,
    /// Whether it shows on their body.
    pub marked: bool,
    /// Whether they have mutated.
    pub mutated: bool,
    /// Whether Remove Corruption has been cast on them today.
    pub cleansed: bool,
    /// Whether they have had that, or a priest's care, on consecrated ground since the last weekly test.
    pub cared_for: bool,
    /// Until when a rekindled Tower keeps them from all tests.
    pub immune_until: Seconds,
}

/// A level states what its own party brings. For a companion met on the way, the dice do.
fn bring_ranks(
    joined: Res<Joined>,
    play: Res<InPlay>,
    known: Res<Known>,
    line: Res<Line>,
    mut table: Table,
    mut commands: Commands,
) {
    let (Some(who), Some(entity)) = (known.member(joined.who), line.entity(joined.who)) else { return };
    let (seed, rule, dice) = (table.dice.seed(), known.rule::<Companions>(), table.dice.of(Companions::ID));
    let ranks = if joined.from_the_start {
        // Each member draws the same lot from a stream of its own, so it need not be kept.
        let drawn = |carrier: &&Carrier| {
            Stream::new(seed, "corruption.carrier").pick(&carrier.among) == Some(&who.key)
        };
        let party = &play.level.party;
        party.ranks.get(&who.key).map_or(0, |ranks| **ranks)
            + party.carrier.as_ref().filter(drawn).map_or(0, |carrier| *carrier.ranks)
    } else if !who.beast
        && !who.sheet.is(crate::content::Trait::Immune)
        && i32::from(dice.d10()) <= rule.corrupt_chance
    {
        1 + dice.below(rule.most_ranks)
    } else {
        0
    };
    let since = (ranks > 0).then(|| known.clock.now.day());
    commands.entity(entity).insert((Ranks(ranks), History { since, peak: ranks, ..default() }));
    if ranks > 0 {
        table
            .note(Companions::ID, Event::Ranks { ranks, level: Ranks(ranks).level(&known.rules) })
            .about(who)
            .secret = true;
    }
}

fn tell_everything(known: Res<Known>, mut members: Roster<(&Ranks, &History)>, mut table: Table) {
    for who in known.everyone() {
        if let Some((&ranks, history)) = members.get(who.id) {
            let told = Event::Revealed {
                ranks: ranks.0,
                level: ranks.level(&known.rules),
                peak: history.peak,
                since: history.since,
            };
            table.note(Levels::ID, told).about(who);
        }
    }
}
