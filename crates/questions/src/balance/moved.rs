//! Before and after: what a change has moved.

use super::baseline::{Baseline, Play};
use super::faults::Fault;
use super::{Report, Survey};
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

impl Moved {
    /// `after` is the report with the change, and `now` its figures.
    pub(super) fn play(main: &Experiment, after: &Report, now: &[Figure]) -> Result<Self> {
        let (matchup, with) = (main.load(&[])?, &after.asked.with);
        let tally = Rc::new(main.tally(&matchup)?);
        let baseline = Baseline::new(main, &matchup, &tally, !after.asked.no_skilled)?;
        let ablation = baseline.as_it_is().trials(Play::Scenario, ablate::trials(&baseline.levers))?;
        let survey = Survey::play(&baseline)?;
        let only = |these: &Survey, others: &Survey| {
            these.flagged().filter(|it| !others.flagged().any(|other| other.is_same(it))).cloned().collect()
        };
        let became = |was: Figure| {
            let is = now.iter().find(|is| (&is.key, is.side) == (&was.key, was.side))?;
            Some((was, is.found))
        };
        Ok(Self {
            compared: Compared::play(main, &matchup, &main.load(with)?, with, MARGIN)?,
            before: Ran::of(&matchup, &tally),
            cleared: only(&survey, &after.survey),
            raised: only(&after.survey, &survey),
            figures: figures(&tally, &survey, &ablation).into_iter().filter_map(became).collect(),
        })
    }
}

pub(super) fn figures(tally: &Tally, survey: &Survey, ablation: &Trials) -> Vec<Figure> {
    let whole = |key: &str, found| Figure { key: key.into(), label: key.into(), side: None, found };
    let mut all = vec![
        whole("length", tally.mean_of(&tally.lengths(|_| true))),
        whole("ties", tally.share_ending_in(Outcome::Tie)),
        whole("unfinished", tally.share_ending_in(Outcome::Unfinished)),
    ];
    for (trials, before) in [(&survey.opening, ""), (ablation, "without "), (&survey.scripts, "")] {
        all.extend(trials.tried.iter().map(|tried| Figure {
            key: format!("{before}{}", tried.change.key),
            label: format!("{before}{}", tried.change.label),
            side: Some(tried.side),
            found: tried.together,
        }));
    }
    all
}
