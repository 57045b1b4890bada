//! The words of an encounter's policies.

use retort_language::script::Condition;
use std::ops::Range;

/// The words that cannot name a member.
pub(crate) const RESERVED: [&str; 8] = ["weakest", "strongest", "easiest", "self", "with", "proof", "promise", "if"];
pub(crate) const VERBS: [&str; 8] = ["attack", "feint", "defend", "use", "fame", "import", "utility", "any"];

/// One member's lines, by when they can be legal.
#[derive(Clone, Default)]
pub(crate) struct Script {
    pub on_turn: Vec<Order>,
    pub after_roll: Vec<Order>,
}

/// A line, fitted to one member.
#[derive(Clone)]
pub(crate) struct Order {
    pub verb: Verb,
    pub whom: Whom,
    pub skill: Option<u8>,
    /// With a proof, or a promise.
    pub boosted: bool,
    /// Which of her own powers, from 0.
    pub power: u8,
    /// The part of the condition that can be tested before looking for a target.
    pub of_herself: Condition,
    pub of_target: Condition,
    pub number: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verb {
    Attack,
    Feint,
    Defend,
    Use,
    Fame,
    Import,
    Utility,
    Any,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Whom {
    Weakest,
    Strongest,
    Easiest,
    Herself,
    /// The weakest of these, who share a key.
    Among(Range<usize>),
}
