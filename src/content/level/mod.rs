//! A level, checked against the content that it names.

mod draft;
mod file;
mod goal;
mod map;
mod party;

use std::{collections::BTreeSet, sync::Arc};

use serde::{Deserialize, Serialize};

pub use draft::{Draft, Ink, Line, Sketch};
pub(super) use file::LevelFile;
pub use file::{Carrier, Outfit, PartyFile, PlacedTrap};
pub use goal::{Errand, Goal};
pub use map::{BiomeId, Ground};
pub(super) use map::{OFF_MAP, fold, is_margin};
pub(super) use party::PARTY_LIMIT;

use super::{
    Content, Feature, HexId, HexMap, Id, Shade, SiteKind, Text,
    error::{Fault, Path},
    suggest,
    validate::all_refer,
};

/// The newest version of the level format.
pub const LEVEL_FORMAT: i32 = 1;

/// The whole truth about an expedition before it starts.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    /// Its name.
    pub name: Text,
    /// One line for the title screen.
    pub summary: Text,
    /// What the party is told as it sets out.
    pub intro: Text,
    /// Each hex, or `None` where it is off the map.
    pub ground: HexMap<Option<Ground>>,
    /// Where the Shadow lies at first.
    pub shade: HexMap<Shade>,
    /// The days between the Shadow's advances.
    pub shadow_period: Option<i32>,
    /// The hexes charted from the start.
    pub charted: Vec<HexId>,
    /// Towns, Towers and other places.
    pub sites: Vec<PlacedSite>,
    /// Hidden traps.
    pub traps: Vec<PlacedTrap>,
    /// Where the party starts.
    pub start: HexId,
    /// Who sets out.
    pub party: PartyFile,
    /// What the player may choose instead.
    pub outfit: Option<Outfit>,
    /// What wins and what loses.
    pub goal: Goal,
}

/// A named place on the map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlacedSite {
    /// Its name.
    pub name: Text,
    /// Where it is.
    pub hex: HexId,
    /// What sort of place it is.
    pub kind: Arc<SiteKind>,
    /// What the journal tells when the party first arrives.
    pub text: Option<Text>,
    /// Whether only a search or a rumour finds it.
    pub hidden: bool,
    /// Whether the party knows of it from the start.
    pub known: bool,
    /// What can be done here.
    pub offers: Vec<Id>,
}

impl PlacedSite {
    /// Whether it is only a name on the map, with nothing to draw.
    pub fn is_label(&self) -> bool {
        &*self.kind.art == "label"
    }

    /// Whether it provides this.
    pub fn has(&self, feature: Feature) -> bool {
        self.kind.features.contains(&feature)
    }
}

/// A hex that a goal names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// The site's name, or the hex's label.
    pub name: Text,
    /// Where it is.
    pub hex: HexId,
}

impl Level {
    pub(super) fn new(file: &LevelFile, file_name: &str, content: &Content) -> Result<Self, Fault> {
        let mut level = Self::bare(file, file_name, content)?;
        level.furnish(file, content).map(|()| level)
    }

    /// The ground and the Shadow alone.
    fn bare(file: &LevelFile, file_name: &str, content: &Content) -> Result<Self, Fault> {
        let mut ground = map::ground(&file.map, content)?;
        let shade = map::shade(&file.shadow, &mut ground)?;
        let first = ground.grid().first;
        Ok(Self {
            name: file.name.clone().unwrap_or_else(|| file_name.into()),
            summary: file.summary.trim().into(),
            intro: file.intro.trim().into(),
            charted: map::lines(&ground, &file.map.charted, "map.charted")?.concat(),
            ground,
            shade,
            shadow_period: file.shadow.period.map(|days| *days),
            sites: Vec::new(),
            traps: file.traps.clone(),
            start: first,
            party: file.party.clone().unwrap_or_else(|| content.party.clone()),
            outfit: file.outfit,
            goal: Goal::default(),
        })
    }

    fn furnish(&mut self, file: &LevelFile, content: &Content) -> Result<(), Fault> {
        self.place_sites(file, content)?;
        for (index, trap) in self.traps.iter().enumerate() {
            let path = Path::of("traps").at(index);
            map::on_map(&self.ground, trap.hex, &path.at("hex"))?;
            path.at("kind").refers_to("trap", &trap.kind, content.traps.keys())?;
        }
        self.start = self.find_start(file.start.as_deref(), content)?;
        self.set_goal(&file.goal, content)?;
        file.party.iter().try_for_each(|party| party.validate(&Path::of("party"), content))
    }

