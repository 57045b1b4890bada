//! Counts of whole values.

use super::Z95;
use crate::stats::Estimate;
use serde::{Deserialize, Serialize};

/// It holds only the span of values seen, which for one step of a duel is far less than all that could be.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Histogram {
    low: i32,
    counts: Vec<u64>,
}

impl Histogram {
    #[inline(always)]
    pub fn add(&mut self, value: i32, times: u64) {
        match self.counts.get_mut(value.wrapping_sub(self.low) as usize) {
            Some(count) => *count += times,
            None => self.widen_and_add(value, times),
        }
    }

    #[cold]
    fn widen_and_add(&mut self, value: i32, times: u64) {
        if self.counts.is_empty() {
            self.low = value;
        } else if value < self.low {
            self.counts.splice(..0, (value..self.low).map(|_| 0));
            self.low = value;
        }
        let place = (value - self.low) as usize;
        self.counts.resize(self.counts.len().max(place + 1), 0);
        self.counts[place] += times;
    }

    pub fn merge(&mut self, other: &Self) {
        other.iter().for_each(|(value, times)| self.add(value, times));
    }

    /// The values that came up, rising, each with its count.
    pub fn iter(&self) -> impl Iterator<Item = (i32, u64)> {
        (self.low..).zip(self.counts.iter().copied()).filter(|(_, times)| *times > 0)
    }

    pub fn total(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// Not a number if there is nothing in it.
    pub fn mean(&self) -> f64 {
        let sum: i128 = self.iter().map(|(value, times)| i128::from(value) * i128::from(times)).sum();
        sum as f64 / self.total() as f64
    }

    /// The standard deviation.
    pub(super) fn spread(&self) -> f64 {
        let mean = self.mean();
        let square = |(one, times): (i32, u64)| (f64::from(one) - mean) * (f64::from(one) - mean) * times as f64;
        (self.iter().map(square).sum::<f64>() / (self.total() as f64 - 1.0).max(1.0)).sqrt()
    }

    /// The mean, with its 95% interval by the normal approximation. Of too few values, that is no bound at all.
    pub fn mean_with_interval(&self) -> Estimate {
        let (value, n) = (self.mean(), self.total() as f64);
        // Where nearly all are alike, the spread hides the rare ones that have not come up, each a step away or more.
        let is_nearly_constant = self.total() - self.counts.iter().max().unwrap_or(&0) < 100;
        let unseen = if is_nearly_constant { Z95 * Z95 / n } else { 0.0 };
        let reach = if n < 100.0 { f64::INFINITY } else { Z95 * self.spread() / n.sqrt() + unseen };
        Estimate { value, low: (value - reach).max(0.0), high: value + reach }
    }

    /// The least value that at least `percent` of all are at or below.
    pub fn percentile(&self, percent: u64) -> i32 {
        let (needed, mut seen) = (self.total() * percent, 0);
        let reached = self.iter().find(|(_, times)| {
            seen += times * 100;
            seen >= needed
        });
        reached.map_or(0, |(value, _)| value)
    }
}

impl PartialEq for Histogram {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl FromIterator<(i32, u64)> for Histogram {
    fn from_iter<I: IntoIterator<Item = (i32, u64)>>(counts: I) -> Self {
        let mut histogram = Self::default();
        counts.into_iter().for_each(|(value, times)| histogram.add(value, times));
        histogram
    }
}
