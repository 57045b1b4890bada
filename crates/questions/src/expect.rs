//! Whether a run gives what its scenario expects.

use retort_engine::game::Outcome;
use retort_engine::stats::{Estimate, Tally};
use retort_play::{Expectation, Matchup, Measure};

#[derive(Clone, Copy, PartialEq)]
pub enum Judgement {
    Met,
    NotMet,
    Unresolved,
}

pub struct Judged {
    pub expectation: Expectation,
    pub found: Estimate,
    pub judgement: Judgement,
}

impl Judgement {
    /// Bounds are met if the whole interval is inside them, and not met if all of it is outside.
    pub fn of(found: Estimate, min: f64, max: f64) -> Self {
        match found {
            _ if min <= found.low && found.high <= max => Self::Met,
            _ if found.high < min || max < found.low => Self::NotMet,
            _ => Self::Unresolved,
        }
    }
}

pub fn judge(matchup: &Matchup, tally: &Tally) -> Vec<Judged> {
    let judge = |&expectation: &Expectation| {
        let found = match expectation.measure {
            Measure::Wins(side) => tally.win_rate(side),
            Measure::Ties => tally.share_ending_in(Outcome::Tie),
            Measure::Unfinished => tally.share_ending_in(Outcome::Unfinished),
            Measure::Length => tally.mean_of(&tally.lengths(|_| true)),
        };
        let judgement = Judgement::of(found, expectation.min.unwrap_or(0.0), expectation.max.unwrap_or(f64::INFINITY));
        Judged { expectation, found, judgement }
    };
    matchup.expectations.iter().map(judge).collect()
}
