//! Running a match-up from a program.

use retort_engine::driver::{Amount, DEFAULT_SEED, Driver};
use retort_engine::{game::Outcome, stats::Estimate};
use retort_language::{Error, Result, limits};
use retort_play::Matchup;

/// How many duels to play, and on which dice. It starts as the command does: seed 1, and a million duels, or
/// fewer where `skilled` or `expert` plays.
///
/// ```
/// use retort::{Run, Scenario};
///
/// let matchup = Scenario::open("novices")?.set("opener=heckler")?.matchup()?;
/// let results = Run::new().duels(100_000).play(&matchup)?;
/// assert_eq!(results.sides[1].key, "heckler");
/// assert!(results.sides[1].ci_low > 0.8);
/// # Ok::<(), retort::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Run {
    amount: Amount,
    seed: u64,
}

/// What a [`Run`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Results {
    /// How many were played.
    pub duels: u64,
    /// How many nobody won.
    pub ties: u64,
    /// How many reached the limit on steps.
    pub unfinished: u64,
    /// In the system's steps, such as exchanges or rounds.
    pub mean_length: f64,
    /// In the alphabetical order of their keys.
    pub sides: Vec<SideResult>,
}

/// How one side did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SideResult {
    /// Its key in the scenario.
    pub key: String,
    /// How many duels it won.
    pub wins: u64,
    /// Its wins as a fraction of all duels.
    pub win_rate: f64,
    /// The bottom of the win rate's 95% interval.
    pub ci_low: f64,
    /// The top of it.
    pub ci_high: f64,
}

impl Default for Run {
    fn default() -> Self {
        Self { amount: Amount::USUAL, seed: DEFAULT_SEED }
    }
}

impl Run {
    /// The usual count, and seed 1.
    pub fn new() -> Self {
        Self::default()
    }

    /// Plays this many.
    #[must_use]
    pub fn duels(self, duels: u64) -> Self {
        Self { amount: Amount::Duels(duels), ..self }
    }

    /// Plays on this seed's dice.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plays on the current rayon pool. The results do not depend on its size.
    pub fn play(self, matchup: &Matchup) -> Result<Results> {
        if !(1..=limits::DUELS).contains(&self.amount.most_needed()) {
            return Err(Error::bad_input(format!("the number of duels must be from 1 to {}", limits::DUELS)));
        }
        let tally = Driver::new(self.seed).tally(matchup, self.amount)?;
        let sides = matchup.outline().sides.iter().enumerate().map(|(place, side)| {
            let (key, Estimate { value, low, high }) = (side.key.clone(), tally.win_rate(place));
            SideResult { key, wins: tally.wins(place), win_rate: value, ci_low: low, ci_high: high }
        });
        Ok(Results {
            duels: tally.duels(),
            ties: tally.ended_in(Outcome::Tie),
            unfinished: tally.ended_in(Outcome::Unfinished),
            mean_length: tally.mean_length(),
            sides: sides.collect(),
        })
    }
}
