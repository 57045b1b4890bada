//! A one-on-one duel as a rule file: `templates/rule-file.toml`, with its numbers filled in and its policies reworded.

use crate::read::{Boost, CERTAIN, Reroll, Reward, Tactic};
use crate::rules::{Duel, chance_in};
use regex_lite::{Captures, Regex};
use retort_language::keys::{Keys, Name, fold, to_toml};
use retort_language::{Result, sort_by_key};
use std::fmt::{Display, Write};
use toml::Value;
use toml_writer::ToTomlKey;

impl Duel {
    /// The file's text, and a sentence for each thing that it leaves out.
    pub fn as_rule_file(&self, keys: Keys) -> Result<(String, Vec<String>)> {
        if self.sides.len() != 2 || self.sides.iter().any(|side| side.is_team) {
            let error = keys.key("sides").error("only a duel of one against one can be written as a rule file");
            return Err(error.help("for teams or more sides, change the rules with triggers"));
        }
        let mut triggers = Vec::from_iter(self.triggers.all().map(|trigger| &trigger.name));
        sort_by_key(&mut triggers, |name| *name);
        triggers.dedup();
        let trigger = |name| format!("The trigger `{name}` is left out. Write what it does into the script.");
        let mut left_out = Vec::from_iter(triggers.into_iter().map(trigger));
        let (mut translator, mut policies, mut carried) = (Translator::new(self), String::new(), Vec::new());
        for name in keys.key("policies").names() {
            match translator.policy(&name, keys.key("policies").key(&name))? {
                Ok(lists) => {
                    policies += &format!("\n[system.policies.{}]\n{lists}", name.as_str().to_toml_key());
                    carried.push(name);
                }
                Err(why) => left_out.push(format!("The policy `{name}` is left out: {why}.")),
            }
        }
        let sides: String = (0..2).map(|side| self.side_keys(side, keys, &carried, &mut left_out)).collect();
        let scenario = format!(
            "{}{}\n[rules]\nmax_steps = {}\nbias = {}\n{sides}",
            left_out.iter().fold(String::new(), |all, it| all + "# " + &it.replace(char::is_control, " ") + "\n"),
            to_toml(keys, &["title", "players", "opener", "vars"]),
            self.rules.max_exchanges.0,
            self.nonzero_table(&|tactic| self.tactics.biases[tactic]),
        );
        let mut blanks = self.rule_blanks();
        blanks.push(("chance", translator.chance()));
        blanks.extend([("scenario", scenario), ("policies", translator.lists() + policies.trim_end())]);
        let mut parts = include_str!("../templates/rule-file.toml").split("{{");
        let mut text = parts.next().unwrap_or_default().to_owned();
        for (blank, rest) in parts.filter_map(|part| part.split_once("}}")) {
            let given = blanks.iter().find(|(known, _)| *known == blank).map(|(_, value)| value.clone());
            text += &(given.unwrap_or_else(|| self.rule_numbers(blank, keys.key("rules"))) + rest);
        }
        Ok((text, left_out))
    }

    /// The number of the rules that has this key, or else each tactic's.
    fn rule_numbers(&self, key: &str, rules: Keys) -> String {
        let of_tactic = |it: usize| rules.key("tactics").key(&self.tactics.names[it]).key(key).read().unwrap_or(0);
        rules.key(key).read::<i32>().map_or_else(|_| self.nonzero_table(&of_tactic), |it| it.to_string())
    }

    /// `{ logic = 2, wit = -2 }`, of the tactics that have a number.
    fn table(&self, number: &dyn Fn(usize) -> Option<i32>) -> String {
        let mut table = toml::Table::new();
        table.extend(self.tactics.all().filter_map(|it| Some((self.tactics.names[it].clone(), number(it)?.into()))));
        Value::Table(table).to_string()
    }

