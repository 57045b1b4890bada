//! Verbal duels, from Pathfinder's *Ultimate Intrigue*, pp. 176-181 (Paizo).
//!
//! `keys` and `rules` are what a designer writes; `load` makes a [`Duel`] of them; `exchange` and `audience` are the
//! rules of play; `policy` and `choose` make the decisions.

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
mod keys;
mod levers;
mod load;
mod narrate;
mod pack;
mod policy;
mod position;
mod rules;
mod typed;

use crate::Result;
use crate::game::{Matchup, Schemas, System};
use crate::scenario::Keys;

pub(crate) struct VerbalDuel;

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
        load::duel(keys).map(Matchup::new)
    }

    fn schema(&self, schemas: &mut Schemas) -> Option<schemars::Schema> {
        Some(schemas.0.subschema_for::<keys::ScenarioKeys>())
    }
}
