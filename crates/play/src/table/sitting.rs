//! A contest as the page saves it.

use crate::levers::{setting, word};
use crate::{Matchup, Scenario};
use retort_language::Result;
use retort_language::keys::Setting;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Version 1 named no version. It took a die with faces of its own to show its lowest, without asking, and no correction
/// ended a contest. What it played is replayed so, and play goes on from there under today's rules.
pub const VERSION: u32 = 2;

/// The most that a GM may grant on one roll, either way.
pub(super) const BONUS: i32 = 20;

/// A contest so far.
#[derive(Clone, Default, Deserialize, JsonSchema)]
pub struct Sitting {
    /// The version under which it began.
    pub version: Option<u32>,
    pub seats: Vec<Seat>,
    /// What makes the machine play at its strength.
    #[serde(default)]
    pub settings: Vec<Setting>,
    pub log: Vec<Logged>,
    /// Settles what is chance but not a die, such as a tie-break. It must stay the same from view to view.
    pub seed: u64,
    /// Gives the dice that the machine offers to roll, and its own choice of move.
    #[serde(default)]
    pub fresh: u64,
}

#[derive(Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Seat {
    pub key: String,
    /// If it is empty, the scenario and the settings say.
    pub policy: String,
    pub machine_moves: bool,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Logged {
    pub entry: Entry,
    pub by_machine: bool,
    /// The version under which it was made.
    pub version: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "is", rename_all = "snake_case")]
pub enum Entry {
    Move {
        name: String,
    },
    /// Some or all of the dice of the roll in hand.
    Dice {
        faces: Vec<i32>,
    },
    /// What several dice come to, such as their sum or their successes.
    Total {
        total: i32,
    },
    /// For the roll in hand, or for the one that the next move calls for.
    Bonus {
        by: i32,
    },
    /// Sets the track that these name.
    Correction {
        side: Option<usize>,
        member: String,
        label: String,
        to: i32,
    },
    /// The sides agree to stop.
    Tie,
}

impl Sitting {
    /// Its own, and then the policies that its seats name.
    pub fn all_settings(&self) -> Vec<Setting> {
        let named = self.seats.iter().filter(|seat| !seat.policy.is_empty());
        let policies = named.map(|seat| setting(&["sides", &seat.key, "policy"], word(&seat.policy)));
        self.settings.iter().cloned().chain(policies).collect()
    }

    /// A rule file's `bonus` becomes state that a GM can add to for a step, unless the file needs it to be fixed.
    pub fn matchup(&self, scenario: &Scenario) -> Result<Matchup> {
        let scenario = scenario.with(&self.all_settings())?;
        let is_fixed = scenario.read(|_, keys| {
            let (file, state) = (keys.key("system"), keys.key("system").key("state"));
            let has_own = [state, state.key("side"), state.key("member")].iter().any(|it| it.key("bonus").is_there());
            Ok(has_own || !file.key("play").is_there())
        })?;
        let bounds = format!("{{ min = 'bonus - {BONUS}', max = 'bonus + {BONUS}', hidden = true, resets = true }}");
        let open = || scenario.whole()?.with(&[setting(&["system", "state", "side", "bonus"], bounds)])?.matchup();
        (!is_fixed).then(open).and_then(Result::ok).map_or_else(|| scenario.matchup(), Ok)
    }

    pub(super) fn is_machine(&self, side: usize) -> bool {
        self.seats.get(side).is_some_and(|seat| seat.machine_moves)
    }
}
