//! Biomes, kinds of site, kinds of trap and artifacts.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Aspect, Density, Effect, Id, Scene, Text, Within};

/// A kind of ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Biome {
    /// Its name on the map.
    pub title: Text,
    /// The character that stands for it in a level's grid.
    pub symbol: char,
    /// Its Density. At 0 it cannot be entered.
    pub density: Within<0, 20>,
    /// How many hexes the party sees from it, if further than usual.
    #[serde(default)]
    pub sight: Within<0, 10>,
    /// Whether the hexes beside it refill water.
    #[serde(default)]
    pub water: bool,
    /// Its colour on the map.
    pub colour: Colour,
    /// The shipped biome whose drawings it uses.
    pub art: Option<Id>,
    /// Another biome whose complications also happen here.
    pub like: Option<Id>,
}

impl Biome {
    /// Its Density, if it can be entered.
    pub fn passable(&self) -> Option<Density> {
        (*self.density > 0).then_some(Density(*self.density))
    }
}

/// A colour, written `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub [u8; 3]);

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.trim().strip_prefix('#').filter(|digits| digits.len() == 6);
        let rgb = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, rgb @ ..] =
            rgb.ok_or(format!("`{text}` is not a colour: write it as \"#94ad74\""))?.to_be_bytes();
        Ok(Self(rgb))
    }
}

impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl From<Colour> for String {
    fn from(colour: Colour) -> Self {
        colour.to_string()
    }
}

/// A kind of place, and what it does for a party that stops there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SiteKind {
    /// What to call one.
    pub title: Text,
    /// Which shipped site drawing to use.
    pub art: Id,
    /// What it provides.
    #[serde(default)]
    pub features: Vec<super::Feature>,
    /// What can be done at each one, unless the level gives its own list.
    #[serde(default)]
    pub offers: Vec<Id>,
}

/// A kind of trap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TrapKind {
    /// What the journal calls it.
    pub title: Text,
    /// The rule that it falls under, `trap.others` by default. Numbers left out come from that rule, if it has them.
    pub rule: Option<Id>,
    /// The DTN to notice it.
    pub detection: Within<1, 40>,
    /// The DTN to avoid it at the last moment. At 0 there is no such chance.
    #[serde(default)]
    pub avoidance: Within<0, 40>,
    /// The Aspect that avoids it: Soft Strength by default.
    pub aspect: Option<Aspect>,
    /// Whether it still deals half damage when avoided.
    #[serde(default)]
    pub half: bool,
    /// The STUN that it deals.
    #[serde(default)]
    pub stun: Within<0, 100>,
    /// The cards flipped for its damage.
    #[serde(default)]
    pub cards: Within<0, 20>,
    /// Whether internal resistance counts against it, rather than external.
    #[serde(default)]
    pub internal: bool,
    /// Whether it leaves its victim hanging.
    #[serde(default)]
    pub hangs: bool,
    /// What happens when it catches `{who}`.
    pub text: Text,
    /// What else it does to its victim or the party.
    #[serde(default)]
    pub effects: Vec<Effect>,
}

/// A thing of power, which costs Mana to activate once a day.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Artifact {
    /// Its name.
    pub title: Text,
    /// What it looks like.
    pub about: Text,
    /// Its weight in pounds.
    #[serde(default)]
    pub weight: Within<0, 1000>,
    /// What activating it does.
    pub power: Arc<Scene>,
}
