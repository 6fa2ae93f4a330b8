//! What a simulated day costs, with the bot's thinking, the tally and the reset between games.

use std::{hint::black_box, num::NonZero, sync::atomic::AtomicBool};

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
use criterion::Criterion;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use sixmile::{
    content::{Recipe, Source},
    playtest::lab::{Experiment, Variant},
    rules::{Expedition, Game},
};

use super::{Outcome, seconds};

#[derive(Component)]
struct Roller(Xoshiro256PlusPlus, u32);

fn roll<const SYSTEM: u8>(mut rollers: Query<&mut Roller>) {
    for mut roller in &mut rollers {
        roller.1 = (0..3).map(|_| roller.0.random_range(1..=10_u32)).sum();
    }
}

/// A bare single-threaded schedule of 12 chained systems, each rolling three d10 for one entity.
fn baseline(criterion: &mut Criterion) -> f64 {
    let (mut world, mut schedule) = (World::new(), Schedule::default());
    world.spawn(Roller(Xoshiro256PlusPlus::seed_from_u64(1), 0));
    let systems = (
        roll::<0>, roll::<1>, roll::<2>, roll::<3>, roll::<4>, roll::<5>, roll::<6>, roll::<7>, roll::<8>,
        roll::<9>, roll::<10>, roll::<11>,
    );
    schedule.set_executor(SingleThreadedExecutor::new()).add_systems(systems.chain());
    seconds(criterion, "baseline", || {
        schedule.run(black_box(&mut world));
        1
    })
}

/// `far-west` with plains added to the east and south, to make it this many hexes each way.
fn widened(level: &Source, size: usize) -> Outcome<Source> {
    let mut file: toml::Table = level.text().parse()?;
    for (table, key) in [("map", "terrain"), ("shadow", "map")] {
        let rows = file[table][key].as_str().unwrap_or_default().lines();
        let rows =
            rows.map(|row| row.replace(|symbol: char| symbol.is_ascii_digit() || " |".contains(symbol), ""));
        let rows = rows
            .filter(|row| !row.is_empty())
            .chain([String::from("_").repeat(40)])
            .chain(std::iter::repeat(String::new()));
        file[table][key] =
            rows.take(size).map(|row| format!("{row:.<size$}")).collect::<Vec<_>>().join("\n").into();
    }
    Ok(Source::new("wide", &file.to_string()))
}

fn day(criterion: &mut Criterion, name: &str, level: Source, threads: usize) -> Outcome<f64> {
    let variant = Variant::new(Recipe::of(level), Game::default().manifest())?;
    let experiment =
        Experiment { runs: 256, threads: NonZero::try_from(threads)?, ..Experiment::of(vec![variant]) };
    Ok(seconds(criterion, name, || {
        let mut days = 0;
        let played = experiment
            .run(&AtomicBool::new(false), |_, runs| days += runs[0].iter().map(|run| run.days).sum::<i32>());
        played.map_or(0, |_| days.unsigned_abs())
    }))
}

pub fn ratios(criterion: &mut Criterion) -> Outcome<Vec<(&'static str, f64)>> {
    let level = Source::level("far-west")?;
    let (baseline, one) = (baseline(criterion), day(criterion, "256 games", level.clone(), 1)?);
    let two = day(criterion, "256 games on two threads", level.clone(), 2)?;
    let wide = day(criterion, "256 games on 256 by 256 hexes", widened(&level, 256)?, 1)?;
    Ok(vec![
        ("baselines in a day of far-west", one / baseline),
        ("times the days a second, on two threads", one / two),
        ("times the cost of a day, on a map 58 times the size", wide / one),
    ])
}
