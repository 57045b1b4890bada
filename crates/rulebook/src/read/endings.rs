//! `[endings]`: a sentence for each grade and each outcome.

use super::{entries, wording};
use crate::limits::SENTENCE;
use retort_engine::game::Outcome;
use retort_language::keys::{Keys, Name, around_cursor};
use retort_language::{Error, Result};

const OUTCOMES: [&str; 3] = ["win", "lose", "tie"];
const FIELDS: [&str; 3] = ["winner", "loser", "grade"];

pub struct Endings(Vec<(Name, String)>);

impl Endings {
    pub fn read(keys: Keys) -> Result<Self> {
        let read = |key: Name| {
            if around_cursor(keys.key(&key)).is_some_and(|(before, _)| before.ends_with('{')) {
                return Err(Error::unknown("name", "", FIELDS));
            }
            let (keys, text) = (keys.key(&key), wording(keys.key(&key), SENTENCE)?.unwrap_or_default());
            for field in text.split('{').skip(1).map(|rest| rest.split_once('}').map_or("", |(field, _)| field)) {
                if !FIELDS.contains(&field) {
                    let help = "an ending's sentence may have {winner}, {loser} and {grade}; for more, use `say`";
                    return Err(keys.blame(Error::unknown("name", field, FIELDS).help(help)));
                }
            }
            Ok((key, text))
        };
        entries(keys)?.into_iter().map(read).collect::<Result<_>>().map(Self)
    }

    /// The grade's sentence, or else the outcome's. `sides` are their names.
    pub fn sentence(&self, outcome: Outcome, grade: Option<&str>, sides: &[&str]) -> Option<String> {
        let word = match outcome {
            Outcome::Win { .. } => "win",
            Outcome::Failure => "lose",
            Outcome::Tie => "tie",
            _ => return None,
        };
        let of_grade = self.0.iter().find(|(key, _)| grade.is_some_and(|grade| names(key, grade)));
        let (_, text) = of_grade.or_else(|| self.0.iter().find(|(key, _)| key.is(word)))?;
        let losers = (0..sides.len()).filter(|side| outcome.winner() != Some(*side)).map(|side| sides[side]);
        let values = [
            outcome.winner().map_or("nobody", |side| sides[side]).into(),
            Vec::from_iter(losers).join(" and "),
            grade.unwrap_or("none").to_owned(),
        ];
        let mut parts = text.split('{');
        let first = parts.next().unwrap_or_default().to_owned();
        Some(parts.filter_map(|part| part.split_once('}')).fold(first, |all, (field, rest)| {
            all + FIELDS.iter().position(|it| *it == field).map_or("", |place| &values[place]) + rest
        }))
    }

    /// The keys that look like a mistake. One that is a number may be a grade that only other scenarios reach.
    pub fn unused<'a>(&'a self, grades: &'a [&str]) -> impl Iterator<Item = &'a Name> {
        let is_known = |key: &Name| OUTCOMES.iter().any(|it| key.is(it)) || grades.iter().any(|it| names(key, it));
        self.0.iter().map(|(key, _)| key).filter(move |key| !is_known(key) && !key.folded().contains(char::is_numeric))
    }
}

/// Keys ignore hyphens, so beside a key `1` the grade -1 is written `minus_1`.
fn names(key: &Name, grade: &str) -> bool {
    match grade.strip_prefix('-') {
        Some(size) => key.as_str() == grade || key.is(&format!("minus {size}")),
        None => key.is(grade) && !key.as_str().starts_with('-'),
    }
}
