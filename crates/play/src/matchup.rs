//! A game with its type hidden, so that nothing downstream knows which rules it is asking about.

use crate::expect::Expectation;
use crate::explained::{Explained, Proposal, Variants};
use crate::learn::{Players, Seats, Teaches, Training};
use crate::levers::Levers;
use crate::plain::Plain;
use crate::plan::{Mix, Part, Rehearsal, Rules};
use crate::portrait::Introduction;
use crate::replay::{self, Story};
use crate::seated::Seated;
use crate::solve::{Advice, ConcedeChart, Judge, Limits, Solvable, Source, advice};
use crate::table::{self, Outlook, Sitting, View};
use retort_engine::block::{Block, Fast, OnLanes};
use retort_engine::dice::{Rolls, Seeded};
use retort_engine::driver::{Driver, Plays};
use retort_engine::game::{Game, Outcome, Outline, Trace};
use retort_engine::stats::Tally;
use retort_findings::{Section, Worksheet};
use retort_language::Result;
use retort_language::keys::Keys;
use std::ops::Range;
use std::sync::Arc;

/// A checked scenario, ready to be played.
#[derive(Clone)]
pub struct Matchup {
    #[doc(hidden)]
    pub title: String,
    /// The sides that the scenario's `players` names, in order. Where it names none, nothing may be guessed.
    #[doc(hidden)]
    pub players: Vec<usize>,
    #[doc(hidden)]
    pub expectations: Vec<Expectation>,
    #[doc(hidden)]
    pub game: Arc<dyn AnyGame>,
}

/// One virtual call a block; everything under it is compiled for the one game.
pub trait AnyGame: Plays + Teaches + Solvable + Send + Sync {
    fn replay(&self, driver: &Driver, rolls: Rolls) -> Result<Story>;
    /// Plays one by one, and hands over each duel's standings, by step and then side, with its outcome.
    fn trace(&self, driver: &Driver, duels: Range<u64>, each: &mut dyn FnMut(&[i32], Outcome));
    /// A contest that people are playing: where it stands, and what is likely to come of it.
    fn table(&self, sitting: &Sitting) -> Result<View>;
    fn outlook(&self, sitting: &Sitting, driver: &Driver) -> Result<Outlook>;
    fn machine_move(&self, sitting: &Sitting, driver: &Driver) -> Result<Option<String>>;
    /// Gives it what has been learnt of the same scenario, or of one that it is a variant of.
    fn share(&self, training: Arc<Training>);
    fn describe_start(&self) -> String;
    fn details(&self, tally: &Tally) -> Vec<Section>;
    /// Panics unless the game keeps what the solver relies on.
    fn check_conformance(&self);
    fn levers(&self, keys: Keys) -> Result<Levers>;
    fn introduction(&self) -> Introduction;
    fn worksheet(&self, players: &[usize]) -> Option<Worksheet>;
    /// Every legal move in a position, ranked. Past the limits, each is played out so many times.
    fn advice(&self, source: Source, playouts: Option<u64>, limits: Limits, driver: &Driver) -> Result<Advice>;
    /// At most so many lines for a side whose seat a learner has. `effort` is a part of the usual work.
    fn distil(&self, side: usize, effort: f64, most_lines: usize, driver: &Driver) -> Result<(Rules, Vec<Part>)>;
    fn mixes(&self, side: usize) -> Vec<Mix>;
    fn may_concede(&self, side: usize) -> bool;
    /// The rule system's chart for such a side, if it has one. With no `plan`, hers is `measured`.
    fn concede_chart(
        &self,
        side: usize,
        plan: Option<&Rules>,
        limits: Limits,
        driver: &Driver,
    ) -> Result<Option<ConcedeChart>>;
    fn assign(&self, variants: &dyn Variants, side: Option<usize>) -> Option<Result<Vec<Proposal>>>;
}

impl Matchup {
    /// Wraps a rule system's game.
    pub fn new(game: impl Game) -> Self {
        Self::of(Plain(game))
    }

    /// Wraps a game that has quick ways and words of its own.
    #[doc(hidden)]
    pub fn of(game: impl Explained + Fast) -> Self {
        Self { title: String::new(), players: Vec::new(), expectations: Vec::new(), game: Arc::new(Seated::new(game)) }
    }

