//! Stat blocks as people copy them: out of web pages, PDFs, forums and notes.

mod decode;
mod heading;
mod plain;
mod skill_line;

pub(crate) use decode::decode;
pub(crate) use heading::name_at_end_of;
pub(crate) use plain::plain;
pub(crate) use skill_line::{Entry, SkillNames, outside_brackets, quoting};

use crate::character::number;
use crate::limits;
use regex_lite::Regex;
use retort_language::{Error, Result};

/// A regular expression that is compiled once. Each takes time in proportion to the text.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| $crate::text::compiled($source));
        &*PATTERN
    }};
}
pub(crate) use pattern;

pub(crate) fn compiled(source: &str) -> Regex {
    Regex::new(source).expect("the patterns are sound")
}

/// What the first brackets of a pattern match.
pub(crate) fn captured<'a>(pattern: &Regex, text: &'a str) -> Option<&'a str> {
    Some(pattern.captures(text)?.get(1)?.as_str())
}

/// The number that a pattern's first brackets match, which a stat block must have.
pub(crate) fn needed(pattern: &Regex, text: &str, what: &str, max: i32) -> Result<i32> {
    number(&captured(pattern, text).ok_or_else(|| lacks(what))?.replace(',', ""), what, max)
}

/// On one line, so that nothing depends on where the lines were broken.
pub(crate) fn unbroken(text: &str) -> String {
    pattern!(r"([A-Za-z]-)\n+").replace_all(text, "$1").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Cuts a text at the start of each stat block. Each piece is what comes before a start, and what follows it.
pub(crate) fn blocks<'a>(text: &'a str, starts: &[usize]) -> Result<Vec<(&'a str, &'a str)>> {
    check_count(starts.len())?;
    let edges: Vec<usize> = [0].iter().chain(starts).copied().chain([text.len()]).collect();
    Ok(edges.windows(3).map(|edges| (&text[edges[0]..edges[1]], &text[edges[1]..edges[2]])).collect())
}

pub(crate) fn check_count(characters: usize) -> Result<()> {
    retort_language::limits::check(characters, limits::CHARACTERS, "it has more characters")
}

/// The first bytes of a text, up to a character's end.
pub(crate) fn start(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// The error for a stat block that lacks something.
pub(crate) fn lacks(what: &str) -> Error {
    Error::bad_input(format!("the stat block is cut short or damaged: it lacks {what}"))
        .help("copy all of it again, or type in what is missing")
}
