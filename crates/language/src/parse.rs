//! The one grammar of expressions, which serves policies' conditions and scenarios' numbers.

use crate::{Error, Result, limits};
use rust_decimal::Decimal;
use std::iter::Peekable;
use winnow::ascii::digit1;
use winnow::combinator::{alt, opt, preceded};
use winnow::error::ContextError;
use winnow::prelude::*;
use winnow::token::{one_of, take_while};

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Number(Decimal),
    Percent(Decimal),
    Name(String),
    Call(String, Vec<Term>),
    Not(Box<Term>),
    Pair(Box<Term>, Operator, Box<Term>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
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
    Divide,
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

#[derive(Debug, PartialEq)]
enum Token {
    Value(Term),
    /// An operator, a bracket or a comma.
    Mark(String),
}

/// Parses `text`. Each of `words` is one name even when typed with spaces or hyphens, as `red herring` is.
pub fn expression(text: &str, words: &[String]) -> Result<Term> {
    if text.len() > limits::EXPRESSION_LENGTH {
        return Err(Error::bad_input(format!(
            "this is longer than the limit of {} characters",
            limits::EXPRESSION_LENGTH
        )));
    }
    let mut tokens = Tokens(tokens(&text.to_lowercase(), words)?.into_iter().peekable());
    let term = tokens.term(0, 0)?;
    match tokens.0.next() {
        None => Ok(term),
        left_over => Err(unexpected(left_over, "an operator such as + or <")),
    }
}

fn tokens(text: &str, words: &[String]) -> Result<Vec<Token>> {
    let text = text.replace(['−', '–'], "-").replace('×', "*").replace('≤', "<=").replace('≥', ">=");
    let (mut rest, mut tokens) = (text.trim(), Vec::new());
    while !rest.is_empty() {
        if let Some((word, after)) =
            words.iter().filter_map(|word| Some((word, after_word(rest, word)?))).max_by_key(|(word, _)| word.len())
        {
            tokens.push(Token::Value(Term::Name(word.clone())));
            rest = after;
        } else {
            let start = rest;
            tokens.push(token(&mut rest).map_err(|_| unreadable(start))?);
        }
        rest = rest.trim_start();
    }
    Ok(tokens)
}

fn in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}

fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let mut parts = word.split('_');
    let first = text.strip_prefix(parts.next()?)?;
    let after = parts.try_fold(first, |rest, part| rest.strip_prefix([' ', '-', '_'])?.strip_prefix(part))?;
    (!after.starts_with(in_name)).then_some(after)
}

fn token(rest: &mut &str) -> Result<Token, ContextError> {
    let digits = alt(((digit1, opt(('.', digit1))).take(), ('.', digit1).take())).parse_to::<Decimal>();
    let number = (digits, opt(preceded(take_while(0.., char::is_whitespace), '%'))).map(|(number, percent)| {
        Token::Value(if percent.is_some() { Term::Percent(number) } else { Term::Number(number) })
    });
    let name =
        (one_of(|c: char| c.is_alphabetic() || c == '_'), take_while(0.., in_name)).take().map(
            |name: &str| match name {
                "and" | "or" | "not" => Token::Mark(name.into()),
                _ => Token::Value(Term::Name(name.into())),
            },
        );
    let mark = alt(("<=", ">=", "==", "!=", one_of(['<', '>', '+', '-', '*', '/', '(', ')', ',']).take()));
    alt((number, name, mark.map(|mark: &str| Token::Mark(mark.into())))).parse_next(rest)
}

fn unreadable(rest: &str) -> Error {
    let error = Error::bad_input(format!("cannot read `{}`", rest.chars().take(30).collect::<String>()));
    match rest.chars().next() {
        Some('=') => error.help("the comparisons are <, <=, ==, !=, >= and >"),
        Some('&' | '|' | '!') => error.help("write the words `and`, `or` and `not`"),
        Some('"' | '\'') => error.help("names go without quotes here"),
        _ => error,
    }
}

fn unexpected(found: Option<Token>, wanted: &str) -> Error {
    let found = match found {
        None => return Error::bad_input(format!("this stops short: {wanted} must come next")),
        Some(Token::Mark(mark)) if mark == "," => {
            return Error::bad_input("a number has a comma in it")
                .help("write 1.5 for one and a half, and 1500 for fifteen hundred");
        }
        Some(Token::Mark(text) | Token::Value(Term::Name(text))) => format!("`{text}`"),
        Some(Token::Value(_)) => "a number".into(),
    };
    Error::bad_input(format!("expected {wanted}, found {found}"))
}

struct Tokens(Peekable<std::vec::IntoIter<Token>>);

impl Tokens {
    fn take(&mut self, mark: &str) -> bool {
        self.0.next_if(|token| matches!(token, Token::Mark(found) if found == mark)).is_some()
    }

    fn close(&mut self) -> Result<()> {
        if self.take(")") { Ok(()) } else { Err(unexpected(self.0.next(), "a closing bracket")) }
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

    fn operand(&mut self, depth: usize) -> Result<Term> {
        if depth > limits::NESTING {
            return Err(Error::bad_input(format!("this is nested past the limit of {}", limits::NESTING)));
        }
        match self.0.next() {
            Some(Token::Value(Term::Name(function))) if self.take("(") => {
                let mut terms = vec![self.term(0, depth + 1)?];
                while self.take(",") {
                    terms.push(self.term(0, depth + 1)?);
                }
                self.close().map(|()| Term::Call(function, terms))
            }
            Some(Token::Value(term)) => Ok(term),
            Some(Token::Mark(mark)) if mark == "(" => {
                let inner = self.term(0, depth + 1)?;
                self.close().map(|()| inner)
            }
            Some(Token::Mark(mark)) if mark == "not" => Ok(Term::Not(self.term(NOT, depth + 1)?.into())),
            Some(Token::Mark(mark)) if mark == "+" => self.term(SIGN, depth + 1),
            Some(Token::Mark(mark)) if mark == "-" => Ok(match self.term(SIGN, depth + 1)? {
                Term::Number(number) => Term::Number(-number),
                Term::Percent(percent) => Term::Percent(-percent),
                term => Term::Pair(Term::Number(Decimal::NEGATIVE_ONE).into(), Operator::Multiply, term.into()),
            }),
            other => Err(unexpected(other, "a number or a name")),
        }
    }
}
