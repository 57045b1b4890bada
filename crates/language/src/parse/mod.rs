//! The one grammar of expressions, which serves scenarios' numbers, policies, triggers and rule files.

mod foreign;
mod term;
mod token;

pub use term::{Dice, Explosion, Faces, Operator, Term};

use crate::{Error, Result, limits};
use rust_decimal::Decimal;
use token::Token;

/// What an effect does to a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Set,
    Add,
    Subtract,
    Multiply,
}

/// How tightly `not`, a comparison and a sign bind, on the scale of [`OPERATORS`].
const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const SIGN: u8 = 7;

const OPERATORS: [(&str, Operator, u8); 12] = [
    ("or", Operator::Or, 1),
    ("and", Operator::And, 2),
    ("<", Operator::Less, COMPARISON),
    ("<=", Operator::AtMost, COMPARISON),
    ("==", Operator::Equal, COMPARISON),
    ("!=", Operator::Unequal, COMPARISON),
    (">=", Operator::AtLeast, COMPARISON),
    (">", Operator::More, COMPARISON),
    ("+", Operator::Add, 5),
    ("-", Operator::Subtract, 5),
    ("*", Operator::Multiply, 6),
    ("/", Operator::Divide, 6),
];
const CHANGES: [(&str, Change); 4] =
    [("=", Change::Set), ("+=", Change::Add), ("-=", Change::Subtract), ("*=", Change::Multiply)];

/// One line, which is taken apart from the left.
pub struct Parser {
    tokens: Vec<Token>,
    next: usize,
}

impl Parser {
    /// Each of `words` is one name even when typed with spaces or hyphens, as `red herring` is.
    pub fn new(text: &str, words: &[String]) -> Result<Self> {
        Ok(Self { tokens: token::tokens(text, words, false)?, next: 0 })
    }

    /// Here `d6` is a die, where otherwise it could be a variable.
    pub fn with_dice(text: &str, words: &[String]) -> Result<Self> {
        Ok(Self { tokens: token::tokens(text, words, true)?, next: 0 })
    }

    fn peek(&self) -> Option<&Token> {
        self.tokens.get(self.next)
    }

    /// Whether this word or mark stands so many places ahead.
    pub fn sees(&self, ahead: usize, word: &str) -> bool {
        matches!(self.tokens.get(self.next + ahead), Some(Token::Mark(it) | Token::Value(Term::Name(it))) if it == word)
    }

    /// Passes over this word or mark, if it is next.
    pub fn take(&mut self, word: &str) -> bool {
        let is_next = self.sees(0, word);
        self.next += usize::from(is_next);
        is_next
    }

    pub fn expect(&mut self, word: &str) -> Result<()> {
        if self.take(word) { Ok(()) } else { Err(self.unexpected(&format!("`{word}`"))) }
    }

    pub fn unexpected(&self, wanted: &str) -> Error {
        let found = match self.peek() {
            None => return Error::bad_input(format!("this stops short: {wanted} must come next")),
            Some(Token::Mark(mark)) if mark == "," => {
                return Error::bad_input("a number has a comma in it")
                    .help("write 1.5 for one and a half, and 1500 for fifteen hundred");
            }
            Some(Token::Mark(mark)) if mark == "=" => {
                return Error::bad_input("cannot read `=` here").help("the comparisons are <, <=, ==, !=, >= and >");
            }
            Some(Token::Mark(text) | Token::Value(Term::Name(text))) => format!("`{text}`"),
            Some(Token::Value(_)) => "a number".into(),
            Some(Token::Die(_) | Token::Keep { .. } | Token::Explosion(_)) => "dice".into(),
        };
        Error::bad_input(format!("expected {wanted}, found {found}"))
    }

    pub fn is_done(&self) -> bool {
        self.peek().is_none()
    }

    pub fn finish(&self) -> Result<()> {
        if self.is_done() { Ok(()) } else { Err(self.unexpected("an operator such as + or <")) }
    }

    pub fn name(&mut self) -> Result<String> {
        let Some(Token::Value(Term::Name(name))) = self.peek().cloned() else { return Err(self.unexpected("a name")) };
        self.next += 1;
        Ok(name)
    }

    /// All that is left, as one expression. An empty text is a blank name, for which the checker has the choices.
    pub fn whole(mut self) -> Result<Term> {
        if self.tokens.is_empty() {
            return Ok(Term::Name(String::new()));
        }
        let term = self.choice(0, false)?;
        self.finish().map(|()| term)
    }

    /// An expression. It stops before an `if` that has no `else`.
    pub fn expression(&mut self) -> Result<Term> {
        self.choice(0, true)
    }

    /// The condition after `if`, if that is next.
    pub fn guard(&mut self) -> Result<Option<Term>> {
        self.take("if").then(|| self.expression()).transpose()
    }

    /// `points += 2`, if what is left starts like that.
    pub fn change(&mut self) -> Result<Option<(Term, Change, Term)>> {
        let start = self.next;
        if let Ok(target @ (Term::Name(_) | Term::Entry(..))) = self.operand(0)
            && let Some((_, change)) = CHANGES.iter().find(|(mark, _)| self.take(mark))
        {
            return Ok(Some((target, *change, self.expression()?)));
        }
        self.next = start;
        Ok(None)
    }

