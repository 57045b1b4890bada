//! Exact answers where a duel is small enough, and advice from the strong player where it is not.

pub(crate) mod advice;
mod best;
mod guide;
mod mistakes;
mod mixes;
mod shares;
mod spread;

pub use crate::learn::Seats;
pub use crate::search::{EXACT, Limits, Rates};
pub use advice::{Advice, Mixture, Ranked, Ranking, Source};
pub use guide::{ConcedeChart, Dilemma, Judge, Judged};
pub use mistakes::Mistake;
pub use mixes::Mix;
pub use shares::{Share, Shares};

use crate::learn::Learnt;
use crate::search::{Search, ValueBounds, Walker};
use crate::seated::Seated;
use crate::state::Position;
use retort_engine::driver::Driver;
use retort_engine::game::Outline;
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
        self.mistakes(&mut search, optimal, &rates, driver).map(|mistakes| (rates, mistakes))
    }

    /// The share of each ending when every side follows its policy, if that can be exact within the limits.
    pub fn shares(&self, limits: Limits, driver: &Driver) -> Result<Option<Shares>> {
        let learnt = self.learnt(Seats::NONE, driver)?;
        let mut walker = Walker::new(self.outline(), &learnt, Seats::NONE);
        shares::shares(
            &self.starts,
            &mut walker,
            &mut |_, _| unreachable!("no side's decisions are left open"),
            limits,
            driver,
        )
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
