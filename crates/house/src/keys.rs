//! House rules, as they are written.

use super::dice::HouseDice;
use retort_language::keys::{Name, Whole};
use retort_language::limits::RULE;
use schemars::JsonSchema;
use serde::Deserialize;

/// A number of the designer's own. Triggers change it, and conditions read it.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct CounterKeys {
    /// Where it starts.
    pub start: Whole<{ -RULE }, RULE>,
    /// It never goes below this.
    pub min: Whole<{ -RULE }, RULE>,
    /// It never goes above this, which is 100 unless given.
    pub max: Option<Whole<{ -RULE }, RULE>>,
}

/// On an event, if a condition holds, it does its effects.
#[derive(Clone, Deserialize, JsonSchema)]
pub struct TriggerKeys {
    /// What it does, in a sentence for the worksheet.
    pub about: Option<String>,
    /// The event, such as "roll".
    pub on: Name,
    /// A condition, such as "roll == 20".
    #[serde(rename = "if")]
    pub condition: Option<String>,
    /// Its effects, in order, such as ["ante *= 2", "win"].
    #[serde(rename = "do")]
    #[expect(dead_code, reason = "the language's reader takes them from the keys")]
    effects: Vec<String>,
    /// How often it can fire in one contest.
    pub times: Option<Whole<1, 100>>,
    /// Dice that are rolled when it fires. Its effects read their total as `dice`.
    pub dice: Option<HouseDice>,
}
