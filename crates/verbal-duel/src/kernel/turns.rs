//! Who in a team has spoken, and under `team_turns = "everyone"` who must wait.

use super::facts::Check;
use super::plan::Offer;
use super::state::LaneState;
use crate::read::NONE;
use crate::rules::MemberCounter;
use retort_engine::game::Watcher;
use retort_engine::lanes::{Lanes, Mask, vectorized};

impl<V: Lanes> LaneState<'_, '_, V> {
    pub fn note_speakers(&mut self, me: usize, lanes: V::Mask, speaker: V) {
        vectorized!(self.simd, {
            let (side, members) = (&mut self.sides[me], self.duel.sides[me].members.clone());
            for (member, waits) in members.clone().zip(&mut side.waits) {
                *waits = *waits | (lanes & speaker.is(V::splat(self.simd, member as i32)));
            }
            for (member, has_spoken) in members.zip(&mut side.has_spoken).filter(|_| !self.block.is_light) {
                let is_first = lanes & speaker.is(V::splat(self.simd, member as i32)) & !*has_spoken;
                *has_spoken = *has_spoken | is_first;
                self.block.tally.count(self.duel.counter(member, MemberCounter::DuelsSpokenIn), is_first.count());
            }
        })
    }

    /// Where someone is free to make a check. `None` is conceding, which needs nobody.
    #[inline(always)]
    pub fn is_free(&self, me: usize, offer: Option<&Offer>) -> V::Mask {
        let Some(offer) = offer.filter(|_| !self.sides[me].waits.is_empty()) else { return !self.nowhere() };
        let mut all_wait = !self.nowhere();
        for pairing in &offer.pairings {
            all_wait = all_wait & self.sides[me].waits[self.plans[me].pairings[*pairing].teammate];
        }
        !all_wait
    }

    /// Starts a new round of turns where nobody is free to make any of the `legal` checks.
    pub fn start_round_if_stuck(&mut self, me: usize, legal: &Offer, asked: V::Mask) {
        vectorized!(self.simd, {
            let goes_on = !asked | self.is_free(me, Some(legal));
            for waits in &mut self.sides[me].waits {
                *waits = *waits & goes_on;
            }
        })
    }

    /// A check, or where nobody is free to make it the first of `others`; and the lanes of `asked` that have one.
    pub fn or_else(
        &self,
        me: usize,
        is_opening: bool,
        check: &Check<V>,
        others: &[Offer],
        asked: V::Mask,
    ) -> (Check<V>, V::Mask) {
        vectorized!(self.simd, {
            let (mut check, nobody) = (*check, self.splat(NONE as i32));
            for offer in others {
                check.set_where(check.pairing.is(nobody), &self.best_of(me, is_opening, offer));
            }
            (check, asked & !check.pairing.is(nobody))
        })
    }
}