    /// Whether the party can stand on a hex.
    pub fn passable(&self, hex: HexId, content: &Content) -> bool {
        let biome = self.ground.get(hex).copied().flatten().and_then(|ground| content.biome(ground.biome));
        biome.is_some_and(|(_, biome)| biome.passable().is_some())
    }

    fn place_sites(&mut self, file: &LevelFile, content: &Content) -> Result<(), Fault> {
        let mut taken = BTreeSet::new();
        for (index, site) in file.sites.iter().enumerate() {
            let path = Path::of("sites").at(index);
            map::on_map(&self.ground, site.hex, &path.at("hex"))?;
            if !taken.insert(site.hex) {
                return Err(path.at("hex").fault(format!("hex {} already has a site", site.hex)));
            }
            path.at("kind").refers_to("kind of site", &site.kind, content.sites.keys())?;
            let Some(kind) = content.sites.get(&site.kind) else { continue };
            let offers = site.offers.as_ref().unwrap_or(&kind.offers);
            all_refer(&path.at("offers"), "offer", offers, &content.offers)?;
            self.sites.push(PlacedSite {
                name: site.name.trim().into(),
                hex: site.hex,
                kind: kind.clone(),
                text: site.text.clone(),
                hidden: site.hidden,
                known: site.known,
                offers: offers.clone(),
            });
        }
        Ok(())
    }

    /// The place that a hex label or a site's name stands for.
    ///
    /// # Errors
    /// If there is none on the map.
    pub fn locate(&self, written: &str) -> Result<Place, super::Error> {
        self.place(written, "")
            .map_err(|fault| super::Error::new(written.trim(), fault.cause).fix(fault.help))
    }

    fn place(&self, written: &str, key: &str) -> Result<Place, Fault> {
        let (path, written) = (Path::of(key), written.trim());
        let mut named = self.sites.iter().filter(|site| site.name.to_lowercase() == written.to_lowercase());
        let hex = match (named.next(), named.next(), written.parse()) {
            (Some(_), Some(_), _) => {
                return Err(path
                    .fault(format!("two sites are called `{written}`"))
                    .fix("give the hex instead"));
            }
            (Some(site), None, _) => site.hex,
            (None, _, Ok(hex)) => hex,
            (None, _, Err(cause)) if written.starts_with(|c: char| c.is_ascii_digit()) => {
                return Err(path.fault(cause));
            }
            (None, _, Err(_)) => {
                let nearest = suggest(written, self.sites.iter().map(|site| &site.name));
                return Err(path.fault(format!("there is no site `{written}`")).fix(nearest));
            }
        };
        map::on_map(&self.ground, hex, &path)?;
        let site = self.sites.iter().find(|site| site.hex == hex && !site.hidden);
        Ok(Place { name: site.map_or_else(|| hex.to_string().into(), |site| site.name.clone()), hex })
    }

    fn find_start(&self, written: Option<&str>, content: &Content) -> Result<HexId, Fault> {
        let start = match written {
            Some(written) => {
                Some(self.place(written, "start")?.hex).filter(|&hex| self.passable(hex, content))
            }
            None => self
                .sites
                .iter()
                .map(|site| site.hex)
                .chain(self.ground.grid().hexes())
                .find(|&hex| self.passable(hex, content)),
        };
        start.ok_or_else(|| Path::of("start").fault("the party must start on ground that it can enter"))
    }

    /// Which hexes the party can walk to from the start.
    pub fn reachable(&self, content: &Content) -> HexMap<bool> {
        let grid = self.ground.grid();
        let (mut reached, mut open) = (HexMap::from_fn(grid, |_| false), vec![self.start]);
        while let Some(hex) = open.pop() {
            if reached.get_mut(hex).is_some_and(|seen| !std::mem::replace(seen, true)) {
                open.extend(
                    grid.neighbours(hex)
                        .filter(|&next| reached.get(next) == Some(&false) && self.passable(next, content)),
                );
            }
        }
        reached
    }
}
