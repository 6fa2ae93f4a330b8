//! Scenes: the one form in which complications, symptoms, site offers and artifacts are written.

use std::{collections::BTreeMap, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Aspect, Good, Id, Pace, Passive, Shade, Skill, Stat, Talent, Text, Within, words};

/// Something that happens. Its parts play in this order: `cost`, `text`, `effects`, `check` with
/// `pass` or `fail`, `then`, `choices`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Scene {
    /// Its heading in the journal.
    pub title: Option<Text>,
    /// What the button says, for a choice or a site's offer.
    pub label: Option<Text>,
    /// What sort of complication it is.
    pub kind: Option<SceneKind>,
    /// The tables that a complication stands in: biomes, `shadow`, or `any` for every biome.
    pub tables: Vec<Id>,
    /// The level of corruption that a symptom belongs to.
    pub level: Option<Within<1, 4>>,
    /// Its weight in its tables, 10 by default. At 0 it never comes up.
    pub weight: Option<Within<0, 1000>>,
    /// Whether a complication happens only once a game, or an offer only once at each site.
    pub once: bool,
    /// Whether the journal keeps quiet about whom a symptom comes from.
    pub anonymous: bool,
    /// What must hold for it to come up, or to be chosen.
    pub when: Conditions,
    /// Whom it is about. By default that is whoever its parent is about, or someone at random.
    pub who: Option<Pick>,
    /// Supplies that the party must have, and gives up.
    pub cost: BTreeMap<Good, Within<1, 1000>>,
    /// What the journal tells. `{who}` stands for a name.
    pub text: Option<Text>,
    /// What it does.
    pub effects: Vec<Effect>,
    /// A check that decides between `pass` and `fail`.
    pub check: Option<CheckSpec>,
    /// What follows when the check goes the character's way.
    pub pass: Option<Arc<Scene>>,
    /// What follows when it does not.
    pub fail: Option<Arc<Scene>>,
    /// What follows either way.
    pub then: Option<Arc<Scene>>,
    /// What the player may answer. At least one must have no `cost` and no `when`.
    pub choices: Vec<Arc<Scene>>,
}

impl Scene {
    /// Its weight in a table.
    pub fn weight(&self) -> i32 {
        self.weight.map_or(10, Within::get)
    }

    /// Whether it, or anything that can follow from it, has such an effect.
    pub fn can(&self, wanted: &impl Fn(&Effect) -> bool) -> bool {
        let mut parts = [&self.pass, &self.fail, &self.then].into_iter().flatten().chain(&self.choices);
        self.effects.iter().any(wanted) || parts.any(|part| part.can(wanted))
    }

    /// Whether it can end with a Tower lit.
    pub fn rekindles(&self) -> bool {
        self.can(&|effect| *effect == Effect::Rekindle)
    }
}

words! {
    /// The sorts of complication. Tracking and stealth give warning of meetings and creatures.
    SceneKind, "a kind of complication" {
        Hazard = "hazard", Weather = "weather", Trap = "trap",
        Meeting = "meeting", Creature = "creature", Find = "find",
    }
}

words! {
    /// Whom a scene is about.
    Pick, "a way to pick someone" {
        /// An able person, at random.
        Random = "random",
        /// The first able person in the marching order.
        Leader = "leader",
        /// The last able person in the marching order.
        Last = "last",
        /// Whoever is likeliest to pass the check or, with none, can best pay its Mana or Stamina.
        Best = "best",
        /// Every able person. Each makes the check.
        Everyone = "everyone",
        /// One of the party's beasts, at random.
        Beast = "beast",
    }
}

words! {
    /// On the move, or in camp.
    TimeOfDay, "a time" { Day = "day", Night = "night" }
}

