//! Hero Lab Classic's XML export and portfolio.

use super::printed::{Printed, Stated, Total, hit_dice};
use super::skill::{NAMES, Skill};
use super::stat_block;
use crate::character::{Ability, Character, Scores, ability_named, blame, full_name, number, tidy};
use crate::limits;
use crate::text::{self, check_count};
use crate::xml::Element;
use crate::zipped::Zipped;
use retort_language::{Error, Result};

pub(crate) fn portfolio(zip: &mut Zipped) -> Result<Vec<Character>> {
    let index = Element::first("document", &zip.text("index.xml")?)?;
    check_game(index.get_at("game", "name"))?;
    let listed = index.all("characters/character");
    check_count(listed.len())?;
    let mut characters = Vec::new();
    for character in listed {
        let blocks = character.all("statblocks/statblock");
        let path = |format: &str| {
            let block = blocks.iter().find(|block| block.get("format") == format)?;
            Some(format!("{}/{}", block.get("folder"), block.get("filename")))
        };
        characters.extend(match (path("xml"), path("text")) {
            (Some(path), _) => document(&Element::first("document", &zip.text(&path)?)?)?,
            (_, Some(path)) => as_text(&zip.text(&path)?)?,
            _ => return Err(no_stat_block()),
        });
    }
    Ok(characters)
}

/// An export, or a portfolio from before they were zipped.
pub(crate) fn document(root: &Element) -> Result<Vec<Character>> {
    if root.get("signature") == "Hero Lab Portfolio" {
        check_game(root.get_at("game", "name"))?;
        let blocks = [root.all("hero/statblock"), root.all("*/hero/statblock")].concat();
        check_count(blocks.len())?;
        let characters = blocks.iter().map(|block| as_text(&block.text)).collect::<Result<Vec<_>>>()?;
        return if characters.is_empty() { Err(no_stat_block()) } else { Ok(characters.concat()) };
    }
    let all = root.all("public/character");
    check_count(all.len())?;
    let about = root.text_at("public/program/programinfo");
    let has = |name: &str| root.all("public/character/skills/skill").iter().any(|skill| skill.get("name") == name);
    if has("Listen") || has("Spot") || (about.contains("d20 System") && !about.contains("Pathfinder")) {
        check_game("D&D 3.5")?;
    } else if has("Persuasion") {
        check_game("D&D 5e")?;
    } else if !all.is_empty() && !about.contains("Pathfinder") && !has("Sense Motive") {
        check_game("another game")?;
    }
    all.into_iter().map(|it| character(it).map_err(|error| blame(it.get("name"), error))).collect()
}

fn check_game(game: &str) -> Result<()> {
    if game.is_empty() || (game.contains("Pathfinder") && !game.contains('2') && !game.contains("Second")) {
        return Ok(());
    }
    let game = if game.contains("d20") { "D&D 3.5".into() } else { tidy(game) };
    Err(Error::bad_input(format!("it is a Hero Lab file for {game}, not for Pathfinder 1e"))
        .help("rebuild the character for Pathfinder, or write a sheet by hand: `retort new sheets` is a model"))
}

fn no_stat_block() -> Error {
    Error::bad_input("this Hero Lab portfolio was saved without stat blocks")
        .help("in Hero Lab, output the hero's stat block as plain text or XML, and import that")
}

/// The first stat block of a hero's text. Those after it are her familiars and companions.
fn as_text(block: &str) -> Result<Vec<Character>> {
    let text = text::plain(block)?;
    if !stat_block::is_one(&text) {
        check_game("another game")?;
    }
    Ok(stat_block::read(&text)?.into_iter().take(1).collect())
}

fn character(element: &Element) -> Result<Character> {
    let lacks = |what: &str| Error::bad_input(format!("the export lacks {what}")).help("export it again");
    let mut scores = Scores::default();
    for ability in Ability::ALL {
        let mut all = element.all("attributes/attribute").into_iter();
        let found = all.find(|it| ability_named(it.get("name")) == Some(ability));
        let found = found.ok_or_else(|| lacks(full_name(ability)))?;
        // An ability that a creature lacks is shown as a dash, whatever its number.
        if !["-", "–", "—"].contains(&found.get_at("attrvalue", "text")) {
            let score = number(found.get_at("attrvalue", "modified"), full_name(ability), limits::NUMBER)?;
            scores.0[ability as usize] = Some(score);
        }
    }
    let names = |path: &str| element.all(path).into_iter().map(|it| tidy(it.get("name"))).collect::<Vec<_>>();
    let classes = element.all("classes/class").into_iter().map(|it| format!("{} {}", it.get("name"), it.get("level")));
    let feats = element.all("feats/feat").into_iter().filter(|feat| feat.get("profgroup") != "yes");
    let mut printed = Printed {
        name: element.get("name").into(),
        hit_dice: hit_dice(element.get_at("health", "hitdice"))?.ok_or_else(|| lacks("Hit Dice"))?,
        scores,
        race_and_classes: format!("{} {}", element.get_at("race", "name"), classes.collect::<Vec<_>>().join("/"))
            .to_lowercase(),
        feats: feats.map(|feat| tidy(feat.get("name"))).collect::<Vec<_>>().join(", "),
        qualities: ["*/special", "traits/trait", "magicitems/item"].map(names).concat().join(", ").to_lowercase(),
        ..Printed::default()
    };
    if element.one("skills").is_none() {
        return Err(lacks("skills"));
    }
    for skill in element.all("skills/skill").into_iter().filter(|skill| skill.get("usable") != "no") {
        read_skill(skill, &mut printed)?;
    }
    let minions = names("minions/character");
    if !minions.is_empty() {
        printed.notes.push(format!("Familiars and companions are left out: {}.", minions.join(", ")));
    }
    printed.into_character()
}

fn read_skill(element: &Element, printed: &mut Printed) -> Result<()> {
    let name = tidy(element.get("name"));
    let Some(label) = NAMES.label(&name).filter(|label| NAMES.used.contains(&label.skill)) else { return Ok(()) };
    let (family, kind) = (label.skill, label.kinds);
    let number = |attribute| number(element.get(attribute), &format!("`{attribute}` of {name}"), limits::NUMBER);
    let (ranks, total) = (number("ranks")?, number("value")?);
    let skill = if Skill::has_kinds(family) { Skill::of_kind(family, kind) } else { Some(Skill::plain(family)) };
    let Some(skill) = skill.filter(|skill| printed.skills.iter().all(|earlier| earlier.skill != *skill)) else {
        if ranks > 0 {
            printed.warnings.push(format!("{name} {total:+} is not a skill of its own in the rules, and is left out."));
        }
        return Ok(());
    };
    let ability = ability_named(element.get("attrname")).unwrap_or(skill.ability());
    let modifier = number("attrbonus").unwrap_or(printed.scores.modifier(ability));
    // Ranks past the Hit Dice come out as a bonus that is not explained.
    let ranks = ranks.min(printed.hit_dice).max(0);
    let stated = Stated { ranks, is_class_skill: element.get("classskill") == "yes", ability, modifier };
    printed.add(Total { skill, total, in_terrain: None, chosen_for: None, stated: Some(stated) })
}
