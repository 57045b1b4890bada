//! A side's plan: a few lines, distilled from the strong player, that a person can follow. All advice comes from it.

use crate::players::{plays, seat_skilled};
use crate::trial::{Trial, Trials, Tried};
use retort_engine::driver::Amount;
use retort_language::keys::{Setting, to_inline, to_toml_at};
use retort_language::script::{EXPERT, MEASURED, SKILLED};
use retort_language::{Error, Result};
use retort_play::Matchup;
use retort_play::experiment::Experiment;
use retort_play::levers::{Change, free_key, setting};
use retort_play::plan::{MOST_LINES, Mix, Part, PlanLine, Rules};
use std::collections::BTreeSet;

const POLICY: &str = "plan";
/// A plan is held against `measured`, and a mix is counted, on at most so many duels.
const CHECK_DUELS: u64 = 200_000;
const MIX_DUELS: u64 = 5_000;
/// The die that draws the actions of a mix.
const MIX_DIE: u64 = 10;
/// The dice that a plan is found on, and those that it is checked on. Its figures use neither.
const FOR_SEARCH: u64 = 26;
const FOR_CHECK: u64 = 27;

#[derive(Clone)]
pub struct Plan {
    pub side: usize,
    /// One for each kind of decision that comes up.
    pub parts: Vec<Part>,
    /// In their stead, if nothing was found that beats `measured`.
    pub usual: Option<Usual>,
    pub(crate) rules: Rules,
}

/// The scenario's `measured`.
#[derive(Clone)]
pub struct Usual {
    pub about: Option<String>,
    /// As an inline table.
    pub policy: String,
}

/// A plan, and what it wins against the other sides' policies. Each change is to the plan.
#[derive(Clone)]
pub struct Planned {
    pub plan: Plan,
    /// Its name as a policy, and its table for the end of the scenario.
    pub name: String,
    pub toml: String,
    /// What the other sides played.
    pub against: Vec<String>,
    pub from_measured: Tried,
    pub from_skilled: Option<Tried>,
    /// From the plan without each line, in the lines' order. There are none unless they were asked for.
    pub worths: Vec<Tried>,
}

/// How much is measured of a plan, beyond what it gains on `measured`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Figures {
    pub skilled: bool,
    pub worths: bool,
}

/// The scenario with `skilled` standing in for `expert`, which would learn again for every script that it met.
pub(crate) fn without_experts(experiment: &Experiment) -> Result<Experiment> {
    experiment.with(&seat_skilled(experiment.load(&[])?.outline(), |side| side.is_expert))
}

/// The match-up with the strong player in a side's seat, who has learnt to meet the others as they play.
pub(crate) fn at_its_best(experiment: &Experiment, side: usize) -> Result<Matchup> {
    let matchup = experiment.load(&[])?;
    let mut rivals = matchup.outline().sides.iter().enumerate().filter(|(other, _)| *other != side);
    let policy = if rivals.all(|(_, rival)| rival.policy == SKILLED) { SKILLED } else { EXPERT };
    experiment.load(&[plays(matchup.outline(), side, policy)])
}

impl Plan {
    /// The same scenario and seed give the same plan, whichever question asks. `experiment` has no experts.
    pub(crate) fn find(experiment: &Experiment, side: usize) -> Result<Option<Self>> {
        let on_dice = |purpose, duels| {
            Experiment::new(experiment.scenario.clone(), experiment.driver.fresh(purpose), Amount::AtMost(duels))
        };
        let (matchup, searching) = (at_its_best(experiment, side)?, on_dice(FOR_SEARCH, MIX_DUELS));
        let (outline, mixes) = (matchup.outline(), matchup.game.mixes(side));
        // A report has a plan for every side, and must not take longer for having many.
        let effort = (2.0 / outline.sides.len() as f64).min(1.0) / if experiment.driver.is_rough { 4.0 } else { 1.0 };
        let (rules, mut parts) =
            matchup.loaded.playouts(side, &searching.driver)?.distil(effort, MOST_LINES.saturating_sub(mixes.len()))?;
        if !mixes.is_empty() {
            let tally = searching.tally(&matchup)?;
            parts.extend(mixes.iter().filter_map(|mix| mixed(mix, |counter| tally.counter(counter))));
        } else if rules == Rules::default() {
            return Ok(None);
        }
        let plan = Self { side, parts, usual: None, rules };
        let change =
            Change { from: vec![plays(outline, side, MEASURED)], ..Change::new("", "", plan.seated(experiment)?) };
        if play_all(&on_dice(FOR_CHECK, CHECK_DUELS), vec![(side, change)])?[0].difference.value >= 0.0 {
            return Ok(Some(plan));
        }
        let usual = experiment.scenario.read(|_, keys| {
            let keys = keys.key("policies").key(MEASURED);
            Ok(Usual { about: keys.key("about").read_if_there()?, policy: to_inline(keys) })
        })?;
        Ok(Some(Self { parts: Vec::new(), usual: Some(usual), ..plan }))
    }

    pub fn lines(&self) -> impl Iterator<Item = &PlanLine> {
        self.parts.iter().flat_map(|part| &part.lines)
    }

