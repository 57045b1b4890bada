//! Exact answers where a duel is small enough, and expert play where it is not. Nothing here knows a rule system.

pub mod advice;
mod expert;
mod graph;
mod guide;
mod learnable;
mod mistakes;
mod search;
mod seated;
mod spread;
mod table;
mod walk;
mod worth;

pub use advice::{Advice, Ranked, Ranking, Source};
pub use expert::{Expert, Features, LazyExpert, Thinker};
pub use guide::{ConcedeChart, Dilemma, Draft, Guide, Judge, Lists, Sentence};
pub use learnable::Learnable;
pub use mistakes::Mistake;
pub use seated::Seated;

use retort_engine::driver::Driver;
use retort_engine::game::Outline;
use retort_language::{Error, Result};
use schemars::JsonSchema;
use search::Search;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Bounds this close are called exact.
pub const EXACT: f64 = 1e-9;

/// How much work an answer may take. The clock is never one of them, so that every answer repeats.
#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
pub struct Limits {
    pub states: u64,
    pub bytes: usize,
}

impl Limits {
    pub const DEFAULT: Self = Self { states: 12_000_000, bytes: 2_000_000_000 };
    /// About a second's work: for a report, and for what an answer adds unasked.
    pub const QUICK: Self = Self { states: 400_000, ..Self::DEFAULT };
}

/// A set of sides.
#[derive(Clone, Copy, PartialEq)]
pub struct Seats(u32);

impl Seats {
    pub const NONE: Self = Self(0);

    pub fn of_experts(outline: &Outline) -> Self {
        (0..outline.sides.len()).filter(|side| outline.sides[*side].is_expert).fold(Self::NONE, Self::with)
    }

    pub fn with(self, side: usize) -> Self {
        Self(self.0 | 1 << side)
    }

    #[inline]
    pub fn has(self, side: usize) -> bool {
        self.0 >> side & 1 == 1
    }
}

/// True bounds on how the sides do, and the work that they took.
#[derive(Clone, Serialize)]
pub struct Rates {
    /// By side, on its chance of winning.
    pub wins: Vec<[f64; 2]>,
    /// By side, on that chance and half the chance of a tie or an unfinished duel.
    pub scores: Vec<[f64; 2]>,
    pub states: u64,
}

impl Rates {
    pub fn is_exact(&self) -> bool {
        self.wins.iter().all(|[low, high]| high - low <= 2.0 * EXACT)
    }
}

/// What the solver can be asked of a match-up whose type is hidden.
pub trait Solvable {
    /// The rates when every side follows its policy.
    fn by_policies(&self, limits: Limits, driver: &Driver) -> Result<Rates>;

    /// The rates when the `optimal` sides play their best. If that is one side, and the rates are exact, the ways in
    /// which its own policy falls short come with them, the dearest first.
    fn at_best(&self, optimal: Seats, limits: Limits, driver: &Driver) -> Result<(Rates, Vec<Mistake>)>;
}

impl<G: Learnable> Solvable for Seated<G> {
    fn by_policies(&self, limits: Limits, driver: &Driver) -> Result<Rates> {
        let (expert, mut spent) = (self.seated_expert(Seats::NONE, driver)?, 0);
        // Where the same few positions come back step after step, it is far less work to search them once.
        if self.game.alike_steps().is_some() && self.game.outline().sides.len() <= 2 {
            let trial = Limits { states: (limits.states / 2).min(Limits::DEFAULT.states / 12), ..limits };
            let rates = Search::new(&self.game, expert.as_deref(), Seats::NONE, trial, driver).rates()?;
            if rates.is_exact() {
                return Ok(rates);
            }
            spent = rates.states;
        }
        let rest = Limits { states: limits.states.saturating_sub(spent), ..limits };
        let rates = spread::spread(&self.game, expert.as_deref(), rest, driver)?;
        Ok(Rates { states: spent + rates.states, ..rates })
    }

    fn at_best(&self, optimal: Seats, limits: Limits, driver: &Driver) -> Result<(Rates, Vec<Mistake>)> {
        let (expert, mut sides) = (self.seated_expert(optimal, driver)?, 0..self.game.outline().sides.len());
        let mut search = Search::new(&self.game, expert.as_deref(), optimal, limits, driver);
        let rates = search.rates()?;
        let mistakes = match sides.find(|side| optimal == Seats::NONE.with(*side) && rates.is_exact()) {
            Some(side) => mistakes::of_side(self, side, &mut search, driver)?,
            None => Vec::new(),
        };
        Ok((rates, mistakes))
    }
}

/// The position that a move leads to.
fn after<G: Learnable>(game: &G, position: &G::Position, chosen: G::Move) -> G::Position {
    let mut after = position.clone();
    game.make(&mut after, chosen, &mut ());
    after
}

impl<G: Learnable> Seated<G> {
    /// The expert whom the scenario seats, unless she is only on the `replaced` sides.
    fn seated_expert(&self, replaced: Seats, driver: &Driver) -> Result<Option<Arc<Expert>>> {
        let seats = Seats::of_experts(self.game.outline());
        (seats.0 & !replaced.0 != 0)
            .then(|| self.expert_in_play(&driver.stop).ok_or_else(Error::interrupted))
            .transpose()
    }

    /// What the positions are worth with `side` at its best, if the solver can settle them all within the limits.
    fn settle(
        &self,
        side: usize,
        positions: &[G::Position],
        limits: Limits,
        driver: &Driver,
    ) -> Result<Option<Vec<worth::Worth>>> {
        if self.game.outline().sides.len() > 2 {
            return Ok(None);
        }
        let optimal = Seats::NONE.with(side);
        let expert = self.seated_expert(optimal, driver)?;
        let worths = Search::new(&self.game, expert.as_deref(), optimal, limits, driver).worths(positions)?;
        Ok(Some(worths).filter(|worths| worths.iter().all(|worth| worth.doubt() <= EXACT)))
    }

    /// An expert who takes `side` too, and has learnt from these positions on: the match-up's own may never meet them.
    fn expert_from(&self, positions: &[G::Position], side: usize, driver: &Driver) -> Result<Expert> {
        let seats = Seats::of_experts(self.game.outline()).with(side);
        expert::train(&self.game, positions, seats, &driver.stop).ok_or_else(Error::interrupted)
    }
}

/// Refuses a match-up in which a move cannot be judged by looking ahead from the position.
fn check_choices_are_open(outline: &Outline, what: &str) -> Result<()> {
    if !outline.hides_choices {
        return Ok(());
    }
    let message = format!("{what} means nothing here: the sides choose in secret and at once, so no one move is best");
    Err(Error::bad_input(message).help("solve it without --optimal, or give a side the policy `expert`, which mixes"))
}

/// Refuses a match-up for which best play is not solved.
pub fn check_optimal_is_offered(outline: &Outline) -> Result<()> {
    check_choices_are_open(outline, "--optimal")?;
    if outline.sides.len() <= 2 {
        return Ok(());
    }
    let message = format!("--optimal is for one side or two, and this {} has {}", outline.contest, outline.sides.len());
    Err(Error::bad_input(message).help("solve it without --optimal, or give a side the policy `expert` and run it"))
}
