//! The scripted argument of Mouse Guard (Luke Crane and David Petersen), restated from players' summaries.

mod argument;
mod clash;
mod expert;
mod explain;
mod game;
mod kernel;
mod keys;
mod levers;
mod load;
mod policy;
mod position;
mod team;
#[cfg(test)]
mod tests;
mod words;

use retort_language::Result;
use retort_language::keys::Keys;
use retort_play::{Matchup, Schemas, System};

pub struct ScriptedArgument;

impl System for ScriptedArgument {
    fn name(&self) -> &'static str {
        "scripted-argument"
    }

    fn rules(&self) -> &'static str {
        include_str!("rules.toml")
    }

    fn policies(&self) -> &'static str {
        include_str!("policies.toml")
    }

    fn load(&self, keys: Keys) -> Result<Matchup> {
        load::argument(keys).map(Matchup::of)
    }

    fn templates(&self) -> &'static [(&'static str, &'static str)] {
        &[("argument", include_str!("argument.toml"))]
    }

    fn schema(&self, schemas: &mut Schemas) -> Option<schemars::Schema> {
        Some(schemas.0.subschema_for::<keys::ScenarioKeys>())
    }
}
