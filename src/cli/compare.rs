use super::job::Job;
use super::options::Options;
use super::question::Margin;
use super::{Status, Systems};
use retort_language::Result;
use retort_language::keys::Setting;
use retort_questions::Question;

/// Make one change, and measure it on the same dice
#[derive(clap::Args)]
#[command(after_help = "Examples:
  retort compare novices --with sides.clerk.advantage=significant-advantage
  retort compare nobles --with rules.reroll=better --with rules.concede_edges=0")]
pub(super) struct Compare {
    /// A key that differs in the variant; all of them together make one variant
    #[arg(long, value_name = "PATH=VALUE", required = true)]
    with: Vec<String>,

    #[command(flatten)]
    margin: Margin,

    #[command(flatten)]
    options: Options,
}

impl Compare {
    pub fn execute(self, systems: Systems) -> Result<Status> {
        let mut job = Job::start(&self.options, systems, "compare", &["compare.csv", "compare.svg", "compare.png"])?;
        job.record("--with", &self.with);
        let margin = self.margin.share(&mut job);
        job.ask(&Question::Compare { with: Setting::parse_all(&self.with)?, margin })
    }
}
