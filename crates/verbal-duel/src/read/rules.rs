//! `[rules]`: every number and ruling. The defaults are in `rules.toml`.

use retort_house::{Ability, CounterKeys, HouseDice, TriggerKeys};
use retort_language::keys::{ByName, Exact, Name, Whole};
use retort_language::limits::{RULE, STEPS};
use retort_language::sort_by_key;
use schemars::JsonSchema;
use serde::Deserialize;

pub(crate) type Change = Whole<{ -RULE }, RULE>;
pub(crate) type Size = Whole<0, RULE>;

#[derive(Clone, Deserialize, JsonSchema)]
pub(crate) struct Rules {
    /// The dice of a check, such as "d20", "2d10" or "2d20kh1".
    pub dice: HouseDice,
    /// The ante once an exchange is opened.
    pub opening_ante: Size,
    /// What each raise adds to the ante.
    pub raise_ante: Size,
    /// General edges for winning an exchange by a concession.
    pub concede_edges: Size,
    /// The lasting penalty on the tactic that won an exchange.
    pub repetition_penalty: Size,
    /// The penalty for countering a tactic with itself.
    pub last_tactic_penalty: Size,
    /// A duel still going after this many exchanges is unfinished.
    pub max_exchanges: Whole<1, STEPS>,
    /// The bonus for a class skill with ranks.
    pub class_skill_bonus: Size,
    /// Other bonuses to a skill become one edge for each this many.
    pub bonus_per_edge: Whole<1, RULE>,
    /// The reward for roleplaying, where it is a bonus.
    pub roleplay_bonus: Size,
    /// The strongest bias that an audience may have, either way.
    pub max_bias: Size,
    /// The DC to learn one of the audience's biases.
    pub assess_dc: Change,
    /// The DC to seed a known bias.
    pub seed_dc: Change,
    /// Seeding that fails by this much spoils the bias for that side.
    pub seed_spoil_margin: Whole<1, RULE>,
    /// What is added to Hit Dice: "average", "highest", one ability, or a sum such as "int+wis".
    pub determination: String,
    /// How determination is rounded after its multipliers.
    pub rounding: Rounding,
    /// What becomes of a tactic that has no skill.
    pub unprepared: Unprepared,
    /// Which roll stands after a reroll.
    pub reroll: Reroll,
    /// Whether a result equal to the DC counters.
    pub counter_on_equal: bool,
    /// The repetition penalty of a lone duelist who faces a team.
    pub lone_penalty: LonePenalty,
    /// Who in a team may make a check.
    pub team_turns: TeamTurns,
    /// Who in a team can gain an edge from one bias.
    pub team_seeding: TeamSeeding,
    /// What each tier of advantage does.
    pub advantage: ByName<Tier>,
    /// The tactics. A new one needs `skills`.
    pub tactics: ByName<Tactic>,
    /// The tactics that win a tie, in this order. The rest follow alphabetically.
    #[serde(default)]
    pub prefer: Vec<Name>,
    /// Every skill that a sheet may name, with its usual ability. "(any)" stands for any speciality.
    pub skills: ByName<Ability>,
    /// The skills that each kind of Perform stands for.
    pub versatile_performance: ByName<Vec<Name>>,
    /// Numbers of the designer's own, which each side keeps.
    #[serde(default)]
    pub counters: ByName<CounterKeys>,
    /// House rules for every side.
    #[serde(default)]
    pub triggers: ByName<TriggerKeys>,
}

impl Rules {
    /// The tactics, in the order in which they win ties.
    pub fn tactics_in_order(&self) -> Vec<&(Name, Tactic)> {
        let mut tactics = Vec::from_iter(&self.tactics);
        sort_by_key(&mut tactics, |(name, _)| self.prefer.iter().position(|it| it == name).unwrap_or(usize::MAX));
        tactics
    }
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Rounding {
    Down,
    Nearest,
    Up,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Unprepared {
    Unusable,
    Cha,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Reroll {
    New,
    Better,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum LonePenalty {
    AllTactics,
    OneTactic,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum TeamTurns {
    Any,
    Everyone,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum TeamSeeding {
    EachDuelist,
    OneDuelist,
}

#[derive(Clone, Deserialize, JsonSchema)]
pub(crate) struct Tier {
    /// Determination is multiplied by this.
    pub multiplier: Exact<0, RULE>,
    /// Edges gained, or lost if negative.
    pub edges: Change,
}

/// Everything that a tactic can do. What is left out is 0, or as it is for most tactics.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Tactic {
    /// The skills that may be assigned to it. "knowledge" stands for every Knowledge skill.
    pub skills: Option<Vec<Name>>,
    /// Whether it may open an exchange.
    pub can_open: Yes,
    /// Its modifier as an opener.
    pub to_open: Change,
    /// Its modifier as any counter.
    pub to_counter: Change,
    /// Its modifier for countering each of these tactics.
    pub against: ByName<Change>,
    /// Its modifier for countering a tactic that the audience favours.
    pub against_favoured: Change,
    /// Its modifier for countering a tactic that the audience disfavours.
    pub against_disfavoured: Change,
    /// The modifier that other tactics take to counter it.
    pub countered_at: Change,
    /// The tactics that do not take `countered_at`.
    pub countered_freely_by: Vec<Name>,
    /// Added to the ante when it counters successfully.
    pub ante_on_success: Change,
    /// Added to the ante when it successfully counters a favoured tactic.
    pub ante_on_countering_favoured: Change,
    /// Added to the ante when it wins the exchange.
    pub ante_on_win: Change,
    /// Added to the ante when it wins, having countered a disfavoured tactic.
    pub ante_on_win_against_disfavoured: Change,
    /// Added to the ante when it is conceded to as the opening check.
    pub ante_on_opening_conceded: Change,
    /// Whether being conceded to as the opening check gives the usual edge.
    pub edge_on_opening_conceded: Yes,
    /// Whether being conceded to brings the repetition penalty.
    pub penalty_when_conceded: Yes,
    /// General edges for winning the exchange.
    pub edges_on_win: Size,
    /// Edges for this tactic, for winning the exchange.
    pub own_edges_on_win: Size,
    /// Determination regained for winning the exchange, up to the starting value.
    pub regain_on_win: Size,
    /// What its user may choose to add to a check.
    pub boost: Option<Boost>,
    /// House rules for checks and wins with it.
    pub triggers: ByName<TriggerKeys>,
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Boost {
    /// Added to the check.
    pub bonus: Change,
    /// Whether a successful counter wins the exchange there and then; its user opens the next.
    pub wins_at_once: bool,
    /// The ante of an exchange that it wins at once.
    pub ante: Size,
    /// More determination lost if the check fails.
    pub loss_on_failure: Size,
    /// A lasting penalty on the tactic, if the check fails by `penalty_margin` or more.
    pub penalty_on_failure: Size,
    /// How far short of the DC a check must fall to bring `penalty_on_failure`.
    pub penalty_margin: Size,
}

/// A flag that is true unless it is given.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
pub(crate) struct Yes(pub bool);

impl Default for Yes {
    fn default() -> Self {
        Self(true)
    }
}
