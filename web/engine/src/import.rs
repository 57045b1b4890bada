//! Files and pasted text from outside: scenarios, sheets and characters.

use crate::draft::{Draft, TextFile};
use crate::edit::rewrite;
use base64::prelude::{BASE64_STANDARD, Engine};
use retort_import::{Character, Entrant};
use retort_language::keys::{Node, fold};
use retort_language::{Error, Result};
use retort_play::{File, FileStore, Scenario};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json};
use std::io;
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Deserialize, JsonSchema)]
pub struct Upload {
    name: String,
    #[serde(rename = "base64", deserialize_with = "from_base64")]
    #[schemars(with = "String")]
    bytes: Vec<u8>,
}

fn from_base64<'de, D: Deserializer<'de>>(reader: D) -> Result<Vec<u8>, D::Error> {
    BASE64_STANDARD.decode(String::deserialize(reader)?).map_err(serde::de::Error::custom)
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Imported {
    scenarios: Vec<TextFile>,
    /// Sheets and rule files, which a scenario may name.
    parts: Vec<TextFile>,
    characters: Vec<CharacterSummary>,
}

#[derive(Serialize, JsonSchema)]
struct CharacterSummary {
    name: String,
    about: String,
    system: String,
    /// How her numbers were worked out.
    working: Vec<String>,
    warnings: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct SeatRequest {
    uploads: Vec<Upload>,
    into: Destination,
}

/// Characters are counted through all the uploads.
#[derive(Deserialize, JsonSchema)]
#[serde(tag = "in", rename_all = "snake_case")]
enum Destination {
    /// Each character's side. Those with the same side are a team.
    New { sides: Vec<String> },
    /// She joins the side if it is a team, and else takes its place.
    Draft { draft: Draft, character: usize, side: String },
}

impl FileStore for Upload {
    fn bytes(&self, _: &Path, _: u64) -> io::Result<Vec<u8>> {
        Ok(self.bytes.clone())
    }
}

impl Upload {
    fn file(&self) -> File {
        File::new(Arc::new(self.clone()), &self.name)
    }

    /// The scenario in it, if it is a run's manifest.
    fn stored_scenario(&self) -> Option<TextFile> {
        let stored = Scenario::open(self.file(), retort_built_in::ALL).ok().filter(|it| it.stored_run.is_some())?;
        Some(TextFile { name: "scenario.toml".into(), text: toml::to_string(&stored.to_json().ok()?).ok()? })
    }

    fn characters(&self) -> Result<Vec<Character>> {
        let has_some = retort_import::is_character_file(&self.name, &self.bytes) && self.stored_scenario().is_none();
        if has_some { retort_import::read(&self.name, &self.bytes) } else { Ok(Vec::new()) }
    }
}

pub fn import(uploads: Vec<Upload>) -> Result<Imported> {
    let mut imported = Imported::default();
    for upload in uploads {
        if let Some(stored) = upload.stored_scenario() {
            imported.scenarios.push(stored);
        } else if retort_import::is_character_file(&upload.name, &upload.bytes) {
            imported.characters.extend(upload.characters()?.into_iter().map(|it| CharacterSummary {
                about: it.about(),
                system: it.game.system().into(),
                working: [it.sums, it.notes].concat(),
                name: it.name,
                warnings: it.warnings,
            }));
        } else {
            // The editor has one kind of line ending. A text that cannot be read is opened, to be mended there.
            let text = upload.file().text()?.replace("\r\n", "\n");
            let is_part = Node::parse("", &text).is_ok_and(|keys| keys.get("system").is_none());
            let name = Path::new(&upload.name).with_extension("toml").to_string_lossy().into();
            if is_part { &mut imported.parts } else { &mut imported.scenarios }.push(TextFile { name, text });
        }
    }
    Ok(imported)
}

pub fn seat(SeatRequest { uploads, into }: SeatRequest) -> Result<Draft> {
    let characters = uploads.iter().map(Upload::characters).collect::<Result<Vec<_>>>()?.concat();
    let nth = |place: usize| characters.get(place).ok_or_else(|| Error::bad_input("there is no character to seat"));
    match into {
        Destination::New { sides } => new_scenario(nth(0)?.game, &characters, &sides),
        Destination::Draft { draft, character, side } => join(draft, nth(character)?, &side),
    }
}

/// A side with nobody to face meets its double.
fn new_scenario(game: retort_import::Game, characters: &[Character], seats: &[String]) -> Result<Draft> {
    let mut sides = Vec::<(String, Vec<Entrant>)>::new();
    for (character, seat) in characters.iter().zip(seats) {
        let entrant = Entrant::Imported(character.clone());
        match sides.iter_mut().find(|(name, _)| fold(name) == fold(seat)) {
            Some((_, team)) => team.push(entrant),
            None => sides.push((seat.clone(), vec![entrant])),
        }
    }
    let has_double = sides.len() == 1;
    if has_double {
        sides.push(("rival".into(), characters.iter().cloned().map(Entrant::Imported).collect()));
    }
    let text = retort_import::scenario(game, &sides)?;
    let draft = Draft { files: vec![TextFile { name: format!("{}.toml", characters[0].slug()), text }] };
    if !has_double {
        return Ok(draft);
    }
    let draft = rewrite(&draft, &["sides", "rival", "name"].map(String::from), Some(&json!("Rival")))?;
    rewrite(&draft, &["title".into()], Some(&json!(format!("{} against a double", sides[0].0))))
}

fn join(mut draft: Draft, character: &Character, side: &str) -> Result<Draft> {
    let stem = character.slug();
    let scenario = draft.scenario()?;
    let text = scenario.read(|system, _| character.sheet_for(system.name()))?;
    let (path, mut keys) = scenario.read(|_, keys| {
        let (keys, mut path) = (keys.key("sides").key(side), vec!["sides".to_owned(), side.to_owned()]);
        if keys.key("members").is_there() {
            path.extend(["members".into(), unused_name(&stem, |key| keys.key("members").key(key).is_there())]);
            return Ok((path, json!({})));
        }
        // These belong to the seat, and not to whoever has it.
        let kept = ["policy", "advantage"].map(|key| Some((key, keys.key(key).read::<Value>().ok()?)));
        Ok((path, kept.into_iter().flatten().collect()))
    })?;
    let name = unused_name(&stem, |stem| draft.files.iter().any(|file| file.name == format!("{stem}.toml"))) + ".toml";
    keys["sheet"] = json!(name);
    draft.files.push(TextFile { name, text });
    rewrite(&draft, &path, Some(&keys))
}

fn unused_name(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut name = stem.to_owned();
    while is_taken(&name) {
        name += "-2";
    }
    name
}
