//! An error, as the page shows it.

use retort_language::Error;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
pub struct Problem {
    message: String,
    help: Option<String>,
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
        let (help, place) = error.help_and_place();
        let place = place.filter(|place| place.source.name != retort_language::keys::BUILT_IN).map(|place| {
            let before = |at: usize| &place.source.text[..place.source.text.floor_char_boundary(at)];
            let [from, to] = [place.span.start, place.span.end].map(|at| before(at).encode_utf16().count());
            Place {
                file: place.source.name.clone(),
                line: before(place.span.start).matches('\n').count() + 1,
                from,
                to,
            }
        });
        Self { message: error.message().into(), help: help.map(String::from), place }
    }
}
