use super::options::Engine;
use super::options::{self, Input};
use super::{Status, Systems, job, print};
use retort_engine::driver::{DEFAULT_SEED, Driver};
use retort_findings::Findings;
use retort_language::Result;
use retort_present::words;
use retort_questions::{Duel, Question, ask};

/// Tell one duel move by move, from a run or on dice that you give
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("which").required(true), after_help = "Examples:
  retort replay nobles --index 7
  retort replay book-example --dice 6,12,4,16,3,9,20")]
pub(super) struct Replay {
    #[command(flatten)]
    input: Input,

    /// Which duel of the run, counting from 0
    #[arg(long, value_name = "K", group = "which", value_parser = options::count)]
    index: Option<u64>,

    /// Every die in the order rolled; when they run out, the position is shown
    #[arg(long, value_name = "6,12,4", group = "which", value_delimiter = ',', value_parser = face, allow_hyphen_values = true)]
    dice: Vec<i32>,

    /// The run's seed [default: 1]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Print the answer as JSON, for scripts
    #[arg(long)]
    json: bool,

    // These two change nothing in a duel, and are taken so that a run's command line can be reused.
    #[arg(long, hide = true)]
    threads: Option<u16>,
    #[arg(long, hide = true, value_enum)]
    engine: Option<Engine>,
}

pub(super) fn face(text: &str) -> Result<i32, &'static str> {
    text.trim().parse().map_err(|_| "write each die's face as a whole number, with commas between")
}

impl Replay {
    pub fn execute(self, systems: Systems) -> Result<Status> {
        let scenario = self.input.open(systems)?;
        job::start_threads(self.threads)?;
        let seed = self.seed.or(scenario.stored_run().map(|run| run.seed)).unwrap_or(DEFAULT_SEED);
        let question = Question::Replay { duel: self.index.map_or(Duel::Dice(self.dice), Duel::Index) };
        let answer = ask(&question, &scenario, &Driver::new(seed), None)?;
        let contest = answer.outline.contest;
        let which = self.index.map_or("on given dice".into(), |duel| format!("{contest} {duel} of seed {seed}"));
        let findings = Findings::new(format!("{}: {which}", answer.title), words::findings(&answer).sections);
        print::findings(&findings, self.json).map(|()| Status::Done)
    }
}
