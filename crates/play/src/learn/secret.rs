//! Choices that two sides make at once: a matrix game on the values of the positions that follow (Shapley, 1953).

use super::player::{Depth, Player};
use super::strategy::Mixes;
use crate::state::{Move, Position};
use retort_engine::dice::Enumerated;
use retort_engine::game::Next;
use retort_engine::matrix_game;
use std::sync::{Arc, PoisonError};

/// The weights of a mix come to about this.
const WEIGHT: f64 = (1 << 24) as f64;
/// So many positions' mixes are kept.
const KEPT: usize = 100_000;

/// Everything is by who is asked first and second.
pub(super) struct Matrix {
    pub moves: [Vec<Move>; 2],
    pub mixes: [Vec<f64>; 2],
    /// What each move scores against the other's mix.
    prices: [Vec<f64>; 2],
}

impl Matrix {
    pub fn value(&self, turn: usize) -> f64 {
        self.prices[turn].iter().zip(&self.mixes[turn]).map(|(price, chance)| price * chance).sum()
    }
}

impl Player<'_> {
    /// At a secret choice, the chance with which it makes each legal move.
    pub fn mix(&mut self, at: &Position) -> Option<Vec<f64>> {
        let (turn, before) = at.unseen()?;
        Some(std::mem::take(&mut self.matrix(&before, Depth::through(self.strategy.rolls)).mixes[turn]))
    }

    pub(super) fn secret_prices(&mut self, turn: usize, before: &Position) -> Vec<(Move, f64)> {
        let Matrix { moves, prices, .. } = self.matrix(before, Depth::through(self.strategy.rolls));
        moves[turn].iter().copied().zip(prices[turn].iter().copied()).collect()
    }

    /// What the best reply gains over a side's mix, by the values of a look one roll deeper.
    pub(super) fn secret_regret(&mut self, turn: usize, before: &Position) -> f64 {
        let [usual, deeper] = [0, 1].map(|rolls| self.matrix(before, Depth::through(rolls)));
        let mixed = Matrix { mixes: usual.mixes, ..deeper };
        mixed.prices[turn].iter().fold(f64::MIN, |best, price| best.max(*price)) - mixed.value(turn)
    }

    pub(super) fn mixes(&mut self, before: &Position) -> Arc<Mixes> {
        let (mut key, kept, work) = (Vec::new(), &self.strategy.mixes, self.work);
        before.pack(i32::MAX, &mut key);
        let known = kept.read().unwrap_or_else(PoisonError::into_inner).get(&key).cloned();
        let mixes = known.unwrap_or_else(|| {
            let totals = self.matrix(before, Depth::through(self.strategy.rolls)).mixes.map(|mix| {
                let totals = mix.into_iter().scan(0, |total, chance| {
                    *total += (chance * WEIGHT).round() as u32;
                    Some(*total)
                });
                totals.collect()
            });
            // A small game comes back to the same few positions.
            let mixes = Arc::new(Mixes { totals, work: if self.strategy.is_exact() { 200 } else { self.work - work } });
            let mut kept = kept.write().unwrap_or_else(PoisonError::into_inner);
            let has_room = kept.len() < KEPT;
            kept.extend(has_room.then(|| (key, mixes.clone())));
            mixes
        });
        self.work = work + mixes.work;
        mixes
    }

    /// Where only one of the two is free to choose, it takes the best reply to the other's mix.
    pub(super) fn matrix(&mut self, before: &Position, depth: Depth) -> Matrix {
        let mut moves = [before.moves(), Vec::new()];
        let Next::Decision(first) = before.next() else { unreachable!("a secret choice is a decision") };
        let (mut between, mut after, mut payoffs) = (before.clone(), before.clone(), Vec::new());
        for row in 0..moves[0].len() {
            between.follow_move(&**before, moves[0][row]);
            if row == 0 {
                moves[1] = between.moves();
            }
            payoffs.extend(moves[1].iter().map(|reply| self.value_after(&between, *reply, &mut after, first, depth)));
        }
        let (rows, columns) = (moves[0].len(), moves[1].len());
        let price = |turn: usize, theirs: &[f64]| -> Vec<f64> {
            let payoff = |own: usize, other: usize| match turn {
                0 => payoffs[own * columns + other],
                _ => 1.0 - payoffs[other * columns + own],
            };
            let mean = |own| theirs.iter().enumerate().map(|(other, chance)| chance * payoff(own, other)).sum();
            (0..[rows, columns][turn]).map(mean).collect()
        };
        let reply = |turn, theirs: &[f64]| {
            let prices = price(turn, theirs);
            let best = (0..prices.len()).fold(0, |best, it| if prices[it] > prices[best] { it } else { best });
            (0..prices.len()).map(|it| f64::from(it == best)).collect()
        };
        let fixed = [(0, before), (1, &between)].map(|(turn, at)| self.fixed_mix(before, at, turn, &moves[turn]));
        let mixes = match fixed {
            [Some(first), Some(second)] => [first, second],
            [Some(first), None] => [first.clone(), reply(1, &first)],
            [None, Some(second)] => [reply(0, &second), second],
            [None, None] if payoffs.iter().any(|payoff| payoff.is_nan()) => {
                [rows, columns].map(|it| vec![1.0 / it as f64; it])
            }
            [None, None] => matrix_game::solve(rows, columns, &payoffs).mixes,
        };
        Matrix { prices: [price(0, &mixes[1]), price(1, &mixes[0])], moves, mixes }
    }

    /// The mix of a side that follows a script, or is the rival.
    fn fixed_mix(&mut self, before: &Position, at: &Position, turn: usize, moves: &[Move]) -> Option<Vec<f64>> {
        let Next::Decision(side) = at.next() else { unreachable!("secret choices come in pairs") };
        if self.is_open(at, side) {
            return None;
        } else if self.is_rivals(at, side) {
            let totals = &self.rival.as_mut()?.0.mixes(before).totals[turn];
            let weights = totals.iter().scan(0, |before, total| Some(total - std::mem::replace(before, *total)));
            return Some(weights.map(|weight| f64::from(weight) / f64::from(totals[totals.len() - 1])).collect());
        }
        let (mut dice, mut mix) = (Enumerated::default(), vec![0.0; moves.len()]);
        loop {
            let (chosen, _) = at.by_script(&mut dice);
            mix[moves.iter().position(|it| *it == chosen).unwrap_or(0)] += dice.chance();
            if !dice.next_way() {
                return Some(mix);
            }
        }
    }
}
