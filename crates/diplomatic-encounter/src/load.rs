//! From a scenario's keys to an encounter.

use super::play::orders::give_out;
use crate::read::{Against, DamageTable, Event, MemberKeys, NAMES, Rules, ScenarioKeys, SideKeys};
use crate::rules::{COUNTERS, Cast, Encounter, Skills};
use retort_engine::game::{Outline, Side, check_size};
use retort_house::{Counters, Holder, Triggers, check_count};
use retort_language::english::sentence;
use retort_language::keys::{Both, ByName, Keys, Name};
use retort_language::script::words_for;
use retort_language::{Result, limits, sort_by_key};

const USUAL_SKILLS: [&str; 3] = ["bluff", "diplomacy", "intimidate"];

pub(crate) fn encounter(keys: Keys) -> Result<Encounter> {
    let ScenarioKeys { opener, sides, policies, rules } = keys.read()?;
    if sides.len() != 2 {
        let message = format!("a diplomatic encounter has two sides, and this has {}", sides.len());
        return Err(keys.key("sides").error(message));
    }
    let skills = skills(&rules, keys.key("rules").key("powers"))?;
    let table = DamageTable::new(&rules.damage, keys.key("rules").key("damage"))?;
    let mut cast =
        Cast { rules: &rules, skills: &skills, table, members: Vec::new(), held: Vec::new(), warnings: Vec::new() };
    let (mut teams, mut seats) = ([0..0, 0..0], Vec::new());
    for (team, (key, side)) in teams.iter_mut().zip(&sides) {
        let keys = keys.key("sides").key(key);
        seats.push(Side::read(key, keys)?);
        *team = cast.add_side(key, side, keys)?;
    }
    let Cast { mut members, held, warnings, .. } = cast;
    for member in &mut members {
        member.lies &= teams[1 - member.side].len() > 1;
    }
    let hit_points = teams.clone().map(|team| members[team].iter().map(|member| i64::from(member.start.hp)).sum());
    check_size(keys, "hit points", &hit_points, rules.max_rounds.0)?;

    let openers = match opener {
        None => vec![None],
        Some(opener) => {
            let choices = sides.keys().map(Name::as_str).chain(["alternate", "initiative"]);
            match opener.among("opener", choices).map_err(|error| keys.key("opener").blame(error))? {
                2 => vec![Some(0), Some(1)],
                3 => vec![None],
                side => vec![Some(side)],
            }
        }
    };
    let mut outline = Outline {
        contest: "encounter",
        compromises: &["none", "small", "large", "deadlock"],
        counters: members.len() * COUNTERS,
        ..Outline::new(seats, "round", "hit points")
    };
    outline.warnings.extend(warnings);
    for (side, _) in sides.values().enumerate().filter(|(_, it)| it.0.members.is_none()) {
        if let [alone] = &mut members[teams[side].clone()] {
            alone.name.clone_from(&outline.sides[side].name);
        }
    }
    let triggers = Triggers::new(Counters::read(&rules.counters, &NAMES, "target", keys.key("rules").key("counters"))?);
    let mut encounter =
        Encounter { triggers, outline, rules, skills, members, teams, held, prices: [[0; 2]; 2], openers };
    encounter.set_prices();
    check_wills(&encounter, keys)?;
    give_out_triggers(&mut encounter, &sides, keys)?;
    give_out(&mut encounter, keys, &Vec::from_iter(policies.keys().cloned()))?;
    explain_stalemate(&mut encounter);
    Ok(encounter)
}

/// Checks the powers, and gathers the skills that they name.
fn skills(rules: &Rules, powers: Keys) -> Result<Skills> {
    check_count(powers, rules.powers.len(), limits::POWERS, "powers")?;
    let mut names = USUAL_SKILLS.map(Name::from).to_vec();
    for (name, power) in &rules.powers {
        if let Some((key, why)) = power.misfit() {
            return Err(powers.key(name).key(key).error(format!("`{key}` of the power `{name}`: {why}")));
        }
        name.check_free("a power").map_err(|error| powers.key(name).blame(error))?;
        names.extend(power.skill.iter().chain(&power.training).cloned());
    }
    sort_by_key(&mut names, Name::clone);
    names.dedup();
    let usual @ [bluff, diplomacy, _] =
        USUAL_SKILLS.map(|skill| names.partition_point(|name| name.folded() < skill) as u8);
    Ok(Skills { names, usual, bluff, diplomacy, words: Vec::new() })
}

