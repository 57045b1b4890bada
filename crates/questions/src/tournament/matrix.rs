//! What follows from every policy's score against every other.

use retort_engine::matrix_game;
use retort_engine::stats::Estimate;
use std::collections::VecDeque;

/// A row's score against a column. The intervals all hold together, so whatever is worked out from them holds too.
pub(super) struct Matrix(pub Vec<Vec<Estimate>>);

impl Matrix {
    fn all(&self) -> std::ops::Range<usize> {
        0..self.0.len()
    }

    /// A policy's score against others that are drawn with these chances.
    pub fn against(&self, policy: usize, mix: &[f64]) -> Estimate {
        let sum = |part: fn(&Estimate) -> f64| self.0[policy].iter().zip(mix).map(|(it, share)| part(it) * share).sum();
        Estimate { value: sum(|it| it.value), low: sum(|it| it.low), high: sum(|it| it.high) }
    }

    /// Its mean score against the others.
    pub fn mean(&self, policy: usize) -> Estimate {
        let share = |other| if other == policy { 0.0 } else { 1.0 / (self.0.len() - 1) as f64 };
        self.against(policy, &self.all().map(share).collect::<Vec<_>>())
    }

    /// One more than the number of policies whose mean is surely higher.
    pub fn rank(&self, policy: usize) -> usize {
        let own = self.mean(policy);
        1 + self.all().filter(|other| self.mean(*other).low > own.high).count()
    }

    /// The best of the policies that surely do as well against everyone, within `margin`, and better against someone.
    pub fn dominator(&self, policy: usize, margin: f64) -> Option<usize> {
        let dominates = |other: &usize| {
            let mut pairs = self.0[*other].iter().zip(&self.0[policy]);
            pairs.clone().all(|(theirs, own)| theirs.low >= own.high - margin)
                && pairs.any(|(theirs, own)| theirs.low > own.high + margin)
        };
        self.all().filter(dominates).max_by(|a, b| self.mean(*a).value.total_cmp(&self.mean(*b).value))
    }

    /// Rings in which each surely beats the next: a shortest one through every policy that is in any.
    pub fn cycles(&self) -> Vec<Vec<usize>> {
        let mut cycles: Vec<Vec<usize>> = Vec::new();
        for first in self.all() {
            if !cycles.iter().any(|cycle| cycle.contains(&first)) {
                cycles.extend(self.cycle_through(first));
            }
        }
        cycles
    }

    fn cycle_through(&self, first: usize) -> Option<Vec<usize>> {
        let (mut paths, mut seen) = (VecDeque::from([vec![first]]), vec![false; self.0.len()]);
        while let Some(path) = paths.pop_front() {
            let scores = &self.0[path[path.len() - 1]];
            for next in self.all().filter(|next| scores[*next].low > 0.5) {
                if next == first {
                    return Some(path);
                }
                if !std::mem::replace(&mut seen[next], true) {
                    paths.push_back([&path[..], &[next]].concat());
                }
            }
        }
        None
    }

    /// The chances with which to draw a policy so that none scores above a half against you.
    pub fn equilibrium(&self) -> Vec<f64> {
        let scores: Vec<f64> = self.0.iter().flatten().map(|score| score.value).collect();
        let [shares, _] = matrix_game::solve(self.0.len(), self.0.len(), &scores).mixes;
        shares.iter().map(|share| (share * 1e6).round() / 1e6).collect()
    }
}

#[cfg(test)]
mod tests;
