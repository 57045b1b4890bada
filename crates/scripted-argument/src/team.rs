//! One side, checked and worked out from its keys.

use super::keys::{Action, MemberKeys, Rules, SideKeys, Tiebreaker};
use super::policy::Case;
use retort_house::{check_denied, members_of};
use retort_language::keys::{Keys, Name};
use retort_language::{Result, limits};

const OPTIONS: &[&str] = &["evidence", "intimidation", "deception", "promises", "roleplay", "helpers"];

pub(crate) struct Team {
    /// Each one's name, and her dice by action.
    pub members: Vec<(String, [i32; 4])>,
    pub opening_pool: i32,
    pub will: i32,
    /// Its Will alone, for a tiebreaker.
    pub tiebreaker_pool: i32,
    /// By action, the successes that evidence or intimidation adds to a margin.
    pub extra: [i32; 4],
    pub roleplay: f64,
    pub repeating: f64,
    /// Those that it is not denied.
    pub actions: Vec<Action>,
    /// It is empty for `expert`.
    pub policy: Vec<Case>,
}

pub(crate) fn team(key: &Name, side: &SideKeys, alone: Option<&MemberKeys>, rules: &Rules, keys: Keys) -> Result<Team> {
    check_denied(keys, &side.deny, "action or option", &[&Action::WORDS, OPTIONS].concat())?;
    let allows = |word: &str| !side.deny.iter().any(|denied| denied.is(word));
    let actions: Vec<Action> =
        Action::ALL.into_iter().filter(|action| allows(Action::WORDS[*action as usize])).collect();
    if actions.is_empty() {
        return Err(keys.key("deny").error("this leaves no action to script"));
    }
    let types = members_of((key, keys), side.members.as_ref(), alone, "a `skill` of its own")?;
    let will = side.will.ok_or_else(|| keys.error("the key `will` is missing here"))?.0 + side.extra_disposition.0;
    if will < 1 {
        let message = format!("`will` and `extra_disposition` come to {will}, and must come to 1 or more");
        return Err(keys.key("will").error(message));
    }
    let tiebreaker_pool = will - side.extra_disposition.0;
    if rules.tiebreaker == Tiebreaker::Will && tiebreaker_pool > limits::POOL {
        let message = format!("a tiebreaker rolls this many dice, and the limit is {}", limits::POOL);
        return Err(keys.key("will").error(message));
    }
    let intimidates = (side.intimidation && allows("intimidation")) || (side.deception && allows("deception"));
    let help = i32::from(allows("helpers")) * side.helpers.0 * rules.helper.0;
    let promises = i32::from(side.promises && allows("promises")) * rules.promises.0;
    let pools = |member: &MemberKeys| {
        Action::ALL.map(|action| {
            let skill = member.skills.get(&action).unwrap_or(&member.skill).0;
            skill + help + side.bonus.0 + i32::from(action == Action::Defend) * promises
        })
    };
    let members = types.iter().flat_map(|it| std::iter::repeat_n((it.key.to_string(), pools(it.given)), it.count));
    Ok(Team {
        members: members.collect(),
        opening_pool: types.iter().map(|it| it.given.skill.0).max().unwrap_or(0) + help,
        will,
        tiebreaker_pool,
        extra: Action::ALL.map(|action| match action {
            Action::Attack if side.evidence && allows("evidence") => rules.evidence.0,
            Action::Feint | Action::Maneuver if intimidates => rules.intimidation.0,
            _ => 0,
        }),
        roleplay: if allows("roleplay") { side.roleplay.0 } else { 0.0 },
        repeating: side.repeating.0,
        actions,
        policy: Vec::new(),
    })
}
