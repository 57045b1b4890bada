//! Reads a tree into a rule system's own types, taking words and numbers as people type them.
//!
//! serde compiles a reader's methods again for each type that it reads, so those only call the plain ones here.

use super::tree::{Node, Value};
use super::{Name, Vars, fold};
use crate::{Error, Result};
use rust_decimal::prelude::ToPrimitive;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};
use std::cell::Cell;
use std::collections::BTreeMap;

/// One table read as two sets of keys, as a side that is also its own only member is.
/// The second is `None` if none of the keys that it alone has is there. Every key of the first must be optional.
#[derive(Deserialize)]
pub struct Both<A, B>(pub A, #[serde(default = "Option::default")] pub Option<B>);

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub node: &'a Node,
    pub vars: &'a Vars,
    pub part: Part<'a>,
}

/// How much of a table a struct answers for.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    /// Every key but these.
    AllBut(&'a [&'a str]),
    FirstOfBoth(&'a Shared),
    SecondOfBoth(&'a Shared),
}

#[derive(Default)]
pub struct Shared {
    first_keys: Cell<&'static [&'static str]>,
    second_is_absent: Cell<bool>,
}

impl de::Error for Error {
    fn custom<T: std::fmt::Display>(message: T) -> Self {
        Self::bad_input(message.to_string())
    }

    fn missing_field(key: &'static str) -> Self {
        Self::bad_input(format!("the key `{key}` is missing here"))
    }
}

impl<'a> Reader<'a> {
    #[inline(never)]
    fn read<'de, S: DeserializeSeed<'de>>(self, node: &'a Node, seed: S) -> Result<S::Value> {
        seed.deserialize(Self { node, part: Part::AllBut(&[]), ..self }).map_err(|error| node.place.blame(error))
    }

    fn expected(self, what: &str) -> Error {
        Error::bad_input(format!("expected {what}, found {}", self.node.value.describe()))
    }

    fn table(self) -> Result<&'a BTreeMap<Name, Node>> {
        self.node.table().ok_or_else(|| self.expected("a table of keys and values, such as { key = 1 }"))
    }

    fn text(self) -> Result<String> {
        match &self.node.value {
            _ if self.node.cursor.is_some() => Ok(String::new()),
            Value::Text(text) => Ok(text.clone()),
            Value::Number(number) => Ok(number.to_string()),
            _ => Err(self.expected("text in quotes")),
        }
    }

    fn choice(self, choices: &[&'static str]) -> Result<&'static str> {
        Ok(choices[Name::from(self.text()?).among("choice", choices)?])
    }

    fn flag(self) -> Result<bool> {
        match &self.node.value {
            Value::Flag(flag) => Ok(*flag),
            Value::Text(text) if matches!(&*fold(text), "true" | "yes") => Ok(true),
            Value::Text(text) if matches!(&*fold(text), "false" | "no") => Ok(false),
            _ => Err(self.expected("true or false")),
        }
    }

    fn whole(self) -> Result<i64> {
        let number = self.vars.number(self.node)?;
        match &self.node.value {
            Value::Text(text) if text.contains('%') && !text.contains('*') => Err(self.expected("a whole number")),
            Value::Text(_) if !number.is_integer() => {
                let message = format!("expected a whole number, but this comes to {}", number.round_dp(4));
                Err(Error::bad_input(message).help("to round an expression down, write floor(...) around it"))
            }
            _ if !number.is_integer() => Err(self.expected("a whole number")),
            _ => number.to_i64().ok_or_else(|| Error::bad_input("this number is too large")),
        }
    }

    fn items(self) -> Result<Items<'a>> {
        let items = match &self.node.value {
            Value::List(items) => items,
            // People leave the brackets off a list of one.
            Value::Text(_) => std::slice::from_ref(self.node),
            _ => return Err(self.expected("a list in square brackets")),
        };
        Ok(Items { reader: self, items: items.iter() })
    }

    fn entries(self) -> Result<Entries<'a>> {
        Ok(Entries::new(self, self.table()?.iter().map(|(key, node)| (key.as_str(), node))))
    }

    /// The entries that a struct with these keys takes. Any other is refused, unless it is for someone else.
    fn fields(self, keys: &'static [&'static str]) -> Result<Entries<'a>> {
        let table = self.table()?;
        let fields = Entries::new(self, keys.iter().filter_map(|key| Some((*key, table.get(&Name::from(*key))?))));
        let others = match self.part {
            Part::AllBut(others) => others,
            Part::FirstOfBoth(shared) => {
                shared.first_keys.set(keys);
                return Ok(fields);
            }
            Part::SecondOfBoth(shared) => shared.first_keys.get(),
        };
        for (key, node) in table {
            key.among("key", keys.iter().chain(others)).map_err(|error| node.key_place.blame(error))?;
        }
        if let Part::SecondOfBoth(shared) = self.part {
            // A key that both have, such as `name`, does not show that the second is meant.
            shared.second_is_absent.set(fields.entries.as_slice().iter().all(|(key, _)| others.contains(key)));
        }
        Ok(fields)
    }
}

