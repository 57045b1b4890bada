//! How to play a side: what skilled players do, and the plain manner that does best against them.

use super::stage::Stage;
use crate::cells::summaries;
use crate::players::seat_manner;
use retort_engine::stats::Estimate;
use retort_language::Result;
use retort_play::portrait::Manner;
use serde::Serialize;

/// A manner must gain this much on a plainer one to be chosen, so that the choice does not chase noise.
const LEAST_GAIN: f64 = 0.01;
/// Manners are tried only where there are so few sides.
const MOST_SIDES: usize = 4;

#[derive(Default, Serialize)]
pub struct Tips {
    /// Its tactics with their shares of a skilled player's choices, the commonest first.
    pub tactics: Vec<(String, f64)>,
    /// Each habit's words, and its share.
    pub habits: Vec<([&'static str; 2], f64)>,
    /// With the side's win rate when it plays so, and every other is skilled.
    pub manner: Option<(Manner, Estimate)>,
}

/// The first of some scores that is about as high as any.
pub(crate) fn plainest_of_the_best(scores: &[f64]) -> Option<usize> {
    let best = scores.iter().copied().fold(f64::MIN, f64::max);
    scores.iter().position(|score| *score >= best - LEAST_GAIN)
}

impl Tips {
    pub(super) fn play(stage: &Stage, side: usize) -> Result<Self> {
        let (Some(play), Some(portrait)) = (stage.skilled, stage.introduction.sides.get(side)) else {
            return Ok(Self::default());
        };
        let (tally, outline, bench) = (stage.as_it_is().tally(play)?, &stage.outline, stage.bench(play));
        let share = |(key, _): &(String, _)| Some((key.replace('_', " "), portrait.share_of_use(key, &tally)?));
        let mut tactics = Vec::from_iter(portrait.uses.iter().filter_map(share));
        tactics.sort_by(|a, b| b.1.total_cmp(&a.1));
        let habits = portrait.habits.iter().filter_map(|habit| Some((habit.words, habit.share(&tally)?))).collect();

        // It is chosen on a few duels, and then measured on fresh dice.
        let seated = |manner| seat_manner(outline, &[side], manner);
        let seatings = portrait.manners.iter().filter(|_| outline.sides.len() <= MOST_SIDES).map(seated);
        let played = summaries(&bench.of(bench.amount.most_needed().div_ceil(4)), seatings.collect())?;
        let rates = Vec::from_iter(played.iter().map(|summary| summary.rate(&outline.sides[side].key).value));
        let manner = plainest_of_the_best(&rates).map(|best| {
            let manner = &portrait.manners[best];
            stage
                .as_it_is()
                .with(seated(manner))
                .fresh()
                .tally(play)
                .map(|tally| (manner.clone(), tally.win_rate(side)))
        });
        Ok(Self { tactics, habits, manner: manner.transpose()? })
    }
}
