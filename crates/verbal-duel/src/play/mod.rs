//! Who decides, and what they see of a position: scripts, learners and the solver.

pub(super) mod choose;
pub(super) mod features;
pub(super) mod pack;
mod table;
pub(super) mod typed;