macro_rules! forward {
    ($to:ident: $($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            self.$to(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match &self.node.value {
            Value::Text(_) => self.deserialize_string(visitor),
            Value::Number(number) if number.is_integer() => self.deserialize_i64(visitor),
            Value::Number(_) => self.deserialize_f64(visitor),
            Value::Flag(flag) => visitor.visit_bool(*flag),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Table(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(self.flag()?)
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_i64(self.whole()?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f64(self.vars.number(self.node)?.as_f64())
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_string(self.text()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value> {
        // A struct of this name is given a number's exact digits.
        if name == "$exact" {
            visitor.visit_newtype_struct(self.vars.number(self.node)?.to_string().into_deserializer())
        } else {
            visitor.visit_newtype_struct(self)
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_seq(self.items()?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &'static str, _: usize, visitor: V) -> Result<V::Value> {
        visitor.visit_seq(Twice { reader: self, shared: &Shared::default(), first: true })
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_map(self.entries()?)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, keys: &'static [&str], visitor: V) -> Result<V::Value> {
        visitor.visit_map(self.fields(keys)?)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, choices: &'static [&str], visitor: V) -> Result<V::Value> {
        visitor.visit_enum(self.choice(choices)?.into_deserializer())
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    forward!(deserialize_i64: deserialize_i8 deserialize_i16 deserialize_i32);
    forward!(deserialize_i64: deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    forward!(deserialize_f64: deserialize_f32);
    forward!(deserialize_string: deserialize_str deserialize_char deserialize_identifier);
    serde::forward_to_deserialize_any!(bytes byte_buf unit unit_struct);
}

struct Items<'a> {
    reader: Reader<'a>,
    items: std::slice::Iter<'a, Node>,
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.items.next().map(|item| self.reader.read(item, seed)).transpose()
    }
}

struct Entries<'a> {
    /// Its node is the value of the key last given.
    reader: Reader<'a>,
    entries: std::vec::IntoIter<(&'a str, &'a Node)>,
}

impl<'a> Entries<'a> {
    fn new(reader: Reader<'a>, entries: impl Iterator<Item = (&'a str, &'a Node)>) -> Self {
        Self { reader, entries: Vec::from_iter(entries).into_iter() }
    }

    fn advance(&mut self) -> Option<Node> {
        let (key, node) = self.entries.next()?;
        self.reader.node = node;
        Some(Node::new(Value::Text(key.into()), &node.key_place))
    }
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.advance().map(|key| self.reader.read(&key, seed)).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        self.reader.read(self.reader.node, seed)
    }
}

/// Gives a table to each half of a [`Both`] in turn.
struct Twice<'a> {
    reader: Reader<'a>,
    shared: &'a Shared,
    first: bool,
}

impl<'de> de::SeqAccess<'de> for Twice<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let first = std::mem::take(&mut self.first);
        let part = if first { Part::FirstOfBoth(self.shared) } else { Part::SecondOfBoth(self.shared) };
        let half = seed.deserialize(Reader { part, ..self.reader });
        if self.shared.second_is_absent.get() { Ok(None) } else { half.map(Some) }
    }
}

impl<A: JsonSchema, B: JsonSchema> JsonSchema for Both<A, B> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        A::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let (mut both, second) = (A::json_schema(generator), B::json_schema(generator));
        let more = second.get("properties").and_then(|keys| keys.as_object()).cloned().unwrap_or_default();
        if let Some(keys) = both.get_mut("properties").and_then(|keys| keys.as_object_mut()) {
            keys.extend(more);
        }
        both
    }
}
