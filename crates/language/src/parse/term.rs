//! An expression as it was written.

use rust_decimal::Decimal;

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Number(Decimal),
    Percent(Decimal),
    Name(String),
    /// `dcs[skill]`.
    Entry(String, Box<Term>),
    /// `A if C else B` is the call `if(C, A, B)`.
    Call(String, Vec<Term>),
    Not(Box<Term>),
    Pair(Box<Term>, Operator, Box<Term>),
    Dice(Box<Dice>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Dice {
    pub count: Term,
    pub faces: Faces,
    pub explosion: Option<Explosion>,
    /// Whether the highest are kept, and how many.
    pub keep: Option<(bool, Term)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Faces {
    /// From 1 to this.
    Plain(Box<Term>),
    Listed(Vec<Term>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Or,
    And,
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    More,
    Add,
    Subtract,
    Multiply,
    /// In a checked expression, it is by a positive constant and rounds down.
    Divide,
    /// `min` and `max`, which have no mark.
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Explosion {
    /// The new roll is added to the same die (`!!`), and is not one more die (`!`).
    pub adds_up: bool,
    /// The least face that does it, if that is not the highest.
    pub from: Option<i32>,
}

impl Term {
    /// Whether it uses this name, alone or as a part of a dotted one.
    pub fn mentions(&self, name: &str) -> bool {
        let is_in = |path: &str| path.split('.').any(|part| part == name);
        match self {
            Self::Number(_) | Self::Percent(_) => false,
            Self::Name(path) => is_in(path),
            Self::Entry(path, index) => is_in(path) || index.mentions(name),
            Self::Call(_, terms) => terms.iter().any(|term| term.mentions(name)),
            Self::Not(inner) => inner.mentions(name),
            Self::Pair(left, _, right) => left.mentions(name) || right.mentions(name),
            Self::Dice(dice) => dice.numbers().any(|term| term.mentions(name)),
        }
    }
}

impl Dice {
    /// The count, the faces and the number kept.
    pub fn numbers(&self) -> impl Iterator<Item = &Term> {
        let faces = match &self.faces {
            Faces::Plain(faces) => std::slice::from_ref(&**faces),
            Faces::Listed(faces) => faces,
        };
        [&self.count].into_iter().chain(faces).chain(self.keep.iter().map(|(_, kept)| kept))
    }
}
