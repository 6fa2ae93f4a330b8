//! A level as a game master writes it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::content::{Good, HexId, Id, Layout, Task, Text, Within};

/// A map, a party and what they set out to do.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::content) struct LevelFile {
    /// The version of the level format: 1.
    #[serde(default)]
    #[expect(dead_code, reason = "checked before the rest of the file is read")]
    pub format: Within<1, { super::LEVEL_FORMAT }>,
    /// The level's name.
    pub name: Option<Text>,
    /// One line for the title screen.
    #[serde(default)]
    pub summary: Text,
    /// What the party is told as it sets out.
    #[serde(default)]
    pub intro: Text,
    /// The hex or site where the party starts. By default, the first site or passable hex.
    pub start: Option<String>,
    /// The ground.
    pub map: MapFile,
    /// Where the Shadow lies, and how fast it comes.
    #[serde(default)]
    pub shadow: ShadowFile,
    /// Towns, Towers and other places.
    #[serde(default)]
    pub sites: Vec<SiteFile>,
    /// Hidden traps.
    #[serde(default)]
    pub traps: Vec<PlacedTrap>,
    /// Who sets out. By default, the rules' own party.
    pub party: Option<PartyFile>,
    /// Lets the player choose and outfit a party in the window, in place of that one.
    pub outfit: Option<Outfit>,
    /// What wins and what loses. With nothing here, the level is a sandbox.
    #[serde(default)]
    pub goal: GoalFile,
}

/// The ground, and what runs across it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::content) struct MapFile {
    /// One biome symbol for each hex, a row to a line. `_` is off the map. Spaces, digits and `|` are ignored.
    pub terrain: String,
    /// Which way up its hexes are, and which lines are shifted: `flat_even` by default.
    #[serde(default)]
    pub layout: Layout,
    /// The label of the hex in the north-west corner: 0101 by default.
    pub first: Option<HexId>,
    /// Each road as the hexes where it turns: "0101 0104 0305".
    #[serde(default)]
    pub roads: Vec<String>,
    /// Rivers, written like roads. They run through hexes.
    #[serde(default)]
    pub rivers: Vec<String>,
    /// The fallen Wall, written like a road.
    #[serde(default)]
    pub wall: Vec<String>,
    /// Lines of hexes that the party has charted from the start, written like roads.
    #[serde(default)]
    pub charted: Vec<String>,
}

/// Where the Shadow lies, and how fast it comes.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(in crate::content) struct ShadowFile {
    /// A grid like the terrain: `#` heart, `+` edge, `.` clear, `s` safe lands.
    pub map: Option<String>,
    /// The days between its advances. Without this it stays put.
    pub period: Option<Within<1, 1000>>,
}

/// A named place.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::content) struct SiteFile {
    /// Its name on the map.
    pub name: Text,
    /// Where it is. A hex holds one site.
    pub hex: HexId,
    /// Its kind: `town`, `home`, `church`, `spring`, `ruin`, `tower`, `landmark`, or one that the rules add.
    pub kind: Id,
    /// What the journal tells when the party first arrives.
    pub text: Option<Text>,
    /// Whether only a search or a rumour finds it.
    #[serde(default)]
    pub hidden: bool,
    /// Whether the party knows of it from the start. Places in the goal always are.
    #[serde(default)]
    pub known: bool,
    /// What can be done here, in place of its kind's offers.
    pub offers: Option<Vec<Id>>,
}

/// A trap that lies hidden on a hex.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlacedTrap {
    /// Where it is.
    pub hex: HexId,
    /// Its kind.
    pub kind: Id,
    /// The DTN to notice it, in place of its kind's.
    pub detection: Option<Within<1, 40>>,
}

/// Who sets out, and with what.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PartyFile {
    /// Characters, in marching order.
    pub members: Vec<Id>,
    /// Creatures.
    pub beasts: Vec<Id>,
    /// Shared supplies.
    pub supplies: BTreeMap<Good, Within<0, 10_000>>,
    /// Artifacts.
    pub artifacts: Vec<Id>,
    /// What each member does on the march at first.
    pub tasks: BTreeMap<Id, Task>,
    /// Ranks of corruption that members or beasts bring in secret.
    pub ranks: BTreeMap<Id, Within<0, 1000>>,
    /// One of several members brings corruption, and the dice say which.
    pub carrier: Option<Carrier>,
}

/// What a player may choose before setting out.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Outfit {
    /// The coin to spend at market prices. What is left is carried.
    pub budget: Within<0, 10_000>,
    /// The most people who may set out, 4 by default.
    pub people: Option<Within<1, 12>>,
}

/// A secret carrier of corruption.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Carrier {
    /// Who it may be.
    pub among: Vec<Id>,
    /// The ranks that they bring.
    pub ranks: Within<1, 1000>,
}

/// Something to be done on the way.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::content) struct ErrandFile {
    /// The hex or site where it is done.
    pub at: String,
    /// The flag that an offer there sets.
    pub flag: Id,
}

/// What wins and what loses.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(in crate::content) struct GoalFile {
    /// To win, light this many Towers.
    pub towers: Within<0, 100>,
    /// To win, first have this done.
    pub errand: Option<ErrandFile>,
    /// To win, stand on this hex or site once the Towers are lit.
    pub reach: Option<String>,
    /// The game is lost when this day has passed.
    pub last_day: Option<Within<1, 10_000>>,
    /// The game is lost when the Shadow takes this hex or site.
    pub defend: Option<String>,
    /// The game is lost if any of these characters leaves the party.
    pub escort: Vec<Id>,
    /// The game is lost, rather than won, if anyone then has this many ranks of corruption.
    pub taint: Option<Within<1, 1000>>,
}
