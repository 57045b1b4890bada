//! A rule system's view of a scenario.

use super::reader::{Part, Reader};
use super::tree::{Node, Value};
use super::{COMMON_KEYS, Name, Vars};
use crate::error::Place;
use crate::{Error, Result};
use serde::de::DeserializeOwned;

/// A place in a scenario, with the system's own rules and policies filled in under the designer's.
///
/// It reads the keys there into a type, and makes errors point at them.
#[derive(Clone, Copy)]
pub struct Keys<'a> {
    node: Option<&'a Node>,
    /// The nearest thing that was written, if this key was not.
    place: &'a Place,
    vars: &'a Vars,
    is_top: bool,
}

impl Node {
    /// The view from the top of a scenario.
    pub fn keys<'a>(&'a self, vars: &'a Vars) -> Keys<'a> {
        Keys { node: Some(self), place: &self.place, vars, is_top: true }
    }
}

impl<'a> Keys<'a> {
    /// Reads what is here into any serde type. A key that the type lacks is an error, and numbers may be expressions.
    pub fn read<T: DeserializeOwned>(self) -> Result<T> {
        self.read_if_there()?.ok_or_else(|| self.error("a key is missing here"))
    }

    /// Reads what is here, if anything is.
    #[inline(never)]
    pub fn read_if_there<T: DeserializeOwned>(self) -> Result<Option<T>> {
        let Some(node) = self.node else { return Ok(None) };
        let part = Part::AllBut(if self.is_top { COMMON_KEYS } else { &[] });
        T::deserialize(Reader { node, vars: self.vars, part }).map(Some).map_err(|error| node.place.blame(error))
    }

    /// Goes down into a table. The key need not be there.
    #[must_use]
    pub fn key(self, key: impl AsRef<str>) -> Self {
        self.down(self.node.and_then(|node| node.get(key.as_ref())))
    }

    /// Goes down into a list.
    #[must_use]
    pub fn item(self, index: usize) -> Self {
        match self.value() {
            Some(Value::List(items)) => self.down(items.get(index)),
            _ => self.down(self.node),
        }
    }

    fn down(self, node: Option<&'a Node>) -> Self {
        Self { node, place: node.map_or(self.place, |node| &node.key_place), is_top: false, ..self }
    }

    /// Whether anything is written here.
    pub fn is_there(self) -> bool {
        self.node.is_some()
    }

    /// Whether this is one of the system's own rules and policies, and not the designer's.
    pub fn is_built_in(self) -> bool {
        self.place.source.name == super::BUILT_IN
    }

    /// Makes `error` point at this key.
    pub fn blame(self, error: Error) -> Error {
        self.place.blame(error)
    }

    /// An error in what the designer wrote here.
    pub fn error(self, message: impl Into<String>) -> Error {
        self.place.error(message)
    }

    /// What is here, as it was written.
    #[doc(hidden)]
    pub fn value(self) -> Option<&'a Value> {
        self.node.map(|node| &node.value)
    }

    /// The keys of the table here, in order.
    #[doc(hidden)]
    pub fn names(self) -> Vec<Name> {
        self.node.and_then(Node::table).map(|table| table.keys().cloned().collect()).unwrap_or_default()
    }
}

// `Keys` is part of the public API, and these are not.

pub fn vars_of(keys: Keys<'_>) -> &Vars {
    keys.vars
}

pub fn place_of(keys: Keys) -> Place {
    keys.place.clone()
}

/// Where `part` of the text here is written, from byte `from` of the file on; or else where the key is.
pub fn place_of_part(keys: Keys, part: &str, from: usize) -> Place {
    let found = keys.node.and_then(|Node { place: Place { source, span }, .. }| {
        let from = from.max(span.start);
        let start = from + source.text.get(from..span.end)?.find(part)?;
        Some(Place { source: source.clone(), span: start..start + part.len() })
    });
    found.unwrap_or_else(|| place_of(keys))
}

/// The text here, before and after the cursor, if it has that.
pub fn around_cursor(keys: Keys<'_>) -> Option<(&str, &str)> {
    let Node { value: Value::Text(text), cursor, .. } = keys.node? else { return None };
    text.split_at_checked((*cursor)?)
}

/// Whether the text here, an item of the list or a key of the table is a blank. It is for readers that pass over an
/// empty word, and so would never look the blank up.
pub fn holds_blank(keys: Keys) -> bool {
    match keys.value() {
        Some(Value::List(items)) => items.iter().any(|item| item.cursor.is_some()),
        _ => keys.key("").is_there() || around_cursor(keys).is_some(),
    }
}
