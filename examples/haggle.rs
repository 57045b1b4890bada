//! A rule system from outside the crate whose sides have a choice, and so can seat scripts, `skilled` and `expert`.
//!
//! A buyer must beat a price down to nothing in so many offers. A `nudge` takes 1 off on a d20 of 6 or more; a `lowball`
//! takes 3 off on a 16 or more.
//!
//!     cargo run --release --example haggle -- run examples/haggle.toml --play expert

use retort::{Dice, Game, Keys, Matchup, Next, Outcome, Outline, Script, Stream, System, Watcher};
use serde::Deserialize;
use serde::de::IgnoredAny;

const ACTIONS: [&str; 2] = ["nudge", "lowball"];
/// For each action, the roll that it needs and what it takes off.
const EFFECTS: [(i32, i32); 2] = [(6, 1), (16, 3)];

struct Haggle;

#[derive(Deserialize)]
struct Written {
    price: u8,
    offers: u8,
    #[serde(rename = "sides")]
    _sides: IgnoredAny,
    #[serde(rename = "policies")]
    _policies: Option<IgnoredAny>,
}

struct Bargain {
    outline: Outline,
    script: Script,
    start: Position,
}

#[derive(Clone)]
struct Position {
    offers: i32,
    price: i32,
    /// The action that is about to be rolled.
    action: Option<usize>,
}

impl System for Haggle {
    fn name(&self) -> &'static str {
        "haggle"
    }

    fn load(&self, keys: Keys) -> retort::Result<Matchup> {
        let written: Written = keys.read()?;
        let (buyer, script) = Script::read(keys, "buyer", "offer", &ACTIONS, &["price", "offers"])?;
        let start = Position { offers: written.offers.into(), price: written.price.into(), action: None };
        Ok(Matchup::new(Bargain { outline: Outline::new(vec![buyer], "offer", "offers left"), script, start }))
    }
}

impl Game for Bargain {
    type Position = Position;
    type Move = usize;

    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn starts(&self) -> Vec<Position> {
        vec![self.start.clone()]
    }

    fn next(&self, position: &Position) -> Next {
        match position {
            Position { price: ..=0, .. } => Next::End(Outcome::win(0)),
            Position { offers: 0, .. } => Next::End(Outcome::Failure),
            Position { action: None, .. } => Next::Decision(0),
            Position { action: Some(_), .. } => Next::Roll,
        }
    }

    fn roll(&self, position: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        let (needed, off) = EFFECTS[position.action.take().unwrap_or_default()];
        let roll = dice.check(Stream::of(0), &[needed]);
        position.price -= if roll >= needed { off } else { 0 };
        position.offers -= 1;
        watcher.tell(|| format!("A roll of {roll} leaves the price at {}.", position.price.max(0)));
        watcher.step_ended((self.start.offers - position.offers) as usize, [position.offers].into_iter());
    }

    fn choose(&self, position: &Position, _: &mut impl Dice, watcher: &mut impl Watcher) -> usize {
        self.script.choose(0, |_| true, |fact| [position.price, position.offers][fact], watcher).unwrap_or_default()
    }

    fn make(&self, position: &mut Position, action: usize, watcher: &mut impl Watcher) {
        watcher.tell(|| format!("She tries a {}.", ACTIONS[action]));
        position.action = Some(action);
    }

    fn moves(&self, _: &Position, moves: &mut Vec<usize>) {
        moves.extend(0..ACTIONS.len());
    }

    fn standing(&self, position: &Position, _: usize) -> i32 {
        position.offers
    }

    fn pack(&self, position: &Position, put: &mut impl FnMut(i32)) {
        [position.offers, position.price, position.action.map_or(-1, |action| action as i32)].into_iter().for_each(put);
    }

    fn unpack(&self, position: &mut Position, take: &mut impl FnMut() -> i32) {
        *position = Position { offers: take(), price: take(), action: take().try_into().ok() };
    }

    fn name_move(&self, _: &Position, action: usize) -> String {
        ACTIONS[action].into()
    }

    fn describe(&self, position: &Position) -> String {
        format!("The price is {}, with {} offers left.\n", position.price.max(0), position.offers)
    }
}

fn main() -> std::process::ExitCode {
    retort::main_with(&[&Haggle])
}

#[cfg(test)]
fn win_rate(policy: &str) -> retort::Result<f64> {
    let scenario = retort::Scenario::from_toml(include_str!("haggle.toml"))?.with_system(&Haggle);
    let matchup = scenario.set(&format!("sides.buyer.policy={policy}"))?.matchup()?;
    Ok(retort::Run::new().duels(40_000).play(&matchup)?.sides[0].win_rate)
}

/// With the price at 3 and two offers, nudges alone never get there: the best play is to lowball until one lands.
#[cfg(test)]
const BEST: f64 = 1.0 - 0.75 * 0.75;

#[test]
fn a_script_is_followed() -> retort::Result<()> {
    assert_eq!(win_rate("measured")?, 0.0);
    assert!((win_rate("bold")? - BEST).abs() < 0.01);
    Ok(())
}

#[test]
#[cfg(feature = "slow")]
fn both_learners_find_the_best_play() -> retort::Result<()> {
    for learner in ["skilled", "expert"] {
        assert!((win_rate(learner)? - BEST).abs() < 0.01, "{learner}");
    }
    Ok(())
}
