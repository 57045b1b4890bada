//! An error, as the page shows it.

use retort_language::Error;
use retort_language::error::Details;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
pub struct Problem {
    message: String,
    /// The cure, without the list of choices.
    help: Option<String>,
    /// The words that would do, if one is not known.
    choices: Vec<String>,
    place: Option<Place>,
}

/// Offsets count UTF-16 units, as the editor does.
#[derive(Serialize, JsonSchema)]
struct Place {
    file: String,
    line: usize,
    from: usize,
    to: usize,
}

impl Problem {
    pub fn of(error: &Error) -> Self {
        let Details { help, place, choices, .. } = Details::of(error);
        let place = place.as_ref().filter(|place| place.source.name != retort_language::keys::BUILT_IN).map(|place| {
            let before = |at: usize| &place.source.text[..place.source.text.floor_char_boundary(at)];
            let [from, to] = [place.span.start, place.span.end].map(|at| before(at).encode_utf16().count());
            Place { file: place.source.name.clone(), line: place.line(), from, to }
        });
        let list = format!("he choices are: {}", choices.join(", "));
        let help = help
            .as_deref()
            .map(|help| help.strip_suffix(&list).map_or(help, |cure| cure.trim_end_matches([' ', 'T', 't'])));
        // Commands and flags are no help on the page.
        let is_useful = |clause: &&str| !clause.contains("`retort ") && !clause.contains(" --");
        let help = help.map(|help| Vec::from_iter(help.split("; ").filter(is_useful)).join("; "));
        let help = help.filter(|help| !help.is_empty());
        Self { message: error.message().into(), help, choices: choices.clone(), place }
    }
}
