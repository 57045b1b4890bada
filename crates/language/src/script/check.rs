//! Checks a condition's names and types, and turns its percentages into exact whole numbers.

use super::condition::{Condition, Expr, Range};
use super::{Kind, Vocabulary};
use crate::keys::Vars;
use crate::parse::{Operator, Term};
use crate::{Error, Result};
use num_integer::Integer;
use rust_decimal::Decimal;

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Number,
    Percent,
    /// A number times a percentage, or a variable: it may meet either.
    Either,
    Flag,
    Word,
}

/// Its value is `expr / per`.
struct Typed {
    expr: Expr,
    per: i64,
    of: Type,
}

pub(super) struct Checker<'a> {
    pub vocabulary: &'a Vocabulary<'a>,
    pub vars: &'a Vars,
}

impl Checker<'_> {
    pub fn condition(&self, term: &Term) -> Result<Condition> {
        self.flag(term).map(Condition::new)
    }

    fn flag(&self, term: &Term) -> Result<Expr> {
        let typed = self.check(term)?;
        if typed.of != Type::Flag {
            let message = format!("{} is not a yes or no", called(term, typed.of));
            return Err(Error::bad_input(message).help("compare it with something, using <, <=, ==, !=, >= or >"));
        }
        Ok(typed.expr)
    }

    fn check(&self, term: &Term) -> Result<Typed> {
        let flag = |expr| Typed { expr, per: 1, of: Type::Flag };
        match term {
            Term::Number(number) if !number.is_integer() => {
                let percent = number.saturating_mul(Decimal::ONE_HUNDRED).normalize();
                let message = format!("a condition has whole numbers and percentages, and {number} is neither");
                Err(Error::bad_input(message).help(format!("write {percent}%")))
            }
            Term::Number(number) => constant(*number, Type::Number),
            Term::Percent(percent) => constant(percent / Decimal::ONE_HUNDRED, Type::Percent),
            Term::Name(name) => self.name(name),
            Term::Call(name, _) => {
                Err(Error::bad_input(format!("a condition has no functions, so `{name}(` means nothing")))
            }
            Term::Not(inner) => Ok(flag(negate(self.flag(inner)?))),
            Term::Pair(left, operator @ (Operator::And | Operator::Or), right) => {
                Ok(flag(Expr::Pair(self.flag(left)?.into(), *operator, self.flag(right)?.into())))
            }
            Term::Pair(_, Operator::Divide, _) => Err(Error::bad_input("a condition cannot divide")
                .help("multiply the other side, or by a percentage such as 50%")),
            Term::Pair(left, operator, right) => self.pair(left, *operator, right),
        }
    }

    fn name(&self, name: &str) -> Result<Typed> {
        let Vocabulary { facts, words, absent, list } = self.vocabulary;
        if let Some(fact) = facts.iter().position(|(known, _)| *known == name) {
            if absent.contains(&fact) {
                return Err(Error::bad_input(format!("`{name}` has no meaning in the `{list}` list")));
            }
            let (per, of) = match facts[fact].1 {
                Kind::Flag => {
                    return Ok(Typed {
                        expr: Expr::Within(Range { fact, low: 1, high: i32::MAX }),
                        per: 1,
                        of: Type::Flag,
                    });
                }
                Kind::Number => (1, Type::Number),
                Kind::Chance { per } => (per, Type::Percent),
                Kind::Word => (1, Type::Word),
            };
            Ok(Typed { expr: Expr::Fact(fact), per, of })
        } else if let Some(word) = words.iter().position(|word| word == name) {
            constant(word.into(), Type::Word)
        } else if let Some(value) = self.vars.get(name) {
            constant(value.round_dp(8), Type::Either)
        } else {
            let known = facts.iter().map(|(known, _)| *known).chain(words.iter().map(String::as_str));
            Err(Error::unknown("name", name, known.chain(self.vars.names())))
        }
    }

    fn pair(&self, left_term: &Term, operator: Operator, right_term: &Term) -> Result<Typed> {
        use Type::{Either, Flag, Word};
        let (left, right) = (self.check(left_term)?, self.check(right_term)?);
        let is_equality = matches!(operator, Operator::Equal | Operator::Unequal);
        let of = match (left.of, right.of) {
            (Flag, Flag) | (Word, Word) if is_equality => Flag,
            (Flag | Word, _) | (_, Flag | Word) => return Err(self.mismatch(left_term, left.of, right_term, right.of)),
            (one, other) if one == other => one,
            _ if operator == Operator::Multiply => Either,
            (Either, other) | (other, Either) => other,
            _ => return Err(self.mismatch(left_term, left.of, right_term, right.of)),
        };
        if operator == Operator::Multiply {
            let per = left.per.checked_mul(right.per).ok_or_else(too_fine)?;
            return Ok(Typed { expr: Expr::Pair(left.expr.into(), operator, right.expr.into()), per, of });
        }
        let is_sum = matches!(operator, Operator::Add | Operator::Subtract);
        if !is_sum
            && let Some(expr) =
                as_range(&left, operator, &right).or_else(|| as_range(&right, mirrored(operator), &left))
        {
            return Ok(Typed { expr, per: 1, of: Flag });
        }
        let per = (left.per / left.per.gcd(&right.per)).checked_mul(right.per).ok_or_else(too_fine)?;
        let expr = Expr::Pair(scaled(left, per)?.into(), operator, scaled(right, per)?.into());
        Ok(if is_sum { Typed { expr, per, of } } else { Typed { expr, per: 1, of: Flag } })
    }

    fn mismatch(&self, left: &Term, left_type: Type, right: &Term, right_type: Type) -> Error {
        let message = format!("{} does not go with {}", called(left, left_type), called(right, right_type));
        let cure = |one: &Term, of: Type, other: &Term| match (one, of, other) {
            (_, Type::Percent, Term::Number(number)) if *number == Decimal::ONE => Some("write 100% or 1%".into()),
            (_, Type::Percent, Term::Number(number)) => Some(format!("write {number}%")),
            (Term::Name(name), Type::Number, Term::Percent(percent)) => Some(match self.full_value_of(name) {
                Some(full) => format!("write `{percent}% * {full}` in place of {percent}%"),
                None => "write a whole number".into(),
            }),
            (_, Type::Flag, _) => Some("a yes or no stands alone or after `not`; join comparisons with `and`".into()),
            (_, Type::Word, _) => Some("compare it with a name of its own kind, using == or !=".into()),
            _ => None,
        };
        let cure = cure(left, left_type, right).or_else(|| cure(right, right_type, left));
        Error::bad_input(message).help(cure.unwrap_or_else(|| "multiply the percentage by a number first".into()))
    }

    /// The fact that `my.hp` or the like is a part of.
    fn full_value_of(&self, name: &str) -> Option<&str> {
        let (owner, part) = name.split_once('.')?;
        let candidates = [format!("{owner}.max_{part}"), format!("{owner}.start")];
        self.vocabulary.facts.iter().map(|(known, _)| *known).find(|known| candidates.iter().any(|full| full == known))
    }
}

