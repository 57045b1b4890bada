use super::question::Trying;
use super::{Status, Systems};
use retort_language::Result;
use retort_questions::ablate;
use retort_questions::trial::Trials;

/// Deny a side each tactic or action in turn, to find the dead and the dominant
#[derive(clap::Args)]
#[command(after_help = "Examples:
  retort ablate nobles
  retort ablate nobles --side lem --only concede,reroll")]
pub(super) struct Ablate {
    #[command(flatten)]
    trying: Trying,
}

impl Ablate {
    pub fn execute(self, systems: Systems) -> Result<Status> {
        let words = ["ablate", "ablation.csv", "deny"];
        self.trying.execute(
            systems,
            words,
            |_, levers| ablate::trials(levers),
            |asked, trials| {
                let trials = Trials::play(asked.bench, asked.outline, trials)?;
                Ok(vec![ablate::section("", asked.outline, asked.levers, &trials, asked.margin)])
            },
        )
    }
}
