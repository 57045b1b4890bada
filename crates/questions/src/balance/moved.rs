//! Before and after: what a change has moved.

use super::baseline::{Baseline, Play};
use super::faults::Fault;
use super::{Reporting, Survey};
use crate::ablate;
use crate::compare::{Compared, MARGIN};
use crate::run::Ran;
use crate::trial::Trials;
use retort_engine::game::Outcome;
use retort_engine::stats::{Estimate, Tally};
use retort_language::Result;
use retort_play::experiment::Experiment;
use std::rc::Rc;

pub struct Moved {
    pub compared: Compared,
    pub before: Ran,
    pub cleared: Vec<Fault>,
    pub raised: Vec<Fault>,
    /// Each as it was, and what it became.
    pub figures: Vec<(Figure, Estimate)>,
}

/// The length, a share of endings, or what a change gains a side.
pub struct Figure {
    pub key: String,
    pub label: String,
    pub side: Option<usize>,
    pub found: Estimate,
}

/// What is known of the match-up on one side of the change.
pub(super) struct Measured<'a> {
    pub tally: &'a Tally,
    pub survey: &'a Survey,
    pub ablation: &'a Trials,
}

impl Moved {
    pub(super) fn play(main: &Experiment, asked: &Reporting, after: Measured) -> Result<Self> {
        let matchup = main.load(&[])?;
        let tally = Rc::new(main.tally(&matchup)?);
        let baseline = Baseline::new(main, &matchup, &tally, !asked.no_skilled)?;
        let ablation = baseline.as_it_is().trials(Play::Scenario, ablate::trials(&baseline.levers))?;
        let before = Measured { tally: &tally, survey: &Survey::play(&baseline)?, ablation: &ablation };
        let only = |these: &Measured, others: &Measured| {
            these
                .survey
                .flagged()
                .filter(|it| !others.survey.flagged().any(|other| other.is_same(it)))
                .cloned()
                .collect()
        };
        let now = after.figures();
        let became = |was: Figure| {
            let is = now.iter().find(|is| (&is.key, is.side) == (&was.key, was.side))?;
            Some((was, is.found))
        };
        Ok(Self {
            compared: Compared::play(main, &matchup, &main.load(&asked.with)?, &asked.with, MARGIN)?,
            before: Ran::of(&matchup, &tally),
            cleared: only(&before, &after),
            raised: only(&after, &before),
            figures: before.figures().into_iter().filter_map(became).collect(),
        })
    }
}

impl Measured<'_> {
    fn figures(&self) -> Vec<Figure> {
        let whole = |key: &str, found| Figure { key: key.into(), label: key.into(), side: None, found };
        let mut all = vec![
            whole("length", self.tally.mean_of(&self.tally.lengths(|_| true))),
            whole("ties", self.tally.share_ending_in(Outcome::Tie)),
            whole("unfinished", self.tally.share_ending_in(Outcome::Unfinished)),
        ];
        for (trials, before) in [(&self.survey.opening, ""), (self.ablation, "without "), (&self.survey.scripts, "")] {
            all.extend(trials.tried.iter().map(|tried| Figure {
                key: format!("{before}{}", tried.change.key),
                label: format!("{before}{}", tried.change.label),
                side: Some(tried.side),
                found: tried.together,
            }));
        }
        all
    }
}
