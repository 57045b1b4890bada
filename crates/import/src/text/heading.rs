//! The name at the top of a stat block, which is the one thing that line breaks bear on.

use super::{pattern, unbroken};

/// The last line of `before`, with the lines above it that were only broken off by wrapping. `whole` is the text
/// that it stands in, which shows how wide a line can be.
pub(crate) fn name_at_end_of(before: &str, whole: &str) -> String {
    let lines = whole.lines().map(str::trim).filter(|line| line.contains(' '));
    let width = lines.map(|line| line.chars().count()).max().unwrap_or(0);
    let mut lines = before.trim_end_matches(|c: char| c.is_whitespace() || "([,;:-".contains(c)).lines().rev();
    let mut name = lines.next().unwrap_or_default().trim().to_owned();
    for line in lines.map(str::trim).take(4).take_while(|line| !line.is_empty()) {
        let first_word = name.split_inclusive([' ', '-']).next().unwrap_or_default().trim();
        let was_full = line.chars().count() + 1 + first_word.chars().count() > width;
        let is_open = name.matches(')').count() > name.matches('(').count();
        // A wide line is the end of some prose, not the start of a name.
        if !(is_open || (was_full && width < 50 && !line.contains(|c: char| c == '.' || c.is_ascii_digit()))) {
            break;
        }
        name = unbroken(&format!("{line}\n{name}"));
    }
    // Where all the breaks were lost, a name follows the sentence or the page's title that came before it.
    let name = unbroken(&name);
    let name = pattern!(r"[a-z]{4}[.!?]\s").split(&name).last().filter(|_| name.len() > 50).unwrap_or(&name);
    let words: Vec<&str> = name.split(' ').collect();
    let (title, rest) = words.split_at(words.len() / 2);
    if title == rest && title.len() > 1 { rest.join(" ") } else { name.into() }
}
