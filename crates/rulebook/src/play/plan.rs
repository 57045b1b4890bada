//! The actions and facts that a plan may be written with, from the rule file's own moves and names.

use super::{Position, Scene};
use crate::program::{Decision, Move, STEP, distinct};
use retort_language::english::plural;
use retort_language::script::{Expr, Type};
use retort_play::plan::{Action, Fact, Phrase};

impl Scene {
    /// A side's secret decisions or its open ones, by list.
    pub(super) fn lists(&self, side: usize, are_secret: bool) -> Vec<Vec<&Decision>> {
        let decisions = self.program.decisions().map(|(_, it)| it);
        let own = decisions.filter(|it| it.who.side == side && it.secret_from.is_some() == are_secret);
        let lists = distinct(own.clone().map(|it| it.list));
        lists.into_iter().map(|list| own.clone().filter(|it| it.list == list).collect()).collect()
    }

    /// The legal move with the highest rating, of those that are meant.
    fn best_of(&self, at: &Position, is_meant: impl Fn(&Move) -> bool) -> Option<usize> {
        let legal = self.decision(at).moves.iter().enumerate().filter(|(_, it)| is_meant(it) && at.holds(&it.is_legal));
        legal.rev().max_by_key(|(_, it)| at.value(&it.rating)).map(|(place, _)| place)
    }

    pub(super) fn plan_actions(&self, decisions: &[&Decision]) -> Vec<Action<'_, Self>> {
        let (list, moves) = (decisions[0].list, decisions.iter().flat_map(|it| &it.moves));
        let named = distinct(moves.clone().map(|it| (it.verb.clone(), it.actions[0].clone(), it.name.clone())));
        let rated = distinct(moves.filter_map(|it| Some((it.verb.clone(), it.rated_by.clone()?))));
        let highest = |(verb, by): &(String, String)| format!("{verb} with whatever has the highest `{by}`");
        let mut order = Vec::from_iter(rated.iter().map(highest).reduce(|all, next| format!("{all}, or {next}")));
        for (verb, text, says) in &named {
            let is_sure = |it: &Move| it.actions[0] == *text && it.is_legal == Expr::Constant(1);
            if rated.iter().all(|(other, _)| other != verb) {
                order.push(says.clone());
                if decisions.iter().all(|it| it.moves.iter().any(is_sure)) {
                    break;
                }
            }
        }
        let otherwise = move |at: &Position| {
            let decision = self.decision(at);
            (decision.list == list && decision.secret_from.is_none()).then(|| self.best_of(at, |_| true).unwrap_or(0))
        };
        // A line that asks for `best` would be long to say, and each move has its own name.
        let mut actions = vec![Action::new("", order.join(", or failing that "), otherwise)];
        for it in rated.iter().filter(|(verb, _)| named.iter().filter(|it| it.0 == *verb).count() > 1) {
            let verb = it.0.clone();
            actions.push(Action::new(format!("{verb} best"), highest(it), move |at| {
                self.best_of(at, |it| it.verb == verb)
            }));
        }
        for (_, text, says) in named {
            actions.push(Action::new(text.clone(), says, move |at| self.best_of(at, |it| it.actions[0] == text)));
        }
        actions
    }

    /// The facts that are known at each of a list's decisions.
    pub(super) fn plan_facts(&self, decisions: &[&Decision]) -> Vec<Fact<'_, Self>> {
        let words = Vec::from_iter(self.program.words.iter().map(|word| {
            let member =
                self.members.iter().flatten().find(|it| it.key == *word && !it.name.contains(char::is_numeric));
            Phrase::new(word, member.map_or_else(|| word.replace('_', " "), |it| it.name.clone()))
        }));
        let is_shared = |name: &String| decisions.iter().all(|it| it.facts.iter().any(|fact| fact.name == *name));
        let mut facts = Vec::new();
        for fact in decisions[0].facts.iter().filter(|fact| is_shared(&fact.name)) {
            let (name, label, of) = (fact.name.clone(), &fact.label, fact.typed.of);
            let reads = move |at: &Position, _| {
                let typed = self.decision(at).facts.iter().find(|it| it.name == name).map(|it| &it.typed);
                let scale = if of == Type::Percent { 100 } else { 1 };
                typed.map_or(0, |it| (it.expr.value(&|slot| at.slots[slot]) * scale).div_euclid(it.per.into()) as i32)
            };
            let verb = if label.ends_with('s') && !label.ends_with("ss") { "are" } else { "is" };
            let subject = if fact.name == "me" { "you are".into() } else { format!("{label} {verb}") };
            let answer = |word| format!("\"{label}\" is {word}");
            facts.push(match of {
                Type::Word => Fact::word(&fact.name, &subject, words.clone(), reads),
                Type::Flag => Fact::flag(&fact.name, [&answer("no"), &answer("yes")], reads),
                Type::Percent => Fact::percent(&fact.name, &subject, reads),
                Type::Number | Type::Either => Fact::number(&fact.name, &subject, reads),
            });
        }
        let so_far = format!("the count of {} begun is", plural(self.outline.step));
        facts.push(Fact::number("step", &so_far, |at: &Position, _| at.slots[STEP]));
        facts
    }
}
