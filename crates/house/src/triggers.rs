//! Triggers, read and checked, and handed to those who hold them.

use super::counters::Counters;
use super::dice::HouseDice;
use crate::{Word, words};
use retort_language::keys::{ByName, Keys, Name, Whole};
use retort_language::script::{Act, Condition, Effect, Effects, Vocabulary, read_condition};
use retort_language::{Result, limits, sort_by_key};
use schemars::JsonSchema;
use serde::Deserialize;
use std::sync::Arc;

/// On an event, if a condition holds, it does its effects.
#[derive(Clone, Deserialize, JsonSchema)]
pub struct TriggerKeys {
    /// What it does, in a sentence for the worksheet.
    pub about: Option<String>,
    /// The event, such as "roll".
    pub on: Name,
    /// A condition, such as "roll == 20".
    #[serde(rename = "if")]
    pub condition: Option<String>,
    /// Its effects, in order, such as ["ante *= 2", "win"].
    #[serde(rename = "do")]
    #[expect(dead_code, reason = "the language's reader takes them from the keys")]
    effects: Vec<String>,
    /// How often it can fire in one contest.
    pub times: Option<Whole<1, 100>>,
    /// Dice that are rolled when it fires. Its effects read their total as `dice`.
    pub dice: Option<HouseDice>,
}

words! {
    /// An effect that is not a change to a number.
    enum Verb: "effect" {
        RollAgain = "roll again",
        KeepBetter = "roll again keep better",
        KeepWorse = "roll again keep worse",
        Succeed = "succeed",
        Fail = "fail",
        Win = "win",
    }
}

impl Verb {
    pub(super) fn rolls_again(self) -> bool {
        matches!(self, Self::RollAgain | Self::KeepBetter | Self::KeepWorse)
    }
}

/// A system's events, and what a trigger may do on each. Facts go by their places.
pub trait Event: Word {
    /// The fact that is the total of a check's dice, and the event at which they have just fallen.
    const ROLL: usize;
    const ON_ROLL: Self;
    /// Those that always come with a roll, so that a trigger may roll too.
    const WITH_DICE: &[Self];
    /// Those on which a trigger may `win`.
    const WINNING: &[Self] = &[];
    /// Those that have no other party, whose counters could be named.
    const ALONE: &[Self] = &[];

    fn reach(fact: usize) -> Reach<Self>;

    fn knows(self, fact: usize) -> bool {
        Self::reach(fact).read_on.contains(&self)
    }

    fn may_change(self, fact: usize) -> bool {
        Self::reach(fact).changed_on.contains(&self)
    }

    fn allows(self, verb: Verb) -> bool {
        if verb == Verb::Win { Self::WINNING.contains(&self) } else { self == Self::ON_ROLL }
    }

    fn has_other(self) -> bool {
        !Self::ALONE.contains(&self)
    }

    fn has_dice(self) -> bool {
        Self::WITH_DICE.contains(&self)
    }
}

/// The events on which a trigger may read a fact, and those on which it may change it.
pub struct Reach<E: 'static> {
    pub read_on: &'static [E],
    pub changed_on: &'static [E],
}

pub struct Trigger<E> {
    pub name: Name,
    /// What it does, for the worksheet.
    pub about: String,
    pub on: E,
    pub(super) condition: Condition,
    pub(super) effects: Vec<Effect>,
    /// Those that an effect may name by their places.
    pub(super) verbs: Vec<Verb>,
    pub times: Option<i32>,
    pub(super) dice: Option<HouseDice>,
}

/// A trigger in someone's hands. `only` narrows it, as to one tactic.
pub(super) struct Held<E, O> {
    pub trigger: Arc<Trigger<E>>,
    pub only: O,
    /// Where its firings are kept, if it has `times`.
    pub slot: usize,
    /// Its counter in a tally.
    pub counter: usize,
}

type TriggerTable = ByName<TriggerKeys>;

/// A side or a member, as the system has it.
pub struct Holder {
    pub name: String,
    pub side: usize,
}

/// Every holder's triggers.
pub struct Triggers<E, O> {
    pub counters: Counters,
    pub(super) holders: Vec<Holder>,
    /// By holder, in the order in which they fire.
    pub(super) held: Vec<Vec<Held<E, O>>>,
    /// A bit for each event that has a trigger, and for each fact that one reads or changes.
    events: u32,
    uses: u64,
}

impl<E: Event, O> Triggers<E, O> {
    /// The triggers of the table at `keys`, alphabetically. `words` are those that their conditions may use.
    pub fn read(&self, table: &TriggerTable, words: &[String], keys: Keys) -> Result<Vec<Arc<Trigger<E>>>> {
        let keys = keys.key("triggers");
        table.iter().map(|(name, written)| self.trigger(name, written, words, keys.key(name)).map(Arc::new)).collect()
    }