/// What must hold. It can ask only about things that the party knows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Conditions {
    /// Only by day, or only in camp.
    pub time: Option<TimeOfDay>,
    /// Only in one of these biomes.
    pub biomes: Vec<Id>,
    /// Only at one of these depths of the Shadow.
    pub shade: Vec<Shade>,
    /// Only on a hex with a road, or only on one without.
    pub road: Option<bool>,
    /// Only on a hex with a river, or only on one without.
    pub river: Option<bool>,
    /// Only at this pace.
    pub pace: Option<Pace>,
    /// Only from this day on.
    pub from_day: Option<Within<1, 10_000>>,
    /// Only with at least these supplies.
    pub has: BTreeMap<Good, Within<1, 1000>>,
    /// Only with a beast in the party, or only without.
    pub beast: Option<bool>,
    /// Only when an able member can cast Light spells.
    pub light: Option<bool>,
    /// Only while this character has never joined.
    pub stranger: Option<Id>,
    /// Only once this flag is set.
    pub flag: Option<Id>,
    /// Only until this flag is set.
    pub not_flag: Option<Id>,
}

/// A check as a file asks for it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum CheckSpec {
    /// Talent + Skill dice.
    Dice {
        /// The Talent rolled.
        talent: Talent,
        /// The Skill rolled.
        skill: Skill,
        /// What a die must reach.
        difficulty: Within<1, 30>,
        /// How many successes it takes, 1 by default.
        #[serde(default)]
        complexity: Within<1, 30>,
    },
    /// A card flip: an Aspect check if it names no Skill.
    Flip {
        /// The Skill whose rank is the number of cards.
        skill: Option<Skill>,
        /// The Aspect added to the card.
        aspect: Aspect,
        /// The total to reach.
        dtn: Within<1, 40>,
    },
    /// A threat rolls against a passive stat. The character passes if the threat fails.
    Passive {
        /// The stat that is the threat's Difficulty.
        stat: Passive,
        /// The threat's dice.
        pool: Within<0, 30>,
        /// The successes that the threat needs, 1 by default.
        #[serde(default)]
        complexity: Within<1, 30>,
        /// Whether the roll is kept from the party.
        #[serde(default)]
        secret: bool,
    },
}

words! {
    /// Which Talent an injury falls on.
    InjuryPick, "a Talent or `random`" {
        Fitness = "fitness", Agility = "agility", Intellect = "intellect", Sense = "sense", Random = "random",
    }
}

impl InjuryPick {
    /// The Talent, unless it is left to chance.
    pub fn talent(self) -> Option<Talent> {
        Talent::ALL.get(self as usize).copied()
    }
}

/// A blow: a STUN value and a flip of cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Damage {
    /// The STUN before resistance.
    pub stun: Within<0, 100>,
    /// How many cards to flip. Each Heart deals LETHAL.
    pub cards: Within<0, 20>,
    /// Whether internal resistance counts, rather than external.
    pub internal: bool,
    /// Whether a Shadow creature dealt it, so that any LETHAL may corrupt.
    pub shadow: bool,
}

impl Damage {
    /// The STUN that gets past someone's resistance, before any cards.
    pub fn past(self, sheet: &super::Sheet) -> i32 {
        (*self.stun - *if self.internal { sheet.internal_resistance } else { sheet.external_resistance })
            .max(0)
    }
}

/// A passing change to the whole party, such as weather.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Status {
    /// What the party panel calls it. A status replaces one of the same name and stat.
    pub name: Text,
    /// What it changes.
    pub stat: Stat,
    /// By how much.
    pub amount: Within<-20, 20>,
    /// How many days it lasts, counting today and tonight as the first.
    #[serde(default)]
    pub days: Within<1, 365>,
}

/// A lasting trait, which changes a stat for the whole party while its owner is able.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Quirk {
    /// What their card calls it. Nobody has the same one twice.
    pub name: Text,
    /// What it changes.
    pub stat: Stat,
    /// By how much.
    pub amount: Within<-20, 20>,
}