    /// The same, of those whose number is not 0.
    fn nonzero_table(&self, number: &dyn Fn(usize) -> i32) -> String {
        self.table(&|tactic| Some(number(tactic)).filter(|it| *it != 0))
    }

    fn names(&self, tactics: impl Iterator<Item = usize>) -> Vec<&str> {
        tactics.map(|tactic| self.tactics.names[tactic].as_str()).collect()
    }

    /// The blanks that are not simply a key of the rules.
    fn rule_blanks(&self) -> Vec<(&'static str, String)> {
        let (rules, tactics) = (&self.rules, &self.tactics);
        let boosts = |number: fn(Boost) -> Option<i32>| self.table(&|it| tactics.rules[it].boost.and_then(number));
        let unless = |holds: fn(&Tactic) -> bool| {
            Value::from(self.names(tactics.all().filter(|it| !holds(&tactics.rules[*it])))).to_string()
        };
        let countering = tactics.all().map(|used| {
            let is_particular = |(_, why): &(i32, &str)| why.ends_with("that tactic");
            let modifier =
                |it| tactics.modifiers(rules, it, used).into_iter().filter(is_particular).map(|it| it.0).sum();
            format!("{} = {}\n", tactics.names[used].to_toml_key(), self.nonzero_table(&modifier))
        });
        vec![
            ("dice", rules.dice.to_string()),
            ("least", rules.dice.min.to_string()),
            ("all_tactics", Value::from([self.names(tactics.all()), vec!["none"]].concat()).to_string()),
            ("counter_on_equal", rules.counter_on_equal.to_string()),
            ("keep_better_roll", (rules.reroll == Reroll::Better).to_string()),
            ("ties_are_offered", self.sides.iter().all(|side| !side.policy.tie.is_empty()).to_string()),
            ("cannot_open", unless(|it| it.can_open.0)),
            ("no_edge_on_opening_conceded", unless(|it| it.edge_on_opening_conceded.0)),
            ("no_penalty_when_conceded", unless(|it| it.penalty_when_conceded.0)),
            ("boost_bonus", boosts(|it| Some(it.bonus.0))),
            ("boost_wins_at_once", boosts(|it| it.wins_at_once.then_some(it.ante.0))),
            ("boost_loss_on_failure", boosts(|it| Some(it.loss_on_failure.0).filter(|it| *it != 0))),
            ("boost_penalty_on_failure", boosts(|it| Some(it.penalty_on_failure.0).filter(|it| *it != 0))),
            ("boost_penalty_margin", boosts(|it| (it.penalty_on_failure.0 != 0).then_some(it.penalty_margin.0))),
            ("countering", countering.collect()),
        ]
    }

