//! What a line of a policy does: a move, a script of several, or a mix of either.

use super::statement;
use retort_language::keys::fold;
use retort_language::parse::Term;
use retort_language::{Error, Result};

const HELP: &str = "write `mix point = 2, feint = 1`, or for whole scripts `mix point, feint = 2; feint, point = 1`";

/// A move or a script, with its weight if it is part of a mix.
pub struct Entry {
    /// Folded.
    pub moves: Vec<String>,
    pub weight: Option<Term>,
}

/// There is one entry, unless it is a mix. A text that ends in a blank is that blank alone.
pub fn read(text: &str) -> Result<Vec<Entry>> {
    if text.is_empty() || text.ends_with(' ') {
        return Ok(vec![Entry { moves: vec![String::new()], weight: None }]);
    }
    let is_mix = text.contains('=');
    let (text, mut depth) = (text.strip_prefix("mix ").filter(|_| is_mix).unwrap_or(text), 0);
    let parts = text.split(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0 && (c == ',' || c == ';')
    });
    let (mut entries, mut moves) = (Vec::new(), Vec::new());
    for part in parts.filter(|part| !part.trim().is_empty()) {
        let (name, weight) = part.split_once('=').map_or((part, None), |(name, weight)| (name, Some(weight)));
        moves.push(fold(name));
        if let Some(weight) = weight {
            let weight = statement::term(weight).map_err(|error| error.help(HELP))?;
            entries.push(Entry { moves: std::mem::take(&mut moves), weight: Some(weight) });
        }
    }
    match moves.last() {
        Some(last) if is_mix => Err(Error::bad_input(format!("`{}` has no weight", last.replace('_', " "))).help(HELP)),
        Some(_) => Ok(vec![Entry { moves, weight: None }]),
        None if is_mix => Ok(entries),
        None => Err(Error::bad_input("a line starts with a move")),
    }
}
