//! The designer's own numbers, and where they stand among a system's facts.

use super::checks::check_count;
use retort_language::keys::{ByName, Keys, Whole};
use retort_language::limits::RULE;
use retort_language::script::Kind;
use retort_language::{Result, limits};
use schemars::JsonSchema;
use serde::Deserialize;

/// A number of the designer's own. Triggers change it, and conditions read it.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct CounterKeys {
    /// Where it starts.
    pub start: Whole<{ -RULE }, RULE>,
    /// It never goes below this.
    pub min: Whole<{ -RULE }, RULE>,
    /// It never goes above this, which is 100 unless given.
    pub max: Option<Whole<{ -RULE }, RULE>>,
}

/// The names of a system's facts, followed by `dice` and by each counter's two: mine, and the other party's.
#[derive(Clone)]
pub struct Counters {
    names: Vec<(String, Kind)>,
    /// The place of the fact `dice`.
    pub dice: usize,
    pub declared: Vec<Counter>,
    /// How many numbers each holder keeps: the counters, and then how often each trigger with `times` has fired.
    pub width: usize,
}

#[derive(Clone)]
pub struct Counter {
    pub name: String,
    pub start: i32,
    pub min: i32,
    pub max: i32,
}

impl Counters {
    /// `other` is what conditions call the other party, as in `their.momentum`.
    pub fn read(written: &ByName<CounterKeys>, facts: &[(&str, Kind)], other: &str, keys: Keys) -> Result<Self> {
        check_count(keys, written.len(), limits::COUNTERS, "counters")?;
        let mut names: Vec<_> = facts.iter().map(|(name, kind)| (name.to_string(), *kind)).collect();
        names.push(("dice".into(), Kind::Number));
        let mut declared = Vec::new();
        for (key, counter) in written {
            let (here, name) = (keys.key(key), key.folded());
            if name.is_empty() || !name.chars().all(|it| it.is_alphanumeric() || it == '_') {
                return Err(here.error(format!("`{key}` cannot name a counter")).help("use letters, digits and _"));
            }
            for full in [format!("my.{name}"), format!("{other}.{name}")] {
                if names.iter().any(|(known, _)| *known == full) {
                    return Err(here.error(format!("`{full}` already has a meaning")).help("choose another name"));
                }
                names.push((full, Kind::Number));
            }
            let (start, min, max) = (counter.start.0, counter.min.0, counter.max.map_or(100, |max| max.0));
            if !(min..=max).contains(&start) {
                return Err(here.error(format!("it starts at {start}, but its `min` is {min} and its `max` is {max}")));
            }
            declared.push(Counter { name: name.into(), start, min, max });
        }
        Ok(Self { names, dice: facts.len(), width: declared.len(), declared })
    }

    /// For a vocabulary. `chance` is given the dice's own number of ways.
    pub fn facts(&self, chances: &[usize], ways: i32) -> Vec<(&str, Kind)> {
        let mut facts: Vec<_> = self.names.iter().map(|(name, kind)| (name.as_str(), *kind)).collect();
        chances.iter().for_each(|fact| facts[*fact].1 = Kind::Chance { per: ways.into() });
        facts
    }

    /// The fact that is my number in a slot.
    pub fn mine(&self, slot: usize) -> usize {
        self.dice + 1 + 2 * slot
    }

    /// Whether a fact past `dice` is the other party's number.
    pub fn is_theirs(&self, fact: usize) -> bool {
        (fact - self.dice).is_multiple_of(2)
    }

    /// Where a holder keeps the number that a fact past `dice` names, whether as mine or as theirs.
    pub fn place_for(&self, fact: usize, holder: usize) -> usize {
        self.place(holder, (fact - self.dice - 1) / 2)
    }

    /// The same, for whichever of two parties the fact is about.
    pub fn place_between(&self, fact: usize, me: usize, them: usize) -> usize {
        self.place_for(fact, if self.is_theirs(fact) { them } else { me })
    }

    /// Where a holder's number is, among those of all holders.
    pub fn place(&self, holder: usize, slot: usize) -> usize {
        holder * self.width + slot
    }

    /// The lowest and the highest value of a fact past `dice`.
    pub fn bounds(&self, fact: usize) -> (i32, i32) {
        self.declared.get(self.place_for(fact, 0)).map_or((0, 100), |counter| (counter.min, counter.max))
    }

    pub fn start(&self, holders: usize) -> Vec<i32> {
        let start = |slot: usize| self.declared.get(slot).map_or(0, |counter| counter.start);
        (0..holders).flat_map(|_| (0..self.width).map(start)).collect()
    }
}
