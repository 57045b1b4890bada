//! Whoever waits for an answer. Nothing below the front ends draws a bar or reads a clock.

use std::time::Duration;

/// Told how the work goes, in duels or in the solver's positions.
pub trait Progress: Send + Sync {
    /// This much more has been done.
    fn did(&self, _work: u64) {}

    /// At least this much is still to do.
    fn expect(&self, _work: u64) {}

    /// This much has turned up, on top of what was expected.
    fn expect_more(&self, _work: u64) {}

    /// The time since the question was asked. It sizes blocks, and no result depends on it.
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }
}

/// Nobody is waiting.
impl Progress for () {}
