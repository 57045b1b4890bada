//! What is known of a position when one side or both play their best.

use super::EXACT;
use crate::learn::score;
use retort_engine::game::Outcome;
use retort_engine::matrix_game;

/// Bounds that hold whatever the positions not yet searched turn out to be worth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ValueBounds {
    /// The first side's score: a win counts 1, and a tie or an unfinished duel a half, unless it is alone.
    pub low: f64,
    pub high: f64,
    /// The least chances that the first side wins, that it loses, and that neither happens.
    pub ends: [f64; 3],
}

impl ValueBounds {
    pub const UNKNOWN: Self = Self { low: 0.0, high: 1.0, ends: [0.0; 3] };
    pub const NOTHING: Self = Self { high: 0.0, ..Self::UNKNOWN };
    pub const ENDS: [Self; 3] = [
        Self { low: 1.0, high: 1.0, ends: [1.0, 0.0, 0.0] },
        Self { low: 0.0, high: 0.0, ends: [0.0, 1.0, 0.0] },
        Self { low: 0.5, high: 0.5, ends: [0.0, 0.0, 1.0] },
    ];

    /// An outcome's place in [`Self::ENDS`].
    pub fn end(outcome: Outcome, sides: usize) -> usize {
        [1, 2, 0][(score(outcome, 0, sides) * 2.0) as usize]
    }

    pub fn add(&mut self, other: &Self, chance: f64) {
        self.low += other.low * chance;
        self.high += other.high * chance;
        self.ends.iter_mut().zip(other.ends).for_each(|(all, more)| *all += more * chance);
    }

    /// How much of the probability is not accounted for.
    pub fn doubt(&self) -> f64 {
        (1.0 - self.ends[0] - self.ends[1] - self.ends[2]).max(0.0)
    }

    /// Whether nothing more is worth learning of it.
    pub fn is_settled(&self) -> bool {
        self.doubt() <= EXACT / 16.0
    }

    pub fn score(&self, side: usize) -> [f64; 2] {
        if side == 0 { [self.low, self.high] } else { [1.0 - self.high, 1.0 - self.low] }
    }

    /// The bounds on a side's chance of winning.
    pub fn wins(&self, side: usize) -> [f64; 2] {
        let [low, high] = self.score(side);
        let least = self.ends[side].max(2.0 * low - 1.0).min(1.0);
        [least, (self.ends[side] + self.doubt()).min(high).clamp(least, 1.0)]
    }

    /// Whether `side` could do better with this than with `other`.
    pub fn may_beat(&self, other: &Self, side: usize) -> bool {
        if side == 0 { self.high > other.low } else { self.low < other.high }
    }

    /// The worth of a choice by `side` between two moves. While either could be the better, it allows for both.
    pub fn or(&self, other: &Self, side: usize) -> Self {
        if !other.may_beat(self, side) {
            return *self;
        } else if !self.may_beat(other, side) {
            return *other;
        }
        let better = if side == 0 { f64::max } else { f64::min };
        let ends = if self.is_settled() && other.is_settled() {
            self.ends
        } else {
            std::array::from_fn(|end| self.ends[end].min(other.ends[end]))
        };
        Self { low: better(self.low, other.low), high: better(self.high, other.high), ends }
    }

    /// The worth of a choice that both make at once, where `side` picks the row of `cells` and its rival the column.
    /// With it come the mixes of rows and of columns that make sure of those bounds.
    ///
    /// Its `ends` are what those mixes lead to. They are best play's only once it is settled.
    pub fn at_once(cells: &[Self], width: usize, side: usize) -> (Self, [Vec<f64>; 2]) {
        let [worst, best] = [0, 1].map(|bound| Vec::from_iter(cells.iter().map(|cell| cell.score(side)[bound])));
        let solve = |payoffs: &[f64]| matrix_game::solve(cells.len() / width, width, payoffs);
        let floor = solve(&worst);
        let ceiling = if best == worst { floor.clone() } else { solve(&best) };
        let ([by_row, _], [_, by_column], mut met) = (floor.mixes, ceiling.mixes, Self::NOTHING);
        for (row, chance) in cells.chunks(width).zip(&by_row).filter(|(_, chance)| **chance > 0.0) {
            row.iter().zip(&by_column).for_each(|(cell, other)| met.add(cell, chance * other));
        }
        let (least, most) = (floor.value, ceiling.value.max(floor.value));
        let [low, high] = if side == 0 { [least, most] } else { [1.0 - most, 1.0 - least] };
        // A move that neither mix uses may still be in doubt, and so long as it is, the choice is not settled.
        let known = ((1.0 - (high - low)) / (1.0 - met.doubt())).min(1.0);
        (Self { low, high, ends: met.ends.map(|end| end * known) }, [by_row, by_column])
    }
}
