//! A block of duels, and the quick ways that a game may have of playing one.

use crate::dice::{Dice, Seed};
use crate::game::{Game, Outcome, Watcher};
use crate::stats::{Luck, Tally};
use std::ops::Range;

/// Which engine plays. They all give the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Engine {
    /// The fastest for this scenario and processor
    #[default]
    Auto,
    /// One duel at a time
    Scalar,
    /// The fastest without AVX-512
    Avx2,
}

/// Some duels to play, and where their results go.
pub struct Block<'a> {
    pub seed: Seed,
    pub duels: Range<u64>,
    pub engine: Engine,
    /// Only who wins, after how many steps and from what start will be read, so a kernel may leave out the rest.
    pub is_light: bool,
    /// As in the driver.
    pub takes_luck_off: bool,
    pub tally: &'a mut Tally,
    /// If there, it has a place for each duel's outcome.
    pub outcomes: Option<&'a mut [Outcome]>,
    /// With those, where the luck is taken off: by duel, and then side.
    pub lucks: Vec<Luck>,
}

impl Block<'_> {
    /// Counts the duel whose steps the tally has just watched.
    #[inline(always)]
    pub fn duel_ended(&mut self, duel: u64, outcome: Outcome, standings: impl Iterator<Item = i32>) {
        self.tally.duel_ended(duel, outcome, standings);
        if let Some(outcomes) = &mut self.outcomes {
            outcomes[(duel - self.duels.start) as usize] = outcome;
        }
    }
}

/// The lanes that played a block, or why none could.
pub type OnLanes = Result<&'static str, &'static str>;

/// Quicker ways to the same results. A game that has none needs only `impl Fast for It {}`.
pub trait Fast: Game {
    /// Plays on by script, for as far as the system has a quicker way than one move at a time. Left uninlined, it tells
    /// the compiler that the game, the position and the tally are apart.
    fn play_on(&self, _: &mut Self::Position, _: &mut impl Dice, _: &mut impl Watcher) {}

    /// Plays a whole block on vector lanes, or none of it.
    fn play_on_lanes(&self, _: &mut Block) -> OnLanes {
        Err("this rule system has no faster engine")
    }
}
