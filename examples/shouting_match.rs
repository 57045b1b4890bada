//! A rule system from outside the crate, with every `retort` command working on it.
//!
//! Two sides shout in turn. A shout is a d20 plus `lungs`; 15 or more costs the other side one breath.
//!
//!     cargo run --release --example shouting_match -- run examples/shouting-match.toml

use retort::{Dice, Error, Game, Keys, Matchup, Next, Outcome, Outline, Side, Stream, System, Watcher};
use serde::Deserialize;
use std::collections::BTreeMap;

const MOST_SHOUTS: i32 = 200;

pub struct ShoutingMatch;

#[derive(Deserialize)]
struct Written {
    sides: BTreeMap<String, Shouter>,
}

#[derive(Clone, Copy, Deserialize)]
struct Shouter {
    lungs: i8,
    breath: u8,
}

struct Quarrel {
    outline: Outline,
    names: Vec<String>,
    shouters: Vec<Shouter>,
}

#[derive(Clone)]
struct Position {
    shouts: i32,
    breath: [i32; 2],
}

impl System for ShoutingMatch {
    fn name(&self) -> &'static str {
        "shouting-match"
    }

    fn load(&self, keys: Keys) -> retort::Result<Matchup> {
        let (names, shouters): (Vec<_>, Vec<_>) = keys.read::<Written>()?.sides.into_iter().unzip();
        if shouters.len() != 2 || shouters.iter().any(|shouter| shouter.breath == 0) {
            return Err(keys
                .key("sides")
                .blame(Error::bad_input("a shouting match needs two sides, each with breath")));
        }
        let outline = Outline::new(names.iter().map(Side::new).collect(), "shout", "breath");
        Ok(Matchup::new(Quarrel { outline, names, shouters }))
    }
}

impl Game for Quarrel {
    type Position = Position;
    /// There is nothing to decide.
    type Move = ();

    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn starts(&self) -> Vec<Position> {
        vec![Position { shouts: 0, breath: [0, 1].map(|side| self.shouters[side].breath.into()) }]
    }

    fn next(&self, position: &Position) -> Next {
        match position.breath {
            [0, _] => Next::End(Outcome::win(1)),
            [_, 0] => Next::End(Outcome::win(0)),
            _ if position.shouts == MOST_SHOUTS => Next::End(Outcome::Unfinished),
            _ => Next::Roll,
        }
    }

    fn roll(&self, position: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        let side = position.shouts as usize % 2;
        let needed = 15 - i32::from(self.shouters[side].lungs);
        let roll = dice.check(Stream::of(side), &[needed]);
        position.breath[1 - side] -= i32::from(roll >= needed);
        position.shouts += 1;
        watcher.tell(|| format!("{} rolls {roll}, and needs {needed}.", self.names[side]));
        watcher.step_ended(position.shouts as usize, position.breath.into_iter());
    }

    fn choose(&self, _: &Position, _: &mut impl Dice, _: &mut impl Watcher) {}

    fn make(&self, _: &mut Position, (): (), _: &mut impl Watcher) {}

    fn moves(&self, _: &Position, _: &mut Vec<()>) {}

    fn standing(&self, position: &Position, side: usize) -> i32 {
        position.breath[side]
    }

    fn pack(&self, position: &Position, put: &mut impl FnMut(i32)) {
        [position.shouts, position.breath[0], position.breath[1]].into_iter().for_each(put);
    }

    fn unpack(&self, position: &mut Position, take: &mut impl FnMut() -> i32) {
        *position = Position { shouts: take(), breath: [take(), take()] };
    }

    fn name_move(&self, _: &Position, (): ()) -> String {
        "shout".into()
    }

    fn describe(&self, position: &Position) -> String {
        self.names.iter().zip(position.breath).map(|(name, breath)| format!("{name}: {breath} breath\n")).collect()
    }
}

fn main() -> std::process::ExitCode {
    retort::main_with(&[&ShoutingMatch])
}

#[test]
fn with_one_breath_each_the_first_to_shout_wins_as_the_closed_form_says() -> retort::Result<()> {
    let scenario = retort::Scenario::from_toml(include_str!("shouting-match.toml"))?.with_system(&ShoutingMatch);
    let matchup = scenario.set("sides.fishwife.breath=1")?.set("sides.sergeant.breath=1")?.matchup()?;
    let found = retort::Run::new().play(&matchup)?.sides[0].win_rate;
    let (hers, his) = (0.5, 0.4);
    assert!((found - hers / (1.0 - (1.0 - hers) * (1.0 - his))).abs() < 0.002, "{found}");
    Ok(())
}
