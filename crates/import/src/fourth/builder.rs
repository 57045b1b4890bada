//! The Character Builder's `.dnd4e`.

use super::sheet::{MAX_HP, Printed, SKILLS};
use crate::character::{Ability, Character, full_name, number, tidy};
use crate::limits::NUMBER;
use crate::xml::Element;
use retort_language::{Error, Result};

const ROLES: [&str; 4] = ["controller", "defender", "leader", "striker"];

/// From the file's `CharacterSheet`.
pub(crate) fn read(sheet: &Element) -> Result<Character> {
    let stats = sheet.all("StatBlock/Stat");
    let stat = |name: &str, most: i32| {
        let is_named = |it: &Element| it.get("name").eq_ignore_ascii_case(name);
        let found = stats.iter().find(|stat| is_named(stat) || stat.all("alias").into_iter().any(is_named));
        let lacking = || {
            Error::bad_input(format!("this Character Builder file lacks {name}"))
                .help("open it in the Character Builder and save it again, or import its summary")
        };
        number(found.ok_or_else(lacking)?.get("value"), name, most)
    };
    let tally = sheet.all("RulesElementTally/RulesElement");
    let chosen = |kind: &str| -> Vec<String> {
        tally.iter().filter(|it| it.get("type") == kind).map(|it| tidy(it.get("name")).to_lowercase()).collect()
    };
    let powers = sheet.all("PowerStats/Power").into_iter().map(|power| power.get("name").to_owned());
    let mut printed = Printed {
        name: sheet.text_at("Details/name").into(),
        level: number(sheet.text_at("Details/Level"), "the level", NUMBER).or_else(|_| stat("Level", NUMBER))?,
        class: chosen("Class").first().and_then(|it| it.split(" (").next()).unwrap_or_default().into(),
        hp: stat("Hit Points", MAX_HP)?,
        surges: stat("Healing Surges", NUMBER).ok(),
        will: stat("Will Defense", NUMBER).or_else(|_| stat("Will", NUMBER))?,
        passive_insight: stat("Passive Insight", NUMBER).ok(),
        powers: powers.chain(chosen("Power")).collect::<Vec<_>>().join(", "),
        ..Printed::default()
    };
    let roles = chosen("Role");
    let roles: Vec<&str> = ROLES.into_iter().filter(|role| roles.iter().any(|it| it == role)).collect();
    printed.role = if roles.is_empty() { super::summary::role_of(&printed.class).into() } else { roles.join(", ") };
    for ability in Ability::ALL {
        printed.scores.0[ability as usize] = Some(stat(full_name(ability), NUMBER)?);
    }
    for (skill, (name, _)) in printed.skills.iter_mut().zip(SKILLS) {
        *skill = (stat(name, NUMBER)?, stat(&format!("{name} Trained"), NUMBER).is_ok_and(|bonus| bonus > 0));
    }
    let usual = printed.level / 2 + printed.scores.modifier(Ability::Dex);
    printed.initiative = stat("Initiative", NUMBER).map_or(0, |initiative| initiative - usual);
    printed.into_character()
}
