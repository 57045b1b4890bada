use super::job::Job;
use super::options::{self, Options};
use super::solve::LimitOptions;
use super::{Status, Systems, replay};
use retort_language::Result;
use retort_language::keys::Setting;
use retort_play::solve::Limits;
use retort_questions::{Duel, Question};

/// Rank every legal move in one position by its chance of winning
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("position").required(true), after_help = "\
The position is typed in with --at, or taken from a replay. Where it is too large to solve, --duels is how many times
each move is played out.

Examples:
  retort advise novices --at turn=clerk --at against=mockery --at dc=19 --at ante=2
  retort advise book-example --dice 6,12,4,16,3,9,20 --move 10
  retort advise nobles --index 7 --move 3")]
pub(super) struct Advise {
    /// One fact of the position, such as turn=lem or sides.lem.determination=5; the rest is as at the start
    #[arg(long, value_name = "KEY=VALUE", group = "position")]
    at: Vec<String>,

    /// Which duel of the run, counting from 0; without --move, its moves are listed
    #[arg(long, value_name = "K", group = "position", value_parser = options::count)]
    index: Option<u64>,

    /// Every die in the order rolled; without --move, the advice is for the decision after the last
    #[arg(long, value_name = "6,12,4", group = "position", value_delimiter = ',', value_parser = replay::face, allow_hyphen_values = true)]
    dice: Vec<i32>,

    /// Which of that duel's decisions, counting from 1
    #[arg(long = "move", value_name = "N", conflicts_with = "at")]
    decision: Option<usize>,

    #[command(flatten)]
    limits: LimitOptions,

    #[command(flatten)]
    options: Options,
}

impl Advise {
    pub fn execute(self, systems: Systems) -> Result<Status> {
        let mut job = Job::start(&self.options, systems, "advise", &["advice.csv", "moves.csv"])?;
        let (limits, dice) = (self.limits.limits(Limits::QUICK, &mut job), self.dice.iter().map(i32::to_string));
        job.record("--at", &self.at);
        job.record("--index", self.index);
        job.record("--dice", Some(dice.collect::<Vec<_>>().join(",")).filter(|dice| !dice.is_empty()));
        job.record("--move", self.decision);
        job.manifest.duels = job.amount.map_or(0, |amount| amount.most_needed());
        let duel = self.at.is_empty().then(|| self.index.map_or(Duel::Dice(self.dice), Duel::Index));
        job.ask(&Question::Advise { at: Setting::parse_all(&self.at)?, duel, decision: self.decision, limits })
    }
}