    /// A side's table. A key at its default is left out.
    fn side_keys(&self, place: usize, keys: Keys, carried: &[Name], left_out: &mut Vec<String>) -> String {
        let (side, seat) = (&self.sides[place], &self.outline.sides[place]);
        let (member, plan) = (&self.start.members[side.members.start], &side.preparation);
        let mut text = format!("\n[sides.{}]\n", seat.key.to_toml_key());
        let mut put = |key: &str, value: &dyn Display, default: &str| {
            _ = (value.to_string() != default).then(|| writeln!(text, "{key} = {value}"));
        };
        put("name", &Value::from(&*seat.name), &Value::from(&*seat.key).to_string());
        let is_lost =
            keys.key("policies").key(&seat.policy).is_there() && !carried.iter().any(|it| it.is(&seat.policy));
        if is_lost {
            left_out.push(format!("{} plays `skilled` in place of `{}`.", seat.name, seat.policy));
        } else if keys.key("sides").key(&seat.key).key("policy").is_there() || seat.policy != "skilled" {
            put("policy", &Value::from(&*seat.policy), "");
        }
        put("determination", &side.start, "");
        put("tactics", &self.table(&|it| side.tactics.contains(&it).then_some(member.bonus[it])), "");
        put("general_edges", &self.start.sides[place].general_edges, "0");

        let wishes =
            Vec::from_iter(plan.wishes.iter().map(|(tactic, _)| *tactic).filter(|_| !plan.attempts.is_empty()));
        let may_seed = |tactic, way: i32| wishes.contains(&tactic) && self.tactics.biases[tactic].signum() == way;
        let has_edges = |it: usize| side.tactics.contains(&it) || member.edges[it] > 0 || may_seed(it, 1);
        put("edges", &self.table(&|it| has_edges(it).then_some(member.edges[it])), "{}");
        let against =
            |it: usize| (member.edges_against[it] > 0 || may_seed(it, -1)).then_some(member.edges_against[it]);
        put("edges_against", &self.table(&against), "{}");
        let denied = [("concede", side.may_concede), ("boost", side.may_boost)].into_iter().filter(|(_, may)| !may);
        put("deny", &Value::from(Vec::from_iter(denied.map(|(name, _)| name))), "[]");
        put("may_reroll", &side.may_reroll, "true");

        let percent = (side.roleplay * 100.0).round();
        if (percent - side.roleplay * 100.0).abs() > 1e-9 {
            left_out.push(format!("{}'s chance of a reward for roleplaying is rounded to {percent}%.", seat.name));
        }
        put("roleplay", &percent, "0");
        put("reward_is_an_edge", &(percent > 0.0 && side.reward == Reward::Edge), "false");
        for (key, is_seeding) in [("assess_bonuses", false), ("seed_bonuses", true)] {
            let attempts = plan.attempts.iter().filter(|it| it.is_seeding == is_seeding && !wishes.is_empty());
            put(key, &Value::from(Vec::from_iter(attempts.map(|it| it.bonus))), "[]");
        }
        put("wishes", &Value::from(self.names(wishes.iter().copied())), "[]");
        let insight = |it: usize| i32::from((plan.known >> it & 1) + (plan.seeded >> it & 1));
        put("insight", &self.table(&|it| wishes.contains(&it).then(|| insight(it))), "{}");
        text
    }
}

/// Stands for more rolls than anyone has edges for.
const NEVER: i32 = 9_999;

struct Translator<'a> {
    duel: &'a Duel,
    /// The lists of odds that the policies need, each as a line of the file.
    lists: Vec<String>,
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
        Self { duel, lists: Vec::new(), names, comparison }
    }

    /// The lists that the policies so far have needed, as a table of the rules.
    pub fn lists(mut self) -> String {
        sort_by_key(&mut self.lists, String::clone);
        self.lists.dedup();
        let least = self.duel.rules.dice.min;
        format!(
            "\n# For the policies, by the roll that is needed, from {least} up: how many rolls give such a chance, or how\n\
             # many ways one roll has to succeed\n[system.rules.odds]\n{}",
            self.lists.concat()
        )
    }

    /// The chance of one roll at `total`. The language's own `chance` is rounded, unless it is whole in 10,000.
    pub fn chance(&mut self) -> String {
        let dice = &self.duel.rules.dice;
        if 10_000 % dice.ways == 0 {
            return format!("chance({dice} >= needed(total))");
        }
        let ways = Vec::from_iter((dice.min..=dice.max + 1).map(|needed| dice.chance(needed)));
        self.lists.push(format!("ways = {ways:?}\n"));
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
            let quoted = |line: &String| Ok(Value::from(self.line(list, line)?).to_string());
            let lines: Vec<String> = match lines.iter().map(quoted).collect() {
                Ok(lines) => lines,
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
        while let Some(found) = self.comparison.captures(&text) {
            let (is_strict, percent) = (matches!(&found[2], ">" | "<="), &found[3]);
            let name =
                format!("{}_{}", if is_strict { "rolls_to_pass" } else { "rolls_to_reach" }, percent.replace('.', "_"));
            let rolls = self.rolls_for(percent.parse().unwrap_or(100.0), is_strict);
            self.lists.push(format!("{name} = {rolls:?}\n"));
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
