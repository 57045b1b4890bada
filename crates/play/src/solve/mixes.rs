//! Best play at each secret choice that it comes to, in the players' words.

use crate::learnable::Secret;
use crate::numbering::Numbering;
use crate::state::{Move, Position};
use serde::Serialize;

/// So many positions are kept, the earliest first.
const MOST: usize = 1_000;

/// How a side at its best makes one secret choice.
#[derive(Serialize)]
pub struct Mix {
    /// The position before either has chosen: its place among those that were kept, and its description.
    pub number: usize,
    pub position: String,
    pub side: usize,
    /// Each move that it may make, with its chance.
    pub moves: Vec<(String, f64)>,
}

#[derive(Default)]
pub(super) struct Mixes {
    pub all: Vec<Mix>,
    positions: Numbering,
    /// By position and side, whether it is in `all`.
    is_noted: Vec<[bool; 2]>,
}

impl Mixes {
    /// Notes a side's mix, if the choice is secret.
    pub fn add(&mut self, start: &Position, at: &Position, side: usize, mix: &[(Move, f64)]) {
        let mut key = Vec::new();
        match at.secret() {
            None => return,
            Some(Secret::First) => at.pack(i32::MAX, &mut key),
            Some(Secret::Second(before)) => before.pack(i32::MAX, &mut key),
        }
        let number = self.positions.number(&key);
        self.is_noted.resize(self.positions.len(), [false; 2]);
        if number < MOST && !std::mem::replace(&mut self.is_noted[number][side], true) {
            // What no longer matters is not packed, and is told as it was at the start.
            let mut before = start.clone();
            before.unpack(&key);
            let moves = mix.iter().map(|(chosen, chance)| (at.name_move(*chosen), *chance)).collect();
            let place = self.all.partition_point(|it| (it.number, it.side) < (number, side));
            self.all.insert(place, Mix { number, position: before.describe(), side, moves });
        }
    }
}
