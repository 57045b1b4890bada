//! From a scenario's keys to an argument.

use super::argument::Argument;
use super::keys::{Action, ScenarioKeys};
use super::policy;
use super::team::{Team, team};
use retort_engine::game::{Outline, Side, check_size};
use retort_language::Result;
use retort_language::keys::{Both, Keys};

pub(crate) fn argument(keys: Keys) -> Result<Argument> {
    let given: ScenarioKeys = keys.read()?;
    let ScenarioKeys { sides, policies, rules } = &given;
    if rules.success.0 > rules.die.0 {
        let message = format!("a d{} cannot show {}", rules.die.0, rules.success.0);
        return Err(keys.key("rules").key("success").error(message));
    }
    for (name, policy) in policies {
        policy::read(policy, &Action::ALL, rules, keys.key("policies").key(name))?;
    }
    let (mut seats, mut teams) = (Vec::new(), Vec::new());
    for (key, Both(side, alone)) in sides {
        let side_keys = keys.key("sides").key(key);
        let (mut seat, mut team) = (Side::read(key, side_keys)?, team(key, side, alone.as_ref(), rules, side_keys)?);
        team.policy = policy::of_side(&mut seat, &given, &team.actions, keys)?;
        seats.push(seat);
        teams.push(team);
    }
    let refusal =
        |_| keys.key("sides").error(format!("a scripted argument has two sides, and this has {}", sides.len()));
    let teams: [Team; 2] = teams.try_into().map_err(refusal)?;
    let most = teams.each_ref().map(|team| i64::from(team.will + team.opening_pool));
    check_size(keys, "disposition", &most, rules.max_steps.0)?;
    let why_unfinished = format!(
        "Both sides still had some disposition after {} pairs of actions (rules.max_steps): only a successful attack \
         or feint takes it off.",
        rules.max_steps.0
    );
    let outline = Outline {
        contest: "argument",
        compromises: &["none", "small", "middling", "large"],
        counters: 16,
        start_is_rolled: true,
        hides_choices: true,
        why_unfinished,
        ..Outline::new(seats, "action", "disposition")
    };
    let table = Action::ALL.map(|mine| Action::ALL.map(|theirs| rules.table[&mine][&theirs]));
    let share = rules.middling.0.round_dp(9);
    let middling = (share.mantissa() as i64, 10_i64.pow(share.scale()));
    Ok(Argument { outline, rules: given.rules, table, middling, teams, expert: Default::default() })
}
