//! The `expert` policy, for any game: a net learns what positions are worth by playing the match-up, and each move
//! is chosen by looking a roll ahead on those values.
//!
//! It learns on dice of its own and plays on none, so its move depends on the match-up and the position alone.

mod features;
mod net;
mod think;
mod train;

pub use features::Features;
pub use think::{Depth, Thinker};
pub(super) use train::{Schooling, train};

use super::Seats;
use super::skilled::Skilled;
use net::Net;
use std::sync::Arc;

/// What the expert has learnt of one match-up.
pub struct Expert {
    net: Net,
    seats: Seats,
    /// The `skilled` whom it has learnt to play against.
    rivals: Option<Arc<Skilled>>,
    /// Between two sides, one's score is what the other's is not, so the net gives the first's alone.
    is_head_to_head: bool,
}

impl Expert {
    /// The output of the net that bears on a side, and 1 or -1 as the side wants it high or low.
    fn output_for(&self, side: usize) -> (usize, f32) {
        if self.is_head_to_head { (0, if side == 0 { 1.0 } else { -1.0 }) } else { (side, 1.0) }
    }
}
