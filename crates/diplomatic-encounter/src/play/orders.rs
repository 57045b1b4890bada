//! Reads `turn` lists, and gives each member the lines that she could ever use.

use crate::read::{Fact, Order, Roll, Script, Verb, Whom};
use crate::rules::{Encounter, Member};
use retort_house::Word;
use retort_language::keys::{Keys, Name, fold};
use retort_language::script::{Line, PolicyReader, Vocabulary, words_for};
use retort_language::{Error, Result, sort_by_key};

/// A line's action as it was written.
struct Action {
    verb: Verb,
    whom: Name,
    skill: Option<u8>,
    boosted: bool,
    /// `None` is any power.
    power: Option<Name>,
}

/// Checks every policy, and gives each side's to its members.
pub(crate) fn give_out(encounter: &mut Encounter, keys: Keys, policies: &[Name]) -> Result<()> {
    let words = words_for(encounter.members.iter().map(|member| &member.key));
    for member in &mut encounter.members {
        member.word = words.iter().position(|word| member.key.is(word)).map_or(-1, |word| word as i32);
    }
    let counters = encounter.triggers.counters.clone();
    let facts = counters.facts(&[Fact::Chance as usize, Fact::PlainChance as usize], encounter.rules.dice.ways);
    // The one past the last is a trigger's `dice`.
    let absent = Vec::from_iter(Fact::FIRST_OF_TRIGGERS..=Fact::ALL.len());
    let vocabulary = Vocabulary { list: "turn", facts: &facts, absent: &absent, words: &words };
    for name in policies {
        PolicyReader::new(keys, name).list(&vocabulary, |words| encounter.action(words))?;
    }
    for side in 0..2 {
        let seat = encounter.outline.sides[side].clone();
        let mut reader = PolicyReader::of_side(keys, keys.key("sides").key(&seat.key), policies.iter())?;
        let lines = reader.list(&vocabulary, |words| encounter.action(words))?;
        encounter.outline.sides[side] = seat.playing(reader);
        for member in encounter.teams[side].clone() {
            encounter.members[member].script = encounter.script(&encounter.members[member], &lines);
        }
        let warnings = encounter.unspent(side);
        encounter.outline.warnings.extend(warnings);
    }
    Ok(())
}

impl Encounter {
    fn action(&self, words: &[&str]) -> Result<Action> {
        use Verb::{Any, Attack, Defend, Fame, Feint, Import, Use, Utility};
        let verb = Verb::read(&words[0].into())?;
        let mut action = Action { verb, whom: "weakest".into(), skill: None, boosted: false, power: None };
        let mut rest = &words[1..];
        match verb {
            Fame | Import | Utility | Any if rest.is_empty() => return Ok(action),
            Fame | Import | Utility | Any => {
                return Err(Error::bad_input(format!("`{}` stands alone, or before `if`", words[0])));
            }
            Use => (action.power, rest) = self.power_named(rest)?,
            Attack | Feint | Defend => {
                if let [before @ .., last @ ("proof" | "promise")] = rest {
                    let fits = if *last == "proof" { (Attack, "an attack") } else { (Defend, "a defence") };
                    if verb != fits.0 {
                        return Err(Error::bad_input(format!("a {last} goes with {}", fits.1)));
                    }
                    (action.boosted, rest) = (true, before);
                }
                if let Some(with) = rest.iter().position(|word| *word == "with") {
                    let skill = self.skills.find(&rest[with + 1..].join(" ").into())?;
                    if verb != Attack && !self.skills.usual.contains(&skill) {
                        return Err(Error::bad_input(format!("`{}` takes bluff, diplomacy or intimidate", words[0])));
                    }
                    (action.skill, rest) = (Some(skill), &rest[..with]);
                }
                if rest.is_empty() {
                    return Err(Error::bad_input(format!("say whom, as in `{} weakest`", words[0])));
                }
            }
        }
        if !rest.is_empty() {
            action.whom = rest.join(" ").into();
            let (what, picks) = match verb {
                Defend => ("ally", vec!["weakest", "self"]),
                _ => ("foe", vec!["weakest", "strongest", "easiest"]),
            };
            let mut known: Vec<&str> = picks.into_iter().chain(self.members.iter().map(|it| it.key.as_str())).collect();
            known.dedup();
            action.whom.among(what, known)?;
        }
        Ok(action)
    }

