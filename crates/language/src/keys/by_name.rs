//! A table of like values, whose keys the designer chooses.

use super::Name;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use std::ops::{Deref, Index};

/// Its entries are in the order of their names, as the tree gives them. A `BTreeMap` would do, but the systems have
/// forty kinds of table, and that much code for each is a twentieth of the whole build.
#[derive(Clone, Debug)]
pub struct ByName<V, K = Name>(Vec<(K, V)>);

impl<V, K: PartialEq> ByName<V, K> {
    pub fn get(&self, name: &K) -> Option<&V> {
        self.iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }

    pub fn keys(&self) -> impl Iterator<Item = &K> + Clone {
        self.iter().map(|(name, _)| name)
    }

    pub fn values(&self) -> impl Iterator<Item = &V> + Clone {
        self.iter().map(|(_, value)| value)
    }
}

impl<V, K> Default for ByName<V, K> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<V, K> Deref for ByName<V, K> {
    type Target = [(K, V)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<V, K: PartialEq> Index<&K> for ByName<V, K> {
    type Output = V;

    fn index(&self, name: &K) -> &V {
        self.get(name).expect("the name was checked")
    }
}

impl<'a, V, K> IntoIterator for &'a ByName<V, K> {
    type Item = &'a (K, V);
    type IntoIter = std::slice::Iter<'a, (K, V)>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'de, V: Deserialize<'de>, K: Deserialize<'de>> Deserialize<'de> for ByName<V, K> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_map(Self::default())
    }
}

impl<'de, V: Deserialize<'de>, K: Deserialize<'de>> Visitor<'de> for ByName<V, K> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(entry) = entries.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

impl<V: JsonSchema, K: JsonSchema> JsonSchema for ByName<V, K> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        V::schema_id() + " by " + K::schema_id()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        table_of(&K::json_schema(generator), &generator.subschema_for::<V>())
    }
}

fn table_of(key: &Schema, value: &Schema) -> Schema {
    let mut table = json_schema!({ "type": "object", "additionalProperties": value });
    for word in key.get("enum").and_then(|words| words.as_array()).into_iter().flatten().filter_map(|it| it.as_str()) {
        table.ensure_object().entry("properties").or_insert(serde_json::json!({}))[word] = value.clone().into();
    }
    table
}
