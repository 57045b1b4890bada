//! A system that is written in Rust, as the table of its parts.

use retort_language::Result;
use retort_language::keys::Keys;
use retort_play::{Matchup, Schemas, System};
use schemars::{Schema, SchemaGenerator};

type RuleFile = Result<(String, Vec<String>)>;

/// Each field is what the method of [`System`] with that name gives. Make it a `static`: a `const` would have the whole
/// system compiled in the crate that lists it.
pub struct BuiltIn {
    pub name: &'static str,
    pub rules: &'static str,
    pub policies: &'static str,
    pub templates: &'static [(&'static str, &'static str)],
    pub load: fn(Keys) -> Result<Matchup>,
    pub schema: fn(&mut SchemaGenerator) -> Schema,
    pub as_rule_file: fn(Keys) -> Option<RuleFile>,
}

impl System for BuiltIn {
    fn name(&self) -> &'static str {
        self.name
    }

    fn rules(&self) -> &'static str {
        self.rules
    }

    fn policies(&self) -> &'static str {
        self.policies
    }

    fn templates(&self) -> &'static [(&'static str, &'static str)] {
        self.templates
    }

    fn load(&self, keys: Keys) -> Result<Matchup> {
        (self.load)(keys)
    }

    fn schema(&self, schemas: &mut Schemas) -> Option<Schema> {
        Some((self.schema)(&mut schemas.0))
    }

    fn as_rule_file(&self, keys: Keys) -> Option<RuleFile> {
        (self.as_rule_file)(keys)
    }
}
