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

impl<'a> Keys<'a> {
    #[doc(hidden)]
    pub fn top(node: &'a Node, vars: &'a Vars) -> Self {
        Self { node: Some(node), place: &node.place, vars, is_top: true }
    }

    /// Reads what is here into any serde type. A key that the type lacks is an error, and numbers may be expressions.
    pub fn read<T: DeserializeOwned>(self) -> Result<T> {
        let node = self.node.ok_or_else(|| self.error("a key is missing here"))?;
        let part = Part::AllBut(if self.is_top { COMMON_KEYS } else { &[] });
        T::deserialize(Reader { node, vars: self.vars, part }).map_err(|error| error.at(&node.place))
    }

    /// Reads what is here, if anything is.
    #[doc(hidden)]
    pub fn read_if_there<T: DeserializeOwned>(self) -> Result<Option<T>> {
        self.node.map(|_| self.read()).transpose()
    }

    /// Goes down into a table. The key need not be there.
    #[must_use]
    pub fn key(self, key: impl AsRef<str>) -> Self {
        self.down(self.node.and_then(|node| node.get(key.as_ref())))
    }

    /// Goes down into a list.
    #[must_use]
    #[doc(hidden)]
    pub fn item(self, index: usize) -> Self {
        match self.node.map(|node| &node.value) {
            Some(Value::List(items)) => self.down(items.get(index)),
            _ => self.down(self.node),
        }
    }

    fn down(self, node: Option<&'a Node>) -> Self {
        Self { node, place: node.map_or(self.place, |node| &node.key_place), is_top: false, ..self }
    }

    #[doc(hidden)]
    pub fn is_there(self) -> bool {
        self.node.is_some()
    }

    /// Whether this came with the product, and not from the designer.
    #[doc(hidden)]
    pub fn is_built_in(self) -> bool {
        self.place.source.name == super::BUILT_IN
    }

    /// Makes `error` point at this key.
    pub fn blame(self, error: Error) -> Error {
        error.at(self.place)
    }

    /// Where `part` of the text here is written, from byte `from` of the file on; or else where the key is.
    #[doc(hidden)]
    pub fn place_of(self, part: &str, from: usize) -> Place {
        let found = self.node.and_then(|Node { place: Place { source, span }, .. }| {
            let from = from.max(span.start);
            let start = from + source.text.get(from..span.end)?.find(part)?;
            Some(Place { source: source.clone(), span: start..start + part.len() })
        });
        found.unwrap_or_else(|| self.place.clone())
    }

    /// What is here, as it was written.
    #[doc(hidden)]
    pub fn value(self) -> Option<&'a Value> {
        self.node.map(|node| &node.value)
    }

    #[doc(hidden)]
    pub fn error(self, message: impl Into<String>) -> Error {
        self.blame(Error::bad_input(message))
    }

    #[doc(hidden)]
    pub fn vars(self) -> &'a Vars {
        self.vars
    }

    /// The keys of the table here, in order.
    #[doc(hidden)]
    pub fn names(self) -> Vec<Name> {
        self.node.and_then(Node::table).map(|table| table.keys().cloned().collect()).unwrap_or_default()
    }

    /// Those of `keys` that are here, as TOML.
    #[doc(hidden)]
    pub fn to_toml(self, keys: &[&str]) -> String {
        as_toml(&keys.iter().filter_map(|key| Some((*key, self.key(key).node?.to_json()))).collect())
    }

    /// What is here, as a setting's value.
    #[doc(hidden)]
    pub fn to_inline(self) -> String {
        inline(&self.node.map(Node::to_json).unwrap_or_default())
    }

    /// What is here as TOML, under `path`.
    #[doc(hidden)]
    pub fn to_toml_at(self, path: &[&str]) -> String {
        let here = self.node.map(Node::to_json).unwrap_or_default();
        as_toml(&path.iter().rev().fold(here, |inner, key| serde_json::json!({ *key: inner })))
    }
}

fn as_toml(table: &serde_json::Value) -> String {
    without_controls(toml::to_string_pretty(table).expect("what was read from TOML can be written as TOML"), table)
}

/// `toml`, unless it holds control characters, which TOML allows and terminals obey: then `table` is written escaped.
pub fn without_controls(toml: String, table: &serde_json::Value) -> String {
    if !toml.contains(|c: char| c != '\n' && c.is_control()) {
        return toml;
    }
    let entries = table.as_object().into_iter().flatten();
    entries.map(|(key, value)| format!("{} = {}\n", inline(&key.as_str().into()), inline(value))).collect()
}

/// A value as one line of TOML.
fn inline(value: &serde_json::Value) -> String {
    match value {
        serde_json::Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(inline)).join(", ")),
        serde_json::Value::Object(entries) => {
            let entries =
                entries.iter().map(|(key, value)| format!("{} = {}", inline(&key.as_str().into()), inline(value)));
            format!("{{ {} }}", Vec::from_iter(entries).join(", "))
        }
        plain => {
            let escape = |c: char| if c.is_control() { format!("\\u{:04X}", u32::from(c)) } else { c.into() };
            plain.to_string().chars().map(escape).collect()
        }
    }
}
