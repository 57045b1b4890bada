use super::job::Job;
use super::options::Options;
use super::{Status, Systems};
use crate::Result;
use crate::driver::{Amount, DEFAULT_DUELS, EXPERT_DUELS};
use crate::findings::Findings;
use crate::systems::verbal_duel::Search;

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
        let usual = if job.matchup.outline().has_expert() { EXPERT_DUELS } else { DEFAULT_DUELS };
        let duels = job.amount.map_or(usual, Amount::most_needed);
        let sections = search.run(&job.driver, duels)?;
        job.manifest.duels = duels;
        job.manifest.arguments = self.side.into_iter().flat_map(|side| ["--side".into(), side]).collect();
        let title = format!("{}: which skill on which tactic", job.matchup.title);
        job.finish(Findings::new(title, sections))?;
        Ok(Status::Done)
    }
}
