//! Sets of sides, and what an end is worth to each.

use retort_engine::game::{Outcome, Side};

/// How many decisions in a row are passed through before a position is kept. A game may have no end of them.
pub const CHAIN: usize = 16;

/// A set of sides.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Seats(u32);

impl Seats {
    pub const NONE: Self = Self(0);

    pub fn of(sides: &[Side], wanted: fn(&Side) -> bool) -> Self {
        (0..sides.len()).filter(|side| wanted(&sides[*side])).fold(Self::NONE, Self::with)
    }

    pub fn all(sides: &[Side]) -> Self {
        Self::of(sides, |_| true)
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub fn and(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub fn with(self, side: usize) -> Self {
        Self(self.0 | 1 << side)
    }

    /// Its side, if it has just one.
    pub fn only(self) -> Option<usize> {
        self.0.is_power_of_two().then(|| self.0.ilog2() as usize)
    }

    pub fn has(self, side: usize) -> bool {
        self.0 >> side & 1 == 1
    }
}

/// A side's score when the duel is over. To a side that is alone, only a win is worth anything.
pub fn score(outcome: Outcome, side: usize, sides: usize) -> f64 {
    match outcome {
        Outcome::Tie | Outcome::Unfinished if sides > 1 => 0.5,
        _ => f64::from(outcome.winner() == Some(side)),
    }
}
