use super::job::Job;
use super::options::Options;
use super::{Status, Systems};
use retort_language::Result;
use retort_questions::Question;
use retort_questions::grid::Varied;

/// Vary one key or several, and see how the win rates move
#[derive(clap::Args)]
#[command(after_help = "Examples:
  retort sweep nobles --vary sides.lem.bonus=-2..6
  retort sweep nobles --vary rules.advantage.significant-advantage.multiplier=1..2:0.1 \\
                      --vary rules.advantage.significant-advantage.edges=0..5")]
pub(super) struct Sweep {
    /// A key and its values: PATH=a,b,c or PATH=LOW..HIGH[:STEP]; repeat it for a grid
    #[arg(long, value_name = "PATH=VALUES", required = true)]
    vary: Vec<String>,

    /// Whose win rate a heat map shows [default: the side that is varied, or the first]
    #[arg(long)]
    side: Option<String>,

    #[command(flatten)]
    options: Options,
}

impl Sweep {
    pub fn execute(self, systems: Systems) -> Result<Status> {
        let vary = Varied::parse_all(&self.vary)?;
        let mut job = Job::start(&self.options, systems, "sweep", &["sweep.csv", "sweep.svg", "sweep.png"])?;
        job.record("--vary", &self.vary);
        job.record("--side", &self.side);
        job.ask(&Question::Sweep { vary, side: self.side })
    }
}
