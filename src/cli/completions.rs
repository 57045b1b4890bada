use super::{Command, Status, print};
use clap::CommandFactory;
use retort_language::Result;

/// Print tab completions for a shell
#[derive(clap::Args)]
pub(super) struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn execute(self) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Command::command(), "retort", &mut script);
        print::text(&String::from_utf8_lossy(&script))?;
        Ok(Status::Done)
    }
}
