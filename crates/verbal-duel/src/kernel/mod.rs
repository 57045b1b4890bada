//! The rules of `exchange` and `choose` a second time, for dozens of duels at once. A test holds the two equal.
//!
//! The sides take turns, in every lane together. In its turn a side responds wherever it is being spoken to, and then
//! opens wherever that falls to it; so only one side's script and bonuses are in play at a time. A lane whose duel is
//! over takes the next one that this side opens.

mod audience;
mod bounds;
mod choose;
mod counts;
mod exchange;
mod facts;
mod house;
mod plan;
mod roll;
mod state;

use crate::rules::Duel;
use bounds::Bounds;
use retort_engine::block::Block;
use retort_engine::kernel::Kernel;
use retort_engine::lanes::Lanes;
use state::LaneState;

impl Kernel for Duel {
    const CAN_BE_NARROW: bool = true;

    fn play<V: Lanes>(&self, simd: V::Simd, block: &mut Block) -> bool {
        let Some(bounds) = Bounds::find(self, V::MAX) else { return false };
        let plans = Vec::from_iter((0..self.sides.len()).map(|side| plan::Plan::new(self, side)));
        let mut state = LaneState::<V>::new(simd, self, &plans, bounds, block);
        let mut sides = (0..plans.len()).cycle();
        while let Some(me) = sides.next().filter(|me| state.seat_new_duels(*me)) {
            if !state.take_turn(me) {
                return false;
            }
        }
        (0..plans.len()).for_each(|side| state.finish_counts(side));
        state.record.finish(block);
        true
    }
}
