//! Holding a course over uncharted ground, and where a party that fails ends up.

use std::collections::BTreeMap;

use crate::{
    content::{Side, Skill, Stat, Talent, Task},
    rules::{
        check::{Chance, Pool},
        prelude::*,
    },
};

rule! {
    /// Sense + Survival holds the course over uncharted hexes.
    Navigate = "navigate.check" {
        /// The Difficulty, before the number of hexes.
        base_difficulty: 0..=20,
        /// The Difficulty added by each uncharted hex.
        difficulty_per_hex: 0..=5,
        /// The Complexity added by each uncharted hex.
        complexity_per_hex: 0..=5,
        /// The navigator's own extra Stamina for each uncharted hex.
        stamina: 0..=10,
    }
    /// a party that fails to navigate turns aside.
    Veer = "navigate.veer" {
        /// The uncharted hexes for which each success keeps the course.
        hexes_per_success: 0..=10,
        /// The veering steps to take before the party can halt.
        steps_before_halt: 0..=100,
    }
}

/// The check that a route calls for.
#[derive(Clone, Debug, PartialEq)]
pub struct Navigation {
    /// Who navigates.
    pub who: MemberId,
    /// Their dice.
    pub pool: Pool,
    /// The place in the route of each uncharted hex's first visit.
    pub uncharted: smallvec::SmallVec<usize, 8>,
    hexes_per_success: i32,
}

/// How many sides clockwise a d10 turns the party.
pub(super) fn sides_turned(face: u8) -> u8 {
    face.div_ceil(2)
}

impl Navigation {
    /// The place in the route of the first step missed with this many successes, if any is.
    pub fn first_miss(&self, successes: i32) -> Option<usize> {
        let held = usize::try_from(successes * self.hexes_per_success).ok()?;
        self.uncharted.get(held).copied().filter(|_| successes < self.pool.complexity)
    }

    /// The chance to keep to the route all the way.
    pub fn holds(&self) -> Chance {
        let enough = (0..=self.pool.complexity).find(|&successes| self.first_miss(successes).is_none());
        self.pool.needing(enough.unwrap_or_default()).chance()
    }
}

impl Known {
    /// Whoever has the task, or else the best at it.
    pub fn navigator(&self) -> Option<&Member> {
        let appointed = self.able().find(|person| person.duty.task == Task::Navigate);
        appointed.or_else(|| Some(self.best_at((Talent::Sense, Skill::Survival), 0)?.0))
    }

    /// The check for a route, unless it is all charted.
    pub fn navigation(&self, route: &[HexId]) -> Option<Navigation> {
        let first_visits = route
            .iter()
            .enumerate()
            .filter(|&(place, hex)| !self.is_charted(*hex) && !route[..place].contains(hex));
        let uncharted: smallvec::SmallVec<_, _> = first_visits.map(|(place, _)| place).collect();
        let hexes = i32::try_from(uncharted.len()).ok().filter(|&hexes| hexes > 0)?;
        let (who, hexes_per_success) = (self.navigator()?, self.rule::<Veer>().hexes_per_success);
        Some(Navigation { who: who.id, pool: self.navigating(who, hexes), uncharted, hexes_per_success })
    }

    /// A navigator's dice for this many uncharted hexes.
    pub fn navigating(&self, who: &Member, hexes: i32) -> Pool {
        let rule = self.rule::<Navigate>();
        let difficulty = rule.base_difficulty + hexes * rule.difficulty_per_hex;
        self.pool(who, (Talent::Sense, Skill::Survival), self.stat(Stat::Navigation), difficulty)
            .needing(hexes * rule.complexity_per_hex)
    }

    /// The straight line of a party that turns aside from the step `from` → `meant`.
    pub(super) fn veering(
        &self,
        from: HexId,
        meant: HexId,
        sides: u8,
    ) -> (Side, impl Iterator<Item = HexId> + use<>) {
        let grid = self.atlas.grid();
        let heading = grid.side_towards(from, meant).unwrap_or(Side::North).turned(sides);
        (heading, std::iter::successors(Some(from), move |&hex| Some(grid.step(hex, heading))).skip(1))
    }

    /// Where a failure on this route may leave a party that does not halt, with the chance of each hex.
    pub fn strayings(&self, route: &[HexId]) -> BTreeMap<HexId, Chance> {
        let mut landings = BTreeMap::<_, Chance>::new();
        let Some(navigation) = self.navigation(route) else { return landings };
        for (successes, chance) in navigation.pool.distribution() {
            let Some(miss) = navigation.first_miss(successes) else { continue };
            let from = route[..miss].last().copied().unwrap_or(self.hex);
            for face in 1..=10 {
                let (heading, line) = self.veering(from, route[miss], sides_turned(face));
                let walked =
                    line.take(route.len() - miss).take_while(|&hex| self.crossing(heading, hex).is_some());
                landings.entry(walked.last().unwrap_or(from)).or_default().0 += chance.0 / 10.0;
            }
        }
        landings
    }
}
