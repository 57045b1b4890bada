//! Goes on with the upbringing of `skilled`, on random verbal duels, and writes the weights that it then starts from.
//!
//!     cargo run --release -p retort-built-in --example upbringing -- 80 crates/systems/src/verbal_duel/play/upbringing
//!
//! The number is of rounds. Run it after changing the duel's terms.

use retort_engine::driver::Driver;
use retort_play::twins::Whim;
use retort_play::{File, Nursery, Practises, Scenario, Shelf};
use std::path::Path;
use std::sync::Arc;

const MATCHUPS_A_ROUND: u64 = 8;
const TACTICS: [&str; 10] = [
    "allegory",
    "baiting",
    "emotional_appeal",
    "flattery",
    "logic",
    "mockery",
    "presence",
    "red_herring",
    "rhetoric",
    "wit",
];

struct NoFiles;

impl Shelf for NoFiles {
    fn bytes(&self, _: &Path, _: u64) -> std::io::Result<Vec<u8>> {
        Err(std::io::ErrorKind::NotFound.into())
    }
}

fn duelist(whim: &mut Whim, most: i32) -> String {
    let mut tactics = Vec::from_iter((0..whim.number(1..most + 1)).map(|_| whim.word(&TACTICS)));
    tactics.push(whim.word(&["logic", "rhetoric", "presence", "wit", "flattery", "mockery"]));
    tactics.sort_unstable();
    tactics.dedup();
    let [bonuses, edges] = [7..13, -3..3].map(|range| {
        Vec::from_iter(tactics.iter().map(|it| format!("{it} = {}", whim.number(range.clone()).max(0)))).join(", ")
    });
    format!("tactics = {{ {bonuses} }}\nedges = {{ {edges} }}\n")
}

fn duel(whim: &mut Whim) -> String {
    let (mut text, size) = (String::from("system = 'verbal-duel'\n"), whim.number(2..14));
    if whim.one_in(2) {
        text += &format!("audience.biases.{} = {}\n", whim.word(&TACTICS), whim.number(-3..4));
    }
    for side in 0..if whim.one_in(8) { 3 } else { 2 } {
        let (start, edges) =
            (size + whim.number(0..size / 2 + 2), whim.word(&["none", "none", "none", "significant-advantage"]));
        let start = if edges == "none" { start } else { start * 2 / 3 };
        text += &format!("[sides.s{side}]\npolicy = 'skilled'\nbase_determination = {start}\nadvantage = '{edges}'\n");
        if whim.one_in(6) {
            (0..whim.number(2..5))
                .for_each(|member| text += &format!("[sides.s{side}.members.m{member}]\n{}", duelist(whim, 2)));
        } else {
            text += &duelist(whim, 6);
        }
    }
    text
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, rounds, folder] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give a number of rounds and a folder".into());
    };
    let (rounds, mut nursery): (u64, _) = (rounds.parse()?, Nursery::default());
    for round in 0..rounds {
        let matchup = |place| {
            let text = duel(&mut Whim::new(round * MATCHUPS_A_ROUND + place));
            Scenario::new(File::new(Arc::new(NoFiles), "random.toml"), &text, retort_built_in::ALL)?.matchup()
        };
        let matchups = (0..MATCHUPS_A_ROUND).map(matchup).collect::<Result<Vec<_>, _>>()?;
        let games = Vec::from_iter(matchups.iter().map(|matchup| &*matchup.game as &dyn Practises));
        // The last rounds count for less and less, so that their luck averages out.
        nursery.practise(&games, (2.0 * (rounds - round) as f32 / rounds as f32).min(1.0), &Driver::new(round));
    }
    Ok(nursery.texts().try_for_each(|(name, text)| std::fs::write(format!("{folder}/{name}.txt"), text))?)
}
