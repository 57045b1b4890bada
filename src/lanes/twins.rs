//! For tests that hold a kernel equal to the scalar engine.

use crate::Scenario;
use crate::driver::{Driver, Played};
use crate::game::{Engine, Matchup, Outcome};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use std::collections::BTreeMap;
use std::ops::Range;

/// The luck of someone writing a random scenario.
pub struct Whim(Pcg64);

impl Whim {
    pub fn one_in(&mut self, times: u32) -> bool {
        self.0.random_ratio(1, times)
    }

    pub fn number(&mut self, range: Range<i32>) -> i32 {
        self.0.random_range(range)
    }

    pub fn word(&mut self, words: &[&'static str]) -> &'static str {
        words.choose(&mut self.0).unwrap()
    }
}

fn play(matchup: &Matchup, engine: Engine, seed: u64, duels: Range<u64>) -> (Played, Vec<Outcome>) {
    let (mut played, mut outcomes) = (Played::none(matchup), vec![Outcome::Failure; duels.clone().count()]);
    played.play(&Driver { engine, ..Driver::new(seed) }, matchup, duels, Some(&mut outcomes));
    (played, outcomes)
}

/// The engines that ran, once each has been held equal to the scalar one.
pub fn assert_equal_to_scalar(text: &str, seed: u64, duels: Range<u64>) -> [&'static str; 2] {
    let matchup =
        Scenario::from_toml(text).and_then(|scenario| scenario.matchup()).unwrap_or_else(|error| panic!("{error}"));
    let (scalar, outcomes) = play(&matchup, Engine::Scalar, seed, duels.clone());
    [Engine::Auto, Engine::Avx2].map(|engine| {
        let (lanes, lane_outcomes) = play(&matchup, engine, seed, duels.clone());
        assert!(
            lanes.tally == scalar.tally && lane_outcomes == outcomes,
            "{:?} differs on seed {seed}, {duels:?} of\n{text}",
            lanes.engines
        );
        *lanes.engines.first().unwrap()
    })
}

pub fn has_lanes() -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return fearless_simd::Level::new().as_avx2().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    return cfg!(target_arch = "aarch64");
}

/// Holds the engines equal on so many random scenarios, and counts how often each one ran.
pub fn assert_equal_on_random_scenarios(count: u64, write: fn(&mut Whim) -> String) -> BTreeMap<&'static str, u32> {
    let mut ran = BTreeMap::new();
    for seed in 0..count {
        let mut whim = Whim(Pcg64::seed_from_u64(seed));
        let (first, duels) = (whim.number(0..1000) as u64, [1, 31, 63, 65, 200, 333][seed as usize % 6]);
        for engine in assert_equal_to_scalar(&write(&mut whim), seed, first..first + duels) {
            *ran.entry(engine).or_insert(0) += 1;
        }
    }
    ran
}

/// Holds the engines equal on a built-in scenario, and sees that its kernel ran on its usual lanes.
pub fn assert_runs_on_lanes(name: &str, duels: u64) {
    let text = toml::to_string(&Scenario::built_in(name).and_then(|it| it.to_json()).unwrap()).unwrap();
    for engine in assert_equal_to_scalar(&text, 7, 0..duels) {
        assert!(!has_lanes() || !(engine == "scalar" || engine.starts_with("wide")), "{name} ran on {engine}");
    }
}