    #[doc(hidden)]
    pub fn outline(&self) -> &Outline {
        self.game.outline()
    }
}

impl Plays for Matchup {
    fn outline(&self) -> &Outline {
        self.game.outline()
    }

    fn prepare(&self, driver: &Driver) -> Result<Option<u64>> {
        self.game.prepare(driver)
    }

    fn play(&self, driver: &Driver, block: &mut Block) -> OnLanes {
        self.game.play(driver, block)
    }
}

impl<G: Explained + Fast> AnyGame for Seated<G> {
    fn replay(&self, driver: &Driver, rolls: Rolls) -> Result<Story> {
        replay::replay(self, driver, rolls)
    }

    fn trace(&self, driver: &Driver, duels: Range<u64>, each: &mut dyn FnMut(&[i32], Outcome)) {
        let (mut position, mut trace) = (self.start(0).clone(), Trace::default());
        let Ok(learnt) = self.learnt(Seats::NONE, driver) else { return };
        let mut players = Players::new(&self.game, &learnt);
        for duel in duels {
            let mut dice = Seeded::new(driver.seed, duel);
            position.clone_from(self.start(duel));
            self.report_start(&position, &mut trace);
            let mut steps = std::iter::repeat_with(|| self.advance(&mut position, &mut players, &mut dice, &mut trace));
            let outcome = steps.find_map(|outcome| outcome).expect("only an outcome ends the steps");
            each(&trace.0, outcome);
        }
    }

    fn share(&self, training: Arc<Training>) {
        self.training.get_or_init(|| training);
    }

    fn table(&self, sitting: &Sitting) -> Result<View> {
        table::view(self, sitting)
    }

    fn outlook(&self, sitting: &Sitting, driver: &Driver) -> Result<Outlook> {
        table::outlook(self, sitting, driver)
    }

    fn machine_move(&self, sitting: &Sitting, driver: &Driver) -> Result<Option<String>> {
        table::machine_move(self, sitting, driver)
    }

    fn describe_start(&self) -> String {
        self.game.describe(self.start(0))
    }

    fn details(&self, tally: &Tally) -> Vec<Section> {
        self.game.details(tally)
    }

    fn check_conformance(&self) {
        crate::conformance::check(&self.game);
    }

    fn levers(&self, keys: Keys) -> Result<Levers> {
        self.game.levers(keys)
    }

    fn introduction(&self) -> Introduction {
        self.game.introduction()
    }

    fn worksheet(&self, players: &[usize]) -> Option<Worksheet> {
        self.game.worksheet(players)
    }

    fn advice(&self, source: Source, playouts: Option<u64>, limits: Limits, driver: &Driver) -> Result<Advice> {
        advice::advise(self, source, &|keys| self.game.typed_position(keys), playouts, limits, driver)
    }

    fn distil(&self, side: usize, effort: f64, most_lines: usize, driver: &Driver) -> Result<(Rules, Vec<Part>)> {
        Rehearsal::new(self, side, driver)?.distil(effort, most_lines)
    }

    fn mixes(&self, side: usize) -> Vec<Mix> {
        self.game.mixes(side)
    }

    fn may_concede(&self, side: usize) -> bool {
        self.game.may_concede(side)
    }

    fn concede_chart(
        &self,
        side: usize,
        plan: Option<&Rules>,
        limits: Limits,
        driver: &Driver,
    ) -> Result<Option<ConcedeChart>> {
        let rehearsal = Rehearsal::new(self, side, driver)?;
        let by_script = |at: &G::Position| self.game.choose(at, &mut Seeded::new(driver.seed, 0), &mut ());
        let planned = &|at: &G::Position| plan.and_then(|it| rehearsal.follow(it, at)).unwrap_or_else(|| by_script(at));
        self.game.concede_chart(&Judge { seated: self, side, limits, driver, planned })
    }

    fn assign(&self, variants: &dyn Variants, side: Option<usize>) -> Option<Result<Vec<Proposal>>> {
        self.game.assign(variants, side)
    }
}