    fn trigger(&self, name: &Name, written: &TriggerKeys, words: &[String], keys: Keys) -> Result<Trigger<E>> {
        name.check_free("a trigger").map_err(|error| keys.blame(error))?;
        let on = E::read(&written.on).map_err(|error| keys.key("on").blame(error))?;
        if written.dice.is_some() && !on.has_dice() {
            let error = keys.key("dice").error(format!("a trigger on `{}` cannot roll dice", on.word()));
            return Err(error.help("roll them on `check`, and keep the total in a counter"));
        }
        let (facts, dice) = (self.counters.facts(&[], 0), self.counters.dice);
        let is_counter = |fact: usize| fact > dice && (on.has_other() || !self.counters.is_theirs(fact));
        let unknown = |fact: &usize| if *fact < dice { !on.knows(*fact) } else { !is_counter(*fact) };
        let mut absent: Vec<usize> = (0..facts.len()).filter(unknown).collect();
        let vocabulary = |absent| Vocabulary { list: on.word(), facts: &facts, absent, words };
        let before_its_dice = absent.clone();
        let condition =
            written.condition.as_ref().map(|text| read_condition(text, &vocabulary(&before_its_dice), keys));
        let condition = condition.transpose().map_err(|error| keys.key("if").blame(error))?;

        absent.retain(|fact| *fact != dice || written.dice.is_none());
        let may_change = |fact: &usize| if *fact < dice { on.may_change(*fact) } else { is_counter(*fact) };
        let targets: Vec<usize> = (0..facts.len()).filter(may_change).collect();
        let verbs: Vec<Verb> = Verb::ALL.iter().copied().filter(|verb| on.allows(*verb)).collect();
        let phrases: Vec<&str> = verbs.iter().map(|verb| verb.word()).collect();
        let effects = Effects { vocabulary: &vocabulary(&absent), targets: &targets, verbs: &phrases };
        let effects = effects.read(keys.key("do"))?;
        if effects.is_empty() {
            return Err(keys.key("do").error("this trigger does nothing").help("give it an effect"));
        }
        Ok(Trigger {
            name: name.clone(),
            about: written.about.clone().unwrap_or_else(|| in_words(written, on.word(), &effects)),
            on,
            condition: condition.unwrap_or_default(),
            effects,
            verbs,
            times: written.times.map(|times| times.0),
            dice: written.dice.clone(),
        })
    }

    pub fn new(counters: Counters) -> Self {
        Self { counters, holders: Vec::new(), held: Vec::new(), events: 0, uses: 0 }
    }

    /// Gives the next holder her triggers. Those that roll again go first, so that the rest see the roll that counts.
    pub fn hand_out(&mut self, holder: Holder, mut triggers: Vec<(Arc<Trigger<E>>, O)>, keys: Keys) -> Result<()> {
        sort_by_key(&mut triggers, |(trigger, _)| {
            !Verb::ALL.iter().any(|verb| verb.rolls_again() && trigger.says(*verb))
        });
        let (mut held, mut slot, mut falls) = (Vec::new(), self.counters.declared.len(), 1_usize);
        for (trigger, only) in triggers {
            self.events |= 1 << trigger.on.place();
            self.uses |= trigger.uses();
            falls = falls.saturating_mul(trigger.dice.as_ref().map_or(1, |dice| dice.falls.len()));
            let slots = usize::from(trigger.times.is_some());
            held.push(Held { trigger, only, slot, counter: 0 });
            slot += slots;
        }
        let excess = [
            (held.len(), limits::TRIGGERS, "triggers"),
            (slot, limits::COUNTERS, "counters and triggers with `times`"),
            (falls, limits::TRIGGER_FALLS, "ways for triggers' own dice to fall together"),
        ];
        if let Some((count, limit, what)) = excess.iter().find(|(count, limit, _)| count > limit) {
            return Err(keys.error(format!("{count} {what} apply here, past the limit of {limit}")));
        }
        self.counters.width = self.counters.width.max(slot);
        self.holders.push(holder);
        self.held.push(held);
        Ok(())
    }

    /// Gives each trigger a counter in the tally, from `next` on, and says where they end.
    pub fn take_tally_counters(&mut self, mut next: usize) -> usize {
        for held in self.held.iter_mut().flatten() {
            (held.counter, next) = (next, next + 1);
        }
        next
    }

    pub fn are_any(&self) -> bool {
        self.events != 0
    }

    pub fn are_on(&self, event: E) -> bool {
        self.events >> event.place() & 1 == 1
    }

    /// Whether any reads or changes a fact.
    pub fn use_fact(&self, fact: usize) -> bool {
        self.uses >> fact & 1 == 1
    }

    pub fn all(&self) -> impl Iterator<Item = &Trigger<E>> {
        self.held.iter().flatten().map(|held| &*held.trigger)
    }

    /// How far from 0 a counter or a trigger's own dice can be.
    pub fn largest_number(&self) -> i32 {
        let counters = (0..self.counters.width).map(|slot| self.counters.bounds(self.counters.mine(slot)));
        let dice = self.all().filter_map(|trigger| trigger.dice.as_ref()).map(|dice| (dice.min, dice.max));
        counters.chain(dice).fold(0, |largest, (least, most)| largest.max(-least).max(most))
    }

    pub fn have_dice(&self) -> bool {
        self.all().any(|trigger| trigger.dice.is_some())
    }
}

fn in_words(written: &TriggerKeys, event: &str, effects: &[Effect]) -> String {
    let condition = written.condition.as_ref().map_or(String::new(), |text| format!(", if {}", text.trim()));
    let dice = written.dice.as_ref().map_or(String::new(), |dice| format!("roll {dice} as `dice`; "));
    let times = written.times.map_or(String::new(), |times| match times.0 {
        1 => " Once only.".into(),
        times => format!(" At most {times} times."),
    });
    let effects = Vec::from_iter(effects.iter().map(|it| it.text.as_str())).join("; ");
    format!("On `{event}`{condition}: {dice}{effects}.{times}")
}

impl<E> Trigger<E> {
    pub fn changes(&self, fact: usize) -> bool {
        self.effects.iter().any(|it| matches!(it.act, Act::Change { fact: changed, .. } if changed == fact))
    }

    pub fn says(&self, verb: Verb) -> bool {
        self.effects.iter().any(|it| matches!(it.act, Act::Verb(said) if self.verbs[said] == verb))
    }

    fn uses(&self) -> u64 {
        self.effects.iter().fold(self.condition.uses, |uses, effect| match &effect.act {
            Act::Change { fact, amount, .. } => uses | effect.condition.uses | amount.uses() | 1 << fact,
            Act::Verb(_) => uses | effect.condition.uses,
        })
    }
}
