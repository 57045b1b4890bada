//! The keys of a scenario.

use retort_house::HouseDice;
use retort_language::keys::{Both, Exact, Name, Whole};
use retort_language::limits::{BONUS, MEMBERS, RULE};
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;

type Bonus = Whole<{ -BONUS }, BONUS>;
type Checks = Whole<1, RULE>;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ScenarioKeys {
    /// From 1 to 5. It sets the successes needed.
    #[schemars(with = "Checks")]
    pub complexity: Option<Name>,
    /// The successes needed, in place of the complexity's.
    pub successes: Option<Checks>,
    /// The failures that end it, in place of the printing's.
    pub failures: Option<Checks>,
    /// The allowed skills, each with its DC.
    pub dcs: BTreeMap<Name, Bonus>,
    /// The most successes that a skill can give.
    #[serde(default)]
    pub limits: BTreeMap<Name, Whole<0, RULE>>,
    /// The one side. With no `members` it is its own only member.
    pub sides: BTreeMap<Name, Both<SideKeys, MemberKeys>>,
    /// Priority lists, by name.
    pub policies: BTreeMap<Name, PolicyKeys>,
    /// Changes to the rules.
    pub rules: Rules,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct SideKeys {
    /// What the results call it.
    name: Option<String>,
    /// How it chooses skills.
    policy: Option<Name>,
    /// Added to its checks.
    pub bonus: Bonus,
    /// Skills that it never uses.
    pub deny: Vec<Name>,
    /// Added to the failures that end it.
    pub extra_failures: Whole<{ -RULE }, RULE>,
    /// Its members, who take turns in alphabetical order.
    pub members: Option<BTreeMap<Name, MemberKeys>>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct MemberKeys {
    /// How many copies of her there are.
    #[expect(dead_code, reason = "`members_of` takes it from the keys")]
    count: Option<Whole<1, { MEMBERS as i32 }>>,
    /// Her total modifier in each skill.
    pub skills: BTreeMap<Name, Bonus>,
}

#[derive(Deserialize, JsonSchema)]
#[expect(dead_code, reason = "the shared readers take these from the keys")]
pub(crate) struct PolicyKeys {
    /// What it does, in a sentence.
    about: Option<String>,
    /// Lines of `SKILL if condition`. The first that is legal and holds is taken.
    turn: Option<Vec<String>>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Rules {
    /// The dice of a check, such as "d20", "2d10" or "2d20kh1".
    pub dice: HouseDice,
    /// Which printing says how many failures end it.
    pub printing: Printing,
    /// The failures that end it, as revised.
    pub failures: Checks,
    /// The same as first printed, as a share of the successes needed.
    pub first_failures: Exact<0, 1>,
    /// The successes needed, by complexity.
    pub successes: BTreeMap<Name, Checks>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Printing {
    Revised,
    First,
}
