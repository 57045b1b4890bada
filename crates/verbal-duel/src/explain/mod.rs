//! What is said of a match-up or of a run.

mod concede;
pub(super) mod details;
mod plan;
mod reminder;
mod rule_file;
pub(super) mod worksheet;
