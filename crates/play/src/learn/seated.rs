//! A game with its players in their seats.

use super::coach::{Course, coach};
use super::expert::{Expert, Schooling, train};
use super::preparations::Preparations;
use super::skilled::{Skilled, Weighing};
use super::{Learnable, Learnt, Players, Practises, School, Seats};
use retort_engine::block::{Adviser, Block, Engine, Fast, Known, OnLanes};
use retort_engine::dice::{Dice, Seeded};
use retort_engine::driver::{Driver, Plays};
use retort_engine::game::{Next, Outcome, Outline, Watcher};
use retort_engine::weights::Menu;
use retort_language::{Error, Result};
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// How long the expert learns for, in features read, and about how many of its duels take as long.
const EXPERT_WORK: u64 = 130_000_000;
const EXPERT_DUELS: u64 = 5_000;
/// The same for `skilled`, in a game without menus: with one side, and with rivals, who are harder to learn about.
const GLANCE_WORK: [u64; 2] = [8_000_000, 24_000_000];
const ASKED_FOR: &str = "it was asked for";

pub struct Seated<G: Learnable> {
    pub game: G,
    /// Its scenario gives it one, if it seats `skilled`.
    pub school: OnceLock<Arc<School>>,
    experts: Preparations<Expert>,
    starts: Vec<G::Position>,
}

impl<G: Learnable> Seated<G> {
    pub fn new(game: G) -> Self {
        Self { starts: game.starts(), game, school: OnceLock::new(), experts: Preparations::default() }
    }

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
        players: &mut Players<G>,
        dice: &mut impl Dice,
        watcher: &mut impl Watcher,
    ) -> Option<Outcome> {
        match self.game.next(position) {
            Next::End(outcome) => return Some(outcome),
            Next::Roll => self.game.roll(position, dice, watcher),
            Next::Decision(side) => {
                let chosen = self.decide(position, side, players, dice, watcher);
                self.game.make(position, chosen, watcher);
            }
        }
        None
    }

    /// The move of the side that is to decide: a learner's if one has that seat, and else its script's.
    #[inline(always)]
    pub fn decide(
        &self,
        position: &G::Position,
        side: usize,
        players: &mut Players<G>,
        dice: &mut impl Dice,
        watcher: &mut impl Watcher,
    ) -> G::Move {
        match players.choose(position, side) {
            Some(chosen) => chosen,
            None => self.game.choose(position, dice, watcher),
        }
    }

    /// One preparation of the learners whom the scenario seats, but for those who are only on the `replaced` sides.
    pub fn learnt(&self, preparation: usize, replaced: Seats, driver: &Driver) -> Result<Learnt> {
        let preparation = preparation % self.preparations(driver);
        self.prepared(preparation..preparation + 1, replaced, driver).ok_or_else(Error::interrupted)
    }

    /// The same with an expert who takes `side` too, and has learnt from these positions on: the match-up's own may
    /// never meet them.
    pub fn learnt_from(&self, positions: &[G::Position], side: usize, driver: &Driver) -> Result<Learnt> {
        let seats = self.seats(|side| side.is_expert).with(side);
        let skilled = self.learnt(0, seats, driver)?.skilled;
        driver.progress.expect_more(EXPERT_DUELS);
        let expert = self.train(positions, seats, skilled.clone(), 0, driver).ok_or_else(Error::interrupted)?;
        Ok(Learnt { expert: Some(Arc::new(expert)), skilled })
    }

    fn preparations(&self, driver: &Driver) -> usize {
        if driver.is_rough { 1 } else { self.game.outline().preparations() }
    }

    fn seats(&self, wanted: fn(&retort_engine::game::Side) -> bool) -> Seats {
        Seats::of(&self.game.outline().sides, wanted)
    }

    /// Sees that all of `wanted` are made, and gives the last.
    fn prepared(&self, wanted: Range<usize>, replaced: Seats, driver: &Driver) -> Option<Learnt> {
        let experts = self.seats(|side| side.is_expert);
        let has_expert = experts.without(replaced) != Seats::NONE;
        let has_skilled = has_expert || self.seats(|side| side.is_skilled).without(replaced) != Seats::NONE;
        let skilled = |wanted| match self.school.get().filter(|_| has_skilled) {
            Some(school) => school.prepare(wanted, driver).map(Some),
            None => Some(None),
        };
        let mut learnt = Learnt { expert: None, skilled: skilled(wanted.clone())? };
        if has_expert {
            let make = |place| self.train(&self.starts, experts, skilled(place..place + 1)?, place, driver);
            learnt.expert = Some(self.experts.get(wanted, EXPERT_DUELS, driver, &make)?);
        }
        Some(learnt)
    }

    fn train(
        &self,
        starts: &[G::Position],
        seats: Seats,
        rivals: Option<Arc<Skilled>>,
        preparation: usize,
        driver: &Driver,
    ) -> Option<Expert> {
        let seed = driver.seed.for_learning(preparation);
        train(&self.game, starts, Schooling { seats, rivals, seed, work: EXPERT_WORK, duels: EXPERT_DUELS }, driver)
    }
}

