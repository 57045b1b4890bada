//! A contest at the table.

use crate::draft::Draft;
use crate::host;
use retort_engine::driver::DEFAULT_SEED;
use retort_engine::stats::{Estimate, figure};
use retort_language::Result;
use retort_play::Matchup;
use retort_play::levers::{setting, word};
use retort_play::table::{Sitting, View};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;

#[derive(Deserialize, JsonSchema)]
pub struct AtTable {
    draft: Draft,
    seats: Vec<Seating>,
    #[serde(flatten)]
    sitting: Sitting,
}

#[derive(Clone, PartialEq, Deserialize, JsonSchema)]
struct Seating {
    key: String,
    policy: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Outlook {
    chances: Vec<String>,
    suggested: Option<String>,
    /// The deciding side's chance after each move, or none.
    after: Vec<String>,
}

thread_local! {
    /// A player that learns does so once for the whole contest.
    static LAST: RefCell<Option<(Draft, Vec<Seating>, Matchup)>> = const { RefCell::new(None) };
}

fn seated(AtTable { draft, seats, .. }: &AtTable) -> Result<Matchup> {
    LAST.with_borrow_mut(|last| {
        if let Some((.., matchup)) = last.as_ref().filter(|last| (&last.0, &last.1) == (draft, seats)) {
            return Ok(matchup.clone());
        }
        let policies = seats.iter().map(|seat| setting(&["sides", &seat.key, "policy"], word(&seat.policy)));
        let matchup = draft.scenario()?.with(&Vec::from_iter(policies))?.matchup()?;
        *last = Some((draft.clone(), seats.clone(), matchup.clone()));
        Ok(matchup)
    })
}

pub fn table(at: AtTable) -> Result<View> {
    seated(&at)?.game.table(&at.sitting)
}

pub fn outlook(at: AtTable) -> Result<Outlook> {
    let found = seated(&at)?.game.outlook(&at.sitting, &host::driver(DEFAULT_SEED))?;
    let in_words = |chances: &[Estimate]| chances.iter().map(|chance| figure::percent(chance.value, 0)).collect();
    Ok(Outlook { chances: in_words(&found.chances), after: in_words(&found.after), suggested: found.suggested })
}
