//! What the scenario's schema says of a key.

use retort_language::keys::fold;
use serde_json::Value;
use std::sync::LazyLock;

static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
    let mut schema = retort_play::schema(retort_built_in::ALL);
    // Each system's branch only allows the common keys; their shapes are wanted there too.
    let common = schema["properties"].clone();
    for branch in schema["anyOf"].as_array_mut().into_iter().flatten() {
        let own = branch["properties"].as_object_mut().into_iter().flatten();
        own.filter(|(_, shape)| shape.is_boolean()).for_each(|(key, shape)| *shape = common[key].clone());
    }
    schema
});

/// It may be unknown, as the keys of a system in a file are.
#[derive(Clone, Copy)]
pub struct Shape(&'static Value);

impl Shape {
    pub fn of_system(name: &str) -> Self {
        let mut branches = SCHEMA["anyOf"].as_array().into_iter().flatten();
        let own = branches.find(|branch| branch["properties"]["system"]["const"] == name);
        Self(own.unwrap_or(&SCHEMA))
    }

    /// What an optional key is when it is there.
    fn present(self) -> &'static Value {
        self.0["anyOf"].get(0).or(self.0["allOf"].get(0)).filter(|_| self.0["type"].is_null()).unwrap_or(self.0)
    }

    pub fn key(self, key: &str) -> Self {
        let own = self.present()["properties"].get(fold(key));
        Self(own.unwrap_or(&self.present()["additionalProperties"]))
    }

    pub fn keys(self) -> impl Iterator<Item = &'static str> {
        self.present()["properties"].as_object().into_iter().flat_map(|keys| keys.keys().map(String::as_str))
    }

    /// Its keys are the designer's to choose.
    pub fn takes_any(self) -> bool {
        self.present()["additionalProperties"].is_object()
    }

    pub fn is(self, kind: &str) -> bool {
        let kinds = &self.present()["type"];
        kinds == kind || kinds.as_array().is_some_and(|kinds| kinds.iter().any(|it| it == kind))
    }

    pub fn is_number(self) -> bool {
        self.is("integer") || self.is("number")
    }

    pub fn bounds(self) -> [f64; 2] {
        let max = f64::from(retort_language::limits::BONUS);
        [self.present()["minimum"].as_f64().unwrap_or(-max), self.present()["maximum"].as_f64().unwrap_or(max)]
    }

    pub fn help(self) -> String {
        self.0["description"].as_str().unwrap_or_default().replace('\n', " ")
    }
}
