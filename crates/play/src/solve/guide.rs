//! The chart of when to concede: the system draws it, on values that it is given.

use super::Limits;
use crate::learn::{Players, Seats};
use crate::seated::Seated;
use crate::state::{Move, Position};
use retort_engine::driver::Driver;
use retort_engine::game::Game;
use retort_language::Result;

/// The most memory for the positions that are weighed, and how many the expert learns from if they would take more.
const HELD_BYTES: usize = 200_000_000;
const SAMPLED: usize = 100;

pub struct ConcedeChart {
    /// Whom she faces, and with what tactic.
    pub rival: usize,
    pub tactic: String,
    /// The scores are the solver's, and not the expert's.
    pub is_exact: bool,
    /// A row for each determination and ante, and in it a cell for each roll needed.
    pub rows: Vec<Vec<Dilemma>>,
}

pub struct Dilemma {
    pub left: i32,
    pub ante: i32,
    pub needed: i32,
    /// Her scores after conceding, and after her best raise.
    pub concede: f64,
    pub raise: f64,
    pub best_raise: String,
    /// By her plan.
    pub is_conceded: bool,
}

/// Says what moves are worth to one side.
pub struct Judge<'a, G: Game> {
    pub side: usize,
    /// The move that her plan makes.
    pub planned: &'a dyn Fn(&G::Position) -> G::Move,
    /// Her score after each move in each position, and whether those are exact. It is told the bytes that a position takes.
    pub weigh: &'a Weigh<'a, G::Position, G::Move>,
}

type Weigh<'a, P, M> = dyn Fn(&[(P, Vec<M>)], usize) -> Result<(Vec<f64>, bool)> + 'a;

impl Seated {
    /// A side's score after each of these moves, and whether the scores are exact.
    pub(crate) fn weigh(
        &self,
        side: usize,
        all: &[(&Position, Move)],
        bytes: usize,
        limits: Limits,
        driver: &Driver,
    ) -> Result<(Vec<f64>, bool)> {
        let after = |(at, chosen): &(&Position, Move)| at.after(*chosen);
        let fits = all.len() * bytes <= HELD_BYTES.min(limits.bytes / 4);
        let held: Vec<_> = all.iter().step_by(if fits { 1 } else { all.len().div_ceil(SAMPLED) }).map(after).collect();
        let others = self.learnt_from(&held, Seats::NONE, driver)?;
        let settled = if fits { self.settle(side, &held, &others, limits, driver)? } else { None };
        let scores: Vec<f64> = if let Some(worths) = &settled {
            worths.iter().map(|worth| worth.score(side)[0]).collect()
        } else {
            let is_learner = Players::new(self.outline(), &others).of(side).is_some();
            let learnt = if is_learner { others } else { self.learnt_from(&held, Seats::NONE.with(side), driver)? };
            let mut players = Players::new(self.outline(), &learnt);
            let player = players.of(side).expect("a learner was given this seat");
            driver.progress.expect(all.len() as u64);
            let worth = |chosen| {
                driver.progress.did(1);
                driver.go_on().map(|()| player.score(&after(chosen), side))
            };
            all.iter().map(worth).collect::<Result<_>>()?
        };
        Ok((scores, settled.is_some()))
    }
}
