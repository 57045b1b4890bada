//! A scenario that runs, made of characters.

use crate::character::{quoted, slug, tidy};
use crate::{Character, Game};
use retort_language::{Error, Result};
use std::fmt::Write;
use toml_writer::ToTomlKey;

/// One who takes part.
pub enum Entrant {
    /// Her keys are copied in.
    Imported(Character),
    /// A sheet that stays in its own file: its path, from the scenario's folder.
    Sheet { name: String, path: String },
}

impl Entrant {
    pub fn name(&self) -> &str {
        match self {
            Self::Imported(Character { name, .. }) | Self::Sheet { name, .. } => name,
        }
    }
}

/// The text of a scenario. Each side has a name and its entrants; one with several is a team.
pub fn scenario(game: Game, sides: &[(String, Vec<Entrant>)]) -> Result<String> {
    if sides.len() < 2 || (game == Game::Fourth && sides.len() > 2) {
        let needs =
            if game == Game::Fourth { "an encounter needs two sides" } else { "a duel needs two sides or more" };
        return Err(Error::bad_input(format!("{needs}, and these files make {}", sides.len()))
            .help("give --from FILE for each side, or --from SIDE=FILE for each member of a party"));
    }
    let shown = |(name, entrants): &(String, Vec<Entrant>)| match &entrants[..] {
        [alone] => tidy(alone.name()),
        _ => tidy(name),
    };
    let title = match sides {
        [one, other] => format!("{} against {}", shown(one), shown(other)),
        _ => format!("{} and {} others", shown(&sides[0]), sides.len() - 1),
    };
    let mut text = format!("system = {}\ntitle = {}\n", quoted(game.system()), quoted(&title));
    if game == Game::Pathfinder {
        text += "\n[audience.biases] # what the listeners like or dislike, as in wit = 2 or presence = -2\n";
    }
    let keys = |entrant: &Entrant| match entrant {
        Entrant::Sheet { path, .. } => Ok(format!("sheet = {}\n", quoted(path))),
        Entrant::Imported(character) => character.sheet_for(game.system()),
    };
    let mut side_keys = Vec::new();
    for (name, entrants) in sides {
        let side = unused(name, &mut side_keys);
        if let [alone] = &entrants[..] {
            let _ = write!(text, "\n[sides.{side}]\n{}", keys(alone)?);
            continue;
        }
        let mut member_keys = Vec::new();
        for entrant in entrants {
            let member = unused(entrant.name(), &mut member_keys);
            let _ = write!(text, "\n[sides.{side}.members.{member}]\n{}", keys(entrant)?);
        }
    }
    Ok(text)
}

/// A key for this name that is not yet taken.
fn unused(name: &str, taken: &mut Vec<String>) -> String {
    let stem = slug(name);
    let mut choices = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}-{number}")));
    let free = choices.find(|choice| !taken.contains(choice)).unwrap_or_default();
    taken.push(free.clone());
    free.to_toml_key()
}
