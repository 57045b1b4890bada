//! A character that has been read, and the sheet that is written for her.

use crate::limits;
pub(crate) use retort_house::Ability;
use retort_language::keys::Name;
use retort_language::{Error, Result};
use std::fmt::Write;
use toml_writer::{ToTomlValue, TomlStringBuilder};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Game {
    Pathfinder,
    Fourth,
}

impl Game {
    pub const ALL: [Self; 2] = [Self::Pathfinder, Self::Fourth];

    /// The rule system that takes this game's sheets.
    pub fn system(self) -> &'static str {
        match self {
            Self::Pathfinder => "verbal-duel",
            Self::Fourth => "diplomatic-encounter",
        }
    }
}

/// No text in it holds a control character.
#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    pub name: String,
    pub game: Game,
    /// Hit Dice, in Pathfinder.
    pub level: i32,
    /// Int, Wis and Cha. A mindless creature has no Int.
    pub scores: [Option<i32>; 3],
    /// The totals of the skills of an argument, by name in lower case.
    pub skills: Vec<(String, i32)>,
    /// How each number was reached, as in "Bluff +19 = 8 ranks + 3 class + 8 Cha".
    pub sums: Vec<String>,
    /// What was assumed or left out.
    pub notes: Vec<String>,
    /// What the GM should look at: what could not be explained, or looks wrong.
    pub warnings: Vec<String>,
    /// Lines of TOML with dotted keys and no table headers, so that they can stand under any header.
    pub(crate) keys: String,
}

/// Str, Dex, Con, Int, Wis and Cha.
#[derive(Clone, Copy, Default)]
pub(crate) struct Scores(pub [Option<i32>; 6]);

pub(crate) fn full_name(ability: Ability) -> &'static str {
    ["Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"][ability as usize]
}

/// From "INT", "Int" or "Intelligence".
pub(crate) fn ability_named(name: &str) -> Option<Ability> {
    Ability::ALL
        .into_iter()
        .find(|it| name.eq_ignore_ascii_case(it.word()) || name.eq_ignore_ascii_case(full_name(*it)))
}

impl Scores {
    pub fn of(self, ability: Ability) -> Option<i32> {
        self.0[ability as usize]
    }

    /// An ability that a creature lacks counts as +0.
    pub fn modifier(self, ability: Ability) -> i32 {
        self.of(ability).map_or(0, |score| (score - 10).div_euclid(2))
    }

    /// "{ str = 8, ... }", with `value` of each ability that she has.
    pub fn table(self, value: fn(Self, Ability) -> Option<i32>) -> String {
        let pair = |ability: Ability| Some(format!("{} = {}", ability.word().to_lowercase(), value(self, ability)?));
        format!("{{ {} }}", Ability::ALL.into_iter().filter_map(pair).collect::<Vec<_>>().join(", "))
    }
}

/// A whole number as books print it: "+4", "- 1", "12". `what` names it in an error.
pub(crate) fn number(text: &str, what: &str, max: i32) -> Result<i32> {
    let bare: String = text.split_whitespace().collect();
    let number = bare.parse::<i32>().ok().filter(|number| (-max..=max).contains(number));
    number.ok_or_else(|| Error::bad_input(format!("{what} is `{}`, not a whole number up to {max}", tidy(text))))
}

/// One line of plain text, short enough for a name.
pub(crate) fn tidy(text: &str) -> String {
    let words: Vec<_> = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|it| !it.is_empty()).collect();
    words.join(" ").chars().take(80).collect::<String>().trim_end().into()
}

/// Says which character an error is about, if she has a name.
pub(crate) fn blame(name: &str, error: Error) -> Error {
    if name.is_empty() { error } else { error.within(tidy(name)) }
}

pub(crate) fn quoted(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}

pub(crate) fn list<S: AsRef<str>>(items: &[S]) -> String {
    let items: Vec<_> = items.iter().map(|item| quoted(item.as_ref())).collect();
    match items.join(", ") {
        line if line.len() < 90 => format!("[{line}]"),
        _ => format!("[\n  {},\n]", items.join(",\n  ")),
    }
}

