//! Which keys a table can gain.

use crate::draft::Draft;
use crate::edit::add;
use retort_language::Result;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
pub struct Adding {
    draft: Draft,
    path: Vec<String>,
    /// The keys to try. With none, the checker is asked for them.
    keys: Vec<String>,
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
