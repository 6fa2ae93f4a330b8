//! Finds the way between waypoints on the party's own map.

use pathfinding::prelude::astar;

use super::Enter;
use crate::{
    content::Side,
    rules::{known::Sight, prelude::*},
};

/// What a step costs the search beside its Density: each hex also takes Stamina and hours.
const STEP: i32 = 2;
/// What an uncharted step costs on top, since a navigator can hold only a few in a day.
const UNCHARTED: i32 = 2;
/// The parts into which a point of cost is cut, so that straightness can settle a tie and nothing more.
const FINE: i64 = 1 << 16;
/// The most hexes in one order.
const LONGEST: usize = 5000;

impl Known {
    /// Whether a hex needs no navigation today.
    pub fn is_charted(&self, hex: HexId) -> bool {
        self.atlas.sight(hex) == Sight::Charted || self.march.today.cleared.contains(&hex)
    }

    /// The easiest way between two hexes, without the first, that the party knows or assumes.
    pub fn way(&self, from: HexId, to: HexId, charted_only: bool) -> Option<Vec<HexId>> {
        self.search(from, to, charted_only, STEP + self.rule::<Enter>().road.min(1), 0)
    }

    /// A good way towards a hex, which ends there or `gain` hexes nearer. Its cost does not grow with the distance.
    pub fn way_towards(&self, to: HexId, gain: i32) -> Option<Vec<HexId>> {
        let short = self.atlas.grid().distance(self.hex, to) - gain;
        self.search(self.hex, to, false, STEP + self.rule::<Enter>().assumed, short.max(0))
    }

    /// Searches as if each hex still to go will cost `hope`, and stops when no more than `short` are left.
    fn search(
        &self,
        from: HexId,
        to: HexId,
        charted_only: bool,
        hope: i32,
        short: i32,
    ) -> Option<Vec<HexId>> {
        let grid = self.atlas.grid();
        let cost = |side, hex| {
            let charted = self.is_charted(hex);
            let crossing = self.crossing(side, hex).filter(|_| charted || !charted_only)?;
            Some(i64::from(crossing.density.0 + STEP + if charted { 0 } else { UNCHARTED }) * FINE)
        };
        // This spares a search of the whole map for a hex that no step can enter.
        Side::ALL.iter().find_map(|&side| cost(side, to))?;
        let steps = |&hex: &HexId| {
            Side::ALL.iter().filter_map(move |&side| {
                let next = grid.step(hex, side);
                Some((next, cost(side, next)?))
            })
        };
        let estimate = |&hex: &HexId| {
            i64::from(grid.distance(hex, to) * hope) * FINE + grid.aside(from, to, hex).min(FINE - 1)
        };
        let (mut path, _) = astar(&from, steps, estimate, |&hex| grid.distance(hex, to) <= short)?;
        path.remove(0);
        Some(path)
    }

    /// Whether a hex is on the map, and not known to be closed.
    ///
    /// # Errors
    /// Why not.
    pub fn may_stand_on(&self, hex: HexId) -> Result<(), Refusal> {
        self.atlas.cell(hex).ok_or(Refusal::OffMap(hex))?;
        match self.biome(hex).filter(|(_, biome)| biome.passable().is_none()) {
            Some((_, biome)) => Err(Refusal::Impassable(hex, biome.title.to_lowercase())),
            None => Ok(()),
        }
    }

    pub(super) fn no_way(&self, to: HexId) -> Refusal {
        let barrier = if self.has_wagon() { "a wagon cannot enter" } else { "cannot be entered" };
        Refusal::NoWay(to, barrier)
    }

    /// The hexes that a march through these waypoints would enter. It steps straight to one that is adjacent.
    ///
    /// # Errors
    /// If no known way leads there.
    pub fn route(&self, via: &[HexId], charted_only: bool) -> Result<Vec<HexId>, Refusal> {
        let (grid, mut route) = (self.atlas.grid(), Vec::new());
        for &to in via {
            let from = route.last().copied().unwrap_or(self.hex);
            self.may_stand_on(to)?;
            Refusal::Uncharted.unless(!charted_only || self.is_charted(to))?;
            match grid.side_towards(from, to).and_then(|side| self.crossing(side, to)) {
                Some(_) => route.push(to),
                None if from == to => {}
                None => route.extend(self.way(from, to, charted_only).ok_or_else(|| match () {
                    () if charted_only && self.way(from, to, false).is_some() => Refusal::Uncharted,
                    () => self.no_way(to),
                })?),
            }
            Refusal::TooFar(LONGEST).unless(route.len() <= LONGEST)?;
        }
        Refusal::AlreadyThere.unless(!route.is_empty()).map(|()| route)
    }

    /// The route of an [`Order::March`] given now.
    ///
    /// # Errors
    /// Why it would be refused.
    pub fn march_route(&self, via: &[HexId], gallop: bool) -> Result<Vec<HexId>, Refusal> {
        self.needs_plugin::<Enter>("travel")?;
        Refusal::Foraged.unless(!self.march.today.foraged)?;
        if gallop {
            self.may_gallop(self.march.pace)?;
        }
        self.route(via, self.march.today.navigator.is_some())
    }
}
