//! A game with its type hidden, so that nothing downstream knows which rules it is asking about.

use crate::bench::Bench;
use crate::expect::Expectation;
use crate::explained::{Explained, Proposal};
use crate::levers::Levers;
use crate::plain::Plain;
use crate::portrait::Introduction;
use crate::replay::{self, Story};
use crate::solve::{Advice, Guide, Judge, Learnable, Limits, Seated, Solvable, Source, Thinker, advice};
use crate::table::{self, Outlook, Sitting, View};
use retort_engine::block::{Block, Engine, Fast};
use retort_engine::dice::{Rolls, Seed, Seeded};
use retort_engine::driver::{Driver, Plays};
use retort_engine::findings::{Section, Worksheet};
use retort_engine::game::{Game, Outcome, Outline, Trace};
use retort_engine::stats::Tally;
use retort_language::Result;
use retort_language::keys::Keys;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// A checked scenario, ready to be played.
#[derive(Clone)]
pub struct Matchup {
    #[doc(hidden)]
    pub title: String,
    #[doc(hidden)]
    pub expectations: Vec<Expectation>,
    #[doc(hidden)]
    pub game: Arc<dyn AnyGame>,
}

/// One virtual call a block; everything under it is compiled for the one game.
pub trait AnyGame: Plays + Solvable + Send + Sync {
    fn replay(&self, seed: Seed, rolls: Rolls) -> Result<Story>;
    /// Plays one by one, and hands over each duel's standings, by step and then side, with its outcome.
    fn trace(&self, seed: Seed, duels: Range<u64>, stop: &AtomicBool, each: &mut dyn FnMut(&[i32], Outcome));
    /// A contest that people are playing: where it stands, and what is likely to come of it.
    fn table(&self, sitting: &Sitting) -> Result<View>;
    fn outlook(&self, sitting: &Sitting, driver: &Driver) -> Result<Outlook>;
    fn describe_start(&self) -> String;
    fn details(&self, tally: &Tally) -> Vec<Section>;
    /// Panics unless the game keeps what the solver relies on.
    fn check_conformance(&self);
    fn levers(&self, keys: Keys) -> Result<Levers>;
    fn introduction(&self) -> Introduction;
    fn worksheet(&self, players: &[usize]) -> Option<Worksheet>;
    /// Every legal move in a position, ranked. Past the limits, each is played out so many times.
    fn advice(&self, source: Source, playouts: Option<u64>, limits: Limits, driver: &Driver) -> Result<Advice>;
    /// The rule system's chart for a side, if it has one.
    fn guide(&self, side: usize, limits: Limits, driver: &Driver) -> Result<Option<Guide>>;
    fn assign(&self, bench: &Bench, side: Option<usize>) -> Result<Vec<Proposal>>;
}

impl Matchup {
    /// Wraps a rule system's game.
    pub fn new(game: impl Game) -> Self {
        Self::of(Plain(game))
    }

    /// Wraps a game that has quick ways and words of its own.
    #[doc(hidden)]
    pub fn of(game: impl Explained + Fast) -> Self {
        Self { title: String::new(), expectations: Vec::new(), game: Arc::new(Seated::new(game)) }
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

    fn play(&self, block: &mut Block) -> &'static str {
        self.game.play(block)
    }
}

impl<G: Learnable + Fast> Seated<G> {
    /// It is inlined so that scripted play is compiled without a thought of the expert.
    #[inline(always)]
    fn play_one_by_one(&self, block: &mut Block, mut expert: Option<Thinker<G>>) {
        let mut position = self.start(0).clone();
        let mut dice = Seeded::new(block.seed, 0);
        for duel in block.duels.clone() {
            position.clone_from(self.start(duel));
            dice.start(duel);
            self.report_start(&position, block.tally);
            let outcome = loop {
                if expert.is_none() {
                    self.game.play_on(&mut position, &mut dice, block.tally);
                }
                if let Some(outcome) = self.advance(&mut position, &mut expert, &mut dice, block.tally) {
                    break outcome;
                }
            };
            block.duel_ended(duel, outcome, self.standings(&position));
        }
    }
}

impl<G: Learnable + Fast> Plays for Seated<G> {
    fn outline(&self) -> &Outline {
        self.game.outline()
    }

    fn play(&self, block: &mut Block) -> &'static str {
        if self.outline().has_expert() {
            if let Some(expert) = self.expert_in_play(block.stop) {
                self.play_one_by_one(block, Some(Thinker::new(&self.game, &expert)));
            }
            return "scalar";
        }
        let lanes = if block.engine == Engine::Scalar { None } else { self.game.play_on_lanes(block) };
        lanes.unwrap_or_else(|| {
            self.play_one_by_one(block, None);
            "scalar"
        })
    }
}

impl<G: Explained + Fast> AnyGame for Seated<G> {
    fn replay(&self, seed: Seed, rolls: Rolls) -> Result<Story> {
        replay::replay(self, seed, rolls)
    }

    fn trace(&self, seed: Seed, duels: Range<u64>, stop: &AtomicBool, each: &mut dyn FnMut(&[i32], Outcome)) {
        let expert = self.expert_in_play(stop);
        let mut expert = expert.as_ref().map(|expert| Thinker::new(&self.game, expert));
        let (mut position, mut trace) = (self.start(0).clone(), Trace::default());
        for duel in duels {
            let mut dice = Seeded::new(seed, duel);
            position.clone_from(self.start(duel));
            self.report_start(&position, &mut trace);
            let mut steps = std::iter::repeat_with(|| self.advance(&mut position, &mut expert, &mut dice, &mut trace));
            let outcome = steps.find_map(|outcome| outcome).expect("only an outcome ends the steps");
            each(&trace.0, outcome);
        }
    }

    fn table(&self, sitting: &Sitting) -> Result<View> {
        table::view(self, sitting)
    }

    fn outlook(&self, sitting: &Sitting, driver: &Driver) -> Result<Outlook> {
        table::outlook(self, sitting, driver)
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

    fn guide(&self, side: usize, limits: Limits, driver: &Driver) -> Result<Option<Guide>> {
        self.game.guide(&Judge { seated: self, side, limits, driver })
    }

    fn assign(&self, bench: &Bench, side: Option<usize>) -> Result<Vec<Proposal>> {
        self.game.assign(bench, side)
    }
}
