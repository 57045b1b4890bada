//! When to concede: what a side's plan says, and a chart of what the choice is worth to the player it was made from.

use crate::plan::{Figures, Plan, Planned, at_its_best};
use retort_language::Result;
use retort_play::experiment::Experiment;
use retort_play::solve::{ConcedeChart, Limits};

pub struct Guided {
    pub chart: ConcedeChart,
    pub planned: Planned,
}

impl Guided {
    /// There is nothing where the rule system has no such choice, or the side is denied it. `experiment` has no experts.
    pub(crate) fn play(experiment: &Experiment, side: usize, limits: Limits, figures: Figures) -> Result<Option<Self>> {
        if !experiment.load(&[])?.game.may_concede(side) {
            return Ok(None);
        }
        let Some(plan) = Plan::find(experiment, side)? else { return Ok(None) };
        Self::of(experiment, Planned::measure(experiment, plan, figures)?, limits)
    }

    /// The same where the plan is known.
    pub(crate) fn of(experiment: &Experiment, planned: Planned, limits: Limits) -> Result<Option<Self>> {
        let Plan { side, usual, rules, .. } = &planned.plan;
        let rules = usual.is_none().then_some(rules);
        let chart = at_its_best(experiment, *side)?.loaded.concede_chart(*side, rules, limits, &experiment.driver)?;
        Ok(chart.map(|chart| Self { chart, planned }))
    }
}
