//! A level in the editor, as a chart.

use std::collections::BTreeMap;

use crate::{
    content::{Content, Error, Grid, HexId, Level, Sketch, Source},
    journey::{Chart, Landmark},
    rules::{
        known::{Cell, KnownTrap, Sight},
        lint,
    },
};

/// The level as it stands, ready to draw.
pub(super) struct Plan {
    pub(super) level: Level,
    pub(super) sites: BTreeMap<HexId, usize>,
    pub(super) traps: BTreeMap<HexId, KnownTrap>,
    pub(super) fault: Option<String>,
    pub(super) warnings: Vec<String>,
    /// Counts the changes.
    pub(super) edition: usize,
}

impl Plan {
    pub fn of(source: &Source, content: &Content, edition: usize) -> Result<Self, Error> {
        let Sketch { level, fault } = Sketch::of(source, content)?;
        let title = |kind| content.traps.get(kind).map_or_default(|kind| kind.title.clone());
        Ok(Self {
            sites: level.sites.iter().enumerate().map(|(index, site)| (site.hex, index)).collect(),
            traps: level
                .traps
                .iter()
                .map(|trap| (trap.hex, KnownTrap { hex: trap.hex, title: title(&trap.kind) }))
                .collect(),
            warnings: if fault.is_none() { lint::level(&level, content) } else { Vec::new() },
            fault: fault.map(|fault| fault.into_parts().0),
            level,
            edition,
        })
    }
}

impl Chart for Plan {
    fn grid(&self) -> Grid {
        self.level.ground.grid()
    }

    fn cell(&self, hex: HexId) -> Option<Cell> {
        let (ground, shade) = ((*self.level.ground.get(hex)?)?, *self.level.shade.get(hex)?);
        Some(Cell { on_map: true, sight: Sight::Charted, ground: Some(ground), shade })
    }

    fn landmark(&self, hex: HexId) -> Option<Landmark<'_>> {
        Some(Landmark { site: &self.level.sites[*self.sites.get(&hex)?], lit: false })
    }

    fn trap(&self, hex: HexId) -> Option<&KnownTrap> {
        self.traps.get(&hex)
    }

    fn landmarks(&self) -> Vec<HexId> {
        self.sites.keys().copied().collect()
    }

    fn edition(&self) -> usize {
        self.edition
    }
}
