use super::question::TryingOptions;
use super::{Status, Systems};
use retort_language::Result;
use retort_questions::Question;

/// Deny a side each tactic or action in turn, to find the dead and the dominant
#[derive(clap::Args)]
#[command(after_help = "Examples:
  retort ablate nobles
  retort ablate nobles --side lem --only concede,reroll")]
pub(super) struct Ablate {
    #[command(flatten)]
    trying: TryingOptions,
}

impl Ablate {
    pub fn execute(self, systems: Systems) -> Result<Status> {
        self.trying.execute(systems, "ablate", "ablation.csv", Question::Ablate)
    }
}
