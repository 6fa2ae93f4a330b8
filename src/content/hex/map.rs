//! Values by hex: one for each, or changes to a few.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Grid, HexId};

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
    pub(in crate::content) fn from_cells(grid: Grid, cells: Vec<T>) -> Option<Self> {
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
        pairs.map(|(index, (_, other))| (self.grid.hex(index), other))
    }

    /// A map made hex by hex from this one.
    pub fn map<V>(&self, value: impl FnMut(&T) -> V) -> HexMap<V> {
        HexMap { grid: self.grid, cells: self.cells.iter().map(value).collect() }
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

    /// The value at a hex within bounds.
    #[inline]
    pub fn get(&self, hex: HexId) -> Option<&T> {
        self.cells.get(self.grid.index(hex)?)
    }

    /// The value at a hex within bounds, to change.
    pub fn get_mut(&mut self, hex: HexId) -> Option<&mut T> {
        self.grid.index(hex).and_then(|index| self.cells.get_mut(index))
    }

    /// Every hex with its value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (HexId, &T)> {
        self.grid.hexes().zip(&self.cells)
    }
}

/// New values for a few hexes. Noting one is only a push: they are sorted, and each hex's last kept, when read.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "BTreeMap<HexId, T>", into = "BTreeMap<HexId, T>")]
pub(crate) struct Amendments<T: Clone>(Vec<(HexId, T)>);

impl<T: Clone> Amendments<T> {
    /// Notes a hex's new value.
    pub fn note(&mut self, hex: HexId, value: T) {
        self.0.push((hex, value));
    }

    /// Empties it, and returns each hex's last value.
    pub fn take(&mut self) -> BTreeMap<HexId, T> {
        // `collect` does not promise which of two values for a key it keeps.
        let mut last = BTreeMap::new();
        last.extend(self.0.drain(..));
        last
    }
}

impl<T: Clone> From<BTreeMap<HexId, T>> for Amendments<T> {
    fn from(values: BTreeMap<HexId, T>) -> Self {
        Self(values.into_iter().collect())
    }
}

impl<T: Clone> From<Amendments<T>> for BTreeMap<HexId, T> {
    fn from(mut amendments: Amendments<T>) -> Self {
        amendments.take()
    }
}
