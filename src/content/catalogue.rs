//! Everything that the rules files define, merged.

use std::{collections::BTreeMap, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Artifact, Band, Biome, BiomeId, Id, Page, PartyFile, Scene, Sheet, SiteKind, Talent, Text, TrapKind,
};

/// The tables, characters and rule values in force. None of it is secret.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Content {
    /// Kinds of ground.
    pub biomes: indexmap::IndexMap<Id, Biome>,
    /// People who can set out, or join on the way.
    pub characters: BTreeMap<Id, Arc<Sheet>>,
    /// Beasts and crytures that can travel with the party.
    pub creatures: BTreeMap<Id, Arc<Sheet>>,
    /// Who and what the party can fight.
    pub opponents: BTreeMap<Id, Arc<Sheet>>,
    /// The opponents that are met together.
    pub bands: BTreeMap<Id, Arc<Band>>,
    /// What a complication roll can bring.
    pub complications: BTreeMap<Id, Arc<Scene>>,
    /// How corruption shows.
    pub symptoms: BTreeMap<Id, Arc<Scene>>,
    /// What can be done at sites.
    pub offers: BTreeMap<Id, Arc<Scene>>,
    /// Kinds of site.
    pub sites: BTreeMap<Id, Arc<SiteKind>>,
    /// Kinds of trap.
    pub traps: BTreeMap<Id, Arc<TrapKind>>,
    /// Things of power.
    pub artifacts: BTreeMap<Id, Arc<Artifact>>,
    /// The descriptions that fit an injury to each Talent.
    pub injuries: BTreeMap<Talent, Vec<Text>>,
    /// The same for beasts. A Talent with none uses the people's.
    pub beast_injuries: BTreeMap<Talent, Vec<Text>>,
    /// The effects that other crates' plugins add, each with what a preview calls it.
    pub effects: BTreeMap<Id, Text>,
    /// The party for a level that has none.
    pub party: PartyFile,
    /// The rules in words, by id.
    pub rulebook: indexmap::IndexMap<Id, Page>,
    /// Every rule value, by its key.
    #[serde(skip)]
    pub values: BTreeMap<String, i32>,
}

impl Content {
    /// The top-level keys of a rules file that hold content. The rest hold rule values.
    pub(super) const SECTIONS: &[&str] = &[
        "biomes",
        "characters",
        "creatures",
        "opponents",
        "bands",
        "complications",
        "symptoms",
        "offers",
        "sites",
        "traps",
        "artifacts",
        "injuries",
        "beast_injuries",
        "effects",
        "party",
        "rulebook",
    ];

    /// A biome with its id.
    pub fn biome(&self, biome: BiomeId) -> Option<(&Id, &Biome)> {
        self.biomes.get_index(usize::from(biome.0))
    }

    /// The sheet of a character or a creature.
    pub fn sheet(&self, id: &str) -> Option<&Arc<Sheet>> {
        self.characters.get(id).or_else(|| self.creatures.get(id))
    }
}
