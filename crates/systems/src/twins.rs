//! For tests: scenarios from their text, and kernels held equal to the scalar engine.

pub use retort_play::twins::{Whim, has_lanes};
use retort_play::{File, Scenario, Shelf};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

struct Examples;

impl Shelf for Examples {
    fn bytes(&self, path: &Path, _: u64) -> std::io::Result<Vec<u8>> {
        std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenarios").join(path))
    }
}

pub fn from_toml(text: &str) -> Scenario {
    Scenario::new(File::new(Arc::new(Examples), "scenario.toml"), text, crate::ALL).unwrap()
}

pub fn built_in(name: &str) -> Scenario {
    Scenario::open(File::new(Arc::new(Examples), format!("{name}.toml")), crate::ALL).unwrap()
}

/// The engines that ran, once each has been held equal to the scalar one.
pub fn assert_equal_to_scalar(text: &str, seed: u64, duels: Range<u64>) -> [&'static str; 2] {
    retort_play::twins::assert_equal_to_scalar(&from_toml(text).matchup().unwrap(), text, seed, duels)
}

/// Holds the engines equal on so many random scenarios, and counts how often each one ran.
pub fn assert_equal_on_random_scenarios(count: u64, write: fn(&mut Whim) -> String) -> BTreeMap<&'static str, u32> {
    let mut ran = BTreeMap::new();
    for seed in 0..count {
        let mut whim = Whim::new(seed);
        let (first, duels) = (whim.number(0..1000) as u64, [1, 31, 63, 65, 200, 333][seed as usize % 6]);
        for engine in assert_equal_to_scalar(&write(&mut whim), seed, first..first + duels) {
            *ran.entry(engine).or_insert(0) += 1;
        }
    }
    ran
}

/// Holds the engines equal on a built-in scenario, and sees that its kernel ran on its usual lanes.
pub fn assert_runs_on_lanes(name: &str, duels: u64) {
    let text = toml::to_string(&built_in(name).to_json().unwrap()).unwrap();
    for engine in assert_equal_to_scalar(&text, 7, 0..duels) {
        assert!(!has_lanes() || !(engine == "scalar" || engine.starts_with("wide")), "{name} ran on {engine}");
    }
}

/// Holds so many random scenarios to what the solver relies on: that a packed position plays on as the whole one does.
pub fn assert_packing_loses_nothing(count: u64, write: fn(&mut Whim) -> String) {
    (0..count).for_each(|seed| from_toml(&write(&mut Whim::new(seed))).matchup().unwrap().game.check_conformance());
}
