//! The calls' shapes, from which the page's types are generated.

use crate::problem::Problem;
use retort_language::Result;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

/// What is given always has every key. What is taken may leave some out.
pub struct Shapes {
    taken: SchemaGenerator,
    given: SchemaGenerator,
    calls: Map<String, Value>,
}

impl Shapes {
    pub fn new() -> Self {
        let taken = SchemaSettings::draft07().for_deserialize().into_generator();
        Self { taken, given: SchemaSettings::draft07().for_serialize().into_generator(), calls: Map::new() }
    }

    pub fn add<T: JsonSchema, G: JsonSchema>(&mut self, name: &str, _: fn(T) -> Result<G>) {
        let properties = json!({ "takes": self.taken.subschema_for::<T>(), "gives": self.given.subschema_for::<G>() });
        self.calls.insert(name.into(), json!({ "properties": properties, "required": ["takes", "gives"] }));
    }

    pub fn finish(mut self) -> Value {
        self.calls.insert("problem".into(), self.given.subschema_for::<Problem>().into());
        let mut definitions = self.taken.take_definitions(true);
        definitions.extend(self.given.take_definitions(true));
        json!({ "required": Vec::from_iter(self.calls.keys()), "properties": self.calls, "definitions": definitions })
    }
}
