//! The balance report: who wins, what is wrong and what fixes it, and then the evidence.

mod baseline;
mod even;
mod evidence;
mod faults;
mod fix;
mod flow;
mod moved;
mod survey;
mod tips;

pub use baseline::Play;
pub use evidence::{Evidence, FamilyRun};
pub use faults::{Fault, Kind};
pub use fix::{Fix, Odds, Step, settings_of};
pub use flow::{COMEBACK, Flow, TENTHS};
pub use moved::{Figure, Moved};
pub use survey::Survey;
pub use tips::Tips;

use crate::run::Ran;
use crate::ties;
use crate::trial::Tried;
use baseline::Baseline;
use fix::FixSearch;
use retort_engine::game::Outline;
use retort_language::keys::Setting;
use retort_language::{Error, Result};
use retort_play::experiment::{Experiment, check_same_sides};
use retort_play::introduction::Introduction;
use schemars::JsonSchema;
use serde::Deserialize;
use std::rc::Rc;

/// What a report is to be of, and to leave out.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Reporting {
    /// A change to report on.
    pub with: Vec<Setting>,
    /// Only the first page, without the evidence.
    pub brief: bool,
    /// Leaves out the charts of when to concede, which need the solver or `expert`.
    pub no_expert: bool,
    /// Leaves out all that is judged between skilled players.
    pub no_skilled: bool,
}

pub struct Report {
    pub asked: Reporting,
    /// From here on, everything is of the scenario with the change.
    pub title: String,
    pub outline: Outline,
    pub introduction: Introduction,
    pub ran: Ran,
    /// There is none if the scenario's own sides are all skilled, or if it is left out.
    pub skilled: Option<Ran>,
    /// Under which play tactics were judged, if they were.
    pub judged_by: Option<Play>,
    /// The duels in a variant under each play.
    pub counts: Vec<(Play, u64)>,
    /// The most important first.
    pub flags: Vec<Flag>,
    pub tips: Vec<Tips>,
    /// Another order of what scripts choose among alphabetically, if that matters.
    pub tie_break: Option<Tried>,
    pub survey: Survey,
    pub moved: Option<Moved>,
    pub evidence: Option<Evidence>,
    /// The scenario before the change, as TOML.
    pub scenario: String,
}

pub struct Flag {
    pub fault: Fault,
    pub fix: Option<Fix>,
    /// If there is none: the strongest of each kind of change that was tried, unless only bonuses were searched.
    pub tried: Vec<Vec<Step>>,
}

impl Report {
    pub(crate) fn play(experiment: &Experiment, asked: &Reporting) -> Result<Self> {
        let (before, matchup) = (experiment.load(&[])?, experiment.load(&asked.with)?);
        check_same_sides(&before, &matchup)?;
        experiment.plan(if asked.brief { 4 } else { 25 });
        let tally = Rc::new(experiment.tally(&matchup)?);
        let main = experiment.of(tally.duels());
        let changed = main.with(&asked.with)?;
        let baseline = Baseline::new(&changed, &matchup, &tally, !asked.no_skilled)?;
        let survey = Survey::play(&baseline)?;

        let search = FixSearch { baseline: &baseline, faults: &survey.faults, denials: &survey.denials };
        let mut flags = Vec::<Flag>::new();
        for fault in survey.flagged() {
            // A brief shows one fix for each finding, and none for dead tactics, which are many and matter least.
            let has_one = flags.iter().any(|it| it.fix.is_some() && it.fault.kind.finding() == fault.kind.finding());
            let is_sought = !(asked.brief && (has_one || fault.kind == Kind::Dead));
            let fix = if is_sought { search.find(fault)? } else { None };
            let tried = if is_sought && fix.is_none() { search.tried(fault)? } else { Vec::new() };
            flags.push(Flag { fault: fault.clone(), fix, tried });
        }
        let (tips, outline) = (Tips::play(&baseline)?, matchup.outline());
        let skilled = baseline.skilled.filter(|play| *play == Play::Skilled).map(|play| {
            Ok::<_, Error>(Ran::of(&baseline.experiment(play).load(&[])?, &*baseline.as_it_is().tally(play)?))
        });
        let mut report = Self {
            asked: asked.clone(),
            title: matchup.title.clone(),
            outline: outline.clone(),
            introduction: matchup.game.introduction(),
            ran: Ran::of(&matchup, &tally),
            skilled: skilled.transpose()?,
            judged_by: baseline.skilled,
            counts: baseline.plays().map(|play| Ok((play, baseline.duels(play)?))).collect::<Result<_>>()?,
            flags,
            tips,
            tie_break: if outline.has_learners() { None } else { ties::tie_break(&changed, outline, tally.duels())? },
            survey,
            moved: None,
            evidence: None,
            scenario: experiment.scenario.titled(&before.title)?.to_toml()?,
        };
        report.evidence = (!asked.brief).then(|| Evidence::play(&baseline, &changed, &report)).transpose()?;
        if let Some(evidence) = report.evidence.as_ref().filter(|_| !asked.with.is_empty()) {
            let now = moved::figures(&tally, &report.survey, &evidence.ablation.trials);
            report.moved = Some(Moved::play(&main, &report, &now)?);
        }
        Ok(report)
    }
}
