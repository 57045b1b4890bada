//! What a rule system must provide, and what everything else may ask of one.

mod outline;
mod watcher;

pub use outline::{Grade, Outline, Side, check_size};
pub use watcher::Watcher;

use crate::dice::Dice;
use serde::{Deserialize, Serialize};

/// One match-up under one rule system, as a machine that can stop at any decision or roll.
///
/// Sampling, replays and the solver all run on these same few functions.
pub trait Game: Send + Sync + Sized + 'static {
    /// Everything that the rest of a duel depends on. Its `clone_from` runs once a duel, so it should not allocate.
    type Position: Clone + Send + Sync;
    /// One answer to a decision.
    type Move: Copy + PartialEq + Send + Sync;

    /// The sides, and the system's words for things.
    fn outline(&self) -> &Outline;

    /// The positions that duels start from: duel k starts from number k, modulo their count.
    fn starts(&self) -> Vec<Self::Position>;

    /// What the position is waiting for.
    fn next(&self, position: &Self::Position) -> Next;

    /// Rolls, and plays on to the next decision, roll or end. The solver tries every fall, so keep it to a few dice.
    fn roll(&self, position: &mut Self::Position, dice: &mut impl Dice, watcher: &mut impl Watcher);

    /// The move that the deciding side's policy takes.
    fn choose(&self, position: &Self::Position, dice: &mut impl Dice, watcher: &mut impl Watcher) -> Self::Move;

    /// Makes a move, and plays on to the next decision, roll or end.
    fn make(&self, position: &mut Self::Position, chosen: Self::Move, watcher: &mut impl Watcher);

    /// Adds every legal move to `moves`.
    fn moves(&self, position: &Self::Position, moves: &mut Vec<Self::Move>);

    /// What a side loses by, such as its hit points. It is never below 0.
    fn standing(&self, position: &Self::Position, side: usize) -> i32;

    /// Adds the position to `numbers`. The solver merges positions whose numbers are equal.
    fn pack(&self, position: &Self::Position, numbers: &mut impl FnMut(i32));

    /// Makes `position` the one that [`Self::pack`] gave these numbers for.
    fn unpack(&self, position: &mut Self::Position, numbers: &mut impl FnMut() -> i32);

    /// A move in the players' words.
    fn name_move(&self, position: &Self::Position, chosen: Self::Move) -> String;

    /// The position in the players' words, a line or so for each side.
    fn describe(&self, position: &Self::Position) -> String;
}

/// What a position is waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Next {
    /// This side's decision.
    Decision(usize),
    /// Dice.
    Roll,
    /// Nothing: the duel is over.
    End(Outcome),
}

/// How a duel ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// One side won.
    Win {
        /// The winner's place among the sides.
        side: u8,
        /// A place among the outline's compromises, or 0 if it has none.
        compromise: u8,
    },
    /// Nobody won.
    Tie,
    /// The only side failed.
    Failure,
    /// It reached the limit on steps.
    Unfinished,
}

impl Outcome {
    /// A win, in a system without compromises.
    pub fn win(side: usize) -> Self {
        Self::Win { side: side as u8, compromise: 0 }
    }

    #[doc(hidden)]
    pub fn winner(self) -> Option<usize> {
        if let Self::Win { side, .. } = self { Some(side.into()) } else { None }
    }

    /// Its word in `outcomes.csv`.
    #[doc(hidden)]
    pub fn word(self) -> &'static str {
        match self {
            Self::Win { .. } => "win",
            Self::Tie => "tie",
            Self::Failure => "failure",
            Self::Unfinished => "unfinished",
        }
    }
}
