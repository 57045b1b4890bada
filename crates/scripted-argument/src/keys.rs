//! The keys of a scenario.

use retort_language::keys::{Both, ByName, Exact, Name, Share, Whole};
use retort_language::limits::{DIE_FACES, MEMBERS, POOL, STANDING, STEPS};
use schemars::JsonSchema;
use serde::Deserialize;

type Dice = Whole<0, POOL>;
type Small = Whole<0, 5>;
pub(crate) type Weights = ByName<Exact<0, 1_000_000>>;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ScenarioKeys {
    /// The two sides. A side with no `members` is its own only member.
    pub sides: ByName<Both<SideKeys, MemberKeys>>,
    /// Weighted mixes, by name.
    pub policies: ByName<PolicyKeys>,
    /// Changes to the rules.
    pub rules: Rules,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct SideKeys {
    /// What the results call it.
    name: Option<String>,
    /// How it scripts.
    policy: Option<Name>,
    /// Added to one test's successes, for its starting disposition.
    pub will: Option<Whole<0, STANDING>>,
    /// Each adds a die to every test.
    pub helpers: Dice,
    /// Dice added to its tests in play.
    pub bonus: Whole<{ -POOL }, POOL>,
    /// Actions and options that it never uses.
    pub deny: Vec<Name>,
    /// Added to its starting disposition.
    pub extra_disposition: Whole<{ -STANDING }, STANDING>,
    /// Whether its successful attacks gain a success.
    pub evidence: bool,
    /// Whether it uses intimidation or deception: its successful feints and maneuvers gain a success.
    pub intimidation: bool,
    /// The same, by its other name. The two do not add up.
    pub deception: bool,
    /// Whether it has a die more to defend.
    pub promises: bool,
    /// Its chance, each test, of a die for speaking in character.
    pub roleplay: Share,
    /// Its chance, each test, of losing a die for repeating itself.
    pub repeating: Share,
    /// Its members, who take turns at the actions in alphabetical order.
    pub members: Option<ByName<MemberKeys>>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct MemberKeys {
    /// How many copies of her there are.
    #[expect(dead_code, reason = "`members_of` takes it from the keys")]
    count: Option<Whole<1, { MEMBERS as i32 }>>,
    /// The dice in her tests.
    pub skill: Dice,
    /// The same, for an action that she tests with another skill.
    #[serde(default)]
    pub skills: ByName<Dice, Action>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Action {
    Attack,
    Defend,
    Feint,
    Maneuver,
}

impl Action {
    pub const ALL: [Self; 4] = [Self::Attack, Self::Defend, Self::Feint, Self::Maneuver];
    pub const WORDS: [&str; 4] = ["attack", "defend", "feint", "maneuver"];
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct PolicyKeys {
    /// What it does, in a sentence.
    #[expect(dead_code, reason = "`retort policies` takes it from the keys")]
    about: Option<String>,
    /// A weight for each action. Each action of a script is drawn by itself.
    pub mix: Option<Weights>,
    /// A weight for each script, such as "attack defend feint".
    pub scripts: Option<Weights>,
    /// The first of these that holds at scripting time is used instead.
    #[serde(default)]
    pub when: Vec<WhenKeys>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct WhenKeys {
    /// A condition on the dispositions.
    #[serde(rename = "if")]
    pub condition: String,
    /// A weight for each action.
    pub mix: Option<Weights>,
    /// A weight for each script.
    pub scripts: Option<Weights>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Rules {
    /// After these pairs of actions the argument is unfinished.
    pub max_steps: Whole<1, STEPS>,
    /// The actions in a script.
    pub script_length: Whole<1, 4>,
    /// The faces of a die.
    pub die: Whole<2, DIE_FACES>,
    /// The least face that is a success.
    pub success: Whole<1, DIE_FACES>,
    /// Dice from each helper.
    pub helper: Small,
    /// What comes off the successes of an `obstacle` test.
    pub obstacle: Dice,
    /// Successes added to a successful attack.
    pub evidence: Dice,
    /// Whether evidence counts on an attack that ties a versus test.
    pub evidence_on_tie: bool,
    /// Successes that intimidation or deception adds to a successful feint or maneuver.
    pub intimidation: Dice,
    /// What settles a versus test that is tied.
    pub tiebreaker: Tiebreaker,
    /// Dice added to defend.
    pub promises: Dice,
    /// Dice added for speaking in character.
    pub in_character: Dice,
    /// Dice lost for repeating yourself.
    pub repeating: Dice,
    /// The share of its disposition lost at which the winner's compromise is middling.
    pub middling: Exact<0, 1>,
    /// What a maneuver's margin buys.
    pub maneuver: Maneuver,
    /// My test, by my action and then theirs.
    pub table: ByName<ByName<Test, Action>, Action>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Tiebreaker {
    None,
    Will,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Maneuver {
    /// Dice off their next action.
    pub impede: Dice,
    /// The margin that buys that.
    pub impede_at: Whole<1, POOL>,
    /// Dice on my next action.
    pub gain: Dice,
    /// The margin that buys that instead.
    pub gain_at: Whole<1, POOL>,
    /// The margin that buys both.
    pub both_at: Whole<1, POOL>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Test {
    Alone,
    Versus,
    Obstacle,
    #[serde(rename = "no-test")]
    None,
}
