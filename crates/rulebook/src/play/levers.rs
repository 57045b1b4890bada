//! What can be changed about a scene: each number that the rules use, and each move.

use super::Scene;
use crate::program::Who;
use crate::read::cast::{Cast, Parameter, Thing};
use crate::read::{Book, only};
use retort_language::keys::{Keys, Name, path_of};
use retort_language::script::Type;
use retort_language::{Error, Result, sort_by_key};
use retort_play::levers::{Change, Lever, Levers, Ruling, SideLevers, setting};
use std::collections::BTreeSet;

/// The most things to price for one side. A large cast has hundreds of numbers.
const PRICES: usize = 24;

/// A parameter that `[levers]` names.
#[derive(Clone, Copy)]
pub struct Named {
    place: usize,
    /// Less of it is stronger.
    is_reversed: bool,
}

/// By side, what `[levers]` says adds to its checks and to its standing.
pub fn named_levers(book: &Book, cast: &Cast) -> Result<Vec<[Named; 2]>> {
    let keys = book.keys.key("levers");
    only(keys, &["checks", "standing"])?;
    let standing: String = book.keys.key("play").key("standing").read_if_there()?.unwrap_or_default();
    let of_side = |side| {
        let holders = [cast.holder(Some(Who::side(side))), &cast.scene];
        let number = |(name, thing): (&'_ String, &Thing)| match thing {
            Thing::Parameter(place) if cast.parameters[*place].of == Type::Number => Some((name.clone(), *place)),
            _ => None,
        };
        let numbers = Vec::from_iter(holders.iter().flat_map(|it| &it.parameters).filter_map(number));
        let find = |text: &str| {
            let name = Name::from(text.trim().trim_start_matches("my."));
            let place = name.among("number under [side] or [rules]", numbers.iter().map(|(name, _)| name))?;
            Ok::<_, Error>(Named { place: numbers[place].1, is_reversed: text.trim().starts_with('-') })
        };
        let stated = |key| match keys.key(key).read_if_there::<String>()? {
            Some(text) => find(&text).map(Some).map_err(|error| keys.key(key).blame(error)),
            None => Ok(None),
        };
        let checks = stated("checks")?.map_or_else(|| find("bonus").map_err(|error| keys.blame(error)), Ok)?;
        Ok([checks, stated("standing")?.or_else(|| find(&standing).ok()).unwrap_or(checks)])
    };
    (0..cast.teams.len()).map(of_side).collect()
}

impl Parameter {
    fn keys(&self) -> Vec<&str> {
        self.path.iter().map(String::as_str).collect()
    }

    /// Its keys under its owner's.
    pub(super) fn parts(&self) -> Vec<&str> {
        self.keys().split_off(self.owner.map_or(1, |who| if who.member.is_some() { 4 } else { 2 }))
    }
}

impl Scene {
    pub(super) fn all_levers(&self, keys: Keys) -> Result<Levers> {
        let sides = (0..self.outline.sides.len()).map(|side| self.side_levers(keys, side)).collect::<Result<_>>()?;
        let ruling = |it: &Parameter| {
            let to = setting(&it.keys(), it.value == 0);
            Ruling { change: Change::new(path_of(&it.path[1..]), to.to_string(), [to]), is_stated: it.is_given }
        };
        let rulings = self.parameters.iter().filter(|it| it.is_used && it.owner.is_none() && it.of == Type::Flag);
        Ok(Levers { sides, has_opener: self.has_opener, rulings: rulings.map(ruling).collect(), ..Levers::default() })
    }

    fn side_levers(&self, keys: Keys, side: usize) -> Result<SideLevers> {
        let (key, [checks, standing]) = (&self.outline.sides[side].key, self.named_levers[side]);
        let mut levers = SideLevers::read(keys, key, "bonus", ["", ""])?;
        for (lever, Named { place, is_reversed }) in [(&mut levers.bonus, checks), (&mut levers.standing, standing)] {
            let read = Lever::read_or(keys, &self.parameters[place].keys(), self.parameters[place].value.into())?;
            *lever = if is_reversed { read.reversed() } else { read };
        }
        // Alone, a side has the scene's numbers to itself.
        let is_its = |it: &&Parameter| it.is_used && it.owner.map_or(self.members.len() == 1, |who| who.side == side);
        let its = self.parameters.iter().filter(is_its).filter(|it| it.of == Type::Number || it.owner.is_some());
        let mut its = Vec::from_iter(its);
        sort_by_key(&mut its, |it| match it.owner.and_then(|who| who.member) {
            _ if it.path == self.parameters[checks.place].path => 0,
            None => 1,
            Some(_) => 2,
        });
        let price = |it: &Parameter| {
            let parts = it.path.iter().skip(if it.owner.is_some() { 2 } else { 1 }).filter(|part| *part != "members");
            let parts = Vec::from_iter(parts.map(String::as_str));
            let name = match &it.parts()[..] {
                [table, keys @ ..] if !keys.is_empty() => format!("{table} ({})", keys.join(", ")),
                alone => alone.concat(),
            };
            let whose = it.owner.filter(|who| who.member.is_some()).map(|who| format!(" for {}", self.name(who)));
            let (key, name) = (parts.join("_"), name.replace('_', " ") + &whose.unwrap_or_default());
            match it.of {
                Type::Flag if it.value == 0 => Change::new(key, format!("{name}: yes"), [setting(&it.keys(), true)]),
                Type::Flag => Change::new(key, format!("{name}: no"), [setting(&it.keys(), false)]),
                _ => Change::new(key, format!("+1 {name}"), [setting(&it.keys(), it.value + 1)]),
            }
        };
        levers.prices = its.into_iter().take(PRICES).map(price).collect();
        let decisions = self.program.decisions().filter(|(_, it)| it.who.side == side && it.moves.len() > 1);
        let mut moves = BTreeSet::new();
        moves.extend(decisions.flat_map(|(_, it)| &it.moves).flat_map(|it| it.deniable.clone()));
        moves.iter().take(PRICES).try_for_each(|name| levers.offer(keys, key, name, Vec::new()))?;
        Ok(levers)
    }
}
