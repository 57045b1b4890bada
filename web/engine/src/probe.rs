//! Which words fit somewhere. The checker is given a word that cannot, and its refusal lists those that do.

use crate::draft::Draft;
use retort_language::Result;
use retort_play::Scenario;
use retort_play::levers::setting;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const NONSENSE: &str = "zqxjzqxj";

#[derive(Deserialize, JsonSchema)]
pub struct ChoicesAt {
    draft: Draft,
    path: Vec<String>,
    of: Part,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Part {
    /// The keys that the table there could gain.
    Key,
    Value,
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

fn offered(scenario: Result<Scenario>) -> Vec<String> {
    let refusal = scenario.and_then(|scenario| scenario.matchup()).err();
    let choices = refusal.as_ref().and_then(|error| error.choices()).filter(|(word, _)| word.contains(NONSENSE));
    choices.map(|(_, choices)| choices.clone()).unwrap_or_default()
}

pub fn values_at(scenario: &Scenario, path: &[&str]) -> Vec<String> {
    offered(scenario.with(&[setting(path, NONSENSE)]))
}

pub fn choices(ChoicesAt { draft, path, of }: ChoicesAt) -> Result<Vec<String>> {
    let Ok(scenario) = draft.scenario() else { return Ok(Vec::new()) };
    let path = Vec::from_iter(path.iter().map(String::as_str));
    if let Part::Value = of {
        return Ok(values_at(&scenario, &path));
    }
    let mut fitting = offered(scenario.with(&[setting(&[&path[..], &[NONSENSE]].concat(), 1)]));
    let _unreadable = scenario.read(|_, keys| {
        let table = path.iter().fold(keys, |keys, key| keys.key(key));
        fitting.retain(|key| !table.key(key).is_there());
        Ok(())
    });
    Ok(fitting)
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
    let after = after.trim_start_matches(is_of_a_word);
    // A dot parts a table's keys, but belongs to a name such as `my.determination`.
    let starts = [before.trim_end_matches(|it| is_of_a_word(it) || it == '.'), before.trim_end_matches(is_of_a_word)];
    for (is_whole, start) in [true, false].into_iter().zip(starts) {
        if is_whole && start.ends_with('[') {
            continue;
        }
        for (quote, ending) in [("", ""), ("", " = 1"), ("\"", "")] {
            let words =
                offered(draft.with_text(file, format!("{start}{quote}{NONSENSE}{quote}{ending}{after}")).scenario());
            if !words.is_empty() {
                let words = words.iter().map(|word| format!("{quote}{word}{quote}")).collect();
                return Ok(Completion { from: start.encode_utf16().count(), words });
            }
        }
    }
    Ok(none)
}
