//! A built-in system's names, as the checker asks for them.

use super::check::{Scope, Type, Typed};
use super::{Expr, Kind, Vocabulary};
use crate::keys::Vars;
use crate::{Error, Result};

pub(super) struct Facts<'a> {
    pub vocabulary: &'a Vocabulary<'a>,
    pub vars: &'a Vars,
}

impl Facts<'_> {
    pub fn unknown(&self, name: &str) -> Error {
        let Vocabulary { facts, words, .. } = self.vocabulary;
        let known = facts.iter().map(|(known, _)| *known).chain(words.iter().map(String::as_str));
        Error::unknown("name", name, known.chain(self.vars.names()))
    }
}

impl Scope for Facts<'_> {
    fn name(&mut self, name: &str) -> Result<Typed> {
        let Vocabulary { facts, words, absent, list } = self.vocabulary;
        // A name that means nothing here does not hide a variable.
        let is_hidden = |fact: &usize| absent.contains(fact) && self.vars.get(name).is_some();
        if let Some(fact) = facts.iter().position(|(known, _)| *known == name).filter(|fact| !is_hidden(fact)) {
            if absent.contains(&fact) {
                return Err(Error::bad_input(format!("`{name}` has no meaning in `{list}`")));
            }
            Ok(match facts[fact].1 {
                Kind::Flag => Typed::flag(fact),
                Kind::Number => Typed::number(Expr::Fact(fact)),
                Kind::Chance { per } => Typed { expr: Expr::Fact(fact), per, of: Type::Percent },
                Kind::Word => Typed::new(Expr::Fact(fact), Type::Word),
            })
        } else if let Some(word) = words.iter().position(|word| word == name) {
            Typed::constant(word.into(), Type::Word)
        } else if let Some(value) = self.vars.get(name) {
            Typed::constant(value.round_dp(8), Type::Either)
        } else {
            Err(self.unknown(name))
        }
    }

    fn full_value_of(&self, name: &str) -> Option<String> {
        let (owner, part) = name.split_once('.')?;
        let candidates = [format!("{owner}.max_{part}"), format!("{owner}.start")];
        let mut known = self.vocabulary.facts.iter().map(|(known, _)| *known);
        known.find(|known| candidates.iter().any(|full| full == known)).map(Into::into)
    }
}
