//! What a trigger does: lines such as `my.determination += 1 if lost` and `roll again`.

use super::check::{Checker, Type};
use super::known::Facts;
use super::{Condition, Expr, Kind, Vocabulary};
use crate::dice::Pool;
use crate::keys::{Keys, around_cursor, place_of_part, vars_of};
use crate::parse::{Change, Parser, Term};
use crate::{Error, Result, limits};

#[derive(Clone, Debug)]
pub struct Effect {
    pub act: Act,
    /// Its own `if`, which may be empty.
    pub condition: Condition,
    pub text: String,
}

#[derive(Clone, Debug)]
pub enum Act {
    Change {
        fact: usize,
        how: Change,
        amount: Expr,
    },
    /// A place among the verbs.
    Verb(usize),
}

/// What effects may do on one event.
pub struct Effects<'a> {
    pub vocabulary: &'a Vocabulary<'a>,
    /// The facts that may be changed.
    pub targets: &'a [usize],
    /// Phrases that stand alone, such as `roll again`.
    pub verbs: &'a [&'a str],
}

impl Effects<'_> {
    /// Reads a list of lines, or one text of several. A `;` parts two effects on one line.
    pub fn read(&self, keys: Keys) -> Result<Vec<Effect>> {
        let mut effects = Vec::new();
        for (index, text) in keys.read::<Vec<String>>()?.iter().enumerate() {
            if let Some((before, after)) = around_cursor(keys.item(index)) {
                return Err(self.blank_between(before, after, keys));
            }
            for text in text.split(['\n', ';']).map(str::trim).filter(|text| !text.is_empty()) {
                let blame = |error| place_of_part(keys.item(index), text, 0).blame(error);
                effects.push(self.effect(text, keys).map_err(blame)?);
                limits::check(effects.len(), limits::SCRIPT_LINES, "there are more effects")
                    .map_err(|it| keys.blame(it))?;
            }
        }
        Ok(effects)
    }

    /// Past an `=` or an `if` a blank is a name. Before that it is what an effect starts with.
    fn blank_between(&self, before: &str, after: &str, keys: Keys) -> Error {
        let [before, after] =
            [before.rsplit(['\n', ';']).next(), after.split(['\n', ';']).next()].map(Option::unwrap_or_default);
        if before.contains('=') || before.split_whitespace().any(|word| word == "if") {
            return Facts { vocabulary: self.vocabulary, vars: vars_of(keys) }.unknown("");
        }
        let is_changed = after.split(" if ").next().is_some_and(|act| act.contains('='));
        if is_changed { self.unknown_target("") } else { self.unknown_verb("") }
    }

    fn unknown_target(&self, name: &str) -> Error {
        Error::unknown("thing to change", name, self.targets.iter().map(|fact| self.vocabulary.facts[*fact].0))
    }

    fn unknown_verb(&self, phrase: &str) -> Error {
        Error::unknown("effect", phrase, self.verbs.iter().chain(&["NAME += AMOUNT"]))
    }

    fn effect(&self, text: &str, keys: Keys) -> Result<Effect> {
        let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.');
        let is_name = |word: String| vars_of(keys).get(&word).is_some() || self.vocabulary.words.contains(&word);
        if let Some(dice) = words.find(|word| !is_name(word.to_lowercase()) && Pool::parse(word).is_ok()) {
            let help = format!("give the trigger `dice = \"{dice}\"`, and write `dice` here for their total");
            return Err(Error::bad_input("an effect cannot roll dice").help(help));
        }
        let mut facts = Facts { vocabulary: self.vocabulary, vars: vars_of(keys) };
        let (mut parser, mut checker) = (Parser::new(text, self.vocabulary.words)?, Checker(&mut facts));
        let act = match parser.change()? {
            Some((Term::Name(name) | Term::Entry(name, _), how, amount)) => {
                let is_it = |fact: &usize| self.vocabulary.facts[*fact].0 == name;
                let fact = self.targets.iter().copied().find(is_it).ok_or_else(|| self.unknown_target(&name))?;
                let refuse = || Error::bad_input(format!("`{name}` is not a whole number, so it cannot change so"));
                let of = match self.vocabulary.facts[fact].1 {
                    Kind::Flag if how == Change::Set => Type::Flag,
                    Kind::Word if how == Change::Set => Type::Word,
                    Kind::Number => Type::Number,
                    _ => return Err(refuse()),
                };
                Act::Change { fact, how, amount: checker.kept_as(of, &amount)? }
            }
            _ => Act::Verb(self.verb(&mut parser)?),
        };
        let condition = parser.guard()?.map(|guard| checker.flag(&guard)).transpose()?;
        parser.finish()?;
        Ok(Effect { act, condition: condition.map(Condition::new).unwrap_or_default(), text: text.into() })
    }

    fn verb(&self, parser: &mut Parser) -> Result<usize> {
        let mut words = Vec::new();
        while !parser.is_done() && !parser.sees(0, "if") {
            words.push(parser.name().map_err(|error| error.help("a change is written with =, +=, -= or *="))?);
        }
        let phrase = words.join(" ").replace('_', " ");
        self.verbs.iter().position(|verb| *verb == phrase).ok_or_else(|| self.unknown_verb(&phrase))
    }
}
