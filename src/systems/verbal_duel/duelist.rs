//! One duelist's numbers, worked out from her keys.

use super::duel::{ByTactic, Tactics};
use super::keys::MemberKeys;
use super::rules::{Rules, Unprepared};
use crate::scenario::{Keys, Name, Whole, fold};
use crate::{Error, Result};
use std::collections::BTreeMap;

#[derive(Clone, Default)]
pub(super) struct Duelist {
    /// `None` if neither Hit Dice nor a base determination is given.
    pub base_determination: Option<i32>,
    pub bonus: ByTactic<Option<i32>>,
    pub general_edges: i32,
    pub edges: ByTactic<i32>,
    pub edges_against: ByTactic<i32>,
    pub assess_bonus: Option<i32>,
    pub seed_bonus: Option<i32>,
}

/// A table of tactics and numbers. Only with `any` allowed may it have that key, whose number is given beside.
pub(super) fn by_tactic<const LOW: i32, const HIGH: i32>(
    table: &BTreeMap<Name, Whole<LOW, HIGH>>,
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
        *any = numbers[names.len()].take().unwrap_or(0);
    }
    Ok(numbers)
}

impl Duelist {
    pub fn read(written: &MemberKeys, keys: Keys, rules: &Rules, tactics: &Tactics) -> Result<Self> {
        let Some(prepared) = &written.tactics else {
            return Err(keys
                .error("this duelist has no tactics")
                .help("add, for example, tactics = { logic = 7, wit = 5 }"));
        };
        let mut bonus = by_tactic(prepared, &tactics.names, None, keys.key("tactics"))?;
        if rules.unprepared == Unprepared::Cha {
            bonus[tactics.all()].iter_mut().for_each(|bonus| *bonus = bonus.or(Some(written.modifiers.cha.0)));
        }
        let mut general_edges = 0;
        let edges = by_tactic(&written.edges, &tactics.names, Some(&mut general_edges), keys.key("edges"))?;
        let edges_against = by_tactic(&written.edges_against, &tactics.names, None, keys.key("edges_against"))?;
        let abilities = [written.modifiers.int.0, written.modifiers.wis.0, written.modifiers.cha.0];
        let from_abilities = ability_share(&rules.determination, abilities)?;
        Ok(Self {
            base_determination: written
                .base_determination
                .map(|it| it.0)
                .or(written.hit_dice.map(|it| it.0 + from_abilities)),
            bonus,
            general_edges,
            edges: edges.map(Option::unwrap_or_default),
            edges_against: edges_against.map(Option::unwrap_or_default),
            assess_bonus: written.assess_bonus.map(|it| it.0),
            seed_bonus: written.seed_bonus.map(|it| it.0),
        })
    }
}

/// What the Int, Wis and Cha modifiers add to Hit Dice, under `rules.determination`.
pub(super) fn ability_share(rule: &str, modifiers: [i32; 3]) -> Result<i32> {
    let share = match &*fold(rule) {
        "average" => modifiers.iter().sum::<i32>().div_euclid(3),
        "highest" => modifiers.into_iter().fold(i32::MIN, i32::max),
        _ => {
            let mut unused = modifiers.map(Some);
            let mut take = |ability: &str| {
                let place = Name::from(ability).among("ability", ["int", "wis", "cha", "average", "highest"])?;
                let modifier = unused.get_mut(place).and_then(Option::take);
                modifier.ok_or_else(|| Error::bad_input("a sum is of int, wis and cha, each at most once"))
            };
            rule.split('+').map(&mut take).sum::<Result<i32>>()?
        }
    };
    Ok(share.max(0))
}
