//! The board that a fight takes place on.

use std::{ops::Not, sync::LazyLock};

use derive_more::{BitAnd, BitOr, BitOrAssign};

use super::PhaseClock;
use crate::{
    content::Grid,
    rules::{Stream, prelude::*},
};

/// The shape of every board. Its spaces are labelled as hexes are.
pub const BOARD: Grid = Grid::new(13, 7);

/// Each space, and those that touch it.
static SPACES: LazyLock<Vec<(HexId, Spaces)>> =
    LazyLock::new(|| BOARD.hexes().map(|space| (space, BOARD.neighbours(space).collect())).collect());

/// A set of the board's spaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BitAnd, BitOr, BitOrAssign, Serialize, Deserialize)]
#[serde(from = "Vec<HexId>", into = "Vec<HexId>")]
pub struct Spaces(u128);

impl Spaces {
    /// One space, or none if it is off the board.
    pub fn of(space: HexId) -> Self {
        Self(BOARD.index(space).map_or(0, |place| 1 << place))
    }

    /// Whether it holds a space.
    pub fn has(self, space: HexId) -> bool {
        !(self & Self::of(space)).is_empty()
    }

    /// Whether it holds none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    fn entries(mut self) -> impl Iterator<Item = (HexId, Self)> {
        let all = &**SPACES;
        std::iter::from_fn(move || {
            let entry = all.get(self.0.lowest_one()? as usize)?;
            self.0 &= self.0 - 1;
            Some(*entry)
        })
    }

    /// Its spaces, row by row.
    pub fn iter(self) -> impl Iterator<Item = HexId> {
        self.entries().map(|(space, _)| space)
    }

    /// Every space that touches one of these.
    #[must_use]
    pub fn beside(self) -> Self {
        self.entries().fold(Self(0), |all, (_, near)| all | near)
    }

    /// The one nearest to a space.
    pub fn nearest(self, to: HexId) -> Option<HexId> {
        self.iter().min_by_key(|&space| BOARD.distance(space, to))
    }
}

impl Not for Spaces {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0 & ((1 << BOARD.area()) - 1))
    }
}

impl FromIterator<HexId> for Spaces {
    fn from_iter<I: IntoIterator<Item = HexId>>(spaces: I) -> Self {
        spaces.into_iter().fold(Self(0), |all, space| all | Self::of(space))
    }
}

impl From<Vec<HexId>> for Spaces {
    fn from(spaces: Vec<HexId>) -> Self {
        spaces.into_iter().collect()
    }
}

impl From<Spaces> for Vec<HexId> {
    fn from(spaces: Spaces) -> Self {
        spaces.iter().collect()
    }
}

/// The ground of a fight, and how far the fight has come. It is on the encounter's entity.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Field {
    /// The spaces that give cover.
    pub cover: Spaces,
    /// The spaces that nobody can enter.
    pub rocks: Spaces,
    /// The round, from 1.
    #[serde(deserialize_with = "crate::content::count")]
    pub round: i32,
    /// How many opponents have fallen or fled.
    #[serde(deserialize_with = "crate::content::count")]
    pub losses: i32,
    /// Whether any of the party's people has fled.
    pub scattered: bool,
    /// Whether the party has been left to fight it out.
    pub delegated: bool,
    /// The rider who is to pick a space to land on.
    pub landing: Option<MemberId>,
}

impl Field {
    /// Strews a board for the biome underfoot. No two rocks touch, so none of it is cut off.
    pub(super) fn strewn(known: &Known, dice: &mut Stream) -> Self {
        let (rule, density) = (known.rule::<PhaseClock>(), known.density_here().0);
        let mut field = Self { round: 1, ..default() };
        for (space, near) in (!Spaces(0)).entries() {
            let roll = dice.below(100);
            if roll < density * rule.rocks && (field.rocks & near).is_empty() {
                field.rocks |= Spaces::of(space);
            } else if roll >= 100 - density * rule.cover {
                field.cover |= Spaces::of(space);
            }
        }
        field
    }
}
