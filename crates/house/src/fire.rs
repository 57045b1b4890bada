//! An event, and the triggers that it sets off.

use super::triggers::{Event, Held, Holder, Triggers, Verb};
use retort_engine::dice::{Call, Dice, Stream};
use retort_engine::game::Watcher;
use retort_language::script::{Act, Effect};

/// A position, as one holder's triggers see it at one event.
pub trait Scene<O> {
    /// Whether a trigger that is narrowed so has to do with this event.
    fn concerns(&self, only: &O) -> bool;
    fn fact(&self, fact: usize) -> i32;
    /// Sets a fact, as nearly as its bounds allow.
    fn set(&mut self, fact: usize, value: i32);
    /// Rolls the check's dice once more.
    fn roll_again(&self, dice: &mut dyn Dice) -> i32;
}

/// What the last `succeed`, `win` or `fail` said.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Verdict {
    #[default]
    AsRolled,
    Succeeds,
    Fails,
}

impl Verdict {
    pub const ALL: [Self; 3] = [Self::AsRolled, Self::Succeeds, Self::Fails];

    pub fn succeeds(self, as_rolled: bool) -> bool {
        self == Self::Succeeds || (self == Self::AsRolled && as_rolled)
    }
}

impl<E: Event, O> Triggers<E, O> {
    /// Fires a holder's triggers on an event. There must be `dice` if the event [has them](Event::has_dice).
    #[inline(never)]
    pub fn fire(
        &self,
        (holder, event): (usize, E),
        scene: &mut impl Scene<O>,
        mut dice: Option<&mut (dyn Dice + '_)>,
        watcher: &mut impl Watcher,
    ) -> Verdict {
        let (Holder { name: who, side }, mut verdict, mut may_roll_again) =
            (&self.holders[holder], Verdict::AsRolled, true);
        for Held { trigger, only, slot, counter } in self.held[holder].iter().filter(|held| held.trigger.on == event) {
            let (name, fired, mut own_roll) = (&trigger.name, self.counters.mine(*slot), 0);
            let has_times_left = trigger.times.is_none_or(|times| scene.fact(fired) < times);
            if !(has_times_left && scene.concerns(only) && trigger.condition.holds(|fact| scene.fact(fact))) {
                continue;
            }
            if trigger.times.is_some() {
                scene.set(fired, scene.fact(fired) + 1);
            }
            watcher.count(*counter, 1);
            let line = |effect: String| format!("    House rule {name}, for {who}: {effect}.");
            if let Some((own, dice)) = trigger.dice.as_ref().zip(dice.as_deref_mut()) {
                dice.call(&|_| Call::new(format!("House rule {name}, for {who}"), own, 0));
                own_roll = own.roll(dice, Stream::preparation(*side));
                watcher.tell(|| line(format!("{own} comes to {own_roll}")));
            }
            for Effect { condition, act, text } in &trigger.effects {
                let value = |fact: usize| if fact == self.counters.dice { own_roll } else { scene.fact(fact) };
                match act {
                    _ if !condition.holds(value) => {}
                    Act::Change { fact, how, amount } => {
                        let old = scene.fact(*fact);
                        scene.set(*fact, how.apply(old, amount.amount(&value)));
                        watcher.tell(|| line(format!("{text} (from {old} to {})", scene.fact(*fact))));
                    }
                    Act::Verb(verb) if !trigger.verbs[*verb].rolls_again() => {
                        verdict = if trigger.verbs[*verb] == Verb::Fail { Verdict::Fails } else { Verdict::Succeeds };
                        watcher.tell(|| line(text.clone()));
                    }
                    Act::Verb(verb) => {
                        let Some(dice) = dice.as_deref_mut().filter(|_| may_roll_again) else { continue };
                        dice.call(&|_| Call::new(format!("{who} rolls again, by the house rule {name}"), "", 0));
                        let (first, second) = (scene.fact(E::ROLL), scene.roll_again(dice));
                        let kept = match trigger.verbs[*verb] {
                            Verb::KeepBetter => first.max(second),
                            Verb::KeepWorse => first.min(second),
                            _ => second,
                        };
                        may_roll_again = false;
                        scene.set(E::ROLL, kept);
                        watcher.tell(|| line(format!("rolls {first}, then {second}, and keeps {kept}")));
                    }
                }
            }
        }
        verdict
    }
}
