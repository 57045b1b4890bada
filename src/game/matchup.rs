//! A game with its type hidden, so that nothing downstream knows which rules it is asking about.

use super::{Game, Next, Outcome, Outline, Rolls, Story, Watcher, replay};
use crate::Result;
use crate::dice::{Dice, Seed, Seeded};
use crate::findings::Section;
use crate::stats::Tally;
use std::ops::Range;
use std::sync::Arc;

/// A checked scenario, ready to be played.
#[derive(Clone)]
pub struct Matchup {
    pub(crate) title: String,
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
    pub(crate) tally: &'a mut Tally,
    /// If there, it has a place for each duel's outcome.
    pub(crate) outcomes: Option<&'a mut [Outcome]>,
}

/// One virtual call a block; everything under it is compiled for the one game.
pub(crate) trait AnyGame: Send + Sync {
    fn outline(&self) -> &Outline;
    /// Plays a block, and names the engine that did.
    fn play(&self, block: &mut Block) -> &'static str;
    fn replay(&self, seed: Seed, rolls: Rolls) -> Result<Story>;
    fn describe_start(&self) -> String;
    fn details(&self, tally: &Tally) -> Vec<Section>;
}

impl Matchup {
    /// Wraps a rule system's game.
    pub fn new(game: impl Game) -> Self {
        Self { title: String::new(), game: Arc::new(Seated { starts: game.starts(), game }) }
    }

    pub(crate) fn outline(&self) -> &Outline {
        self.game.outline()
    }
}

/// A game with its players in their seats.
pub(crate) struct Seated<G: Game> {
    pub game: G,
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
        dice: &mut impl Dice,
        watcher: &mut impl Watcher,
    ) -> Option<Outcome> {
        match self.game.next(position) {
            Next::End(outcome) => return Some(outcome),
            Next::Roll => self.game.roll(position, dice, watcher),
            Next::Decision(_) => {
                let chosen = self.game.choose(position, dice, watcher);
                self.game.make(position, chosen, watcher);
            }
        }
        None
    }

    fn play_one_by_one(&self, block: &mut Block) {
        let mut position = self.start(0).clone();
        let mut dice = Seeded::new(block.seed, 0);
        for (place, duel) in block.duels.clone().enumerate() {
            position.clone_from(self.start(duel));
            dice.start(duel);
            self.report_start(&position, block.tally);
            let outcome = loop {
                if let Some(outcome) = self.advance(&mut position, &mut dice, block.tally) {
                    break outcome;
                }
            };
            block.tally.duel_ended(duel, outcome, self.standings(&position));
            if let Some(outcomes) = &mut block.outcomes {
                outcomes[place] = outcome;
            }
        }
    }
}

impl<G: Game> AnyGame for Seated<G> {
    fn outline(&self) -> &Outline {
        self.game.outline()
    }

    fn play(&self, block: &mut Block) -> &'static str {
        let lanes = if block.engine == Engine::Scalar || self.outline().has_expert() {
            None
        } else {
            self.game.play_on_lanes(block)
        };
        lanes.unwrap_or_else(|| {
            self.play_one_by_one(block);
            "scalar"
        })
    }

    fn replay(&self, seed: Seed, rolls: Rolls) -> Result<Story> {
        replay::replay(self, seed, rolls)
    }

    fn describe_start(&self) -> String {
        self.game.describe(self.start(0))
    }

    fn details(&self, tally: &Tally) -> Vec<Section> {
        self.game.details(tally)
    }
}