    fn choice(&mut self, depth: usize, may_be_guarded: bool) -> Result<Term> {
        let (term, before_if) = (self.term(0, depth)?, self.next);
        if !self.take("if") {
            return Ok(term);
        }
        let condition = self.term(0, depth + 1)?;
        if may_be_guarded && !self.sees(0, "else") {
            self.next = before_if;
            return Ok(term);
        }
        self.expect("else")?;
        Ok(Term::Call("if".into(), vec![condition, term, self.choice(depth + 1, may_be_guarded)?]))
    }

    /// A term whose operators all bind more tightly than `floor`.
    fn term(&mut self, floor: u8, depth: usize) -> Result<Term> {
        let mut left = self.operand(depth)?;
        while let Some(&(_, operator, binding)) =
            OPERATORS.iter().find(|(mark, _, binding)| *binding > floor && self.take(mark))
        {
            left = Term::Pair(left.into(), operator, self.term(binding, depth)?.into());
        }
        Ok(left)
    }

    fn inside(&mut self, depth: usize, close: &str) -> Result<Term> {
        let inner = self.choice(depth + 1, false)?;
        if self.take(close) { Ok(inner) } else { Err(self.unexpected("a closing bracket")) }
    }

    fn several(&mut self, depth: usize, close: &str) -> Result<Vec<Term>> {
        let mut terms = vec![self.choice(depth + 1, false)?];
        while self.take(",") {
            terms.push(self.choice(depth + 1, false)?);
        }
        if self.take(close) { Ok(terms) } else { Err(self.unexpected("a closing bracket")) }
    }

    fn operand(&mut self, depth: usize) -> Result<Term> {
        if depth > limits::NESTING {
            return Err(Error::bad_input(format!("this is nested past the limit of {}", limits::NESTING)));
        }
        let term = if self.sees_die() {
            Term::Number(Decimal::ONE)
        } else if self.take("(") {
            self.inside(depth, ")")?
        } else if self.take("not") {
            return Ok(Term::Not(self.term(NOT, depth + 1)?.into()));
        } else if self.take("+") {
            return self.term(SIGN, depth + 1);
        } else if self.take("-") {
            return Ok(match self.term(SIGN, depth + 1)? {
                Term::Number(number) => Term::Number(-number),
                Term::Percent(percent) => Term::Percent(-percent),
                term => Term::Pair(Term::Number(Decimal::NEGATIVE_ONE).into(), Operator::Multiply, term.into()),
            });
        } else {
            let Some(Token::Value(term)) = self.peek().cloned() else {
                return Err(self.unexpected("a number or a name"));
            };
            self.next += 1;
            match term {
                Term::Name(function) if self.take("(") => Term::Call(function, self.several(depth, ")")?),
                Term::Name(table) if self.take("[") => Term::Entry(table, self.inside(depth, "]")?.into()),
                term => term,
            }
        };
        if self.sees_die() { self.dice(term, depth) } else { Ok(term) }
    }

    fn sees_die(&self) -> bool {
        matches!(self.peek(), Some(Token::Die(_))) || (self.sees(0, "d") && (self.sees(1, "(") || self.sees(1, "[")))
    }

    fn dice(&mut self, count: Term, depth: usize) -> Result<Term> {
        self.next += 1;
        let faces = match self.tokens[self.next - 1].clone() {
            Token::Die(faces) => faces,
            _ if self.take("(") => Faces::Plain(self.inside(depth, ")")?.into()),
            _ => Faces::Listed(self.expect("[").and_then(|()| self.several(depth, "]"))?),
        };
        if matches!(&faces, Faces::Listed(faces) if faces.len() == 1) {
            let help = "list every face, as in d[1, 1, 2]; or for the faces from 1 to a number, write d6 or d(size)";
            return Err(Error::bad_input("this die has a list of only one face").help(help));
        }
        let mut dice = Dice { count, faces, explosion: None, keep: None };
        if let Some(&Token::Explosion(explosion)) = self.peek() {
            (dice.explosion, self.next) = (Some(explosion), self.next + 1);
        }
        if let Some(&Token::Keep { is_highest, count }) = self.peek() {
            self.next += 1;
            let count = match count {
                None if self.take("(") => self.inside(depth, ")")?,
                count => Term::Number(count.unwrap_or(1).into()),
            };
            dice.keep = Some((is_highest, count));
            if let Some(Token::Explosion(_)) = self.peek() {
                let help = "to explode every die and then keep, put the `!` first: 2d6!kh1, or 2d6!!kh1 to add up \
                    each die's rolls. To explode only the die that is kept, write `let die = 2d6kh1` and then \
                    `die + (d6!! if die == 6 else 0)`";
                let message = "dice explode before any are kept, so `!` cannot follow `kh` or `kl`";
                return Err(Error::bad_input(message).help(help));
            }
        }
        Ok(Term::Dice(dice.into()))
    }
}

impl Change {
    /// The new value. Whoever keeps the number holds it within its bounds.
    pub fn apply(self, old: i32, amount: i32) -> i32 {
        match self {
            Self::Set => amount,
            Self::Add => old.saturating_add(amount),
            Self::Subtract => old.saturating_sub(amount),
            Self::Multiply => old.saturating_mul(amount),
        }
    }
}
