//! A game with its players in their seats.

use super::Learnable;
use super::expert::{Expert, LazyExpert, Thinker};
use retort_engine::dice::Dice;
use retort_engine::game::{Next, Outcome, Watcher};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub struct Seated<G: Learnable> {
    pub game: G,
    expert: LazyExpert,
    starts: Vec<G::Position>,
}

impl<G: Learnable> Seated<G> {
    pub fn new(game: G) -> Self {
        Self { starts: game.starts(), game, expert: LazyExpert::default() }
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
}
