//! Finds the way between waypoints on the party's own map.

use pathfinding::prelude::astar;

use super::{Enter, Measure, Router, ways::STEP};
use crate::{
    content::Side,
    rules::{known::Sight, prelude::*},
};

/// The parts into which a point of cost is cut, so that straightness can settle a tie and nothing more.
const FINE: i64 = 1 << 16;
/// The most hexes in one order.
const LONGEST: usize = 5000;

impl Known {
    /// Whether a hex needs no navigation today.
    pub fn is_charted(&self, hex: HexId) -> bool {
        self.atlas.sight(hex) == Sight::Charted || self.march.today.cleared.contains(&hex)
    }

    /// The easiest way between two hexes, without the first, that the party knows or assumes. A [`Router`] is
    /// quicker for many.
    pub fn way(&self, from: HexId, to: HexId, charted_only: bool) -> Option<Vec<HexId>> {
        Router::default().way(self, from, to, if charted_only { Measure::Charted } else { Measure::Ease })
    }

    /// A good way towards a hex, which ends there or `gain` hexes nearer. Its cost does not grow with the distance.
    pub fn way_towards(&self, to: HexId, gain: i32) -> Option<Vec<HexId>> {
        let (grid, from, footing) = (self.atlas.grid(), self.hex, self.footing());
        let (short, hope) = ((grid.distance(from, to) - gain).max(0), STEP + self.rule::<Enter>().assumed);
        let cost =
            |(side, hex)| Some((hex, Measure::Ease.cost(self, footing, side, hex)?.cast_signed() * FINE));
        Side::ALL.iter().find_map(|&side| cost((side, to)))?;
        // It searches as if each hex still to go will cost what an unknown one does.
        let estimate = |&hex: &HexId| {
            i64::from(grid.distance(hex, to) * hope) * FINE + grid.aside(from, to, hex).min(FINE - 1)
        };
        let (mut path, _) = astar(
            &from,
            |&hex| grid.steps(hex).filter_map(cost),
            estimate,
            |&hex| grid.distance(hex, to) <= short,
        )?;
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
        self.route_by(&mut Router::default(), via, charted_only)
    }

    /// The same, with a router that may have done the searching already.
    ///
    /// # Errors
    /// If no known way leads there.
    pub fn route_by(
        &self,
        router: &mut Router,
        via: &[HexId],
        charted_only: bool,
    ) -> Result<Vec<HexId>, Refusal> {
        let measure = if charted_only { Measure::Charted } else { Measure::Ease };
        let (grid, mut route) = (self.atlas.grid(), Vec::new());
        for &to in via {
            let from = route.last().copied().unwrap_or(self.hex);
            self.may_stand_on(to)?;
            Refusal::Uncharted.unless(!charted_only || self.is_charted(to))?;
            match grid.side_towards(from, to).and_then(|side| self.crossing(side, to)) {
                Some(_) => route.push(to),
                None if from == to => {}
                None => route.extend(router.way(self, from, to, measure).ok_or_else(|| match () {
                    () if charted_only && router.way(self, from, to, Measure::Ease).is_some() => {
                        Refusal::Uncharted
                    }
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
