//! The solver's values for every position of a small game.

use crate::numbering::Numbering;
use crate::state::Position;

/// What each move or roll still to come takes off a score. Of equal moves, that picks one that gets on with the game.
const DELAY_COST: f64 = 1e-8;

pub struct Exact {
    pub(crate) positions: Numbering,
    /// By position: the first side's score, and the fewest moves and rolls in which best play can end.
    pub(crate) worths: Vec<(f64, u16)>,
    /// Later steps are packed as this one.
    pub(crate) last_step: i32,
}

impl Exact {
    /// There is none for a position that the solver passed through without keeping.
    pub(super) fn value(&self, at: &Position, side: usize, key: &mut Vec<u8>) -> Option<f64> {
        at.pack(self.last_step, key);
        let (first, distance) = self.worths[self.positions.find(key)?];
        Some(if side == 0 { first } else { 1.0 - first } * (1.0 - DELAY_COST * f64::from(distance + 1)))
    }
}
