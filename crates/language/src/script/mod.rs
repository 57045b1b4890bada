//! The policy language: priority lists of `action if condition`. A rule system brings its own actions and names.

mod check;
mod condition;
mod effect;
mod expr;
mod functions;
mod known;
#[cfg(test)]
mod tests;

pub use crate::parse::Change;
pub use check::{Checker, Scope, Type, Typed};
pub use condition::Condition;
pub use effect::{Act, Effect, Effects};
pub use expr::{Expr, Range, Span};

use crate::keys::{Keys, Name, around_cursor, vars_of};
use crate::parse::Parser;
use crate::{Result, limits};

/// The policies that every system has, and that no script defines.
pub const EXPERT: &str = "expert";
pub const SKILLED: &str = "skilled";
/// The script that every system has.
pub const MEASURED: &str = "measured";
/// The key that says who plays for a side that names no policy.
pub const DEFAULT_POLICY_KEY: &str = "default_policy";

/// What kind of value a name in a condition has.
#[derive(Clone, Copy)]
pub enum Kind {
    Number,
    /// A percentage, held as a whole number out of `per`.
    Chance {
        per: i64,
    },
    /// Held as 0 or 1.
    Flag,
    /// Held as a place in the vocabulary's `words`.
    Word,
}

/// Declares a system's facts once: the enum `Fact`, `Fact::ALL`, and `NAMES` for a [`Vocabulary`].
#[macro_export]
macro_rules! facts {
    ($($fact:ident = $name:literal: $kind:expr,)*) => {
        #[derive(Clone, Copy, PartialEq)]
        pub enum Fact { $($fact),* }

        impl Fact {
            pub const ALL: [Self; NAMES.len()] = [$(Self::$fact),*];
        }

        pub const NAMES: [(&str, $crate::script::Kind); [$($name),*].len()] = [$(($name, $kind)),*];
    };
}
pub use facts;

/// The words that conditions may compare with a member's key. A key such as `2` or `or` keeps its usual meaning.
pub fn words_for<'a>(keys: impl Iterator<Item = &'a Name>) -> Vec<String> {
    let is_word = |key: &&str| key.starts_with(char::is_alphabetic) && !["and", "or", "not"].contains(key);
    let mut words: Vec<String> = keys.map(Name::folded).filter(is_word).map(Into::into).collect();
    words.dedup();
    words
}

/// The names that conditions may use in one list.
pub struct Vocabulary<'a> {
    pub list: &'static str,
    /// At most 64. A condition is evaluated on their values, in this order.
    pub facts: &'a [(&'a str, Kind)],
    /// The facts that mean nothing in this list.
    pub absent: &'a [usize],
    /// Folded names that a `Kind::Word` may be compared with.
    pub words: &'a [String],
}

pub struct Line<A> {
    pub action: A,
    pub condition: Condition,
    /// Its place among all the lines of its policy, for `Watcher::line_fired`.
    pub number: usize,
}

/// A line as it was written.
#[derive(Clone, Debug)]
pub struct ScriptLine {
    pub list: &'static str,
    pub text: String,
    pub is_built_in: bool,
}

/// A line cut at its `if`, in lower case, with one space between words.
pub struct SplitLine<'a> {
    pub action: String,
    pub condition: Option<String>,
    pub number: usize,
    pub keys: Keys<'a>,
}

/// Gathers the lists of one policy.
pub struct PolicyReader<'a> {
    pub name: String,
    pub keys: Keys<'a>,
    /// `expert` or `skilled`, if that is what the side has chosen.
    pub learner: Option<&'static str>,
    pub lines: Vec<ScriptLine>,
    /// Some list leaves whatever its lines do not decide to `skilled`. Then so does any list that is not written.
    pub ends_in_skilled: bool,
    /// The lists that are written and do not.
    pub whole_lists: Vec<&'static str>,
}

impl<'a> PolicyReader<'a> {
    /// The policy called `name` in a scenario's keys.
    pub fn new(scenario: Keys<'a>, name: &Name) -> Self {
        let (keys, (learner, lines, ends_in_skilled, whole_lists)) =
            (scenario.key("policies").key(name), Default::default());
        Self { name: name.to_string(), keys, learner, lines, ends_in_skilled, whole_lists }
    }

