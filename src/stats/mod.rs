//! Tallies, intervals, and figures printed to the digits that they deserve.

pub(crate) mod figure;
mod histogram;
mod interval;
mod tally;

pub(crate) use histogram::Histogram;
pub(crate) use interval::{Z95, wilson};
pub use tally::Tally;
