//! The party's map: what it has seen, charted and found.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use crate::{
    content::{Feature, Grid, Ground, HexMap, Level, PlacedSite, Shade},
    rules::{prelude::*, site::SiteState},
};

/// How well the party knows a hex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sight {
    /// Blank paper.
    #[default]
    Unknown,
    /// Seen from afar: its ground is known, but not the way across it.
    Seen,
    /// Needs no navigation.
    Charted,
}

/// One hex of the party's map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    /// Whether it is part of the map at all. The map's outline is no secret.
    pub on_map: bool,
    /// How well it is known.
    pub sight: Sight,
    /// Its ground, once seen.
    pub ground: Option<Ground>,
    /// The Shadow on it, which shows from any distance.
    pub shade: Shade,
}

/// A site that the party knows of.
#[derive(Clone, Debug, PartialEq, Deref)]
pub struct KnownSite {
    /// What it is.
    #[deref]
    pub site: Arc<PlacedSite>,
    /// What the party has done there.
    pub state: SiteState,
}

/// A trap that the party has found, the easy way or the hard way.
#[derive(Component, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct KnownTrap {
    /// Where it is.
    pub hex: HexId,
    /// What it is.
    pub title: Text,
}

/// The party's map.
#[derive(Clone, Debug, PartialEq)]
pub struct Atlas {
    /// The party's own are changed through [`ink`](Self::ink), or the next game would keep the change.
    pub(in crate::rules) cells: HexMap<Cell>,
    inked: Inked,
    sites: BTreeMap<HexId, KnownSite>,
    pub(in crate::rules) traps: BTreeSet<KnownTrap>,
    pub(in crate::rules) searched: BTreeSet<HexId>,
    /// Whether each known Tower is lit.
    towers: Vec<(HexId, bool)>,
}

/// The hexes whose cells have been changed. Two maps that show the same are equal, however they came to.
#[derive(Clone, Debug, Default)]
struct Inked(Vec<HexId>);

impl PartialEq for Inked {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Cell {
    fn blank(ground: Option<Ground>, shade: Shade) -> Self {
        Self { on_map: ground.is_some(), sight: Sight::Unknown, ground: None, shade }
    }
}

impl Atlas {
    fn of(cells: HexMap<Cell>) -> Self {
        Self {
            cells,
            inked: default(),
            sites: default(),
            traps: default(),
            searched: default(),
            towers: Vec::new(),
        }
    }

    pub(in crate::rules) fn blank(level: &Level) -> Self {
        Self::of(level.ground.zip_with(&level.shade, |&ground, &shade| Cell::blank(ground, shade)))
    }

    /// A map of this level made blank again, at a cost that does not grow with its size.
    pub(in crate::rules) fn wiped(mut self, level: &Level) -> Self {
        for hex in self.inked.0 {
            if let (Some(cell), Some(&ground), Some(&shade)) =
                (self.cells.get_mut(hex), level.ground.get(hex), level.shade.get(hex))
            {
                *cell = Cell::blank(ground, shade);
            }
        }
        Self::of(self.cells)
    }

    /// A hex within the map's bounds, to change.
    pub(in crate::rules) fn ink(&mut self, hex: HexId) -> Option<&mut Cell> {
        self.cells.get_mut(hex).inspect(|_| self.inked.0.push(hex))
    }

    /// The map's shape.
    pub fn grid(&self) -> Grid {
        self.cells.grid()
    }

    /// Every hex within the map's bounds.
    pub fn cells(&self) -> &HexMap<Cell> {
        &self.cells
    }

    /// A hex that is on the map.
    pub fn cell(&self, hex: HexId) -> Option<&Cell> {
        self.cells.get(hex).filter(|cell| cell.on_map)
    }

    /// How well a hex is known.
    pub fn sight(&self, hex: HexId) -> Sight {
        self.cells.get(hex).map_or_default(|cell| cell.sight)
    }

    /// A hex's ground, if it has been seen.
    pub fn ground(&self, hex: HexId) -> Option<Ground> {
        self.cells.get(hex)?.ground
    }

    /// The Shadow on a hex.
    pub fn shade(&self, hex: HexId) -> Shade {
        self.cells.get(hex).map_or_default(|cell| cell.shade)
    }

    /// The site known to be on a hex.
    pub fn site(&self, hex: HexId) -> Option<&KnownSite> {
        self.sites.get(&hex)
    }

    /// Whether a known site on the hex provides this.
    pub fn has(&self, hex: HexId, feature: Feature) -> bool {
        self.site(hex).is_some_and(|site| site.has(feature))
    }

    /// Every known site, by column and then row.
    pub fn sites(&self) -> impl Iterator<Item = &KnownSite> + Clone {
        self.sites.values()
    }

    /// Every known trap.
    pub fn traps(&self) -> impl Iterator<Item = &KnownTrap> {
        self.traps.iter()
    }

    /// Whether a search has made sure that nothing more is hidden on a hex.
    pub fn is_searched(&self, hex: HexId) -> bool {
        self.searched.contains(&hex)
    }

    /// How many Towers are lit.
    pub fn towers_lit(&self) -> i32 {
        self.towers(true).map(|_| 1).sum()
    }

    /// Where the known Towers are that are lit, or those that are dark.
    pub fn towers(&self, lit: bool) -> impl Iterator<Item = HexId> + Clone {
        self.towers.iter().filter(move |tower| tower.1 == lit).map(|tower| tower.0)
    }

    /// Puts a site on the map, or brings it up to date.
    pub(in crate::rules) fn mark(&mut self, site: &Arc<PlacedSite>, state: &SiteState) {
        self.sites.insert(site.hex, KnownSite { site: site.clone(), state: state.clone() });
        if site.has(Feature::Tower) {
            self.towers.retain(|&(hex, _)| hex != site.hex);
            self.towers.push((site.hex, state.lit));
            self.towers.sort_unstable();
        }
    }
}

impl KnownSite {
    /// Whether it is a Tower that is still to be lit.
    pub fn is_dark_tower(&self) -> bool {
        self.has(Feature::Tower) && !self.state.lit
    }
}
