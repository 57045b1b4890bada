//! A game with its players in their seats.

use crate::learn::{Learnt, Player, Players, Seats, Strategy, Task, Training};
use crate::search::solve_whole;
use crate::state::{Observer, Position};
use retort_engine::block::Block;
use retort_engine::dice::Seeded;
use retort_engine::driver::Driver;
use retort_engine::game::{Outcome, Outline};
use retort_language::{Error, Result};
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub struct Seated {
    pub starts: Vec<Position>,
    /// A scenario may give it one that is shared with other loadings of the same text.
    pub(crate) training: OnceLock<Arc<Training>>,
    /// The last that [`Self::skilled_at`] had to work out.
    elsewhere: Mutex<Option<Arc<Strategy>>>,
}

impl Seated {
    pub(crate) fn new(starts: Vec<Position>) -> Self {
        Self { starts, training: OnceLock::new(), elsewhere: Mutex::default() }
    }

    pub fn outline(&self) -> &Outline {
        self.starts[0].outline()
    }

    pub fn start(&self, duel: u64) -> &Position {
        &self.starts[(duel % self.starts.len() as u64) as usize]
    }

    /// Plays one by one, and hands over each duel's standings, by step and then side, with its outcome.
    pub fn trace(&self, driver: &Driver, duels: Range<u64>, each: &mut dyn FnMut(&[i32], Outcome)) {
        let Ok(learnt) = self.learnt(Seats::NONE, driver) else { return };
        let (mut position, mut standings) = (self.start(0).clone(), Vec::new());
        let (mut players, mut dice) = (Players::new(self.outline(), &learnt), Seeded::new(driver.seed, 0));
        for duel in duels {
            position.clone_from(self.start(duel));
            dice.start(duel);
            let observer = &mut Observer::Standings(&mut standings);
            position.report_start(observer);
            let outcome = players.finish(&mut position, &mut dice, observer);
            each(&standings, outcome);
        }
    }

    pub(crate) fn play_learners(&self, block: &mut Block, learnt: &Learnt) {
        let (mut position, mut dice) = (self.start(0).clone(), Seeded::new(block.seed, 0));
        let mut players = Players::new(self.outline(), learnt);
        block.tally.allow_for(learnt.error);
        for duel in block.duels.clone() {
            position.clone_from(self.start(duel));
            dice.start(duel);
            let observer = &mut Observer::Tally(block.tally);
            position.report_start(observer);
            let outcome = if block.takes_luck_off {
                let (outcome, luck) = players.finish_for_luck(&mut position, &mut dice, observer);
                block.tally.add_luck(outcome, &luck);
                block.lucks.extend(luck.iter().filter(|_| block.outcomes.is_some()));
                outcome
            } else {
                players.finish(&mut position, &mut dice, observer)
            };
            block.duel_ended(duel, outcome, position.standings());
        }
    }

    fn task<T>(&self, starts: &[Position], driver: &Driver, learn: impl FnOnce(&Task) -> Option<T>) -> Result<T> {
        let solve = &|seats, others: &Learnt| solve_whole(starts, seats, others, driver);
        learn(&Task { starts, driver, solve }).ok_or_else(Error::interrupted)
    }

    fn training(&self) -> &Training {
        self.training.get_or_init(Arc::default)
    }

    /// The strong player against itself, whoever is seated.
    pub(crate) fn skilled(&self, driver: &Driver) -> Result<Arc<Strategy>> {
        self.task(&self.starts, driver, |task| self.training().skilled(task))
    }

    /// The same for any position. Exact values are only for what can come up from the start, and a GM can leave that.
    pub(crate) fn skilled_at(&self, at: &Position, driver: &Driver) -> Result<Arc<Strategy>> {
        let (skilled, mut last) =
            (self.skilled(driver)?, self.elsewhere.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some(known) = [&skilled].into_iter().chain(&*last).find(|it| Player::new(self.outline(), it).knows(at)) {
            return Ok(known.clone());
        }
        let everyone = Seats::all(&self.outline().sides);
        let found = self.task(std::slice::from_ref(at), driver, |task| task.adapted(&skilled, everyone))?;
        Ok(last.insert(found).clone())
    }

    /// The learners whom the scenario seats. The `replaced` sides are left to their scripts.
    pub(crate) fn learnt(&self, replaced: Seats, driver: &Driver) -> Result<Learnt> {
        let learners = Seats::of(&self.outline().sides, |side| side.is_expert || side.is_skilled);
        if learners.without(replaced) == Seats::NONE {
            return Ok(Learnt::default());
        }
        Ok(self.task(&self.starts, driver, |task| self.training().learnt(task))?.without(replaced))
    }

    /// The same when they have learnt from these positions on, which the match-up's own may never meet. A side among
    /// `best` that follows a script is played by an expert.
    pub(crate) fn learnt_from(&self, positions: &[Position], best: Seats, driver: &Driver) -> Result<Learnt> {
        if !self.outline().has_learners() && best == Seats::NONE {
            return Ok(Learnt::default());
        }
        let skilled = self.skilled(driver)?;
        self.task(positions, driver, |task| task.seat_elsewhere(&skilled, best))
    }
}
