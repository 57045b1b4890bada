//! A duel's policies, in the words of `templates/rule-file.toml`.

use crate::read::CERTAIN;
use crate::rules::{Duel, chance_in};
use regex_lite::{Captures, Regex};
use retort_language::Result;
use retort_language::keys::{Keys, Name, fold, to_toml};
use std::collections::BTreeMap;
use toml::Value;

/// Stands for more rolls than anyone has edges for.
const NEVER: i32 = 9_999;

pub(super) struct Translator<'a> {
    duel: &'a Duel,
    /// By name, the lists of odds that the policies need.
    lists: BTreeMap<String, Vec<i32>>,
    names: Regex,
    /// `chance_with_edges` against a percentage, with nothing else on either side.
    comparison: Regex,
}

/// The check that a line is about, as expressions.
struct About {
    tactic: String,
    total: String,
    forfeit: String,
    is_rolled: bool,
}

impl<'a> Translator<'a> {
    pub fn new(duel: &'a Duel) -> Self {
        let [names, comparison] = [
            r"[a-z_][a-z0-9_.]*",
            r"((?:^|\(|\b(?:and|or|not) ) *)chance_with_edges *(<=|>=|<|>) *(\d+(?:\.\d+)?) *%( *(?:$|\)|and\b|or\b))",
        ]
        .map(|pattern| Regex::new(pattern).expect("the patterns are fixed"));
        Self { duel, lists: BTreeMap::new(), names, comparison }
    }

    /// The lists that the policies so far have needed, as a table of the rules.
    pub fn lists(&self) -> String {
        let least = self.duel.rules.dice.min;
        let head = format!(
            "\n# For the policies, by the roll that is needed, from {least} up: how many rolls give such a chance, or how\n\
             # many ways one roll has to succeed\n[system.rules.odds]\n"
        );
        self.lists.iter().fold(head, |text, (name, rolls)| format!("{text}{name} = {rolls:?}\n"))
    }

    /// The chance of one roll at `total`. The language's own `chance` is rounded, unless it is whole in 10,000.
    pub fn chance(&mut self) -> String {
        let dice = &self.duel.rules.dice;
        if 10_000 % dice.ways == 0 {
            return format!("chance({dice} >= needed(total))");
        }
        self.lists.insert("ways".into(), (dice.min..=dice.max + 1).map(|needed| dice.chance(needed)).collect());
        format!("100% * odds.ways[{}] / {}", self.place("total"), dice.ways)
    }

    /// The place in a list of odds of the roll that a check at `total` needs.
    fn place(&self, total: &str) -> String {
        match 1 - self.duel.rules.dice.min {
            0 => format!("needed({total})"),
            by => format!("needed({total}) {} {}", if by < 0 { '-' } else { '+' }, by.abs()),
        }
    }

    /// A policy's keys, or why it cannot come along.
    pub fn policy(&mut self, name: &Name, keys: Keys) -> Result<Result<String, String>> {
        let mut text = to_toml(keys, &["about"]);
        for list in ["open", "respond", "reroll", "tie"] {
            let Some(lines) = keys.key(list).read_if_there::<Vec<String>>()? else { continue };
            let lines = match lines.iter().map(|line| self.line(list, line)).collect::<Result<Vec<_>, _>>() {
                Ok(lines) => Vec::from_iter(lines.into_iter().map(|line| Value::from(line).to_string())),
                Err(why) => return Ok(Err(why)),
            };
            text += &match &lines[..] {
                [] | [_] => format!("{list} = [{}]\n", lines.concat()),
                _ => format!("{list} = [\n  {},\n]\n", lines.join(",\n  ")),
            };
        }
        // A rule file's own `random` would go on to pick at random whatever these lines leave.
        Ok(Ok(text + if name.is("random") { "otherwise = []\n" } else { "" }))
    }

    fn line(&mut self, list: &str, line: &str) -> Result<String, String> {
        let lower = line.to_lowercase().replace("if(", "if (");
        let words = Vec::from_iter(lower.split_whitespace());
        let (action, condition) = words.split_at(words.iter().position(|word| *word == "if").unwrap_or(words.len()));
        let (action, guard, about) = self.action(list, action);
        let condition = condition.get(1..).map(|words| self.condition(list, &words.join(" "), &about)).transpose();
        Ok(match (guard, condition.map_err(|why| format!("in `{line}`, {why}"))?) {
            (Some(guard), Some(condition)) => format!("{action} if {guard} and ({condition})"),
            (guard, condition) => {
                guard.map(String::from).or(condition).map_or(action.clone(), |it| format!("{action} if {it}"))
            }
        })
    }

