//! The one place that converts between hex labels, `hexx` coordinates, the plane and `TilePos`.
//!
//! Hexes are flat-topped and named column first. Even columns sit half a hex lower.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use hexx::{Hex, HexLayout, HexOrientation, OffsetHexMode, Vec2};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::words;

/// A hex as a game master names it: `0712`, or `100.101` past 99.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct HexId {
    /// From 1 in the west.
    pub col: i32,
    /// From 1 in the north.
    pub row: i32,
}

impl HexId {
    /// The hex at that column and row.
    pub const fn new(col: i32, row: i32) -> Self {
        Self { col, row }
    }

    fn axial(self) -> Hex {
        Hex::from_offset_coordinates([self.col, self.row], OffsetHexMode::Even, HexOrientation::Flat)
    }

    fn from_axial(hex: Hex) -> Self {
        let [col, row] = hex.to_offset_coordinates(OffsetHexMode::Even, HexOrientation::Flat);
        Self { col, row }
    }
}

impl fmt::Display for HexId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let short = [self.col, self.row].iter().all(|n| (0..100).contains(n));
        write!(f, "{:02}{}{:02}", self.col, if short { "" } else { "." }, self.row)
    }
}

impl FromStr for HexId {
    type Err = String;

    fn from_str(label: &str) -> Result<Self, String> {
        let label = label.trim();
        let number = |digits: &str| digits.parse::<u16>().ok().map(i32::from);
        label
            .split_once('.')
            .or_else(|| label.split_at_checked(2).filter(|_| label.len() == 4))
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
    /// The sides of a hex, clockwise from the top.
    Side, "a direction" {
        North = "north", NorthEast = "north_east", SouthEast = "south_east",
        South = "south", SouthWest = "south_west", NorthWest = "north_west",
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
        LAYOUT.hex_to_world_pos(self.offset()) / 2.0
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

/// The plane in which a hex has radius 1 and y runs south.
const LAYOUT: HexLayout =
    HexLayout { orientation: HexOrientation::Flat, origin: Vec2::ZERO, scale: Vec2::ONE };

/// The shape of a map: every question about neighbours and distance goes through it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid {
    /// How many columns.
    pub cols: i32,
    /// How many rows.
    pub rows: i32,
}

impl Grid {
    /// The most columns, and the most rows, that a map may have.
    pub const LIMIT: i32 = 2000;

    /// Whether the hex is within the map's bounds.
    pub fn contains(self, hex: HexId) -> bool {
        (1..=self.cols).contains(&hex.col) && (1..=self.rows).contains(&hex.row)
    }

    /// Every hex, row by row.
    pub fn hexes(self) -> impl Iterator<Item = HexId> {
        Self::block(1..=self.cols, 1..=self.rows)
    }

    fn block(cols: RangeInclusive<i32>, rows: RangeInclusive<i32>) -> impl Iterator<Item = HexId> {
        rows.flat_map(move |row| cols.clone().map(move |col| HexId::new(col, row)))
    }

    /// The hex across that side, which may be out of bounds.
    pub fn step(self, hex: HexId, side: Side) -> HexId {
        HexId::from_axial(hex.axial() + side.offset())
    }

    /// The side of `from` that `to` lies across, if they touch.
    pub fn side_towards(self, from: HexId, to: HexId) -> Option<Side> {
        let offset = to.axial() - from.axial();
        Side::ALL.iter().copied().find(|side| side.offset() == offset)
    }

    /// The fewest steps between two hexes.
    pub fn distance(self, from: HexId, to: HexId) -> i32 {
        from.axial().distance_to(to.axial())
    }

    /// A measure of how far a hex lies to either side of the line through two others.
    pub fn aside(self, from: HexId, to: HexId, hex: HexId) -> i64 {
        let (line, off) = (to.axial() - from.axial(), hex.axial() - from.axial());
        (i64::from(line.x) * i64::from(off.y) - i64::from(line.y) * i64::from(off.x)).abs()
    }

    /// The hexes of the map within `range` steps of the centre.
    pub fn around(self, centre: HexId, range: i32) -> impl Iterator<Item = HexId> {
        let hexes = centre.axial().range(range.max(0).unsigned_abs());
        hexes.map(HexId::from_axial).filter(move |&hex| self.contains(hex))
    }

    /// The straight line between two hexes, both ends included. It never leaves the map.
    pub fn line(self, from: HexId, to: HexId) -> impl Iterator<Item = HexId> {
        let line = from.axial().line_to(to.axial()).map(HexId::from_axial);
        line.map(move |hex| HexId::new(hex.col, hex.row.clamp(1, self.rows)))
    }

    /// The centre of a hex in the plane where hexes have radius 1 and y runs south.
    pub fn centre(self, hex: HexId) -> Vec2 {
        LAYOUT.hex_to_world_pos(hex.axial())
    }

    /// The hex of the map that holds that point of the plane.
    pub fn hex_at(self, point: Vec2) -> Option<HexId> {
        Some(HexId::from_axial(LAYOUT.world_pos_to_hex(point))).filter(|&hex| self.contains(hex))
    }

    /// The hexes of the map that may show in a rectangle of the plane.
    pub fn hexes_between(self, min: Vec2, max: Vec2) -> impl Iterator<Item = HexId> {
        let [low, high] = [min, max].map(|point| HexId::from_axial(LAYOUT.world_pos_to_hex(point)));
        Self::block(
            (low.col - 1).max(1)..=(high.col + 1).min(self.cols),
            (low.row - 1).max(1)..=(high.row + 1).min(self.rows),
        )
    }

    /// The corners of the rectangle of the plane that holds every hex's centre.
    pub fn bounds(self) -> (Vec2, Vec2) {
        let south = self.centre(HexId::new(2, self.rows)).y;
        (self.centre(HexId::new(1, 1)), Vec2::new(self.centre(HexId::new(self.cols, 1)).x, south))
    }
}

#[cfg(feature = "window")]
mod tiles {
    use bevy_ecs_tilemap::prelude::{HexCoordSystem, TilePos, TilemapGridSize, TilemapSize, TilemapType};

    use super::{Grid, HexId};

    impl Grid {
        /// The kind of tilemap whose tiles lie where this grid's hexes do.
        pub fn tilemap_type(self) -> TilemapType {
            TilemapType::Hexagon(HexCoordSystem::ColumnEven)
        }

        /// The size of a tilemap that covers the grid.
        pub fn tilemap_size(self) -> TilemapSize {
            TilemapSize::new(self.cols.unsigned_abs(), self.rows.unsigned_abs())
        }

        /// The spacing of tiles whose hexes have this radius, and where tile (0, 0) lies with y up.
        pub fn tile_spacing(self, radius: f32) -> (TilemapGridSize, hexx::Vec2) {
            let first = self.centre(HexId::new(1, self.rows)) * radius;
            (TilemapGridSize::new(2.0 * radius, 3_f32.sqrt() * radius), hexx::Vec2::new(first.x, -first.y))
        }

        /// A hex's tile. Tiles count from 0 in the south-west.
        pub fn tile(self, hex: HexId) -> TilePos {
            TilePos::new((hex.col - 1).unsigned_abs(), (self.rows - hex.row).unsigned_abs())
        }
    }
}

/// One value for each hex of a [`Grid`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HexMap<T> {
    grid: Grid,
    cells: Vec<T>,
}

impl<T> HexMap<T> {
    /// Fills a map, row by row.
    pub fn from_fn(grid: Grid, value: impl FnMut(HexId) -> T) -> Self {
        Self { grid, cells: grid.hexes().map(value).collect() }
    }

