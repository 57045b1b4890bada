use super::job::Job;
use super::options::Options;
use super::{Status, Systems};
use retort_language::Result;
use retort_questions::Question;

const FILES: &[&str] = &["summary.csv", "outcomes.csv", "curve.csv", "lengths.csv", "win_rates.png", "curve.png"];

/// Play a scenario a million times: who wins, how surely and how fast
#[derive(clap::Args)]
#[command(after_help = "Examples:
  retort run nobles
  retort run nobles --set sides.meligaster.advantage=none --precision 0.1")]
pub(super) struct RunCommand {
    #[command(flatten)]
    options: Options,
}

impl RunCommand {
    pub fn execute(self, systems: Systems) -> Result<Status> {
        Job::start(&self.options, systems, "run", FILES)?.ask(&Question::Run)
    }
}
