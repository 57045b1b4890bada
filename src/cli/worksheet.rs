use super::job::Job;
use super::options::{Input, Options};
use super::{Status, Systems};
use retort_findings::Section;
use retort_language::Result;
use retort_present::words::{
    self,
    worksheet::{GM_PAGE, PLAYERS_PAGE},
};
use retort_questions::{Question, ask, coaching};
use std::path::PathBuf;

/// Make pages for the table: the GM's, with tracks and how to play the NPC, and the players', without her secrets
#[derive(clap::Args)]
#[command(after_help = "Examples:
  retort worksheet trial
  retort worksheet embassy --players party --strength tough")]
pub(super) struct Worksheet {
    #[command(flatten)]
    input: Input,

    /// The players' sides; the others are the GM's [default: the scenario's `players`]
    #[arg(long, value_name = "a,b", value_delimiter = ',')]
    players: Vec<String>,

    /// How well the GM's page has her play
    #[arg(long, value_enum)]
    strength: Option<Strength>,

    /// Leave out how to play her, which is all that takes time
    #[arg(long, conflicts_with = "strength")]
    no_advice: bool,

    /// The folder for the files [default: results/NAME/worksheet]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Print the answer as JSON, for scripts
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Strength {
    /// Leaves the players about 12 points more than fair does
    Gentle,
    /// Leaves them the odds that the scenario expects, or else gives; the default
    Fair,
    /// Her whole plan, and at least 8 points fewer than fair
    Tough,
}

impl Worksheet {
    pub fn execute(self, systems: Systems) -> Result<Status> {
        let Self { input, players, strength, no_advice, out, json } = self;
        let options = Options {
            input,
            out,
            json,
            duels: None,
            precision: None,
            seed: None,
            threads: None,
            engine: <_>::default(),
        };
        let mut job =
            Job::start(&options, systems, "worksheet", &[GM_PAGE, PLAYERS_PAGE, "bonuses.csv", "counters.csv"])?;
        job.record("--players", &players);
        job.record(
            "--strength",
            strength.and_then(|it| clap::ValueEnum::to_possible_value(&it)).map(|it| it.get_name().to_owned()),
        );
        job.manifest.arguments.extend(no_advice.then(|| "--no-advice".into()));
        let strength = strength.map(|strength| match strength {
            Strength::Gentle => coaching::Strength::Gentle,
            Strength::Fair => coaching::Strength::Fair,
            Strength::Tough => coaching::Strength::Tough,
        });
        let answer = ask(&Question::Worksheet { players, strength, no_advice }, &job.scenario, &job.driver, None)?;
        let files = retort_present::pages(&answer, job.manifest.seed)?.unwrap_or_default();
        let (mut findings, mut last) = (words::findings(&answer), Section::new(""));
        last.text(format!("To print them, open {GM_PAGE} and {PLAYERS_PAGE} in a browser."));
        findings.sections.push(last);
        job.finish_with(findings, files)?;
        Ok(Status::Done)
    }
}
