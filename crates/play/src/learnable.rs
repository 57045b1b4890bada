//! What a game may tell the solver and the learners, to make their work lighter.

use crate::features::Features;
use retort_engine::game::{Game, Next};

/// A decision's place in a choice that two sides make at once.
pub enum Secret<P> {
    /// Neither has chosen.
    First,
    /// The other has chosen. This side may know only the position as it stood before that, which is given.
    Second(P),
}

pub type Codes<M> = (fn(M) -> u64, fn(u64) -> M);

/// Every method has a default that suits any game.
pub trait Learnable: Game {
    /// A move as a number, and back. Without these a move is its place among the legal ones, which is slower, and
    /// [`Self::sensible_moves`] is not asked.
    const CODES: Option<Codes<Self::Move>> = None;

    /// Adds the moves that a learner should weigh. It may leave out any that is plainly worse than another.
    fn sensible_moves(&self, position: &Self::Position, moves: &mut Vec<Self::Move>) {
        self.moves(position, moves);
    }

    /// What the network sees of a position: its state, and the facts that a script may read. Falls of the dice that
    /// the game asked to have merged must look alike. By default: who decides, the standings and the packed numbers.
    fn features(&self, position: &Self::Position, features: &mut Features) {
        features.moment(if let Next::Decision(side) = self.next(position) { side + 1 } else { 0 });
        (0..self.outline().sides.len()).for_each(|side| features.put([self.standing(position, side)]));
        self.pack(position, &mut |number| features.put([number]));
    }

    /// Whether it is a decision among a few moves, such as a reroll, that is judged by the best of them.
    fn is_minor(&self, _: &Self::Position) -> bool {
        false
    }

    /// How many rolls a move is followed through before the network judges it. With none, `features` must show the
    /// roll that is to come.
    fn rolls_to_look_through(&self) -> u8 {
        0
    }

    /// The list of a policy that makes this decision, if there are several.
    fn list(&self, _: &Self::Position) -> Option<&'static str> {
        None
    }

    /// The place among the outline's grades of a position that is an end.
    fn grade(&self, _: &Self::Position) -> Option<usize> {
        None
    }

    /// The steps that all play alike, up to the last allowed, if the step is the first number packed. The solver
    /// searches them as one.
    fn alike_steps(&self) -> Option<std::ops::Range<i32>> {
        None
    }

    /// Which of two secret choices this decision is, if it is one.
    ///
    /// Two sides that choose at once are asked in turn, with nothing between. One move is a whole script. The second
    /// side's legal moves, and their order, do not depend on what the first chose.
    fn secret(&self, _: &Self::Position) -> Option<Secret<Self::Position>> {
        None
    }
}
