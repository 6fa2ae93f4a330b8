//! What it costs to show another day of a journey: of 10 days, and of 1,000.
//!
//! Each iteration jumps to a day and reads all that the viewer draws for it: a screen of hexes with their
//! sites, traps and trail, the day's journal as prose, and the frames under the charts.

use std::hint::black_box;

use criterion::Criterion;
use sixmile::{
    content::{Recipe, Source},
    journey::{self, Chart, Journey, Journeying, View},
    rules::{Expedition, Order},
};

use super::{Outcome, seconds};

/// How many days are charted: all that the shorter journey has.
const CHARTED_DAYS: i32 = 10;

/// A party that walks to and fro between two towns, and so can go on for ever.
fn journey(days: i32) -> Outcome<Journey> {
    let terrain = "..f.h..ff..h..f..h..\n".repeat(14);
    let level = format!(
        "start = '0907'\nmap = {{ terrain = '''\n{terrain}''', charted = ['0907 1107'] }}\n\
         sites = [{{ name = 'A', hex = '0907', kind = 'town' }}, {{ name = 'B', hex = '1107', kind = 'town' }}]\n\
         rules.rest.hunger.ration = 0"
    );
    let mut game = journey::game([sixmile::rules::Family::Complications]);
    game.set_out(Recipe::of(Source::new("shuttle", &level)), 1)?;
    for day in 1..days {
        game.play(Order::march_to(if day % 2 == 0 { "0907" } else { "1107" }.parse()?))?;
        game.play(Order::Camp)?;
    }
    Ok(Journey::of(game.save()?, game.manifest())?)
}

fn scrub(journey: &Journey, day: i32) {
    let moment = journey.at_dusk(day, View::Party);
    for hex in moment.grid().hexes() {
        black_box((moment.cell(hex), moment.landmark(hex), moment.trap(hex)));
        black_box(journey.trail.on(hex, moment.entries).count());
    }
    for entry in moment.entries_today() {
        black_box(entry.prose());
    }
    let first = (day - CHARTED_DAYS / 2).min(journey.span().end() + 1 - CHARTED_DAYS).max(1);
    for frame in journey.day(first).frames.start..journey.day(first + CHARTED_DAYS - 1).frames.end {
        black_box(journey.at(frame, View::Party).days_in());
    }
}

pub fn ratios(criterion: &mut Criterion) -> Outcome<Vec<(&'static str, f64)>> {
    let mut time = |days| -> Outcome<f64> {
        let (journey, mut day) = (journey(days)?, 0);
        Ok(seconds(criterion, &format!("scrub {days} days"), || {
            // A stride that shares no factor with the length visits every day, far apart.
            day = (day + 377) % days;
            scrub(&journey, day + 1);
            1
        }))
    };
    Ok(vec![("times the cost to scrub 1,000 days, against 10", time(1000)? / time(10)?)])
}
