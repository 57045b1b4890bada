//! What every command that plays duels does first and last.

use super::bar::Bar;
use super::options::Options;
use super::{Status, Systems, print};
use crate::folder::{Folder, Manifest};
use retort_engine::driver::{Amount, DEFAULT_SEED, Driver};
use retort_findings::{Findings, Section};
use retort_language::script::{EXPERT, SKILLED};
use retort_language::{Error, Result};
use retort_play::{Matchup, Scenario};
use retort_present::Look;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

pub(super) struct Job {
    pub scenario: Scenario,
    pub matchup: Matchup,
    pub driver: Driver,
    /// `None` if the user left it to the command.
    pub amount: Option<Amount>,
    pub out: PathBuf,
    /// A command fills in its count, and those of its own arguments that shape the result.
    pub manifest: Manifest,
    pub look: Look,
    folder: Folder,
    bar: Arc<Bar>,
    as_json: bool,
}

/// Starts the threads.
pub(super) fn start_threads(threads: Option<u16>) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build_global();
    pool.map_err(|cause| Error::failure(format!("cannot start the threads: {cause}")))
}

impl Job {
    /// Checks the scenario and the folder, so that nothing is played in vain. `files` will be among those written.
    pub fn start(options: &Options, systems: Systems, command: &str, files: &[&str]) -> Result<Self> {
        let scenario = options.input.open(systems)?;
        let matchup = scenario.matchup()?;
        let stored = scenario.stored_run();
        let names_a_learner =
            matchup.outline().sides.iter().any(|side| [SKILLED, EXPERT].contains(&side.policy.as_str()));
        if names_a_learner && stored.is_some_and(|run| run.is_from_old_learners()) {
            print::aside(
                "`skilled` and `expert` have grown stronger since this manifest was written, so its figures will differ.",
            );
        }
        let seed = options.seed.or(stored.map(|run| run.seed)).unwrap_or(DEFAULT_SEED);
        let amount = options.amount().or(stored.filter(|run| run.duels > 0).map(|run| Amount::Duels(run.duels)));
        let bar = Arc::new(Bar::new());
        let driver = Driver { engine: options.engine.into(), progress: bar.clone(), ..Driver::new(seed) };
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
        let manifest = Manifest {
            command: command.into(),
            arguments: Vec::new(),
            seed,
            duels: 0,
            partial: false,
            policies: Manifest::policies_of(matchup.outline()),
            scenario: scenario.to_json()?,
        };
        Ok(Self {
            scenario,
            matchup,
            driver,
            amount,
            out,
            manifest,
            look: Look::default(),
            folder,
            bar,
            as_json: options.json,
        })
    }

    /// Writes these files, and prints the findings. They are printed even if the files cannot be written.
    pub fn finish_with(self, mut findings: Findings, files: Vec<(String, Vec<u8>)>) -> Result<()> {
        self.bar.clear();
        let (mut last, out) = (Section::new(""), self.out.display());
        let mut written = Ok(());
        if self.manifest.partial && self.out.join("manifest.json").exists() {
            last.text(format!("The earlier results in {out} are kept."));
        } else {
            written = self.folder.write(files, &self.manifest).map(|notices| {
                notices.into_iter().fold(&mut last, Section::warning).text(format!("The files are in {out}"));
            });
        }
        findings.sections.push(last);
        print::findings(&findings, self.as_json).and(written)
    }
}
