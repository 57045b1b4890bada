//! What looking ahead in a game rests on, for the learners and the solver alike.

use retort_engine::dice::{Dice, Stream};
use retort_engine::game::{Game, Outcome, Side};

/// How many decisions in a row are passed through before a position is kept. A game may have no end of them.
pub const CHAIN: usize = 16;

/// A set of sides.
#[derive(Clone, Copy, PartialEq)]
pub struct Seats(u32);

impl Seats {
    pub const NONE: Self = Self(0);

    pub fn of(sides: &[Side], wanted: fn(&Side) -> bool) -> Self {
        (0..sides.len()).filter(|side| wanted(&sides[*side])).fold(Self::NONE, Self::with)
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub fn with(self, side: usize) -> Self {
        Self(self.0 | 1 << side)
    }

    #[inline]
    pub fn has(self, side: usize) -> bool {
        self.0 >> side & 1 == 1
    }
}

/// A side's score when the duel is over.
pub fn score(outcome: Outcome, side: usize) -> f64 {
    match outcome {
        Outcome::Tie | Outcome::Unfinished => 0.5,
        _ => f64::from(outcome.winner() == Some(side)),
    }
}

/// The move that the deciding side's script takes, unless it leaves that to chance.
#[inline]
pub fn sure_move<G: Game>(game: &G, position: &G::Position) -> Option<G::Move> {
    let mut dice = Untouched(true);
    let chosen = game.choose(position, &mut dice, &mut ());
    dice.0.then_some(chosen)
}

/// Dice that only note whether they were left alone.
struct Untouched(bool);

impl Dice for Untouched {
    fn die(&mut self, _: Stream, _: i32) -> i32 {
        self.0 = false;
        1
    }

    fn pick(&mut self, _: usize, _: usize) -> usize {
        self.0 = false;
        0
    }

    fn pick_weighted(&mut self, _: usize, totals: &[u32]) -> usize {
        self.0 = false;
        totals.partition_point(|total| *total == 0)
    }

    fn happens(&mut self, _: usize, chance: f64) -> bool {
        self.0 = false;
        chance >= 1.0
    }
}
