//! The search through a game's positions that exact answers and exact play rest on.

mod best_first;
mod bounds;
mod graph;
mod walk;
mod worth;

pub(crate) use best_first::{Search, solve_whole};
pub use bounds::{EXACT, Limits, Rates};
pub(crate) use walk::Walker;
pub(crate) use worth::Prospects;
