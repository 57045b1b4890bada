//! Triggers, in every lane. The twin of `house`.

use super::facts::About;
use super::state::{LaneState, Moment};
use crate::read::{Event, Fact};
use crate::rules::{Deed, MAX_AMOUNT};
use retort_engine::kernel::LaneDice;
use retort_engine::lanes::{Facts, Lanes, Mask, gather, vectorized};
use retort_engine::stats::Tally;
use retort_house::{LaneScene, Verdicts};
use retort_language::limits::RULE;

struct View<'a, 'b, 'c, V: Lanes> {
    state: &'a mut LaneState<'b, 'c, V>,
    me: usize,
    moment: &'a mut Moment<V>,
}

impl<V: Lanes> LaneState<'_, '_, V> {
    /// Fires her triggers on an event.
    #[inline(always)]
    pub fn on(&mut self, event: Event, me: usize, moment: &mut Moment<V>, lanes: V::Mask) -> Verdicts<V> {
        let triggers = &self.encounter.triggers;
        if !triggers.are_on(event) || !lanes.any() {
            return Verdicts::none(self.simd);
        }
        triggers.fire_on_lanes(self.simd, (me, event), &mut View { state: self, me, moment }, lanes)
    }

    /// The damage after the attacker's triggers on a hit, and then her target's.
    pub fn on_damage(&mut self, me: usize, damage: V, hits: V::Mask) -> V {
        vectorized!(self.simd, {
            let moment = &mut Moment { damage, ..self.rolled.expect("a hit follows a check") };
            self.on(Event::Hit, me, moment, hits);
            let target = std::mem::replace(&mut moment.check.target, self.splat(me as i32));
            for foe in self.foes(me) {
                self.on(Event::Hurt, foe, moment, hits & self.names(target, foe));
            }
            moment.damage
        })
    }

    pub fn on_round(&mut self, lanes: V::Mask) {
        vectorized!(self.simd, {
            let mut moment = Moment::of(&self.blank(), self.splat(0));
            for member in 0..self.states.len() {
                self.on(Event::Round, member, &mut moment, lanes & self.stands(member));
            }
        })
    }
}

impl<V: Lanes> LaneScene<V, Option<usize>> for View<'_, '_, '_, V> {
    #[inline(always)]
    fn concerns(&self, power: &Option<usize>) -> V::Mask {
        match power {
            Some(held) => self.state.names(self.moment.check.held, *held),
            None => !self.state.nowhere(),
        }
    }

    fn fact(&self, place: usize) -> V {
        let (state, moment, check) = (&*self.state, &*self.moment, &self.moment.check);
        vectorized!(state.simd, {
            match Fact::ALL.get(place) {
                Some(Fact::Skill) => {
                    let words = &state.encounter.skills.words;
                    let word = gather!(state.simd, check.skill, skill in 0..words.len() => state.splat(words[skill]));
                    V::select(state.is(check, Deed::Use), state.splat(-1), word)
                }
                Some(Fact::Roll) => moment.roll,
                Some(Fact::Failed) => state.splat(1).only_where(moment.needed.above(moment.roll)),
                Some(Fact::Bonus) => moment.bonus,
                Some(Fact::Damage) => moment.damage,
                _ => {
                    state.fact(&About { me: self.me, check, among: 0..state.states.len(), is_preparing: false }, place)
                }
            }
        })
    }

    fn set(&mut self, place: usize, value: V, lanes: V::Mask) {
        let (state, moment, me) = (&mut *self.state, &mut *self.moment, self.me);
        vectorized!(state.simd, {
            let (encounter, fact) = (state.encounter, Fact::ALL.get(place));
            let (dice, counters) = (&encounter.rules.dice, &encounter.triggers.counters);
            let (bonus, amount) = (value.clamp(-RULE, RULE), value.max(state.splat(0)));
            let is_targets = match fact {
                Some(Fact::MyHp | Fact::MyBonus) => false,
                Some(Fact::TargetHp | Fact::TargetBonus) => true,
                None => counters.is_theirs(place),
                Some(Fact::MyTemporaryHp) => {
                    let most = state.states[me].temporary_hp.max(state.splat(MAX_AMOUNT));
                    return state.states[me].temporary_hp.set_where(lanes, amount.min(most));
                }
                Some(Fact::Roll) => return moment.roll.set_where(lanes, value.clamp(dice.min, dice.max)),
                Some(Fact::Bonus) => return moment.bonus.set_where(lanes, bonus),
                Some(Fact::Damage) => {
                    return moment.damage.set_where(lanes, amount.min(moment.damage.max(state.splat(MAX_AMOUNT))));
                }
                Some(_) => unreachable!("no event may change it"),
            };
            for member in if is_targets { 0..state.states.len() } else { me..me + 1 } {
                let lanes = if is_targets { lanes & state.names(moment.check.target, member) } else { lanes };
                if matches!(fact, Some(Fact::MyHp | Fact::TargetHp)) {
                    let (hp, stands) = (value.clamp(1, encounter.members[member].start.hp), state.stands(member));
                    state.states[member].hp.set_where(lanes & stands, hp);
                } else if fact.is_some() {
                    state.states[member].bonus.set_where(lanes, bonus);
                } else {
                    let (min, max) = counters.bounds(place);
                    state.counters[counters.place_for(place, member)].set_where(lanes, value.clamp(min, max));
                }
            }
        })
    }

    #[inline(always)]
    fn roll_again(&mut self, lanes: V::Mask) -> V {
        self.state.roll_dice(self.me, lanes)
    }

    fn parts(&mut self) -> (&mut Facts<V>, &mut LaneDice, &mut Tally) {
        (&mut self.state.facts, &mut self.state.dice, self.state.block.tally)
    }
}
