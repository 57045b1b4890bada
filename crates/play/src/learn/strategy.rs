//! What a learner knows of one match-up.

use super::Seats;
use super::fit::Fitted;
use super::quantised::Quantised;
use crate::numbering::Numbering;
use crate::state::Position;
use rustc_hash::FxHashMap;
use std::sync::{Arc, RwLock};

/// What positions are worth.
pub enum Values {
    Exact(Exact),
    Network(Quantised),
}

pub struct Strategy {
    pub(super) values: Values,
    /// The sides that it takes to play their best.
    pub(super) seats: Seats,
    /// For an expert: the `skilled` whom it has learnt to meet, and where she sits. Other sides follow their scripts.
    pub(super) rival: Option<(Arc<Strategy>, Seats)>,
    /// How many rolls it looks through before it asks the network.
    pub(super) rolls: u8,
    /// A move must look this much better than the default script's.
    pub(super) margin: f64,
    pub(super) trained: Option<Trained>,
    /// The secret choices met so far, by their packed positions. Each is dear to work out.
    pub(super) mixes: RwLock<FxHashMap<Vec<u8>, Arc<Mixes>>>,
}

/// What a variant's training starts from, and how far this one's got.
#[derive(Clone)]
pub(super) struct Trained {
    pub fitted: Fitted,
    /// The root mean square of how far a position's value is from what one look ahead says.
    pub residual: f64,
    /// How many practice duels lie behind it.
    pub duels: u64,
}

/// Each side's mix at a secret choice, as running totals of weights.
pub(super) struct Mixes {
    pub totals: [Vec<u32>; 2],
    pub work: u64,
}

impl Strategy {
    pub(super) fn new(values: Values, seats: Seats, rival: Option<(Arc<Self>, Seats)>) -> Self {
        Self { values, seats, rival, rolls: 0, margin: 0.0, trained: None, mixes: RwLock::default() }
    }

    pub fn is_exact(&self) -> bool {
        matches!(self.values, Values::Exact(_))
    }
}

/// What each move or roll still to come takes off a score. Of equal moves, that picks one that gets on with the game.
const DELAY_COST: f64 = 1e-8;

/// The solver's values for every position of a small game.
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
