//! A save: a snapshot plus the record, as versioned JSON.

use serde::{Deserialize, Serialize};

use super::{Record, Trouble};
use crate::{
    content::{Error, HexId, Source, Text},
    rules::{Journal, Known, Snapshot, goal::Outcome},
};

/// The newest version of the save format.
pub const SAVE_FORMAT: u64 = 1;

/// A whole game, which needs no other file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Save {
    game: Text,
    format: u64,
    /// The level's name.
    pub level: Text,
    /// The day that it has come to.
    pub day: i32,
    /// How it ended, if it has.
    pub outcome: Option<Outcome>,
    /// The hexes that the player has picked to march by, in the window.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub waypoints: Vec<HexId>,
    /// How it began, and what has been done to it.
    pub record: Record,
    /// Its state.
    pub state: Snapshot,
    /// Everything that has happened, secrets included.
    pub journal: Journal,
}

/// What every version of the format starts with.
#[derive(Deserialize)]
struct Header {
    game: Option<String>,
    format: Option<u64>,
}

impl Save {
    pub(super) fn new(known: &Known, record: Record, state: Snapshot, journal: Journal) -> Self {
        Self {
            game: "sixmile".into(),
            format: SAVE_FORMAT,
            level: known.level.clone(),
            day: known.clock.woke.day(),
            outcome: known.ending.map(crate::rules::goal::Ending::outcome),
            waypoints: Vec::new(),
            record,
            state,
            journal,
        }
    }

    /// What it is, in a line: `First Light, won on day 6`.
    pub fn summary(&self) -> String {
        let how = match self.outcome {
            Some(Outcome::Won) => "won on ",
            Some(Outcome::Lost) => "lost on ",
            None if self.record.told => "a table's journey to ",
            None => "",
        };
        format!("{}, {how}day {}", self.level, self.day)
    }

    /// Fails unless the text is whole JSON that says it is a save in a format that this Sixmile reads.
    fn recognise(source: &Source) -> Result<(), Error> {
        let refuse = |cause: String| Err(Error::new(source.name(), cause));
        match serde_json::from_str(source.text()) {
            _ if source.text().trim().is_empty() => refuse("this save is damaged: it is empty".into()),
            Err(error) if error.is_eof() => refuse("this save is damaged: it is cut short".into()),
            Err(_) if !source.text().trim_start().starts_with('{') => {
                refuse("this is not a Sixmile save".into())
            }
            Err(error) => refuse(format!("this save is damaged: {error}")),
            Ok(Header { game: Some(game), format: Some(format @ 1..) }) if game == "sixmile" => {
                match format {
                    ..=SAVE_FORMAT => Ok(()),
                    _ => refuse(format!(
                        "this save is in format {format}, and this Sixmile reads up to {SAVE_FORMAT}"
                    ))
                    .map_err(|error| error.fix("get a newer Sixmile".to_owned())),
                }
            }
            Ok(_) => refuse("this is not a Sixmile save".into()),
        }
    }

    /// Reads a save.
    ///
    /// # Errors
    /// If it is not a save, is damaged, or is from a newer Sixmile.
    pub fn parse(source: &Source) -> Result<Self, Error> {
        Self::recognise(source)?;
        let damaged = |cause: String| Error::new(source.name(), format!("this save is damaged: {cause}"));
        let save: Self = serde_json::from_str(source.text()).map_err(|error| damaged(error.to_string()))?;
        save.fault().map_or(Ok(save), |cause| Err(damaged(cause.into())))
    }

    /// Whether some JSON bears the game's name, as a save does even when it is cut short or too new to read.
    pub(super) fn marks(source: &Source) -> bool {
        source.text().contains(r#""sixmile""#)
    }

    /// What, if anything, the record says that cannot be so.
    fn fault(&self) -> Option<&'static str> {
        let Record { frames, dawns, orders, .. } = &self.record;
        let faults = [
            (frames.is_empty() || self.journal.is_empty(), "it has no first day"),
            (
                !frames.is_sorted_by_key(|frame| frame.entries)
                    || !frames.is_sorted_by_key(|frame| frame.day),
                "its days are out of order",
            ),
            (
                frames.iter().any(|frame| !(1..=frame.clock.day()).contains(&frame.day)),
                "a day in it is out of range",
            ),
            (frames.last().is_some_and(|last| last.entries > self.journal.len()), "its journal is cut short"),
            (
                dawns.iter().any(|dawn| {
                    dawn.orders > orders.len()
                        || !(1..=frames.len()).contains(&dawn.frames)
                        || dawn.entries > self.journal.len()
                }),
                "its record is cut short",
            ),
        ];
        faults.into_iter().find_map(|(faulty, cause)| faulty.then_some(cause))
    }

    /// A new game from the last dawn on or before this day. It remembers the way that this one went.
    ///
    /// # Errors
    /// If the record is damaged.
    pub fn play_on_from(&self, day: i32) -> Result<Self, Trouble> {
        let mut record = self.record.clone();
        record.other_trail = record.frames.iter().map(|frame| frame.hex).collect();
        record.other_trail.dedup();
        record.dawns.truncate(record.dawns.partition_point(|dawn| dawn.day <= day).max(1));
        let dawn = record.dawns.last().cloned().ok_or_else(|| Trouble::Record("it has no dawn".into()))?;
        record.orders.truncate(dawn.orders);
        record.frames.truncate(dawn.frames);
        let state = record.last_dawn().map_err(|error| Trouble::Record(error.to_string()))?;
        Ok(Self {
            game: self.game.clone(),
            format: SAVE_FORMAT,
            level: self.level.clone(),
            day: dawn.day,
            outcome: None,
            waypoints: Vec::new(),
            state: serde_json::from_value(state)?,
            journal: self.journal[..dawn.entries].to_vec().into(),
            record,
        })
    }
}
