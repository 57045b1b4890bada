//! A contest at the table.

use crate::draft::Draft;
use crate::host;
use retort_engine::driver::{DEFAULT_SEED, Driver};
use retort_engine::stats::figure;
use retort_language::Result;
use retort_language::keys::Setting;
use retort_play::Matchup;
use retort_play::table::{Sitting, View};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;

#[derive(Deserialize, JsonSchema)]
pub struct AtTable {
    draft: Draft,
    /// A first outlook, from a player that has learnt only briefly.
    #[serde(default)]
    is_rough: bool,
    #[serde(flatten)]
    sitting: Sitting,
}

#[derive(Serialize, JsonSchema)]
pub struct Outlook {
    chances: Vec<String>,
    suggested: Option<String>,
    /// The deciding side's chance after each move, or none.
    after: Vec<Option<Chance>>,
    /// The same for each offer, with the one that is better than letting the roll stand.
    offers: Vec<Option<Chance>>,
    suggested_offer: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
struct Chance {
    value: f64,
    text: String,
}

/// What a match-up was made from.
type Made = (Draft, Vec<Setting>);

thread_local! {
    /// A player that learns does so once for the whole contest.
    static LAST: RefCell<Option<(Made, Matchup)>> = const { RefCell::new(None) };
}

fn seated(AtTable { draft, sitting, .. }: &AtTable) -> Result<Matchup> {
    let made = (draft.clone(), sitting.all_settings());
    LAST.with_borrow_mut(|last| {
        if let Some((_, matchup)) = last.as_ref().filter(|last| last.0 == made) {
            return Ok(matchup.clone());
        }
        Ok(last.insert((made, sitting.matchup(&draft.scenario()?)?)).1.clone())
    })
}

pub fn table(at: AtTable) -> Result<View> {
    seated(&at)?.seated.table(&at.sitting)
}

pub fn outlook(at: AtTable) -> Result<Outlook> {
    let driver = Driver { is_rough: at.is_rough, ..host::driver(DEFAULT_SEED) };
    let found = seated(&at)?.seated.outlook(&at.sitting, &driver)?;
    // A learnt value is good to a point or so, and is never a certainty.
    let text = |value: f64| match figure::percent(value.clamp(0.01, 0.99), 0) {
        text if value < 0.005 => format!("<{text}"),
        text if value > 0.995 => format!(">{text}"),
        text => text,
    };
    let told = |all: &[Option<f64>]| all.iter().map(|it| it.map(|value| Chance { value, text: text(value) })).collect();
    Ok(Outlook {
        chances: found.chances.iter().copied().map(text).collect(),
        suggested: found.suggested,
        after: told(&found.after),
        offers: told(&found.offers),
        suggested_offer: found.suggested_offer,
    })
}

pub fn machine(at: AtTable) -> Result<Option<String>> {
    seated(&at)?.seated.machine_move(&at.sitting, &host::driver(DEFAULT_SEED))
}
