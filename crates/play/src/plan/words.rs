//! What a rule system offers to write lines with: actions and facts, each as a script has it and as a player would.

use super::{Rule, Test};
use crate::state::{Move, Position};
use retort_engine::game::Game;
use std::ops::RangeInclusive;

#[derive(Clone)]
pub struct Phrase {
    /// In a script.
    pub text: String,
    /// Aloud, with no capital or full stop.
    pub says: String,
}

/// A game's own types, or the hidden ones that the search works on.
pub trait Types {
    type Position;
    type Move;
}

impl<G: Game> Types for G {
    type Position = G::Position;
    type Move = G::Move;
}

pub(crate) struct Erased;

impl Types for Erased {
    type Position = Position;
    type Move = Move;
}

/// One kind of decision.
pub struct Choice<'a, G: Types> {
    pub list: &'static str,
    /// The first is what a script does if no line is taken. It gives a move at these decisions, and at no others.
    pub actions: Vec<Action<'a, G>>,
    /// A player must be able to tell each from her sheet and the dice. Of two that serve alike, the earlier is used.
    pub facts: Vec<Fact<'a, G>>,
}

type Makes<'a, G> = dyn Fn(&<G as Types>::Position) -> Option<<G as Types>::Move> + Sync + 'a;
type Reads<'a, G> = dyn Fn(&<G as Types>::Position, <G as Types>::Move) -> i32 + Sync + 'a;

pub struct Action<'a, G: Types> {
    /// Its text may end in a condition. With no text, no line can name it.
    pub(crate) phrase: Phrase,
    pub(crate) makes: Box<Makes<'a, G>>,
}

pub struct Fact<'a, G: Types> {
    /// It has thresholds. Otherwise it is only ever equal to a value, or not.
    pub(crate) is_ordered: bool,
    /// Its value for a line that would make this move.
    pub(crate) reads: Box<Reads<'a, G>>,
    pub(crate) phrase: Box<dyn Fn(Test) -> Phrase + Sync + 'a>,
}

/// A secret choice. Its plan is to draw each action as often as the strong player takes it.
pub struct Mix {
    /// The list that takes a `mix` line. With none, `mix` is a table of the policy.
    pub list: Option<&'static str>,
    /// Each action's text, with the counters of its use.
    pub actions: Vec<(String, Vec<usize>)>,
}

impl Phrase {
    pub fn new(text: impl Into<String>, says: impl Into<String>) -> Self {
        Self { text: text.into(), says: says.into() }
    }

    fn threshold(name: &str, subject: &str, test: Test, unit: &str) -> Self {
        let ((sign, way), value) = (if test.holds(i32::MAX) { (">=", "more") } else { ("<=", "less") }, test.value());
        Self::new(format!("{name} {sign} {value}{unit}"), format!("{subject} {value}{unit} or {way}"))
    }
}

impl<'a, G: Types> Action<'a, G> {
    /// `makes` gives the move that a line with this action would make, if it is legal.
    pub fn new(
        text: impl Into<String>,
        says: impl Into<String>,
        makes: impl Fn(&G::Position) -> Option<G::Move> + Sync + 'a,
    ) -> Self {
        Self { phrase: Phrase::new(text, says), makes: Box::new(makes) }
    }
}

impl<'a, G: Types> Fact<'a, G> {
    /// `subject` goes before "3 or more".
    pub fn number(name: &str, subject: &str, reads: impl Fn(&G::Position, G::Move) -> i32 + Sync + 'a) -> Self {
        let (name, subject) = (name.to_owned(), subject.to_owned());
        let phrase = move |test| Phrase::threshold(&name, &subject, test, "");
        Self { is_ordered: true, reads: Box::new(reads), phrase: Box::new(phrase) }
    }

    /// The same for a whole percentage, rounded down.
    pub fn percent(name: &str, subject: &str, reads: impl Fn(&G::Position, G::Move) -> i32 + Sync + 'a) -> Self {
        let (name, subject) = (name.to_owned(), subject.to_owned());
        let phrase = move |test| match test {
            Test::AtMost(it) => Phrase::new(format!("{name} < {}%", it + 1), format!("{subject} under {}%", it + 1)),
            _ => Phrase::threshold(&name, &subject, test, "%"),
        };
        Self { is_ordered: true, reads: Box::new(reads), phrase: Box::new(phrase) }
    }

