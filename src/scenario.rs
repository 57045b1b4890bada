//! Scenarios, for a program.

use crate::stores;
use retort_language::Result;
use retort_play::{Matchup, System};
use std::path::Path;

/// A scenario as it was written, not yet checked.
#[derive(Clone)]
pub struct Scenario(retort_play::Scenario);

impl Scenario {
    /// Opens a TOML file, the scenario in a run's `manifest.json`, or a built-in scenario by its name.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        stores::open(path.as_ref(), None).map(Self)
    }

    /// Reads a scenario from its text. Sheets are looked for in the current folder.
    pub fn from_toml(text: &str) -> Result<Self> {
        stores::from_toml(text).map(Self)
    }

    /// Changes one key, as `--set` does: `"sides.lem.bonus=2"`.
    pub fn set(self, setting: &str) -> Result<Self> {
        self.0.set(&retort_language::keys::Setting::parse(setting)?).map(Self)
    }

    /// Lets `system = "..."` name a rule system from outside this crate.
    #[must_use]
    pub fn with_system(self, system: &'static dyn System) -> Self {
        Self(self.0.with_system(system))
    }

    /// Checks every key and policy, and gives what can be played.
    pub fn matchup(&self) -> Result<Matchup> {
        self.0.matchup()
    }
}
