//! A position with its game's type hidden, as OpenSpiel's `State` is. The learners, the solver and the table are
//! written on this, and so are compiled once for all games.

mod watchers;

pub use watchers::{Narrator, Noted, Observer};

use crate::features::Features;
use crate::learnable::Secret;
use crate::tracks::Tracker;
use crate::turn::{Steps, Turn};
use retort_engine::dice::{Dice, Enumerated, Seeded};
use retort_engine::game::{Next, Outline, Watcher};
use retort_language::Result;
use retort_language::keys::Keys;
use std::any::Any;
use std::ops::Range;

pub type Position = Box<dyn State>;

/// A game's own move, as a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move(pub(crate) u64);

/// Where a method has no comment, it is the one of that name in `Game`, `Learnable` or `Explained`.
pub trait State: Any + Send + Sync {
    fn outline(&self) -> &Outline;
    fn alike_steps(&self) -> Option<Range<i32>>;
    fn rolls_to_look_through(&self) -> u8;

    fn copy(&self) -> Position;
    fn copy_from(&mut self, other: &dyn State);
    fn next(&self) -> Next;
    fn standing(&self, side: usize) -> i32;
    fn grade(&self) -> Option<usize>;
    /// Makes `key` its bytes. Steps past `last_step` are written as it, so that they merge.
    fn pack(&self, last_step: i32, key: &mut Vec<u8>);
    /// Gives the count of bytes that it read.
    fn unpack(&mut self, key: &[u8]) -> usize;

    fn moves(&self) -> Vec<Move>;
    fn sensible_moves(&self, moves: &mut Vec<Move>);
    fn is_minor(&self) -> bool;
    fn list(&self) -> Option<&'static str>;
    fn secret(&self) -> Option<Secret<Position>>;
    fn features(&self, features: &mut Features);

    /// For looking ahead: makes a move that nobody watches.
    fn apply(&mut self, chosen: Move) -> Noted;
    /// Makes this what follows `from` after a move.
    fn follow_move(&mut self, from: &dyn State, chosen: Move) -> Noted;
    /// The same after a roll, or after a script's choice.
    fn follow_chance(&mut self, from: &dyn State, dice: &mut Enumerated) -> Noted;
    /// The move that the deciding side's script makes on these dice.
    fn by_script(&self, dice: &mut Enumerated) -> (Move, Noted);

    fn roll(&mut self, dice: &mut dyn Dice, observer: &mut Observer);
    fn choose(&self, dice: &mut dyn Dice, observer: &mut Observer) -> Move;
    fn make(&mut self, chosen: Move, observer: &mut Observer);

    fn describe(&self) -> String;
    fn name_move(&self, chosen: Move) -> String;
    fn typed_position(&self, keys: Keys) -> Result<Position>;
    fn tracks(&mut self, tracker: &mut Tracker);
    fn turn(&self) -> Turn;
    fn call(&mut self, dice: &mut dyn Dice);
    fn steps(&self, chosen: Move) -> Steps;
    fn drawn(&self, chosen: Move, dice: &mut Seeded) -> Move;
    fn own_advice(&self, dice: &mut Seeded) -> Option<(f64, Option<Move>)>;
}

impl Clone for Position {
    fn clone(&self) -> Self {
        self.copy()
    }

    fn clone_from(&mut self, other: &Self) {
        self.copy_from(&**other);
    }
}

impl dyn State {
    pub fn after(&self, chosen: Move) -> Position {
        let mut after = self.copy();
        after.apply(chosen);
        after
    }

    /// At a secret choice: whether this side is asked first (0) or second (1), and the position before both.
    #[inline]
    pub fn unseen(&self) -> Option<(usize, Position)> {
        self.secret().map(|secret| if let Secret::Second(before) = secret { (1, before) } else { (0, self.copy()) })
    }

    pub fn standings(&self) -> impl Iterator<Item = i32> {
        (0..self.outline().sides.len()).map(|side| self.standing(side))
    }

    pub fn report_start(&self, observer: &mut Observer) {
        if !self.outline().start_is_rolled {
            observer.step_ended(0, self.standings());
        }
    }

    /// The move that the deciding side's script makes, unless it leaves that to chance.
    pub fn sure_move(&self) -> Option<Move> {
        let mut dice = Enumerated::default();
        Some(self.by_script(&mut dice).0).filter(|_| dice.is_untouched())
    }

    /// Whether a side that is `skilled` but for some lines of her own has this decision made by those.
    pub fn keeps_to_a_line(&self, side: usize) -> bool {
        let seat = &self.outline().sides[side];
        seat.has_lines_and_skill()
            && (self.by_script(&mut Enumerated::default()).1.has_fired
                || self.list().is_some_and(|list| seat.whole_lists.contains(&list)))
    }
}
