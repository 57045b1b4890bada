//! The balance report: who wins, what is wrong and what mends it, and then the evidence.

mod even;
mod evidence;
mod faults;
mod flow;
mod mend;
mod moved;
mod stage;
mod survey;
mod tips;

pub use evidence::{Evidence, FamilyRun, Replayed};
pub use faults::{Fault, Kind};
pub use flow::{COMEBACK, Flow};
pub use mend::{Does, Mend, Odds, Step};
pub use moved::{Figure, Moved};
pub use stage::Play;
pub use survey::Survey;
pub use tips::Tips;

use crate::run::Ran;
use crate::ties;
use crate::trial::Tried;
use mend::Mender;
use retort_engine::game::Outline;
use retort_language::keys::Setting;
use retort_language::{Error, Result};
use retort_play::experiment::{Experiment, check_same_sides};
use retort_play::portrait::Introduction;
use schemars::JsonSchema;
use serde::Deserialize;
use stage::Stage;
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
    pub mend: Option<Mend>,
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
        let stage = Stage::new(&changed, &matchup, &tally, !asked.no_skilled)?;
        let survey = Survey::play(&stage)?;

        let mender = Mender { stage: &stage, faults: &survey.faults, denials: &survey.denials };
        let flag = |fault: &Fault| {
            // Dead tactics are many and matter least, so the brief does not wait for their mends.
            let is_sought = !(asked.brief && fault.kind == Kind::Dead);
            let mend = if is_sought { mender.find(fault)? } else { None };
            let tried = if is_sought && mend.is_none() { mender.tried(fault)? } else { Vec::new() };
            Ok(Flag { fault: fault.clone(), mend, tried })
        };
        let flags = survey.flagged().map(flag).collect::<Result<_>>()?;
        let tips = (0..stage.outline.sides.len()).map(|side| Tips::play(&stage, side)).collect::<Result<Vec<_>>>()?;
        let ran = Ran::of(&matchup, &tally);
        let skilled = stage
            .skilled
            .filter(|play| *play == Play::Skilled)
            .map(|play| Ok::<_, Error>(Ran::of(&stage.experiment(play).load(&[])?, &*stage.as_it_is().tally(play)?)));
        let evidence =
            (!asked.brief).then(|| Evidence::play(&stage, &changed, &ran, &tips, !asked.no_expert)).transpose()?;
        let moved = evidence.as_ref().filter(|_| !asked.with.is_empty()).map(|evidence| {
            Moved::play(
                &main,
                asked,
                moved::Measured { tally: &tally, survey: &survey, ablation: &evidence.ablation.trials },
            )
        });
        let outline = matchup.outline();
        let is_learnt = outline.has_learners();
        Ok(Self {
            asked: asked.clone(),
            title: matchup.title.clone(),
            outline: outline.clone(),
            ran,
            skilled: skilled.transpose()?,
            judged_by: stage.skilled,
            counts: stage.plays().map(|play| Ok((play, stage.duels(play)?))).collect::<Result<_>>()?,
            flags,
            tips,
            tie_break: if is_learnt { None } else { ties::tie_break(&changed, outline, tally.duels())? },
            moved: moved.transpose()?,
            survey,
            evidence,
            scenario: experiment.scenario.titled(&before.title)?.to_toml()?,
            introduction: stage.introduction,
        })
    }
}
