//! Who plays: seating a policy everywhere, or where none is named.

use retort_engine::game::{Outline, Side};
use retort_language::Result;
use retort_language::keys::{Keys, Name, Setting};
use retort_language::script::{DEFAULT_POLICY_KEY, MEASURED, SKILLED};
use retort_play::Scenario;
use retort_play::levers::{Change, setting, word};

/// The scenario with `settings`, and with `policy` in every seat to which they give none.
pub fn seat_all(scenario: &Scenario, policy: &str, settings: &[Setting]) -> Result<Scenario> {
    let scenario = scenario.with(settings)?;
    let mut sides = scenario.read(|_, keys| Ok(keys.key("sides").names()))?;
    scenario.read_apart(settings, |set| {
        sides.retain(|side| !set.key("sides").key(side).key("policy").is_there());
        Ok(())
    })?;
    scenario.with(&Vec::from_iter(sides.iter().map(|side| setting(&["sides", side.as_str(), "policy"], word(policy)))))
}

/// The scenario with `measured` for each side that names no policy, in place of `skilled`.
pub fn scripted_by_default(scenario: &Scenario) -> Result<Scenario> {
    let is_said =
        |keys: Keys| keys.read_if_there().map(|name: Option<Name>| name.is_some_and(|name| !name.is(SKILLED)));
    let is_said = scenario.read(|_, keys| is_said(keys.key(DEFAULT_POLICY_KEY)))?;
    scenario.with(Vec::from_iter((!is_said).then(|| setting(&[DEFAULT_POLICY_KEY], MEASURED))).as_slice())
}

pub(crate) fn seat_skilled(outline: &Outline, is_wanted: impl Fn(&Side) -> bool) -> Vec<Setting> {
    let sides = outline.sides.iter().filter(|side| is_wanted(side));
    sides.map(|side| setting(&["sides", &side.key, "policy"], SKILLED)).collect()
}

pub(crate) fn plays(outline: &Outline, side: usize, policy: &str) -> Setting {
    setting(&["sides", &outline.sides[side].key, "policy"], word(policy))
}

/// `skilled` in place of each other policy in turn, while the other sides keep theirs.
pub(crate) fn skilled_in_each_seat(outline: &Outline) -> Vec<(usize, Change)> {
    let sides = (0..outline.sides.len()).filter(|side| outline.sides[*side].policy != SKILLED);
    sides.map(|side| (side, Change::new(SKILLED, SKILLED, [plays(outline, side, SKILLED)]))).collect()
}
