//! What each name in a condition stands for, in every lane. The twin of `facts`.

use super::state::LaneState;
use crate::read::{Fact, NONE};
use retort_engine::lanes::{Lanes, gather, set_bits, vectorized};

#[derive(Clone, Copy)]
pub(super) struct Check<V: Lanes> {
    pub pairing: V,
    pub total: V,
    pub boosted: V::Mask,
}

impl<V: Lanes> Check<V> {
    #[inline(always)]
    pub fn set_where(&mut self, lanes: V::Mask, other: &Self) {
        self.pairing.set_where(lanes, other.pairing);
        self.total.set_where(lanes, other.total);
        self.boosted = self.boosted | (lanes & other.boosted);
    }
}

/// Nearly every script reads these, and they cost less than a call.
const USUAL: u64 = Fact::Chance.bit() | Fact::Fatal.bit() | Fact::Ante.bit();
/// The loop that rolls sets these.
const OF_THE_ROLL: u64 = Fact::Roll.bit() | Fact::Failed.bit();

/// How far a check has got.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Timing {
    pub is_opening: bool,
    /// It is chosen, and the ante has gone up for it.
    pub is_begun: bool,
}

/// Whose facts they are. A line with no check to make has none.
pub(super) struct About<V: Lanes> {
    pub me: usize,
    pub them: V,
    pub timing: Timing,
    pub check: Option<Check<V>>,
}

impl<V: Lanes> LaneState<'_, '_, V> {
    /// Stores the facts that a line `uses`, for an exchange in which `me` is to speak.
    #[inline(always)]
    pub fn load_facts(&mut self, uses: u64, me: usize, timing: Timing, check: Option<&Check<V>>) {
        if uses & Fact::Chance.bit() != 0 {
            self.facts[Fact::Chance as usize] = self.totals_that_counter(timing, check);
        }
        if uses & Fact::Fatal.bit() != 0 {
            self.facts[Fact::Fatal as usize] = self.is_fatal(me, timing);
        }
        if uses & Fact::Ante.bit() != 0 {
            self.facts[Fact::Ante as usize] = self.ante(timing);
        }
        if uses & !(USUAL | OF_THE_ROLL) != 0 {
            let about = About { me, them: self.listener(me), timing, check: check.copied() };
            self.load_rare_facts(uses & !(USUAL | OF_THE_ROLL), &about);
        }
    }

    #[inline(always)]
    pub fn load_facts_between(&mut self, uses: u64, me: usize, them: V) {
        let timing = Timing { is_opening: true, is_begun: false };
        self.load_rare_facts(uses, &About { me, them, timing, check: None });
    }

    fn load_rare_facts(&mut self, uses: u64, about: &About<V>) {
        vectorized!(self.simd, {
            for fact in set_bits(uses) {
                self.facts[fact] = self.fact(about, fact);
            }
        })
    }

    pub fn fact(&self, about: &About<V>, place: usize) -> V {
        vectorized!(self.simd, {
            let (me, timing, check, zero) = (about.me, about.timing, about.check.as_ref(), self.splat(0));
            let (simd, them, sides) = (self.simd, about.them, 0..self.sides.len());
            let Some(fact) = Fact::ALL.get(place) else {
                let counters = &self.duel.triggers.counters;
                if counters.is_theirs(place) {
                    return gather!(simd, them, side in sides => self.counters[counters.place_for(place, side)]);
                }
                return self.counters[counters.place_for(place, me)];
            };
            match (fact, check) {
                (Fact::Exchange, _) => self.now.exchanges + self.splat(1),
                (Fact::MyDetermination, _) => self.sides[me].determination,
                (Fact::MyStart, _) => self.splat(self.duel.sides[me].start),
                (Fact::MyEdges, _) => self.sides[me].all_edges,
                (Fact::MyBonus, _) => self.sides[me].bonus,
                (Fact::TheirDetermination, _) => gather!(simd, them, side in sides => self.sides[side].determination),
                (Fact::TheirStart, _) => gather!(simd, them, side in sides => self.splat(self.duel.sides[side].start)),
                (Fact::TheirEdges, _) => gather!(simd, them, side in sides => self.sides[side].all_edges),
                (Fact::TheirBonus, _) => gather!(simd, them, side in sides => self.sides[side].bonus),
                (Fact::Ante, _) => self.ante(timing),
                (Fact::Dc | Fact::ConcedeCost | Fact::FailCost, _) if timing.is_opening => zero,
                (Fact::Dc, _) => self.now.dc,
                (Fact::ConcedeCost, _) => self.concede_cost(),
                (Fact::Fatal, _) => self.is_fatal(me, timing),
                (Fact::Against, _) => self.now.tactic,
                (Fact::Opening, _) => self.splat(timing.is_opening.into()),
                (Fact::Tactic, Some(check)) => self.tactic_of(check),
                (Fact::Tactic, None) => self.splat(NONE as i32),
                (Fact::Boosted, Some(check)) => self.splat(1).only_where(check.boosted),
                // No lane holds the chance with edges: conditions work from this and the usable edges.
                (Fact::Chance | Fact::ChanceWithEdges, _) => self.totals_that_counter(timing, check),
                (Fact::FailCost, Some(check)) => {
                    let raise = self.splat(if timing.is_begun { 0 } else { self.duel.rules.raise_ante.0 });
                    let forfeit = self.tactic_of(check).look_up(&self.bounds.effects.loss_on_failure);
                    (self.now.ante + raise + self.now.ante_on_win).max(zero) + forfeit.only_where(check.boosted)
                }
                (Fact::UsableEdges, Some(check)) if self.duel.sides[me].may_reroll => {
                    let own = self.own_edges(me, self.member_of(me, check), self.tactic_of(check));
                    own.for_tactic + own.against + self.sides[me].general_edges
                }
                (Fact::Boosted | Fact::FailCost, None) | (Fact::UsableEdges, _) => zero,
                (Fact::Roll | Fact::Failed, _) => unreachable!("the loop that rolls sets it"),
                (Fact::Bonus | Fact::Conceded, _) => unreachable!("only a trigger knows it"),
            }
        })
    }

    /// It stands for `chance`, which it is on a d20.
    #[inline(always)]
    fn totals_that_counter(&self, timing: Timing, check: Option<&Check<V>>) -> V {
        match check {
            Some(check) => self.duel.rules.dice.totals_on_lanes(self.simd, self.needed(timing.is_opening, check.total)),
            None => self.splat(0),
        }
    }

    #[inline(always)]
    fn is_fatal(&self, me: usize, timing: Timing) -> V {
        if timing.is_opening {
            return self.splat(0);
        }
        self.splat(1).only_where(self.sides[me].determination.at_most(self.concede_cost()))
    }

    #[inline(always)]
    fn ante(&self, timing: Timing) -> V {
        if timing.is_opening && !timing.is_begun { self.splat(0) } else { self.now.ante }
    }
}
