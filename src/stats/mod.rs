//! Tallies, intervals, and figures printed to the digits that they deserve.

pub(crate) mod figure;
mod histogram;
mod interval;
mod paired;
mod tally;

pub(crate) use histogram::Histogram;
pub(crate) use interval::{Z95, wilson, z_for_all};
pub(crate) use paired::{Paired, Verdict};
pub(crate) use tally::Ending;
pub use tally::Tally;
