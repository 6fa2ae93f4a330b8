//! The CSV: a row for each hex entered, and one for a day on which none was.

use serde::Serialize;

use super::{Excerpt, text::cell};
use crate::{
    content::HexId,
    journey::{Chart, DaySummary},
    rules::Event,
};

#[derive(Serialize)]
struct Row {
    day: i32,
    leg: usize,
    time: String,
    from: HexId,
    to: HexId,
    biome: String,
    miles: i32,
    density: i32,
    stamina: i32,
    road: bool,
    off_course: bool,
    camp: bool,
    site: String,
    events: String,
}

pub(super) fn write(excerpt: &Excerpt) -> csv::Result<Vec<u8>> {
    let mut sheet = csv::Writer::from_writer(Vec::new());
    for row in excerpt.days.iter().flat_map(|day| rows(excerpt, day)) {
        sheet.serialize(Row { events: cell(&row.events), ..row })?;
    }
    Ok(sheet.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

fn rows(excerpt: &Excerpt, day: &DaySummary) -> Vec<Row> {
    let (dusk, rules) = (excerpt.journey.at_dusk(day.day, excerpt.view), &excerpt.journey.scenario.content);
    let at = |from, to| Row {
        day: day.day,
        leg: 0,
        time: String::new(),
        from,
        to,
        biome: dusk
            .cell(to)
            .and_then(|hex| rules.biome(hex.ground?.biome))
            .map_or_default(|(id, _)| cell(id)),
        miles: 0,
        density: 0,
        stamina: 0,
        road: false,
        off_course: false,
        camp: false,
        site: dusk.landmark(to).map_or_default(|site| cell(&site.name)),
        events: String::new(),
    };
    let (mut rows, mut row, mut off_course) = (Vec::new(), at(day.from, day.from), false);
    for entry in excerpt.journey.entries(day.entries.clone(), excerpt.view) {
        match entry.event {
            Event::Departed { .. } | Event::Veered { .. } => {
                off_course = matches!(entry.event, Event::Veered { .. });
            }
            Event::Camped { .. } => row.camp = true,
            Event::Entered { density, stamina, road, .. } => {
                let miles = dusk.journey.miles(dusk.grid().distance(row.to, entry.hex));
                let (leg, time, density) = (row.leg + 1, entry.clock.time_of_day(), density.0);
                let next =
                    Row { leg, time, miles, density, stamina, road, off_course, ..at(row.to, entry.hex) };
                match std::mem::replace(&mut row, next) {
                    // What happened before the day's first step is told with that step.
                    Row { leg: 0, events, .. } => row.events = events,
                    done => rows.push(done),
                }
            }
            Event::Woke | Event::Traded { .. } => {}
            _ => {
                let prose = entry.prose();
                let notable = matches!(
                    entry.event,
                    Event::Note { .. }
                        | Event::Injured { .. }
                        | Event::Overruled { .. }
                        | Event::Ranks { .. }
                );
                if let Some(told) = prose.heading.or(notable.then_some(prose.body)) {
                    row.events.extend([if row.events.is_empty() { "" } else { "; " }, &told]);
                }
            }
        }
    }
    rows.push(row);
    rows
}