    /// The power that some words start with, and the words after it.
    fn power_named<'a>(&self, words: &'a [&'a str]) -> Result<(Option<Name>, &'a [&'a str])> {
        if let ["any", rest @ ..] = words {
            return Ok((None, rest));
        }
        let named = |length: usize| (Name::from(words[..length].join(" ")), &words[length..]);
        let found = (1..=words.len()).rev().map(named).find(|(name, _)| self.rules.powers.get(name).is_some());
        let known = || self.rules.powers.keys().map(Name::as_str).chain(["any"]);
        found
            .map(|(name, rest)| (Some(name), rest))
            .ok_or_else(|| Error::unknown("power", &fold(&words.join(" ")), known()))
    }

    /// For each of a side's members, the script that has this action as its only line.
    pub fn scripts_of_one_line(&self, side: usize, action: &str) -> Option<Vec<Script>> {
        let action = self.action(&Vec::from_iter(action.to_lowercase().split_whitespace())).ok()?;
        let lines = [Line { action, condition: Default::default(), number: 0 }];
        Some(self.team_of(side).iter().map(|member| self.script(member, &lines)).collect())
    }

    fn script(&self, member: &Member, lines: &[Line<Action>]) -> Script {
        let (mut script, start) = (Script::default(), &member.start);
        for Line { action, condition, number } in lines {
            let team =
                if action.verb == Verb::Defend { self.teams[member.side].clone() } else { self.foes(member.side) };
            let named = self.members[team].iter().find(|it| it.key == action.whom).map_or(0..0, |it| it.copies.clone());
            let picked = Whom::PICKS.into_iter().find(|(word, _)| action.whom.is(word));
            let whom = picked.map_or(Whom::Among(named), |(_, whom)| whom);
            let (of_herself, of_target) = condition.split(Fact::FIRST_OF_TARGET);
            let Action { verb, skill, boosted, .. } = *action;
            let order = Order { verb, whom, skill, boosted, power: 0, of_herself, of_target, number: *number };
            let knows = skill.map_or(member.best.is_some(), |skill| member.skills[usize::from(skill)].is_some());
            let may = match verb {
                Verb::Attack => member.may_attack && (!boosted || start.proofs > 0),
                Verb::Feint => member.may_feint && knows,
                Verb::Defend => member.may_defend && knows && (!boosted || start.promises > 0),
                _ => verb == Verb::Any,
            };
            script.on_turn.extend(may.then(|| order.clone()));
            if matches!(verb, Verb::Fame | Verb::Import | Verb::Utility | Verb::Any) {
                script.after_roll.push(order.clone());
            }
            for (power, held) in (0..).zip(self.powers_of(member)) {
                if verb == Verb::Use && action.power.as_ref().is_none_or(|name| *name == held.name) {
                    let list =
                        if held.power.roll == Roll::Again { &mut script.after_roll } else { &mut script.on_turn };
                    list.push(Order { power, ..order.clone() });
                }
            }
        }
        script
    }

    /// A warning if a side holds something that no line of its policy spends.
    fn unspent(&self, side: usize) -> Option<String> {
        let mut idle: Vec<&str> = Vec::new();
        for member in self.team_of(side) {
            let orders = || member.script.on_turn.iter().chain(&member.script.after_roll);
            let spends =
                |verb, boosted| orders().any(|it| it.verb == Verb::Any || (it.verb, it.boosted) == (verb, boosted));
            let start = &member.start;
            let stocks = [
                ("proof", start.proofs > 0 && member.may_attack, Verb::Attack, true),
                ("promise", start.promises > 0 && member.may_defend, Verb::Defend, true),
                ("fame", start.fame > 0, Verb::Fame, false),
                ("import", start.import > 0, Verb::Import, false),
                ("utility", start.utilities > 0, Verb::Utility, false),
            ];
            let unspent = stocks.iter().filter(|(_, has, verb, boosted)| *has && !spends(*verb, *boosted));
            idle.extend(unspent.map(|(word, ..)| word));
            let uses = |power| orders().any(|it| it.verb == Verb::Any || (it.verb, it.power) == (Verb::Use, power));
            let powers = (0..).zip(self.powers_of(member));
            idle.extend(powers.filter(|(power, _)| !uses(*power)).map(|(_, held)| held.name.as_str()));
        }
        sort_by_key(&mut idle, |it| *it);
        idle.dedup();
        let seat = &self.outline.sides[side];
        let warning =
            format!("{} holds what no line of the policy `{}` uses: {}.", seat.name, seat.policy, idle.join(", "));
        (!idle.is_empty() && !seat.is_expert && !seat.is_skilled).then_some(warning)
    }
}
