use super::job::Job;
use super::options::Options;
use super::{Status, Systems};
use retort_language::keys::{Name, Setting};
use retort_language::{Error, Result};
use retort_present::Look;
use retort_questions::Question;
use retort_questions::grid::Varied;

/// Vary one key or several, and see how the win rates move
#[derive(clap::Args)]
#[command(after_help = "Examples:
  retort sweep nobles --vary sides.lem.bonus=-2..6
  retort sweep nobles --vary rules.advantage.significant-advantage.multiplier=1..2:0.1 \\
                      --vary rules.advantage.significant-advantage.edges=0..5")]
pub(super) struct SweepCommand {
    /// A key and its values: PATH=a,b,c or PATH=LOW..HIGH[:STEP]; repeat it for a grid
    #[arg(long, value_name = "PATH=VALUES", required = true)]
    vary: Vec<String>,

    /// Whose win rate the charts of a grid show [default: the side that is varied, or the first]
    #[arg(long)]
    side: Option<String>,

    /// The charts' title
    #[arg(long, value_name = "WORDS", help_heading = "Charts")]
    title: Option<String>,

    /// The line under them; "" leaves it out
    #[arg(long, value_name = "WORDS", help_heading = "Charts")]
    caption: Option<String>,

    /// What to call the first key
    #[arg(long, value_name = "WORDS", help_heading = "Charts")]
    x_label: Option<String>,

    /// What to call the win rate
    #[arg(long, value_name = "WORDS", help_heading = "Charts")]
    y_label: Option<String>,

    /// What to call any key that is varied; may be repeated
    #[arg(long, value_name = "PATH=WORDS", help_heading = "Charts")]
    label: Vec<String>,

    /// Their size in pixels, as 1200x675, or only their width
    #[arg(long, value_name = "WxH", help_heading = "Charts")]
    size: Option<String>,

    #[command(flatten, next_help_heading = None)]
    options: Options,
}

impl SweepCommand {
    pub fn execute(self, systems: Systems) -> Result<Status> {
        let mut vary = Varied::parse_all(&self.vary)?;
        vary[0].label.clone_from(&self.x_label);
        for Setting { path, value } in Setting::parse_all(&self.label)? {
            let folded = |path: &[String]| Vec::from_iter(path.iter().map(|key| Name::from(key.as_str())));
            let varied = vary.iter_mut().find(|varied| folded(&varied.path) == folded(&path));
            let stranger = || Error::bad_input(format!("--label names `{}`, which is not varied", path.join(".")));
            varied.ok_or_else(stranger)?.label = Some(value);
        }
        let size = self.size.as_deref().map(str::parse).transpose().map_err(|error: Error| error.within("--size"))?;
        let mut job = Job::start(&self.options, systems, "sweep", &["sweep.csv", "sweep.svg", "sweep.png"])?;
        job.record("--vary", &self.vary);
        job.record("--side", &self.side);
        job.record("--label", &self.label);
        for (option, words) in [
            ("--title", &self.title),
            ("--caption", &self.caption),
            ("--x-label", &self.x_label),
            ("--y-label", &self.y_label),
            ("--size", &self.size),
        ] {
            job.record(option, words);
        }
        job.look = Look { title: self.title, caption: self.caption, measure: self.y_label, size };
        job.ask(&Question::Sweep { vary, side: self.side })
    }
}
