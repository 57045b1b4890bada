//! How hard the machine plays at the table.

use crate::draft::Draft;
use crate::host;
use retort_engine::driver::{Amount, DEFAULT_SEED};
use retort_language::Result;
use retort_language::keys::Setting;
use retort_language::script::SKILLED;
use retort_play::experiment::Experiment;
use retort_play::levers::setting;
use retort_play::table::Seat;
use retort_questions::coaching::Strength;
use retort_questions::worksheet::seat_npcs;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
pub struct StrengthRequest {
    draft: Draft,
    seats: Vec<Seat>,
    strength: Strength,
}

/// The settings with which the machine's seats play at a strength. Where the GM's page has no advice, gentle is any move
/// at random, fair is the scenario's own policy, and tough is the strong player.
pub fn strength(StrengthRequest { draft, seats, strength }: StrengthRequest) -> Result<Vec<Setting>> {
    let (npcs, players): (Vec<_>, Vec<_>) = seats.into_iter().partition(|seat| seat.machine_moves);
    let players = Vec::from_iter(players.into_iter().map(|seat| seat.key));
    let experiment = Experiment::new(draft.scenario()?, host::driver(DEFAULT_SEED), Amount::USUAL);
    let advised = if players.is_empty() { None } else { seat_npcs(&experiment, &players, strength)? };
    let policy = match strength {
        Strength::Gentle => Some("random"),
        Strength::Fair => None,
        Strength::Tough => Some(SKILLED),
    };
    let seat = |seat: &Seat| Some(setting(&["sides", &seat.key, "policy"], policy?));
    Ok(advised.unwrap_or_else(|| npcs.iter().filter_map(seat).collect()))
}
