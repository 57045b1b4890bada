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

/// The closed form below can be a hair too narrow: at 95%, it would hold the truth 94.99% of the time at worst.
const ALLOWANCE: f64 = 1.001;

/// `hits` out of `trials`, with Clopper and Pearson's interval at the confidence of `z` standard errors. It holds the
/// truth at least that often at every rate, however near 0 or 1.
pub fn clopper_pearson(hits: u64, trials: u64, z: f64) -> Estimate {
    let (misses, z) = (trials - hits, z * ALLOWANCE);
    Estimate {
        value: hits as f64 / trials.max(1) as f64,
        low: 1.0 / (1.0 + highest_odds(misses, hits, z)),
        high: 1.0 / (1.0 + 1.0 / highest_odds(hits, misses, z)),
    }
}

/// The upper bound on the odds of a hit. It is a point of the F distribution, whose cube root is nearly normal (Paulson's
/// approximation). That takes no search, and no function but `sqrt`, which is the same on every machine.
fn highest_odds(hits: u64, misses: u64, z: f64) -> f64 {
    let (hits, misses) = (hits as f64 + 1.0, misses as f64);
    let (above, below) = (1.0 / (9.0 * hits), 1.0 / (9.0 * misses));
    let divisor = (1.0 - below) * (1.0 - below) - below * z * z;
    if misses == 0.0 || divisor <= 0.0 {
        return f64::INFINITY;
    }
    let reach = z * (above * divisor + below * (1.0 - above) * (1.0 - above)).sqrt();
    let root = ((1.0 - above) * (1.0 - below) + reach) / divisor;
    root * root * root * hits / misses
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
