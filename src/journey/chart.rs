//! What a map shows, whoever draws it and whenever it is from.

use crate::{
    content::{Feature, Grid, HexId, PlacedSite},
    rules::known::{Atlas, Cell, KnownTrap},
};

/// A map that can be drawn: the party's own, the referee's, or either as it was on an earlier day.
pub trait Chart {
    /// Its shape.
    fn grid(&self) -> Grid;
    /// A hex that is on it.
    fn cell(&self, hex: HexId) -> Option<Cell>;
    /// The site marked on a hex.
    fn landmark(&self, hex: HexId) -> Option<Landmark<'_>>;
    /// Every hex that may have a site marked on it.
    fn landmarks(&self) -> Vec<HexId>;
    /// A trap marked on a hex.
    fn trap(&self, hex: HexId) -> Option<&KnownTrap>;
    /// A number that changes when it does, if it can change while the journal stays as it is.
    fn edition(&self) -> usize {
        0
    }
}

/// A site on a [`Chart`].
#[derive(Clone, Copy, Debug, derive_more::Deref)]
pub struct Landmark<'a> {
    /// What it is.
    #[deref]
    pub site: &'a PlacedSite,
    /// Whether it is a Tower that has been rekindled.
    pub lit: bool,
}

impl Landmark<'_> {
    /// The name of its drawing.
    pub fn art(&self) -> String {
        let lit = self.lit && self.has(Feature::Tower);
        format!("sites/{}", if lit { "tower-lit" } else { &self.kind.art })
    }
}

impl Chart for Atlas {
    fn grid(&self) -> Grid {
        self.grid()
    }

    fn cell(&self, hex: HexId) -> Option<Cell> {
        self.cell(hex).copied()
    }

    fn landmark(&self, hex: HexId) -> Option<Landmark<'_>> {
        self.site(hex).map(|known| Landmark { site: known, lit: known.state.lit })
    }

    fn landmarks(&self) -> Vec<HexId> {
        self.sites().map(|site| site.hex).collect()
    }

    fn trap(&self, hex: HexId) -> Option<&KnownTrap> {
        self.traps().find(|trap| trap.hex == hex)
    }
}
