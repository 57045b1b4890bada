//! How duels unfold: standings by who went on to win, comebacks and changes of lead. These need each duel whole.

use retort_engine::game::Outcome;
use retort_engine::stats::Histogram;
use retort_language::Result;
use retort_play::Matchup;
use retort_play::experiment::Experiment;
use std::sync::{Mutex, PoisonError};

/// Deficits are counted in tenths of a side's start.
pub const TENTHS: usize = 10;
/// A winner who was so many tenths behind has come back.
pub const COMEBACK: usize = 3;

#[derive(Default)]
pub struct Flow {
    /// For each side: the duels that it did not win, and those that it won.
    pub sides: Vec<[Group; 2]>,
    pub lead_changes: Histogram,
    pub lengths: Histogram,
}

#[derive(Clone, Default)]
pub struct Group {
    pub duels: u64,
    /// By step, the sum of the changes in the side's standing, so that a duel that has ended keeps its last value.
    changes: Vec<i64>,
    /// By the furthest that it fell behind.
    behind: [u64; TENTHS + 1],
}

impl Group {
    /// The side's mean standing after each step, up to `last`.
    pub fn means(&self, last: usize) -> Vec<f64> {
        let means = (0..=last).scan(0, |sum, step| {
            *sum += self.changes.get(step).unwrap_or(&0);
            Some(*sum as f64 / self.duels as f64)
        });
        means.collect()
    }

    /// In how many of its duels the side was at least so many tenths behind.
    pub fn behind_by(&self, tenths: usize) -> u64 {
        self.behind[tenths..].iter().sum()
    }
}

impl Flow {
    pub(super) fn play(experiment: &Experiment, matchup: &Matchup) -> Result<Self> {
        let (driver, sides) = (&experiment.driver, vec![Default::default(); matchup.outline().sides.len()]);
        let flow = Mutex::new(Self { sides, ..Self::default() });
        experiment.plan(1);
        driver.in_blocks(0..experiment.amount_for(matchup)?.most_needed(), Vec::new, |traces, duels| {
            matchup.seated.trace(driver, duels, &mut |standings, outcome| traces.push((standings.to_vec(), outcome)));
            let mut flow = flow.lock().unwrap_or_else(PoisonError::into_inner);
            traces.drain(..).for_each(|(standings, outcome)| flow.add(&standings, outcome));
        });
        driver.go_on().map(|()| flow.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// `standings` are by step, then side. The lead goes by the share of its start that a side has left.
    fn add(&mut self, standings: &[i32], outcome: Outcome) {
        let sides = self.sides.len();
        let (steps, start) = (standings.len() / sides, |side: usize| i64::from(standings[side].max(1)));
        let left = |step: usize, side: usize| i64::from(standings[step * sides + side]);
        let lead = |step, one, other| left(step, one) * start(other) - left(step, other) * start(one);
        // What the last step leaves is the result, and no longer a lead.
        let playing = 0..steps - 1;
        for (side, groups) in self.sides.iter_mut().enumerate() {
            let group = &mut groups[usize::from(outcome.winner() == Some(side))];
            group.duels += 1;
            group.changes.resize(group.changes.len().max(steps), 0);
            for step in 0..steps {
                group.changes[step] += left(step, side) - step.checked_sub(1).map_or(0, |before| left(before, side));
            }
            let tenths = |step, other| TENTHS as i64 * lead(step, other, side) / (start(side) * start(other));
            let deficits = playing.clone().flat_map(|step| (0..sides).map(move |other| tenths(step, other)));
            group.behind[deficits.max().unwrap_or(0).clamp(0, TENTHS as i64) as usize] += 1;
        }
        let is_ahead = |step, side| (0..sides).all(|other| other == side || lead(step, side, other) > 0);
        let leaders = playing.filter_map(|step| (0..sides).find(|side| is_ahead(step, *side))).chain(outcome.winner());
        let (mut last, mut changes) = (None, 0);
        leaders.for_each(|leader| changes += i32::from(last.replace(leader).is_some_and(|last| last != leader)));
        self.lead_changes.add(changes, 1);
        self.lengths.add(steps as i32 - 1, 1);
    }
}

#[cfg(test)]
mod tests;
