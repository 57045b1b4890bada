//! The triggers of one event, in every lane. The twin of `fire`.

use super::triggers::{Event, Held, Triggers, Verb};
use retort_engine::dice::Stream;
use retort_engine::game::Watcher;
use retort_engine::kernel::LaneDice;
use retort_engine::lanes::{Facts, Lanes, Mask, set_bits, vectorized};
use retort_engine::stats::Tally;
use retort_language::script::{Act, Change, Condition, Expr};

/// As `Scene`.
pub trait LaneScene<V: Lanes, O> {
    fn concerns(&self, only: &O) -> V::Mask;
    fn fact(&self, fact: usize) -> V;
    /// A value that was too large for its lane is at the end of the lane's range.
    fn set(&mut self, fact: usize, value: V, lanes: V::Mask);
    fn roll_again(&mut self, lanes: V::Mask) -> V;
    /// The parts of the kernel that triggers work with. They overwrite its facts.
    fn parts(&mut self) -> (&mut Facts<V>, &mut LaneDice, &mut Tally);
}

/// Where the last `succeed`, `win` or `fail` said which.
#[derive(Clone, Copy)]
pub struct Verdicts<V: Lanes> {
    pub succeeds: V::Mask,
    pub fails: V::Mask,
}

impl<V: Lanes> Verdicts<V> {
    #[inline(always)]
    pub fn none(simd: V::Simd) -> Self {
        Self { succeeds: V::nowhere(simd), fails: V::nowhere(simd) }
    }

    #[inline(always)]
    pub fn set_where(&mut self, lanes: V::Mask, other: &Self) {
        self.succeeds = (self.succeeds & !lanes) | (other.succeeds & lanes);
        self.fails = (self.fails & !lanes) | (other.fails & lanes);
    }

    #[inline(always)]
    pub fn succeed(&self, as_rolled: V::Mask) -> V::Mask {
        self.succeeds | (as_rolled & !self.fails)
    }
}

impl<E: Event, O> Triggers<E, O> {
    /// Takes a holder's triggers in order, and does each one's effects in those of `lanes` where it fires.
    pub fn fire_on_lanes<V: Lanes>(
        &self,
        simd: V::Simd,
        (holder, event): (usize, E),
        scene: &mut impl LaneScene<V, O>,
        lanes: V::Mask,
    ) -> Verdicts<V> {
        vectorized!(simd, {
            let (mut verdicts, mut may_roll_again) = (Verdicts::none(simd), lanes);
            for Held { trigger, only, slot, counter } in self.held[holder].iter().filter(|it| it.trigger.on == event) {
                let mut fired = self.holds(&trigger.condition, lanes & scene.concerns(only), scene);
                if let Some(times) = trigger.times {
                    let so_far = scene.fact(self.counters.mine(*slot));
                    fired = fired & V::splat(simd, times).above(so_far);
                    scene.set(self.counters.mine(*slot), so_far + V::splat(simd, 1), fired);
                }
                if !fired.any() {
                    continue;
                }
                let (facts, dice, tally) = scene.parts();
                tally.count(*counter, fired.count());
                if let Some(own) = &trigger.dice {
                    let stream = Stream::preparation(self.holders[holder].side);
                    facts[self.counters.dice] = dice[stream].fall(simd, &own.falls, &fired);
                }
                for effect in &trigger.effects {
                    let lanes = self.holds(&effect.condition, fired, scene);
                    match &effect.act {
                        Act::Change { fact, how, amount } => {
                            let new = self.changed(simd, scene.fact(*fact), *how, amount, lanes, scene);
                            scene.set(*fact, new, lanes);
                        }
                        Act::Verb(verb) if !trigger.verbs[*verb].rolls_again() => {
                            let fails = if trigger.verbs[*verb] == Verb::Fail { lanes } else { !lanes };
                            verdicts.set_where(lanes, &Verdicts { succeeds: !fails, fails });
                        }
                        Act::Verb(verb) => {
                            let lanes = lanes & may_roll_again;
                            let (first, second) = (scene.fact(E::ROLL), scene.roll_again(lanes));
                            let kept = match trigger.verbs[*verb] {
                                Verb::KeepBetter => first.max(second),
                                Verb::KeepWorse => first.min(second),
                                _ => second,
                            };
                            may_roll_again = may_roll_again & !lanes;
                            scene.set(E::ROLL, kept, lanes);
                        }
                    }
                }
            }
            verdicts
        })
    }

    #[inline(always)]
    fn load_facts<'a, V: Lanes>(&self, uses: u64, scene: &'a mut impl LaneScene<V, O>) -> &'a mut Facts<V> {
        for fact in set_bits(uses & !(1 << self.counters.dice)) {
            scene.parts().0[fact] = scene.fact(fact);
        }
        scene.parts().0
    }

    #[inline(always)]
    fn holds<V: Lanes>(&self, condition: &Condition, asked: V::Mask, scene: &mut impl LaneScene<V, O>) -> V::Mask {
        self.load_facts(condition.uses, scene).holds(condition, asked)
    }

    /// A fact's new value. The few lanes in which the amount overflows are worked out singly.
    #[inline(always)]
    fn changed<V: Lanes>(
        &self,
        simd: V::Simd,
        old: V,
        how: Change,
        amount: &Expr,
        lanes: V::Mask,
        scene: &mut impl LaneScene<V, O>,
    ) -> V {
        let (facts, mut overflowed) = (self.load_facts(amount.uses(), scene), V::nowhere(simd));
        let by = facts.value(amount, &mut overflowed);
        let mut new = match how {
            Change::Set => by,
            Change::Add => old.saturating_add(by),
            Change::Subtract => old.saturating_sub(by),
            Change::Multiply => old.saturating_mul(by),
        };
        (overflowed & lanes).for_each(|lane| {
            let exact = how.apply(old.get(lane), amount.amount(&|fact| facts[fact].get(lane)));
            new.set(lane, exact.clamp(-V::MAX, V::MAX));
        });
        new
    }
}
