use super::job::Job;
use super::options::{self, Options};
use super::{Status, Systems};
use retort_language::Result;
use retort_questions::cells::Cells;
use retort_questions::grid::Grid;
use retort_questions::tune::{MARGIN, Target, Tuning};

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
        let grid = Grid::parse(self.across.iter().chain(&self.vary))?;
        let mut job = Job::start(&self.options, systems, "tune", &["tune.csv", "tune_cells.csv", "tune.png"])?;
        job.record("--vary", &self.vary);
        job.record("--target", [&self.target]);
        job.record("--across", &self.across);
        job.record("--margin", self.margin);
        let margin = self.margin.map_or(MARGIN, |points| points / 100.0);
        let target = Target::parse(&self.target, job.matchup.outline(), margin)?;
        let cells = Cells::check(&job.scenario, &job.driver, grid.all_settings())?;
        let bench = job.bench(cells.has_expert);
        let (outline, across) = (job.matchup.outline(), self.across.len());
        let section = Tuning { outline, grid: &grid, across, cells: &cells.play(&bench)?, target }.confirm(&bench)?;
        job.answer(&bench, [section])
    }
}
