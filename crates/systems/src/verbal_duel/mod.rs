//! Verbal duels, from Pathfinder's *Ultimate Intrigue*, pp. 176-181 (Paizo).
//!
//! `keys` and `rules` are what a designer writes; `load` makes a [`Duel`] of them, with `duelist` and `sheet`;
//! `exchange` and `audience` are the rules of play; `policy` and `choose` make the decisions; `search` and
//! `worksheet` answer the two commands that only this system has.

mod assignment;
mod audience;
mod choose;
mod concede;
mod counters;
mod details;
mod duel;
mod duelist;
mod exchange;
mod features;
mod game;
mod kernel;
mod keys;
mod levers;
mod load;
mod narrate;
mod pack;
mod policy;
mod position;
mod reminder;
mod rules;
mod search;
mod sheet;
mod skills;
mod typed;
mod words;
mod worksheet;

pub use search::Search;
pub use worksheet::worksheet;

use duel::Duel;
use retort_language::Result;
use retort_language::keys::Keys;
use retort_play::{Matchup, Scenario, Schemas, System};

pub(crate) struct VerbalDuel;

/// The duel in a scenario, for a `command` that serves no other rule system.
fn duel_for(command: &str, scenario: &Scenario) -> Result<Duel> {
    scenario.read(|system, keys| {
        if system.name() != VerbalDuel.name() {
            let message = format!("`retort {command}` is for verbal duels, and this scenario is a {}", system.name());
            return Err(keys.key("system").error(message));
        }
        load::duel(keys)
    })
}

impl System for VerbalDuel {
    fn name(&self) -> &'static str {
        "verbal-duel"
    }

    fn rules(&self) -> &'static str {
        include_str!("rules.toml")
    }

    fn policies(&self) -> &'static str {
        include_str!("policies.toml")
    }

    fn load(&self, keys: Keys) -> Result<Matchup> {
        load::duel(keys).map(Matchup::of)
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
        Some(schemas.0.subschema_for::<keys::ScenarioKeys>())
    }
}
