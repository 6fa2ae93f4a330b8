//! What nearly every rule reaches for.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Agenda, Dice, RuleId, Step};
use crate::{
    content::Seconds,
    rules::{
        Entry, Event, Journal,
        check::{Check, Test},
        day::{Clock, Position},
    },
};

/// The game master's side of the table: dice, journal, agenda, clock and the party's marker.
#[derive(SystemParam)]
pub struct Table<'w> {
    /// Every rule's stream.
    pub dice: ResMut<'w, Dice>,
    /// What is still to happen.
    pub agenda: ResMut<'w, Agenda>,
    /// The time.
    pub clock: ResMut<'w, Clock>,
    /// Where the party is.
    pub position: ResMut<'w, Position>,
    journal: ResMut<'w, Journal>,
}

impl Table<'_> {
    /// Writes an entry, here and now. Add whom it is about and its check to what this returns.
    pub fn note(&mut self, rule: impl Into<RuleId>, event: Event) -> &mut Entry {
        self.journal.write(Entry::new(self.clock.now, self.position.0, rule.into(), event))
    }

    /// Makes a check with the rule's own dice or cards.
    pub fn roll(&mut self, rule: impl Into<RuleId>, test: impl Into<Test>) -> Check {
        test.into().make(self.dice.of(rule))
    }

    /// Adds a step to the agenda.
    pub fn then(&mut self, step: impl Step) {
        self.agenda.then(step);
    }

    /// Lets time pass.
    pub fn spend(&mut self, time: Seconds) {
        self.clock.now += time;
    }
}
