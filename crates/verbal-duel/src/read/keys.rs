//! The keys of a verbal-duel scenario, as they are written.

use super::rules::Size;
use super::{Change, Rules};
use retort_house::{Ability, Bonus, Count, TriggerKeys};
use retort_language::keys::{Both, ByName, Exact, Name, Share, Whole};
use retort_language::limits::{MEMBERS, RULE, STANDING};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ScenarioKeys {
    /// The side that opens the first exchange, or "alternate" to take turns from duel to duel.
    pub opener: Option<Name>,
    #[serde(default)]
    pub audience: AudienceKeys,
    /// Two or more duelists or teams.
    pub sides: ByName<Both<SideKeys, MemberKeys>>,
    /// Scripts of the scenario's own.
    pub policies: ByName<PolicyKeys>,
    pub rules: Rules,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct AudienceKeys {
    /// What is added to everyone's checks with each tactic.
    pub biases: ByName<Change>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct SideKeys {
    /// The policy that makes its decisions.
    pub policy: Option<Name>,
    /// Its tier, such as "significant-advantage".
    pub advantage: Option<Name>,
    /// Added to all its tactic checks.
    pub bonus: Bonus,
    /// Added to its determination after the multipliers.
    pub extra_determination: Whole<{ -STANDING }, STANDING>,
    /// Tactics and triggers that it may never use, and "concede", "reroll" or "boost".
    pub deny: Vec<Name>,
    /// The chance on each check that the GM rewards its roleplaying.
    pub roleplay: Share,
    /// What that reward is.
    pub roleplay_reward: Reward,
    /// The biases that it knows without assessing.
    pub knows: Vec<Name>,
    /// The biases that it has seeded already, each for one edge.
    pub seeded: Vec<Name>,
    /// Those who assess and seed for it, but do not speak.
    pub allies: ByName<MemberKeys>,
    /// Makes it a team.
    pub members: Option<ByName<MemberKeys>>,
    /// Multiplies a team's determination.
    pub resolve: Option<Exact<1, RULE>>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Reward {
    #[default]
    Bonus,
    Edge,
}

/// A duelist, alone or in a team, or an ally.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct MemberKeys {
    /// The name to show.
    pub name: Option<String>,
    /// How many copies of this member the team has.
    pub count: Option<Whole<1, { MEMBERS as i32 }>>,
    /// Hit Dice, or character level.
    pub hit_dice: Option<Whole<0, STANDING>>,
    /// Ability modifiers.
    pub modifiers: ByName<Change, Ability>,
    /// Ability scores, in place of modifiers.
    pub scores: ByName<Size, Ability>,
    /// Takes the place of Hit Dice and modifiers in determination.
    pub base_determination: Option<Whole<1, STANDING>>,
    /// The finished bonus of each tactic that she has prepared.
    pub tactics: Option<ByName<Bonus>>,
    /// Her ranks in each skill.
    pub ranks: ByName<Count>,
    /// Her class skills. "Knowledge" or "Perform" alone stands for all of that kind.
    pub class_skills: Vec<Name>,
    /// The sum of her other bonuses to each skill, which become edges. `cha` is every Charisma-based skill.
    pub skill_bonuses: ByName<Change>,
    /// The kinds of Perform that she has versatile performance in.
    pub versatile_performance: Vec<Name>,
    /// Her feats, as a stat block prints them. Those that bear on a duel, such as "Skill Focus (Bluff)", are applied.
    pub feats: Vec<String>,
    /// Bonuses to a tactic and not to a skill, which add as they are.
    pub tactic_bonuses: ByName<Change>,
    /// For each tactic, skills that she may use for it although it does not list them.
    pub extra_skills: ByName<Vec<Name>>,
    /// The skill on each tactic, or "none". Left out, skills are assigned by rule of thumb.
    pub assign: Option<ByName<Name>>,
    /// Whether she assesses and seeds the audience with her sheet's skills.
    pub works_audience: Option<bool>,
    /// Edges for using each tactic; `any` are general.
    pub edges: ByName<Count>,
    /// Edges for countering each tactic.
    pub edges_against: ByName<Count>,
    /// Her Sense Motive bonus, with which she tries once to learn a bias.
    pub assess_bonus: Option<Bonus>,
    /// The best of her Bluff, Diplomacy and Intimidate, with which she seeds known biases.
    pub seed_bonus: Option<Bonus>,
    /// House rules of her own, such as a feat or an item.
    pub triggers: ByName<TriggerKeys>,
}

impl MemberKeys {
    /// In the order of [`Ability`]. One that is left out is 0.
    pub fn all_modifiers(&self) -> [i32; 6] {
        let of_score = |ability| self.scores.get(&ability).map(|score| (score.0 - 10).div_euclid(2));
        Ability::ALL.map(|ability| self.modifiers.get(&ability).map(|it| it.0).or(of_score(ability)).unwrap_or(0))
    }
}

/// Each list's first line that is legal, and whose condition holds, is taken.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct PolicyKeys {
    /// A sentence for `retort policies`.
    about: String,
    /// TACTIC, TACTIC boosted, best, favoured, any or resign.
    open: Vec<String>,
    /// concede, raise TACTIC, raise TACTIC boosted, raise best, raise favoured or any.
    respond: Vec<String>,
    /// reroll, keep or any.
    reroll: Vec<String>,
    /// weakest, strongest, any or a side's key.
    target: Vec<String>,
    /// agree or refuse. Between exchanges, the duel is a tie if every side agrees.
    tie: Vec<String>,
}
