//! Which words fit somewhere: the checker is told the place, and says what it would accept there.

use crate::draft::Draft;
use crate::edit::add;
use retort_language::Result;
use retort_language::error::choices_at_blank;
use retort_language::keys::Setting;
use retort_play::levers::{setting, word};
use retort_play::{File, FileStore, Scenario};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::sync::Arc;

#[derive(Deserialize, JsonSchema)]
pub struct ChoicesAt {
    draft: Draft,
    path: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Trying {
    draft: Draft,
    paths: Vec<Vec<String>>,
    values: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Adding {
    draft: Draft,
    path: Vec<String>,
    /// The keys to try. With none, the checker is asked for them.
    keys: Vec<String>,
}

/// Offsets count UTF-16 units.
#[derive(Deserialize, JsonSchema)]
pub struct Cursor {
    draft: Draft,
    file: String,
    at: usize,
}

#[derive(Serialize, JsonSchema)]
pub struct Completion {
    from: usize,
    words: Vec<String>,
}

pub fn settings_at(paths: &[Vec<String>], value: &str) -> Vec<Setting> {
    paths.iter().map(|path| Setting { path: path.clone(), value: value.into() }).collect()
}

pub fn is_valid(scenario: &Scenario, settings: &[Setting]) -> bool {
    scenario.with(settings).and_then(|scenario| scenario.matchup()).is_ok()
}

/// Those of some values that leave the scenario valid.
pub fn allowed(Trying { draft, paths, mut values }: Trying) -> Result<Vec<String>> {
    let scenario = draft.scenario()?;
    values.retain(|value| is_valid(&scenario, &settings_at(&paths, value)));
    Ok(values)
}

/// The words that a key can take with no other change.
pub fn choices(ChoicesAt { draft, path }: ChoicesAt) -> Result<Vec<String>> {
    let Ok(scenario) = draft.scenario() else { return Ok(Vec::new()) };
    let path = Vec::from_iter(path.iter().map(String::as_str));
    let mut words = scenario.choices(&path);
    words.retain(|it| is_valid(&scenario, &[setting(&path, word(it))]));
    Ok(words)
}

/// The keys that a table can gain with no other change, or nothing if its keys are the designer's to name.
pub fn additions(Adding { draft, path, mut keys }: Adding) -> Result<Option<Vec<String>>> {
    let inside = |key: &str| [&path[..], &[key.to_owned()]].concat();
    if keys.is_empty() {
        keys = draft.scenario()?.choices(&Vec::from_iter(path.iter().map(String::as_str).chain([""])));
    }
    let works = |key: &String| add(&draft, &inside(key)).and_then(|added| added.scenario()?.matchup()).is_ok();
    Ok((!keys.is_empty()).then(|| keys.into_iter().filter(works).collect()))
}

/// A draft, with the cursor at a byte of one of its files.
struct Editing {
    draft: Draft,
    file: usize,
    cursor: usize,
}

impl FileStore for Editing {
    fn bytes(&self, path: &Path, most: u64) -> std::io::Result<Vec<u8>> {
        self.draft.bytes(path, most)
    }

    fn cursor(&self, path: &Path) -> Option<usize> {
        (self.draft.find(path) == Some(self.file)).then_some(self.cursor)
    }
}

pub fn complete(Cursor { draft, file, at }: Cursor) -> Result<Completion> {
    let none = Completion { from: at, words: Vec::new() };
    let Some(file) = draft.files.iter().position(|it| it.name == file) else { return Ok(none) };
    let (text, mut units) = (&draft.files[file].text, 0);
    let is_past = |letter: char| {
        units += letter.len_utf16();
        units > at
    };
    let (before, after) = text.split_at(text.find(is_past).unwrap_or(text.len()));
    let is_of_a_word = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == '-';
    // A dot parts a table's keys, but belongs to a name such as `my.determination`.
    let is_of_a_name = |letter: char| is_of_a_word(letter) || letter == '.';
    let in_text = (before.trim_end_matches(is_of_a_name), after.trim_start_matches(is_of_a_name));
    let (before, after) = (before.trim_end_matches(is_of_a_word), after.trim_start_matches(is_of_a_word));
    let is_header = before.rsplit('\n').next().is_some_and(|line| line.trim_start().starts_with('['));
    let quote = if is_header || after.trim_start().starts_with(['=', '.']) { "" } else { "\"" };
    // The word is taken out. Outside quotes, TOML then needs an empty pair in its place, and a new key needs a value.
    for ((start, after), syntax, quote) in
        [(in_text, "", ""), ((before, after), "\"\"", quote), ((before, after), "\"\" = 1", "")]
    {
        let (cursor, main) = (start.len() + syntax.len().min(1), &draft.main()?.name);
        let store = Editing { draft: draft.with_text(file, format!("{start}{syntax}{after}")), file, cursor };
        let scenario = Scenario::open(File::new(Arc::new(store), main), retort_built_in::ALL);
        let words = choices_at_blank(scenario.and_then(|scenario| scenario.matchup().map(drop)));
        if !words.is_empty() {
            let words = words.iter().map(|word| format!("{quote}{word}{quote}")).collect();
            return Ok(Completion { from: start.encode_utf16().count(), words });
        }
    }
    Ok(none)
}
