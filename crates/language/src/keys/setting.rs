//! One key with its value, as `--set` and `--with` take it.

use super::name::{Name, path_of};
use super::tree::{Node, Value};
use crate::error::Place;
use crate::{Error, Result, limits};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::fmt;
use toml::de::DeValue;
use winnow::combinator::{alt, delimited, repeat, separated, terminated};
use winnow::error::ContextError;
use winnow::prelude::*;
use winnow::token::{none_of, take_till};

/// It prints as `PATH=VALUE`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Setting {
    pub path: Vec<String>,
    /// In TOML, or else a bare string.
    pub value: String,
}

/// The keys of a dotted path, and the text after its `=`. A key with a dot in it goes in quotes.
pub fn split_setting(text: &str) -> Result<(Vec<String>, &str)> {
    let escaped = repeat(0.., alt(("\\\"".value('"'), "\\\\".value('\\'), none_of('"'))));
    let plain = alt((delimited('\'', take_till(0.., '\''), '\''), take_till(1.., ['.', '='])));
    let key = alt((delimited('"', escaped, '"'), plain.map(String::from)));
    let mut rest = text;
    let path: Result<Vec<String>, ContextError> =
        terminated(separated(1.., key.map(|key: String| key.trim().to_owned()), '.'), '=').parse_next(&mut rest);
    let path = path.map_err(|_| {
        Error::bad_input(format!("`{text}` is not of the form PATH=VALUE")).help("for example, sides.lem.bonus=2")
    })?;
    names_of(&path)?;
    Ok((path, rest.trim()))
}

pub fn names_of(path: &[String]) -> Result<Vec<Name>> {
    if !(1..=limits::NESTING).contains(&path.len()) {
        return Err(Error::bad_input(format!("a path is empty, or longer than the limit of {} keys", limits::NESTING)));
    }
    let names: Vec<Name> = path.iter().map(|key| key.as_str().into()).collect();
    names.iter().try_for_each(Name::check_length)?;
    Ok(names)
}

impl Setting {
    pub fn parse(text: &str) -> Result<Self> {
        split_setting(text).map(|(path, value)| Self { path, value: value.into() })
    }

    pub fn parse_all(texts: &[String]) -> Result<Vec<Self>> {
        texts.iter().map(|text| Self::parse(text)).collect()
    }

    pub fn apply(&self, tree: &mut Node) -> Result<()> {
        let (names, typed) = (names_of(&self.path)?, |text: String| Place::of("the command line", text));
        let source = typed(self.value.clone()).source;
        let value = match DeValue::parse(&self.value) {
            Ok(toml) => Node::from_toml(toml.get_ref(), toml.span(), &source, names.len())?.value,
            Err(_) => Value::Text(self.value.clone()),
        };
        tree.insert(&names, Node::new(value, &typed(self.to_string())))
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", path_of(&self.path), self.value)
    }
}
