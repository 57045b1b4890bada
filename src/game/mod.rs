//! What a rule system must provide, and what everything else may ask of one.

#[cfg(test)]
mod conformance;
pub(crate) mod levers;
mod matchup;
mod outline;
mod replay;
mod watcher;

pub use matchup::Matchup;
pub(crate) use matchup::{Block, Engine, Seated};
pub use outline::{Outline, Side};
pub(crate) use outline::{ScriptLine, check_size};
pub(crate) use replay::{Rolls, Story};
pub use watcher::Watcher;

use crate::Result;
use crate::dice::Dice;
use crate::findings::Section;
use crate::scenario::Keys;
use crate::solve::{Features, Guide, Judge};
use crate::stats::Tally;

/// A rule system: it turns a scenario into something that can be played.
pub trait System: Sync {
    /// What a scenario's `system` key says to choose it.
    fn name(&self) -> &'static str;

    /// Its default `[rules]`, as TOML. A scenario's own are laid over them.
    fn rules(&self) -> &'static str {
        ""
    }

    /// Its built-in `[policies]`, as TOML.
    fn policies(&self) -> &'static str {
        ""
    }

    /// Reads and checks a scenario's keys.
    fn load(&self, keys: Keys) -> Result<Matchup>;

    /// The names and texts of its commented starting scenarios, for `retort new`.
    #[doc(hidden)]
    fn templates(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// The JSON Schema of its own keys.
    #[doc(hidden)]
    fn schema(&self, _: &mut Schemas) -> Option<schemars::Schema> {
        None
    }
}

/// Gathers the systems' schemas. The wrapper keeps schemars out of what outsiders can implement.
pub struct Schemas(pub(crate) schemars::SchemaGenerator);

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

    /// Adds the moves that the expert should weigh. It may leave out any that is plainly worse than another.
    #[doc(hidden)]
    fn sensible_moves(&self, position: &Self::Position, moves: &mut Vec<Self::Move>) {
        self.moves(position, moves);
    }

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

    /// What the system's own counters show.
    #[doc(hidden)]
    fn details(&self, _: &Tally) -> Vec<Section> {
        Vec::new()
    }

    /// What the expert sees of a position. Positions that pack alike must look alike.
    #[doc(hidden)]
    fn features(&self, position: &Self::Position, features: &mut Features) {
        features.of_any_game(self, position);
    }

    /// The steps that all play alike, up to the last allowed, if the step is the first number packed. The solver
    /// searches them as one.
    #[doc(hidden)]
    fn alike_steps(&self) -> Option<std::ops::Range<i32>> {
        None
    }

    /// The ways to change this match-up that are worth asking about. `keys` are its scenario's.
    #[doc(hidden)]
    fn levers(&self, _: Keys) -> Result<levers::Levers> {
        Ok(levers::Levers::default())
    }

    /// A position that a player has typed in, for advice.
    #[doc(hidden)]
    fn typed_position(&self, keys: Keys) -> Result<Self::Position> {
        let error = keys.error("this rule system takes no typed-in positions");
        Err(error.help("take one from a replay, with --index or --dice"))
    }

    /// The chart of when the judge's side should concede, if the system has that choice.
    #[doc(hidden)]
    fn guide(&self, _: &Judge<Self>) -> Result<Option<Guide>> {
        Ok(None)
    }

    /// Plays on by script, for as far as the system has a quicker way than one move at a time. Left uninlined, it tells
    /// the compiler that the game, the position and the tally are apart.
    #[doc(hidden)]
    fn play_on(&self, _: &mut Self::Position, _: &mut impl Dice, _: &mut impl Watcher) {}

    /// Plays a block on vector lanes and says which, or plays none of it.
    #[doc(hidden)]
    fn play_on_lanes(&self, _: &mut Block) -> Option<&'static str> {
        None
    }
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    pub(crate) fn winner(self) -> Option<usize> {
        if let Self::Win { side, .. } = self { Some(side.into()) } else { None }
    }

    /// Its word in `outcomes.csv`.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Win { .. } => "win",
            Self::Tie => "tie",
            Self::Failure => "failure",
            Self::Unfinished => "unfinished",
        }
    }
}
