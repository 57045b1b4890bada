//! The tactics in force, and what follows from using one on another.

use super::{Rules, Tactic};
use crate::words::listed;
use retort_language::Result;
use retort_language::keys::{ByName, Keys, Whole};
use std::ops::Range;

/// Tactics are numbered in the order in which they win ties. The last place stands for none: what an opener faces.
pub(crate) const SLOTS: usize = 16;
pub(crate) const NONE: usize = SLOTS - 1;

pub(crate) type ByTactic<T> = [T; SLOTS];

/// The tactics in force, before this audience.
pub(crate) struct Tactics {
    /// Folded, as policies and CSV files spell them.
    pub names: Vec<String>,
    pub rules: ByTactic<Tactic>,
    pub biases: ByTactic<i32>,
    /// By the standing tactic, then the one used on it.
    pub clashes: Box<ByTactic<ByTactic<Clash>>>,
}

/// What follows from using one tactic on another.
#[derive(Clone, Copy, Default)]
pub(crate) struct Clash {
    /// All the modifiers, the bias among them.
    pub modifier: i32,
    pub is_legal: bool,
    pub ante_on_success: i32,
    pub ante_on_win: i32,
}

impl Tactics {
    pub fn new(rules: &Rules, biases: ByTactic<i32>) -> Self {
        let in_order = rules.tactics_in_order();
        let mut each = in_order.iter().map(|(_, tactic)| (*tactic).clone());
        let mut tactics = Self {
            names: in_order.iter().map(|(name, _)| name.folded().into()).collect(),
            rules: std::array::from_fn(|_| each.next().unwrap_or_default()),
            biases,
            clashes: Box::default(),
        };
        for standing in tactics.all().chain([NONE]) {
            for used in tactics.all() {
                let (tactic, bias) = (&tactics.rules[used], biases[standing]);
                let only_if = |holds: bool, value: i32| if holds { value } else { 0 };
                tactics.clashes[standing][used] = Clash {
                    modifier: tactics.modifiers(rules, standing, used).iter().map(|(value, _)| value).sum(),
                    is_legal: standing != NONE || tactic.can_open.0,
                    ante_on_success: only_if(standing != NONE, tactic.ante_on_success.0)
                        + only_if(bias > 0, tactic.ante_on_countering_favoured.0),
                    ante_on_win: tactic.ante_on_win.0 + only_if(bias < 0, tactic.ante_on_win_against_disfavoured.0),
                };
            }
        }
        tactics
    }

    pub fn all(&self) -> Range<usize> {
        0..self.names.len()
    }

    /// Each modifier for using one tactic on another, with its reason.
    pub fn modifiers(&self, rules: &Rules, standing: usize, used: usize) -> Vec<(i32, &'static str)> {
        let (tactic, countered) = (&self.rules[used], &self.rules[standing]);
        let mut modifiers = vec![(self.biases[used], "bias")];
        if standing == NONE {
            modifiers.push((tactic.to_open.0, "to open"));
        } else {
            let listed = tactic.against.iter().find(|(name, _)| name.folded() == self.names[standing]);
            modifiers.push((tactic.to_counter.0, "as a counter"));
            modifiers.extend(listed.map(|(_, modifier)| (modifier.0, "against that tactic")));
            if !countered.countered_freely_by.iter().any(|name| name.folded() == self.names[used]) {
                modifiers.push((countered.countered_at.0, "to counter that tactic"));
            }
            match self.biases[standing] {
                1.. => modifiers.push((tactic.against_favoured.0, "against a favoured tactic")),
                ..0 => modifiers.push((tactic.against_disfavoured.0, "against a disfavoured tactic")),
                0 => {}
            }
            if standing == used {
                modifiers.push((-rules.last_tactic_penalty.0, "same tactic"));
            }
        }
        modifiers.retain(|(value, _)| *value != 0);
        modifiers
    }

    /// "red herring".
    pub fn spoken(&self, tactic: usize) -> String {
        self.names[tactic].replace('_', " ")
    }

    /// "logic 1, wit 2", of the tactics whose count is above 0, if there are any.
    pub fn counts_in_words(&self, counts: &ByTactic<i32>) -> Option<String> {
        let held = self.all().filter(|it| counts[*it] > 0).map(|it| format!("{} {}", self.spoken(it), counts[it]));
        Some(listed(held)).filter(|held| !held.is_empty())
    }
}

/// A table of tactics and numbers. Only with `any` allowed may it have that key, whose number goes there.
pub(crate) fn by_tactic<const LOW: i32, const HIGH: i32>(
    table: &ByName<Whole<LOW, HIGH>>,
    names: &[String],
    any: Option<&mut i32>,
    keys: Keys,
) -> Result<ByTactic<Option<i32>>> {
    let mut numbers = ByTactic::default();
    for (name, number) in table {
        let known = names.iter().map(String::as_str).chain(any.is_some().then_some("any"));
        numbers[name.among("tactic", known).map_err(|error| keys.key(name).blame(error))?] = Some(number.0);
    }
    if let Some(any) = any {
        *any = numbers[names.len()].take().unwrap_or(*any);
    }
    Ok(numbers)
}
