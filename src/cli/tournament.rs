use super::job::Job;
use super::options::Options;
use super::question::Margin;
use super::{Status, Systems};
use retort_language::Result;
use retort_questions::{FamilyEntry, Question, grid};

/// Play policies against each other from both seats, and rank them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  retort tournament nobles --policies always-concede,always-raise,measured
  retort tournament nobles --family concede")]
pub(super) struct TournamentCommand {
    /// The policies that enter [default: every script; see `retort policies`]
    #[arg(long, value_name = "a,b,c", value_delimiter = ',')]
    policies: Vec<String>,

    /// Enter policies that differ in one number, as in `concede` or `concede=0..50:5`
    #[arg(long, value_name = "NAME[=VALUES]")]
    family: Option<String>,

    #[command(flatten)]
    margin: Margin,

    #[command(flatten)]
    options: Options,
}

impl TournamentCommand {
    pub fn execute(self, systems: Systems) -> Result<Status> {
        let mut job = Job::start(&self.options, systems, "tournament", &["tournament.csv", "tournament.png"])?;
        job.record("--policies", &self.policies);
        job.record("--family", &self.family);
        let (margin, family) = (self.margin.share(&mut job), self.family.as_deref().map(family).transpose()?);
        job.ask(&Question::Tournament { policies: self.policies, family, margin })
    }
}

/// Reads `NAME` or `NAME=VALUES`.
fn family(text: &str) -> Result<FamilyEntry> {
    Ok(match text.split_once('=') {
        Some((name, values)) => FamilyEntry { name: name.into(), values: grid::values(values)? },
        None => FamilyEntry { name: text.into(), values: Vec::new() },
    })
}
