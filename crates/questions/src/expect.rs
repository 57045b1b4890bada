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

#[derive(Clone)]
pub struct Judged {
    pub expectation: Expectation,
    pub found: Estimate,
    pub judgement: Judgement,
}

/// An expectation is met if its whole 95% interval is inside the bounds, and not met if all of it is outside.
pub fn judge(matchup: &Matchup, tally: &Tally) -> Vec<Judged> {
    let judge = |&expectation: &Expectation| {
        let found = match expectation.measure {
            Measure::Wins(side) => tally.win_rate(side),
            Measure::Ties => tally.share_ending_in(Outcome::Tie),
            Measure::Unfinished => tally.share_ending_in(Outcome::Unfinished),
            Measure::Length => tally.mean_of(&tally.lengths(|_| true)),
        };
        let (min, max) = (expectation.min.unwrap_or(0.0), expectation.max.unwrap_or(f64::INFINITY));
        let judgement = match found {
            _ if min <= found.low && found.high <= max => Judgement::Met,
            _ if found.high < min || max < found.low => Judgement::NotMet,
            _ => Judgement::Unresolved,
        };
        Judged { expectation, found, judgement }
    };
    matchup.expectations.iter().map(judge).collect()
}
