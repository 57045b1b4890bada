//! A scenario as a tree in which every key and value remembers where it was written.

use super::name::{Name, path_of};
use super::syntax;
use crate::error::{Place, Source};
use crate::{Result, limits};
use rust_decimal::Decimal;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use toml::de::{DeTable, DeValue};

#[derive(Clone)]
pub struct Node {
    pub value: Value,
    pub place: Place,
    /// Where its key stands; for a list's item or the whole file, the same as `place`.
    pub key_place: Place,
    /// Where in its text an editor asks what may stand.
    ///
    /// Such a text is read as a blank, which is the empty word, and so is a key that has the cursor. No list of choices
    /// holds the blank, so the check stops where it looks that up, and gives the list. What reads lines of a script
    /// looks at the words before the cursor, to tell what the blank is a part of.
    pub cursor: Option<usize>,
}

#[derive(Clone)]
pub enum Value {
    Text(String),
    Number(Decimal),
    Flag(bool),
    List(Vec<Node>),
    Table(BTreeMap<Name, Node>),
}

impl Node {
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        Self::parse_source(Source { name: name.into(), text: text.into(), is_private: false, cursor: None })
    }

    pub fn parse_source(source: Source) -> Result<Self> {
        let source = Arc::new(source);
        let table = DeTable::parse(&source.text).map_err(|error| syntax::explain(&error, &source))?;
        Self::from_toml(&DeValue::Table(table.into_inner()), 0..0, &source, 0)
    }

    pub fn new(value: Value, place: &Place) -> Self {
        Self { value, place: place.clone(), key_place: place.clone(), cursor: None }
    }

    pub fn from_toml(toml: &DeValue, span: Range<usize>, source: &Arc<Source>, depth: usize) -> Result<Self> {
        let place = Place { source: source.clone(), span };
        if depth > limits::NESTING {
            return Err(place.error(format!("tables and lists are nested past the limit of {}", limits::NESTING)));
        }
        let child = |toml: &toml::Spanned<DeValue>| Self::from_toml(toml.get_ref(), toml.span(), source, depth + 1);
        let number = |number: Option<Decimal>| {
            number.map(Value::Number).ok_or_else(|| place.error("this number is too large, or is not a number"))
        };
        let value = match toml {
            DeValue::String(text) => {
                let cursor = cursor_in(&place, text);
                return Ok(Self { cursor, ..Self::new(Value::Text(text.to_string()), &place) });
            }
            DeValue::Boolean(flag) => Value::Flag(*flag),
            DeValue::Integer(whole) => number(i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(Into::into))?,
            DeValue::Float(real) => {
                number(real.as_str().parse().or_else(|_| Decimal::from_scientific(real.as_str())).ok())?
            }
            DeValue::Datetime(date) => Value::Text(date.to_string()),
            DeValue::Array(items) => Value::List(items.iter().map(child).collect::<Result<_>>()?),
            DeValue::Table(table) => {
                let mut entries = BTreeMap::new();
                for (key, toml) in table {
                    let key_place = Place { source: source.clone(), span: key.span() };
                    let mut key = Name::from(key.get_ref().as_ref());
                    match cursor_in(&key_place, "") {
                        Some(_) => key = "".into(),
                        None => key.check_length().map_err(|error| key_place.blame(error))?,
                    }
                    if let Some((twin, _)) = entries.get_key_value(&key) {
                        let message = format!("`{twin}` and `{key}` are two spellings of one key");
                        return Err(key_place.error(message).help("keep one of them"));
                    }
                    entries.insert(key, Self { key_place, ..child(toml)? });
                }
                Value::Table(entries)
            }
        };
        Ok(Self::new(value, &place))
    }

    pub fn table(&self) -> Option<&BTreeMap<Name, Node>> {
        if let Value::Table(entries) = &self.value { Some(entries) } else { None }
    }

    pub fn table_mut(&mut self) -> Option<&mut BTreeMap<Name, Node>> {
        if let Value::Table(entries) = &mut self.value { Some(entries) } else { None }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.table()?.get(&key.into())
    }

    /// Puts `new` at the end of a path, and makes the tables on the way to it.
    pub fn insert(&mut self, path: &[Name], new: Node) -> Result<()> {
        let mut node = self;
        for (depth, key) in path.iter().enumerate() {
            let Some(table) = node.table_mut() else {
                let holder = path_of(&path[..depth]);
                return Err(new.place.error(format!("`{holder}` is a single value, so it has no key `{key}`")));
            };
            node = table.entry(key.clone()).or_insert_with(|| Node::new(Value::Table(BTreeMap::new()), &new.place));
        }
        *node = new;
        Ok(())
    }

    /// Fills in what this node lacks from `under`, going down through the tables that both have, `depth` deep.
    pub fn lay_over(&mut self, under: Node, depth: usize) {
        let (Value::Table(mine), Value::Table(theirs)) = (&mut self.value, under.value) else { return };
        for (key, node) in theirs {
            match mine.get_mut(&key) {
                Some(own) if depth > 1 => own.lay_over(node, depth - 1),
                Some(_) => {}
                None => drop(mine.insert(key, node)),
            }
        }
    }

    /// Every piece of text in or under this node.
    pub fn texts(&self) -> Vec<&str> {
        match &self.value {
            Value::Text(text) => vec![text],
            Value::List(items) => items.iter().flat_map(Self::texts).collect(),
            Value::Table(entries) => entries.values().flat_map(Self::texts).collect(),
            Value::Number(_) | Value::Flag(_) => Vec::new(),
        }
    }
}

/// Where in `text` the cursor is, if it is between the quotes that are written at this place.
fn cursor_in(Place { source, span }: &Place, text: &str) -> Option<usize> {
    let cursor = source.cursor.filter(|cursor| span.start < *cursor && *cursor < span.end)?;
    let (before, after) = (&source.text[span.start..cursor], &source.text[cursor..span.end]);
    let quotes = if before.starts_with("'''") || before.starts_with("\"\"\"") { 3 } else { 1 };
    // From the end, since a text loses a line break at its start.
    Some(text.floor_char_boundary((text.len() + quotes).saturating_sub(after.len())))
}

impl Value {
    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Self::Text(text) => text.as_str().into(),
            Self::Flag(flag) => (*flag).into(),
            Self::Number(number) => {
                // A number with more digits than JSON readers keep goes as text, which reads back the same.
                let digits = number.normalize().to_string();
                digits.parse().ok().filter(|_| digits.len() <= 15).map_or(digits.into(), serde_json::Value::Number)
            }
            Self::List(items) => items.iter().map(|item| item.value.to_json()).collect(),
            Self::Table(entries) => entries.iter().map(|(key, node)| (key.to_string(), node.value.to_json())).collect(),
        }
    }

    /// What it is, for an error.
    pub fn describe(&self) -> String {
        match self {
            Self::Text(text) => format!("the text \"{}\"", text.chars().take(60).collect::<String>()),
            Self::Number(number) => format!("the number {number}"),
            Self::Flag(flag) => format!("`{flag}`"),
            Self::List(_) => "a list".into(),
            Self::Table(_) => "a table".into(),
        }
    }
}
