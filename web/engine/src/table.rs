//! A contest at the table.

use crate::draft::Draft;
use crate::host;
use retort_engine::driver::{DEFAULT_SEED, Driver};
use retort_language::Result;
use retort_language::keys::Setting;
use retort_play::Matchup;
use retort_play::table::{Outlook, Sitting, View};
use schemars::JsonSchema;
use serde::Deserialize;
use std::cell::RefCell;

#[derive(Deserialize, JsonSchema)]
pub struct TableRequest {
    draft: Draft,
    /// A first outlook, from a player that has learnt only briefly.
    #[serde(default)]
    is_rough: bool,
    #[serde(flatten)]
    sitting: Sitting,
}

/// What a match-up was made from.
type Source = (Draft, Vec<Setting>);

thread_local! {
    /// A player that learns does so once for the whole contest.
    static LAST: RefCell<Option<(Source, Matchup)>> = const { RefCell::new(None) };
}

fn seated(TableRequest { draft, sitting, .. }: &TableRequest) -> Result<Matchup> {
    let source = (draft.clone(), sitting.all_settings());
    LAST.with_borrow_mut(|last| {
        if let Some((_, matchup)) = last.as_ref().filter(|last| last.0 == source) {
            return Ok(matchup.clone());
        }
        Ok(last.insert((source, sitting.matchup(&draft.scenario()?)?)).1.clone())
    })
}

pub fn table(at: TableRequest) -> Result<View> {
    seated(&at)?.seated.table(&at.sitting)
}

pub fn outlook(at: TableRequest) -> Result<Outlook> {
    let driver = Driver { is_rough: at.is_rough, ..host::driver(DEFAULT_SEED) };
    seated(&at)?.seated.outlook(&at.sitting, &driver)
}

pub fn machine(at: TableRequest) -> Result<Option<String>> {
    seated(&at)?.seated.machine_move(&at.sitting, &host::driver(DEFAULT_SEED))
}
