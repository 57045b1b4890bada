//! `PATH=VALUE`, as `--set` and `--with` take it.

use super::Name;
use super::tree::{Node, Value};
use crate::error::{Place, Source};
use crate::{Error, Result, limits};
use std::collections::BTreeMap;
use std::sync::Arc;
use toml::de::DeValue;
use winnow::combinator::{alt, delimited, separated, terminated};
use winnow::error::ContextError;
use winnow::prelude::*;
use winnow::token::take_till;

pub struct Setting {
    pub path: Vec<Name>,
    value: Node,
}

/// The keys of a dotted path, and the text after its `=`. A key with a dot in it goes in quotes.
pub fn split_setting(text: &str) -> Result<(Vec<Name>, &str)> {
    let quoted = |quote: char| delimited(quote, take_till(0.., quote), quote);
    let key = alt((quoted('"'), quoted('\''), take_till(1.., ['.', '='])));
    let mut rest = text;
    let path: Result<Vec<Name>, ContextError> =
        terminated(separated(1.., key.map(|key: &str| Name::from(key.trim())), '.'), '=').parse_next(&mut rest);
    let path = path.map_err(|_| {
        Error::bad_input(format!("`{text}` is not of the form PATH=VALUE")).help("for example, sides.lem.bonus=2")
    })?;
    if path.len() > limits::NESTING {
        return Err(Error::bad_input(format!("a path is longer than the limit of {} keys", limits::NESTING)));
    }
    path.iter().try_for_each(Name::check_length)?;
    Ok((path, rest.trim()))
}

/// The dotted path to some keys, as `--set` takes it.
pub fn path_of<S: AsRef<str>>(keys: impl IntoIterator<Item = S>) -> String {
    let quote = |key: &str| match (key.contains(['.', '=']) || key.starts_with(['"', '\'']), key.contains('"')) {
        (false, _) => key.to_owned(),
        (true, false) => format!("\"{key}\""),
        (true, true) => format!("'{key}'"),
    };
    keys.into_iter().map(|key| quote(key.as_ref())).collect::<Vec<_>>().join(".")
}

impl Setting {
    pub fn parse(text: &str) -> Result<Self> {
        let (path, written) = split_setting(text)?;
        let source = Arc::new(Source { name: "the command line".into(), text: text.into() });
        let place = Place { source, span: 0..text.len() };
        let mut value = match DeValue::parse(written) {
            Ok(toml) => {
                let source = Arc::new(Source { name: place.source.name.clone(), text: written.into() });
                Node::from_toml(toml.get_ref(), toml.span(), &source, path.len())?
            }
            Err(_) => Node::new(Value::Text(written.into()), &place),
        };
        (value.place, value.key_place) = (place.clone(), place);
        Ok(Self { path, value })
    }

    pub fn place(&self) -> &Place {
        &self.value.place
    }

    pub fn apply(&self, mut node: &mut Node) -> Result<()> {
        let empty = Node::new(Value::Table(BTreeMap::new()), self.place());
        for (depth, key) in self.path.iter().enumerate() {
            let Some(table) = node.table_mut() else {
                let message = format!("`{}` is a single value, so it has no key `{key}`", path_of(&self.path[..depth]));
                return Err(Error::bad_input(message).at(self.place()));
            };
            node = table.entry(key.clone()).or_insert_with(|| empty.clone());
        }
        *node = self.value.clone();
        Ok(())
    }
}
