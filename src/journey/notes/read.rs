//! The words of the notes.

use std::ops::Range;

use crate::{
    content::{Error, HexId, Level, Pace, Source, suggest},
    rules::told::Told,
};

/// The last day that notes can name.
const LAST_DAY: i32 = 10_000;

/// The most things that notes can tell of.
const LIMIT: usize = 100_000;

const FORM: &str = "a line reads: day 3: 0712 0812 camp \"Met the ferryman\"";

/// Each mark that opens a note, with those that close it.
const QUOTES: [(char, &str); 5] = [('"', "\"”"), ('“', "”\""), ('„', "“”\""), ('”', "”"), ('«', "»")];

type Telling = (Told, Range<usize>);

/// What the notes tell of, each with its place, and a warning for each line of title.
pub(super) fn read(notes: &Source, level: &Level) -> Result<(Vec<Telling>, Vec<String>), Error> {
    let (mut tellings, mut skipped) = (Vec::new(), Vec::new());
    for (span, line) in notes.lines() {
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
        if let Some((hex, rest)) = signed_hex(line, level) {
            told.push(Told::Step(hex));
            line = rest;
            continue;
        }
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

/// The hex of the map with a minus sign in it that the text starts with, and the rest. Elsewhere a hyphen is a gap.
fn signed_hex<'a>(text: &'a str, level: &Level) -> Option<(HexId, &'a str)> {
    let parts = |letter| is_gap(letter) && letter != '-';
    let text = text.trim_start_matches(parts);
    let (word, rest) = text.split_at(text.find(parts).unwrap_or(text.len()));
    let hex = word.parse().ok().filter(|&hex| word.contains('-') && level.ground.grid().contains(hex))?;
    Some((hex, rest))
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
