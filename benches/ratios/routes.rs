//! Routes across maps of random Density 1 to 4, against `hexx`'s search and `pathfinding`'s.

use std::hint::black_box;

use criterion::Criterion;
use hexx::{Hex, HexOrientation, OffsetHexMode};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use sixmile::{
    content::{Draft, Grid, HexId, HexMap, Recipe, Source},
    rules::{
        Expedition, Game,
        referee::Secrets,
        travel::{Measure, Router},
    },
};

use super::{Outcome, seconds};

fn axial(hex: HexId) -> Hex {
    Hex::from_offset_coordinates([hex.col, hex.row], OffsetHexMode::Even, HexOrientation::Flat)
}

fn label(hex: Hex) -> HexId {
    let [col, row] = hex.to_offset_coordinates(OffsetHexMode::Even, HexOrientation::Flat);
    HexId::new(col, row)
}

pub fn ratios(criterion: &mut Criterion) -> Outcome<Vec<(String, f64)>> {
    let (mut ratios, mut dice) = (Vec::new(), Xoshiro256PlusPlus::seed_from_u64(1));
    for size in [64, 256, 1000] {
        let grid = Grid::new(size, size);
        let costs = HexMap::from_fn(grid, |_| dice.random_range(1..=4_u32));
        let symbols = costs.zip_with(&costs, |&cost, _| ['d', '.', 'h', 'f'][cost as usize - 1]);
        let level = Source::new("random", &Draft::new("Random", &symbols).to_string());
        let mut game = Game::default();
        let scenario = Recipe::of(level).with("biomes.desert.density=1").load(game.manifest())?;
        game.begin(&scenario, 0);
        let known = Secrets::whole_map(&mut game);

        let cost = |hex| costs.get(hex).copied();
        let by_hexx =
            |from, to| hexx::algorithms::a_star(axial(from), axial(to), |_, next| cost(label(next)));
        let by_library = || {
            let steps = |&hex: &HexId| grid.neighbours(hex).filter_map(|next| Some((next, cost(next)?)));
            pathfinding::prelude::astar(
                &grid.first,
                steps,
                |&hex| grid.distance(hex, grid.last()).unsigned_abs(),
                |&hex| hex == grid.last(),
            )
        };
        let own = || Router::default().way(&known, grid.first, grid.last(), Measure::Density);
        let theirs: u32 = by_hexx(grid.first, grid.last())
            .into_iter()
            .flatten()
            .skip(1)
            .filter_map(|hex| cost(label(hex)))
            .sum();
        if own().into_iter().flatten().filter_map(cost).sum::<u32>() != theirs {
            return Err("the two routes differ in cost".into());
        }
        let mut time = |name: &str, work: &dyn Fn() -> bool| {
            seconds(criterion, &format!("{name} on {size}"), || black_box(work()).into())
        };
        let peer = time("hexx", &|| by_hexx(grid.first, grid.last()).is_some());
        ratios.push((
            format!("times hexx's speed for pathfinding's astar, corner to corner of {size}"),
            peer / time("pathfinding", &|| by_library().is_some()),
        ));
        ratios.push((
            format!("times hexx's speed for a route, corner to corner of {size}"),
            peer / time("route", &|| own().is_some()),
        ));

        // The targets are those of a pointer: anywhere in a view of 64 by 64 hexes around the party.
        let (from, mut near) = (HexId::new(size / 2, size / 2), || size / 2 + dice.random_range(-31..=32));
        let targets: Vec<_> = (0..1000).map(|_| HexId::new(near(), near())).collect();
        let peer = time("hexx for 1000", &|| targets.iter().all(|&to| by_hexx(from, to).is_some()));
        let own = time("1000 routes", &|| {
            let mut router = Router::default();
            targets.iter().all(|&to| router.way(&known, from, to, Measure::Density).is_some())
        });
        ratios.push((format!("times hexx's speed for 1,000 targets from one hex of {size}"), peer / own));
    }
    Ok(ratios)
}
