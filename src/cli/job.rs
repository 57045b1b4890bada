//! What every command that writes results does: check, ask, write and print.

use super::bar::Bar;
use super::commands::Command;
use super::options::{Options, Systems};
use super::print;
use crate::folder::{Folder, Manifest};
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, CommandFactory};
use retort_engine::driver::{Amount, DEFAULT_SEED, Driver};
use retort_findings::Section;
use retort_language::script::{EXPERT, SKILLED};
use retort_language::{Error, Result};
use retort_play::{Matchup, Scenario};
use retort_present::Look;
use retort_present::words::{self, report, worksheet};
use retort_questions::expect::Judgement;
use retort_questions::run::Ran;
use retort_questions::{Found, Question, ask};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// How a command that did its work came out.
pub(super) enum Status {
    Done = 0,
    NotMet = 1,
    Interrupted = 130,
}

pub(super) struct Job {
    pub scenario: Scenario,
    pub matchup: Matchup,
    /// `None` if the user left it to the command.
    pub amount: Option<Amount>,
    pub manifest: Manifest,
    pub look: Look,
    driver: Driver,
    out: PathBuf,
    folder: Folder,
    bar: Arc<Bar>,
    as_json: bool,
}

impl Status {
    fn of(ran: &Ran) -> Self {
        match ran.expectations.iter().any(|judged| judged.judgement == Judgement::NotMet) {
            _ if ran.is_partial => Self::Interrupted,
            true => Self::NotMet,
            false => Self::Done,
        }
    }
}

pub(super) fn start_threads(threads: Option<u16>) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build_global();
    pool.map_err(|cause| Error::failure(format!("cannot start the threads: {cause}")))
}

/// The options that were typed, less the shared ones, whose effect a manifest holds in other ways.
fn own_arguments(command: &str, typed: &ArgMatches) -> Vec<String> {
    let (all, shared, mut words) = (Command::command(), Options::augment_args(clap::Command::new("")), Vec::new());
    for option in all.find_subcommand(command).into_iter().flat_map(clap::Command::get_arguments) {
        let (id, flag) = (option.get_id().as_str(), format!("--{}", option.get_long().unwrap_or_default()));
        if typed.value_source(id) == Some(ValueSource::CommandLine)
            && shared.get_arguments().all(|it| it.get_id() != id)
        {
            for value in typed.get_raw(id).into_iter().flatten() {
                words.push(flag.clone());
                words.extend(option.get_action().takes_values().then(|| value.to_string_lossy().into()));
            }
        }
    }
    words
}

impl Job {
    /// Checks the scenario and the folder, so that nothing is played in vain. `files` will be among those written.
    pub fn start(typed: &ArgMatches, options: &Options, systems: Systems, files: &[&str]) -> Result<Self> {
        let ((command, typed), scenario) = (typed.subcommand().expect("one is required"), options.input.open(systems)?);
        let (matchup, stored) = (scenario.matchup()?, scenario.stored_run);
        let policies = matchup.outline().sides.iter().map(|side| (side.key.clone(), side.policy.clone()));
        let names_a_learner = policies.clone().any(|(_, policy)| policy == SKILLED || policy == EXPERT);
        if names_a_learner && stored.is_some_and(|run| run.is_from_old_learners()) {
            print::aside(
                "`skilled` and `expert` have grown stronger since this manifest was written, so its figures will differ.",
            );
        }
        let seed = options.seed.or(stored.map(|run| run.seed)).unwrap_or(DEFAULT_SEED);
        let amount = options.amount().or(stored.filter(|run| run.duels > 0).map(|run| Amount::Duels(run.duels)));
        let bar = Arc::new(Bar::new());
        let driver = Driver { engine: options.engine, progress: bar.clone(), ..Driver::new(seed) };
        let stop = driver.stop.clone();
        let on_ctrl_c = move || {
            if stop.swap(true, Relaxed) {
                std::process::exit(Status::Interrupted as i32);
            }
        };
        ctrlc::set_handler(on_ctrl_c).map_err(|cause| Error::failure(format!("cannot listen for Ctrl-C: {cause}")))?;
        start_threads(options.threads)?;

        let out = options.out.clone().unwrap_or_else(|| ["results", &scenario.name(), command].iter().collect());
        let folder = Folder::claim(&out)?.sparing(scenario.path());
        folder.refuse_strangers(files)?;
        let (arguments, policies, as_json) = (own_arguments(command, typed), policies.collect(), options.json);
        let manifest = Manifest { command: command.into(), arguments, seed, policies, ..Manifest::default() };
        Ok(Self { scenario, matchup, driver, amount, out, manifest, look: Look::default(), folder, bar, as_json })
    }

    /// Asks, and then writes and prints the answer. It is printed even if the files cannot be written.
    pub fn ask(mut self, question: &Question) -> Result<Status> {
        let (manifest, out) = (&mut self.manifest, self.out.display());
        manifest.scenario = self.scenario.to_json()?;
        let answer = ask(question, &self.scenario, &self.driver, self.amount)?;
        let (mut findings, mut last, mut status) = (words::findings(&answer), Section::new(""), Status::Done);
        let files = retort_present::answer_files(&answer, &findings, manifest.seed, &self.look)?;
        let account = words::account(&answer, manifest.seed);
        manifest.duels = answer.played.most_duels;
        match &answer.found {
            Found::Run(ran) => {
                findings.sections.insert(0, account);
                (manifest.partial, status) = (ran.is_partial, Status::of(ran));
            }
            Found::Report(found) => {
                self.driver.go_on()?;
                if self.as_json {
                    findings = report::whole(found, manifest.seed);
                }
                findings.sections.push(account);
                let kind = if found.asked.brief { "brief" } else { "whole report" };
                last.text(format!("The {kind} is {}", self.out.join(report::PAGE).display()));
                (manifest.duels, status) = (found.ran.duels, Status::of(&found.ran));
            }
            Found::Worksheet(_) => {
                let (gm, players) = (worksheet::GM_PAGE, worksheet::PLAYERS_PAGE);
                last.text(format!("To print them, open {gm} and {players} in a browser."));
                manifest.duels = 0;
            }
            Found::Solve(_) => manifest.duels = 0,
            Found::Advise(_) => manifest.duels = self.amount.map_or(0, Amount::most_needed),
            _ => findings.sections.push(account),
        }
        // Where variants stop at different counts, the manifest's one count cannot stand for the precision.
        if let Some(Amount::Precision(share)) = self.amount
            && !matches!(answer.found, Found::Run(_) | Found::Solve(_) | Found::Advise(_))
        {
            manifest.arguments.extend(["--precision".into(), ((share * 1e14).round() / 1e12).to_string()]);
        }

        self.bar.0.finish_and_clear();
        let mut written = Ok(());
        if manifest.partial && self.out.join("manifest.json").exists() {
            last.text(format!("The earlier results in {out} are kept."));
        } else {
            let notices = self.folder.write(files, manifest);
            written = notices.map(|notices| _ = last.warnings(&notices).text(format!("The files are in {out}")));
        }
        findings.sections.push(last);
        print::findings(&findings, self.as_json).and(written).map(|()| status)
    }
}
