//! Text into tokens.

use super::foreign;
use super::term::{Explosion, Faces, Term};
use crate::limits::EXPRESSION_LENGTH;
use crate::{Error, Result};
use rust_decimal::Decimal;
use winnow::ascii::digit1;
use winnow::combinator::{alt, not, opt, peek, preceded, terminated};
use winnow::error::ContextError;
use winnow::prelude::*;
use winnow::token::{one_of, take_while};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Value(Term),
    /// An operator, a bracket or a comma.
    Mark(String),
    Die(Faces),
    /// `kh3`, or `kl` with no number.
    Keep {
        is_highest: bool,
        count: Option<i32>,
    },
    /// `!`, `!!` or `!8`.
    Explosion(Explosion),
}

/// Each of `words` is one name even when typed with spaces or hyphens. Without `has_dice`, `d6` is a name.
pub(super) fn tokens(text: &str, words: &[String], has_dice: bool) -> Result<Vec<Token>> {
    if text.len() > EXPRESSION_LENGTH {
        return Err(Error::bad_input(format!("this is longer than the limit of {EXPRESSION_LENGTH} characters")));
    }
    let text = text.to_lowercase().replace(['−', '–'], "-").replace('×', "*").replace('≤', "<=").replace('≥', ">=");
    let (mut rest, mut tokens) = (text.trim(), Vec::new());
    while !rest.is_empty() {
        let (start, is_in_dice) = (rest, tokens.last().is_some_and(may_end_dice));
        if has_dice && let Some(error) = foreign::refusal(text.trim(), rest, is_in_dice) {
            return Err(error);
        }
        let word = words.iter().filter_map(|word| Some((word, after_word(rest, word)?)));
        tokens.push(if let Some((word, after)) = word.max_by_key(|(word, _)| word.len()) {
            rest = after;
            Token::Value(Term::Name(word.clone()))
        } else {
            let die = die.verify(|_| has_dice);
            let suffix = suffix.verify(|_| has_dice && is_in_dice);
            alt((die, suffix, token)).parse_next(&mut rest).map_err(|_| unreadable(start))?
        });
        rest = rest.trim_start();
    }
    Ok(tokens)
}

fn may_end_dice(token: &Token) -> bool {
    match token {
        Token::Value(_) => false,
        Token::Mark(mark) => mark == ")" || mark == "]",
        Token::Die(_) | Token::Keep { .. } | Token::Explosion(_) => true,
    }
}

fn in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}

fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let mut parts = word.split('_');
    let first = text.strip_prefix(parts.next()?)?;
    let after = parts.try_fold(first, |rest, part| rest.strip_prefix([' ', '-', '_'])?.strip_prefix(part))?;
    // A blank key is no word: it would match for ever.
    (!word.is_empty() && !after.starts_with(in_name)).then_some(after)
}

fn die(rest: &mut &str) -> Result<Token, ContextError> {
    let plain = |faces: Decimal| Faces::Plain(Term::Number(faces).into());
    let fate = Faces::Listed([-1, 0, 1].map(|face| Term::Number(face.into())).into());
    let faces = alt((digit1.parse_to().map(plain), '%'.value(plain(Decimal::ONE_HUNDRED)), 'f'.value(fate)));
    terminated(preceded('d', faces), alt((peek(alt(("kh", "kl"))).void(), not(one_of(in_name)))))
        .map(Token::Die)
        .parse_next(rest)
}

fn suffix(rest: &mut &str) -> Result<Token, ContextError> {
    let keep = (alt(("kh".value(true), "kl".value(false))), opt(digit1.parse_to()), not(one_of(in_name)));
    let explosion = ('!', not('='), opt('!'), opt(digit1.parse_to()));
    alt((
        keep.map(|(is_highest, count, ())| Token::Keep { is_highest, count }),
        explosion.map(|(_, (), second, from)| Token::Explosion(Explosion { adds_up: second.is_some(), from })),
    ))
    .parse_next(rest)
}

fn token(rest: &mut &str) -> Result<Token, ContextError> {
    let digits = alt(((digit1, opt(('.', digit1))).take(), ('.', digit1).take())).parse_to::<Decimal>();
    let number = (digits, opt(preceded(take_while(0.., char::is_whitespace), '%'))).map(|(number, percent)| {
        Token::Value(if percent.is_some() { Term::Percent(number) } else { Term::Number(number) })
    });
    let name = (one_of(|c: char| c.is_alphabetic() || c == '_'), take_while(0.., in_name)).take();
    let name = name.map(|name: &str| match name {
        "and" | "or" | "not" => Token::Mark(name.into()),
        _ => Token::Value(Term::Name(name.into())),
    });
    let pair = (one_of(['<', '>', '=', '!', '+', '-', '*']), '=').take();
    let single = one_of(['<', '>', '=', '+', '-', '*', '/', '(', ')', '[', ']', ',']).take();
    alt((number, name, alt((pair, single)).map(|mark: &str| Token::Mark(mark.into())))).parse_next(rest)
}

fn unreadable(rest: &str) -> Error {
    let error = Error::bad_input(format!("cannot read `{}`", rest.chars().take(30).collect::<String>()));
    match rest.chars().next() {
        Some('&' | '|' | '!') => error.help("write the words `and`, `or` and `not`"),
        Some('"' | '\'') => error.help("names go without quotes here"),
        _ => error,
    }
}
