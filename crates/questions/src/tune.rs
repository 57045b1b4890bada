//! The values that bring a side nearest to a win rate. Every cell is played, so nothing need be monotone.

use crate::cells::summaries;
use crate::expect::Judgement;
use crate::sweep::Swept;
use retort_engine::stats::Estimate;
use retort_language::Result;
use retort_language::keys::Setting;
use retort_play::experiment::Experiment;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

/// A win rate that is surely within this of the target is on it.
pub const MARGIN: f64 = 0.01;

#[derive(Clone, Copy)]
pub struct Target {
    pub rate: f64,
    pub margin: f64,
}

pub struct Tuned {
    /// Its first `across` keys are not tuned: every combination of them is a level.
    pub swept: Swept,
    pub across: usize,
    pub target: Target,
    pub levels: Vec<Level>,
}

pub struct Level {
    pub nearest: Confirmed,
    pub fit: Judgement,
    /// A cell on the other side of the target: a step away from the nearest, if there is one.
    pub beyond: Option<Confirmed>,
    /// With several levels: this one's cell of the one setting whose worst miss is least.
    pub for_all: Option<Confirmed>,
}

/// A cell that was chosen, and played again on fresh dice.
#[derive(Clone, Copy)]
pub struct Confirmed {
    pub cell: usize,
    pub duels: u64,
    pub rate: Estimate,
}

impl Target {
    pub fn fit(self, found: Estimate) -> Judgement {
        Judgement::of(found, self.rate - self.margin, self.rate + self.margin)
    }
}

impl Tuned {
    /// Chooses, plays what it chose on fresh dice, and reports those figures alone.
    pub(crate) fn confirm(experiment: &Experiment, swept: Swept, across: usize, target: Target) -> Result<Self> {
        let mut tuned = Self { swept, across, target, levels: Vec::new() };
        // For all levels at once, it is the setting whose worst miss is least.
        let worst = |place: &usize| tuned.all_levels().map(|it| tuned.miss(it.start + place).abs()).fold(0.0, f64::max);
        let least_worst = || (0..tuned.per_level()).min_by(|a, b| worst(a).total_cmp(&worst(b))).unwrap_or(0);
        let for_all = (across > 0).then(least_worst);
        let choose = |level: Range<usize>| (for_all.map(|place| level.start + place), tuned.choose(level));
        let choices: Vec<_> = tuned.all_levels().map(choose).collect();
        let chosen = choices.iter().flat_map(|(for_all, (nearest, beyond))| [Some(*nearest), *beyond, *for_all]);
        let chosen: BTreeSet<usize> = chosen.flatten().collect();
        let played =
            summaries(&experiment.fresh(), chosen.iter().map(|cell| tuned.swept.grid.settings(*cell)).collect())?;
        let played: HashMap<usize, _> = chosen.into_iter().zip(played).collect();
        let key = &tuned.swept.key;
        let fresh = |cell: usize| Confirmed { cell, duels: played[&cell].0[0].duels, rate: played[&cell].rate(key) };
        let levels = choices.into_iter().map(|(for_all, (nearest, beyond))| Level {
            nearest: fresh(nearest),
            fit: target.fit(fresh(nearest).rate),
            beyond: beyond.map(fresh),
            for_all: for_all.map(fresh),
        });
        tuned.levels = levels.collect();
        Ok(tuned)
    }

    /// How far above the target a cell was, on the first dice.
    pub fn miss(&self, cell: usize) -> f64 {
        self.swept.rate(cell).value - self.target.rate
    }

    /// A cell's settings, less those of its level.
    pub fn settings(&self, cell: usize) -> Vec<Setting> {
        self.swept.grid.settings(cell).split_off(self.across)
    }

    fn per_level(&self) -> usize {
        self.across.checked_sub(1).map_or(self.swept.grid.len(), |last| self.swept.grid.stride(last))
    }

    fn all_levels(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.swept.grid.len()).step_by(self.per_level()).map(|first| first..first + self.per_level())
    }

    fn choose(&self, level: Range<usize>) -> (usize, Option<usize>) {
        let by_miss = |a: &usize, b: &usize| self.miss(*a).abs().total_cmp(&self.miss(*b).abs());
        let (grid, nearest) = (&self.swept.grid, level.clone().min_by(by_miss).unwrap_or(level.start));
        let steps =
            |cell: usize| (0..grid.0.len()).map(move |key| grid.place(cell, key).abs_diff(grid.place(nearest, key)));
        let is_far = |cell: &usize| steps(*cell).sum::<usize>() > 1;
        let others = level.filter(|cell| self.miss(*cell) * self.miss(nearest) < 0.0);
        (nearest, others.min_by(|a, b| is_far(a).cmp(&is_far(b)).then(by_miss(a, b))))
    }
}
