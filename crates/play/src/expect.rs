//! `[expect]`: what a scenario is meant to give.

use retort_engine::game::Outline;
use retort_language::Result;
use retort_language::keys::{ByName, Exact, Keys, Share};
use retort_language::limits::STEPS;
use schemars::JsonSchema;
use serde::Deserialize;

/// What the scenario is meant to give. `retort run` exits with status 1 if any of it is not met.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ExpectKeys {
    /// The share that each side should win.
    wins: ByName<Bounds<Share>>,
    /// The share that should be ties.
    ties: Option<Bounds<Share>>,
    /// The share that should be unfinished.
    unfinished: Option<Bounds<Share>>,
    /// The mean length, in steps such as exchanges or rounds.
    length: Option<Bounds<Exact<0, STEPS>>>,
}

#[derive(Deserialize, JsonSchema)]
struct Bounds<T> {
    /// The least that it should be.
    min: Option<T>,
    /// The most that it should be.
    max: Option<T>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Wins(usize),
    Ties,
    Unfinished,
    Length,
}

#[derive(Clone, Copy)]
pub struct Expectation {
    pub measure: Measure,
    pub min: Option<f64>,
    pub max: Option<f64>,
}

/// `keys` are those of `[expect]`.
pub fn read(keys: Keys, outline: &Outline) -> Result<Vec<Expectation>> {
    let written: ExpectKeys = keys.read_if_there()?.unwrap_or_default();
    let shares = |bounds: &Bounds<Share>| [bounds.min, bounds.max].map(|bound| bound.map(|share| share.0));
    let mut all = Vec::new();
    for (side, bounds) in &written.wins {
        let keys = keys.key("wins").key(side);
        let side = outline.side_called(side.as_str()).map_err(|error| keys.blame(error))?;
        all.push((Measure::Wins(side), shares(bounds), keys));
    }
    all.extend(written.ties.map(|it| (Measure::Ties, shares(&it), keys.key("ties"))));
    all.extend(written.unfinished.map(|it| (Measure::Unfinished, shares(&it), keys.key("unfinished"))));
    let steps = written.length.map(|it| [it.min, it.max].map(|bound| bound.map(|steps| steps.0.as_f64())));
    all.extend(steps.map(|steps| (Measure::Length, steps, keys.key("length"))));
    let checked = all.into_iter().map(|(measure, [min, max], keys)| match (min, max) {
        (None, None) => Err(keys.error("this expects nothing").help("give it `min`, `max` or both")),
        (Some(min), Some(max)) if min > max => Err(keys.error("this can never be met: `min` is above `max`")),
        _ => Ok(Expectation { measure, min, max }),
    });
    checked.collect()
}