    /// The policy that a side has chosen from `known`. For a learner, it reads the lines of `measured`.
    pub fn of_side<'n>(scenario: Keys<'a>, side: Keys, known: impl Iterator<Item = &'n Name>) -> Result<Self> {
        let named = [side.key("policy"), scenario.key(DEFAULT_POLICY_KEY)].into_iter().find(|keys| keys.is_there());
        let known: Vec<&str> = known.map(Name::as_str).chain([EXPERT, SKILLED]).collect();
        let find = |keys: Keys| keys.read::<Name>()?.among("policy", &known).map_err(|error| keys.blame(error));
        let place = named.map_or(Ok(known.len() - 1), find)?;
        let learner = (place + 2).checked_sub(known.len()).map(|place| [EXPERT, SKILLED][place]);
        let script = if learner.is_some() { MEASURED } else { known[place] };
        Ok(Self { name: known[place].into(), learner, ..Self::new(scenario, &script.into()) })
    }

    /// Parses and checks one list. `action` is given the lower-case words before the `if`.
    pub fn list<A>(&mut self, vocabulary: &Vocabulary, action: impl Fn(&[&str]) -> Result<A>) -> Result<Vec<Line<A>>> {
        let mut lines = Vec::new();
        for SplitLine { action: words, condition, number, keys } in self.split_lines(vocabulary.list)? {
            let action = action(&Vec::from_iter(words.split(' '))).map_err(|error| keys.blame(error))?;
            let condition = condition.map_or(Ok(Condition::default()), |text| read_condition(&text, vocabulary, keys));
            lines.push(Line { action, condition: condition.map_err(|error| keys.blame(error))?, number });
        }
        Ok(lines)
    }

    pub fn split_lines(&mut self, list: &'static str) -> Result<Vec<SplitLine<'a>>> {
        let keys = self.keys.key(list);
        let mut texts: Vec<String> = keys.read_if_there()?.unwrap_or_default();
        let is_skilled =
            |text: &str| text.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case(SKILLED));
        if texts.pop_if(|last| last.trim().eq_ignore_ascii_case(SKILLED)).is_some() {
            self.ends_in_skilled = true;
        } else if keys.is_there() {
            self.whole_lists.push(list);
        }
        if let Some(index) = texts.iter().position(|text| is_skilled(text)) {
            let error = keys.item(index).error("`skilled` can only be a list's last line, with no condition");
            return Err(error.help("it decides whatever the lines above it do not"));
        }
        let lines = self.lines.len() + texts.len();
        limits::check(lines, limits::SCRIPT_LINES, "this policy has more lines").map_err(|it| keys.blame(it))?;
        let read = |(index, text): (usize, String)| {
            let line = split(&text, self.lines.len(), keys.item(index));
            self.lines.push(ScriptLine { list, text, is_built_in: keys.is_built_in() });
            line
        };
        texts.into_iter().enumerate().map(read).collect()
    }
}

/// A line that has the cursor ends there, in a blank: the action's last word, or else the whole condition.
fn split<'a>(text: &str, number: usize, keys: Keys<'a>) -> Result<SplitLine<'a>> {
    let before_cursor = around_cursor(keys).map(|(before, _)| before);
    let lower = before_cursor.unwrap_or(text).to_lowercase().replace("if(", "if (");
    let words = Vec::from_iter(lower.split_whitespace().chain(before_cursor.map(|_| "")));
    let split = words.iter().position(|word| *word == "if").unwrap_or(words.len());
    if split == 0 {
        return Err(keys.error("a line starts with its action, and then may have `if` and a condition"));
    }
    let condition = words.get(split + 1..).map(|words| before_cursor.map_or(words.join(" "), |_| String::new()));
    Ok(SplitLine { action: words[..split].join(" "), condition, number, keys })
}

pub fn read_condition(text: &str, vocabulary: &Vocabulary, keys: Keys) -> Result<Condition> {
    let term = Parser::new(text, vocabulary.words)?.whole()?;
    Checker(&mut known::Facts { vocabulary, vars: vars_of(keys) }).flag(&term).map(Condition::new)
}
