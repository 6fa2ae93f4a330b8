//! What people write: rules, tables, characters and levels, read from TOML and validated.
//!
//! Nothing here knows how the game is played. A [`Recipe`] names the files to layer, and
//! [`Recipe::load`] turns them into a [`Scenario`] with no dangling reference left in it.

mod catalogue;
mod combat;
pub(crate) mod disk;
mod error;
mod generate;
mod hex;
mod import;
mod layers;
mod level;
mod recipe;
mod rulebook;
mod scene;
mod schema;
mod sheet;
mod source;
mod terms;
mod things;
mod validate;
mod word;

pub use catalogue::Content;
pub use combat::{Attack, Band, Maneuver, Tactics};
pub use error::Error;
pub use generate::Seedling;
pub(crate) use hex::Amendments;
pub use hex::{Compass, Grid, HexId, HexMap, Layout, Side, Sides};
pub use import::{Import, Legend, Meaning, Reading};
pub use level::{
    BiomeId, Carrier, Draft, Errand, Goal, Ground, Ink, LEVEL_FORMAT, Level, Line, Outfit, PartyFile, Place,
    PlacedSite, PlacedTrap, Sketch,
};
pub use recipe::{Manifest, Recipe, Scenario};
pub use rulebook::{Chapter, Origin, Page, RuleSpec, ValueInForce, ValueSpec};
pub use scene::{
    CheckSpec, Conditions, Damage, Effect, InjuryPick, Pick, Quirk, Scene, SceneKind, Status, TimeOfDay,
};
pub use schema::{FileKind, schema};
pub use sheet::{Sheet, Talents};
pub use source::{Source, shipped_art, shipped_asset, shipped_levels};
pub use terms::*;
pub use things::{Artifact, Biome, Colour, SiteKind, TrapKind};
pub use word::{Id, Text, Within, suggest};
pub(crate) use word::{count, words};
