//! The shape of a map.

use std::ops::RangeInclusive;

use hexx::{Hex, HexLayout, HexOrientation, OffsetHexMode, Vec2};
use serde::{Deserialize, Serialize};

use super::{Compass, HexId, Side};
use crate::content::words;

words! {
    /// Which way up a map's hexes are, and which of its lines are shifted by half a hex.
    #[derive(Default)]
    Layout, "a layout" {
        /// Flat-topped, with even columns lower.
        #[default]
        FlatEven = "flat_even",
        /// Flat-topped, with odd columns lower.
        FlatOdd = "flat_odd",
        /// Pointy-topped, with even rows further east.
        PointyEven = "pointy_even",
        /// Pointy-topped, with odd rows further east.
        PointyOdd = "pointy_odd",
    }
}

impl Layout {
    /// The layout with these two properties.
    pub fn of(pointy: bool, odd: bool) -> Self {
        Self::ALL[2 * usize::from(pointy) + usize::from(odd)]
    }

    /// Whether a corner of each hex points north.
    pub fn is_pointy(self) -> bool {
        matches!(self, Self::PointyEven | Self::PointyOdd)
    }

    /// The degrees clockwise by which a flat-topped hex's outline and line work are turned to fit.
    pub fn turn(self) -> f32 {
        if self.is_pointy() { -30.0 } else { 0.0 }
    }

    fn orientation(self) -> HexOrientation {
        if self.is_pointy() { HexOrientation::Pointy } else { HexOrientation::Flat }
    }

    fn mode(self) -> OffsetHexMode {
        if matches!(self, Self::FlatOdd | Self::PointyOdd) { OffsetHexMode::Odd } else { OffsetHexMode::Even }
    }
}

/// The shape of a map: every question about neighbours and distance goes through it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid {
    /// How many columns.
    pub cols: i32,
    /// How many rows.
    pub rows: i32,
    /// The hex in the north-west corner.
    pub first: HexId,
    /// How its hexes fit together.
    pub layout: Layout,
}

impl Default for Grid {
    fn default() -> Self {
        Self::new(0, 0)
    }
}

impl Grid {
    /// The most columns, and the most rows, that a map may have.
    pub const LIMIT: i32 = 2000;

    /// A map of this size, in the usual layout and numbering.
    pub const fn new(cols: i32, rows: i32) -> Self {
        Self { cols, rows, first: HexId::new(1, 1), layout: Layout::FlatEven }
    }

    #[inline]
    pub(super) fn axial(self, hex: HexId) -> Hex {
        Hex::from_offset_coordinates([hex.col, hex.row], self.layout.mode(), self.layout.orientation())
    }

    #[inline]
    fn label(self, hex: Hex) -> HexId {
        let [col, row] = hex.to_offset_coordinates(self.layout.mode(), self.layout.orientation());
        HexId { col, row }
    }

    /// The plane in which a hex has radius 1 and y runs south.
    pub(super) fn plane(self) -> HexLayout {
        HexLayout::new(self.layout.orientation())
    }

    /// A hex's width and height in that plane.
    pub fn hex_size(self) -> Vec2 {
        self.plane().rect_size()
    }

    /// The hex in the south-east corner.
    pub fn last(self) -> HexId {
        HexId::new(self.first.col + self.cols - 1, self.first.row + self.rows - 1)
    }

    /// Whether the hex is within the map's bounds.
    #[inline]
    pub fn contains(self, hex: HexId) -> bool {
        (0..self.cols).contains(&(hex.col - self.first.col))
            && (0..self.rows).contains(&(hex.row - self.first.row))
    }

    /// How many hexes are within its bounds.
    pub fn area(self) -> usize {
        (self.cols * self.rows).unsigned_abs() as usize
    }

    /// A hex's place among them, row by row.
    #[inline]
    pub fn index(self, hex: HexId) -> Option<usize> {
        self.contains(hex).then(|| {
            ((hex.row - self.first.row) * self.cols + hex.col - self.first.col).unsigned_abs() as usize
        })
    }

    /// The hex at such a place.
    #[inline]
    pub fn hex(self, index: usize) -> HexId {
        let (index, cols) = (i32::try_from(index).unwrap_or(i32::MAX), self.cols.max(1));
        HexId::new(self.first.col + index % cols, self.first.row + index / cols)
    }

    /// Every hex, row by row.
    pub fn hexes(self) -> impl Iterator<Item = HexId> {
        Self::block(self.first.col..=self.last().col, self.first.row..=self.last().row)
    }

    fn block(cols: RangeInclusive<i32>, rows: RangeInclusive<i32>) -> impl Iterator<Item = HexId> {
        rows.flat_map(move |row| cols.clone().map(move |col| HexId::new(col, row)))
    }

