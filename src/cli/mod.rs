//! The command line, and the only code that prints.

mod bar;
mod commands;
mod import;
mod job;
mod listings;
mod new;
mod options;
mod print;
mod sweep;

use clap::{ArgMatches, CommandFactory, FromArgMatches};
use commands::{Command, TryingOptions};
use job::{Job, Status};
use options::{Options, Systems};
use retort_engine::driver::{DEFAULT_SEED, Driver};
use retort_language::keys::Setting;
use retort_language::{Error, Result};
use retort_play::Duel;
use retort_play::System;
use retort_play::solve::Limits;
use retort_present::words::{self, plan, report, worksheet};
use retort_questions::balance::Reporting;
use retort_questions::grid::Varied;
use retort_questions::{Question, Trying, ask};
use std::process::ExitCode;

/// Runs the `retort` command on this process's arguments, with these rule systems beside the built-in ones.
pub fn main_with(more_systems: &[&'static dyn System]) -> ExitCode {
    let done = execute(&Command::command().get_matches(), &[retort_built_in::ALL, more_systems].concat());
    ExitCode::from(done.inspect_err(print::error).map_or_else(|error| error.exit_status(), |status| status as u8))
}

fn execute(typed: &ArgMatches, systems: Systems) -> Result<Status> {
    let start = |options: &Options, files: &[&str]| Job::start(typed, options, systems, files);
    let trying = |TryingOptions { side, only, margin, options }, file, question: fn(Trying) -> Question| {
        start(&options, &[file])?.ask(&question(Trying { side, only, margin: margin.share }))
    };
    let done = |printed: Result<()>| printed.map(|()| Status::Done);
    match Command::from_arg_matches(typed).unwrap_or_else(|error| error.exit()) {
        Command::Run(options) => {
            let files = ["summary.csv", "outcomes.csv", "curve.csv", "lengths.csv", "win_rates.png", "curve.png"];
            start(&options, &files)?.ask(&Question::Run)
        }
        Command::Replay { input, index, dice, seed, json, threads, engine: _ } => {
            let scenario = input.open(systems)?;
            job::start_threads(threads)?;
            let seed = seed.or(scenario.stored_run.map(|run| run.seed)).unwrap_or(DEFAULT_SEED);
            let question = Question::Replay { duel: index.map_or(Duel::Dice(dice), Duel::Index) };
            let mut answer = ask(&question, &scenario, &Driver::new(seed), None)?;
            let contest = answer.outline.contest;
            answer.title +=
                &index.map_or(": on given dice".into(), |duel| format!(": {contest} {duel} of seed {seed}"));
            done(print::findings(&words::findings(&answer), json))
        }
        Command::Sweep { vary, side, options, charts } => {
            let mut vary = Varied::parse_all(&vary)?;
            let mut job = start(&options, &["sweep.csv", "sweep.svg", "sweep.png"])?;
            job.look = charts.look(&mut vary, job.matchup.outline())?;
            job.ask(&Question::Sweep { vary, side })
        }
        Command::Compare { with, margin, options } => start(&options, &["compare.csv", "compare.svg", "compare.png"])?
            .ask(&Question::Compare { with: Setting::parse_all(&with)?, margin: margin.share }),
        Command::Tournament { policies, family, margin, options } => {
            let job = start(&options, &["tournament.csv", "tournament.png"])?;
            let family = family.as_deref().map(options::family).transpose()?;
            job.ask(&Question::Tournament { policies, family, margin: margin.share })
        }
        Command::Tune { vary, target, across, margin, options } => {
            let (across, vary) = (Varied::parse_all(&across)?, Varied::parse_all(&vary)?);
            let job = start(&options, &["tune.csv", "tune_cells.csv", "tune.png"])?;
            let (side, rate) = options::target(&target).ok_or_else(|| {
                Error::bad_input(format!("`{target}` is not a side and a win rate from 0% to 100%"))
                    .help(format!("write, for example, --target {}=50%", job.matchup.outline().sides[0].key))
            })?;
            job.ask(&Question::Tune { vary, across, side, rate, margin })
        }
        Command::Worth(options) => trying(options, "worth.csv", Question::Worth),
        Command::Ablate(options) => trying(options, "ablation.csv", Question::Ablate),
        Command::Solve { options, optimal, goal, limits } => {
            if options.amount().is_some() {
                print::aside("`solve` counts states, not duels, so --duels and --precision change nothing here.");
            }
            start(&options, &["solve.csv"])?.ask(&Question::Solve { optimal, goal, limits: limits.or(Limits::DEFAULT) })
        }
        Command::Report { with, brief, no_expert, options } => {
            let files = [report::PAGE, report::MARKDOWN, report::SCENARIO_FILE, "summary.csv"];
            let mut job = start(&options, if brief { &files[..1] } else { &files })?;
            job.scenario = job.scenario.titled(&job.matchup.title)?;
            let (with, no_skilled) = (Setting::parse_all(&with)?, options.input.no_skilled);
            job.manifest.arguments.extend(no_skilled.then(|| "--no-skilled".into()));
            job.ask(&Question::Report(Reporting { with, brief, no_expert, no_skilled }))
        }
        Command::Advise { at, index, dice, decision, limits, options } => {
            let (duel, limits) =
                (at.is_empty().then(|| index.map_or(Duel::Dice(dice), Duel::Index)), limits.or(Limits::QUICK));
            let job = start(&options, &["advice.csv", "moves.csv"])?;
            job.ask(&Question::Advise { at: Setting::parse_all(&at)?, duel, decision, limits })
        }
        Command::Plan { side, options } => start(&options, &[plan::FILE, "plan.csv"])?.ask(&Question::Plan { side }),
        Command::Concede { side, limits, options } => {
            let (limits, no_skilled) = (limits.or(Limits::QUICK), options.input.no_skilled);
            start(&options, &[])?.ask(&Question::Concede { side, limits, no_skilled })
        }
        Command::Worksheet { input, players, strength, no_advice, out, json } => {
            let files = [worksheet::GM_PAGE, worksheet::PLAYERS_PAGE, "bonuses.csv", "counters.csv"];
            let mut job = start(&Options { input, out, json, ..Options::default() }, &files)?;
            job.amount = None;
            job.ask(&Question::Worksheet { players, strength, no_advice })
        }
        Command::Assign { options, side } => {
            start(&options, &["assign.csv", "assignment.csv"])?.ask(&Question::Assign { side })
        }
        Command::New(command) => done(command.execute(systems)),
        Command::Import(command) => done(command.execute()),
        Command::Check { input, json } => {
            let answer = ask(&Question::Check, &input.open(systems)?, &Driver::new(DEFAULT_SEED), None)?;
            done(print::findings(&words::findings(&answer), json))
        }
        Command::Scenarios { name: Some(name), .. } => done(listings::scenario(&name)),
        Command::Scenarios { name: None, json } => done(listings::scenarios(json)),
        Command::Rules(input) => done(listings::rules(&input, systems)),
        Command::Policies { input, names, json } => done(listings::policies(&input, systems, &names, json)),
        Command::Schema => done(print::text(&format!("{:#}", retort_play::schema(systems)))),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "retort", &mut script);
            done(print::text(&String::from_utf8_lossy(&script)))
        }
        Command::Licences => {
            done(print::text(concat!(include_str!("../../LICENSE"), "\n", include_str!("../../GAME-LICENSES.txt"))))
        }
    }
}
