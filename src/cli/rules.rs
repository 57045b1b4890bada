use super::options::Input;
use super::{Status, Systems, print};
use retort_language::keys::{Name, to_toml};
use retort_language::{Error, Result};

/// Print the rules in force, in the form in which a scenario overrides them
#[derive(clap::Args)]
#[command(after_help = "SCENARIO may also be a rule system's name, for its defaults with comments.

Examples:
  retort rules verbal-duel
  retort rules book-example
  retort rules influence          A system that is written in a file: the whole file")]
pub(super) struct Rules {
    #[command(flatten)]
    input: Input,
}

impl Rules {
    pub fn execute(self, systems: Systems) -> Result<Status> {
        let name = Name::from(self.input.scenario.to_string_lossy().as_ref());
        let file = systems.iter().find(|system| name.is(system.name())).and_then(|system| system.file());
        if let Some(file) = file.filter(|_| self.input.set.is_empty()) {
            return print::text(file).map(|()| Status::Done);
        }
        let (scenario, is_system) = self.input.open_or_system(systems)?;
        if !is_system {
            scenario.matchup()?;
        } else if !self.input.set.is_empty() {
            return Err(Error::bad_input("--set changes a scenario, and this is a rule system").help("name a scenario"));
        }
        let rules = scenario.read(|system, keys| {
            Ok(if is_system { system.rules().into() } else { to_toml(keys, &["vars", "rules"]) })
        })?;
        print::text(&rules)?;
        Ok(Status::Done)
    }
}
