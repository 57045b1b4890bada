//! The one way to ask, and what comes back.

use crate::ablate::{self, Ablated};
use crate::balance::Report;
use crate::compare::{Compared, MARGIN};
use crate::concede::Guided;
use crate::grid::Grid;
use crate::plan::{Figures, Plan, Planned, without_experts};
use crate::question::{Question, Trying};
use crate::run::Ran;
use crate::solve::Solved;
use crate::sweep::{Swept, side_in_question};
use crate::ties;
use crate::tournament::{Field, Tournament};
use crate::trial::{self, Trial, Trials, Tried};
use crate::tune::{Target, Tuned};
use crate::worksheet::LaidOut;
use crate::worth::{self, Priced};
use retort_engine::driver::{Amount, DEFAULT_DUELS, Driver, PRECISION_DUELS};
use retort_engine::game::Outline;
use retort_language::script::{EXPERT, SKILLED};
use retort_language::{Error, Result};
use retort_play::experiment::{Experiment, Log};
use retort_play::levers::Change;
use retort_play::solve::{Advice, Limits, Source};
use retort_play::{Expectation, Matchup, Proposal, Scenario, Story};
use std::time::Duration;

/// Sides in an answer are places in its outline.
pub struct Answer {
    pub title: String,
    pub outline: Outline,
    pub played: Log,
    /// The count was left to the question, and is lower than usual because learners play.
    pub is_lowered: bool,
    /// A precision was sought, and may not have been reached: the duels reached their cap, or learners played.
    pub is_capped: bool,
    /// By the driver's clock, without the look at tie-breaks.
    pub time: Duration,
    pub found: Found,
    /// Another order of names that moves the scripts' result, if there is one.
    pub tie_break: Option<Tried>,
}

pub enum Found {
    Check {
        start: String,
        expectations: Vec<Expectation>,
    },
    Run(Ran),
    Replay(Story),
    Sweep(Swept),
    Compare(Compared),
    Tournament(Tournament),
    Tune(Tuned),
    Report(Box<Report>),
    Worksheet(LaidOut),
    Worth(Priced),
    Ablate(Ablated),
    Solve(Box<Solved>),
    Advise(Advice),
    Plan(Box<Planned>),
    Concede(Vec<Guided>),
    Assign(Vec<Assigned>),
    /// What `Assign` finds where nobody has a sheet: a bonus with each tactic in turn.
    Strengthen(Trials),
}

pub struct Assigned {
    pub proposal: Proposal,
    /// On fresh dice.
    pub gain: Tried,
}

/// Each variant is played `amount` times, or else as often as is usual. Only a run that is stopped still answers.
pub fn ask(question: &Question, scenario: &Scenario, driver: &Driver, amount: Option<Amount>) -> Result<Answer> {
    let scenario = &scenario.clone().as_base();
    let matchup = scenario.matchup()?;
    let mut experiment = Experiment::new(scenario.clone(), driver.clone(), amount.unwrap_or(Amount::USUAL));
    let began = driver.progress.elapsed();
    let found = find(question, &matchup, &mut experiment, amount)?;
    let (played, time) = (std::mem::take(&mut *experiment.log()), driver.progress.elapsed().saturating_sub(began));
    let is_lowered = amount.is_none() && played.has_learners && played.most_duels < DEFAULT_DUELS;
    let is_capped = matches!(experiment.amount, Amount::Precision(_))
        && (played.most_duels == PRECISION_DUELS.end || played.has_learners);
    let outline = matchup.outline().clone();
    let is_learnt =
        outline.has_learners() || outline.sides.iter().any(|side| [SKILLED, EXPERT].contains(&&*side.policy));
    let is_moot = is_learnt || matches!(found, Found::Report(_) | Found::Worksheet(_) | Found::Plan(_));
    // This stays out of the count, and the answer stands if it is stopped.
    let looked = (played.duels > 0 && !is_moot).then(|| ties::tie_break(&experiment, &outline, played.most_duels));
    let tie_break = looked.and_then(Result::ok).flatten();
    Ok(Answer { title: matchup.title.clone(), outline, played, is_lowered, is_capped, time, found, tie_break })
}

