use super::job::Job;
use super::options::Options;
use super::{Status, Systems};
use retort_engine::findings::Findings;
use retort_language::Result;
use retort_language::keys::Setting;
use retort_play::bench::{self, Bench};
use retort_play::levers::setting;
use retort_present::balance::{self, Report, Request, SCENARIO_FILE};
use retort_present::{html, markdown, words};
use retort_questions::{Effort, usual_amount};

const PAGE: &str = "report.html";
const MARKDOWN: &str = "report.md";

/// Write one page to send round: the verdict, what is wrong, and all the evidence
#[derive(clap::Args)]
#[command(after_help = "Examples:
  retort report nobles
  retort report nobles --with rules.advantage.significant-advantage.multiplier=1.25")]
pub(super) struct ReportCommand {
    /// Report on the scenario with this change, and show what it moved; may be repeated
    #[arg(long, value_name = "PATH=VALUE")]
    with: Vec<String>,

    /// Leave out what needs `expert` or the solver, which is the slowest part
    #[arg(long)]
    no_expert: bool,

    #[command(flatten)]
    options: Options,
}

impl ReportCommand {
    pub fn execute(self, systems: Systems) -> Result<Status> {
        let mut job = Job::start(&self.options, systems, "report", &[PAGE, MARKDOWN, SCENARIO_FILE, "summary.csv"])?;
        job.record("--with", &self.with);
        job.manifest.arguments.extend(self.no_expert.then(|| "--no-expert".into()));
        // A title may come from the file's name, which a copy of the scenario would lose.
        job.scenario = job.scenario.with(&[setting(&["title"], toml::Value::from(job.matchup.title.as_str()))])?;
        job.scenario.settle();
        job.manifest.scenario = job.scenario.to_json()?;
        let scenario = job.scenario.to_toml()?;

        let with = Setting::parse_all(&self.with)?;
        let has_expert = bench::load(&job.scenario, &with)?.outline().has_expert();
        let amount = job.amount.unwrap_or(usual_amount(has_expert || job.matchup.outline().has_expert()));
        let bench = Bench::new(job.scenario.clone(), job.driver.clone(), amount);
        job.record_precision();
        let request =
            Request { with: &with, tries_expert: !self.no_expert, seed: job.manifest.seed, scenario: &scenario };
        let Report { title, verdict, evidence, expectations, duels } = balance::report(&bench, &request)?;
        let whole = Findings::new(&title, verdict.iter().cloned().chain(evidence));
        let (files, page) = rayon::join(|| retort_present::files(&whole), || html::render(&whole));
        let texts = [(PAGE, page?), (MARKDOWN, markdown::render(&whole)), (SCENARIO_FILE, scenario)];
        let files = files?.into_iter().chain(texts.map(|(name, text)| (name.into(), text.into_bytes()))).collect();
        job.driver.go_on()?;

        let mut printed = if self.options.json { whole } else { Findings::new(title, verdict) };
        let (effort, time) = (Effort::of(&bench, job.amount), job.driver.progress.elapsed());
        let mut account = words::account(job.matchup.outline().contest, &effort, job.manifest.seed, time);
        account.text(format!("The whole report is {}", job.out.join(PAGE).display()));
        printed.sections.push(account);
        job.manifest.duels = duels;
        job.finish_with(printed, files).map(|()| Status::of(&expectations))
    }
}
