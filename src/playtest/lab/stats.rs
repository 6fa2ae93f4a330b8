//! Estimates with 95% intervals, from whole-number totals that add up the same in any order.

use derive_more::AddAssign;
use serde::Serialize;

/// How many standard errors a 95% interval reaches on each side.
const Z: f64 = 1.959_964;

/// A total as a real number.
#[expect(clippy::cast_precision_loss, reason = "no total comes near 2^53")]
pub fn real(total: impl Into<i64>) -> f64 {
    total.into() as f64
}

/// A figure, and the interval that holds its true value 95 times in 100.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// A share, with Wilson's interval.
    pub fn rate(hits: impl Into<i64>, tries: impl Into<i64>) -> Self {
        let (hits, tries) = (real(hits), real(tries));
        let value = hits / tries.max(1.0);
        let [middle, reach] = [hits + Z * Z / 2.0, Z * (hits * (1.0 - value) + Z * Z / 4.0).sqrt()]
            .map(|part| part / (tries + Z * Z));
        Self { value, low: (middle - reach).clamp(0.0, value), high: (middle + reach).clamp(value, 1.0) }
    }

    /// The change in a share over the same seeds, from those that went each way, with Agresti and Min's interval.
    pub fn paired(gained: u32, lost: u32, pairs: u32) -> Self {
        let (up, down, all) = (real(gained) + 0.5, real(lost) + 0.5, real(pairs) + 2.0);
        let (middle, reach) = ((up - down) / all, Z * (up + down - (up - down).powi(2) / all).sqrt() / all);
        let value = (up - down) / real(pairs.max(1));
        Self { value, low: (middle - reach).clamp(-1.0, value), high: (middle + reach).clamp(value, 1.0) }
    }

    /// Half the interval's width.
    pub fn reach(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// What to make of a difference that is one of this many.
    pub fn verdict(self, comparisons: u32) -> Verdict {
        // Bonferroni's correction, by Hastings' approximation to the normal quantile.
        let t = (-2.0 * (0.025 / real(comparisons.max(1))).ln()).sqrt();
        let strict = t - (2.307_53 + 0.270_61 * t) / (1.0 + 0.992_29 * t + 0.044_81 * t * t);
        match self.low.midpoint(self.high).abs() {
            size if size <= self.reach() => Verdict::Noise,
            size if comparisons > 1 && size <= self.reach() * strict / Z => Verdict::Unsure,
            _ => Verdict::Real,
        }
    }
}

/// Whether a difference can be told from luck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Its interval holds 0.
    Noise,
    /// It does not, but among so many comparisons luck would give one as large.
    Unsure,
    /// It stands.
    Real,
}

/// The total of some numbers, and of their squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, AddAssign)]
pub struct Sums {
    /// The total.
    pub total: i64,
    squares: i64,
}

impl Sums {
    /// Of one number.
    pub fn of(number: impl Into<i64>) -> Self {
        let total = number.into();
        Self { total, squares: total.saturating_mul(total) }
    }

    /// Of the same numbers, this many times over.
    #[must_use]
    pub fn times(self, count: u32) -> Self {
        Self { total: self.total * i64::from(count), squares: self.squares.saturating_mul(count.into()) }
    }

    /// The mean over this many numbers, of which any that were not added are 0.
    pub fn mean(self, count: u32) -> Estimate {
        let (count, total) = (real(count.max(1)), real(self.total));
        let variance = (real(self.squares) - total * total / count).max(0.0) / (count - 1.0).max(1.0);
        // Student's t, to the second order, widens the interval of a small batch.
        let free = (count - 1.0).max(1.0);
        let reach = (Z + 2.372 / free + 2.822 / (free * free)) * (variance / count).sqrt();
        Estimate { value: total / count, low: total / count - reach, high: total / count + reach }
    }
}
