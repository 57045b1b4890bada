//! The diplomatic encounter: an argument run as a D&D 4th Edition fight, after "A Battle of Wits"
//! (giantsbridge.blogspot.com, 2010).
//!
//! Each folder uses only those before it: `read` is what a designer writes, `rules` how it is played, `play` who
//! decides, `kernel` both of those again on vector lanes, and `explain` what is said of it. `load` joins them,
//! and `game` and `explained` present them to the other crates.

mod explain;
mod explained;
mod game;
mod kernel;
mod levers;
mod load;
mod play;
mod read;
mod rules;

pub use read::{Event, NAMES};

use retort_house::BuiltIn;
use retort_play::Matchup;

pub static SYSTEM: BuiltIn = BuiltIn {
    name: "diplomatic-encounter",
    rules: include_str!("read/rules.toml"),
    policies: include_str!("read/policies.toml"),
    templates: &[
        ("encounter", include_str!("templates/encounter.toml")),
        ("team-encounter", include_str!("templates/team-encounter.toml")),
    ],
    load: |keys| load::encounter(keys).map(Matchup::of),
    schema: |schemas| schemas.subschema_for::<read::ScenarioKeys>(),
    as_rule_file: |_| None,
};
