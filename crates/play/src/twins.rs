//! For tests that hold a kernel equal to the scalar engine.

use crate::matchup::Matchup;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use retort_engine::block::Engine;
use retort_engine::driver::{Driver, Played};
use retort_engine::game::Outcome;
use std::ops::Range;

/// The luck of someone writing a random scenario.
pub struct Whim(Pcg64);

impl Whim {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed))
    }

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

fn play(matchup: &Matchup, driver: &Driver, duels: Range<u64>) -> (Played, Vec<Outcome>) {
    let (mut played, mut outcomes) = (Played::none(matchup), vec![Outcome::Failure; duels.clone().count()]);
    played.play(driver, matchup, duels, Some(&mut outcomes));
    (played, outcomes)
}

/// The engines that ran, once each has been held equal to the scalar one. `text` is shown if one is not.
pub fn assert_equal_to_scalar(matchup: &Matchup, text: &str, seed: u64, duels: Range<u64>) -> [&'static str; 2] {
    let on = |engine| Driver { engine, ..Driver::new(seed) };
    let (scalar, outcomes) = play(matchup, &on(Engine::Scalar), duels.clone());
    let (light, light_outcomes) = play(matchup, &on(Engine::Auto).light(), duels.clone());
    let kept = |Played { tally, .. }: &Played| {
        let sides = (0..matchup.outline().sides.len()).map(|side| (tally.wins(side), tally.curve(side).next()));
        (Vec::from_iter(tally.endings()), Vec::from_iter(sides))
    };
    assert!(
        kept(&light) == kept(&scalar) && light_outcomes == outcomes,
        "a light tally differs on seed {seed} of\n{text}"
    );
    [Engine::Auto, Engine::Avx2].map(|engine| {
        let (lanes, lane_outcomes) = play(matchup, &on(engine), duels.clone());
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
