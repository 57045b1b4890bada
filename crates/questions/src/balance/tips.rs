//! How to play a side: what skilled players do, and its plan.

use super::stage::{Play, Stage};
use crate::plan::{Figures, Plan, Planned};
use retort_language::Result;

/// Plans are made only where there are so few sides.
const MOST_SIDES: usize = 4;

#[derive(Default)]
pub struct Tips {
    /// Its tactics with their shares of a skilled player's choices, the commonest first.
    pub tactics: Vec<(String, f64)>,
    /// Each habit's words, and its share.
    pub habits: Vec<([&'static str; 2], f64)>,
    pub plan: Option<Planned>,
}

impl Tips {
    pub(super) fn play(stage: &Stage, side: usize) -> Result<Self> {
        let (Some(play), Some(portrait)) = (stage.skilled, stage.introduction.sides.get(side)) else {
            return Ok(Self::default());
        };
        let (tally, experiment) = (stage.as_it_is().tally(play)?, stage.experiment(Play::Scenario));
        let share = |(key, _): &(String, _)| Some((key.replace('_', " "), portrait.share_of_use(key, &tally)?));
        let mut tactics = Vec::from_iter(portrait.uses.iter().filter_map(share));
        tactics.sort_by(|a, b| b.1.total_cmp(&a.1));
        let habits = portrait.habits.iter().filter_map(|habit| Some((habit.words, habit.share(&tally)?))).collect();
        let plan = if stage.outline.sides.len() <= MOST_SIDES { Plan::find(experiment, side)? } else { None };
        let plan = plan.map(|plan| Planned::measure(experiment, plan, Figures::default())).transpose()?;
        Ok(Self { tactics, habits, plan })
    }
}
