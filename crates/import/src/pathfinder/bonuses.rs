//! The bonuses to skills that can be seen in a file, other than those of feats.

use super::classes::Class;
use super::printed::Printed;
use super::skill::Skill;
use crate::character::Ability;
use crate::text::{captured, pattern};
use retort_verbal_duel::feats::{letters, split_list};

/// Class features: a name, the classes that have it, its skills, and the levels that give +1. Each gives at least 1.
const FEATURES: [(&str, &str, &str, i32); 5] = [
    ("bardic knowledge", "bard skald pathfinderchronicler", "knowledge", 2),
    ("consummate liar", "mesmerist", "bluff", 2),
    ("lore", "loremaster", "knowledge", 2),
    ("master scribe", "pathfinderchronicler", "linguistics profession:scribe", 1),
    ("stern gaze", "inquisitor", "intimidate sensemotive", 2),
];
/// Gear that gives a fixed bonus, by the type of the bonus, the largest first. Two of one type do not stack.
const GEAR: [&[(&str, i32, &str)]; 2] = [
    // Competence.
    &[("circlet of persuasion", 3, "bluff diplomacy intimidate perform"), ("pale green prism", 1, "all")],
    // Luck.
    &[("luckstone", 1, "all"), ("stone of good luck", 1, "all")],
];
/// Traits that give +1 and make a class skill.
const TRAITS: [(&str, &str); 4] =
    [("bully", "intimidate"), ("ease of faith", "diplomacy"), ("fast-talker", "bluff"), ("suspicious", "sensemotive")];
/// What a race gives, which NPCs' stat blocks do not print.
const RACES: [(&str, i32, &str); 8] = [
    ("aasimar", 2, "diplomacy"),
    ("dhampir", 2, "bluff"),
    ("fetchling", 2, "planes"),
    ("halforc", 2, "intimidate"),
    ("kobold", 2, "profession:miner"),
    ("suli", 2, "diplomacy sensemotive"),
    ("tengu", 4, "linguistics"),
    ("tiefling", 2, "bluff"),
];

/// Its source and its amount, as a feat's.
pub(super) type Bonus = (&'static str, i32);

/// The entries of her qualities that start with this name.
fn named<'a>(printed: &'a Printed, name: &'a str) -> impl Iterator<Item = &'a str> {
    let entries = split_list(&printed.qualities).into_iter();
    entries.filter(move |entry| {
        let words = letters(entry.split(['(', '+', '[']).next().unwrap_or_default());
        words == letters(name)
            || (name.len() > 15 && letters(entry).contains(&letters(name)) && !entry.contains("cracked"))
    })
}

pub(super) fn trait_for(printed: &Printed, skill: &Skill) -> Option<&'static str> {
    let mut fitting = TRAITS.iter().filter(|(_, skills)| skill.is_among(skills));
    fitting.find(|(name, _)| named(printed, name).next().is_some()).map(|(name, _)| *name)
}

pub(super) fn visible(printed: &Printed, classes: &[Class], skill: &Skill) -> Vec<Bonus> {
    let mut bonuses = Vec::new();
    for (source, owners, _, step) in FEATURES.into_iter().filter(|(_, _, skills, _)| skill.is_among(skills)) {
        let entry = named(printed, source).next();
        // An archetype may have traded it away.
        let has_it =
            |class: &&Class| owners.split(' ').any(|it| it == class.name) && (entry.is_some() || !class.has_archetype);
        let levels: i32 = classes.iter().filter(has_it).map(|class| class.level).sum();
        let stated = entry.and_then(|entry| captured(pattern!(r"\+ ?(\d{1,2})"), entry)?.parse().ok());
        let amount = stated.or((levels > 0).then_some((levels / step).max(1)));
        bonuses.extend(amount.map(|amount| (source, amount)));
    }
    let is_held =
        |(source, _, skills): &&(&str, i32, &str)| skill.is_among(skills) && named(printed, source).next().is_some();
    let largest = GEAR.iter().filter_map(|of_one_type| of_one_type.iter().find(is_held));
    bonuses.extend(largest.map(|&(source, amount, _)| (source, amount)));
    let is_druid = classes.iter().any(|class| class.name == "druid" && !class.has_archetype);
    if skill.is_among("nature") && (is_druid || named(printed, "nature sense").next().is_some()) {
        bonuses.push(("nature sense", 2));
    }
    bonuses.extend(trait_for(printed, skill).map(|source| (source, 1)));
    match &printed.racial_modifiers {
        Some(modifiers) => {
            let applies = |(to, _): &&(Skill, i32)| to == skill || *to == Skill::plain(skill.family);
            bonuses.extend(modifiers.iter().find(applies).map(|(_, amount)| ("racial", *amount)));
        }
        None => {
            let words = format!("{} {}", printed.race_and_classes, printed.subtypes);
            let words = pattern!(r"half[ -]*orc").replace(&words, "halforc");
            let is_hers = |race: &str| words.split(|c: char| !c.is_alphabetic()).any(|word| word == race);
            let usual = RACES.iter().find(|(race, _, skills)| is_hers(race) && skill.is_among(skills));
            bonuses.extend(usual.map(|&(_, amount, _)| ("usual for the race", amount)));
        }
    }
    bonuses.extend(terrain(printed, skill).map(|amount| ("terrain", amount)));
    bonuses
}

/// A terrain's bonus goes to initiative and to Knowledge (geography). Where initiative already has just that much
/// unexplained, the bonus was switched on when the totals were printed.
pub(super) fn terrain(printed: &Printed, skill: &Skill) -> Option<i32> {
    let total = printed.skills.iter().find(|it| it.skill == *skill && skill.kind == "geography")?;
    let bonus = total.in_terrain? - total.total;
    let feat = if letters(&printed.feats).contains("improvedinitiative") { 4 } else { 0 };
    let is_quick = ["reactionary", "elven reflexes", "warrior of old"].iter().any(|it| printed.qualities.contains(it));
    let explained = printed.scores.modifier(Ability::Dex) + feat + if is_quick { 2 } else { 0 };
    (bonus > 0 && printed.initiative? - explained == bonus).then_some(bonus)
}

/// The kinds of Perform in "versatile performance (act, oratory)" or "Versatile Acting +16".
pub(super) fn versatile_performances(printed: &Printed) -> Vec<Skill> {
    let entries = split_list(&printed.qualities).into_iter().filter(|entry| entry.starts_with("versatile"));
    let words = entries.flat_map(|entry| entry.split(|c: char| !c.is_alphabetic()));
    let mut kinds: Vec<Skill> = words.filter_map(|word| Skill::of_kind("Perform", word)).collect();
    retort_language::sort_by(&mut kinds, Ord::cmp);
    kinds.dedup();
    kinds
}
