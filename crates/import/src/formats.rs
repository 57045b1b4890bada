//! Which format a file is in, and what to say of one that cannot be read.

use crate::text::{self, pattern};
use crate::xml::{self, Element};
use crate::zipped::Zipped;
use crate::{Character, fourth, limits, pathfinder};
use retort_language::{Error, Result};

const FORMATS: &str = "retort reads a Pathfinder 1e stat block, Hero Lab's .xml and .por, the D&D 4e Character \
                       Builder's .dnd4e and summary, and a 4e monster's stat block";
const PASTE: &str = "copy the stat block's text into a plain text file, and import that";
const BY_HAND: &str =
    "use its Pathfinder 1e or D&D 4e version, or write a sheet by hand: `retort new sheets` is a model";

/// Every character in a file. `name` is what errors call the file; its ending plays no part.
pub fn read(name: &str, bytes: &[u8]) -> Result<Vec<Character>> {
    let characters = read_any(bytes).and_then(|characters| match characters.len() {
        0 => Err(Error::bad_input("there is no character in it").help(FORMATS)),
        _ => Ok(characters),
    });
    characters.map_err(|error| error.within(format_args!("cannot import {name}")))
}

/// The one character in a file that is given as a sheet, or `None` if the file is TOML.
pub fn as_sheet(name: &str, bytes: &[u8]) -> Result<Option<Character>> {
    if !is_character_file(name, bytes) {
        return Ok(None);
    }
    let mut characters = read(name, bytes)?;
    if characters.len() > 1 {
        return Err(Error::bad_input(format!("{name} holds {} characters, and a sheet is one", characters.len()))
            .help("`retort import` writes a sheet for each"));
    }
    Ok(characters.pop())
}

/// Whether a file is to be imported, and not read as TOML.
pub fn is_character_file(name: &str, bytes: &[u8]) -> bool {
    let text = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(1 << 16)]).0;
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let is_toml = |line| pattern!(r#"^(\[[\w."' -]+\]\s*(#.*)?$|([\w. -]|"[^"]*"|'[^']*')+=)"#).is_match(line);
    !name.to_lowercase().ends_with(".toml") && !lines.next().is_none_or(is_toml)
}

fn read_any(bytes: &[u8]) -> Result<Vec<Character>> {
    if bytes.len() as u64 > limits::FILE_BYTES {
        return Err(Error::bad_input(format!("it is larger than the limit of {} bytes", limits::FILE_BYTES)));
    }
    let unread: [(&[u8], &str); 5] = [
        (b"%PDF", "a PDF"),
        (b"{\\rtf", "a rich text file"),
        (b"\xD0\xCF\x11\xE0", "an Office document"),
        (b"\x89PNG", "a picture"),
        (b"\xFF\xD8\xFF", "a picture"),
    ];
    if let Some((_, kind)) = unread.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(Error::bad_input(format!("it is {kind}")).help(PASTE));
    }
    if bytes.starts_with(b"PK\x03\x04") {
        let mut zip = Zipped::open(bytes)?;
        if !zip.has("index.xml") {
            let message = "it is a zip or a word processor's file, not a Hero Lab portfolio";
            return Err(Error::bad_input(message).help(PASTE));
        }
        return pathfinder::hero_lab::portfolio(&mut zip);
    }
    let text = text::decode(bytes)?;
    let start = text.trim_start();
    match start.starts_with('<').then(|| xml::root_tag(start)).flatten().as_deref() {
        Some("document") => pathfinder::hero_lab::document(&Element::first("document", &text)?),
        Some("D20Character") => Ok(vec![fourth::builder::read(&Element::first("CharacterSheet", &text)?)?]),
        _ if pattern!(r#"^\[?\s*\{\s*""#).is_match(start) => Err(json(&text)),
        _ => read_text(&text),
    }
}

fn json(text: &str) -> Error {
    let is_foundry = ["\"exportSource\"", "\"systemId\"", "\"prototypeToken\"", "\"_stats\"", "\"pf1\"", "\"items\""];
    if is_foundry.iter().any(|key| text.contains(key))
        && ["\"system\"", "\"data\""].iter().any(|key| text.contains(key))
    {
        return Error::bad_input("it is a Foundry VTT export, whose stored totals can be stale or missing").help(
            "import the character's stat block as text, or write a sheet by hand: `retort new sheets` is a model",
        );
    }
    Error::bad_input("it is a JSON file").help(FORMATS)
}

fn read_text(raw: &str) -> Result<Vec<Character>> {
    let text = text::plain(raw)?;
    if pathfinder::stat_block::is_one(&text) {
        return pathfinder::stat_block::read(&text);
    }
    if fourth::summary::is_one(&text) {
        return fourth::summary::read(&text);
    }
    if fourth::monster::is_one(&text) {
        return fourth::monster::read(&text);
    }
    let others = [
        (pattern!(r"\bEAC\b[\s\S]*\bKAC\b"), "a Starfinder stat block"),
        (pattern!(r"(?i)\b(Grp|Grapple)\s*:?\s*[+-]|\bListen\s*[+-]\s*\d[\s\S]*\bSpot\s*[+-]"), "a D&D 3.5 stat block"),
        (
            pattern!(r"(?i)passive\s+Perception|Proficiency\s+Bonus|Armor\s+Class[\s\S]*Challenge\s*\d"),
            "a D&D 5e stat block",
        ),
        (pattern!(r"(?i)\bCreature\s+-?\d[\s\S]*\bStr\s*[+-]\d|\bStr\s*[+-]\d,\s*Dex"), "a Pathfinder 2e stat block"),
    ];
    Err(match others.iter().find(|(signs, _)| signs.is_match(&text)) {
        Some((_, kind)) => {
            Error::bad_input(format!("it is {kind}, and that game's skills work differently")).help(BY_HAND)
        }
        None if text.trim().is_empty() => Error::bad_input("it is empty").help(FORMATS),
        None if pattern!(r"(?m)^(hit_dice|passive_insight)\s*=").is_match(raw) => {
            Error::bad_input("it is one of retort's own files already").help("name a sheet with sheet = \"FILE\"")
        }
        None if pattern!(r"\bCR\s*\d[\s\S]*\bInit\b|\bBase\s*Atk|flat-footed").is_match(&text) => {
            Error::bad_input("this Pathfinder stat block is cut short or damaged: it has no CMB or CMD")
                .help("copy all of it, from the name to the languages")
        }
        None => Error::bad_input("it is in no format that retort knows").help(FORMATS),
    })
}
