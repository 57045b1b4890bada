//! A game with its type hidden, so that nothing downstream knows which rules it is asking about.

use super::levers::Levers;
use super::watcher::Trace;
use super::{Game, Next, Outcome, Outline, Rolls, Story, Watcher, replay};
use crate::Result;
use crate::dice::{Dice, Seed, Seeded};
use crate::findings::Section;
use crate::scenario::{Expectation, Keys};
use crate::solve::{Expert, LazyExpert, Solvable, Thinker};
use crate::stats::Tally;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// A checked scenario, ready to be played.
#[derive(Clone)]
pub struct Matchup {
    pub(crate) title: String,
    pub(crate) expectations: Vec<Expectation>,
    pub(crate) game: Arc<dyn AnyGame>,
}

/// Which engine plays. They all give the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Engine {
    /// The fastest for this scenario and processor
    #[default]
    Auto,
    /// One duel at a time
    Scalar,
    /// The fastest without AVX-512
    Avx2,
}

/// Some duels to play, and where their results go.
pub struct Block<'a> {
    pub(crate) seed: Seed,
    pub(crate) duels: Range<u64>,
    pub(crate) engine: Engine,
    /// Once this is set, a block that must first prepare the expert may play nothing.
    pub(crate) stop: &'a AtomicBool,
    pub(crate) tally: &'a mut Tally,
    /// If there, it has a place for each duel's outcome.
    pub(crate) outcomes: Option<&'a mut [Outcome]>,
}

impl Block<'_> {
    /// Counts the duel whose steps the tally has just watched.
    #[inline(always)]
    pub(crate) fn duel_ended(&mut self, duel: u64, outcome: Outcome, standings: impl Iterator<Item = i32>) {
        self.tally.duel_ended(duel, outcome, standings);
        if let Some(outcomes) = &mut self.outcomes {
            outcomes[(duel - self.duels.start) as usize] = outcome;
        }
    }
}

/// One virtual call a block; everything under it is compiled for the one game.
pub(crate) trait AnyGame: Solvable + Send + Sync {
    fn outline(&self) -> &Outline;
    /// Plays a block, and names the engine that did.
    fn play(&self, block: &mut Block) -> &'static str;
    fn replay(&self, seed: Seed, rolls: Rolls) -> Result<Story>;
    /// Plays one by one, and hands over each duel's standings, by step and then side, with its outcome.
    fn trace(&self, seed: Seed, duels: Range<u64>, stop: &AtomicBool, each: &mut dyn FnMut(&[i32], Outcome));
    fn describe_start(&self) -> String;
    fn details(&self, tally: &Tally) -> Vec<Section>;
    #[cfg(test)]
    fn check_conformance(&self);
    fn levers(&self, keys: Keys) -> Result<Levers>;
}

impl Matchup {
    /// Wraps a rule system's game.
    pub fn new(game: impl Game) -> Self {
        Self {
            title: String::new(),
            expectations: Vec::new(),
            game: Arc::new(Seated { starts: game.starts(), game, expert: LazyExpert::default() }),
        }
    }

    pub(crate) fn outline(&self) -> &Outline {
        self.game.outline()
    }
}

/// A game with its players in their seats.
pub(crate) struct Seated<G: Game> {
    pub game: G,
    expert: LazyExpert,
    starts: Vec<G::Position>,
}

impl<G: Game> Seated<G> {
    pub fn start(&self, duel: u64) -> &G::Position {
        match &self.starts[..] {
            [only] => only,
            starts => &starts[(duel % starts.len() as u64) as usize],
        }
    }

    pub fn report_start(&self, position: &G::Position, watcher: &mut impl Watcher) {
        if !self.game.outline().start_is_rolled {
            watcher.step_ended(0, self.standings(position));
        }
    }

    pub fn standings(&self, position: &G::Position) -> impl Iterator<Item = i32> {
        (0..self.game.outline().sides.len()).map(|side| self.game.standing(position, side))
    }

    /// Takes one decision or roll, or gives the outcome if there is none left.
    #[inline(always)]
    pub fn advance(
        &self,
        position: &mut G::Position,
        expert: &mut Option<Thinker<G>>,
        dice: &mut impl Dice,
        watcher: &mut impl Watcher,
    ) -> Option<Outcome> {
        match self.game.next(position) {
            Next::End(outcome) => return Some(outcome),
            Next::Roll => self.game.roll(position, dice, watcher),
            Next::Decision(side) => {
                let chosen = self.decide(position, side, expert, dice, watcher);
                self.game.make(position, chosen, watcher);
            }
        }
        None
    }

    /// The move of the side that is to decide: the expert's if it has that seat, and else its script's.
    #[inline(always)]
    pub fn decide(
        &self,
        position: &G::Position,
        side: usize,
        expert: &mut Option<Thinker<G>>,
        dice: &mut impl Dice,
        watcher: &mut impl Watcher,
    ) -> G::Move {
        match expert.as_mut().and_then(|expert| expert.choose(position, side)) {
            Some(chosen) => chosen,
            None => self.game.choose(position, dice, watcher),
        }
    }

    /// The expert, if the scenario seats it and it was not stopped while preparing.
    pub fn expert_in_play(&self, stop: &AtomicBool) -> Option<Arc<Expert>> {
        self.game.outline().has_expert().then(|| self.expert.get(&self.game, stop))?
    }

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

impl<G: Game> AnyGame for Seated<G> {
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

    fn describe_start(&self) -> String {
        self.game.describe(self.start(0))
    }

    fn details(&self, tally: &Tally) -> Vec<Section> {
        self.game.details(tally)
    }

    #[cfg(test)]
    fn check_conformance(&self) {
        super::conformance::check(&self.game);
    }

    fn levers(&self, keys: Keys) -> Result<Levers> {
        self.game.levers(keys)
    }
}