/// " + 3 class", " - 1 Cha".
pub(crate) fn term(value: i32, reason: &str) -> String {
    format!(" {} {} {reason}", if value < 0 { '-' } else { '+' }, value.abs())
}

impl Character {
    pub(crate) fn new(name: &str, game: Game, level: i32, scores: Scores) -> Result<Self> {
        if !(1..=limits::NUMBER).contains(&level) || scores.0.iter().flatten().any(|score| *score < 0) {
            let message = format!("the level must be from 1 to {}, and no ability score below 0", limits::NUMBER);
            return Err(Error::bad_input(message));
        }
        let is_named = name.chars().any(char::is_alphanumeric);
        let mut character = Self {
            name: if is_named { tidy(name) } else { "Unnamed".into() },
            game,
            level,
            scores: [Ability::Int, Ability::Wis, Ability::Cha].map(|ability| scores.of(ability)),
            skills: Vec::new(),
            sums: Vec::new(),
            notes: Vec::new(),
            warnings: Vec::new(),
            keys: String::new(),
        };
        if !is_named {
            character.warnings.push("No name was found. Write one beside `name`.".into());
        }
        character.set("name", &quoted(&character.name), "");
        Ok(character)
    }

    /// Adds a line to the sheet.
    pub(crate) fn set(&mut self, key: &str, value: &str, comment: &str) {
        let _ = writeln!(self.keys, "{key} = {value}{}{comment}", if comment.is_empty() { "" } else { " # " });
    }

    /// "Pathfinder, 8 Hit Dice".
    pub fn about(&self) -> String {
        match (self.game, self.level) {
            (Game::Pathfinder, 1) => "Pathfinder, 1 Hit Die".into(),
            (Game::Pathfinder, level) => format!("Pathfinder, {level} Hit Dice"),
            (Game::Fourth, level) => format!("D&D 4e, level {level}"),
        }
    }

    /// Her name as a file's stem or a side's key: "court-poet".
    pub fn slug(&self) -> String {
        slug(&self.name)
    }

    /// The commented sheet. It has no table headers, so it can also stand under a side's or a member's.
    pub fn sheet(&self) -> String {
        let mut sheet = format!("# {} ({})\n", self.name, self.about());
        let warnings = self.warnings.iter().map(|warning| format!("CHECK: {warning}"));
        for remark in self.notes.iter().cloned().chain(warnings) {
            let options = textwrap::Options::new(118).initial_indent("# ").subsequent_indent("#   ");
            let _ = writeln!(sheet, "{}", textwrap::fill(&remark, options));
        }
        sheet + &self.keys
    }

    /// The same, unless this built-in rule system is another game's.
    pub fn sheet_for(&self, system: &str) -> Result<String> {
        let (system, own) = (Name::from(system), self.game.system());
        if system.is(own) || !retort_built_in::ALL.iter().any(|built_in| system.is(built_in.name())) {
            return Ok(self.sheet());
        }
        let (game, format) = match self.game {
            Game::Pathfinder => ("Pathfinder", "duel"),
            Game::Fourth => ("D&D 4e", "encounter"),
        };
        Err(Error::bad_input(format!("{} is a {game} character, and this scenario is a {system}", self.name))
            .help(format!("{game} characters play a {own}, which `retort new {format}` writes")))
    }
}

pub(crate) fn slug(name: &str) -> String {
    let lower = name.to_lowercase().replace(['\'', '’'], "");
    let words: Vec<_> = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").chars().take(50).collect();
    let slug = slug.trim_end_matches('-');
    // Windows keeps the first names for devices, and scenarios keep the rest for policies.
    let kept = "con prn aux nul com lpt any best resign alternate self weakest strongest easiest";
    let is_kept = kept.split(' ').any(|word| word == slug.trim_end_matches(|c: char| c.is_ascii_digit()));
    if is_kept || slug.is_empty() { format!("the-{slug}").trim_end_matches('-').into() } else { slug.into() }
}
