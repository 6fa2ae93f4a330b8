//! How someone fights, and the bands of opponents that the party can meet.

use std::{collections::BTreeMap, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Id, Scene, Skill, Talent, Text, Within, words};

/// A weapon, or teeth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    /// What it is made with: `a spear`.
    pub with: Text,
    /// The Talent rolled. Fitness by default.
    pub talent: Option<Talent>,
    /// The Skill rolled. Athletics by default.
    pub skill: Option<Skill>,
    /// How many spaces it reaches, 1 by default.
    #[serde(default)]
    pub range: Within<1, 12>,
    /// The STUN that it deals.
    pub stun: Within<0, 100>,
    /// The cards flipped for its damage.
    #[serde(default)]
    pub cards: Within<0, 20>,
    /// Whether internal resistance counts against it, rather than external.
    #[serde(default)]
    pub internal: bool,
}

impl Attack {
    /// What is rolled for it, or for bare hands.
    pub fn roll(attack: Option<&Self>) -> (Talent, Skill) {
        let (talent, skill) = attack.map_or((None, None), |attack| (attack.talent, attack.skill));
        (talent.unwrap_or(Talent::Fitness), skill.unwrap_or(Skill::Athletics))
    }
}

words! {
    /// An attack that costs Stamina, and does more than hurt.
    Maneuver, "a maneuver" {
        /// Drives the target back a space.
        Shove = "shove",
        /// Knocks it prone.
        Trip = "trip",
        /// Leaves it Immobilized.
        Grapple = "grapple",
        /// Deals more damage.
        Smash = "smash",
    }
}

words! {
    /// How a fighter that nobody commands behaves.
    Tactics, "a way to fight" {
        /// Goes for whoever is nearest.
        Brute = "brute",
        /// Goes for the weakest, with the others.
        Pack = "pack",
        /// Keeps its distance, and shoots.
        Skirmisher = "skirmisher",
        /// Goes for riders and their mounts.
        Unhorser = "unhorser",
        /// Waits for its moment, and leaps at the weakest.
        Lurker = "lurker",
        /// Keeps out of it, and kicks when cornered.
        Timid = "timid",
    }
}

/// Opponents who are met together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Band {
    /// What the journal calls them.
    pub title: Text,
    /// Who they are. Name an opponent again for each more of its kind.
    pub opponents: Vec<Id>,
    /// For a kind of opponent that rides, the opponent that it rides.
    #[serde(default)]
    pub mounts: BTreeMap<Id, Id>,
    /// The dice that they roll against the party's best Alertness.
    #[serde(default)]
    pub stealth: Within<0, 30>,
    /// The chance in a hundred that they will break a truce.
    #[serde(default)]
    pub lies: Within<0, 100>,
    /// What the party can try besides evading, fleeing and fighting.
    #[serde(default)]
    pub parley: Vec<Arc<Scene>>,
    /// What follows a fight that the party wins.
    pub won: Option<Arc<Scene>>,
    /// What follows one that it loses, or runs from.
    pub lost: Option<Arc<Scene>>,
}

impl Band {
    /// The most opponents in a band, not counting their mounts.
    pub const LIMIT: usize = 12;
}
