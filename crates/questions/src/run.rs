//! What one run shows: who wins, how surely, how fast and how narrowly.

use crate::cells::SideSummary;
use crate::expect::{self, Judged};
use retort_engine::game::{Grade, Outcome, Outline};
use retort_engine::stats::{Estimate, Histogram, Tally};
use retort_findings::Section;
use retort_language::{Error, Result, sort_by_key};
use retort_play::Matchup;
use retort_play::experiment::Experiment;

pub struct Ran {
    pub duels: u64,
    /// It was stopped early.
    pub is_partial: bool,
    pub sides: Vec<SideRun>,
    /// Every way of ending that could come up.
    pub endings: Vec<Ending>,
    /// Those of the outline's grades that came up, by their places there.
    pub grades: Vec<(usize, Ending)>,
    /// If the grades are numbers. An end that has none counts as the lowest.
    pub mean_grade: Option<Estimate>,
    pub length: Spread,
    /// For each way of ending, whatever the compromise.
    pub lengths: Vec<Lengths>,
    /// By step: the share not yet ended after it.
    pub running: Vec<f64>,
    /// What the rule system's own counters show.
    pub details: Vec<Section>,
    pub notable: Vec<Notable>,
    pub expectations: Vec<Judged>,
}

pub struct SideRun {
    pub summary: SideSummary,
    /// What it had left when it won, if it ever did; and how often it had each amount.
    pub left: Option<Spread>,
    pub margins: Vec<(i32, u64)>,
    /// Its standing after each step.
    pub curve: Vec<Spread>,
    /// How often each line of its policy fired.
    pub fired: Vec<u64>,
}

#[derive(Clone, Copy)]
pub struct Spread {
    pub mean: f64,
    pub p10: i32,
    pub p50: i32,
    pub p90: i32,
}

pub struct Ending {
    pub outcome: Outcome,
    pub count: u64,
    pub share: Estimate,
}

pub struct Lengths {
    pub outcome: Outcome,
    /// Each length that came up, with its count.
    pub counts: Vec<(i32, u64)>,
}

/// A duel worth replaying.
#[derive(Clone, Copy)]
pub struct Notable {
    pub label: &'static str,
    pub duel: u64,
    pub steps: usize,
    pub outcome: Outcome,
}

impl Spread {
    fn of(all: &Histogram) -> Self {
        Self { mean: all.mean(), p10: all.percentile(10), p50: all.percentile(50), p90: all.percentile(90) }
    }
}

impl Ran {
    pub(crate) fn play(experiment: &Experiment, matchup: &Matchup) -> Result<Self> {
        experiment.plan(1);
        let played = experiment.run(matchup);
        if played.tally.duels() == 0 {
            return Err(Error::interrupted());
        }
        Ok(Self { is_partial: played.is_partial, ..Self::of(matchup, &played.tally) })
    }

    pub fn of(matchup: &Matchup, tally: &Tally) -> Self {
        let (outline, duels, all) = (matchup.outline(), tally.duels(), tally.lengths(|_| true));
        let side = |side: usize| SideRun {
            summary: SideSummary::of(outline, tally, side),
            left: (tally.wins(side) > 0).then(|| Spread::of(tally.margins(side))),
            margins: tally.margins(side).iter().collect(),
            curve: tally.curve(side).map(|all| Spread::of(&all)).collect(),
            fired: (0..outline.sides[side].lines.len()).map(|line| tally.fired(side, line)).collect(),
        };
        let sides: Vec<SideRun> = (0..outline.sides.len()).map(side).collect();
        let ending =
            |outcome| Ending { outcome, count: tally.ended_in(outcome), share: tally.share_ending_in(outcome) };
        let graded = |grade: &Grade| {
            let count = tally.counter(grade.counter);
            let is_all = count == tally.ended_in(grade.outcome);
            let share = if is_all { tally.share_ending_in(grade.outcome) } else { tally.share(count) };
            Ending { outcome: grade.outcome, count, share }
        };
        let ways = tally.outcomes().filter(|outcome| !matches!(outcome, Outcome::Win { compromise: 1.., .. }));
        let lengths = ways.map(|way| {
            let lengths = tally.lengths(|outcome| (outcome.word(), outcome.winner()) == (way.word(), way.winner()));
            Lengths { outcome: way, counts: lengths.iter().collect() }
        });
        let (mut ended, mut running) = (all.iter().peekable(), duels);
        let running = (0..sides[0].curve.len()).map(|step| {
            running -= ended.next_if(|(length, _)| *length as usize == step).map_or(0, |(_, ended)| ended);
            running as f64 / duels as f64
        });
        Self {
            duels,
            is_partial: false,
            running: running.collect(),
            sides,
            endings: tally.outcomes().map(ending).collect(),
            grades: outline.grades.iter().map(graded).enumerate().filter(|(_, it)| it.count > 0).collect(),
            mean_grade: mean_grade(outline, tally),
            length: Spread::of(&all),
            lengths: lengths.collect(),
            details: matchup.game.details(tally),
            notable: notable(outline, tally),
            expectations: expect::judge(matchup, tally),
        }
    }
}

fn mean_grade(outline: &Outline, tally: &Tally) -> Option<Estimate> {
    let [lowest, _] = outline.grade_range()?;
    let above = |grade: &Grade| (grade.value.unwrap_or(lowest) - lowest, tally.counter(grade.counter));
    let mut all: Histogram = outline.grades.iter().map(above).collect();
    all.add(0, tally.duels() - all.total());
    let (Estimate { value, low, high }, lowest) = (tally.mean_of(&all), f64::from(lowest));
    Some(Estimate { value: value + lowest, low: low + lowest, high: high + lowest })
}

/// A typical duel, the shortest, the longest and an upset, where there is one of each.
fn notable(outline: &Outline, tally: &Tally) -> Vec<Notable> {
    let first = |label, percent, wanted: &dyn Fn(Outcome) -> bool| {
        let length = tally.lengths(wanted).percentile(percent) as usize;
        let alike = tally.endings().filter(|(steps, outcome, _)| *steps == length && wanted(*outcome));
        let (steps, outcome, ending) = alike.min_by_key(|(_, _, ending)| ending.first)?;
        Some(Notable { label, duel: ending.first, steps, outcome })
    };
    // A lone side plays against failure.
    let mut results: Vec<Outcome> = (0..outline.sides.len()).map(Outcome::win).chain([Outcome::Failure]).collect();
    let is = |result: Outcome| {
        move |outcome: Outcome| outcome == result || (result.winner().is_some() && outcome.winner() == result.winner())
    };
    results.retain(|result| tally.lengths(is(*result)).total() > 0);
    sort_by_key(&mut results, |result| tally.lengths(is(*result)).total());
    let typical = results.pop().map_or_else(|| first("typical", 50, &|_| true), |best| first("typical", 50, &is(best)));
    let upset = results.first().and_then(|underdog| first("upset", 50, &is(*underdog)));
    [typical, first("shortest", 0, &|_| true), first("longest", 100, &|_| true), upset].into_iter().flatten().collect()
}
