//! Variants of a scenario, of whose runs only a summary is kept.

use retort_engine::game::{Outcome, Outline};
use retort_engine::stats::{Estimate, Tally};
use retort_language::Result;
use retort_language::keys::Setting;
use retort_play::experiment::{Experiment, LOADING, each};

/// So many checked match-ups are kept until they are played. Later ones are loaded again, which bounds the memory.
const KEPT_CELLS: usize = 200;

/// The little that is kept of one variant's run.
#[derive(Clone, PartialEq)]
pub struct Summary(pub Vec<SideSummary>);

#[derive(Clone, PartialEq)]
pub struct SideSummary {
    pub key: String,
    pub duels: u64,
    pub wins: u64,
    pub ties: u64,
    pub unfinished: u64,
    pub rate: Estimate,
    pub mean_length: f64,
    /// Its mean standing at the start.
    pub start: f64,
}

impl SideSummary {
    pub fn of(outline: &Outline, tally: &Tally, side: usize) -> Self {
        Self {
            key: outline.sides[side].key.clone(),
            duels: tally.duels(),
            wins: tally.wins(side),
            ties: tally.ended_in(Outcome::Tie),
            unfinished: tally.ended_in(Outcome::Unfinished),
            rate: tally.win_rate(side),
            mean_length: tally.mean_length(),
            start: tally.curve(side).next().map_or(0.0, |start| start.mean()),
        }
    }
}

impl Summary {
    pub fn of(outline: &Outline, tally: &Tally) -> Self {
        Self((0..outline.sides.len()).map(|side| SideSummary::of(outline, tally, side)).collect())
    }

    /// A variant may have other sides than its scenario, so they are found by key. One that is absent wins nothing.
    pub fn rate(&self, key: &str) -> Estimate {
        self.0.iter().find(|side| side.key == key).map_or(Estimate::exact(0.0), |side| side.rate)
    }
}

/// All the variants are checked before any is played.
pub fn summaries(experiment: &Experiment, cells: Vec<Vec<Setting>>) -> Result<Vec<Summary>> {
    let driver = &experiment.driver;
    driver.progress.expect((2 * LOADING + experiment.amount.most_needed()).saturating_mul(cells.len() as u64));
    let checked = each(cells.into_iter().enumerate().collect(), |(place, settings)| {
        driver.go_on()?;
        let matchup = experiment.load(&settings)?;
        driver.progress.did(LOADING);
        Ok((matchup.outline().has_learners(), settings, Some(matchup).filter(|_| place < KEPT_CELLS)))
    })?;
    experiment.plan(checked.len());
    if checked.iter().any(|(has_learners, ..)| *has_learners) {
        experiment.train_base()?;
    }
    each(checked, |(_, settings, matchup)| {
        driver.go_on()?;
        let matchup = matchup.map_or_else(|| experiment.load(&settings), Ok)?;
        Ok(Summary::of(matchup.outline(), &experiment.light().tally(&matchup)?))
    })
}