    /// The action, any condition that it needs, and the check that it is about.
    fn action(&self, list: &str, words: &[&str]) -> (String, Option<&'static str>, About) {
        let about = |tactic: &str, total: &str, forfeit: &str| {
            let [tactic, total, forfeit] = [tactic, total, forfeit].map(String::from);
            About { tactic, total, forfeit, is_rolled: list == "reroll" }
        };
        let (verb, tactics) = (if list == "open" { "use" } else { "raise" }, &self.duel.tactics);
        let (action, strongest) = (fold(&words.join(" ")), about("strongest", "strongest_total", "0"));
        match (list, action.strip_prefix("raise_").unwrap_or(&action)) {
            ("reroll" | "tie", _) => {
                (action, None, about("tactic", "total", "(boost_loss_on_failure[tactic] if boosted else 0)"))
            }
            // `any` would resign too.
            ("open", "any") => {
                let boosts = tactics.all().filter(|it| tactics.rules[*it].boost.is_some()).map(|it| ("boost", it));
                let moves =
                    tactics.all().map(|it| (verb, it)).chain(boosts).filter(|(_, it)| tactics.rules[*it].can_open.0);
                let entries = Vec::from_iter(moves.map(|(verb, it)| format!("{verb} {} = 1", tactics.names[it])));
                (if entries.is_empty() { verb.into() } else { format!("mix {}", entries.join(", ")) }, None, strongest)
            }
            (_, "any" | "concede" | "resign" | "skilled") => (action, None, strongest),
            (_, "best") => (format!("{verb} best"), None, strongest),
            (_, "favoured" | "favored") => (verb.into(), Some("t == favourite"), about("t", "totals[t]", "0")),
            (_, check) => match check.strip_suffix("_boosted") {
                Some(tactic) => {
                    let about = about("t", "totals[t] + boost_bonus[t]", "boost_loss_on_failure[t]");
                    (format!("boost {tactic}"), None, about)
                }
                None => (format!("{verb} {check}"), None, about("t", "totals[t]", "0")),
            },
        }
    }

    fn condition(&mut self, list: &str, text: &str, about: &About) -> Result<String, String> {
        let (About { tactic, total, forfeit, is_rolled }, mut text) = (about, text.to_owned());
        while let Some(found) = self.comparison.clone().captures(&text.clone()) {
            let (is_strict, percent) = (matches!(&found[2], ">" | "<="), &found[3]);
            let name =
                format!("{}_{}", if is_strict { "rolls_to_pass" } else { "rolls_to_reach" }, percent.replace('.', "_"));
            let rolls = self.rolls_for(percent.parse().unwrap_or(100.0), is_strict);
            self.lists.insert(name.clone(), rolls);
            let (way, more) =
                (if found[2].starts_with('<') { "<" } else { ">=" }, if *is_rolled { "" } else { " + 1" });
            let place = self.place("TOTAL");
            let new = format!("{}usable_edges{more} {way} odds.{name}[{place}]{}", &found[1], &found[4]);
            text = text.replacen(&found[0], &new, 1);
        }
        let mut unknown = None;
        let text = self.names.replace_all(&text, |found: &Captures| match (&found[0], found[0].split_once('.')) {
            ("chance", _) => format!("chance_at({total})"),
            ("usable_edges", _) => format!("usable_edges({tactic})"),
            ("fail_cost", _) => format!("fail_cost({}, {forfeit})", if *is_rolled { "0" } else { "raise_ante" }),
            ("tactic", _) => tactic.clone(),
            ("roll", _) => "(result - total)".into(),
            ("exchange", _) if list == "tie" => "(exchange + 1)".into(),
            (name, Some((whose @ ("my" | "their"), what))) => match what {
                "determination" => name.into(),
                "start" => format!("start({whose}.determination)"),
                "edges" => format!("{whose}.all_edges"),
                _ => unknown.insert(format!("`{name}` is changed only by triggers")).clone(),
            },
            ("chance_with_edges", _) => unknown
                .insert("`chance_with_edges` can only be compared with a percentage, by < or >".to_owned())
                .clone(),
            (name, _) => name.into(),
        });
        unknown.map_or_else(|| Ok(text.replace("TOTAL", total)), Err)
    }

    /// By the roll that is needed, the fewest rolls whose chance reaches a percentage, or passes it.
    fn rolls_for(&self, percent: f64, is_strict: bool) -> Vec<i32> {
        let (dice, wanted) = (&self.duel.rules.dice, percent * f64::from(CERTAIN / 100));
        let suffice = |needed, rolls| {
            let chance = f64::from(chance_in(dice, needed, rolls));
            if is_strict { chance > wanted } else { chance >= wanted }
        };
        (dice.min..=dice.max + 1).map(|needed| (0..=400).find(|it| suffice(needed, *it)).unwrap_or(NEVER)).collect()
    }
}
