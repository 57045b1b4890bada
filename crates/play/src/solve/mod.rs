//! Exact answers where a duel is small enough, and advice from the strong player where it is not.

mod advice;
mod guide;
mod mistakes;
mod mixes;
mod shares;
mod spread;

pub use crate::learn::Seats;
pub use crate::search::{EXACT, Limits, Rates};
pub use advice::{Advice, Mixture, Ranked, Ranking, Source};
pub use guide::{ConcedeChart, Dilemma, Judge};
pub use mistakes::Mistake;
pub use mixes::Mix;
pub use shares::{Share, Shares};

use crate::learn::{Learnt, score};
use crate::search::{Search, ValueBounds, Walker};
use crate::seated::Seated;
use crate::state::Position;
use retort_engine::driver::Driver;
use retort_engine::game::{Outcome, Outline};
use retort_language::{Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a side at its best plays for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// The highest chance of winning
    #[default]
    Win,
    /// The highest mean grade
    Grade,
}

/// What comes of best play.
pub struct BestPlay {
    pub rates: Rates,
    pub mistakes: Vec<Mistake>,
    /// At the secret choices that it comes to, if it is exact.
    pub mixes: Vec<Mix>,
    /// If it is exact. Of moves that are equally good, it takes the first.
    pub shares: Option<Shares>,
    /// True bounds on the mean grade, if that is the goal.
    pub grade: Option<[f64; 2]>,
}

impl Seated {
    /// The rates when every side follows its policy. Those that are `scripted` follow `measured` in place of a learner.
    pub fn by_policies(&self, scripted: Seats, limits: Limits, driver: &Driver) -> Result<Rates> {
        let (learnt, mut spent) = (self.learnt(scripted, driver)?, 0);
        // Where the same few positions come back step after step, it is far less work to search them once.
        if self.start(0).alike_steps().is_some() && self.outline().sides.len() <= 2 {
            let trial = Limits { states: (limits.states / 2).min(Limits::DEFAULT.states / 12), ..limits };
            let rates = Search::new(&self.starts, &learnt, Seats::NONE, trial, driver).rates()?;
            if rates.is_exact() {
                return Ok(rates);
            }
            spent = rates.states;
        }
        let rest = Limits { states: limits.states.saturating_sub(spent), ..limits };
        let rates = spread::spread(&self.starts, &learnt, rest, driver)?;
        Ok(Rates { states: spent + rates.states, ..rates })
    }

    /// The rates when the `optimal` sides play their best. If that is one side, and the rates are exact, the ways in
    /// which its own policy falls short come with them, the dearest first.
    pub fn at_best(&self, optimal: Seats, limits: Limits, driver: &Driver) -> Result<(Rates, Vec<Mistake>)> {
        let learnt = self.learnt(optimal, driver)?;
        let mut search = Search::new(&self.starts, &learnt, optimal, limits, driver);
        let rates = search.rates()?;
        self.mistakes(&mut search, &rates).map(|mistakes| (rates, mistakes))
    }

    /// What comes of best play for either goal, with the share of each ending. Only one side can play for the grade.
    pub fn best_play(&self, optimal: Seats, goal: Goal, limits: Limits, driver: &Driver) -> Result<BestPlay> {
        let (outline, side) = (self.outline(), usize::from(!optimal.has(0)));
        let range = (goal == Goal::Grade).then(|| grades_to_seek(outline, optimal)).transpose()?;
        let learnt = self.learnt(optimal, driver)?;
        let mut search = Search::new(&self.starts, &learnt, optimal, limits, driver);
        if let Some(range) = range {
            search = search.for_grades(side, range);
        }
        let (mut rates, mut notes) = (search.rates()?, mixes::Mixes::default());
        let mut best = |at: &_, side| {
            let mix = search.best_mix(at, side);
            notes.add(self.start(0), at, side, &mix);
            mix
        };
        let walker = Walker::new(outline, &learnt, optimal);
        let follower = shares::Follower { starts: &self.starts, walker, best: &mut best, limits, driver };
        let shares = if rates.is_exact() { follower.shares()? } else { None };
        // A move that only marks time looks as good as the best. If one was taken, these are not the shares of best play.
        let Some([lowest, highest]) = range.map(|range| range.map(f64::from)) else {
            let is_true = |it: &Shares| (it.of(|end| end.winner() == Some(0)) - rates.wins[0][0]).abs() < 1e-7;
            let mistakes = self.mistakes(&mut search, &rates)?;
            return Ok(BestPlay { shares: shares.filter(is_true), rates, mistakes, mixes: notes.all, grade: None });
        };
        let grade = rates.scores[side].map(|score| lowest + score * (highest - lowest));
        let shares = shares.filter(|it| it.mean_grade(outline).is_some_and(|mean| (mean - grade[0]).abs() < 1e-5));
        let drawn = shares.as_ref().map_or(0.0, |it| it.of(|end| matches!(end, Outcome::Tie | Outcome::Unfinished)));
        for (side, (wins, scores)) in rates.wins.iter_mut().zip(&mut rates.scores).enumerate() {
            *wins = shares.as_ref().map_or([0.0, 1.0], |it| [it.of(|end| end.winner() == Some(side)); 2]);
            *scores = wins.map(|wins| wins + drawn * score(Outcome::Tie, side, outline.sides.len()));
        }
        Ok(BestPlay { rates, mistakes: Vec::new(), mixes: notes.all, shares, grade: Some(grade) })
    }

    /// What the positions are worth with `side` at its best, if the solver can settle them all within the limits.
    fn settle(
        &self,
        side: usize,
        positions: &[Position],
        others: &Learnt,
        limits: Limits,
        driver: &Driver,
    ) -> Result<Option<Vec<ValueBounds>>> {
        if self.outline().sides.len() > 2 {
            return Ok(None);
        }
        let optimal = Seats::NONE.with(side);
        let learnt = others.without(optimal);
        let worths = Search::new(&self.starts, &learnt, optimal, limits, driver).worths(positions)?;
        Ok(Some(worths).filter(|worths| worths.iter().all(|worth| worth.doubt() <= EXACT)))
    }
}

/// Refuses a match-up for which best play is not solved.
pub fn check_optimal_is_offered(outline: &Outline) -> Result<()> {
    if outline.sides.len() <= 2 {
        return Ok(());
    }
    let message = format!("--optimal is for one side or two, and this {} has {}", outline.contest, outline.sides.len());
    Err(Error::bad_input(message).help("solve it without --optimal, or give a side the policy `expert` and run it"))
}

fn grades_to_seek(outline: &Outline, optimal: Seats) -> Result<[i32; 2]> {
    let message = format!("--goal grade needs grades that are numbers, and this {} has none", outline.contest);
    let range = outline.grade_range().ok_or_else(|| Error::bad_input(message))?;
    let refuse = || Error::bad_input("--goal grade is for one side").help("name it, with --optimal");
    optimal.only().map(|_| range).ok_or_else(refuse)
}
