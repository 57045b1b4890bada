//! Who decides, and what they see of a position: scripts, learners and the solver.

mod choose;
mod features;
mod typed;
