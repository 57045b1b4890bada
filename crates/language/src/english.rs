//! Plurals and capitals, for sentences that are built round a designer's own words.

/// Those that a game might call a step or a contest, and that no rule below gives.
const IRREGULAR: [(&str, &str); 8] = [
    ("die", "dice"),
    ("echo", "echoes"),
    ("epoch", "epochs"),
    ("half", "halves"),
    ("life", "lives"),
    ("quiz", "quizzes"),
    ("series", "series"),
    ("veto", "vetoes"),
];

/// "pitches", "parries", "parleys", "duels of wits".
pub fn plural(noun: &str) -> String {
    let end = [" of ", " at ", " in ", " for "].iter().filter_map(|link| noun.find(link)).min();
    let (head, rest) = noun.split_at(end.unwrap_or(noun.len()));
    let is_last_word =
        |word: &str| head.strip_suffix(word).is_some_and(|before| !before.ends_with(char::is_alphabetic));
    let (old, new) = match IRREGULAR.iter().find(|(word, _)| is_last_word(word)) {
        Some(forms) => *forms,
        None if head.ends_with("sis") => ("is", "es"),
        None if ["s", "x", "z", "ch", "sh"].iter().any(|end| head.ends_with(end)) => ("", "es"),
        None if head.strip_suffix('y').is_some_and(|stem| !stem.ends_with(['a', 'e', 'o'])) => ("y", "ies"),
        None => ("", "s"),
    };
    format!("{}{new}{rest}", &head[..head.len() - old.len()])
}

pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Text that may start with a side's key, or have a name such as "The party" inside it, with its capitals put right.
/// A path, or a setting such as `rules.dice`, stays as it must be typed.
pub fn sentence(text: &str) -> String {
    let mut parts = text.split(" The ");
    let first = parts.next().unwrap_or_default().to_owned();
    let text = parts.fold(first, |before, after| {
        let is_inside = before.ends_with(|c: char| c.is_alphanumeric() || c == ',' || c == ';');
        format!("{before} {} {after}", if is_inside && after.starts_with(char::is_lowercase) { "the" } else { "The" })
    });
    let first_word = text.split(' ').next().unwrap_or_default().trim_end_matches('.');
    if first_word.contains(['.', '=', '/']) { text } else { capital(&text) }
}

#[cfg(test)]
mod tests;