impl<G: Learnable + Fast> Seated<G> {
    /// Plays a block whose only learner, if any, is its mind.
    fn play_quickly(&self, block: &mut Block) -> OnLanes {
        let lanes = if block.engine == Engine::Scalar { Err(ASKED_FOR) } else { self.game.play_on_lanes(block) };
        lanes.inspect_err(|_| self.play_one_by_one(block, &Learnt::default()))
    }

    fn play_advised(&self, block: &mut Block, learnt: &Learnt, shared: &Mutex<Known>) -> OnLanes {
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut players, mut known) = (Players::new(&self.game, learnt), std::mem::take(&mut *lock()));
        let choose = &mut |at: &_, side| players.choose(at, side).expect("only a skilled side asks");
        let lanes = match block.engine {
            Engine::Scalar => Err(ASKED_FOR),
            _ => self.game.play_advised_on_lanes(block, Adviser { choose, known: &mut known }),
        };
        // Another thread may have begun a list of its own meanwhile.
        if known.len() > lock().len() {
            *lock() = known;
        }
        lanes.inspect_err(|_| self.play_one_by_one(block, learnt))
    }

    #[inline(never)]
    fn play_one_by_one(&self, block: &mut Block, learnt: &Learnt) {
        let (mut position, mut dice) = (self.start(0).clone(), Seeded::new(block.seed, 0));
        let (mut players, is_scripted) = (Players::new(&self.game, learnt), self.game.outline().preparations() == 1);
        players.mind = block.mind.take().or(players.mind);
        players.mind.iter_mut().for_each(|mind| mind.start_block());
        for duel in block.duels.clone() {
            position.clone_from(self.start(duel));
            dice.start(duel);
            players.mind.iter_mut().for_each(|mind| mind.duel = (duel - block.duels.start) as u32);
            self.report_start(&position, block.tally);
            let outcome = loop {
                if is_scripted {
                    self.game.play_on(&mut position, &mut dice, block.tally);
                }
                if let Some(outcome) = self.advance(&mut position, &mut players, &mut dice, block.tally) {
                    break outcome;
                }
            };
            block.duel_ended(duel, outcome, self.standings(&position));
        }
        block.mind = players.mind;
    }
}

impl<G: Learnable + Fast> Plays for Seated<G> {
    fn outline(&self) -> &Outline {
        self.game.outline()
    }

    fn prepare(&self, driver: &Driver) -> bool {
        self.prepared(0..self.preparations(driver), Seats::NONE, driver).is_some()
    }

    fn play(&self, driver: &Driver, block: &mut Block) -> OnLanes {
        let learnt = self.learnt(block.preparation, Seats::NONE, driver).unwrap_or_default();
        match (&learnt.expert, learnt.skilled.as_deref()) {
            (None, None) => {}
            (None, Some(Skilled::Weights(weighing))) => block.mind = Some(weighing.mind()),
            (None, Some(Skilled::Glance(_, known))) => return self.play_advised(block, &learnt, known),
            (Some(_), _) => {
                self.play_one_by_one(block, &learnt);
                return Err("`expert` plays ahead from each position");
            }
        }
        self.play_quickly(block)
    }
}

impl<G: Learnable + Fast> Practises for Seated<G> {
    fn menus(&self) -> Vec<Menu> {
        self.game.menus()
    }

    fn practise(&self, from: Option<&Skilled>, course: Course, preparation: usize, driver: &Driver) -> Option<Skilled> {
        let menus = self.game.menus();
        if menus.is_empty() {
            let (seats, seed) = (self.seats(|_| true), driver.seed.for_learning(preparation));
            let work = GLANCE_WORK[usize::from(self.game.outline().sides.len() > 1)];
            let schooling = Schooling { seats, rivals: None, seed, work, duels: course.duels() };
            return train(&self.game, &self.starts, schooling, driver).map(|it| Skilled::Glance(it, Mutex::default()));
        }
        let pupil = Weighing::new(menus, if let Some(Skilled::Weights(from)) = from { Some(from) } else { None });
        let play = |block: &mut Block| _ = self.play_quickly(block);
        coach(pupil, self.game.outline(), course, preparation, driver, &play).map(Skilled::Weights)
    }
}
