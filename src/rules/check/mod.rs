//! Checks: pools of d10s and flips of cards, each with its exact odds.

mod card;
mod odds;

use smallvec::SmallVec;

pub use card::{Card, Hand};
pub use odds::{Chance, Distribution};

use super::{Stream, harm::InjuryGain, prelude::*, travel::PaceRule};
use crate::content::{Aspect, CheckSpec, Pace, Passive, Skill, Stat, Talent};

/// Declares the four kinds of check.
pub struct CheckPlugin;

impl Plugin for CheckPlugin {
    fn build(&self, app: &mut App) {
        app.add_rule::<DiceRule>().add_rule::<FlipRule>().add_rule::<AspectRule>().add_rule::<PassiveRule>();
    }
}

rule! {
    /// roll Talent + Skill d10s.
    DiceRule = "check.dice" {
        /// The successes that a natural 10 adds, beyond any that it earns as a face.
        ten_bonus: 0..=5,
    }
    /// flip cards, keep one, add an Aspect.
    FlipRule = "check.flip" {
        /// How much one step harder adds to a DTN.
        step: 0..=10,
        /// The extra flips that a specialization gives.
        specialization: 0..=10,
    }
    /// a flip with no Skill.
    AspectRule = "check.aspect" {
        /// The cards flipped.
        cards: 0..=10,
    }
    /// a threat rolls against a stat.
    PassiveRule = "check.passive" {}
}

/// A pool of dice, ready to roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pool {
    /// How many dice.
    pub dice: i32,
    /// What a die must reach.
    pub difficulty: i32,
    /// How many successes it takes.
    pub complexity: i32,
    /// What is added to each die.
    pub modifier: i32,
    /// The value of `check.dice.ten_bonus`.
    pub ten_bonus: i32,
}

impl Pool {
    /// The successes that one die scores.
    pub fn score(&self, face: u8) -> i32 {
        let earned = i32::from(i32::from(face) + self.modifier >= self.difficulty);
        if face == 10 { (earned + self.ten_bonus).max(1) } else { earned }
    }

    /// The same pool at another Complexity.
    #[must_use]
    pub fn needing(self, complexity: i32) -> Self {
        Self { complexity, ..self }
    }
}

/// A flip of cards, ready to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flip {
    /// The Skill's rank with its flip modifiers. It may be 0 or less.
    pub count: i32,
    /// The Aspect plus shifts.
    pub bonus: i32,
    /// The total to reach.
    pub dtn: Dtn,
}

impl Flip {
    /// How many cards are turned over.
    pub fn cards(&self) -> i32 {
        (if self.keeps_highest() { self.count } else { 2 - self.count }).min(Card::DECK.into())
    }

    /// Whether the highest card is kept, rather than the lowest.
    pub fn keeps_highest(&self) -> bool {
        self.count >= 1
    }
}

/// Any check, before it is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::From)]
pub enum Test {
    /// The character rolls.
    Dice(Pool),
    /// The character flips.
    Flip(Flip),
    /// A threat rolls against the character, who wants it to fail.
    #[from(skip)]
    Threat(Pool),
}

impl Test {
    pub(super) fn make(self, stream: &mut Stream) -> Check {
        match self {
            Self::Dice(pool) | Self::Threat(pool) => {
                let rolls: SmallVec<_, _> = (0..pool.dice).map(|_| stream.d10()).collect();
                let successes = rolls.iter().map(|&face| pool.score(face)).sum();
                let Pool { modifier, difficulty, complexity, .. } = pool;
                Check::Dice {
                    rolls,
                    modifier,
                    difficulty,
                    complexity,
                    successes,
                    passed: successes >= complexity,
                }
            }
            Self::Flip(flip) => {
                let cards = stream.cards(flip.cards());
                let values = cards.iter().map(|card| card.value());
                let kept = if flip.keeps_highest() { values.max() } else { values.min() }.unwrap_or_default();
                let Flip { count, bonus, dtn } = flip;
                Check::Flip { count, cards, kept, bonus, dtn, passed: kept + bonus >= dtn.0 }
            }
        }
    }
}

