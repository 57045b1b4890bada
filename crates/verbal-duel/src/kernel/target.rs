//! Whom an opener takes on, among more than two sides.

use super::state::LaneState;
use crate::read::Aim;
use retort_engine::dice::Stream;
use retort_engine::lanes::{Lanes, Mask, vectorized};

impl<V: Lanes> LaneState<'_, '_, V> {
    /// Sets the listener in `lanes`. Until then it is the one just beaten, who stays if nobody else is left.
    pub fn find_opponents(&mut self, me: usize, lanes: V::Mask) {
        vectorized!(self.simd, {
            let (mut opponent, mut one_is_open, mut asked) = (self.now.listener, self.nowhere(), self.nowhere());
            for side in (0..self.sides.len()).filter(|side| *side != me) {
                let is_open = lanes & self.is_open(side);
                opponent.set_where(is_open, self.splat(side as i32));
                (asked, one_is_open) = (asked | (one_is_open & is_open), one_is_open | is_open);
            }
            let plans = self.plans;
            let mut rules = plans[me].target.iter();
            while asked.any() {
                let rule = rules.next();
                let (target, mut fired) = self.aim(me, rule.map_or(Aim::Weakest, |rule| rule.action), asked);
                if let Some(rule) = rule {
                    self.load_facts_between(rule.condition.uses, me, target);
                    fired = self.holds(rule, fired, 0);
                    self.fire(me, rule.number, fired, &mut asked);
                }
                opponent.set_where(fired, target);
                asked = asked & !fired;
            }
            self.now.listener = opponent;
        })
    }

    #[inline(always)]
    pub fn is_open(&self, side: usize) -> V::Mask {
        !(self.sides[side].is_out | self.now.listener.is(self.splat(side as i32)))
    }

    /// How much `aim` wants a side: 0 if it cannot have it.
    #[inline(always)]
    fn appeal(&self, aim: Aim, side: usize) -> V {
        let appeal = match aim {
            Aim::Weakest => self.splat(V::MAX) - self.sides[side].determination,
            Aim::Strongest => self.sides[side].determination,
            Aim::Any => self.splat(1),
            Aim::Side(named) => self.splat((side == named).into()),
        };
        V::select(self.is_open(side), appeal, self.splat(0))
    }

    /// The side aimed at, a tie going to chance, and the lanes of `asked` in which there is one.
    #[inline(always)]
    fn aim(&mut self, me: usize, aim: Aim, asked: V::Mask) -> (V, V::Mask) {
        let (zero, one, others) = (self.splat(0), self.splat(1), (0..self.sides.len()).filter(|side| *side != me));
        let (mut most, mut tied, mut target) = (zero, zero, zero);
        for side in others.clone() {
            most = most.max(self.appeal(aim, side));
        }
        for side in others.clone() {
            tied.add_where(self.appeal(aim, side).is(most), one);
        }
        let found = asked & most.above(zero);
        let ways = tied.only_where(found & tied.above(one));
        let mut pick = self.dice[Stream::luck(me)].roll(self.simd, &ways).max(one);
        for side in others {
            let is_tied = self.appeal(aim, side).is(most);
            target.set_where(is_tied & pick.is(one), self.splat(side as i32));
            pick.sub_where(is_tied, one);
        }
        (target, found)
    }
}
