use super::job::Job;
use super::options::Options;
use super::solve::LimitOptions;
use super::{Status, Systems};
use retort_language::{Error, Result};
use retort_play::solve::Limits;
use retort_questions::concede;

/// Chart when to concede and when to raise, with a short script that follows the chart
#[derive(clap::Args)]
#[command(after_help = "Examples:
  retort concede novices
  retort concede nobles --side lem")]
pub(super) struct Concede {
    /// The side to chart [default: each]
    #[arg(long, value_name = "SIDE")]
    side: Option<String>,

    #[command(flatten)]
    limits: LimitOptions,

    #[command(flatten)]
    options: Options,
}

impl Concede {
    pub fn execute(self, systems: Systems) -> Result<Status> {
        let mut job = Job::start(&self.options, systems, "concede", &[])?;
        let (limits, only) = (self.limits.limits(Limits::QUICK, &mut job), job.side(self.side.as_ref())?);
        let bench = job.bench(job.matchup.outline().has_expert());
        let mut sections = Vec::new();
        for side in only.map_or(0..job.matchup.outline().sides.len(), |side| side..side + 1) {
            sections.extend(concede::sections(&bench, &job.matchup, side, limits)?);
        }
        if sections.is_empty() {
            let message = "there is no chart to draw: here nobody has the choice between conceding and raising";
            return Err(
                Error::bad_input(message).help("it is for verbal duels; `retort advise` weighs any one decision")
            );
        }
        job.answer(&bench, sections)
    }
}
