use super::job::Job;
use super::options::{Input, Options};
use super::{Status, Systems};
use retort_engine::findings::{Findings, Section};
use retort_language::Result;

use std::path::PathBuf;

const PAGE: &str = "worksheet.html";

/// Lay out a verbal duel for the table: every bonus, what counters what, and a page to print
#[derive(clap::Args)]
#[command(after_help = "Examples:
  retort worksheet trial")]
pub(super) struct Worksheet {
    #[command(flatten)]
    input: Input,

    /// The folder for the files [default: results/NAME/worksheet]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Print the answer as JSON, for scripts
    #[arg(long)]
    json: bool,
}

impl Worksheet {
    pub fn execute(self, systems: Systems) -> Result<Status> {
        let Self { input, out, json } = self;
        let options = Options {
            input,
            out,
            json,
            duels: None,
            precision: None,
            no_skilled: false,
            seed: None,
            threads: None,
            engine: <_>::default(),
        };
        let job = Job::start(&options, systems, "worksheet", &[PAGE, "bonuses.csv", "counters.csv"])?;
        let refused =
            || retort_language::Error::bad_input("`retort worksheet` is for verbal duels and diplomatic encounters");
        let players = job.matchup.outline().side_called("party").unwrap_or(0);
        let pages = job.matchup.game.worksheet(&[players]).ok_or_else(refused)?;
        let mut findings = Findings::new(&job.matchup.title, pages.workings);
        let mut files = retort_present::files(&findings)?;
        let page = |reader, panels, workings| retort_present::html::handout(&findings.title, reader, panels, workings);
        files.push((PAGE.into(), page("The GM's page", &pages.gm, &findings.sections)?.into_bytes()));
        files.push(("players.html".into(), page("The players' page", &pages.players, &[])?.into_bytes()));
        let mut last = Section::new("");
        for warning in &job.matchup.outline().warnings {
            last.warning(warning);
        }
        last.text(format!("To print it, open {PAGE} in a browser."));
        findings.sections.push(last);
        job.finish_with(findings, files)?;
        Ok(Status::Done)
    }
}
