//! Who plays: seating one policy everywhere, and finding the seats that name none.

use retort_engine::game::{Outline, Side};
use retort_language::Result;
use retort_language::keys::Setting;
use retort_language::script::{DEFAULT_POLICY, SKILLED};
use retort_play::Scenario;
use retort_play::levers::{setting, word};
use retort_play::portrait::Manner;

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

/// The sides that play the default policy only because they name none, if `skilled` is the built-in one.
pub(crate) fn unnamed(scenario: &Scenario, outline: &Outline) -> Result<Vec<usize>> {
    scenario.read(|_, keys| {
        let own = keys.key("policies").key(SKILLED);
        let is_hidden = own.is_there() && !own.is_built_in();
        let is_unnamed = |side: &usize| {
            let side = &outline.sides[*side];
            side.policy == DEFAULT_POLICY && !keys.key("sides").key(&side.key).key("policy").is_there()
        };
        Ok((0..outline.sides.len()).filter(|_| !is_hidden).filter(is_unnamed).collect())
    })
}

/// The settings that seat `skilled` for the sides that are wanted.
pub(crate) fn seat_skilled(outline: &Outline, is_wanted: impl Fn(&Side) -> bool) -> Vec<Setting> {
    let sides = outline.sides.iter().filter(|side| is_wanted(side));
    sides.map(|side| setting(&["sides", &side.key, "policy"], SKILLED)).collect()
}

/// The settings that have some sides play in a manner.
pub(crate) fn seat_manner(outline: &Outline, sides: &[usize], manner: &Manner) -> Vec<Setting> {
    const POLICY: &str = "at-the-table";
    let seats = sides.iter().map(|side| setting(&["sides", &outline.sides[*side].key, "policy"], POLICY));
    seats.chain([setting(&["policies", POLICY], &manner.policy)]).collect()
}