fn called(term: &Term, of: Type) -> String {
    let kind = match of {
        Type::Number => "a whole number",
        Type::Percent => "a percentage",
        Type::Either => "an amount",
        Type::Flag => "a yes or no",
        Type::Word => "a name",
    };
    match term {
        Term::Name(name) => format!("`{name}` ({kind})"),
        Term::Number(number) => format!("{number} ({kind})"),
        Term::Percent(percent) => format!("{percent}% ({kind})"),
        _ => kind.into(),
    }
}

fn too_fine() -> Error {
    Error::bad_input("this condition's numbers are too large or too fine to work out exactly")
}

fn constant(value: Decimal, of: Type) -> Result<Typed> {
    let (top, bottom) = (value.mantissa(), 10_i128.pow(value.scale()));
    let shared = top.gcd(&bottom);
    let fit = |part: i128| i64::try_from(part / shared).map_err(|_| too_fine());
    Ok(Typed { expr: Expr::Constant(fit(top)?), per: fit(bottom)?, of })
}

fn scaled(typed: Typed, per: i64) -> Result<Expr> {
    Ok(match (typed.expr, per / typed.per) {
        (expr, 1) => expr,
        (Expr::Constant(constant), factor) => Expr::Constant(constant.checked_mul(factor).ok_or_else(too_fine)?),
        (expr, factor) => Expr::Pair(expr.into(), Operator::Multiply, Expr::Constant(factor).into()),
    })
}

fn mirrored(operator: Operator) -> Operator {
    match operator {
        Operator::Less => Operator::More,
        Operator::AtMost => Operator::AtLeast,
        Operator::AtLeast => Operator::AtMost,
        Operator::More => Operator::Less,
        same => same,
    }
}

/// A fact compared with a constant, as the whole values of that fact that pass.
fn as_range(left: &Typed, operator: Operator, right: &Typed) -> Option<Expr> {
    let (&Expr::Fact(fact), &Expr::Constant(constant)) = (&left.expr, &right.expr) else { return None };
    let (top, bottom) = (i128::from(constant) * i128::from(left.per), i128::from(right.per));
    let fit = |bound: i128| bound.clamp(i128::from(i32::MIN) + 2, i128::from(i32::MAX) - 2) as i32;
    let (floor, ceiling) = (fit(Integer::div_floor(&top, &bottom)), fit(Integer::div_ceil(&top, &bottom)));
    let within = |low, high| Expr::Within(Range { fact, low, high });
    Some(match operator {
        Operator::Less => within(i32::MIN, ceiling - 1),
        Operator::AtMost => within(i32::MIN, floor),
        Operator::AtLeast => within(ceiling, i32::MAX),
        Operator::More => within(floor + 1, i32::MAX),
        Operator::Equal => within(ceiling, floor),
        _ => negate(within(ceiling, floor)),
    })
}

fn negate(expr: Expr) -> Expr {
    match expr {
        Expr::Within(Range { fact, low: i32::MIN, high }) => {
            Expr::Within(Range { fact, low: high + 1, high: i32::MAX })
        }
        Expr::Within(Range { fact, low, high: i32::MAX }) => Expr::Within(Range { fact, low: i32::MIN, high: low - 1 }),
        other => Expr::Not(other.into()),
    }
}