    /// A map of values given row by row, if there is one for each hex and at least one hex.
    pub(super) fn from_cells(grid: Grid, cells: Vec<T>) -> Option<Self> {
        let fits = i32::try_from(cells.len()) == Ok(grid.cols * grid.rows);
        (fits && !cells.is_empty()).then_some(Self { grid, cells })
    }

    /// The hexes at which this map and another of the same shape differ, row by row.
    pub fn differences<'a, U>(
        &'a self,
        other: &'a HexMap<U>,
        differ: impl Fn(&T, &U) -> bool,
    ) -> impl Iterator<Item = (HexId, &'a U)> {
        let pairs = (0..)
            .zip(self.cells.iter().zip(&other.cells))
            .filter(move |(_, (own, other))| differ(own, other));
        pairs.map(|(index, (_, other))| {
            (HexId::new(index % self.grid.cols + 1, index / self.grid.cols + 1), other)
        })
    }

    /// A map made hex by hex from this one and another of the same shape.
    pub fn zip_with<U, V>(&self, other: &HexMap<U>, value: impl Fn(&T, &U) -> V) -> HexMap<V> {
        HexMap {
            grid: self.grid,
            cells: self.cells.iter().zip(&other.cells).map(|(own, other)| value(own, other)).collect(),
        }
    }

    /// The map's shape.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    fn index(&self, hex: HexId) -> Option<usize> {
        let index = self.grid.contains(hex).then(|| (hex.row - 1) * self.grid.cols + hex.col - 1)?;
        usize::try_from(index).ok()
    }

    /// The value at a hex within bounds.
    pub fn get(&self, hex: HexId) -> Option<&T> {
        self.cells.get(self.index(hex)?)
    }

    /// The value at a hex within bounds, to change.
    pub fn get_mut(&mut self, hex: HexId) -> Option<&mut T> {
        self.index(hex).and_then(|index| self.cells.get_mut(index))
    }

    /// Every hex with its value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (HexId, &T)> {
        self.grid.hexes().zip(&self.cells)
    }
}
