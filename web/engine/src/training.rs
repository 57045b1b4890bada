//! Scenarios kept from one call to the next, for the sake of what `skilled` has learnt of them.

use retort_language::Result;
use retort_play::Scenario;
use std::sync::{Mutex, PoisonError};

/// A version and the one that is pinned beside it, with room for another.
const KEPT: usize = 3;

/// The latest first.
static BASES: Mutex<Vec<(String, Scenario)>> = Mutex::new(Vec::new());

fn cached_base(key: String, scenario: &Scenario) -> Scenario {
    let mut bases = BASES.lock().unwrap_or_else(PoisonError::into_inner);
    let found = bases.iter().position(|(its, _)| *its == key).map(|place| bases.remove(place).1);
    let base = found.unwrap_or_else(|| scenario.clone().as_base());
    bases.truncate(KEPT - 1);
    bases.insert(0, (key, base.clone()));
    base
}

/// It learns just as it would on the command line, but only once.
pub fn as_base(scenario: Scenario) -> Result<Scenario> {
    let base = cached_base(scenario.to_json()?.to_string(), &scenario);
    Ok(scenario.as_variant_of(&base))
}

/// It starts from what was learnt of the first version seen with the same rules and sides. That is far quicker, but
/// depends on that version, so it is only for a figure that will soon be replaced.
pub fn as_variant(scenario: Scenario) -> Result<Scenario> {
    let (sides, json) = (scenario.read(|_, keys| Ok(keys.key("sides").names()))?, scenario.to_json()?);
    let sides = Vec::from_iter(sides.iter().map(|side| side.as_str()));
    let base = cached_base(format!("{} {} {sides:?}", json["title"], json["system"]), &scenario);
    Ok(scenario.as_variant_of(&base))
}
