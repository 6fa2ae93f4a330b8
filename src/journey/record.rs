//! The record of a game: how it began, what was ordered, and how the party and its map changed.

use std::collections::{BTreeMap, BTreeSet};

use json_patch::Patch;
use serde_json::Value;

use crate::{
    content::{Good, HexMap, Recipe, Shade},
    rules::{
        Agenda, Family, Journal,
        corruption::Ranks,
        known::{Atlas, KnownTrap, Sight},
        party::Line,
        prelude::*,
        told::Told,
    },
};

/// Keeps a [`Record`] of the game in play. Add it after the rule plugins, naming any that were left out.
#[derive(Clone, Debug, Default)]
pub struct JourneyPlugin {
    /// The rule plugins that this app does without.
    pub without: Vec<Family>,
}

impl Plugin for JourneyPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(LeftOut(self.without.iter().copied().collect()))
            .after_each_step(take_frame.in_set(AfterStep::Watch));
    }
}

#[derive(Resource)]
pub(super) struct LeftOut(pub BTreeSet<Family>);

/// All that a game's beginning depends on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outset {
    /// The seed for all dice and cards.
    pub seed: u64,
    /// The rule plugins left out.
    pub without: BTreeSet<Family>,
    /// Where the party starts, if not where the level says.
    pub start: Option<HexId>,
    /// The text of the level and of every rules file.
    pub files: Recipe,
}

/// Something done to a game from outside.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Act {
    /// The party was given an order.
    Order(Order),
    /// The game master said what happened.
    Told {
        /// What.
        told: Told,
    },
    /// The game went on under edited files.
    Amended {
        /// The files.
        files: Box<Recipe>,
    },
}

/// Everything about a game that its state and journal do not hold.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// How it began.
    pub outset: Outset,
    /// Whether it is a table's journey, set down rather than played.
    pub told: bool,
    /// What was done to it.
    pub orders: Vec<Act>,
    /// The party and its map after each hex, camp and decision.
    pub frames: Vec<Frame>,
    /// The way that the journey went which this one was played on from.
    pub other_trail: Vec<HexId>,
    pub(super) dawns: Vec<Dawn>,
}

/// The party at one moment, and what has changed on its map since the frame before.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// The day on which the party last woke.
    pub day: i32,
    /// The time.
    pub clock: Seconds,
    /// Where it is.
    pub hex: HexId,
    /// How many entries the journal has.
    pub entries: usize,
    /// Its members.
    pub party: Vec<Vitals>,
    /// Its rations.
    pub food: i32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) map: Vec<(HexId, Sight, Shade)>,
    /// Each site found or lit, and whether it is lit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) sites: Vec<(HexId, bool)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) traps: Vec<KnownTrap>,
}

/// How one member is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Vitals {
    pub name: Text,
    pub stamina: i32,
    pub health: i32,
    pub injuries: i32,
    /// Ranks of corruption. Secret.
    pub ranks: i32,
}

/// The first decision of a day, from which the game can be played on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Dawn {
    pub day: i32,
    /// How many orders, frames and entries there were.
    pub orders: usize,
    pub frames: usize,
    pub entries: usize,
    /// The game's state, as a JSON Patch on that of the dawn before.
    pub state: Patch,
}

impl Record {
    /// The files in force.
    pub fn files(&self) -> &Recipe {
        let amended = self.orders.iter().rev().find_map(|act| match act {
            Act::Amended { files } => Some(&**files),
            _ => None,
        });
        amended.unwrap_or(&self.outset.files)
    }

    /// The game's state at the last dawn.
    pub(super) fn last_dawn(&self) -> Result<Value, json_patch::PatchError> {
        let mut state = Value::Null;
        self.dawns.iter().try_for_each(|dawn| json_patch::patch(&mut state, &dawn.state))?;
        // The next patch must not depend on the order in which the earlier ones added keys.
        state.sort_all_objects();
        Ok(state)
    }
}

/// What the record already says, so that only changes are added to it.
#[derive(Resource, Default)]
pub(super) struct Recorded {
    cells: HexMap<(Sight, Shade)>,
    sites: BTreeMap<HexId, bool>,
    traps: BTreeSet<KnownTrap>,
    camped: bool,
    pub dawn: Value,
}

impl Recorded {
    pub fn of(record: &Record, level: &crate::content::Level, camped: bool, dawn: Value) -> Self {
        let blank = |hex| (Sight::Unknown, level.shade.get(hex).copied().unwrap_or_default());
        let mut recorded =
            Self { cells: HexMap::from_fn(level.shade.grid(), blank), camped, dawn, ..default() };
        for frame in &record.frames {
            recorded.add(frame);
        }
        recorded
    }

    fn add(&mut self, frame: &Frame) {
        for &(hex, sight, shade) in &frame.map {
            self.cells.get_mut(hex).into_iter().for_each(|cell| *cell = (sight, shade));
        }
        self.sites.extend(frame.sites.iter().copied());
        self.traps.extend(frame.traps.iter().cloned());
    }

    fn map_changes(&self, atlas: &Atlas) -> Vec<(HexId, Sight, Shade)> {
        let changes = self
            .cells
            .differences(atlas.cells(), |&was, cell| (cell.sight, cell.shade) != was && cell.on_map);
        changes.map(|(hex, cell)| (hex, cell.sight, cell.shade)).collect()
    }
}

fn take_frame(
    (known, journal, agenda): (Res<Known>, Res<Journal>, Res<Agenda>),
    (line, ranks): (Res<Line>, Query<&Ranks>),
    (record, recorded): (Option<ResMut<Record>>, Option<ResMut<Recorded>>),
) {
    let (Some(mut record), Some(mut recorded)) = (record, recorded) else { return };
    let last = record.frames.last();
    let moved = last.is_some_and(|last| last.hex != known.hex) || known.clock.camped && !recorded.camped;
    let news = journal.len() > last.map_or(0, |last| last.entries);
    recorded.camped = known.clock.camped;
    if !(moved || news && agenda.is_waiting()) {
        return;
    }

    let vitals = |who: &Member| Vitals {
        name: who.name.clone(),
        stamina: who.stamina.now,
        health: who.health.now,
        injuries: who.injuries.total(),
        ranks: line.entity(who.id).and_then(|entity| ranks.get(entity).ok()).map_or(0, |ranks| ranks.0),
    };
    let sites = known.atlas.sites().map(|site| (site.hex, site.state.lit));
    let frame = Frame {
        day: known.clock.woke.day(),
        clock: known.clock.now,
        hex: known.hex,
        entries: journal.len(),
        party: known.members.iter().map(vitals).collect(),
        food: known.supplies.of(Good::Food),
        map: recorded.map_changes(&known.atlas),
        sites: sites.filter(|(hex, lit)| recorded.sites.get(hex) != Some(lit)).collect(),
        traps: known.atlas.traps().filter(|trap| !recorded.traps.contains(trap)).cloned().collect(),
    };
    recorded.add(&frame);
    record.frames.push(frame);
}
