//! The balance report: a verdict, and then all the evidence for it.

mod checks;
mod flags;
mod flow;
mod mend;
mod moved;
mod parts;
mod verdict;

use crate::words::{ablate, expect, pasteable, run};
use checks::Checks;
use retort_engine::findings::Section;
use retort_language::Result;
use retort_language::keys::Setting;
use retort_play::bench::Bench;
use retort_questions::ablate::Ablated;
use retort_questions::compare::MARGIN;
use retort_questions::expect::Judged;
use retort_questions::run::Ran;

/// The scenario's copy beside the report.
pub const SCENARIO_FILE: &str = "scenario.toml";
/// About how many variants a report plays, for the progress bar.
const VARIANTS: usize = 250;

pub struct Request<'a> {
    /// The change to report on, if any.
    pub with: &'a [Setting],
    pub tries_expert: bool,
    pub seed: u64,
    /// The scenario before `with`, as TOML.
    pub scenario: &'a str,
}

pub struct Report {
    pub title: String,
    /// What comes first, and is enough for a terminal.
    pub verdict: Vec<Section>,
    pub evidence: Vec<Section>,
    pub expectations: Vec<Judged>,
    pub duels: u64,
}

pub fn report(bench: &Bench, request: &Request) -> Result<Report> {
    let matchup = bench.load(request.with)?;
    let before = bench.load(&[])?;
    retort_play::bench::check_same_sides(&before, &matchup)?;
    bench.plan(1 + VARIANTS / 10);
    let tally = bench.tally(&matchup)?;
    let (duels, main) = (tally.duels(), bench.of(tally.duels()));
    let checks = Checks::play(&main.with(request.with)?, matchup, tally, request.tries_expert)?;
    let Checks { matchup, tally, levers, scripted, .. } = &checks;
    let (outline, flags) = (matchup.outline(), flags::raised(&checks));
    let ran = Ran::of(matchup, tally);
    let expectations = ran.expectations.clone();
    let mut verdict = vec![verdict::section(&checks, &flags, &expectations, request.with)?];
    if !request.with.is_empty() {
        let before = Checks::play(&main, before.clone(), main.tally(&before)?, request.tries_expert)?;
        verdict.push(moved::section(&main, [&before, &checks], request.with)?);
    }

    let headed = |heading: &str, section: Section| Section { heading: heading.into(), ..section };
    let flow = flow::Flow::play(&checks.watched, matchup)?;
    let mut evidence = vec![
        headed("Outcomes", run::outcomes(outline, &ran)),
        headed("How it runs", run::curve(outline, &ran)),
        flow.curves(outline),
        headed("How long, and how close", run::lengths(outline, &ran)),
        flow.swings(outline),
    ];
    let details = ran.details.iter().cloned();
    evidence.extend(details.map(|it| if it.heading.is_empty() { headed("In play", it) } else { it }));
    evidence.push(ablate::section(
        "Dominant and dead options",
        scripted,
        &Ablated::of(checks.ablation.clone(), levers, MARGIN),
    ));
    evidence.push(parts::family(&checks)?);
    if request.tries_expert {
        evidence.extend(parts::guides(&checks)?);
    }
    evidence.extend(parts::worth(&checks)?);
    evidence.push(parts::tournament(&checks)?);
    evidence.extend([run::policy_lines(outline, &ran), parts::expert(&checks), parts::rulings(&checks)]);
    evidence.push(expect::section(outline, &expectations));
    evidence.extend(parts::stories(&checks, &ran, request)?);
    evidence.push(again(&checks, request));
    bench.driver.go_on()?;
    Ok(Report { title: matchup.title.clone(), verdict, evidence, expectations, duels })
}

fn again(checks: &Checks, request: &Request) -> Section {
    let mut command = format!("retort report {SCENARIO_FILE} --seed {} --duels {}", request.seed, checks.tally.duels());
    if !request.with.is_empty() {
        command = format!("{command} {}", pasteable("--with", request.with));
    }
    if !request.tries_expert {
        command += " --no-expert";
    }
    let mut section = Section::new("To get this report again");
    section.text(checks.account()).text(format!("Save the scenario below as {SCENARIO_FILE}, and run:"));
    section.verbatim(command).verbatim(request.scenario);
    section
}
