//! The duel's own statistics, counted in every lane.

use super::state::LaneState;
use crate::rules::{Counter, End, MemberCounter, TOP_ANTE};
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

    #[inline(never)]
    pub fn count_losses(&mut self, side: usize) {
        let mut counts = [0; 256];
        self.sides[side].losses.drain().iter().for_each(|loss| counts[usize::from((*loss).into() as u8)] += 1);
        for (loss, count) in counts.into_iter().enumerate().filter(|(_, count)| *count > 0) {
            self.block.tally.count(Counter::Lost(End::Conceded, 0).of(side) + loss, count);
        }
    }

    /// Counts the lanes by the tactic of their `pairing`, and in a team by its member too.
    #[inline(always)]
    pub fn count_pairings(
        &mut self,
        side: usize,
        lanes: V::Mask,
        pairing: V,
        of_tactic: fn(usize) -> Counter,
        of_member: Option<MemberCounter>,
    ) {
        if self.block.is_light {
            return;
        }
        let of_member = of_member.filter(|_| self.duel.sides[side].is_team);
        for each in &self.plans[side].pairings {
            let count = (lanes & pairing.is(self.splat(each.id))).count();
            self.block.tally.count(of_tactic(each.tactic).of(side), count);
            if let Some(counter) = of_member {
                self.block.tally.count(self.duel.counter(each.member, counter), count);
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
