//! Exact win rates, the best reply, and what each policy gives away.

use crate::cells::{SideSummary, Summary};
use crate::players::{plays, skilled_in_each_seat};
use crate::trial::Trials;
use retort_engine::driver::{Amount, Driver};
use retort_language::Result;
use retort_language::script::{EXPERT, SKILLED};
use retort_play::Matchup;
use retort_play::experiment::Experiment;
use retort_play::solve::{BestPlay, Goal, Limits, Mistake, Mix, Rates, Seats, Shares, check_optimal_is_offered};

const ESTIMATE: Amount = Amount::AtMost(100_000);
/// Bounds this close say more than any estimate would.
const NARROW: f64 = 0.005;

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
    /// What playing it gives the first side, with the strong player for best play, if that says more than its bounds.
    pub estimate: Option<SideSummary>,
    /// And what each side gains by playing `skilled` in place of its script.
    pub gains: Trials,
}

/// One side at its best, and the ways in which its own policy falls short, the costliest first.
pub struct BestReply {
    pub side: usize,
    /// Where a learner is seated, the rates with `measured` in its place, which is then what is judged.
    pub measured: Option<Rates>,
    pub rates: Rates,
    pub mistakes: Vec<Mistake>,
}

impl Solved {
    /// Where the search cannot finish, the match-up is played instead.
    pub(crate) fn find(experiment: &Experiment, optimal: Vec<usize>, goal: Goal, limits: Limits) -> Result<Self> {
        let (matchup, driver) = (experiment.load(&[])?, &experiment.driver);
        let mut solved = Self::search(&matchup, optimal, goal, limits, driver)?;
        if solved.rates.is_exact() {
            return Ok(solved);
        }
        // The search has been long already, so learners train only briefly. Their intervals allow for that.
        let (outline, rough) = (matchup.outline(), Driver { is_rough: true, ..driver.clone() });
        let playing = Experiment::new(experiment.scenario.clone(), rough, ESTIMATE);
        let policy = if solved.optimal.len() == outline.sides.len() { SKILLED } else { EXPERT };
        let seats = Vec::from_iter(solved.optimal.iter().map(|side| plays(outline, *side, policy)));
        let [low, high] = solved.rates.wins[0];
        if high - low > NARROW {
            let first = Summary::of(outline, &playing.light().tally(&playing.load(&seats)?)?).0.swap_remove(0);
            let is_inside = |it: &SideSummary| (low..=high).contains(&it.rate.value);
            solved.estimate = Some(first).filter(|it| is_inside(it) && it.rate.high - it.rate.low < high - low);
        }
        let wants_gains = seats.is_empty() && !outline.has_learners() && check_optimal_is_offered(outline).is_ok();
        if wants_gains {
            playing.train_base()?;
            solved.gains = Trials::play(&playing, skilled_in_each_seat(outline))?;
        }
        Ok(solved)
    }

    /// Each search keeps within `limits`; those that were not asked for are kept quick.
    fn search(matchup: &Matchup, mut optimal: Vec<usize>, goal: Goal, limits: Limits, driver: &Driver) -> Result<Self> {
        let (outline, seated, mut replies) = (matchup.outline(), &matchup.seated, Vec::new());
        let measured = |side: usize, limits| {
            let is_learner = outline.sides[side].is_skilled || outline.sides[side].is_expert;
            is_learner.then(|| seated.by_policies(Seats::NONE.with(side), limits, driver)).transpose()
        };
        driver.progress.expect(limits.states);
        if goal == Goal::Grade && optimal.is_empty() {
            optimal.extend(0..outline.sides.len());
        }
        let (mut grade, mut scripted) = (None, None);
        let (rates, shares, mixes) = if let Some(&first) = optimal.first() {
            check_optimal_is_offered(outline)?;
            let BestPlay { rates, mistakes, mixes, shares, grade: best } =
                seated.best_play(optimal.iter().copied().fold(Seats::NONE, Seats::with), goal, limits, driver)?;
            if let Some(best) = best {
                grade = Some((best, seated.shares(limits, driver)?.and_then(|shares| shares.mean_grade(outline))));
            } else if rates.is_exact() {
                scripted = Some(seated.by_policies(Seats::NONE, limits, driver)?);
                if optimal.iter().all(|side| *side == first) {
                    let (rates, measured) = (rates.clone(), measured(first, limits)?);
                    replies.push(BestReply { side: first, measured, rates, mistakes });
                }
            }
            (rates, shares, mixes)
        } else {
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
            (rates, shares, Vec::new())
        };
        let (estimate, gains) = (None, Trials::default());
        Ok(Self { optimal, limits, rates, shares, grade, scripted, replies, mixes, estimate, gains })
    }
}
