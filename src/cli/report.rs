use super::job::Job;
use super::options::Options;
use super::{Status, Systems};
use retort_findings::Findings;
use retort_language::Result;
use retort_language::keys::Setting;
use retort_present::words::report::{MARKDOWN, PAGE, SCENARIO_FILE};
use retort_present::words::{self, report};
use retort_questions::balance::Reporting;
use retort_questions::{Found, Question, ask};

/// Write a report to send round: one page on who wins and what to mend, and then the evidence
#[derive(clap::Args)]
#[command(after_help = "Examples:
  retort report nobles
  retort report nobles --brief
  retort report nobles --with rules.advantage.significant-advantage.multiplier=1.25")]
pub(super) struct ReportCommand {
    /// Report on the scenario with this change, and show what it moved; may be repeated
    #[arg(long, value_name = "PATH=VALUE")]
    with: Vec<String>,

    /// Write only the first page
    #[arg(long)]
    brief: bool,

    /// Leave out the charts of when to concede, which need `expert` or the solver and are the slowest part
    #[arg(long)]
    no_expert: bool,

    #[command(flatten)]
    options: Options,
}

impl ReportCommand {
    pub fn execute(self, systems: Systems) -> Result<Status> {
        let (Self { with, brief, no_expert, options }, no_skilled) = (&self, self.options.input.no_skilled);
        let (brief, no_expert) = (*brief, *no_expert);
        let files = if brief { &[PAGE][..] } else { &[PAGE, MARKDOWN, SCENARIO_FILE, "summary.csv"] };
        let mut job = Job::start(options, systems, "report", files)?;
        job.record("--with", with);
        let flags = [(brief, "--brief"), (no_expert, "--no-expert"), (no_skilled, "--no-skilled")];
        job.manifest.arguments.extend(flags.iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| (*flag).into()));
        job.record_precision();
        job.scenario = job.scenario.titled(&job.matchup.title)?;
        job.manifest.scenario = job.scenario.to_json()?;

        let question = Question::Report(Reporting { with: Setting::parse_all(with)?, brief, no_expert, no_skilled });
        let answer = ask(&question, &job.scenario, &job.driver, job.amount)?;
        let Found::Report(found) = &answer.found else { unreachable!("a report is asked for") };
        let (seed, time) = (job.manifest.seed, job.driver.progress.elapsed());
        let files = report::files(found, seed)?;
        job.driver.go_on()?;

        let mut printed = if options.json {
            report::whole(found, seed)
        } else {
            Findings::new(&found.title, report::sections(found))
        };
        let mut account = words::account(answer.outline.contest, &answer.effort, seed, time);
        account.text(format!(
            "The {} is {}",
            if brief { "brief" } else { "whole report" },
            job.out.join(PAGE).display()
        ));
        printed.sections.push(account);
        job.manifest.duels = found.ran.duels;
        job.finish_with(printed, files).map(|()| Status::of(&found.ran.expectations))
    }
}
