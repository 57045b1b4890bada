//! What a game may tell the questions, so that they answer in its own terms.

use crate::introduction::Introduction;
use crate::learnable::Learnable;
use crate::levers::Levers;
use crate::plan::{Choice, Mix};
use crate::solve::{ConcedeChart, Judge};
use crate::tracks::Tracker;
use crate::turn::{Steps, Turn};
use retort_engine::dice::{Dice, Seeded};
use retort_engine::stats::Tally;
use retort_findings::{Section, Worksheet};
use retort_language::Result;
use retort_language::keys::{Keys, Setting};

/// What needs no position. A question that a game has nothing for is left out, or refused.
pub trait Described: Send + Sync {
    /// What the system's own counters show.
    fn details(&self, _: &Tally) -> Vec<Section> {
        Vec::new()
    }

    /// The ways to change this match-up that are worth asking about. `keys` are its scenario's.
    fn levers(&self, _: Keys) -> Result<Levers> {
        Ok(Levers::default())
    }

    /// Who is arguing, with their numbers.
    fn introduction(&self) -> Introduction {
        Introduction::default()
    }

    /// Pages for the table, where these sides are the players' and the others the GM's.
    fn worksheet(&self, _players: &[usize]) -> Option<Worksheet> {
        None
    }

    /// What a side's plan may be written with, for each kind of decision that it makes in secret.
    fn mixes(&self, _side: usize) -> Vec<Mix> {
        Vec::new()
    }

    /// Whether a side has the choice between conceding and raising.
    fn may_concede(&self, _side: usize) -> bool {
        false
    }

    /// Searches for the skills to put on the tactics of a side, or of each that has a sheet, if the system has sheets.
    fn assign(&self, _: &dyn Variants, _side: Option<usize>) -> Option<Result<Vec<Proposal>>> {
        None
    }
}

/// What is about a position or a move.
pub trait Explained: Described + Learnable {
    /// A position that a player has typed in, for advice.
    fn typed_position(&self, keys: Keys) -> Result<Self::Position> {
        let error = keys.error("this rule system takes no typed-in positions");
        Err(error.help("take one from a replay, with --index or --dice"))
    }

    /// Hands the tracker each number that a GM keeps track of, and then works out whatever follows from them.
    fn tracks(&self, _: &mut Self::Position, _: &mut Tracker) {}

    /// What the table says at a decision, or at the end.
    fn turn(&self, position: &Self::Position) -> Turn {
        Turn::plain(self.outline(), self.next(position))
    }

    /// Calls for the dice of the roll in hand and takes a GM's bonus, if `Game::roll` does not do that itself.
    fn call(&self, _: &mut Self::Position, _: &mut dyn Dice) {}

    /// How a move is chosen at the table. A script is chosen an action at a time.
    fn steps(&self, position: &Self::Position, chosen: Self::Move) -> Steps {
        Steps::of(self.name_move(position, chosen).split(", "))
    }

    /// The move to log for one that is only a promise to draw, so that a log never depends on who was seated.
    fn drawn(&self, _: &Self::Position, chosen: Self::Move, _: &mut Seeded) -> Self::Move {
        chosen
    }

    /// For a game with a strong player of its own: the first of two sides' score, and at a decision that player's move.
    fn own_advice(&self, _: &Self::Position, _: &mut Seeded) -> Option<(f64, Option<Self::Move>)> {
        None
    }

    /// What a side's plan may be written with, for each kind of decision that it makes in the open.
    fn choices(&self, _side: usize) -> Vec<Choice<'_, Self>> {
        Vec::new()
    }

    /// The chart of when the judge's side should concede, if she has that choice.
    fn concede_chart(&self, _: &Judge<Self>) -> Result<Option<ConcedeChart>> {
        Ok(None)
    }
}

/// Plays variants of a game's own scenario, all on the same dice.
pub trait Variants: Sync {
    /// The same with these settings made in the scenario.
    fn starting_from(&self, settings: &[Setting]) -> Result<Box<dyn Variants>>;
    /// Makes ready to play so many variants for one `part` of the usual count, and gives how many duels that is.
    fn plan_heat(&self, variants: usize, part: u64) -> u64;
    fn wins(&self, settings: &[Setting], side: usize, duels: u64) -> Result<u64>;
}

/// The best assignment of skills that was found for a side.
pub struct Proposal {
    pub side: usize,
    /// How many were tried.
    pub raced: usize,
    pub is_changed: bool,
    pub settings: Vec<Setting>,
    pub slots: Vec<Slot>,
    /// The same, as lines of a scenario.
    pub toml: String,
}

/// One duelist's tactic that has a skill, or had one.
pub struct Slot {
    pub member: String,
    pub name: String,
    pub tactic: String,
    /// The skill, with the bonus and the edges that it gives.
    pub found: Option<(String, i32, i32)>,
    pub now: Option<String>,
}
