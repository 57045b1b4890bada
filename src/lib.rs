//! A balance simulator for arguments fought with dice in tabletop role-playing games.
//!
//! Open a [`Scenario`], check it into a [`Matchup`], and [`Run`] it. To add a rule system, implement [`System`] and
//! [`Game`]. The crate's `examples` folder shows both.
#![warn(missing_docs)]

mod analysis;
mod cli;
mod dice;
mod driver;
mod error;
mod findings;
#[cfg(test)]
mod fuzz;
mod game;
mod lanes;
mod limits;
mod report;
mod run;
mod scenario;
mod script;
mod solve;
mod stats;
mod systems;

pub use cli::main_with;
pub use dice::{Dice, Stream};
pub use error::{Error, Result};
pub use game::{Game, Matchup, Next, Outcome, Outline, Side, System, Watcher};
pub use run::{Results, Run, SideResult};
pub use scenario::{Keys, Scenario};
