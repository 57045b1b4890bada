//! Pages for the table, and how the GM can play her sides at a chosen strength.

use crate::coaching::{Coaching, Odds, Strength};
use retort_findings::Worksheet;
use retort_language::keys::Setting;
use retort_language::{Error, Result};
use retort_play::experiment::Experiment;

pub struct LaidOut {
    /// Empty if nothing says whose side is whose.
    pub players: Vec<usize>,
    pub npcs: Vec<usize>,
    pub pages: Worksheet,
    pub coaching: Option<(Coaching, Odds)>,
}

/// The settings with which the GM's sides play as her page would have them, if the rule system has such a page.
pub fn seat_npcs(experiment: &Experiment, players: &[String], strength: Strength) -> Result<Option<Vec<Setting>>> {
    let experiment =
        &Experiment::new(experiment.scenario.clone().as_base(), experiment.driver.clone(), experiment.amount);
    let matchup = experiment.load(&[])?;
    if matchup.game.worksheet(&[]).is_none() {
        return Ok(None);
    }
    Ok(Coaching::find(experiment, &matchup.outline().sides_called(players)?, strength)?
        .map(|coaching| coaching.settings))
}

impl LaidOut {
    pub(crate) fn play(experiment: &Experiment, named: &[String], strength: Option<Strength>) -> Result<Self> {
        let matchup = experiment.load(&[])?;
        let outline = matchup.outline();
        let players = if named.is_empty() { matchup.players.clone() } else { outline.sides_called(named)? };
        let npcs = Vec::from_iter((0..outline.sides.len()).filter(|side| !players.contains(side)));
        let pages = matchup.game.worksheet(&players).ok_or_else(|| {
            Error::bad_input("this rule system has no pages for the table")
                .help("they are for verbal duels and diplomatic encounters")
        })?;
        let coaching = strength.filter(|_| !players.is_empty()).map(|it| Coaching::find(experiment, &players, it));
        let with_odds = |it: Coaching| it.odds(experiment, &players).map(|odds| (it, odds));
        let coaching = coaching.transpose()?.flatten().map(with_odds).transpose()?;
        Ok(Self { players, npcs, pages, coaching })
    }
}
