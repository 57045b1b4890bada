//! Exact win rates, the best reply, and what each policy gives away.

use retort_engine::driver::Driver;
use retort_language::Result;
use retort_play::Matchup;
use retort_play::solve::{BestPlay, Goal, Limits, Mistake, Mix, Rates, Seats, Shares, check_optimal_is_offered};

pub struct Solved {
    /// The sides that play their best, while the rest follow their policies.
    pub optimal: Vec<usize>,
    pub limits: Limits,
    pub rates: Rates,
    /// The share of each ending, and the mean length, if they are exact.
    pub shares: Option<Shares>,
    /// If best play is for the mean grade: true bounds on that, and what it is when all follow their policies.
    pub grade: Option<([f64; 2], Option<f64>)>,
    /// With some side at its best, and an exact answer: the rates when all follow their policies.
    pub scripted: Option<Rates>,
    pub replies: Vec<BestReply>,
    /// Best play at the secret choices that it comes to.
    pub mixes: Vec<Mix>,
}

/// One side at its best, and the ways in which its own policy falls short, the dearest first.
pub struct BestReply {
    pub side: usize,
    /// Where a learner is seated, the rates with `measured` in its place, which is then what is judged.
    pub measured: Option<Rates>,
    pub rates: Rates,
    pub mistakes: Vec<Mistake>,
}

impl Solved {
    /// Each search keeps within `limits`; those that were not asked for are kept quick.
    pub(crate) fn search(
        matchup: &Matchup,
        mut optimal: Vec<usize>,
        goal: Goal,
        limits: Limits,
        driver: &Driver,
    ) -> Result<Self> {
        let (outline, seated, mut replies) = (matchup.outline(), &matchup.seated, Vec::new());
        let measured = |side: usize, limits| {
            let is_learner = outline.sides[side].is_skilled || outline.sides[side].is_expert;
            is_learner.then(|| seated.by_policies(Seats::NONE.with(side), limits, driver)).transpose()
        };
        driver.progress.expect(limits.states);
        if goal == Goal::Grade && optimal.is_empty() {
            optimal.extend(0..outline.sides.len());
        }
        let Some(&first) = optimal.first() else {
            let rates = seated.by_policies(Seats::NONE, limits, driver)?;
            let quick = Limits { states: limits.states.min(Limits::QUICK.states), ..limits };
            // Trying every script is so much more work than following one mix that a quick search would say nothing.
            let is_hopeless = outline.hides_choices && rates.states > quick.states;
            if rates.is_exact() && !is_hopeless && check_optimal_is_offered(outline).is_ok() {
                for side in 0..outline.sides.len() {
                    let (rates, mistakes) = seated.at_best(Seats::NONE.with(side), quick, driver)?;
                    replies.push(BestReply { side, measured: measured(side, quick)?, rates, mistakes });
                }
            }
            let shares = rates.is_exact().then(|| seated.shares(limits, driver)).transpose()?.flatten();
            return Ok(Self {
                optimal,
                limits,
                rates,
                shares,
                grade: None,
                scripted: None,
                replies,
                mixes: Vec::new(),
            });
        };
        check_optimal_is_offered(outline)?;
        let seats = optimal.iter().copied().fold(Seats::NONE, Seats::with);
        let BestPlay { rates, mistakes, mixes, shares, grade } = seated.best_play(seats, goal, limits, driver)?;
        if let Some(best) = grade {
            let scripted = seated.shares(limits, driver)?.and_then(|shares| shares.mean_grade(outline));
            return Ok(Self {
                optimal,
                limits,
                rates,
                shares,
                grade: Some((best, scripted)),
                scripted: None,
                replies,
                mixes,
            });
        }
        let scripted = rates.is_exact().then(|| seated.by_policies(Seats::NONE, limits, driver)).transpose()?;
        if rates.is_exact() && optimal.iter().all(|side| *side == first) {
            replies.push(BestReply { side: first, measured: measured(first, limits)?, rates: rates.clone(), mistakes });
        }
        Ok(Self { optimal, limits, rates, shares, grade: None, scripted, replies, mixes })
    }
}