fn check_wills(encounter: &Encounter, keys: Keys) -> Result<()> {
    for member in &encounter.members {
        let mut powers = encounter.powers_of(member).iter();
        let Some(held) = powers.find(|held| held.power.against == Some(Against::Will)) else { continue };
        if let Some(foe) = encounter.members[encounter.foes(member.side)].iter().find(|foe| foe.will.is_none()) {
            let side = keys.key("sides").key(&encounter.outline.sides[foe.side].key);
            let message = format!("`{}` needs a `will`, which the power `{}` is rolled against", foe.key, held.name);
            return Err(side.key("members").key(&foe.key).error(message));
        }
    }
    Ok(())
}

fn explain_stalemate(encounter: &mut Encounter) {
    let obstacle = |side: usize| {
        let name = &encounter.outline.sides[side].name;
        let attackers = encounter.team_of(side).iter().filter(|member| member.may_attack);
        let Some(best) = attackers.filter_map(|member| Some(member.best?.1)).max() else {
            return Some(format!("{name} has no attack to make."));
        };
        let most = encounter.rules.dice.max;
        let foe = encounter.members[encounter.foes(side)].iter().find(|foe| best + most < foe.insight)?;
        let (foe, insight) = (&foe.name, foe.insight);
        Some(format!("{name} cannot hit {foe} unaided: {most}{best:+} is short of passive Insight {insight}."))
    };
    let obstacles: Vec<String> = (0..2).filter_map(obstacle).map(|it| sentence(&it)).collect();
    let mut why = format!("Both sides still stood after {} rounds (rules.max_rounds).", encounter.rules.max_rounds.0);
    match &obstacles[..] {
        [one] => why = format!("{why} {one}"),
        [_, _] if !encounter.triggers.are_any() => encounter.outline.warnings.push(obstacles.join(" ")),
        _ => {}
    }
    encounter.outline.why_unfinished = why;
}

type Sides = ByName<Both<SideKeys, MemberKeys>>;

/// Gathers the triggers of the rules, the powers, the sides and the members, and gives each member her own.
fn give_out_triggers(encounter: &mut Encounter, sides: &Sides, keys: Keys) -> Result<()> {
    // The members' words keep the places that they have in policies.
    let mut words = words_for(encounter.members.iter().map(|member| &member.key));
    for skill in &encounter.skills.names {
        let place = words.iter().position(|word| skill.is(word)).unwrap_or(words.len());
        words.extend((place == words.len()).then(|| skill.folded().into()));
        encounter.skills.words.push(place as i32);
    }
    let read = |table, keys| encounter.triggers.read(table, &words, keys);
    let shared = read(&encounter.rules.triggers, keys.key("rules"))?;
    let mut of_held = vec![Vec::new(); encounter.held.len()];
    for (name, power) in &encounter.rules.powers {
        let keys = keys.key("rules").key("powers").key(name);
        let triggers = read(&power.triggers, keys)?;
        if let Some(trigger) = triggers.iter().find(|it| matches!(it.on, Event::Hurt | Event::Round)) {
            let error =
                keys.key("triggers").key(&trigger.name).key("on").error("a power's triggers are about its own check");
            return Err(error.help("give this one to the member"));
        }
        for held in (0..of_held.len()).filter(|held| encounter.held[*held].name == *name) {
            of_held[held].clone_from(&triggers);
        }
    }
    let mut lists = Vec::new();
    for ((key, Both(side, _)), team) in sides.iter().zip(&encounter.teams) {
        let keys = keys.key("sides").key(key);
        let of_side = read(&side.triggers, keys)?;
        for copies in encounter.members[team.clone()].chunk_by(|one, other| one.copies == other.copies) {
            let written = side.members.as_ref().map(|members| &members[&copies[0].key].triggers);
            let keys = if written.is_some() { keys.key("members").key(&copies[0].key) } else { keys };
            let own = written.map_or(Ok(Vec::new()), |written| read(written, keys))?;
            for member in copies {
                let mut list = Vec::from_iter(shared.iter().map(|it| (it.clone(), None)));
                for held in member.powers.clone() {
                    list.extend(of_held[held].iter().map(|it| (it.clone(), Some(held))));
                }
                list.extend(of_side.iter().chain(&own).map(|it| (it.clone(), None)));
                list.retain(|(trigger, _)| !side.deny.contains(&trigger.name));
                lists.push((Holder { name: member.name.clone(), side: member.side }, list, keys));
            }
        }
    }
    lists.into_iter().try_for_each(|(holder, list, keys)| encounter.triggers.hand_out(holder, list, keys))?;
    encounter.outline.counters = encounter.triggers.take_tally_counters(encounter.outline.counters);
    Ok(())
}
