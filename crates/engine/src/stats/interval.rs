//! Intervals for a rate.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A value and the interval or band around it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn exact(value: f64) -> Self {
        Self { value, low: value, high: value }
    }
}

/// The standard normal's two-sided 95% point.
pub const Z95: f64 = 1.959_963_984_540_054;

/// `hits` out of `trials`, with Wilson's score interval at `z` standard errors.
pub fn wilson(hits: u64, trials: u64, z: f64) -> Estimate {
    if trials == 0 {
        return Estimate { value: 0.0, low: 0.0, high: 1.0 };
    }
    let (n, value) = (trials as f64, hits as f64 / trials as f64);
    let shrink = 1.0 + z * z / n;
    let centre = (value + z * z / (2.0 * n)) / shrink;
    let reach = z * (value * (1.0 - value) / n + z * z / (4.0 * n * n)).sqrt() / shrink;
    let low = if hits == 0 { 0.0 } else { centre - reach };
    let high = if hits == trials { 1.0 } else { centre + reach };
    Estimate { value, low, high }
}

/// The `z` at which this many intervals all hold together 95% of the time, however they are related (Bonferroni).
pub fn z_for_all(intervals: usize) -> f64 {
    // Laplace's continued fraction for the normal's tail.
    let tail = |z: f64| {
        let ratio = (1..100).rev().fold(z, |rest, term| z + f64::from(term) / rest);
        (-z * z / 2.0).exp() / std::f64::consts::TAU.sqrt() / ratio
    };
    // Rounded up to hundredths, so that it does not depend on a machine's last bit of `exp`.
    let mut tried = (196..1000).map(|hundredths| f64::from(hundredths) / 100.0);
    if intervals <= 1 { Z95 } else { tried.find(|z| 2.0 * tail(*z) * intervals as f64 <= 0.05).unwrap_or(10.0) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn simultaneous_intervals_use_the_normal_tables_points_rounded_up() {
        assert_eq!([1, 5, 50, 500].map(z_for_all), [Z95, 2.58, 3.30, 3.90]);
    }

    #[test]
    fn wilson_gives_newcombes_published_examples() {
        for (hits, trials, low, high) in [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0.0, 0.1611)] {
            let found = wilson(hits, trials, Z95);
            assert!((found.low - low).abs() < 5e-5 && (found.high - high).abs() < 5e-5, "{found:?}");
        }
    }
}
