//! A character sheet, for people and creatures alike.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Aspect, Attack, Id, Maneuver, Quirk, Skill, Spell, Tactics, Talent, Text, Trait, Within};

/// Who someone is. It holds no secret, so the party may read it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    /// The name that the journal and orders use.
    pub name: Text,
    /// A line about them.
    #[serde(default)]
    pub about: Text,
    /// Which shipped portrait to show.
    pub portrait: Option<Id>,
    /// The four Talents.
    pub talents: Talents,
    /// Skill ranks. A Skill left out is 0.
    #[serde(default)]
    pub skills: BTreeMap<Skill, Within<0, 10>>,
    /// Aspects that are not half their Talent.
    #[serde(default)]
    pub aspects: BTreeMap<Aspect, Within<0, 10>>,
    /// What sets them apart.
    #[serde(default)]
    pub traits: Vec<Trait>,
    /// The spells that they can cast.
    #[serde(default)]
    pub spells: Vec<Spell>,
    /// The weight of their own gear, in pounds.
    #[serde(default)]
    pub gear: Within<0, 1000>,
    /// Resistance to blows and falls.
    #[serde(default)]
    pub external_resistance: Within<0, 50>,
    /// Resistance to poison and sickness.
    #[serde(default)]
    pub internal_resistance: Within<0, 50>,
    /// A Speed that does not follow from Agility.
    pub speed: Option<Within<0, 30>>,
    /// A capacity in pounds that does not follow from Fitness.
    pub capacity: Option<Within<0, 5000>>,
    /// What a creature costs in a market. Without a price it is not for sale.
    pub price: Option<Within<1, 1000>>,
    /// The lasting traits that they start with.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub quirks: Vec<Quirk>,
    /// A maximum Health that does not follow from Fitness.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<Within<1, 500>>,
    /// What they fight with, if not bare hands or hooves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attack: Option<Attack>,
    /// The maneuvers that a creature or an opponent uses. The party's people know them all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub maneuvers: Vec<Maneuver>,
    /// How they fight when nobody commands them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tactics: Option<Tactics>,
}

/// The four Talents, each 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Talents {
    fitness: Within<1, 5>,
    agility: Within<1, 5>,
    intellect: Within<1, 5>,
    sense: Within<1, 5>,
}

impl Sheet {
    /// A Talent's full score.
    pub fn talent(&self, talent: Talent) -> i32 {
        let Talents { fitness, agility, intellect, sense } = self.talents;
        [fitness, agility, intellect, sense][talent as usize].get()
    }

    /// A Skill's rank.
    pub fn skill(&self, skill: Skill) -> i32 {
        self.skills.get(&skill).map_or(0, |rank| rank.get())
    }

    /// Whether they have the trait.
    pub fn is(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    /// Whether they can cast any Light spell.
    pub fn casts_light(&self) -> bool {
        self.spells.iter().any(|spell| !spell.is_dark())
    }
}
