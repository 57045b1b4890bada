//! One argument as it is set up: the rules in force, and the two teams.

use super::expert::Expert;
use super::keys::{Rules, Test};
use super::team::Team;
use retort_engine::game::Outline;
use std::sync::OnceLock;

pub(crate) struct Argument {
    pub outline: Outline,
    pub rules: Rules,
    /// By my action, then theirs.
    pub table: [[Test; 4]; 4],
    /// The share lost that is a middling compromise, as a fraction.
    pub middling: (i64, i64),
    pub teams: [Team; 2],
    /// It is worked out when first needed.
    pub expert: OnceLock<Expert>,
}
