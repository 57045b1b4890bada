//! What the tests of the rule systems share.

mod conformance;
mod engines;
mod house_rules;
mod random;
mod subject;

pub use conformance::check_conformance;
pub use engines::{assert_equal_to_scalar, has_lanes};
pub use house_rules::{Stock, dice_and_counters};
pub use random::Random;
pub use subject::{Subject, scripted};

/// The ten tactics of a verbal duel, as the book lists them.
pub const TACTICS: [&str; 10] = [
    "allegory",
    "baiting",
    "emotional_appeal",
    "flattery",
    "logic",
    "mockery",
    "presence",
    "red_herring",
    "rhetoric",
    "wit",
];
