//! The way that a party went, and what it met, read out of its journal.

use std::collections::HashMap;

use crate::{
    content::HexId,
    rules::{Entry, Event},
};

/// What a trail can show on a hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// The party came here from that hex.
    Step(HexId),
    /// It meant to come here from that hex, and strayed.
    Meant(HexId),
    /// It camped.
    Camp,
    /// It found or sprang a trap.
    Trap,
    /// A creature drew blood.
    Fight,
    /// It rekindled a Tower.
    Tower,
}

/// One sign on the trail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// Where.
    pub hex: HexId,
    /// What.
    pub sign: Sign,
    /// On which day.
    pub day: i32,
    /// The index of its entry in the journal.
    pub entry: usize,
}

/// A journal's marks, in order and by hex.
#[derive(Clone, Debug, Default)]
pub struct Trail {
    marks: Vec<Mark>,
    /// For each hex, every mark with the same sign together, oldest first.
    by_hex: HashMap<HexId, Vec<Vec<Mark>>>,
    read: usize,
    day: i32,
    here: Option<HexId>,
    /// What is left of the route on which the party last set off.
    ahead: std::collections::VecDeque<HexId>,
    with_creature: bool,
}

impl Trail {
    /// The trail of a whole journal.
    pub fn of(journal: &[Entry]) -> Self {
        let mut trail = Self::default();
        trail.follow(journal);
        trail
    }

    /// Reads the entries that the journal has gained since the last time.
    pub fn follow(&mut self, journal: &[Entry]) {
        for entry in journal.iter().skip(self.read) {
            if self.read == 0 || entry.event == Event::Woke {
                self.day = entry.clock.day();
            }
            if let Some(from) = self.here.replace(entry.hex).filter(|&from| from != entry.hex) {
                self.add(entry.hex, Sign::Step(from));
                self.ahead.pop_front();
                self.with_creature = false;
            }
            self.read_event(entry);
            self.read += 1;
        }
    }

    fn read_event(&mut self, entry: &Entry) {
        match &entry.event {
            Event::Departed { route, .. } => self.ahead = route.clone().into(),
            Event::Veered { .. } => {
                let mut from = entry.hex;
                for hex in std::mem::take(&mut self.ahead) {
                    self.add(hex, Sign::Meant(std::mem::replace(&mut from, hex)));
                }
            }
            Event::Encounter { .. } => self.with_creature = true,
            Event::Rolled { .. } | Event::Woke | Event::TrapDodged { .. } => self.with_creature = false,
            Event::Damaged { .. } if std::mem::take(&mut self.with_creature) => {
                self.add(entry.hex, Sign::Fight);
            }
            Event::Skirmish(crate::rules::combat::Beat::Began { .. }) => {
                self.with_creature = false;
                self.add(entry.hex, Sign::Fight);
            }
            Event::Camped { .. } => self.add(entry.hex, Sign::Camp),
            Event::TrapNoticed { .. } => self.add(entry.hex, Sign::Trap),
            Event::Rekindled { .. } => self.add(entry.hex, Sign::Tower),
            _ => {}
        }
    }

    fn add(&mut self, hex: HexId, sign: Sign) {
        let mark = Mark { hex, sign, day: self.day, entry: self.read };
        self.marks.push(mark);
        let groups = self.by_hex.entry(hex).or_default();
        match groups.iter_mut().find(|group| group[0].sign == sign) {
            Some(group) => group.push(mark),
            None => groups.push(vec![mark]),
        }
    }

    /// Every mark, oldest first.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The latest mark of each sign on a hex, when the journal had this many entries.
    pub fn on(&self, hex: HexId, entries: usize) -> impl Iterator<Item = &Mark> {
        let groups = self.by_hex.get(&hex).into_iter().flatten();
        groups.filter_map(move |group| group[..group.partition_point(|mark| mark.entry < entries)].last())
    }
}
