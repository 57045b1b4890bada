//! How to play a side: what skilled players do, and its plan.

use super::baseline::{Baseline, Play};
use crate::plan::{Figures, Plan, Planned};
use retort_language::{Result, sort_by};
use retort_play::experiment::each_group;

/// Plans are made only where there are so few sides.
const MOST_SIDES: usize = 4;

pub struct Tips {
    /// Its tactics with their shares of a skilled player's choices, the commonest first.
    pub tactics: Vec<(String, f64)>,
    /// Each habit's words, and its share.
    pub habits: Vec<([&'static str; 2], f64)>,
    pub plan: Option<Planned>,
}

impl Tips {
    /// For each side that the system introduces, if skilled players were judged.
    pub(super) fn play(baseline: &Baseline) -> Result<Vec<Self>> {
        let Some(play) = baseline.skilled else { return Ok(Vec::new()) };
        let (tally, experiment) = (&*baseline.as_it_is().tally(play)?, baseline.experiment(Play::Scenario));
        let sides = &baseline.introduction.sides;
        each_group(sides.iter().enumerate().collect(), |(place, side)| {
            let share = |(key, _): &(String, _)| Some((key.replace('_', " "), side.share_of_use(key, tally)?));
            let mut tactics = Vec::from_iter(side.uses.iter().filter_map(share));
            sort_by(&mut tactics, |a, b| b.1.total_cmp(&a.1));
            let habits = side.habits.iter().filter_map(|habit| Some((habit.words, habit.share(tally)?))).collect();
            let plan = if sides.len() <= MOST_SIDES { Plan::find(experiment, place)? } else { None };
            let plan = plan.map(|plan| Planned::measure(experiment, plan, Figures::default())).transpose()?;
            Ok(Self { tactics, habits, plan })
        })
    }
}
