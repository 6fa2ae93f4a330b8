//! The cheapest ways from a hex to any other.
//!
//! A library's search keeps what it has reached in a hash map, and starts again for each target. This one keeps
//! it in an array, and goes on from where it stopped. `benches/ratios` sets them side by side.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::stride::Footing;
use crate::{content::Side, rules::prelude::*};

/// What a step costs beside its Density: each hex also takes Stamina and hours.
pub(super) const STEP: i32 = 2;
/// What an uncharted step costs on top, since a navigator can hold only a few in a day.
const UNCHARTED: i32 = 2;
/// What a point of Density costs when nothing else counts. A step costs 1, so of two equal routes the shorter wins.
const DENSITY: u64 = 1 << 22;

/// What makes one way better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// Its Density, its length and how much of it is uncharted.
    Ease,
    /// The same, of ways that keep to charted hexes.
    Charted,
    /// Its Density alone.
    Density,
}

impl Measure {
    /// What a step into a hex costs, if it can be taken. It is never 0.
    #[inline]
    pub(super) fn cost(self, known: &Known, footing: Footing, heading: Side, hex: HexId) -> Option<u64> {
        let density = footing.crossing(heading, hex)?.density.0;
        let ease = |more: i32| Some((density + STEP + more).unsigned_abs().into());
        match self {
            Self::Density => Some(u64::from(density.unsigned_abs()) * DENSITY + 1),
            _ if known.is_charted(hex) => ease(0),
            Self::Ease => ease(UNCHARTED),
            Self::Charted => None,
        }
    }
}

/// A search from one hex, as far as it has gone.
#[derive(Debug)]
struct Search {
    from: HexId,
    measure: Measure,
    /// One more than the least cost so far of each hex, row by row. At 0 it is unreached, so that the untouched
    /// parts of a huge map cost nothing.
    costs: Vec<u64>,
    open: BinaryHeap<Reverse<(u64, u32)>>,
}

/// Finds ways on one party's map, and remembers its last few searches. Make a new one when the map changes.
#[derive(Debug, Default)]
pub struct Router(Vec<Search>);

impl Router {
    /// The best way between two hexes, without the first, that the party knows or assumes.
    pub fn way(&mut self, known: &Known, from: HexId, to: HexId, measure: Measure) -> Option<Vec<HexId>> {
        let (grid, footing) = (known.atlas.grid(), known.footing());
        let (start, goal) = (grid.index(from)?, grid.index(to)?);
        // This spares a search of the whole map for a hex that no step can enter.
        Side::ALL.iter().find(|&&side| from == to || measure.cost(known, footing, side, to).is_some())?;
        let place = self
            .0
            .iter()
            .position(|search| (search.from, search.measure) == (from, measure))
            .unwrap_or_else(|| {
                let mut costs = vec![0; grid.area()];
                costs[start] = 1;
                self.0.drain(..self.0.len().saturating_sub(2));
                self.0.push(Search { from, measure, costs, open: [Reverse((1, index_of(start)))].into() });
                self.0.len() - 1
            });
        let Search { costs, open, .. } = &mut self.0[place];
        while let Some(&Reverse((cost, index))) =
            open.peek().filter(|next| costs[goal] == 0 || next.0.0 < costs[goal])
        {
            open.pop();
            if cost > costs[index as usize] {
                continue;
            }
            for (side, next) in grid.steps(grid.hex(index as usize)) {
                if let Some(place) =
                    grid.index(next).filter(|&place| costs[place] == 0 || costs[place] > cost)
                    && let Some(step) = measure.cost(known, footing, side, next)
                    && (costs[place] == 0 || cost + step < costs[place])
                {
                    costs[place] = cost + step;
                    open.push(Reverse((cost + step, index_of(place))));
                }
            }
        }

        // Walks back from the end. Of equal ways it keeps nearest to the straight line.
        let cost_of = |hex| grid.index(hex).map(|place| costs[place]).filter(|&cost| cost > 0);
        let before = |&hex: &HexId| {
            let leads_here = |&(side, last): &(Side, HexId)| {
                cost_of(last)
                    .zip(measure.cost(known, footing, side.turned(3), hex))
                    .map(|(cost, step)| cost + step)
                    == cost_of(hex)
            };
            grid.steps(hex)
                .filter(leads_here)
                .map(|(_, last)| last)
                .min_by_key(|&last| grid.aside(from, to, last))
        };
        let mut way: Vec<_> = std::iter::successors(cost_of(to).map(|_| to), before).collect();
        way.pop()?;
        way.reverse();
        Some(way)
    }
}

/// No map has more hexes than this holds.
fn index_of(place: usize) -> u32 {
    place.try_into().unwrap_or(u32::MAX)
}
