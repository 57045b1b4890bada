//! The search through a game's positions that exact answers and exact play rest on.

mod best_first;
mod graph;
mod limits;
mod value;
mod walk;

pub(crate) use best_first::{Search, solve_whole};
pub use limits::{EXACT, Limits, Rates};
pub(crate) use value::ValueBounds;
pub(crate) use walk::{PASSES_A_STATE, Walker};
