//! A one-on-one duel as a rule file: `templates/rule-file.toml`, with its numbers filled in.

use super::rule_file_policies::Translator;
use crate::read::{Boost, Reroll, Reward, Tactic};
use crate::rules::Duel;
use retort_house::sort_by_key;
use retort_language::Result;
use retort_language::keys::{Keys, Name, to_toml};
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
            self.table(|tactic| Some(self.tactics.biases[tactic]).filter(|bias| *bias != 0)),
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
        let of_tactic = |it: usize| rules.key("tactics").key(&self.tactics.names[it]).key(key).read().ok();
        rules
            .key(key)
            .read::<i32>()
            .map_or_else(|_| self.table(|it| of_tactic(it).filter(|it| *it != 0)), |it| it.to_string())
    }

    /// `{ logic = 2, wit = -2 }`, of the tactics that have a number.
    fn table(&self, number: impl Fn(usize) -> Option<i32>) -> String {
        let entries = self.tactics.all().filter_map(|it| Some((self.tactics.names[it].clone(), number(it)?.into())));
        Value::Table(entries.collect()).to_string()
    }

    fn names(&self, tactics: impl Iterator<Item = usize>) -> Vec<&str> {
        tactics.map(|tactic| self.tactics.names[tactic].as_str()).collect()
    }

    /// The blanks that are not simply a key of the rules.
    fn rule_blanks(&self) -> Vec<(&'static str, String)> {
        let (rules, tactics) = (&self.rules, &self.tactics);
        let boosts = |number: fn(Boost) -> Option<i32>| self.table(|it| tactics.rules[it].boost.and_then(number));
        let unless = |holds: fn(&Tactic) -> bool| {
            Value::from(self.names(tactics.all().filter(|it| !holds(&tactics.rules[*it])))).to_string()
        };
        let countering = tactics.all().map(|used| {
            let is_particular = |(_, why): &(i32, &str)| why.ends_with("that tactic");
            let modifier =
                |it| tactics.modifiers(rules, it, used).into_iter().filter(is_particular).map(|it| it.0).sum();
            let row = self.table(|standing| Some(modifier(standing)).filter(|it| *it != 0));
            format!("{} = {row}\n", tactics.names[used].to_toml_key())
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
        put("tactics", &self.table(|it| side.tactics.contains(&it).then_some(member.bonus[it])), "");
        put("general_edges", &self.start.sides[place].general_edges, "0");

        let wishes =
            Vec::from_iter(plan.wishes.iter().map(|(tactic, _)| *tactic).filter(|_| !plan.attempts.is_empty()));
        let may_seed = |tactic, way: i32| wishes.contains(&tactic) && self.tactics.biases[tactic].signum() == way;
        let has_edges = |it: usize| side.tactics.contains(&it) || member.edges[it] > 0 || may_seed(it, 1);
        put("edges", &self.table(|it| has_edges(it).then_some(member.edges[it])), "{}");
        let against =
            |it: usize| (member.edges_against[it] > 0 || may_seed(it, -1)).then_some(member.edges_against[it]);
        put("edges_against", &self.table(against), "{}");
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
        put("insight", &self.table(|it| wishes.contains(&it).then(|| insight(it))), "{}");
        text
    }
}
