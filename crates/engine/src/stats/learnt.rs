//! Estimates where learners play: their own distance from best play, and results with the dice's luck taken off.

use super::Estimate;
use serde::{Deserialize, Serialize};

/// A luck of 1, which is a sure loss turned into a sure win, is held as this. Whole numbers add in any order.
const LUCK_UNIT: f64 = (1 << 24) as f64;

/// The standard errors that come of learners not playing their best. More duels do not shrink them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayError {
    /// Of a win rate.
    pub rate: f64,
    /// Of any other figure, as a part of its spread from duel to duel. Ways of playing that win about as often may
    /// differ far more in how long they take, so it is the larger.
    pub other: f64,
}

/// How much the dice of one duel favoured a side, in chance of winning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Luck(i32);

/// The sums of some results, each less its luck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Adjusted {
    sum: i128,
    squares: i128,
}

impl PlayError {
    pub(super) fn max(self, other: Self) -> Self {
        Self { rate: self.rate.max(other.rate), other: self.other.max(other.other) }
    }
}

impl Luck {
    pub fn new(luck: f64) -> Self {
        Self((luck * LUCK_UNIT).round() as i32)
    }

    /// A result, in halves of a win, less this luck.
    pub(super) fn off(self, halves: u8) -> i64 {
        i64::from(halves) * (LUCK_UNIT as i64 / 2) - i64::from(self.0)
    }
}

impl Adjusted {
    pub fn add(&mut self, result: i64) {
        self.merge(&Self { sum: result.into(), squares: i128::from(result) * i128::from(result) });
    }

    pub fn merge(&mut self, other: &Self) {
        *self = Self { sum: self.sum + other.sum, squares: self.squares + other.squares };
    }

    /// The mean of so many results. The spread of a few hides what has not come up, so the interval allows for that.
    pub fn mean(&self, count: u64, z: f64) -> Estimate {
        let n = count.max(1) as f64;
        let value = self.sum as f64 / LUCK_UNIT / n;
        let variance = (self.squares as f64 / (LUCK_UNIT * LUCK_UNIT) / n - value * value).max(0.0);
        let reach = z * (variance / n + 1.0 / (4.0 * n * n)).sqrt();
        Estimate { value, low: value - reach, high: value + reach }
    }
}

impl Estimate {
    /// With an independent error that reaches so far either way.
    pub(super) fn widened(self, by: f64) -> Self {
        let reach = |bound: f64| ((self.value - bound) * (self.value - bound) + by * by).sqrt();
        if by == 0.0 {
            self
        } else {
            Self { low: self.value - reach(self.low), high: self.value + reach(self.high), ..self }
        }
    }

    pub(super) fn within(self, least: f64, most: f64) -> Self {
        let [value, low, high] = [self.value, self.low, self.high].map(|it| it.clamp(least, most));
        Self { value, low, high }
    }
}
