//! Says what to do about text that is not TOML.

use crate::Error;
use crate::error::{Place, Source};
use std::sync::Arc;

pub fn explain(error: &toml::de::Error, source: &Arc<Source>) -> Error {
    let span = error.span().unwrap_or(0..0);
    let (before, after) = source.text.split_at_checked(span.start).unwrap_or(("", &source.text));
    let line = format!("{}{}", before.rsplit('\n').next().unwrap_or(""), after.lines().next().unwrap_or(""));
    let refusal = Place { source: source.clone(), span }.error(format!("this is not valid TOML: {}", error.message()));
    cure(&line, error.message()).into_iter().fold(refusal, Error::help)
}

fn cure(line: &str, complaint: &str) -> Option<&'static str> {
    let (has_lone_cr, line) = (line.trim_end().contains('\r'), line.split('#').next().unwrap_or(""));
    let decimal_comma = |w: &[u8]| w[0].is_ascii_digit() && w[1] == b',' && w[2].is_ascii_digit();
    Some(if complaint.contains("duplicate") {
        "each key, and each [table], may be given only once"
    } else if has_lone_cr {
        "its lines end in a lone CR, as on Macs before 2001: save it with LF or CRLF line ends"
    } else if line.trim_start().starts_with("```") {
        "this line is a Markdown fence, copied along with the scenario: delete it, and the one at the end"
    } else if complaint.contains("recurs") {
        "tables and lists are nested past the limit"
    } else if line.contains(['“', '”', '‘', '’', '„', '«', '»']) {
        "this line has curly quotes, as word processors type them: use straight ones (\")"
    } else if line.contains(['\u{a0}', '\u{202f}', '\u{200b}', '\u{feff}', '\u{3000}']) {
        "this line has a no-break or invisible space, as web pages give: retype its spaces"
    } else if line.contains(['−', '–', '—']) {
        "this line has a typographic dash: for a minus, type a plain hyphen (-)"
    } else if line.as_bytes().windows(3).any(decimal_comma) {
        "a number has a comma in it: write 1.5 for one and a half, and 1500 for fifteen hundred"
    } else if line.contains('\\') {
        "a backslash has a meaning between double quotes: write a path with / or between 'single quotes'"
    } else if line.contains('%') && !line.contains('"') {
        "a percentage needs quotes, as in \"50%\""
    } else if line.contains(':') && !line.contains('=') {
        "write `key = value`, with = in place of the colon"
    } else if complaint.contains("key") || line.trim_start().starts_with('[') {
        "a key with spaces, brackets or accents needs quotes, as in \"Knowledge (History)\" = 5"
    } else if complaint.contains("string") {
        "text goes between straight double quotes, as in policy = \"measured\""
    } else {
        return None;
    })
}
