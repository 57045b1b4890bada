//! The scripted argument of Mouse Guard (Luke Crane and David Petersen), restated from players' summaries.

mod argument;
mod clash;
mod expert;
mod explain;
mod game;
mod kernel;
mod keys;
mod load;
mod policy;
mod position;
mod team;

use retort_house::BuiltIn;
use retort_play::Matchup;

pub static SYSTEM: BuiltIn = BuiltIn {
    name: "scripted-argument",
    rules: include_str!("rules.toml"),
    policies: include_str!("policies.toml"),
    templates: &[("argument", include_str!("argument.toml"))],
    load: |keys| load::argument(keys).map(Matchup::of),
    schema: |schemas| schemas.subschema_for::<keys::ScenarioKeys>(),
    as_rule_file: |_| None,
};