    /// The hex across that side, which may be out of bounds.
    #[inline]
    pub fn step(self, hex: HexId, side: Side) -> HexId {
        self.label(self.axial(hex) + side.offset())
    }

    /// Each side of a hex, clockwise, with the hex across it, which may be out of bounds.
    #[inline]
    pub fn steps(self, hex: HexId) -> impl Iterator<Item = (Side, HexId)> {
        let centre = self.axial(hex);
        Side::ALL.iter().map(move |&side| (side, self.label(centre + side.offset())))
    }

    /// The hexes of the map that touch one, clockwise.
    pub fn neighbours(self, hex: HexId) -> impl Iterator<Item = HexId> {
        self.steps(hex).map(|(_, next)| next).filter(move |&next| self.contains(next))
    }

    /// The side of `from` that `to` lies across, if they touch.
    pub fn side_towards(self, from: HexId, to: HexId) -> Option<Side> {
        let offset = self.axial(to) - self.axial(from);
        Side::ALL.iter().copied().find(|side| side.offset() == offset)
    }

    /// The way that a side faces.
    pub fn compass(self, side: Side) -> Compass {
        use Compass::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
        let flat = [North, NorthEast, SouthEast, South, SouthWest, NorthWest];
        let pointy = [NorthWest, NorthEast, East, SouthEast, SouthWest, West];
        (if self.layout.is_pointy() { pointy } else { flat })[side as usize]
    }

    /// The sides that lead east, from north to south.
    pub fn eastward(self) -> &'static [Side] {
        &Side::ALL[1..if self.layout.is_pointy() { 4 } else { 3 }]
    }

    /// The fewest steps between two hexes.
    #[inline]
    pub fn distance(self, from: HexId, to: HexId) -> i32 {
        self.axial(from).distance_to(self.axial(to))
    }

    /// A measure of how far a hex lies to either side of the line through two others.
    pub fn aside(self, from: HexId, to: HexId, hex: HexId) -> i64 {
        let (line, off) = (self.axial(to) - self.axial(from), self.axial(hex) - self.axial(from));
        (i64::from(line.x) * i64::from(off.y) - i64::from(line.y) * i64::from(off.x)).abs()
    }

    /// The hexes of the map within `range` steps of the centre.
    pub fn around(self, centre: HexId, range: i32) -> impl Iterator<Item = HexId> {
        let hexes = self.axial(centre).range(range.max(0).unsigned_abs());
        hexes.map(move |hex| self.label(hex)).filter(move |&hex| self.contains(hex))
    }

    /// The straight line between two hexes, both ends included. Between two of the map's it never leaves the map.
    pub fn line(self, from: HexId, to: HexId) -> impl Iterator<Item = HexId> {
        let (first, last, inside) = (self.first, self.last(), self.contains(from) && self.contains(to));
        let line = self.axial(from).line_to(self.axial(to)).map(move |hex| self.label(hex));
        let kept = move |hex: HexId| {
            HexId::new(hex.col.clamp(first.col, last.col), hex.row.clamp(first.row, last.row))
        };
        line.map(move |hex| if inside { kept(hex) } else { hex })
    }

    /// The centre of a hex in the plane where hexes have radius 1 and y runs south.
    pub fn centre(self, hex: HexId) -> Vec2 {
        self.plane().hex_to_world_pos(self.axial(hex))
    }

    /// The hex that holds a point of the plane, which may be out of bounds.
    pub fn nearest(self, point: Vec2) -> HexId {
        self.label(self.plane().world_pos_to_hex(point.clamp(Vec2::splat(-1e6), Vec2::splat(1e6))))
    }

    /// The hex of the map that holds that point of the plane.
    pub fn hex_at(self, point: Vec2) -> Option<HexId> {
        Some(self.nearest(point)).filter(|&hex| self.contains(hex))
    }

    /// The hexes of the map that may show in a rectangle of the plane.
    pub fn hexes_between(self, min: Vec2, max: Vec2) -> impl Iterator<Item = HexId> {
        let ([low, high], first, last) =
            ([min, max].map(|point| self.nearest(point)), self.first, self.last());
        Self::block(
            (low.col - 1).max(first.col)..=(high.col + 1).min(last.col),
            (low.row - 1).max(first.row)..=(high.row + 1).min(last.row),
        )
    }

    /// The corners of the rectangle of the plane that holds every hex's centre.
    pub fn bounds(self) -> (Vec2, Vec2) {
        let corner = |hex: HexId, by: i32| {
            [hex, HexId::new(hex.col + by, hex.row), HexId::new(hex.col, hex.row + by)]
                .map(|hex| self.centre(hex))
        };
        let (low, high) = (corner(self.first, 1), corner(self.last(), -1));
        (low[0].min(low[1]).min(low[2]), high[0].max(high[1]).max(high[2]))
    }
}
