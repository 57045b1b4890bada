//! What one change does, measured duel by duel on the same dice.

use crate::trial::Tried;
use retort_engine::stats::Z95;
use retort_language::Result;
use retort_language::keys::Setting;
use retort_play::Matchup;
use retort_play::experiment::{Base, Experiment, Pair};
use retort_play::levers::Change;

/// A difference that is surely within this either way is too small to matter.
pub const MARGIN: f64 = 0.005;

pub struct Compared {
    pub with: Vec<Setting>,
    pub margin: f64,
    pub sides: Vec<Tried>,
    /// The mean length before, and after.
    pub lengths: [f64; 2],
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
        let tried = |side: usize| Tried::of(side, Change::new("", "", with.to_vec()), &paired, Z95);
        Ok(Self {
            with: with.to_vec(),
            margin,
            sides: (0..base.outline().sides.len()).map(tried).collect(),
            lengths: [before.tally.mean_length(), after.tally.mean_length()],
        })
    }
}
