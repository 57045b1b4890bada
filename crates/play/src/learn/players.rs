//! The learners at one table, and one thread's working space for them.

use super::player::{Depth, Player};
use super::{Seats, Strategy};
use crate::state::{Move, Observer, Position};
use retort_engine::dice::{Dice, Seeded, Stream};
use retort_engine::game::{Next, Outcome, Outline};
use retort_engine::stats::{Luck, PlayError};
use std::sync::Arc;

/// When a roll's luck is measured, its falls are grouped until each has this chance.
const LUCK_GRAIN: f64 = 1.0 / 6.0;

/// Whichever learners a match-up seats.
#[derive(Clone, Default)]
pub struct Learnt {
    /// Each with the sides that it decides for. The expert comes first.
    pub(crate) learners: Vec<(Arc<Strategy>, Seats)>,
    pub(crate) error: PlayError,
    pub(crate) duel_work: u64,
}

#[derive(Default)]
pub struct Players<'a>(Vec<(Player<'a>, Seats)>);

impl Learnt {
    pub fn is_empty(&self) -> bool {
        self.learners.is_empty()
    }

    pub fn is_exact(&self) -> bool {
        self.learners.iter().all(|(strategy, _)| strategy.is_exact())
    }

    /// The same with these sides left to their scripts.
    pub fn without(&self, sides: Seats) -> Self {
        let learners = self.learners.iter().map(|(strategy, seats)| (strategy.clone(), seats.without(sides)));
        Self { learners: learners.filter(|(_, seats)| *seats != Seats::NONE).collect(), ..*self }
    }
}

impl<'a> Players<'a> {
    pub fn new(outline: &Outline, learnt: &'a Learnt) -> Self {
        Self(learnt.learners.iter().map(|(strategy, seats)| (Player::new(outline, strategy), *seats)).collect())
    }

    /// The learner whose decision this is, unless it is a script's.
    pub fn deciding(&mut self, at: &Position, side: usize) -> Option<&mut Player<'a>> {
        self.of(side).filter(|player| player.is_open(at, side))
    }

    /// The learner who has this seat.
    pub fn of(&mut self, side: usize) -> Option<&mut Player<'a>> {
        self.0.iter_mut().find(|(_, seats)| seats.has(side)).map(|(player, _)| player)
    }

    /// The move of the side that is to decide: a learner's if it falls to one, and else its script's.
    pub fn decide(&mut self, at: &Position, side: usize, dice: &mut dyn Dice, observer: &mut Observer) -> Move {
        match self.deciding(at, side) {
            Some(player) => player.choose(at, side, dice),
            None => at.choose(dice, observer),
        }
    }

    /// Takes one decision or roll, or gives the outcome if there is none left.
    pub fn advance(&mut self, at: &mut Position, dice: &mut dyn Dice, observer: &mut Observer) -> Option<Outcome> {
        match at.next() {
            Next::End(outcome) => return Some(outcome),
            Next::Roll => at.roll(dice, observer),
            Next::Decision(side) => {
                let chosen = self.decide(at, side, dice, observer);
                at.make(chosen, observer);
            }
        }
        None
    }

    pub fn finish(&mut self, at: &mut Position, dice: &mut dyn Dice, observer: &mut Observer) -> Outcome {
        std::iter::repeat_with(|| self.advance(at, dice, observer)).flatten().next().expect("it repeats for ever")
    }

    /// Plays to the end, and gives each side's luck on the way.
    pub fn finish_for_luck(
        &mut self,
        at: &mut Position,
        dice: &mut Seeded,
        observer: &mut Observer,
    ) -> (Outcome, Vec<Luck>) {
        let mut luck = vec![0.0; at.outline().sides.len()];
        self.start_duel(dice);
        loop {
            if at.next() == Next::Roll {
                self.roll_for_luck(at, &mut luck, dice, observer);
            } else if let Some(outcome) = self.advance(at, dice, observer) {
                return (outcome, luck.into_iter().map(Luck::new).collect());
            }
        }
    }

    /// Makes a roll, and adds its luck to each side's: how much better her position is than the mean of all that could
    /// have come. That has a mean of 0 however poor the values are, so taking it off a result biases nothing.
    pub fn roll_for_luck(&mut self, at: &mut Position, luck: &mut [f64], dice: &mut Seeded, observer: &mut Observer) {
        let Some((player, _)) = self.0.first_mut() else { return at.roll(dice, observer) };
        let (depth, sides) = (Depth::through(0).with_grain(LUCK_GRAIN), luck.len());
        let judged = if sides == 2 { 1 } else { sides };
        for (side, luck) in luck.iter_mut().enumerate().take(judged) {
            *luck -= if player.strategy.is_exact() {
                player.value(at, side, depth)
            } else {
                player.backed_up(at, side, depth)
            };
        }
        at.roll(dice, observer);
        for (side, luck) in luck.iter_mut().enumerate().take(judged) {
            *luck += player.value(at, side, depth);
        }
        if let [first, second] = luck {
            *second = -*first;
        }
    }

    /// Seeds the draws that measuring luck makes, so that they depend on the duel alone.
    pub fn start_duel(&mut self, dice: &Seeded) {
        self.0.iter_mut().take(1).for_each(|(player, _)| player.luck = Some(dice.first_state(Stream::luck(0))));
    }

    pub(super) fn work(&self) -> u64 {
        self.0.iter().map(|(player, _)| player.work).sum()
    }
}
