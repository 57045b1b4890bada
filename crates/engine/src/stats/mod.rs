//! Tallies, intervals, and figures printed to the digits that they deserve.

pub mod figure;
mod histogram;
mod interval;
mod learnt;
mod paired;
mod tally;
#[cfg(test)]
mod tests;

pub use histogram::Histogram;
pub use interval::{Estimate, Z95, clopper_pearson, z_for_all};
pub use learnt::{Luck, PlayError};
pub use paired::{Endings, Paired, Verdict};
pub use tally::{Ending, Tally};
