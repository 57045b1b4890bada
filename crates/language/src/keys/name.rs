//! Keys and words as people type them.

use crate::{Error, Result, limits};
use schemars::JsonSchema;
use serde::Deserialize;
use std::cmp::Ordering;
use std::fmt;
use unicode_normalization::UnicodeNormalization;

/// A key or a word. It prints as typed, but `Red Herring`, `red-herring` and `red_herring` are equal.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(from = "String")]
#[schemars(inline)]
pub struct Name {
    typed: String,
    folded: String,
}

/// The one spelling that stands for all: lower case, with `_` between words.
pub fn fold(text: &str) -> String {
    if is_folded(text) {
        return text.into();
    }
    let lower = text.nfkc().collect::<String>().to_lowercase();
    let words = lower.split(|c: char| c.is_whitespace() || "_-‐‑–()".contains(c));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

/// Most keys need no folding, and a sweep reads thousands for each cell.
fn is_folded(text: &str) -> bool {
    text.split('_').all(|word| !word.is_empty() && word.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9')))
}

/// The dotted path to some keys, as `--set` takes it.
pub fn path_of<S: AsRef<str>>(keys: impl IntoIterator<Item = S>) -> String {
    let quote = |key: &str| match (key.contains(['.', '=']) || key.starts_with(['"', '\'']), key.contains('"')) {
        (false, _) => key.to_owned(),
        (true, true) if !key.contains('\'') => format!("'{key}'"),
        (true, _) => format!("\"{}\"", key.replace('\\', "\\\\").replace('"', "\\\"")),
    };
    keys.into_iter().map(|key| quote(key.as_ref())).collect::<Vec<_>>().join(".")
}

impl Name {
    /// The name as it was typed.
    pub fn as_str(&self) -> &str {
        &self.typed
    }

    pub fn folded(&self) -> &str {
        &self.folded
    }

    pub fn is(&self, word: &str) -> bool {
        self.folded == word || (!is_folded(word) && self.folded == fold(word))
    }

    /// Where this name stands among `known`. `what` is its kind, for the error.
    #[inline(never)]
    pub fn among<S: AsRef<str>>(&self, what: &str, known: impl IntoIterator<Item = S>) -> Result<usize> {
        let mut passed = Vec::new();
        for word in known {
            if self.is(word.as_ref()) {
                return Ok(passed.len());
            }
            passed.push(word);
        }
        Err(Error::unknown(what, &self.typed, passed))
    }

    /// Refuses a name for a side or a tactic that a policy or a key already uses for something else.
    pub fn check_free(&self, what: &str) -> Result<()> {
        if ["any", "best", "resign", "alternate"].contains(&self.folded()) {
            let message = format!("`{self}` cannot name {what}: the word has a meaning of its own");
            return Err(Error::bad_input(message).help("choose another key"));
        }
        Ok(())
    }

    pub fn check_length(&self) -> Result<()> {
        if self.folded.is_empty() || self.typed.chars().count() > limits::NAME_LENGTH {
            let message = format!("a key must have a word in it, and the limit is {} characters", limits::NAME_LENGTH);
            return Err(Error::bad_input(message));
        }
        Ok(())
    }
}

impl From<String> for Name {
    fn from(typed: String) -> Self {
        Self::from(typed.as_str())
    }
}

impl From<&str> for Name {
    fn from(typed: &str) -> Self {
        Self { folded: fold(typed), typed: if typed.is_ascii() { typed.into() } else { typed.nfc().collect() } }
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.typed
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.typed)
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.folded == other.folded
    }
}

impl Eq for Name {}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.folded.cmp(&other.folded)
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
