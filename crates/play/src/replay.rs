//! One duel, told move by move.

use crate::learn::{Player, Players, Seats};
use crate::seated::Seated;
use crate::state::{Move, Narrator, Observer, Position};
use retort_engine::dice::{Dice, Given, Seeded};
use retort_engine::driver::Driver;
use retort_engine::game::{Next, Outcome};
use retort_language::Result;
use retort_language::script::{EXPERT, SKILLED};
use schemars::JsonSchema;
use serde::Deserialize;

/// One duel.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Duel {
    /// Its place in a run, from 0.
    Index(u64),
    /// Every die in the order rolled.
    Dice(Vec<i32>),
}

#[derive(Clone)]
pub struct Story {
    pub lines: Vec<String>,
    /// `None` if the given dice ran out.
    pub outcome: Option<Outcome>,
    /// The sides' standings at the start, and after each step.
    pub standings: Vec<Vec<i32>>,
    /// Where it stopped, in words.
    pub position: String,
    pub unused_dice: usize,
}

/// A real choice that came up in a duel.
pub(crate) struct Decision {
    pub position: Position,
    pub side: usize,
    pub chosen: Move,
    /// Every given die had been used.
    pub is_past_dice: bool,
}

impl Seated {
    pub fn replay(&self, driver: &Driver, duel: &Duel) -> Result<Story> {
        Ok(self.play_through(driver, duel)?.0)
    }

    /// Plays until the duel or the given dice end.
    pub(crate) fn play_through(&self, driver: &Driver, duel: &Duel) -> Result<(Story, Vec<Decision>)> {
        let (duel, mut given) = match duel {
            Duel::Index(index) => (*index, None),
            Duel::Dice(faces) => (0, Some(Given::new(faces, Seeded::new(driver.seed, 0)))),
        };
        let (learnt, mut seeded) = (self.learnt(Seats::NONE, driver)?, Seeded::new(driver.seed, duel));
        let (mut position, mut players) = (self.start(duel).clone(), Players::new(self.outline(), &learnt));
        let (mut narrator, mut decisions) = (Narrator::new(self.outline()), Vec::new());
        narrator.lines.extend(position.describe().lines().map(String::from));
        position.report_start(&mut Observer::Story(&mut narrator));
        let outcome = loop {
            let (before, lines, steps) = (position.clone(), narrator.lines.len(), narrator.standings.len());
            let is_past_dice = given.as_ref().is_some_and(|dice| dice.unused() == 0);
            let dice = given.as_mut().map_or(&mut seeded as &mut dyn Dice, |dice| dice);
            match position.next() {
                Next::End(outcome) => break Some(outcome),
                Next::Roll => position.roll(dice, &mut Observer::Story(&mut narrator)),
                Next::Decision(side) => {
                    narrator.reason = Some("by default".into());
                    let chosen = players.decide(&position, side, dice, &mut Observer::Story(&mut narrator));
                    if let Some(player) = players.deciding(&position, side) {
                        let who = if self.outline().sides[side].is_expert { EXPERT } else { SKILLED };
                        narrator.reason = Some(format!("{who}{}", reason(player, &position, side, chosen)));
                    }
                    if position.moves().len() > 1 {
                        decisions.push(Decision { position: position.clone(), side, chosen, is_past_dice });
                    }
                    position.make(chosen, &mut Observer::Story(&mut narrator));
                }
            }
            narrator.reason = None;
            if !given.as_mut().map_or(Ok(true), Given::sufficed)? {
                position = before;
                narrator.lines.truncate(lines);
                narrator.standings.truncate(steps);
                break None;
            }
        };
        let (Narrator { lines, standings, .. }, unused_dice) = (narrator, given.map_or(0, |dice| dice.unused()));
        Ok((Story { lines, outcome, standings, position: position.describe(), unused_dice }, decisions))
    }
}

/// What a learner's move is worth to her, beside the best of the others.
fn reason(player: &mut Player, at: &Position, side: usize, chosen: Move) -> String {
    let (own, others): (Vec<_>, Vec<_>) = player.prices(at, side).iter().partition(|(it, _)| *it == chosen);
    let next = others.into_iter().reduce(|best: (Move, f64), it| if it.1 > best.1 { it } else { best });
    let (Some(&(_, own)), Some((next, price))) = (own.first(), next) else { return String::new() };
    let (own, price, next) = (100.0 * own, 100.0 * price, at.name_move(next));
    match at.secret() {
        Some(_) => format!(": drawn from its mix, which rates {own:.1}%"),
        None => format!(": it rates this {own:.1}%, and \"{next}\" {price:.1}%"),
    }
}
