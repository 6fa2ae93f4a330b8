//! A game master's notes, made into a journey: `day 3: 0712 0812 camp "Met the ferryman"`.

mod read;

use bevy::prelude::World;

use super::{Act, Journeying, Record, Trouble};
use crate::{
    content::{Error, Recipe, Source},
    rules::{Event, Expedition, told::Told},
};

/// Sets down the notes as a new journey in this world, and returns a warning for each step against the rules.
///
/// # Errors
/// The first line that cannot be understood.
pub fn record(world: &mut World, files: Recipe, notes: &Source) -> Result<Vec<String>, Trouble> {
    let level = files.load(world.manifest())?.level;
    let (tellings, mut warnings) = read::read(notes, &level)?;
    let first =
        tellings.iter().find_map(|(told, _)| if let Told::Step(hex) = told { Some(*hex) } else { None });
    world.set_down(files, first.filter(|&hex| level.ground.grid().distance(hex, level.start) > 1))?;

    let mut named = None;
    for (told, span) in tellings {
        let (before, today) = (world.journal().len(), world.known().clock.woke.day());
        if let Told::Day(day) = told
            && day < today
        {
            let error = Error::at(notes, span, format!("day {day} comes after day {today}"));
            return Err(error
                .fix("put the days in order; a step after `camp` begins the next day".to_owned())
                .into());
        }
        match told {
            Told::Day(day) => named = Some((day, span.clone())),
            Told::Step(_) | Told::Camp => {
                if let Some((day, line)) =
                    named.take().filter(|(day, _)| *day == today && world.known().clock.camped)
                {
                    let error = Error::at(notes, line, format!("day {day} has already ended in camp"));
                    return Err(error.fix("a step after `camp` begins the next day: renumber the days, or take out a `camp`".to_owned()).into());
                }
            }
            _ => {}
        }
        tell(world, told)?;
        for entry in &world.journal()[before..] {
            if let Event::Overruled { why } = &entry.event {
                warnings.push(Error::at(notes, span.clone(), format!("{why}. The step stands.")).to_string());
            }
        }
    }
    Ok(warnings)
}

/// Adds one thing to a table's journey, with the camp or the dawn that must come before it.
///
/// # Errors
/// None, in a world that holds a journey.
pub fn tell(world: &mut World, told: Told) -> Result<(), Trouble> {
    let known = world.known();
    let (today, camped) = (known.clock.woke.day(), known.clock.camped);
    let moved = || world.journal().iter().any(|entry| matches!(entry.event, Event::Entered { .. }));
    let before = match told {
        Told::Step(hex) if hex == known.hex => return Ok(()),
        Told::Day(day) if day <= today => return Ok(()),
        Told::Day(_) => (!camped && moved()).then_some(Told::Camp),
        Told::Step(_) | Told::Camp => camped.then_some(Told::Day(today + 1)),
        Told::Pace(_) | Told::Note(_) | Told::Amended => None,
    };
    before.into_iter().chain([told]).try_for_each(|told| world.act(Act::Told { told }))
}

/// Takes back the last thing told.
///
/// # Errors
/// None, in a world that holds a table's journey.
pub fn undo(world: &mut World) -> Result<(), Trouble> {
    let Record { outset, mut orders, .. } = world.resource::<Record>().clone();
    // With nothing told, all that is left to take back is the choice of a start.
    let start = orders.pop().and(outset.start);
    world.set_down(outset.files, start)?;
    orders.into_iter().try_for_each(|act| world.act(act))
}
