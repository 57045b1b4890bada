use super::job::Job;
use super::options::Options;
use super::{Status, Systems};
use retort_language::Result;
use retort_systems::verbal_duel::Search;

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
        let search = Search::new(self.options.input.open(systems)?, self.side.as_deref())?;
        let mut job = Job::start(&self.options, systems, "assign", &["assign.csv", "assignment.csv"])?;
        job.record("--side", self.side);
        let bench = job.bench(job.matchup.outline().has_expert());
        job.answer(&bench, search.run(&bench)?)
    }
}
