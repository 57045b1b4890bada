use super::options::Input;
use super::{Status, Systems, print};
use retort_engine::findings::{Findings, Section};
use retort_language::Result;
use retort_questions::expect;

/// Check a scenario without running it, and show how it starts
#[derive(clap::Args)]
pub(super) struct Check {
    #[command(flatten)]
    input: Input,

    /// Print the answer as JSON, for scripts
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn execute(self, systems: Systems) -> Result<Status> {
        let matchup = self.input.open(systems)?.matchup()?;
        let mut section = Section::new("");
        section.verbatim(matchup.game.describe_start());
        for warning in &matchup.outline().warnings {
            section.warning(warning);
        }
        for expectation in &matchup.expectations {
            let what = expect::in_words(matchup.outline(), *expectation);
            section.text(format!("It expects that {what}; `retort run` tests that."));
        }
        section.text("The scenario is valid.");
        print::findings(&Findings::new(&matchup.title, [section]), self.json)?;
        Ok(Status::Done)
    }
}
