use super::job::Job;
use super::options::Options;
use super::{Status, Systems};
use retort_language::Result;
use retort_questions::Question;

/// Find which skill to put on which tactic, to win most in a verbal duel
#[derive(clap::Args)]
#[command(after_help = "--duels is the count that confirms the answer; the search grows and shrinks with it.

Examples:
  retort assign trial
  retort assign dinner-party --side poet")]
pub(super) struct Assign {
    #[command(flatten)]
    options: Options,

    /// Whose skills to assign [default: each side that has a sheet, in turn]
    #[arg(long, value_name = "KEY")]
    side: Option<String>,
}

impl Assign {
    pub fn execute(self, systems: Systems) -> Result<Status> {
        let mut job = Job::start(&self.options, systems, "assign", &["assign.csv", "assignment.csv"])?;
        job.record("--side", &self.side);
        job.ask(&Question::Assign { side: self.side })
    }
}
