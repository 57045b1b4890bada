//! Verbal duels, from Pathfinder's *Ultimate Intrigue*, pp. 176-181 (Paizo).
//!
//! Each folder uses only those before it: `read` is what a designer writes, `rules` how it is played, `play` who
//! decides, `kernel` both of those again on vector lanes, and `explain` what is said of it. `load` joins them.

mod explain;
mod game;
mod kernel;
mod levers;
mod load;
mod play;
mod read;
mod rules;
mod search;
#[cfg(test)]
mod tests;
mod triggers;
mod words;

pub use read::feats;

use retort_language::Result;
use retort_language::keys::Keys;
use retort_play::{Matchup, Schemas, System};

pub struct VerbalDuel;

impl System for VerbalDuel {
    fn name(&self) -> &'static str {
        "verbal-duel"
    }

    fn rules(&self) -> &'static str {
        include_str!("read/rules.toml")
    }

    fn policies(&self) -> &'static str {
        include_str!("read/policies.toml")
    }

    fn load(&self, keys: Keys) -> Result<Matchup> {
        load::duel(keys).map(Matchup::of)
    }

    fn as_rule_file(&self, keys: Keys) -> Option<Result<(String, Vec<String>)>> {
        Some(load::duel(keys).and_then(|duel| duel.as_rule_file(keys)))
    }

    fn templates(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("duel", include_str!("templates/duel.toml")),
            ("sheets", include_str!("templates/sheets.toml")),
            ("teams", include_str!("templates/teams.toml")),
            ("many-sides", include_str!("templates/many-sides.toml")),
        ]
    }

    fn schema(&self, schemas: &mut Schemas) -> Option<schemars::Schema> {
        Some(schemas.0.subschema_for::<read::ScenarioKeys>())
    }
}
