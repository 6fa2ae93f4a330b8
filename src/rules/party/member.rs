//! The components of a person or beast, and the party's view of one.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::{
    content::{Aspect, Quirk, Sheet, Talent, Task, Trait},
    rules::{
        Rulebook,
        corruption::Signs,
        harm::{DamageRule, Health, Injuries},
        magic::Sustained,
        prelude::*,
        stamina::{Mana, Meals, Stamina},
        travel::{Exhaustion, ExhaustionRule},
    },
};

rule! {
    /// what follows from the four Talents.
    Stats = "character.stats" {
        /// Health before Fitness.
        health: 1..=200,
        /// Health for each point of Fitness.
        health_per_fitness: 0..=50,
        /// Speed before Agility.
        speed: 0..=20,
        /// The Talent points of a new character.
        talent_points: 4..=20,
    }
    /// an Aspect follows from its Talent.
    Aspects = "character.aspects" {
        /// What the Talent is divided by, rounding up.
        divisor: 1..=5,
    }
}

/// A member's number, in the order of joining.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MemberId(pub u32);

/// A few members.
pub type Whom = SmallVec<MemberId, 6>;

/// Who an entity is.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[require(Injuries, Exhaustion, Meals, Duty, Signs, Sustained)]
#[component(summary_tick)]
pub struct Character {
    /// Their number.
    pub id: MemberId,
    /// Their sheet's id in the content.
    pub key: Id,
    /// The one word that orders call them by.
    pub handle: Id,
    /// What the journal calls them.
    pub name: Text,
    /// Their sheet.
    pub sheet: Arc<Sheet>,
    /// Whether they are a creature rather than a person.
    pub beast: bool,
    /// The lasting traits that they have gained on the way.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gained: Vec<Quirk>,
}

impl Character {
    /// Their lasting traits, old and new.
    pub fn quirks(&self) -> impl Iterator<Item = &Quirk> {
        self.sheet.quirks.iter().chain(&self.gained)
    }
}

/// What a member does for the party.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[component(summary_tick)]
pub struct Duty {
    /// A person's task on the march.
    pub task: Task,
    /// The beast that a person rides.
    pub mount: Option<MemberId>,
    /// The person that a cryture is bonded to.
    pub keeper: Option<MemberId>,
}

/// A member as the party sees them.
#[derive(Clone, Debug, PartialEq, Deref)]
#[expect(missing_docs, reason = "each field is a copy of the component of that name")]
pub struct Member {
    #[deref]
    pub character: Character,
    pub health: Health,
    pub stamina: Stamina,
    pub mana: Mana,
    pub injuries: Injuries,
    pub exhaustion: Exhaustion,
    pub meals: Meals,
    pub duty: Duty,
    pub signs: Signs,
    pub sustained: Sustained,
    /// The most that their pools hold.
    pub most: Maxima,
    /// Why they cannot act, if they cannot.
    pub down: Option<Down>,
}

/// The most that a member's pools hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Maxima {
    /// Health.
    pub health: i32,
    /// Stamina, after exhaustion.
    pub stamina: i32,
    /// Mana.
    pub mana: i32,
    /// The LETHAL that kills.
    pub lethal: i32,
}

impl Maxima {
    /// The maxima for a sheet, with that much exhaustion and that much unnatural Stamina.
    pub fn of(rules: &Rulebook, sheet: &Sheet, exhaustion: Exhaustion, boost: i32) -> Self {
        let stats = rules.of::<Stats>();
        let [fitness, agility, intellect, sense] =
            [Talent::Fitness, Talent::Agility, Talent::Intellect, Talent::Sense]
                .map(|talent| sheet.talent(talent));
        Self {
            health: sheet.health.map_or(stats.health + stats.health_per_fitness * fitness, |stated| *stated),
            stamina: (fitness + agility + boost - exhaustion.0 * rules.of::<ExhaustionRule>().stamina).max(0),
            mana: intellect + sense,
            lethal: rules.of::<DamageRule>().lethal_track + fitness,
        }
    }
}

/// Why someone is incapacitated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Down {
    /// At 0 Health, until an ally helps.
    Stunned,
    /// Injuries have reached this Talent's score.
    Injured(Talent),
    /// Exhaustion has left no Stamina at all.
    Exhausted,
}

impl Member {
    /// Someone whole and rested: an opponent, or a member whose components are yet to be copied.
    pub(in crate::rules) fn fresh(rules: &Rulebook, character: Character) -> Self {
        let most = Maxima::of(rules, &character.sheet, default(), 0);
        Self {
            character,
            health: Health { now: most.health, ..default() },
            stamina: Stamina { now: most.stamina, ..default() },
            mana: Mana(0),
            injuries: default(),
            exhaustion: default(),
            meals: default(),
            duty: default(),
            signs: default(),
            sustained: default(),
            most,
            down: None,
        }
    }

    /// Works out their maxima, and whether they are down, from all the rest.
    pub(in crate::rules) fn reckon(&mut self, rules: &Rulebook) {
        self.most = Maxima::of(rules, &self.sheet, self.exhaustion, self.stamina.boost);
        self.down = (self.health.now == 0)
            .then_some(Down::Stunned)
            .or_else(|| self.injuries.crippled(&self.sheet).next().map(Down::Injured))
            .or((self.most.stamina == 0).then_some(Down::Exhausted));
    }

    /// Whether they can act.
    pub fn is_able(&self) -> bool {
        self.down.is_none()
    }

    /// Whether they are a magical beast.
    pub fn is_cryture(&self) -> bool {
        self.beast && self.sheet.is(Trait::Cryture)
    }
}

impl Known {
    /// A member's Aspect.
    pub fn aspect(&self, who: &Member, aspect: Aspect) -> i32 {
        let divisor = self.rule::<Aspects>().divisor;
        let derived = || (who.sheet.talent(aspect.talent()) + divisor - 1) / divisor;
        who.sheet.aspects.get(&aspect).map_or_else(derived, |stated| **stated)
    }

    /// A member's Speed with no excess load.
    pub fn speed_of(&self, who: &Member) -> i32 {
        who.sheet.speed.map_or(who.sheet.talent(Talent::Agility) + self.rule::<Stats>().speed, |speed| *speed)
    }
}
