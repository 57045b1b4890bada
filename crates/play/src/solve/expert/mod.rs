//! The `expert` policy, for any game: a net learns what positions are worth by playing the match-up, and each move
//! is chosen by looking a roll ahead on those values.
//!
//! It learns on dice of its own and plays on none, so its move depends on the match-up and the position alone.

mod features;
mod net;
mod think;
mod train;

pub use features::Features;
pub(super) use think::Depth;
pub use think::Thinker;
pub(super) use train::train;

use super::Seats;
use crate::solve::Learnable;
use net::Net;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

/// What the expert has learnt of one match-up.
pub struct Expert {
    net: Net,
    seats: Seats,
    /// Between two sides, one's score is what the other's is not, so the net gives the first's alone.
    is_head_to_head: bool,
}

/// The expert of a match-up, prepared when it is first needed.
#[derive(Default)]
pub struct LazyExpert(Mutex<Option<Arc<Expert>>>);

impl LazyExpert {
    /// It is `None` if it was stopped while preparing. It prepares on the calling thread alone, so other threads may
    /// safely wait for it.
    pub fn get<G: Learnable>(&self, game: &G, stop: &AtomicBool) -> Option<Arc<Expert>> {
        let mut prepared = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if prepared.is_none() {
            *prepared = train(game, &game.starts(), Seats::of_experts(game.outline()), stop).map(Arc::new);
        }
        prepared.clone()
    }
}

impl Expert {
    /// The output of the net that bears on a side, and 1 or -1 as the side wants it high or low.
    fn output_for(&self, side: usize) -> (usize, f32) {
        if self.is_head_to_head { (0, if side == 0 { 1.0 } else { -1.0 }) } else { (side, 1.0) }
    }
}
