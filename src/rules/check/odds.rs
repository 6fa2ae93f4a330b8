//! Exact odds. They use only the four basic operations, so they are the same on every platform.

use std::fmt;

use smallvec::SmallVec;

use super::{Card, Flip, Pool, Test};

/// A probability, from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Chance(pub f64);

impl Chance {
    /// What is sure to happen.
    pub const CERTAIN: Self = Self(1.0);

    /// The chance that a d10 shows this number or less.
    pub fn in_ten(faces: i32) -> Self {
        Self(f64::from(faces.clamp(0, 10)) / 10.0)
    }

    /// The chance that at least one of several independent things happens.
    pub fn of_any(chances: impl IntoIterator<Item = Self>) -> Self {
        !Self(chances.into_iter().map(|chance| 1.0 - chance.0).product())
    }
}

impl std::ops::Not for Chance {
    type Output = Self;

    fn not(self) -> Self {
        Self(1.0 - self.0)
    }
}

/// A whole percentage, which says 0% or 100% only of what is impossible or certain.
impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 * 100.0 {
            percent if percent > 1e-10 && percent <= 0.5 => f.write_str("<1%"),
            percent if (99.5..100.0 - 1e-10).contains(&percent) => f.write_str(">99%"),
            percent => write!(f, "{:.0}%", percent.abs()),
        }
    }
}

/// Each possible result with its chance, lowest first.
pub type Distribution = SmallVec<(i32, Chance), 24>;

impl Pool {
    /// How many of the faces below 10 are a success.
    fn hits(&self) -> i32 {
        (1..10).map(|face| self.score(face)).sum()
    }

    /// The chance of each number of successes from 0, with `most` standing for that many or more.
    fn totals(&self, most: usize) -> SmallVec<f64, 24> {
        let hits = self.hits();
        let ten = usize::try_from(self.score(10)).unwrap_or(1);
        let most = most.min(ten * usize::try_from(self.dice).unwrap_or_default());
        let (miss, hit) = (f64::from(9 - hits) / 10.0, f64::from(hits) / 10.0);
        let mut chances = SmallVec::new();
        chances.resize(most + 1, 0.0);
        let totals: &mut [f64] = &mut chances;
        totals[0] = 1.0;
        for _ in 0..self.dice {
            for successes in (0..most).rev() {
                let chance = totals[successes];
                totals[successes] = chance * miss;
                totals[successes + 1] += chance * hit;
                totals[most.min(successes + ten)] += chance * 0.1;
            }
        }
        chances
    }

    /// The chance of each number of successes.
    pub fn distribution(&self) -> Distribution {
        let results = (0..).zip(self.totals(usize::MAX)).filter(|(_, chance)| *chance > 0.0);
        results.map(|(successes, chance)| (successes, Chance(chance))).collect()
    }

    /// The chance to pass.
    pub fn chance(&self) -> Chance {
        let Ok(needed @ 1..) = usize::try_from(self.complexity) else { return Chance::CERTAIN };
        if self.dice * self.score(1) >= self.complexity {
            return Chance::CERTAIN;
        }
        if needed == 1 {
            let miss = f64::from(9 - self.hits()) / 10.0;
            return !Chance((0..self.dice).map(|_| miss).product());
        }
        // Only the totals that fall short are told apart.
        Chance(self.totals(needed).get(needed).map_or(0.0, |&passed| passed.min(1.0)))
    }

    /// The mean number of successes.
    pub fn mean(&self) -> f64 {
        f64::from(self.dice * (1..=10).map(|face| self.score(face)).sum::<i32>()) / 10.0
    }
}

impl Flip {
    /// The chance that the kept card is worth at least this.
    fn keeps(&self, value: i32) -> f64 {
        let deck = i32::from(Card::DECK);
        let lower = (4 * (value - 2)).clamp(0, deck);
        let all_from = |cards: i32| -> f64 {
            (0..self.cards())
                .map(|drawn| f64::from((cards - drawn).max(0)) / f64::from(deck - drawn))
                .product()
        };
        if self.keeps_highest() { 1.0 - all_from(lower) } else { all_from(deck - lower) }
    }

    /// The chance of each total.
    pub fn distribution(&self) -> Distribution {
        let totals =
            (2..=14).map(|value| (value + self.bonus, Chance(self.keeps(value) - self.keeps(value + 1))));
        totals.filter(|(_, chance)| chance.0 > 0.0).collect()
    }

    /// The chance to pass.
    pub fn chance(&self) -> Chance {
        Chance(self.keeps(self.dtn.0 - self.bonus))
    }
}

impl Test {
    /// The chance that it goes the character's way.
    pub fn chance(&self) -> Chance {
        match self {
            Self::Dice(pool) => pool.chance(),
            Self::Flip(flip) => flip.chance(),
            Self::Threat(pool) => !pool.chance(),
        }
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Dice(pool) | Self::Threat(pool) => {
                let whose = if matches!(self, Self::Threat(_)) { "its " } else { "" };
                let dice = if pool.dice == 1 { "die" } else { "dice" };
                let face = pool.difficulty - pool.modifier;
                let faces = if face >= 10 { "10".into() } else { format!("{}+", face.max(1)) };
                write!(f, "{whose}{} {dice}, needing {} at {faces}", pool.dice, pool.complexity)
            }
            Self::Flip(flip) => {
                match (flip.cards(), flip.keeps_highest()) {
                    (1, _) => write!(f, "one card")?,
                    (cards, true) => write!(f, "best of {cards} cards")?,
                    (cards, false) => write!(f, "worst of {cards} cards")?,
                }
                write!(f, " {:+} against {}", flip.bonus, flip.dtn)
            }
        }
    }
}