    /// The same, where some tests have words of their own.
    pub fn saying(self, says: impl Fn(Test) -> Option<String> + Sync + 'a) -> Self {
        let usual = self.phrase;
        let phrase = move |test| says(test).map_or_else(|| usual(test), |says| Phrase { says, ..usual(test) });
        Self { phrase: Box::new(phrase), ..self }
    }

    /// `says` is for no, and for yes.
    pub fn flag(name: &str, says: [&str; 2], reads: impl Fn(&G::Position, G::Move) -> i32 + Sync + 'a) -> Self {
        let phrases = [Phrase::new(format!("not {name}"), says[0]), Phrase::new(name, says[1])];
        let phrase = move |test: Test| phrases[usize::from(test.holds(1))].clone();
        Self { is_ordered: true, reads: Box::new(reads), phrase: Box::new(phrase) }
    }

    /// A place among `words`, or below 0 for none. `subject` goes before the word, or before "not".
    pub fn word(
        name: &str,
        subject: &str,
        words: Vec<Phrase>,
        reads: impl Fn(&G::Position, G::Move) -> i32 + Sync + 'a,
    ) -> Self {
        let (name, subject, count) = (name.to_owned(), subject.to_owned(), words.len() as i32);
        let phrase = move |test: Test| {
            let it = test.value();
            let ((sign, not), Phrase { text, says }) =
                (if test == Test::Is(it) { ("==", "") } else { ("!=", " not") }, &words[it as usize]);
            Phrase::new(format!("{name} {sign} {text}"), format!("{subject}{not} {says}"))
        };
        let reads = move |at: &G::Position, chosen| Some(reads(at, chosen)).filter(|it| *it < count).unwrap_or(-1);
        Self { is_ordered: false, reads: Box::new(reads), phrase: Box::new(phrase) }
    }

    /// A script's `chance`, said as the roll that is needed. `chance` gives that of each of the `rolls` or more, and
    /// `reads` that of the line's check, both out of `ways`.
    pub fn needed(
        rolls: RangeInclusive<i32>,
        (chance, ways): (impl Fn(i32) -> i32, i32),
        reads: impl Fn(&G::Position, G::Move) -> i32 + Sync + 'a,
    ) -> Self {
        let (least, most, chances) = (*rolls.start(), *rolls.end(), Vec::from_iter(rolls.map(chance)));
        let percents =
            Vec::from_iter(chances.iter().map(|it| (i64::from(*it) * 10_000 / i64::from(ways)) as f64 / 100.0));
        let percent = move |roll: i32| percents[(roll.clamp(least, most) - least) as usize];
        let phrase = move |test| match test {
            Test::AtMost(roll) if roll >= most => Phrase::new("chance > 0%", "some roll would do"),
            Test::AtMost(roll) => {
                Phrase::new(format!("chance >= {}%", percent(roll)), format!("the roll it needs is {roll} or less"))
            }
            Test::AtLeast(roll) if roll <= most => {
                Phrase::new(format!("chance < {}%", percent(roll - 1)), format!("the roll it needs is {roll} or more"))
            }
            _ => Phrase::new("chance == 0%", "no roll would do"),
        };
        let reads = move |at: &G::Position, chosen| {
            let own = reads(at, chosen);
            least + chances.partition_point(|chance| *chance > own) as i32
        };
        Self { is_ordered: true, reads: Box::new(reads), phrase: Box::new(phrase) }
    }
}

impl Choice<'_, Erased> {
    pub(super) fn phrase(&self, rule: &Rule) -> Phrase {
        let Phrase { mut text, mut says } = self.actions[rule.action].phrase.clone();
        for (place, (fact, test)) in rule.clauses.iter().enumerate() {
            let clause = (self.facts[*fact].phrase)(*test);
            text += &format!(" {} {}", if text.contains(" if ") { "and" } else { "if" }, clause.text);
            let joint = [" if", if place + 1 == rule.clauses.len() { " and" } else { "," }][place.min(1)];
            says += &format!("{joint} {}", clause.says);
        }
        Phrase { text, says }
    }
}
