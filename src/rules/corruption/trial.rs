//! One secret test against corruption.

use bevy::ecs::system::SystemParam;

use super::{Contagion, Exposure, History, Levels, Ranks, Weekly};
use crate::{
    content::{Aspect, Skill, Trait},
    rules::{
        check::{Flip, FlipRule},
        prelude::*,
    },
};

rule! {
    /// what shifts a test against corruption.
    Modifiers = "corruption.modifiers" {
        /// The shift lost to evil tendencies.
        evil: 0..=10,
        /// The shift gained against a carrier known to be a danger.
        knowing: 0..=10,
        /// The shift gained by one who can cast Light spells.
        light: 0..=10,
    }
}

/// What calls for a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// Long travel close to the Wall.
    Wall,
    /// The Shadow's edge.
    Edge,
    /// The Shadow's heart.
    Heart,
    /// Something met or touched.
    Contact,
    /// A serious wound from a Shadow creature.
    Wound,
    /// Keeping up a Dark spell.
    DarkSpell,
    /// A corrupted companion.
    Companion,
    /// Corruption's own growth.
    Growth,
}

impl Known {
    /// A member's flip of Discipline + Will, unless they are immune.
    pub fn resistance(&self, who: &Member, dtn: Dtn) -> Option<Flip> {
        let (rule, sheet) = (self.rule::<Modifiers>(), &who.sheet);
        let mut flip = self.flip(who, Some(Skill::Discipline), Aspect::Will, dtn);
        flip.count += i32::from(sheet.is(Trait::ResistTheShadow)) * self.rule::<FlipRule>().specialization;
        flip.bonus +=
            i32::from(sheet.casts_light()) * rule.light - i32::from(sheet.is(Trait::Evil)) * rule.evil;
        (!sheet.is(Trait::Immune) && self.clock.now >= who.signs.immune_until).then_some(flip)
    }
}

/// A test, before it is put to anyone.
#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub cause: Cause,
    pub dtn: i32,
    /// What a failure gives.
    pub ranks: i32,
    pub flips: i32,
    pub shift: i32,
}

impl Trial {
    pub fn new(cause: Cause, dtn: i32, ranks: i32) -> Self {
        Self { cause, dtn, ranks, flips: 0, shift: 0 }
    }
}

/// Everyone's secret ranks.
#[derive(SystemParam)]
pub(super) struct Souls<'w, 's> {
    souls: Roster<'w, 's, (&'static mut Ranks, &'static mut History)>,
}

impl Souls<'_, '_> {
    pub fn ranks(&mut self, who: MemberId) -> Ranks {
        self.souls.get(who).map_or_default(|(ranks, _)| *ranks)
    }

    /// Adds or removes ranks, in secret.
    pub fn change(&mut self, known: &Known, who: &Member, change: i32, table: &mut Table) {
        let Some((mut ranks, mut history)) = self.souls.get(who.id) else { return };
        let now = Ranks(ranks.0.saturating_add(change).max(0));
        if std::mem::replace(&mut *ranks, now) != now {
            history.since.get_or_insert(known.clock.now.day());
            history.peak = history.peak.max(now.0);
            table
                .note(Levels::ID, Event::Ranks { ranks: now.0, level: now.level(&known.rules) })
                .about(who)
                .secret = true;
        }
    }

    /// Makes the test, in secret.
    pub fn test(&mut self, known: &Known, who: &Member, trial: Trial, table: &mut Table) {
        let Some(flip) = known.resistance(who, Dtn(trial.dtn)) else { return };
        let rule = match trial.cause {
            Cause::Companion => Contagion::ID,
            Cause::Growth => Weekly::ID,
            _ => Exposure::ID,
        };
        let check = table
            .roll(rule, Flip { count: flip.count + trial.flips, bonus: flip.bonus + trial.shift, ..flip });
        let passed = check.passed();
        table.note(rule, Event::Resisted { against: trial.cause }).about(who).check(check).secret = true;
        if !passed {
            self.change(known, who, trial.ranks, table);
        }
    }
}
