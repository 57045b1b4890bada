//! A game with its type hidden, so that nothing downstream knows which rules it is asking about.

use crate::expect::Expectation;
use crate::explained::{Described, Explained};
use crate::learn::Seats;
use crate::plain::Plain;
use crate::plan::{Playouts, Rules};
use crate::seated::Seated;
use crate::solve::{ConcedeChart, Judge, Limits};
use crate::state::{Observer, State};
use crate::typed::{Typed, erase};
use retort_engine::block::{Block, Engine, Fast, OnLanes};
use retort_engine::dice::Seeded;
use retort_engine::driver::{Driver, Plays};
use retort_engine::game::{Game, Next, Outline, Watcher};
use retort_language::Result;
use std::sync::Arc;

/// What the engine is called that plays where a learner is seated.
pub(crate) const LEARNER: &str = "learner's";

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
    pub game: Arc<dyn Described>,
    #[doc(hidden)]
    pub loaded: Arc<dyn AnyGame>,
    #[doc(hidden)]
    pub seated: Arc<Seated>,
}

/// What is done on the game's own type of position.
pub trait AnyGame: Send + Sync {
    /// Plays a block in which every side follows a script.
    fn play(&self, block: &mut Block) -> OnLanes;
    /// For a side whose seat a learner has.
    fn playouts<'a>(&'a self, side: usize, driver: &'a Driver) -> Result<Playouts<'a>>;
    /// The rule system's chart for such a side, if it has one. With no `plan`, hers is `measured`.
    fn concede_chart(
        &self,
        side: usize,
        plan: Option<&Rules>,
        limits: Limits,
        driver: &Driver,
    ) -> Result<Option<ConcedeChart>>;
}

struct Loaded<G: Game> {
    game: Arc<G>,
    starts: Vec<G::Position>,
    seated: Arc<Seated>,
}

impl Matchup {
    /// Wraps a rule system's game.
    pub fn new(game: impl Game) -> Self {
        Self::of(Plain(game))
    }

    /// Wraps a game that has quick ways and words of its own.
    #[doc(hidden)]
    pub fn of(game: impl Explained + Fast) -> Self {
        let (starts, game) = (game.starts(), Arc::new(game));
        let seated = Arc::new(Seated::new(starts.iter().map(|at| Typed::boxed(&game, at.clone())).collect()));
        let loaded = Arc::new(Loaded { game: game.clone(), starts, seated: seated.clone() });
        Self { title: String::new(), players: Vec::new(), expectations: Vec::new(), game, loaded, seated }
    }

    #[doc(hidden)]
    pub fn outline(&self) -> &Outline {
        self.seated.outline()
    }
}

impl Plays for Matchup {
    fn outline(&self) -> &Outline {
        self.seated.outline()
    }

    fn prepare(&self, driver: &Driver) -> Result<Option<u64>> {
        self.seated.learnt(Seats::NONE, driver).map(|learnt| (!learnt.is_empty()).then_some(learnt.duel_work))
    }

    fn play(&self, driver: &Driver, block: &mut Block) -> OnLanes {
        let learnt = self.seated.learnt(Seats::NONE, driver).unwrap_or_default();
        if learnt.is_empty() {
            return self.loaded.play(block);
        }
        self.seated.play_learners(block, &learnt);
        Ok(LEARNER)
    }
}

impl<G: Explained + Fast> Loaded<G> {
    /// The scalar engine.
    #[inline(never)]
    fn play_one_by_one(&self, block: &mut Block) {
        let (game, mut at, mut dice) = (&*self.game, self.starts[0].clone(), Seeded::new(block.seed, 0));
        let sides = 0..game.outline().sides.len();
        for duel in block.duels.clone() {
            at.clone_from(match &self.starts[..] {
                [only] => only,
                starts => &starts[(duel % starts.len() as u64) as usize],
            });
            dice.start(duel);
            if !game.outline().start_is_rolled {
                block.tally.step_ended(0, sides.clone().map(|side| game.standing(&at, side)));
            }
            let outcome = loop {
                game.play_on(&mut at, &mut dice, block.tally);
                match game.next(&at) {
                    Next::End(outcome) => break outcome,
                    Next::Roll => game.roll(&mut at, &mut dice, block.tally),
                    Next::Decision(_) => {
                        let chosen = game.choose(&at, &mut dice, block.tally);
                        game.make(&mut at, chosen, block.tally);
                    }
                }
            };
            block.duel_ended(duel, outcome, sides.clone().map(|side| game.standing(&at, side)));
        }
    }
}

impl<G: Explained + Fast> AnyGame for Loaded<G> {
    fn play(&self, block: &mut Block) -> OnLanes {
        let lanes =
            if block.engine == Engine::Scalar { Err("it was asked for") } else { self.game.play_on_lanes(block) };
        lanes.inspect_err(|_| self.play_one_by_one(block))
    }

    fn playouts<'a>(&'a self, side: usize, driver: &'a Driver) -> Result<Playouts<'a>> {
        Playouts::new(&self.seated, side, self.game.choices(side).into_iter().map(erase).collect(), driver)
    }

    fn concede_chart(
        &self,
        side: usize,
        plan: Option<&Rules>,
        limits: Limits,
        driver: &Driver,
    ) -> Result<Option<ConcedeChart>> {
        let playouts = self.playouts(side, driver)?;
        let typed = |at: &G::Position| Typed { game: self.game.clone(), at: at.clone() };
        let planned = &|at: &G::Position| {
            let (at, mut dice) = (typed(at), Seeded::new(driver.seed, 0));
            let planned = plan.and_then(|it| playouts.follow(it, &at.copy()));
            at.decode(planned.unwrap_or_else(|| at.choose(&mut dice, &mut Observer::Nobody)))
        };
        let weigh = &|choices: &[(G::Position, Vec<G::Move>)], bytes| {
            let (positions, mut all) = (Vec::from_iter(choices.iter().map(|(at, _)| typed(at).copy())), Vec::new());
            for (at, (_, moves)) in positions.iter().zip(choices) {
                all.extend(moves.iter().map(|it| (at, Typed::<G>::of(&**at).encode(*it))));
            }
            self.seated.weigh(side, &all, bytes, limits, driver)
        };
        self.game.concede_chart(&Judge { side, planned, weigh })
    }
}
