//! How a contest stands and what to do next, all from the strong player's values; and the machine's own move.

use super::Sitting;
use super::session::Session;
use crate::learn::{Player, Players, Seats, score};
use crate::seated::Seated;
use crate::state::{Move, Observer, Position};
use retort_engine::dice::{Seed, Seeded};
use retort_engine::driver::Driver;
use retort_engine::game::Next;
use retort_language::Result;

/// Chances are of winning, if everyone plays well from here. Between two sides or more, a tie counts as half.
#[derive(Debug, Default, serde::Serialize, schemars::JsonSchema)]
pub struct Outlook {
    /// By side.
    pub chances: Vec<f64>,
    /// The move with the best chance. Where choices are secret, it is drawn from the best mix.
    pub suggested: Option<String>,
    /// The deciding side's chance after each legal move, but for one that is plainly worse than another.
    pub after: Vec<Option<f64>>,
    /// The same for each offer, with the one that is better than letting the roll stand.
    pub offers: Vec<Option<f64>>,
    pub suggested_offer: Option<usize>,
}

impl Seated {
    /// The move that the deciding side's policy makes.
    pub fn machine_move(&self, sitting: &Sitting, driver: &Driver) -> Result<Option<String>> {
        let table = Session::replay(self, sitting)?;
        let (outline, now, mut luck) = (table.outline, &table.position, Seeded::new(Seed::new(sitting.fresh), 0));
        let Next::Decision(side) = table.next() else { return Ok(None) };
        let learnt = self.learnt(Seats::all(&outline.sides).without(Seats::NONE.with(side)), driver)?;
        let mut players = Players::new(outline, &learnt);
        let chosen = if players.deciding(now, side).is_some_and(|player| !player.knows(now)) {
            Player::new(outline, &*self.skilled_at(now, driver)?).choose(now, side, &mut luck)
        } else {
            players.decide(now, side, &mut luck, &mut Observer::Nobody)
        };
        Ok(Some(now.name_move(now.drawn(chosen, &mut luck))))
    }

    pub fn outlook(&self, sitting: &Sitting, driver: &Driver) -> Result<Outlook> {
        let table = Session::replay(self, sitting)?;
        let (outline, now, sides) = (table.outline, &table.position, table.outline.sides.len());
        let mut luck = Seeded::new(Seed::new(sitting.fresh), 0);
        if let Some((first, chosen)) = now.own_advice(&mut luck) {
            let suggested = chosen.map(|chosen| now.name_move(chosen));
            return Ok(Outlook { chances: vec![first, 1.0 - first], suggested, ..Outlook::default() });
        }
        let mut outlook = Outlook::default();
        if let Some(stood) = &table.stood {
            let strategy = self.skilled_at(&stood.position, driver)?;
            let mut priced = table.prices(&mut Player::new(outline, &strategy), &stood.position);
            let best = best(&priced).map(|(chosen, _)| chosen);
            priced.retain(|(chosen, _)| !stood.position.steps(*chosen).stands);
            outlook.suggested_offer = priced.iter().position(|(chosen, _)| Some(*chosen) == best);
            outlook.offers = priced.into_iter().map(|(_, price)| price).collect();
        }
        if let Next::End(outcome) = table.next() {
            return Ok(Outlook { chances: (0..sides).map(|side| score(outcome, side, sides)).collect(), ..outlook });
        }
        let strategy = self.skilled_at(now, driver)?;
        let mut player = Player::new(outline, &strategy);
        outlook.chances = (0..sides).map(|side| player.score(now, side)).collect();
        let priced = table.prices(&mut player, now);
        let mut own = None;
        if let (Next::Decision(side), Some((chosen, price))) = (table.next(), best(&priced)) {
            let chosen = if now.secret().is_some() { player.choose(now, side, &mut luck) } else { chosen };
            (outlook.suggested, own) = (Some(now.name_move(chosen)), Some((side, price)));
        }
        share_out(&mut outlook.chances, own);
        Ok(Outlook { after: priced.into_iter().map(|(_, price)| price).collect(), ..outlook })
    }
}

impl Session<'_> {
    /// Each legal move at a decision, with its price if the player weighs it.
    fn prices(&self, player: &mut Player, at: &Position) -> Vec<(Move, Option<f64>)> {
        let Next::Decision(side) = at.next() else { return Vec::new() };
        let prices = player.prices(at, side);
        let price = |chosen| prices.iter().find(|(it, price)| *it == chosen && !price.is_nan()).map(|it| it.1);
        self.moves(at).into_iter().map(|(_, chosen)| (chosen, price(chosen))).collect()
    }
}

/// Of equals, the first.
fn best(priced: &[(Move, Option<f64>)]) -> Option<(Move, f64)> {
    let known = priced.iter().rev().filter_map(|(chosen, price)| Some((*chosen, (*price)?)));
    known.max_by(|(_, one), (_, other)| one.total_cmp(other))
}

/// Gives the deciding side its best move's chance, and its rivals the rest, in proportion.
fn share_out(chances: &mut [f64], own: Option<(usize, f64)>) {
    let (decider, kept) = own.map_or((None, 0.0), |(side, chance)| (Some(side), chance));
    let (is_alone, rivals) = (chances.len() == 1, (0..chances.len()).filter(|side| Some(*side) != decider));
    let all: f64 = rivals.map(|side| chances[side]).sum();
    for (side, chance) in chances.iter_mut().enumerate() {
        if Some(side) == decider {
            *chance = kept;
        } else if !is_alone && all > 0.0 {
            *chance *= (1.0 - kept) / all;
        }
    }
}
