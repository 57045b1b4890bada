//! Distils the strong player into a few lines of script.
//!
//! The strong player prices every action at each stored decision, so a line is judged by what it gains there, with no
//! duels played. The lines are then played, and fitted again to the decisions that they lead to (Ross, Gordon and
//! Bagnell's DAgger). The prices assume that she plays her best afterwards, which a plan does not, so play has the last word.

mod fit;
mod playouts;
mod search;
mod words;

pub use playouts::Playouts;
pub(crate) use words::Erased;
pub use words::{Action, Choice, Fact, Mix, Phrase};

pub const MOST_LINES: usize = 8;

/// A comparison of a fact with a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Test {
    AtLeast(i32),
    AtMost(i32),
    Is(i32),
    IsNot(i32),
}

/// A line, as places among a choice's actions and facts.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rule {
    action: usize,
    clauses: Vec<(usize, Test)>,
}

/// The lines for each kind of choice, in the order in which they are tried.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules(Vec<Vec<Rule>>);

/// What a side does at one kind of choice.
#[derive(Clone)]
pub struct Part {
    pub list: &'static str,
    pub lines: Vec<PlanLine>,
    /// What is done if no line is taken, to follow "otherwise".
    pub otherwise: Option<String>,
}

#[derive(Clone)]
pub struct PlanLine {
    pub text: String,
    /// To be followed by a full stop.
    pub says: String,
    /// What it gains in a duel, by the strong player's prices. A mix has no gain: a secret choice needs one.
    pub gain: Option<f64>,
}

impl Test {
    pub fn value(self) -> i32 {
        let (Self::AtLeast(it) | Self::AtMost(it) | Self::Is(it) | Self::IsNot(it)) = self;
        it
    }

    fn holds(self, value: i32) -> bool {
        match self {
            Self::AtLeast(least) => value >= least,
            Self::AtMost(most) => value <= most,
            Self::Is(it) => value == it,
            Self::IsNot(it) => value != it,
        }
    }
}
