//! What one change does, measured duel by duel on the same dice.

use retort_engine::stats::{Estimate, Verdict, Z95};
use retort_language::Result;
use retort_language::keys::Setting;
use retort_play::Matchup;
use retort_play::experiment::{Base, Experiment, Pair};

/// A difference that is surely within this either way is too small to matter.
pub const MARGIN: f64 = 0.005;

pub struct Compared {
    pub with: Vec<Setting>,
    pub margin: f64,
    pub duels: u64,
    pub sides: Vec<Moved>,
    /// The mean length before, and after.
    pub lengths: [f64; 2],
}

pub struct Moved {
    pub base: Estimate,
    pub variant: Estimate,
    pub difference: Estimate,
    pub verdict: Verdict,
    /// The duels that the side wins only in the variant, and only in the base.
    pub gained: u64,
    pub lost: u64,
}

impl Compared {
    pub fn play(
        experiment: &Experiment,
        base: &Matchup,
        variant: &Matchup,
        with: &[Setting],
        margin: f64,
    ) -> Result<Self> {
        experiment.plan(1);
        let Pair { paired, base: before, variant: after } = experiment.pair(&Base::once(base.clone()), variant)?;
        let moved = |side: usize| {
            let (difference, (gained, lost)) = (paired.difference(side, Z95), paired.gained_and_lost(side));
            let verdict = Verdict::of(difference, margin);
            Moved { base: paired.base(side), variant: paired.variant(side), difference, verdict, gained, lost }
        };
        Ok(Self {
            with: with.to_vec(),
            margin,
            duels: paired.duels(),
            sides: (0..base.outline().sides.len()).map(moved).collect(),
            lengths: [before.tally.mean_length(), after.tally.mean_length()],
        })
    }
}
