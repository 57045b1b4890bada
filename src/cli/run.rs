use super::job::Job;
use super::options::Options;
use super::{Status, Systems};
use retort_engine::driver::{Amount, DEFAULT_DUELS, EXPERT_DUELS, Played};
use retort_engine::findings::{Findings, Section};
use retort_engine::stats::figure::count;
use retort_language::{Error, Result};
use retort_questions::{expect, run};
use std::time::Instant;

const FILES: &[&str] = &["summary.csv", "outcomes.csv", "curve.csv", "lengths.csv", "win_rates.png", "curve.png"];

/// Play a scenario a million times: who wins, how surely and how fast
#[derive(clap::Args)]
#[command(after_help = "Examples:
  retort run nobles
  retort run nobles --set sides.meligaster.advantage=none --precision 0.1")]
pub(super) struct Run {
    #[command(flatten)]
    options: Options,
}

impl Run {
    pub fn execute(self, systems: Systems) -> Result<Status> {
        let mut job = Job::start(&self.options, systems, "run", FILES)?;
        let outline = job.matchup.outline();
        let amount =
            job.amount.unwrap_or(Amount::Duels(if outline.has_expert() { EXPERT_DUELS } else { DEFAULT_DUELS }));
        job.driver.progress.expect(amount.most_needed());
        let began = Instant::now();
        let Played { tally, engines, is_partial } = job.driver.run(&job.matchup, amount);
        let seconds = began.elapsed().as_secs_f64();
        if tally.duels() == 0 {
            return Err(Error::interrupted());
        }

        let (duels, contest, seed) = (count(tally.duels()), outline.contest, job.manifest.seed);
        let engines = Vec::from_iter(engines).join(" and ");
        let mut head = Section::new("");
        head.text(format!("{duels} {contest}s from seed {seed}, in {seconds:.3} s on the {engines} engine."));
        if is_partial {
            head.warning(format!("Interrupted: these results are partial, from the first {duels} {contest}s."));
        } else if !amount.is_met_by((0..outline.sides.len()).map(|side| tally.win_rate(side))) {
            head.warning(format!("The precision asked for was not reached at the cap of {duels} {contest}s."));
        }
        if job.amount.is_none() && outline.has_expert() {
            head.text("`expert` is slow, so that is fewer than the usual million; --duels asks for more.");
        }
        let mut findings = Findings::new(&job.matchup.title, [head]);
        findings.sections.extend(run::sections(&job.matchup, &tally));
        findings.sections.push(run::notable_section(outline, &tally));
        let judged = expect::judge(&job.matchup, &tally);
        findings.sections.push(expect::section(outline, &judged));

        (job.manifest.duels, job.manifest.partial) = (tally.duels(), is_partial);
        job.finish(findings)?;
        Ok(if is_partial { Status::Interrupted } else { Status::of(&judged) })
    }
}