/// A check that has been made, with its real dice or cards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(missing_docs, reason = "the fields are those of `Pool` and `Flip`, and what came of them")]
pub enum Check {
    Dice {
        rolls: SmallVec<u8, 16>,
        modifier: i32,
        difficulty: i32,
        complexity: i32,
        successes: i32,
        passed: bool,
    },
    Flip {
        count: i32,
        cards: Hand,
        kept: i32,
        bonus: i32,
        dtn: Dtn,
        passed: bool,
    },
}

impl Check {
    /// Whether whoever rolled or flipped passed.
    pub fn passed(&self) -> bool {
        matches!(self, Self::Dice { passed: true, .. } | Self::Flip { passed: true, .. })
    }

    /// The successes rolled. A flip has one if it passed.
    pub fn successes(&self) -> i32 {
        match *self {
            Self::Dice { successes, .. } => successes,
            Self::Flip { passed, .. } => passed.into(),
        }
    }
}

impl Known {
    pub(super) fn plain_pool(&self, dice: i32, difficulty: i32) -> Pool {
        Pool {
            dice: dice.max(0),
            difficulty,
            complexity: 1,
            modifier: 0,
            ten_bonus: self.rule::<DiceRule>().ten_bonus,
        }
    }

    /// A member's Talent + Skill dice, less those lost to injuries, plus any `extra`.
    pub fn pool(&self, who: &Member, (talent, skill): (Talent, Skill), extra: i32, difficulty: i32) -> Pool {
        let lost = who.injuries.count(talent) * self.rule::<InjuryGain>().dice;
        self.plain_pool(who.sheet.talent(talent) + who.sheet.skill(skill) - lost + extra, difficulty)
    }

    /// The best able person at a roll, with their dice.
    pub fn best_at(&self, roll: (Talent, Skill), difficulty: i32) -> Option<(&Member, Pool)> {
        let pool = |who: &Member| self.pool(who, roll, 0, difficulty);
        self.best(|who| pool(who).dice).map(|who| (who, pool(who)))
    }

    /// A member's flip of a Skill, or an Aspect check if there is none.
    pub fn flip(&self, who: &Member, skill: Option<Skill>, aspect: Aspect, dtn: Dtn) -> Flip {
        let mut count = skill.map_or(self.rule::<AspectRule>().cards, |skill| who.sheet.skill(skill));
        count -= who.injuries.count(aspect.talent()) * self.rule::<InjuryGain>().flips;
        if skill == Some(Skill::Observation) {
            count += self.stat(Stat::Notice) - self.rush_penalties().rush_notice;
        }
        Flip { count, bonus: self.aspect(who, aspect), dtn }
    }

    /// A member's passive stat.
    pub fn passive(&self, who: &Member, stat: Passive) -> i32 {
        let (talent, skill) = stat.parts();
        let rush = if stat == Passive::Alertness { self.rush_penalties().rush_alertness } else { 0 };
        who.sheet.talent(talent) + who.sheet.skill(skill) - who.injuries.count(talent) - rush
    }

    fn rush_penalties(&self) -> PaceRule {
        if self.marching_at() == Some(Pace::Rush) { self.rule() } else { default() }
    }

    /// The check that a scene asks of a member.
    pub fn test(&self, who: &Member, spec: CheckSpec) -> Test {
        match spec {
            CheckSpec::Dice { talent, skill, difficulty, complexity } => {
                self.pool(who, (talent, skill), 0, *difficulty).needing(*complexity).into()
            }
            CheckSpec::Flip { skill, aspect, dtn } => self.flip(who, skill, aspect, Dtn(*dtn)).into(),
            CheckSpec::Passive { stat, pool, complexity, .. } => {
                Test::Threat(self.plain_pool(*pool, self.passive(who, stat)).needing(*complexity))
            }
        }
    }
}
