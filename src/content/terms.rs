//! The game's own words and measures.

use derive_more::{Add, AddAssign, Display, Sub, Sum};
use serde::{Deserialize, Serialize};

use super::words;

/// How hard ground is to cross, and how much happens on it.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    Display,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Add,
    AddAssign,
    Sub,
    Sum,
    Serialize,
    Deserialize,
)]
pub struct Density(#[serde(deserialize_with = "crate::content::count")] pub i32);

/// The total that a card flip must reach.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Dtn(pub i32);

/// A length of time, or a moment counted from the midnight before day 1.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Add,
    AddAssign,
    Sub,
    Sum,
    Serialize,
    Deserialize,
)]
pub struct Seconds(#[serde(deserialize_with = "span")] pub i64);

/// Reads a time from a save, which is at most a million days.
fn span<'de, D: serde::Deserializer<'de>>(save: D) -> Result<i64, D::Error> {
    let seconds = i64::deserialize(save)?;
    let sound = (0..Seconds::days(1_000_000).0).contains(&seconds);
    if sound { Ok(seconds) } else { Err(serde::de::Error::custom("a time in it is out of range")) }
}

impl Seconds {
    /// That many minutes.
    pub const fn minutes(minutes: i32) -> Self {
        Self(minutes as i64 * 60)
    }

    /// That many hours.
    pub const fn hours(hours: i32) -> Self {
        Self(hours as i64 * 3600)
    }

    /// That many days.
    pub const fn days(days: i32) -> Self {
        Self(days as i64 * 86_400)
    }

    /// The day that this moment falls on, from 1.
    pub fn day(self) -> i32 {
        i32::try_from(self.0 / 86_400 + 1).unwrap_or(i32::MAX)
    }

    /// How many hours this length of time has begun.
    pub fn hours_begun(self) -> i32 {
        i32::try_from((self.0 + 3599) / 3600).unwrap_or(i32::MAX)
    }

    /// This moment as a clock shows it: `07:55`.
    pub fn time_of_day(self) -> String {
        format!("{:02}:{:02}", self.0 / 3600 % 24, self.0 / 60 % 60)
    }

    /// This length of time to the nearest minute: `5 h 46`.
    pub fn span(self) -> String {
        let minutes = (self.0 + 30) / 60;
        match (minutes / 60, minutes % 60) {
            (0, minutes) => format!("{minutes} min"),
            (hours, 0) => format!("{hours} h"),
            (hours, minutes) => format!("{hours} h {minutes:02}"),
        }
    }
}

words! {
    /// The four things that every character is born with.
    Talent, "a Talent" { Fitness = "fitness", Agility = "agility", Intellect = "intellect", Sense = "sense" }
}

words! {
    /// What a character has learned.
    Skill, "a Skill" {
        Acrobatics = "acrobatics", Athletics = "athletics", Discipline = "discipline",
        Healing = "healing", Observation = "observation", Persuasion = "persuasion",
        Reflexes = "reflexes", Ride = "ride", Survival = "survival", Zoology = "zoology",
    }
}

words! {
    /// The bonus that a card flip adds.
    Aspect, "an Aspect" {
        ExternalEndurance = "external_endurance", SoftStrength = "soft_strength",
        Will = "will", Perception = "perception",
    }
}

impl Aspect {
    /// The Talent that the Aspect comes from, and whose injuries hinder it.
    pub fn talent(self) -> Talent {
        match self {
            Self::ExternalEndurance => Talent::Fitness,
            Self::SoftStrength => Talent::Agility,
            Self::Will => Talent::Intellect,
            Self::Perception => Talent::Sense,
        }
    }
}

words! {
    /// The stats that surprises are rolled against.
    Passive, "a passive stat" { Vigor = "vigor", Reactions = "reactions", Insight = "insight", Alertness = "alertness" }
}

impl Passive {
    /// The Talent and Skill that add up to it.
    pub fn parts(self) -> (Talent, Skill) {
        match self {
            Self::Vigor => (Talent::Fitness, Skill::Athletics),
            Self::Reactions => (Talent::Agility, Skill::Reflexes),
            Self::Insight => (Talent::Intellect, Skill::Discipline),
            Self::Alertness => (Talent::Sense, Skill::Observation),
        }
    }
}

words! {
    /// Something that sets a character or a creature apart.
    Trait, "a trait" {
        /// Has evil tendencies.
        Evil = "evil",
        /// Cannot be corrupted.
        Immune = "immune",
        /// Has the Resist the Shadow specialization.
        ResistTheShadow = "resist_the_shadow",
        /// A creature trained to carry a rider.
        Mount = "mount",
        /// A magical beast, bonded to a keeper.
        Cryture = "cryture",
        /// A creature of the Shadow, whose nearness and wounds corrupt.
        Shadow = "shadow",
        /// An opponent that never loses heart.
        Fearless = "fearless",
    }
}

words! {
    /// Two Light spells, three ongoing Dark ones, and one of each for fights.
    Spell, "a spell" {
        RemoveCorruption = "remove_corruption", SenseCorruption = "sense_corruption",
        LongStride = "long_stride", NightEyes = "night_eyes", HollowBelly = "hollow_belly",
Flare = "flare",
Bind = "bind",
    }
}

impl Spell {
    /// Whether it risks corruption. But for Bind, such a spell is kept up from day to day.
    pub fn is_dark(self) -> bool {
        !matches!(self, Self::RemoveCorruption | Self::SenseCorruption | Self::Flare)
    }

    /// Whether it can be cast only in a fight.
    pub fn is_for_fights(self) -> bool {
        matches!(self, Self::Flare | Self::Bind)
    }
}

words! {
    /// What the party holds in common.
    Good, "a supply" { Food = "food", Water = "water", Medicine = "medicine", Coin = "coin", Wagon = "wagon" }
}

words! {
    /// How hard a game is.
    #[derive(Default)]
    Difficulty, "a difficulty" { Easy = "easy", #[default] Normal = "normal", Hard = "hard" }
}

words! {
    /// How the party walks.
    #[derive(Default)]
    Pace, "a pace" { Stealth = "stealth", #[default] Normal = "normal", Rush = "rush" }
}

words! {
    /// What a member does on the march.
    #[derive(Default)]
    Task, "a task" {
        #[default] None = "none", Navigate = "navigate",
        /// Forage for food.
        Forage = "forage",
        /// Forage for medical supplies.
        Herbs = "herbs",
        Track = "track",
    }
}

words! {
    /// How deep in the Shadow a hex lies.
    #[derive(Default, bevy::prelude::Component)]
    Shade, "a shade" { #[default] Clear = "clear", Edge = "edge", Heart = "heart" }
}

words! {
    /// What weather, spells and symptoms can change for the whole party.
    Stat, "a stat" {
        /// Travel Speed.
        Speed = "speed",
        /// Above 0, the party is slowed.
        Slowed = "slowed",
        /// The navigator's dice.
        Navigation = "navigation",
        /// How many hexes the party sees.
        Sight = "sight",
        /// Flips on Notice.
        Notice = "notice",
        /// The foragers' dice.
        Forage = "forage",
        /// Stamina and Mana regained in camp.
        Rest = "rest",
        /// What the complication die must roll at or under.
        Danger = "danger",
        /// Above 0, nobody needs to eat.
        Sated = "sated",
    }
}

words! {
    /// What a kind of site provides.
    Feature, "a feature" {
        /// Sleep here restores everything.
        Comfort = "comfort",
        /// Water refills here.
        Water = "water",
        /// A market, a doctor, and help for a fallen party nearby.
        Town = "town",
        /// Treatment here helps against corruption's growth.
        Consecrated = "consecrated",
        /// A Tower: it shelters, sees far and can be rekindled.
        Tower = "tower",
    }
}