    /// The same with only the lines at some places. A mix always stays, since a secret choice needs one.
    pub(crate) fn keeping(&self, is_kept: impl Fn(usize) -> bool) -> Self {
        let (mut plan, mut places) = (self.clone(), 0..);
        for part in &mut plan.parts {
            part.lines.retain(|line| places.next().is_some_and(&is_kept) || line.gain.is_none());
        }
        plan
    }

    /// As an inline table.
    fn policy(&self) -> String {
        let lists = BTreeSet::from_iter(self.parts.iter().filter(|part| !part.lines.is_empty()).map(|part| part.list));
        let list = |list: &'static str| {
            let lines = self.parts.iter().filter(|part| part.list == list).flat_map(|part| &part.lines);
            match &Vec::from_iter(lines.map(|line| &line.text))[..] {
                [table] if table.starts_with('{') => format!("{list} = {table}"),
                lines => format!("{list:?} = {lines:?}"),
            }
        };
        let written = || format!("{{ {} }}", Vec::from_iter(lists.iter().copied().map(list)).join(", "));
        self.usual.as_ref().map_or_else(written, |usual| usual.policy.clone())
    }

    fn seated_as(&self, experiment: &Experiment, name: &str) -> Result<Vec<Setting>> {
        Ok(vec![setting(&["policies", name], self.policy()), plays(experiment.load(&[])?.outline(), self.side, name)])
    }

    /// The settings that write it under a name that no other side's plan has, and give it to its side.
    pub(crate) fn seated(&self, experiment: &Experiment) -> Result<Vec<Setting>> {
        self.seated_as(experiment, &free_name(experiment, &format!("{POLICY}-{}", self.side + 1))?)
    }
}

/// A plan that does not load is a fault, and must not pass for one that lost.
fn play_all(experiment: &Experiment, trials: Vec<Trial>) -> Result<Vec<Tried>> {
    let Trials { tried, left_out } = Trials::play(experiment, trials)?;
    left_out.first().map_or(Ok(tried), |it| Err(Error::failure(format!("the plan cannot be played: {}", it.cause))))
}

fn free_name(experiment: &Experiment, name: &str) -> Result<String> {
    experiment.scenario.read(|_, keys| Ok(free_key(keys.key("policies"), name)))
}

/// The faces of a die, shared among a mix's actions as they are used. There is none if the choice never came up.
fn mixed(mix: &Mix, count: impl Fn(usize) -> u64) -> Option<Part> {
    let uses =
        Vec::from_iter(mix.actions.iter().map(|(_, counters)| counters.iter().map(|it| count(*it)).sum::<u64>()));
    let all = Some(uses.iter().sum::<u64>()).filter(|all| *all > 0)?;
    let (mut so_far, mut last, mut weights, mut faces) = (0, 0, Vec::new(), Vec::new());
    for ((action, _), used) in mix.actions.iter().zip(uses) {
        so_far += used;
        let first = std::mem::replace(&mut last, (MIX_DIE * so_far + all / 2) / all) + 1;
        if last >= first {
            weights.push(format!("{action} = {}", last + 1 - first));
            let from = if first == last { String::new() } else { format!("{first} to ") };
            faces.push(format!("{action} on {from}{last}"));
        }
    }
    let (weights, says) =
        (weights.join(", "), format!("roll a d{MIX_DIE} in secret for each action: {}", faces.join(", ")));
    let text = if mix.list.is_some() { format!("mix {weights}") } else { format!("{{ {weights} }}") };
    Some(Part { list: mix.list.unwrap_or("mix"), lines: vec![PlanLine { text, says, gain: None }], otherwise: None })
}

impl Planned {
    /// `experiment` has no experts.
    pub(crate) fn measure(experiment: &Experiment, plan: Plan, figures: Figures) -> Result<Self> {
        let (matchup, side, name) = (experiment.load(&[])?, plan.side, free_name(experiment, POLICY)?);
        let (outline, seated) = (matchup.outline(), plan.seated_as(experiment, &name)?);
        let mut others = vec![Change::new(MEASURED, "", [plays(outline, side, MEASURED)])];
        others.extend(figures.skilled.then(|| Change::new(SKILLED, "", [plays(outline, side, SKILLED)])));
        for (place, line) in plan.lines().enumerate().filter(|_| figures.worths) {
            let without = plan.keeping(|it| it != place).seated_as(experiment, &name)?;
            others.push(Change::new(&line.text, &line.says, without));
        }
        let trials = others.into_iter().map(|other| (side, Change { from: seated.clone(), ..other }));
        let mut tried = play_all(experiment, trials.collect())?.into_iter().map(Tried::reversed);
        let rivals = outline.sides.iter().enumerate().filter(|(other, _)| *other != side);
        let with_plan = experiment.scenario.with(&seated)?;
        Ok(Self {
            from_measured: tried.next().expect("`measured` is always tried"),
            from_skilled: figures.skilled.then(|| tried.next()).flatten(),
            worths: tried.collect(),
            toml: with_plan.read(|_, keys| Ok(to_toml_at(keys.key("policies").key(&name), &["policies", &name])))?,
            against: rivals.map(|(_, rival)| rival.policy.clone()).collect(),
            name,
            plan,
        })
    }
}
