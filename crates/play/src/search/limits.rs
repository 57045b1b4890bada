//! How much a search may do, and the bounds that it gives.

use schemars::JsonSchema;
use serde::Deserialize;

/// Bounds this close are called exact.
pub const EXACT: f64 = 1e-9;

/// How much work an answer may take. The clock is never one of them, so that every answer repeats.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
pub struct Limits {
    pub states: u64,
    pub bytes: usize,
}

impl Limits {
    pub const DEFAULT: Self = Self { states: 12_000_000, bytes: 2_000_000_000 };
    /// About a second's work: for a report, and for what an answer adds unasked.
    pub const QUICK: Self = Self { states: 400_000, ..Self::DEFAULT };
}

/// True bounds on how the sides do, and the work that they took.
#[derive(Clone)]
pub struct Rates {
    /// By side, on its chance of winning.
    pub wins: Vec<[f64; 2]>,
    /// By side, on that chance and half the chance of a tie or an unfinished duel, unless it is alone.
    pub scores: Vec<[f64; 2]>,
    pub states: u64,
}

impl Rates {
    pub fn is_exact(&self) -> bool {
        self.wins.iter().all(|[low, high]| high - low <= 2.0 * EXACT)
    }
}
