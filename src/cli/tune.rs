use super::job::Job;
use super::options::{self, Options};
use super::{Status, Systems};
use retort_language::{Error, Result};
use retort_questions::Question;
use retort_questions::grid::Varied;
use rust_decimal::Decimal;

/// Find the values that give a side the win rate you want
#[derive(clap::Args)]
#[command(after_help = "Examples:
  retort tune nobles --vary sides.meligaster.bonus=-6..2 --target meligaster=40%
  retort tune nobles --vary sides.lem.bonus=0..6 --target lem=50% --across sides.meligaster.hit_dice=4..10:2")]
pub(super) struct Tune {
    /// A key and the values to try: PATH=LOW..HIGH[:STEP] or PATH=a,b,c; repeat it to tune several together
    #[arg(long, value_name = "PATH=VALUES", required = true)]
    vary: Vec<String>,

    /// The win rate to reach, as in lem=50%
    #[arg(long, value_name = "SIDE=RATE")]
    target: String,

    /// Tune at each of these values, such as levels, and find the one setting that suits them all best
    #[arg(long, value_name = "PATH=VALUES")]
    across: Vec<String>,

    /// A win rate is on target if it is surely within this many points [default: 1]
    #[arg(long, value_name = "POINTS", value_parser = options::precision, allow_negative_numbers = true)]
    margin: Option<f64>,

    #[command(flatten)]
    options: Options,
}

impl Tune {
    pub fn execute(self, systems: Systems) -> Result<Status> {
        let (across, vary) = (Varied::parse_all(&self.across)?, Varied::parse_all(&self.vary)?);
        let mut job = Job::start(&self.options, systems, "tune", &["tune.csv", "tune_cells.csv", "tune.png"])?;
        job.record("--vary", &self.vary);
        job.record("--target", [&self.target]);
        job.record("--across", &self.across);
        job.record("--margin", self.margin);
        let (side, rate) = target(&self.target).ok_or_else(|| {
            Error::bad_input(format!("`{}` is not a side and a win rate from 0% to 100%", self.target))
                .help(format!("write, for example, --target {}=50%", job.matchup.outline().sides[0].key))
        })?;
        job.ask(&Question::Tune { vary, across, side, rate, margin: self.margin.map(|points| points / 100.0) })
    }
}

/// Reads `SIDE=50%`.
fn target(text: &str) -> Option<(String, f64)> {
    let (side, rate) = text.rsplit_once('=')?;
    let (digits, whole) = rate.trim().strip_suffix('%').map_or((rate, 1), |digits| (digits, 100));
    let rate = (digits.trim().parse::<Decimal>().ok()? / Decimal::from(whole)).as_f64();
    (0.0..=1.0).contains(&rate).then(|| (side.trim().into(), rate))
}
