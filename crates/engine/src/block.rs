//! A block of duels, and the quick ways that a game may have of playing one.

use crate::dice::{Dice, Seed};
use crate::game::{Game, Outcome, Watcher};
use crate::stats::Tally;
use crate::weights::Mind;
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
    /// Which preparation of the learnt policies plays them.
    pub preparation: usize,
    /// It decides for the sides that play `skilled` by weights.
    pub mind: Option<Box<Mind>>,
    pub tally: &'a mut Tally,
    /// If there, it has a place for each duel's outcome.
    pub outcomes: Option<&'a mut [Outcome]>,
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

/// Decides for the sides that play `skilled` in a game without menus, one position at a time.
pub struct Adviser<'a, G: Game> {
    pub choose: &'a mut dyn FnMut(&G::Position, usize) -> G::Move,
    /// A kernel may keep its answers here, by its own numbers for positions and moves. It lasts from block to block.
    pub known: &'a mut Known,
}

pub type Known = rustc_hash::FxHashMap<u64, u16>;

/// Quicker ways to the same results. A game that has none needs only `impl Fast for It {}`.
pub trait Fast: Game {
    /// Plays on by script, for as far as the system has a quicker way than one move at a time. Left uninlined, it tells
    /// the compiler that the game, the position and the tally are apart.
    fn play_on(&self, _: &mut Self::Position, _: &mut impl Dice, _: &mut impl Watcher) {}

    /// Plays a whole block on vector lanes, or none of it.
    fn play_on_lanes(&self, _: &mut Block) -> OnLanes {
        Err("this rule system has no vector kernel")
    }

    /// The same, where a side needs an adviser.
    fn play_advised_on_lanes(&self, _: &mut Block, _: Adviser<Self>) -> OnLanes {
        Err("in this rule system, `skilled` plays ahead from each position")
    }
}
