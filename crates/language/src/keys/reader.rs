//! Reads a tree into a rule system's own types, taking words and numbers as people type them.

use super::tree::{Node, Value};
use super::{Name, Vars, fold};
use crate::{Error, Result};
use rust_decimal::prelude::ToPrimitive;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::marker::PhantomData;

/// Asks the reader for a number's exact digits.
pub const EXACT: &str = "$exact";

/// One table read as two sets of keys, as a side that is also its own only member is.
/// The second is `None` if none of the keys that it alone has is there. Every key of the first must be optional.
#[derive(Debug)]
pub struct Both<A, B>(pub A, pub Option<B>);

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
    first_keys: RefCell<&'static [&'static str]>,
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
    fn read<'de, S: DeserializeSeed<'de>>(self, node: &'a Node, seed: S) -> Result<S::Value> {
        seed.deserialize(Self { node, part: Part::AllBut(&[]), ..self }).map_err(|error| error.at(&node.place))
    }

    fn expected(self, what: &str) -> Error {
        Error::bad_input(format!("expected {what}, found {}", self.node.value.describe()))
    }

    fn table(self) -> Result<&'a BTreeMap<Name, Node>> {
        self.node.table().ok_or_else(|| self.expected("a table of keys and values, such as { key = 1 }"))
    }

    fn text(self) -> Result<String> {
        match &self.node.value {
            Value::Text(text) => Ok(text.clone()),
            Value::Number(number) => Ok(number.to_string()),
            _ => Err(self.expected("text in quotes")),
        }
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
            Value::Text(text) => visitor.visit_str(text),
            Value::Number(number) if number.is_integer() => self.deserialize_i64(visitor),
            Value::Number(_) => self.deserialize_f64(visitor),
            Value::Flag(flag) => visitor.visit_bool(*flag),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Table(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(match &self.node.value {
            Value::Flag(flag) => *flag,
            Value::Text(text) if matches!(&*fold(text), "true" | "yes") => true,
            Value::Text(text) if matches!(&*fold(text), "false" | "no") => false,
            _ => return Err(self.expected("true or false")),
        })
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let number = self.vars.number(self.node)?;
        match &self.node.value {
            Value::Text(text) if text.contains('%') && !text.contains('*') => Err(self.expected("a whole number")),
            Value::Text(_) if !number.is_integer() => {
                let message = format!("expected a whole number, but this comes to {}", number.round_dp(4));
                Err(Error::bad_input(message).help("to round an expression down, write floor(...) around it"))
            }
            _ if !number.is_integer() => Err(self.expected("a whole number")),
            _ => visitor.visit_i64(number.to_i64().ok_or_else(|| Error::bad_input("this number is too large"))?),
        }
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
        if name == EXACT {
            visitor.visit_string(self.vars.number(self.node)?.to_string())
        } else {
            visitor.visit_newtype_struct(self)
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let items = match &self.node.value {
            Value::List(items) => items,
            // People leave the brackets off a list of one.
            Value::Text(_) => std::slice::from_ref(self.node),
            _ => return Err(self.expected("a list in square brackets")),
        };
        visitor.visit_seq(Items { reader: self, items: items.iter() })
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &'static str, _: usize, visitor: V) -> Result<V::Value> {
        visitor.visit_seq(Twice { reader: self, shared: &Shared::default(), first: true })
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let entries = self.table()?.iter().map(|(key, node)| (key.as_str(), node));
        visitor.visit_map(Entries { reader: self, entries, node: self.node })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let table = self.table()?;
        let others = match self.part {
            Part::AllBut(others) => Some(others),
            Part::SecondOfBoth(shared) => Some(*shared.first_keys.borrow()),
            Part::FirstOfBoth(shared) => {
                shared.first_keys.replace(keys);
                None
            }
        };
        if let Some(others) = others {
            for (key, node) in table {
                key.among("key", keys.iter().chain(others)).map_err(|error| error.at(&node.key_place))?;
            }
        }
        let entries = keys.iter().filter_map(|key| Some((*key, table.get(&Name::from(*key))?)));
        if let Part::SecondOfBoth(shared) = self.part {
            // A key that both have, such as `name`, does not show that the second is meant.
            let first_keys = *shared.first_keys.borrow();
            shared.second_is_absent.set(entries.clone().all(|(key, _)| first_keys.contains(&key)));
        }
        visitor.visit_map(Entries { reader: self, entries, node: self.node })
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        choices: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_enum(choices[Name::from(self.text()?).among("choice", choices)?].into_deserializer())
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value> {
        self.deserialize_any(visitor)
    }

    forward!(deserialize_i64: deserialize_i8 deserialize_i16 deserialize_i32);
    forward!(deserialize_i64: deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    forward!(deserialize_f64: deserialize_f32);
    forward!(deserialize_string: deserialize_str deserialize_char deserialize_identifier);
    forward!(deserialize_any: deserialize_bytes deserialize_byte_buf deserialize_unit deserialize_ignored_any);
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

struct Entries<'a, I> {
    reader: Reader<'a>,
    entries: I,
    /// The value of the key last given.
    node: &'a Node,
}

impl<'de, 'a, I: Iterator<Item = (&'a str, &'a Node)>> de::MapAccess<'de> for Entries<'a, I> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some((key, node)) = self.entries.next() else { return Ok(None) };
        self.node = node;
        self.reader.read(&Node::new(Value::Text(key.into()), &node.key_place), seed).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        self.reader.read(self.node, seed)
    }
}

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

impl<'de, A: Deserialize<'de>, B: Deserialize<'de>> Deserialize<'de> for Both<A, B> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        struct Halves<A, B>(PhantomData<(A, B)>);

        impl<'de, A: Deserialize<'de>, B: Deserialize<'de>> Visitor<'de> for Halves<A, B> {
            type Value = Both<A, B>;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("a table")
            }

            fn visit_seq<S: de::SeqAccess<'de>>(self, mut halves: S) -> Result<Both<A, B>, S::Error> {
                let first = halves.next_element()?.ok_or_else(|| de::Error::invalid_length(0, &self))?;
                Ok(Both(first, halves.next_element()?))
            }
        }

        reader.deserialize_tuple_struct("Both", 2, Halves(PhantomData))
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
