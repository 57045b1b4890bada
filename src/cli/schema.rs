use super::{Status, Systems, print};
use retort_language::Result;
use retort_play::schema;

/// Print a JSON Schema, which gives editors completion for scenarios
#[derive(clap::Args)]
pub(super) struct Schema;

impl Schema {
    pub fn execute(self, systems: Systems) -> Result<Status> {
        print::text(&format!("{:#}", schema(systems)))?;
        Ok(Status::Done)
    }
}
