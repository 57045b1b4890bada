//! A balance simulator for arguments fought with dice in tabletop role-playing games.
//!
//! Open a [`Scenario`], check it into a [`Matchup`], and [`Run`] it. To add a rule system, implement [`System`] and
//! [`Game`]. The crate's `examples` folder shows both.
#![warn(missing_docs)]

mod cli;
mod folder;
mod run;
mod scenario;
mod script;
mod stores;
#[cfg(test)]
mod tests;

pub use cli::main_with;
pub use retort_engine::dice::{Dice, Stream};
pub use retort_engine::game::{Game, Next, Outcome, Outline, Side, Watcher};
pub use retort_language::keys::Keys;
pub use retort_language::{Error, Result};
pub use retort_play::{Matchup, System};
pub use run::{Results, Run, SideResult};
pub use scenario::Scenario;
pub use script::Script;
