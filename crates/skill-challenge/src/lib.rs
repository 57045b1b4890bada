//! The skill challenge of D&D 4th Edition (Wizards of the Coast, 2008): so many successes before so many failures.

mod challenge;
mod explain;
mod kernel;
mod keys;
mod levers;
mod load;
mod rules;
#[cfg(test)]
mod tests;
mod typed;

use retort_language::Result;
use retort_language::keys::Keys;
use retort_play::{Matchup, Schemas, System};

pub struct SkillChallenge;

impl System for SkillChallenge {
    fn name(&self) -> &'static str {
        "skill-challenge"
    }

    fn rules(&self) -> &'static str {
        include_str!("rules.toml")
    }

    fn policies(&self) -> &'static str {
        include_str!("policies.toml")
    }

    fn load(&self, keys: Keys) -> Result<Matchup> {
        load::challenge(keys).map(Matchup::of)
    }

    fn templates(&self) -> &'static [(&'static str, &'static str)] {
        &[("challenge", include_str!("challenge.toml"))]
    }

    fn schema(&self, schemas: &mut Schemas) -> Option<schemars::Schema> {
        Some(schemas.0.subschema_for::<keys::ScenarioKeys>())
    }
}
