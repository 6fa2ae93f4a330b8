//! The one place that converts between hex labels, `hexx` coordinates, the plane and `TilePos`.
//!
//! Hexes are named column first. Unless a map says otherwise they are flat-topped, counted from 0101, and
//! even columns sit half a hex lower.

mod grid;
mod map;
#[cfg(feature = "window")]
mod tiles;

use std::{fmt, str::FromStr};

pub use grid::{Grid, Layout};
use hexx::{Hex, HexLayout, Vec2};
pub(crate) use map::Amendments;
pub use map::HexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::words;

/// A hex as a game master names it: `0712`, `100.101` past 99, or `-01-01` below 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct HexId {
    /// Counted from the west.
    pub col: i32,
    /// Counted from the north.
    pub row: i32,
}

impl HexId {
    /// The hex at that column and row.
    pub const fn new(col: i32, row: i32) -> Self {
        Self { col, row }
    }
}

impl fmt::Display for HexId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let short = [self.col, self.row].iter().all(|n| n.unsigned_abs() < 100);
        let [col, row] = [self.col, self.row].map(|n| if n < 0 { 3 } else { 2 });
        write!(f, "{:0col$}{}{:0row$}", self.col, if short { "" } else { "." }, self.row)
    }
}

impl FromStr for HexId {
    type Err = String;

    fn from_str(label: &str) -> Result<Self, String> {
        let label = label.trim();
        let number =
            |digits: &str| digits.parse::<i32>().ok().filter(|n| n.unsigned_abs() <= u16::MAX.into());
        let short = label.split_at_checked(if label.starts_with('-') { 3 } else { 2 });
        label
            .split_once('.')
            .or(short.filter(|(_, row)| row.trim_prefix('-').len() == 2))
            .and_then(|(col, row)| Some(Self::new(number(col)?, number(row)?)))
            .ok_or_else(|| format!("`{label}` is not a hex: write column then row, as 0712 or 100.101"))
    }
}

impl TryFrom<String> for HexId {
    type Error = String;

    fn try_from(label: String) -> Result<Self, String> {
        label.parse()
    }
}

impl From<HexId> for String {
    fn from(hex: HexId) -> Self {
        hex.to_string()
    }
}

words! {
    /// The sides of a flat-topped hex, clockwise from the top. A pointy-topped one is that, turned 30° anticlockwise.
    Side, "a direction" {
        North = "north", NorthEast = "north_east", SouthEast = "south_east",
        South = "south", SouthWest = "south_west", NorthWest = "north_west",
    }
}

words! {
    /// The way that a side faces on the map.
    Compass, "a direction" {
        North = "north", NorthEast = "north_east", East = "east", SouthEast = "south_east",
        South = "south", SouthWest = "south_west", West = "west", NorthWest = "north_west",
    }
}

impl Side {
    /// The side that many turns clockwise.
    #[must_use]
    pub fn turned(self, sides: u8) -> Self {
        Self::ALL[(self as usize + usize::from(sides)) % 6]
    }

    /// The way to the middle of this side from the centre of a hex of radius 1, with y down.
    pub fn midpoint(self) -> Vec2 {
        HexLayout::flat().hex_to_world_pos(self.offset()) / 2.0
    }

    fn offset(self) -> Hex {
        let (x, y) = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)][self as usize];
        Hex::new(x, y)
    }
}

/// The sides by which a road or river leaves a hex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Sides(u8);

impl Sides {
    /// Every set of sides, in the order of [`Sides::index`].
    pub fn all() -> impl Iterator<Item = Self> {
        (0..64).map(Self)
    }

    /// Its place among all sets of sides.
    pub fn index(self) -> u32 {
        self.0.into()
    }

    /// Whether it leaves by that side.
    pub fn has(self, side: Side) -> bool {
        self.0 & (1 << side as u8) != 0
    }

    /// Whether it is in this hex at all.
    pub fn any(self) -> bool {
        self.0 != 0
    }

    /// Its sides, clockwise from the top.
    pub fn iter(self) -> impl Iterator<Item = Side> {
        Side::ALL.iter().copied().filter(move |&side| self.has(side))
    }

    pub(super) fn add(&mut self, side: Side) {
        self.0 |= 1 << side as u8;
    }
}
