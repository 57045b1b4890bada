//! Best play at each secret choice that it comes to, in the players' words.

use crate::numbering::Numbering;
use crate::state::{Move, Position};

/// So many positions are kept, the earliest first.
const MOST: usize = 1_000;

/// How a side at its best makes one secret choice.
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
}

impl Mixes {
    /// Notes a side's mix, if the choice is secret.
    pub fn add(&mut self, start: &Position, at: &Position, side: usize, mix: &[(Move, f64)]) {
        let Some((_, before)) = at.unseen() else { return };
        let mut key = Vec::new();
        before.pack(i32::MAX, &mut key);
        let number = self.positions.number(&key);
        let found = self.all.binary_search_by_key(&(number, side), |it| (it.number, it.side));
        if let (..MOST, Err(place)) = (number, found) {
            // What no longer matters is not packed, and is told as it was at the start.
            let mut before = start.clone();
            before.unpack(&key);
            let moves = mix.iter().map(|(chosen, chance)| (at.name_move(*chosen), *chance)).collect();
            self.all.insert(place, Mix { number, position: before.describe(), side, moves });
        }
    }
}
