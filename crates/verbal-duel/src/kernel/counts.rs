//! The duel's own statistics, counted in every lane.

use super::plan::Pairing;
use super::state::{LaneState, Uses};
use crate::rules::{Counter, End, LOSSES, MemberCounter, TOP_ANTE};
use retort_engine::game::Watcher;
use retort_engine::lanes::{Lanes, Mask};

impl<V: Lanes> LaneState<'_, '_, V> {
    /// Notes that `loser` lost the exchange in these lanes. Where it is not `conceded`, it ended as `otherwise`.
    #[inline(always)]
    pub fn log_loss(&mut self, loser: usize, lanes: V::Mask, conceded: V::Mask, otherwise: End, ante: V) {
        if self.block.is_light {
            return;
        }
        let way = self.splat((Counter::Lost(otherwise, 0).of(0) - Counter::Lost(End::Conceded, 0).of(0)) as i32);
        let loss = ante.min(self.splat(TOP_ANTE)) + way.only_where(!conceded);
        self.sides[loser].losses.push(lanes, loss);
        if self.sides[loser].losses.is_full() {
            self.count_losses(loser);
        }
    }

    /// Few ways of losing are common, so they are counted two at a time: one increment would wait for the last.
    #[inline(never)]
    fn count_losses(&mut self, side: usize) {
        let (side, place) = (&mut self.sides[side], |loss: V::Number| loss.into() as usize);
        let ((pairs, odd), counts) = (side.losses.drain().as_chunks(), &mut side.loss_pairs[..]);
        pairs.iter().for_each(|&[one, other]| counts[place(one)][place(other)] += 1);
        odd.iter().for_each(|&one| counts[place(one)][LOSSES] += 1);
    }

    #[inline(always)]
    pub fn count_pairings(&mut self, side: usize, lanes: V::Mask, pairing: V, count: fn(&mut Uses) -> &mut u64) {
        if !self.block.is_light {
            for (each, uses) in self.plans[side].pairings.iter().zip(&mut self.sides[side].uses) {
                *count(uses) += (lanes & pairing.is(V::splat(self.simd, each.id))).count();
            }
        }
    }

    /// Adds what a side has kept count of to the tally.
    pub fn finish_counts(&mut self, side: usize) {
        self.count_losses(side);
        let (duel, state, tally) = (self.duel, &self.sides[side], &mut *self.block.tally);
        for loss in 0..LOSSES {
            let counts = state.loss_pairs[loss].iter().chain(state.loss_pairs.iter().map(|row| &row[loss]));
            tally.count(Counter::Lost(End::Conceded, 0).of(side) + loss, counts.map(|count| u64::from(*count)).sum());
        }
        for (&Pairing { member, tactic, .. }, uses) in self.plans[side].pairings.iter().zip(&state.uses) {
            tally.count(Counter::Opened(tactic).of(side), uses.opened);
            tally.count(Counter::Raised(tactic).of(side), uses.raised);
            tally.count(Counter::Countered(tactic).of(side), uses.countered);
            tally.count(Counter::Won(tactic).of(side), uses.won);
            if duel.sides[side].is_team {
                tally.count(duel.counter(member, MemberCounter::Checks), uses.opened + uses.raised);
                tally.count(duel.counter(member, MemberCounter::ExchangesWon), uses.won);
            }
        }
    }

    /// The lanes of `asked` where a line fires are counted for it, and are asked no more.
    #[inline(always)]
    pub fn fire(&mut self, side: usize, line: usize, fired: V::Mask, asked: &mut V::Mask) {
        if !self.block.is_light {
            self.block.tally.line_fired_often(side, line, fired.count());
        }
        *asked = *asked & !fired;
    }
}
