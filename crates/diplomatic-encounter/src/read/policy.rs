//! The words of an encounter's policies.

use retort_house::words;
use retort_language::script::Condition;
use std::ops::Range;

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

words! {
    enum Verb: "action" {
        Attack = "attack",
        Feint = "feint",
        Defend = "defend",
        Use = "use",
        Fame = "fame",
        Import = "import",
        Utility = "utility",
        Any = "any",
    }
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

impl Whom {
    /// The words that pick someone without naming her.
    pub const PICKS: [(&str, Self); 4] = [
        ("weakest", Self::Weakest),
        ("strongest", Self::Strongest),
        ("easiest", Self::Easiest),
        ("self", Self::Herself),
    ];
}
