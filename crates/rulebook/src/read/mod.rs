//! Reads a rule file, and the scenario's numbers for it.

pub mod action;
pub mod cast;
pub mod endings;
pub mod script;
pub mod statement;

use retort_language::keys::{Keys, Name, Value};
use retort_language::{Result, limits};
use std::sync::{Mutex, PoisonError};

const KEYS: [&str; 14] = [
    "title", "about", "format", "sides", "words", "names", "rules", "side", "member", "state", "play", "endings",
    "levers", "policies",
];

/// A rule file, as far as it means anything without a scenario.
pub struct Book<'a> {
    pub keys: Keys<'a>,
    pub seats: Seats,
    pub contest: &'static str,
    pub step: &'static str,
    pub standing: &'static str,
    pub script: script::Script,
    pub endings: endings::Endings,
}

/// The sides that a scenario must have.
pub enum Seats {
    /// From so many to so many, which take turns to open.
    Count(usize, usize),
    /// These, which play in this order.
    Roles(Vec<Name>),
}

impl<'a> Book<'a> {
    pub fn read(keys: Keys<'a>) -> Result<Self> {
        only(keys, &KEYS)?;
        let (play, words) = (keys.key("play"), keys.key("words"));
        only(play, &["standing", "grade", "script"])?;
        only(words, &["contest", "step", "standing"])?;
        if !play.key("script").is_there() {
            let error = play.error("a rule system needs a `script`, under [play]");
            return Err(error.help("`retort new system` writes one"));
        }
        let word = |key: &str| {
            let word: String = words.key(key).read_if_there()?.unwrap_or_else(|| key.into());
            let is_plain = |c: char| c.is_alphanumeric() || " -'".contains(c);
            if word.trim().is_empty() || word.len() > limits::NAME_LENGTH || !word.chars().all(is_plain) {
                return Err(words.key(key).error("this must be a word or a few, of letters and digits"));
            }
            Ok(intern(word.trim()))
        };
        Ok(Self {
            keys,
            contest: word("contest")?,
            step: word("step")?,
            standing: word("standing")?,
            seats: seats(keys.key("sides"))?,
            script: script::read(play.key("script"))?,
            endings: endings::Endings::read(keys.key("endings"))?,
        })
    }
}

fn seats(keys: Keys) -> Result<Seats> {
    let help =
        "write sides = 1, sides = \"2..4\", or their keys in the order of play, as in sides = [\"hero\", \"rival\"]";
    let refuse =
        || keys.error(format!("a rule system must say how many sides it has, from 1 to {}", limits::SIDES)).help(help);
    let fits = |low, high| 1 <= low && low <= high && high <= limits::SIDES;
    if let Some(Value::List(_)) = keys.value() {
        let roles: Vec<Name> = keys.read()?;
        let are_distinct = || (0..roles.len()).all(|place| !roles[..place].contains(&roles[place]));
        return if fits(1, roles.len()) && are_distinct() { Ok(Seats::Roles(roles)) } else { Err(refuse()) };
    }
    let text: String = keys.read().map_err(|_| refuse())?;
    let (low, high) = text.split_once("..").unwrap_or((&text, &text));
    match (low.trim().parse(), high.trim().parse()) {
        (Ok(low), Ok(high)) if fits(low, high) => Ok(Seats::Count(low, high)),
        _ => Err(refuse()),
    }
}

/// A text for the players, if there is one here.
pub fn wording(keys: Keys, most: usize) -> Result<Option<String>> {
    let text = keys.read_if_there::<String>()?.map(|text| Vec::from_iter(text.split_whitespace()).join(" "));
    if text.as_ref().is_some_and(|it| !(1..=most).contains(&it.chars().count()) || it.contains(char::is_control)) {
        return Err(keys.error(format!("this must be plain text, of 1 to {most} characters")));
    }
    Ok(text)
}

/// Refuses all but a table that has only these keys, or nothing.
pub fn only(keys: Keys, known: &[&str]) -> Result<()> {
    for name in entries(keys)? {
        name.among("key", known).map_err(|error| keys.key(&name).blame(error))?;
    }
    Ok(())
}

/// The keys of a table that need not be there.
pub fn entries(keys: Keys) -> Result<Vec<Name>> {
    if let Some(other) = keys.value().filter(|value| !matches!(value, Value::Table(_))) {
        return Err(keys.error(format!("expected a table, found {}", other.describe())));
    }
    let names = keys.names();
    limits::check(names.len(), crate::limits::ENTRIES, "this table has more keys").map_err(|it| keys.blame(it))?;
    Ok(names)
}

/// An outline's words last as long as the program does. Each is kept once, however many scenarios use it.
pub fn intern(word: &str) -> &'static str {
    static KEPT: Mutex<Vec<&str>> = Mutex::new(Vec::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let place = kept.binary_search(&word).unwrap_or_else(|place| {
        kept.insert(place, String::leak(word.into()));
        place
    });
    kept[place]
}
