mod lowering;
mod mistakes;
mod published;
mod twins;

use retort_engine::driver::Driver;
use retort_language::Result;
use retort_play::solve::{Limits, Shares};
use retort_play::{File, FileStore, Matchup, Scenario};
use std::sync::Arc;

struct Bare;

impl FileStore for Bare {
    fn bytes(&self, _: &std::path::Path, _: u64) -> std::io::Result<Vec<u8>> {
        Err(std::io::ErrorKind::NotFound.into())
    }
}

pub fn scenario(text: &str) -> Result<Scenario> {
    Scenario::new(File::new(Arc::new(Bare), "mine.toml"), text, retort_rulebook::ALL)
        .and_then(retort_test_support::scripted)
}

fn load(text: &str) -> Result<Matchup> {
    scenario(text)?.matchup()
}

/// A scenario of one side. The script's first line is the file's third.
fn alone(script: &str, more: &str) -> String {
    format!("sides.pc.name = 'Pat'\nsystem.play.script = '''\n{script}\n'''\nsystem.sides = 1\n{more}")
}

fn shares(text: &str) -> (Matchup, Shares) {
    let matchup = load(text).unwrap_or_else(|error| panic!("{error}"));
    let shares = matchup.seated.shares(Limits::QUICK, &Driver::new(1)).unwrap().unwrap();
    (matchup, shares)
}

/// Holds the first side's exact chance of winning to a value that was worked out by hand.
#[track_caller]
fn assert_wins(text: &str, expected: f64) {
    let found = shares(text).1.of(|outcome| outcome.winner() == Some(0));
    assert!((found - expected).abs() < 1e-9, "found {found}, expected {expected}");
}
