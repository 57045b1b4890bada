use super::question::TryingOptions;
use super::{Status, Systems};
use retort_language::Result;
use retort_questions::Question;

/// Price each thing: +1 on checks, an edge, opening first, each advantage tier
#[derive(clap::Args)]
#[command(after_help = "Examples:
  retort worth nobles
  retort worth nobles --side lem --only edge,significant-advantage")]
pub(super) struct WorthCommand {
    #[command(flatten)]
    trying: TryingOptions,
}

impl WorthCommand {
    pub fn execute(self, systems: Systems) -> Result<Status> {
        self.trying.execute(systems, "worth", "worth.csv", Question::Worth)
    }
}
