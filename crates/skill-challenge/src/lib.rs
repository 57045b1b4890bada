//! The skill challenge of D&D 4th Edition (Wizards of the Coast, 2008): so many successes before so many failures.

mod challenge;
mod explain;
mod kernel;
mod load;

use retort_house::BuiltIn;
use retort_play::Matchup;

pub static SYSTEM: BuiltIn = BuiltIn {
    name: "skill-challenge",
    rules: include_str!("rules.toml"),
    policies: include_str!("policies.toml"),
    templates: &[("challenge", include_str!("challenge.toml"))],
    load: |keys| load::challenge(keys).map(Matchup::of),
    schema: |schemas| schemas.subschema_for::<load::ScenarioKeys>(),
    as_rule_file: |_| None,
};
