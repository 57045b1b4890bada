//! What can be asked of a scenario.

use crate::balance::Reporting;
use crate::coaching::Strength;
use crate::grid::Varied;
use crate::tournament::FamilyEntry;
use retort_language::keys::Setting;
use retort_play::Duel;
use retort_play::solve::{Goal, Limits};
use schemars::JsonSchema;
use serde::Deserialize;

/// A side is given by its key or its name. Rates and margins are shares, not points.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(tag = "ask", rename_all = "snake_case", deny_unknown_fields)]
pub enum Question {
    Check,
    Run,
    Replay {
        duel: Duel,
    },
    Sweep {
        vary: Vec<Varied>,
        /// Whose win rate is in question: by default the side that is varied, or the first.
        side: Option<String>,
    },
    Compare {
        with: Vec<Setting>,
        margin: Option<f64>,
    },
    /// With no policies and no family, every script enters.
    Tournament {
        #[serde(default)]
        policies: Vec<String>,
        family: Option<FamilyEntry>,
        margin: Option<f64>,
    },
    Tune {
        vary: Vec<Varied>,
        #[serde(default)]
        across: Vec<Varied>,
        side: String,
        rate: f64,
        margin: Option<f64>,
    },
    Report(Reporting),
    Worksheet {
        /// The players' sides, if not those that the scenario names. The others are the GM's.
        #[serde(default)]
        players: Vec<String>,
        strength: Option<Strength>,
        /// Leaves out how to play them, which is all that takes time.
        #[serde(default)]
        no_advice: bool,
    },
    Worth(Trying),
    Ablate(Trying),
    Solve {
        #[serde(default)]
        optimal: Vec<String>,
        #[serde(default)]
        goal: Goal,
        limits: Option<Limits>,
    },
    /// About a decision in a duel, counting from 1; or, with no duel, about the position that `at` describes.
    Advise {
        #[serde(default)]
        at: Vec<Setting>,
        duel: Option<Duel>,
        decision: Option<usize>,
        limits: Option<Limits>,
    },
    /// For the players' first side, or else the first, unless one is named.
    Plan {
        side: Option<String>,
    },
    Concede {
        side: Option<String>,
        limits: Option<Limits>,
        /// Leaves out what `skilled` wins in the plan's place.
        #[serde(default)]
        no_skilled: bool,
    },
    Assign {
        side: Option<String>,
    },
}

/// Which things to try, from a list of the rule system's own.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Trying {
    pub side: Option<String>,
    pub only: Vec<String>,
    pub margin: Option<f64>,
}
