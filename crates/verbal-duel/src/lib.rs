//! Verbal duels, from Pathfinder's *Ultimate Intrigue*, pp. 176-181 (Paizo).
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
mod search;
mod words;

pub use read::{Event, Fact, NAMES, feats};

use retort_house::BuiltIn;
use retort_play::Matchup;

pub static SYSTEM: BuiltIn = BuiltIn {
    name: "verbal-duel",
    rules: include_str!("read/rules.toml"),
    policies: include_str!("read/policies.toml"),
    templates: &[
        ("duel", include_str!("templates/duel.toml")),
        ("sheets", include_str!("templates/sheets.toml")),
        ("teams", include_str!("templates/teams.toml")),
        ("many-sides", include_str!("templates/many-sides.toml")),
    ],
    load: |keys| load::duel(keys).map(Matchup::of),
    schema: |schemas| schemas.subschema_for::<read::ScenarioKeys>(),
    as_rule_file: |keys| Some(load::duel(keys).and_then(|duel| duel.as_rule_file(keys))),
};
