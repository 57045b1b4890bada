//! A contest played by people: a log of moves, dice and corrections, replayed from the start for every view.

mod outlook;
mod view;

pub use outlook::Outlook;
pub(crate) use outlook::outlook;
pub(crate) use view::view;

use crate::tracks::Track;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// So many entries are replayed at most.
const ENTRIES: usize = 20_000;

/// A contest so far.
#[derive(Clone, Default, Deserialize, JsonSchema)]
pub struct Sitting {
    pub log: Vec<Entry>,
    /// Settles what is chance but not a die, such as a tie-break. It must stay the same from view to view.
    pub seed: u64,
    /// Gives the dice that the machine offers to roll, and its own choice of move.
    pub fresh: u64,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "is", rename_all = "snake_case")]
pub enum Entry {
    Move {
        name: String,
    },
    /// Some or all of the dice of the roll in hand.
    Dice {
        faces: Vec<i32>,
    },
    /// Sets the track that these name.
    Correction {
        side: Option<usize>,
        member: String,
        label: String,
        to: i32,
    },
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct View {
    pub sides: Vec<String>,
    pub tracks: Vec<Track>,
    pub story: Vec<String>,
    /// The end of the story: the last move, and the one before it if little has happened since.
    pub latest: Vec<String>,
    pub position: String,
    pub waiting: Waiting,
}

#[derive(Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "for", rename_all = "snake_case")]
pub enum Waiting {
    Move {
        side: usize,
        moves: Vec<String>,
    },
    /// Dice are asked for one at a time, since one may call for another. `rolled` would finish the roll.
    Die {
        side: usize,
        faces: i32,
        so_far: Vec<i32>,
        rolled: Vec<i32>,
    },
    Nothing {
        outcome: String,
    },
}
