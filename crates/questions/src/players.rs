//! Who plays: seating one policy everywhere, and finding the seats that name none.

use retort_engine::game::Outline;
use retort_language::Result;
use retort_language::keys::Setting;
use retort_language::script::{DEFAULT_POLICY, SKILLED};
use retort_play::Scenario;
use retort_play::levers::{setting, word};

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