fn find(question: &Question, matchup: &Matchup, experiment: &mut Experiment, asked: Option<Amount>) -> Result<Found> {
    let outline = matchup.outline();
    let side_of = |name: &Option<String>| name.as_ref().map(|name| outline.side_called(name)).transpose();
    let list = |Trying { side, only, .. }: &Trying, mut trials: Vec<Trial>| {
        let side = side_of(side)?;
        trials.retain(|(own, _)| side.is_none_or(|side| side == *own));
        trial::only(trials, only)
    };
    if matches!(question, Question::Tournament { .. } | Question::Worth(_) | Question::Ablate(_)) {
        experiment.scenario.settle();
    }
    if outline.has_learners() && matches!(question, Question::Worth(_) | Question::Ablate(_) | Question::Assign { .. })
    {
        experiment.train_base()?;
    }
    Ok(match question {
        Question::Check => {
            Found::Check { start: matchup.seated.start(0).describe(), expectations: matchup.expectations.clone() }
        }
        Question::Run => Found::Run(Ran::play(experiment, matchup)?),
        Question::Replay { duel } => Found::Replay(matchup.seated.replay(&experiment.driver, duel)?),
        Question::Sweep { vary, side } => {
            let grid = Grid::new(vary.clone())?;
            let side = side_of(side)?.unwrap_or_else(|| side_in_question(outline, &grid));
            Found::Sweep(Swept::play(experiment, outline, grid, side)?)
        }
        Question::Compare { with, margin } => {
            let variant = experiment.load(with)?;
            Found::Compare(Compared::play(experiment, matchup, &variant, with, checked(*margin, MARGIN)?)?)
        }
        Question::Tournament { policies, family, margin } => {
            let field = Field::gather(&experiment.scenario, outline, policies, family.as_ref())?;
            if field.entrants.iter().any(|it| it.learns) {
                experiment.train_base()?;
            }
            Found::Tournament(Tournament::play(experiment, outline, field, checked(*margin, MARGIN)?)?)
        }
        Question::Tune { vary, across, side, rate, margin } => {
            if vary.is_empty() || !(0.0..=1.0).contains(rate) {
                return Err(Error::bad_input("tuning needs a key to vary, and a win rate from 0% to 100%"));
            }
            let (side, margin) = (outline.side_called(side)?, checked(*margin, crate::tune::MARGIN)?);
            let swept = Swept::play(experiment, outline, Grid::new([&across[..], vary].concat())?, side)?;
            Found::Tune(Tuned::confirm(experiment, swept, across.len(), Target { rate: *rate, margin })?)
        }
        Question::Report(asked) => Found::Report(Box::new(Report::play(experiment, asked)?)),
        Question::Worksheet { players, strength, no_advice } => {
            let strength = (!no_advice).then(|| strength.unwrap_or_default());
            Found::Worksheet(LaidOut::play(experiment, players, strength)?)
        }
        Question::Worth(trying) => {
            let (levers, margin) = (experiment.scenario.levers()?, checked(trying.margin, MARGIN)?);
            let trials = list(trying, worth::trials(outline, &levers))?;
            Found::Worth(Priced::play(experiment, trials, margin, !trying.only.is_empty())?)
        }
        Question::Ablate(trying) => {
            let (levers, margin) = (experiment.scenario.levers()?, checked(trying.margin, MARGIN)?);
            let trials = Trials::play(experiment, list(trying, ablate::trials(&levers))?)?;
            Found::Ablate(Ablated::of(trials, &levers, margin))
        }
        Question::Solve { optimal, goal, limits } => {
            let sides = |name: &String| match outline.side_called(name) {
                Err(_) if name == "both" => Ok(0..outline.sides.len()),
                side => side.map(|side| side..side + 1).map_err(|error| error.within("--optimal")),
            };
            let optimal = optimal.iter().map(sides).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
            Found::Solve(Box::new(Solved::find(experiment, optimal, *goal, limits.unwrap_or(Limits::DEFAULT))?))
        }
        Question::Advise { at, duel, decision, limits } => {
            let (playouts, limits) = (asked.map(Amount::most_needed), limits.unwrap_or(Limits::QUICK));
            let advise = |source: Source| matchup.seated.advise(source, playouts, limits, &experiment.driver);
            Found::Advise(match duel {
                Some(duel) => advise(Source::Replay(duel, *decision))?,
                None => experiment.scenario.read_apart(at, |keys| advise(Source::Typed(keys)))?,
            })
        }
        Question::Plan { side } => {
            let side = side_of(side)?.or(matchup.players.first().copied()).unwrap_or(0);
            let experiment = &without_experts(experiment)?;
            let message = "there is no plan to make: this side has no choice that a script could make";
            let plan = Plan::find(experiment, side)?.ok_or_else(|| Error::bad_input(message))?;
            Found::Plan(Box::new(Planned::measure(experiment, plan, Figures { skilled: true, worths: true })?))
        }
        Question::Concede { side, limits, no_skilled } => {
            let (limits, mut guided) = (limits.unwrap_or(Limits::QUICK), Vec::new());
            let (experiment, figures) = (without_experts(experiment)?, Figures { skilled: !no_skilled, worths: true });
            for side in side_of(side)?.map_or(0..outline.sides.len(), |side| side..side + 1) {
                guided.extend(Guided::play(&experiment, side, limits, figures)?);
            }
            if guided.is_empty() {
                let message = "there is no chart to draw: here nobody has the choice between conceding and raising";
                let help = "it is for verbal duels; `retort advise` weighs any one decision";
                return Err(Error::bad_input(message).help(help));
            }
            Found::Concede(guided)
        }
        Question::Assign { side } => {
            let confirm = |proposal: Proposal| {
                let change = Change::new("assignment", "the assignment found", proposal.settings.clone());
                Ok(Assigned { gain: Tried::play(&experiment.fresh(), proposal.side, change)?, proposal })
            };
            let proposals = matchup.game.assign(experiment, side_of(side)?).unwrap_or_else(|| {
                experiment.scenario.read(|system, keys| {
                    let message =
                        format!("`retort assign` is for verbal duels, and this scenario is a {}", system.name());
                    Err(keys.key("system").error(message))
                })
            })?;
            match proposals.is_empty() {
                true => Found::Strengthen(Trials::play(experiment, worth::tactics(&experiment.scenario.levers()?))?),
                false => Found::Assign(proposals.into_iter().map(confirm).collect::<Result<_>>()?),
            }
        }
    })
}

fn checked(margin: Option<f64>, usual: f64) -> Result<f64> {
    let margin = Some(margin.unwrap_or(usual)).filter(|margin| 0.0 < *margin && *margin <= 0.5);
    margin.ok_or_else(|| Error::bad_input("a margin must be above 0, and at most 50 points"))
}
