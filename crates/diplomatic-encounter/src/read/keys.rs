//! The keys of a scenario.

use super::Rules;
use super::damage::{Formula, Modifiers};
use super::rules::Level;
use retort_house::{Bonus, Count, TriggerKeys};
use retort_language::keys::{Both, ByName, Name, Share, Whole};
use retort_language::limits::{MEMBERS, STANDING};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ScenarioKeys {
    /// The side that acts first in each round, or `alternate`. Without it, initiative decides.
    pub opener: Option<Name>,
    /// The two sides. A side with no `members` is its own only member.
    pub sides: ByName<Both<SideKeys, MemberKeys>>,
    /// Priority lists, by name.
    pub policies: ByName<PolicyKeys>,
    /// Changes to the rules.
    pub rules: Rules,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct SideKeys {
    /// What the results call it.
    name: Option<String>,
    /// How it plays.
    policy: Option<Name>,
    /// Added to its skill checks.
    pub bonus: Bonus,
    /// Actions, skills, powers, triggers and options that it never uses.
    pub deny: Vec<Name>,
    /// Added to each member's hit points.
    pub extra_hp: Whole<{ -STANDING }, STANDING>,
    /// House rules for each of its members.
    pub triggers: ByName<TriggerKeys>,
    /// Its members, by key.
    pub members: Option<ByName<MemberKeys>>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct MemberKeys {
    /// What the results call her.
    #[expect(dead_code, reason = "the shared reader takes it from the keys")]
    name: Option<String>,
    /// How many copies of this NPC there are.
    #[expect(dead_code, reason = "`members_of` takes it from the keys")]
    count: Option<Whole<1, { MEMBERS as i32 }>>,
    /// From 1 to 30. It sets her damage.
    pub level: Level,
    /// Any 4e role. A leader deals more damage.
    pub role: Option<Name>,
    /// Her class, for a power that needs one.
    pub class: Option<Name>,
    /// Her maximum hit points.
    pub hp: Whole<1, STANDING>,
    /// Her healing surges.
    pub surges: Option<Count>,
    /// Her ability modifiers.
    #[serde(default)]
    pub modifiers: Modifiers,
    /// Added to initiative, beside half her level and her Charisma.
    #[serde(default)]
    pub initiative: Bonus,
    /// 10 + Insight: what checks against her must meet.
    pub passive_insight: Bonus,
    /// Her Will defence, for powers that are rolled against it.
    pub will: Option<Bonus>,
    /// Her implement's bonus, for powers with a roll of their own.
    #[serde(default)]
    pub implement: Bonus,
    /// Her total modifier in each skill that she can use.
    pub skills: ByName<Bonus>,
    /// The skills that she is trained in.
    #[serde(default)]
    pub trained: Vec<Name>,
    /// Her powers.
    #[serde(default)]
    pub powers: Vec<Name>,
    /// Her attacks' damage, in place of the table's.
    pub damage: Option<Formula>,
    /// The same, with proof.
    pub proof_damage: Option<Formula>,
    /// How many proofs she holds.
    #[serde(default)]
    pub proofs: Count,
    /// How many promises she can make.
    #[serde(default)]
    pub promises: Count,
    /// How many attacks she can make before she repeats herself.
    pub talking_points: Option<Count>,
    /// Her chance, each check, of the bonus for speaking in character.
    #[serde(default)]
    pub roleplay: Share,
    /// Her points of Fame, each a reroll.
    #[serde(default)]
    pub fame: Count,
    /// Her Import, half of which she may add to one check.
    #[serde(default)]
    pub import: Count,
    /// Her skill utility powers, each a sure success.
    #[serde(default)]
    pub utilities: Count,
    /// House rules of her own, such as a feat or an item.
    #[serde(default)]
    pub triggers: ByName<TriggerKeys>,
}

#[derive(Deserialize, JsonSchema)]
#[expect(dead_code, reason = "the shared readers take these from the keys")]
pub(crate) struct PolicyKeys {
    /// What it does, in a sentence.
    about: Option<String>,
    /// Lines of `action if condition`. The first that is legal and holds is taken.
    turn: Option<Vec<String>>,
}
