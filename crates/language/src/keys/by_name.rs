//! A table whose keys the designer chooses.

use super::Name;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};

/// Its entries are in the order of their names, as the tree gives them. A `BTreeMap` would do, but the systems have
/// forty kinds of table, and that much code for each is a twentieth of the whole build.
#[derive(Clone, Debug)]
pub struct ByName<V>(Vec<(Name, V)>);

impl<V> ByName<V> {
    pub fn entry(&self, name: &Name) -> Option<&(Name, V)> {
        self.0.get(self.binary_search_by(|(key, _)| key.cmp(name)).ok()?)
    }

    pub fn get(&self, name: &Name) -> Option<&V> {
        self.entry(name).map(|(_, value)| value)
    }

    pub fn keys(&self) -> impl ExactSizeIterator<Item = &Name> + Clone {
        self.iter().map(|(name, _)| name)
    }

    pub fn values(&self) -> impl ExactSizeIterator<Item = &V> + Clone {
        self.iter().map(|(_, value)| value)
    }
}

impl<V> Default for ByName<V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<V> std::ops::Deref for ByName<V> {
    type Target = [(Name, V)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<V> std::ops::Index<&Name> for ByName<V> {
    type Output = V;

    fn index(&self, name: &Name) -> &V {
        self.get(name).expect("the name was checked")
    }
}

impl<'a, V> IntoIterator for &'a ByName<V> {
    type Item = &'a (Name, V);
    type IntoIter = std::slice::Iter<'a, (Name, V)>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for ByName<V> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_map(Self::default())
    }
}

impl<'de, V: Deserialize<'de>> Visitor<'de> for ByName<V> {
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

impl<V: JsonSchema> JsonSchema for ByName<V> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        V::schema_id() + " by name"
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        table_of(generator.subschema_for::<V>())
    }
}

fn table_of(each: Schema) -> Schema {
    json_schema!({ "type": "object", "additionalProperties": each })
}
