//! Scenarios from their text, and kernels held equal to the scalar engine.

use crate::{Random, has_lanes};
use retort_language::Result;
use retort_language::script::{DEFAULT_POLICY_KEY, MEASURED};
use retort_play::levers::setting;
use retort_play::{File, FileStore, Scenario, System};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

struct Examples;

impl FileStore for Examples {
    fn bytes(&self, path: &Path, _: u64) -> std::io::Result<Vec<u8>> {
        std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenarios").join(path))
    }
}

/// The scenario with `measured` for each side that names no policy.
pub fn scripted(scenario: Scenario) -> Result<Scenario> {
    scenario.set(&setting(&[DEFAULT_POLICY_KEY], MEASURED))
}

/// The systems under test.
#[derive(Clone, Copy)]
pub struct Subject(pub &'static [&'static dyn System]);

impl Subject {
    pub fn from_toml(self, text: &str) -> Scenario {
        Scenario::new(File::new(Arc::new(Examples), "scenario.toml"), text, self.0).and_then(scripted).unwrap()
    }

    pub fn built_in(self, name: &str) -> Scenario {
        Scenario::open(File::new(Arc::new(Examples), format!("{name}.toml")), self.0).and_then(scripted).unwrap()
    }

    /// The engines that ran, once each has been held equal to the scalar one.
    pub fn assert_equal_to_scalar(self, text: &str, seed: u64, duels: Range<u64>) -> [&'static str; 2] {
        crate::assert_equal_to_scalar(&self.from_toml(text).matchup().unwrap(), text, seed, duels)
    }

    /// Holds the engines equal on so many random scenarios, and counts how often each one ran.
    pub fn assert_equal_on_random_scenarios(
        self,
        count: u64,
        write: fn(&mut Random) -> String,
    ) -> BTreeMap<&'static str, u32> {
        let mut ran = BTreeMap::new();
        for seed in 0..count {
            let mut random = Random::new(seed);
            let (first, duels) = (random.number(0..1000) as u64, [1, 31, 63, 65, 200, 333][seed as usize % 6]);
            for engine in self.assert_equal_to_scalar(&write(&mut random), seed, first..first + duels) {
                *ran.entry(engine).or_insert(0) += 1;
            }
        }
        ran
    }

    /// Holds the engines equal on a built-in scenario, and sees that its kernel ran on its usual lanes.
    pub fn assert_runs_on_lanes(self, name: &str, duels: u64) {
        let text = toml::to_string(&self.built_in(name).to_json().unwrap()).unwrap();
        for engine in self.assert_equal_to_scalar(&text, 7, 0..duels) {
            assert!(!has_lanes() || !(engine == "scalar" || engine.starts_with("wide")), "{name} ran on {engine}");
        }
    }

    /// Holds so many random scenarios to what the solver relies on: that a packed position plays on as the whole one does.
    pub fn assert_packing_loses_nothing(self, count: u64, write: fn(&mut Random) -> String) {
        (0..count).for_each(|seed| {
            crate::check_conformance(&self.from_toml(&write(&mut Random::new(seed))).matchup().unwrap())
        });
    }
}
