//! The keys of `[rules]`, powers included.

use super::damage::{DamageRow, Formula, TOP_LEVEL};
use retort_house::{Ability, CounterKeys, HouseDice, TriggerKeys};
use retort_language::keys::{ByName, Exact, Name, Whole};
use retort_language::limits::{RULE, STANDING, STEPS};
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;
use schemars::JsonSchema;
use serde::Deserialize;

pub(crate) type Level = Whole<1, TOP_LEVEL>;
type Amount = Whole<0, RULE>;
type Part = Exact<0, 1>;

/// That part of a whole, rounded down.
pub(crate) fn part_of(part: Part, whole: i32) -> i32 {
    (part.0 * Decimal::from(whole)).floor().to_i32().expect("a part is no larger than its whole")
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Rules {
    /// The dice of a check, such as "d20", "2d10" or "2d20kh1".
    pub dice: HouseDice,
    /// After these the encounter is unfinished.
    pub max_rounds: Whole<1, STEPS>,
    /// What a feint takes off passive Insight.
    pub feint: Amount,
    /// Whether each feint on one target counts.
    pub feints_add_up: bool,
    /// Which standing foe's passive Insight a defence is rolled against.
    pub defence_against: DefenceAgainst,
    /// Whether a defence can bring back someone who is out.
    pub defence_revives: bool,
    /// The share of her maximum that a surge restores.
    pub surge_value: Part,
    /// The share of her maximum at or below which she is bloodied.
    pub bloodied: Part,
    /// What a lie adds to a Diplomacy attack on someone else.
    pub deception: Amount,
    /// What attacks gain against someone who has repeated herself.
    pub repeating: Amount,
    /// What speaking in character adds to a check.
    pub in_character: Amount,
    /// The share of her Import that she may add to one check.
    pub import_bonus: Part,
    /// The surges of a member who states none, by tier.
    pub surges: Surges,
    /// Where each tier of compromise starts.
    pub compromise: Compromise,
    /// Damage, by a level or a range of levels such as `7-9`.
    pub damage: ByName<DamageRow>,
    /// The powers that members may hold.
    pub powers: ByName<Power>,
    /// Numbers of the designer's own, which each member keeps.
    #[serde(default)]
    pub counters: ByName<CounterKeys>,
    /// House rules for every member.
    #[serde(default)]
    pub triggers: ByName<TriggerKeys>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum DefenceAgainst {
    Lowest,
    Highest,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Surges {
    /// At levels 1 to 10.
    pub heroic: Amount,
    /// At levels 11 to 20.
    pub paragon: Amount,
    /// At levels 21 to 30.
    pub epic: Amount,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Compromise {
    /// The share of a team that is out, from which it is small.
    pub team_small: Part,
    /// The same, for large.
    pub team_large: Part,
    /// One of a team is left, on this share of her hit points or less.
    pub team_deadlock: Part,
    /// One alone is at or below this share of her bloodied value.
    pub alone_large: Part,
    /// One alone is at or below these hit points.
    pub alone_deadlock: Whole<0, STANDING>,
}

#[derive(Clone, Deserialize, JsonSchema)]
pub(crate) struct Power {
    /// The skill that its holder must be trained in.
    pub training: Option<Name>,
    /// The class that its holder must have.
    pub class: Option<Name>,
    /// The least level that its holder must have.
    pub level: Option<Level>,
    /// A holder below this level may use it, with a warning.
    pub usual_level: Option<Level>,
    /// What using it takes.
    pub costs: Cost,
    /// Which roll decides it.
    pub roll: Roll,
    /// For `next-attack`, a skill that the attack may use. For `again`, the skill that it must have used.
    pub skill: Option<Name>,
    /// For `own`, the ability whose modifier is added.
    pub ability: Option<Ability>,
    /// For `own`, what it is rolled against.
    pub against: Option<Against>,
    /// Added to the roll.
    #[serde(default)]
    pub bonus: Whole<{ -RULE }, RULE>,
    /// On a hit, in place of the table's damage, as in "2d6+cha".
    pub damage: Option<Formula>,
    /// On a hit, she has proof against that target from then on.
    #[serde(default)]
    pub proof: bool,
    /// On a hit, her attacks on that target gain this through her next turn.
    #[serde(default)]
    pub advantage: Amount,
    /// On a hit, who spends a healing surge.
    pub surge: Option<SurgeFor>,
    /// On a hit, the target's Insight is this much lower until it saves.
    #[serde(default)]
    pub insight_penalty: Amount,
    /// The d20 that ends `insight_penalty`. Without it, the penalty lasts.
    pub save: Option<Whole<1, 20>>,
    /// House rules for the check that it rides on.
    #[serde(default)]
    pub triggers: ByName<TriggerKeys>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Cost {
    Action,
    Nothing,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Roll {
    NextAttack,
    Again,
    Own,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Against {
    Will,
    Insight,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SurgeFor {
    Ally,
    AllyOrSelf,
}

impl Power {
    /// It is 0 if the penalty lasts.
    pub fn save_needed(&self) -> i32 {
        self.save.map_or(0, |it| it.0)
    }

    /// A key that does not go with the rest, and why.
    pub fn misfit(&self) -> Option<(&'static str, &'static str)> {
        let is_own = self.roll == Roll::Own;
        let faults = [
            (self.roll == Roll::Again && self.costs == Cost::Action, "costs", "she has already used her action"),
            (is_own && self.skill.is_some(), "skill", "a roll of its own uses `ability`"),
            (is_own && self.ability.is_none(), "ability", "a roll of its own needs one, such as \"cha\""),
            (is_own && self.against.is_none(), "against", "a roll of its own is against \"will\" or \"insight\""),
            (!is_own && self.ability.is_some(), "ability", "only `roll = \"own\"` has one"),
            (!is_own && self.against.is_some(), "against", "only `roll = \"own\"` has one"),
            (self.save.is_some() && self.insight_penalty.0 == 0, "save", "there is no `insight_penalty` for it to end"),
        ];
        faults.into_iter().find(|(is_at_fault, ..)| *is_at_fault).map(|(_, key, why)| (key, why))
    }
}
