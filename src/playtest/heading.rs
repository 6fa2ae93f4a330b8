//! Where a bot makes for.

use crate::{
    content::{Feature, Good, HexId, Side},
    rules::{Known, known::Sight},
};

/// The longest march that a bot considers.
const LONGEST: usize = 8;
/// How many hexes ahead it plans its way, which is further.
const FORESIGHT: i32 = 9;

/// The way to the next thing that the goal asks for or, in a sandbox, to somewhere new.
///
/// A site that adds at most `detour` hexes is taken in first.
pub(super) fn route(known: &Known, detour: i32) -> Option<Vec<HexId>> {
    let grid = known.atlas.grid();
    // A party that has navigated today goes on only by a charted hex, other than the one that it came from.
    let onward = |side| {
        let next = grid.step(known.hex, side);
        known.is_charted(next)
    };
    if known.march.today.navigator.is_some() && Side::ALL.iter().filter(|&&side| onward(side)).count() < 2 {
        return None;
    }
    let way = |to| known.way_towards(to, FORESIGHT).filter(|way| !way.is_empty());
    let nearest = |hexes: &mut dyn Iterator<Item = HexId>| {
        let mut hexes: Vec<_> = hexes.collect();
        hexes.sort_by_key(|&hex| grid.distance(known.hex, hex));
        hexes.into_iter().take(8).find_map(way)
    };
    let sites = known.atlas.sites();
    if !known.goal.can_be_won() {
        let unseen = (1..=12)
            .flat_map(|range| grid.around(known.hex, range))
            .filter(|&hex| known.atlas.sight(hex) == Sight::Unknown);
        return nearest(&mut sites.filter(|site| !site.state.visited).map(|site| site.hex))
            .or_else(|| nearest(&mut unseen.take(8)));
    }

    let aims = known.aims();
    let aim = aims
        .iter()
        .copied()
        .min_by_key(|&hex| grid.distance(known.hex, hex))
        .filter(|&aim| aim != known.hex)?;
    let hungry = known.days_of_food() < 2 && known.supplies.of(Good::Coin) >= 6;
    let stops = sites.filter(|site| {
        let extra = || {
            grid.distance(known.hex, site.hex) + grid.distance(site.hex, aim) - grid.distance(known.hex, aim)
        };
        site.hex != known.hex
            && (!site.state.visited && extra() <= detour
                || hungry && site.has(Feature::Town) && extra() <= detour + 3)
    });
    nearest(&mut stops.map(|site| site.hex)).or_else(|| nearest(&mut aims.into_iter()))
}

/// How many of a route's hexes one march could take now. A stop at a new site is a fresh decision.
pub(super) fn open(known: &Known, route: &[HexId]) -> usize {
    let stop = route.iter().position(|&hex| known.atlas.site(hex).is_some_and(|site| !site.state.visited));
    let ahead = route.iter().take(stop.map_or(LONGEST, |stop| LONGEST.min(stop + 1)));
    ahead.take_while(|&&hex| known.march.today.navigator.is_none() || known.is_charted(hex)).count()
}