/// One change to the game. An effect whose plugin is left out does nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Effect {
    /// Gains or loses rations.
    Food(Within<-1000, 1000>),
    /// Gains or loses water.
    Water(Within<-1000, 1000>),
    /// Gains or loses medical supplies.
    Medicine(Within<-1000, 1000>),
    /// Gains or loses coin.
    Coin(Within<-1000, 1000>),
    /// Restores Stamina, or pays it at the risk of overspending.
    Stamina(Within<-20, 20>),
    /// Restores Mana, or pays it at the risk of overspending.
    Mana(Within<-20, 20>),
    /// Restores Health.
    Health(Within<1, 100>),
    /// Deals damage.
    Damage(Damage),
    /// Gives an injury.
    Injury(InjuryPick),
    /// Treats one injury, without a check.
    Treat,
    /// Adds or removes levels of exhaustion.
    Exhaustion(Within<-10, 10>),
    /// Takes time.
    Minutes(Within<1, 1440>),
    /// Gives the party a status.
    Status(Status),
    /// Gives a lasting trait.
    Quirk(Quirk),
    /// Shows the hexes within this range.
    See(Within<1, 30>),
    /// Charts the hexes within this range.
    Chart(Within<1, 30>),
    /// Tells of the nearest site that the party does not know.
    Rumour,
    /// Lays a hidden trap of this kind in the party's way.
    Trap(Id),
    /// Brings a creature from the hex's tables.
    Alarm,
    /// The party meets this band, and may evade it, flee, parley or fight.
    Encounter(Id),
    /// The party fights this band.
    Fight(Id),
    /// The party fights this band, which moves first.
    Ambush(Id),
    /// The band being met lets the party go, unless it was lying.
    Truce,
    /// Calls for a secret test against corruption.
    Exposure {
        /// The DTN. By default it is the one for being near a Shadow creature.
        dtn: Option<Within<1, 40>>,
        /// The ranks that a failure gives. By default, the usual one.
        ranks: Option<Within<1, 50>>,
    },
    /// Counts as a priest's care for this week's test against corruption's growth.
    Care,
    /// This character or creature joins the party.
    Join(Id),
    /// The one whom the scene is about leaves the party.
    Leave,
    /// The party gains this artifact.
    Artifact(Id),
    /// Rekindles the Tower on this hex.
    Rekindle,
    /// Sets a flag for later scenes' conditions.
    Flag(Id),
    /// Clears a flag.
    Unflag(Id),
    /// An effect that another crate's plugin declares under `[effects]`.
    Custom {
        /// The name that it is declared under.
        name: Id,
        /// A number for the plugin to use.
        #[serde(default)]
        amount: Within<-1000, 1000>,
    },
}

impl Effect {
    /// The supply that it changes, and by how much.
    pub fn supplies(&self) -> Option<(Good, i32)> {
        match *self {
            Self::Food(amount) => Some((Good::Food, *amount)),
            Self::Water(amount) => Some((Good::Water, *amount)),
            Self::Medicine(amount) => Some((Good::Medicine, *amount)),
            Self::Coin(amount) => Some((Good::Coin, *amount)),
            _ => None,
        }
    }

    /// Whether it may bring on a fight, a creature or a trap.
    pub fn is_trouble(&self) -> bool {
        matches!(
            self,
            Self::Encounter(_) | Self::Fight(_) | Self::Ambush(_) | Self::Truce | Self::Alarm | Self::Trap(_)
        )
    }

    /// Whether it falls on each one whom the scene is about, rather than once on the party.
    pub fn is_personal(&self) -> bool {
        use Effect::{
            Care, Custom, Damage, Exhaustion, Exposure, Health, Injury, Leave, Mana, Quirk, Stamina, Treat,
        };
        matches!(
            self,
            Stamina(_)
                | Mana(_)
                | Health(_)
                | Damage(_)
                | Injury(_)
                | Treat
                | Exhaustion(_)
                | Exposure { .. }
                | Care
                | Leave
                | Quirk(_)
                | Custom { .. }
        )
    }
}
