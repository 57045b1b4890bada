//! A monster's stat block, from the early books, the late ones or the Compendium.

use super::sheet::{MAX_HP, NAMES, Printed, SKILLS};
use crate::character::{Ability, Character, ability_named, blame, number};
use crate::limits::NUMBER;
use crate::text::{blocks, captured, lacks, name_at_end_of, needed, pattern, quoting, unbroken};
use regex_lite::Regex;
use retort_language::Result;
use std::ops::Range;

/// Of the word "skill", in looking for the line that it starts.
const MAX_MENTIONS: usize = 50;
const ROLES: &str = "Elite|Solo|Minion|Artillery|Brute|Controller|Lurker|Skirmisher|Soldier|Defender|Striker|Leader";

fn level_and_role() -> &'static Regex {
    pattern!(&format!(r"(?i)Level\s*(\d+)\s*((?:(?:{ROLES}|\(Leader\))\s*)+)"))
}

/// Where each block's level stands. One in brackets is in a list of encounter groups.
fn starts(text: &str) -> Vec<usize> {
    let all = level_and_role().find_iter(text).map(|found| found.start());
    let is_block = |at: &usize| {
        let near = &text[*at..text.ceil_char_boundary(at + 200)];
        !text[..*at].trim_end().ends_with('(') && pattern!(r"(?i)XP|HP|Initiative").is_match(near)
    };
    all.filter(is_block).collect()
}

pub(crate) fn is_one(text: &str) -> bool {
    !starts(text).is_empty()
}

pub(crate) fn read(text: &str) -> Result<Vec<Character>> {
    let one = |(before, body): (&str, &str)| {
        // The Compendium puts the size and origin between the name and the level.
        let kind = pattern!(
            r"(?i)(Tiny|Small|Medium|Large|Huge|Gargantuan)\s+(natural|fey|shadow|elemental|immortal|aberrant)\s+(humanoid|beast|magical|animate)[^\d]{0,100}$"
        );
        let name = name_at_end_of(&before[..kind.find(before).map_or(before.len(), |it| it.start())], text);
        printed(&name, &unbroken(body)).and_then(Printed::into_character).map_err(|error| blame(&name, error))
    };
    blocks(text, &starts(text))?.into_iter().map(one).collect()
}

fn printed(name: &str, body: &str) -> Result<Printed> {
    let heading = level_and_role().captures(body).ok_or_else(|| lacks("a level and a role"))?;
    let roles = pattern!(&format!("(?i){ROLES}")).find_iter(&heading[2]);
    let roles = Vec::from_iter(roles.take(4).map(|role| role.as_str().to_lowercase()));
    let surges = captured(pattern!(r"(?i)(?:Healing Surges|Surges per Day):? ?(\d{1,2})\b"), body);
    let mut printed = Printed {
        name: name.into(),
        level: number(&heading[1], "the level", NUMBER)?,
        role: roles.join(" "),
        hp: needed(pattern!(r"(?i)HP:? ?(\d,\d{3}|\d+)"), body, "`HP`", MAX_HP)?,
        will: needed(pattern!(r"(?i)Fort[a-z]*:? ?\d.{0,120}?Will:? ?(\d+)"), body, "`Fortitude` or `Will`", NUMBER)?,
        surges: surges.and_then(|surges| surges.parse().ok()),
        ..Printed::default()
    };
    // The bracket after a score includes half the level, and is the bonus of any skill that is not listed.
    let mut checks = [None; 6];
    let scores = pattern!(r"(?i)(Str|Con|Dex|Int|Wis|Cha):? ?(\d+|-) ?\( ?([+\-]? ?\d+|-) ?\)");
    for found in scores.captures_iter(body) {
        let Some(ability) = ability_named(&found[1]).filter(|it| checks[*it as usize].is_none()) else { continue };
        let read = |text: &str| (text != "-").then(|| number(text, ability.word(), NUMBER)).transpose();
        printed.scores.0[ability as usize] = read(&found[2])?;
        checks[ability as usize] = Some(read(&found[3])?.unwrap_or(printed.level / 2));
    }
    if checks.contains(&None) {
        return Err(lacks("the six ability scores, as in `Str 14 (+5)`"));
    }
    let check = |ability: Ability| checks[ability as usize].unwrap_or_default();
    printed.skills = SKILLS.map(|(_, ability)| (check(ability), false));
    read_skills(body, scores.find(body).map_or(0, |first| first.start()), &mut printed)?;
    if let Some(initiative) = captured(pattern!(r"(?i)Initiative:? ?([+-] ?\d+)"), body) {
        printed.initiative = number(initiative, "`Initiative`", NUMBER)? - check(Ability::Dex);
    }
    printed.notes.push("A skill that is not printed has its ability's bonus, with half the level.".into());
    Ok(printed)
}

/// Lays the printed skills over the ability checks.
fn read_skills(body: &str, scores_at: usize, printed: &mut Printed) -> Result<()> {
    let place = skill_line(body, scores_at).unwrap_or(0..0);
    let listed = NAMES.read(&body[place.clone()], &mut printed.notes, &mut printed.warnings)?;
    let (mut unread, elsewhere) = (Vec::new(), format!("{}; {}", &body[..place.start], &body[place.end..]));
    for ((skill, _), (total, is_trained)) in SKILLS.into_iter().zip(&mut printed.skills) {
        let mut entries = Vec::from_iter(listed.iter().filter(|entry| entry.label.skill == skill));
        if let Some(first) = entries.iter().position(|entry| !entry.label.is_narrowed()) {
            let check = std::mem::replace(total, entries.remove(first).total);
            *is_trained = *total - check >= 5;
        } else {
            let totals = pattern!(r"([A-Za-z]+):? ?[+-] ?\d+").find_iter(&elsewhere).map(|found| found.as_str());
            unread.extend(totals.filter(|words| NAMES.starting(words) == Some(skill)));
        }
        unread.extend(entries.iter().map(|entry| entry.printed));
    }
    let lead = "This is not the skill's one plain total under `Skills`, and is left out";
    printed.warnings.extend(quoting(lead, &unread));
    Ok(())
}

/// Traits and lore speak of skills too. The line itself starts with a skill's name or ends at the scores, and is the
/// nearest such to them.
fn skill_line(body: &str, scores_at: usize) -> Option<Range<usize>> {
    let next_field = pattern!(
        r"(?i:(?:Str|Con|Dex|Int|Wis|Cha):? ?(?:\d+|-) ?\( ?[+\-\d]|Skills|Alignment|Languages|Equipment|Description)|$"
    );
    let lines = pattern!(r"(?i)Skills?").find_iter(body).take(MAX_MENTIONS).filter_map(|label| {
        let place = label.end()..next_field.find_at(body, label.end())?.start();
        let first = captured(pattern!(r"^([^,+\d]*)[+\d]"), &body[place.clone()]);
        let is_list = first.and_then(|first| NAMES.label(first)).is_some_and(|label| label.is_clean);
        let is_in_place = label.as_str().starts_with('S') && place.end == scores_at;
        (is_list || is_in_place).then_some(place)
    });
    lines.min_by_key(|place| place.end.abs_diff(scores_at))
}
