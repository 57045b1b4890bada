//! The diplomatic encounter: an argument run as a D&D 4th Edition fight, after "A Battle of Wits"
//! (giantsbridge.blogspot.com, 2010).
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
mod triggers;

use retort_language::Result;
use retort_language::keys::Keys;
use retort_play::{Matchup, Schemas, System};

pub struct DiplomaticEncounter;

impl System for DiplomaticEncounter {
    fn name(&self) -> &'static str {
        "diplomatic-encounter"
    }

    fn rules(&self) -> &'static str {
        include_str!("read/rules.toml")
    }

    fn policies(&self) -> &'static str {
        include_str!("read/policies.toml")
    }

    fn load(&self, keys: Keys) -> Result<Matchup> {
        load::encounter(keys).map(Matchup::of)
    }

    fn templates(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("encounter", include_str!("templates/encounter.toml")),
            ("team-encounter", include_str!("templates/team-encounter.toml")),
        ]
    }

    fn schema(&self, schemas: &mut Schemas) -> Option<schemars::Schema> {
        Some(schemas.0.subschema_for::<read::ScenarioKeys>())
    }
}
