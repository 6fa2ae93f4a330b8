//! A game master's notes, made into a journey: `day 3: 0712 0812 camp "Met the ferryman"`.

use std::ops::Range;

use bevy::prelude::World;

use super::{Act, Journeying, Record, Trouble};
use crate::{
    content::{Error, HexId, Level, Pace, Recipe, Source, suggest},
    rules::{Event, Expedition, told::Told},
};

/// The last day that notes can name.
const LAST_DAY: i32 = 10_000;

/// The most things that notes can tell of.
const LIMIT: usize = 100_000;

const FORM: &str = "a line reads: day 3: 0712 0812 camp \"Met the ferryman\"";

/// Each mark that opens a note, with those that close it.
const QUOTES: [(char, &str); 5] = [('"', "\"”"), ('“', "”\""), ('„', "“”\""), ('”', "”"), ('«', "»")];

/// Sets down the notes as a new journey in this world, and returns a warning for each step against the rules.
///
/// # Errors
/// The first line that cannot be understood.
pub fn record(world: &mut World, files: Recipe, notes: &Source) -> Result<Vec<String>, Trouble> {
    let level = files.load(world.manifest())?.level;
    let (tellings, mut warnings) = read(notes, &level)?;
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

type Telling = (Told, Range<usize>);

/// What the notes tell of, each with its place, and a warning for each line of title.
fn read(notes: &Source, level: &Level) -> Result<(Vec<Telling>, Vec<String>), Error> {
    let (mut tellings, mut skipped, mut start) = (Vec::new(), Vec::new(), 0);
    for line in notes.text().split_inclusive(['\n', '\r']) {
        let span = start..start + line.trim_end().len();
        start += line.len();
        match read_line(line, level) {
            Ok(told) => tellings.extend(told.into_iter().map(|told| (told, span.clone()))),
            // Before anything is told, a line that names no day and no hex is a title.
            Err(_) if tellings.is_empty() && !tells_of_travel(line) => {
                skipped.push(Error::at(notes, span, "this line is taken for a title").to_string());
            }
            Err((cause, fix)) => return Err(Error::at(notes, span, cause).fix(fix)),
        }
        if tellings.len() > LIMIT {
            return Err(Error::new(notes.name(), format!("notes can tell of at most {LIMIT} things")));
        }
    }
    if tellings.is_empty() {
        return Err(Error::new(notes.name(), "these notes tell of no journey").fix(FORM.to_owned()));
    }
    Ok((tellings, skipped))
}

fn tells_of_travel(line: &str) -> bool {
    let lower = line.to_lowercase();
    let mut words = lower.split(is_gap).filter(|word| !word.is_empty());
    let is_hex = |word: &str| word.parse::<HexId>().is_ok();
    words.next().is_some_and(|first| is_hex(first) || first.trim_end_matches(char::is_numeric) == "day")
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || ",;:|-–—>→*•".contains(letter)
}

fn read_line(mut line: &str, level: &Level) -> Result<Vec<Told>, (String, String)> {
    let fault = |cause: String| (cause, FORM.to_owned());
    let opens = |letter| QUOTES.iter().find(|(open, _)| *open == letter).map(|(_, closes)| *closes);
    let mut told = Vec::new();
    loop {
        line = line.trim_start_matches(|letter| is_gap(letter) || ".\u{feff}".contains(letter));
        let mut letters = line.chars();
        let Some(first) = letters.next().filter(|&first| first != '#') else { return Ok(told) };
        if let Some(closes) = opens(first) {
            let (note, rest) = close_note(letters.as_str(), closes)
                .ok_or_else(|| fault("a note's quotation marks are not closed".into()))?;
            told.extend((!note.is_empty()).then(|| Told::Note(note.into())));
            line = rest;
            continue;
        }

        // A line that starts with a site's name is a title.
        if let Some((hex, rest)) = site_named(line, level).filter(|_| !told.is_empty()) {
            told.push(Told::Step(hex));
            line = rest;
            continue;
        }
        let ends = |letter| is_gap(letter) || opens(letter).is_some() || letter == '#';
        let (word, rest) = line.split_at(line.find(ends).unwrap_or(line.len()));
        let word = word.trim_end_matches('.').to_lowercase();
        line = rest;
        told.push(match word.strip_prefix("day").filter(|digits| digits.chars().all(char::is_numeric)) {
            Some(mut digits) => {
                if digits.is_empty() {
                    line = line.trim_start_matches(is_gap);
                    (digits, line) =
                        line.split_at(line.find(|c: char| !c.is_ascii_digit()).unwrap_or(line.len()));
                }
                let day = digits.parse().ok().filter(|day| (1..=LAST_DAY).contains(day));
                Told::Day(day.ok_or_else(|| fault(format!("`day` needs a number from 1 to {LAST_DAY}")))?)
            }
            None if word == "camp" => Told::Camp,
            None if first.is_ascii_digit() => {
                let place = level.locate(&word).map_err(crate::content::Error::into_parts);
                Told::Step(place.map_err(|(cause, fix)| (cause, fix.unwrap_or_else(|| FORM.into())))?.hex)
            }
            None => Told::Pace(word.parse::<Pace>().map_err(|_| {
                let nearest = suggest(&word, ["day", "camp", "stealth", "normal", "rush"]);
                (
                    format!("`{word}` means nothing here"),
                    format!("a note goes in quotation marks; otherwise, {nearest}"),
                )
            })?),
        });
    }
}

/// The site with the longest name that the text starts with, and the rest of the text.
fn site_named<'a>(text: &'a str, level: &Level) -> Option<(HexId, &'a str)> {
    let named = level.sites.iter().filter_map(|site| {
        let (name, rest) = text.split_at_checked(site.name.len()).filter(|(name, _)| !name.is_empty())?;
        let whole =
            name.to_lowercase() == site.name.to_lowercase() && !rest.starts_with(char::is_alphanumeric);
        // A name that is also a word of the notes, or that two sites share, stands for no hex.
        let plain = name.parse::<Pace>().is_err() && !name.eq_ignore_ascii_case("camp");
        Some(((whole && plain).then(|| level.locate(name))?.ok()?.hex, rest))
    });
    named.min_by_key(|(_, rest)| rest.len())
}

/// Splits a note from the rest of its line, passing over any quotation inside it.
fn close_note<'a>(text: &'a str, closes: &str) -> Option<(&'a str, &'a str)> {
    let mut depth = 0;
    for (at, letter) in text.char_indices().filter(|&(_, letter)| closes.contains(letter) || letter == '“')
    {
        let (note, rest) = (&text[..at], &text[at + letter.len_utf8()..]);
        // A mark between a space and a word opens a quotation inside the note.
        if note.ends_with(char::is_whitespace) && rest.starts_with(char::is_alphanumeric) {
            depth += 1;
        } else if depth > 0 {
            depth -= 1;
        } else {
            return Some((note.trim(), rest));
        }
    }
    None
}
