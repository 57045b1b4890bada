//! Checks an expression's names and types, and turns its percentages and fractions into exact whole numbers.

use super::expr::{Expr, Range};
use crate::limits::EXPRESSION_PARTS;
use crate::parse::{Operator, Term};
use crate::{Error, Result};
use num_integer::Integer;
use rust_decimal::Decimal;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Number,
    Percent,
    /// A number times a percentage, or a variable: it may meet either.
    Either,
    Flag,
    Word,
}

/// Its value is `expr / per`.
#[derive(Clone, Debug)]
pub struct Typed {
    pub expr: Expr,
    pub per: i64,
    pub of: Type,
}

/// What the names in an expression mean.
pub trait Scope {
    fn name(&mut self, name: &str) -> Result<Typed>;

    /// Dice, an entry of a table or a function, if it is one that only this scope knows.
    fn special(&mut self, _: &Term) -> Result<Option<Typed>> {
        Ok(None)
    }

    /// Those functions, for an error.
    fn functions(&self) -> &'static [&'static str] {
        &[]
    }

    /// The numbers in a list, if this names one.
    fn list(&mut self, _: &Term) -> Result<Option<Vec<Typed>>> {
        Ok(None)
    }

    /// What `my.hp` or the like is a part of.
    fn full_value_of(&self, _name: &str) -> Option<String> {
        None
    }
}

impl Typed {
    pub fn new(expr: Expr, of: Type) -> Self {
        Self { expr, per: 1, of }
    }

    pub fn number(expr: Expr) -> Self {
        Self::new(expr, Type::Number)
    }

    /// A fact that is held as 0 or 1.
    pub fn flag(fact: usize) -> Self {
        Self::new(Expr::Within(Range { fact, low: 1, high: i32::MAX }), Type::Flag)
    }

    pub fn constant(value: Decimal, of: Type) -> Result<Self> {
        let (top, bottom) = (value.mantissa(), 10_i128.pow(value.scale()));
        let shared = top.gcd(&bottom);
        let fit = |part: i128| i64::try_from(part / shared).map_err(|_| too_fine());
        Ok(Self { expr: Expr::Constant(fit(top)?), per: fit(bottom)?, of })
    }

    /// Some functions repeat what they are given, so a short line could grow without bound.
    pub fn of_fair_size(self) -> Result<Self> {
        let message = || format!("written out in full, this is past the limit of {EXPRESSION_PARTS} parts");
        if self.expr.size() > EXPRESSION_PARTS { Err(Error::bad_input(message())) } else { Ok(self) }
    }

    pub fn rounded_down(self) -> Expr {
        self.expr.with(Operator::Divide, Expr::Constant(self.per))
    }

    fn scaled(self, per: i64) -> Result<Expr> {
        match (self.expr, per / self.per) {
            (Expr::Constant(constant), factor) => constant.checked_mul(factor).map(Expr::Constant).ok_or_else(too_fine),
            (expr, factor) => Ok(expr.with(Operator::Multiply, Expr::Constant(factor))),
        }
    }
}

/// Two values as whole numbers out of one `per`.
pub(super) fn alike(left: Typed, right: Typed) -> Result<(Expr, Expr, i64)> {
    let per = (left.per / left.per.gcd(&right.per)).checked_mul(right.per).ok_or_else(too_fine)?;
    Ok((left.scaled(per)?, right.scaled(per)?, per))
}

pub struct Checker<'a>(pub &'a mut dyn Scope);

impl Checker<'_> {
    /// A yes or no.
    pub fn flag(&mut self, term: &Term) -> Result<Expr> {
        let typed = self.check(term)?;
        if typed.of != Type::Flag {
            let message = format!("{} is not a yes or no", called(term, typed.of));
            return Err(Error::bad_input(message).help("compare it with something, using <, <=, ==, !=, >= or >"));
        }
        Ok(typed.expr)
    }

    /// A value to keep in something of this type. A fraction is rounded down.
    pub fn kept_as(&mut self, of: Type, term: &Term) -> Result<Expr> {
        let typed = self.check(term)?;
        if typed.of == of || (of, typed.of) == (Type::Number, Type::Either) {
            return Ok(typed.rounded_down());
        }
        let error = Error::bad_input(format!("expected {}, found {}", kind(of), called(term, typed.of)));
        Err(match term {
            _ if compares_dice(term) => error.help(COUNT_DICE),
            _ if typed.of == Type::Flag => error.help("write `1 if CONDITION else 0`"),
            _ => error,
        })
    }

    pub fn check(&mut self, term: &Term) -> Result<Typed> {
        if let Some(typed) = self.0.special(term)? {
            return Ok(typed);
        }
        let flag = |expr| Typed::new(expr, Type::Flag);
        match term {
            Term::Number(number) if !number.is_integer() => {
                let percent = number.saturating_mul(Decimal::ONE_HUNDRED).normalize();
                let message = format!("a condition has whole numbers and percentages, and {number} is neither");
                Err(Error::bad_input(message).help(format!("write {percent}%")))
            }
            Term::Number(number) => Typed::constant(*number, Type::Number),
            Term::Percent(percent) => Typed::constant(percent / Decimal::ONE_HUNDRED, Type::Percent),
            Term::Name(name) => match &**name {
                "true" | "false" => self.0.name(name).or_else(|_| Ok(flag(Expr::Constant((name == "true").into())))),
                _ => self.0.name(name),
            },
            Term::Entry(name, _) => Err(Error::bad_input(format!("`{name}` is not a table or a list"))),
            Term::Dice(_) => Err(Error::bad_input("dice cannot be rolled here")),
            Term::Call(function, terms) => self.call(function, terms)?.of_fair_size(),
            Term::Not(inner) => Ok(flag(self.flag(inner)?.negated())),
            Term::Pair(left, operator @ (Operator::And | Operator::Or), right) => {
                Ok(flag(self.flag(left)?.with(*operator, self.flag(right)?)))
            }
            Term::Pair(left_term, operator, right_term) => {
                let (left, right) = (self.check(left_term)?, self.check(right_term)?);
                self.pair((left_term, left), *operator, (right_term, right))
            }
        }
    }

    /// The type that two values have between them.
    pub(super) fn shared_type(&self, left: (&Term, Type), right: (&Term, Type)) -> Result<Type> {
        match (left.1, right.1) {
            (one, other) if one == other => Ok(one),
            (Type::Either, it @ (Type::Number | Type::Percent))
            | (it @ (Type::Number | Type::Percent), Type::Either) => Ok(it),
            _ => Err(self.mismatch(left, right)),
        }
    }

    pub(super) fn pair(&self, left: (&Term, Typed), operator: Operator, right: (&Term, Typed)) -> Result<Typed> {
        use Operator::{Add, Divide, Equal, Max, Min, Multiply, Subtract, Unequal};
        let (types, left, right) = (((left.0, left.1.of), (right.0, right.1.of)), left.1, right.1);
        if [left.of, right.of].iter().any(|of| matches!(of, Type::Flag | Type::Word))
            && !matches!(operator, Equal | Unequal)
        {
            return Err(self.mismatch(types.0, types.1));
        }
        if matches!(operator, Multiply | Divide) {
            let right = if operator == Divide { inverse(right)? } else { right };
            let per = left.per.checked_mul(right.per).ok_or_else(too_fine)?;
            let of = if left.of == right.of { left.of } else { Type::Either };
            return Ok(Typed { expr: left.expr.with(Multiply, right.expr), per, of });
        }
        let (of, is_amount) = (self.shared_type(types.0, types.1)?, matches!(operator, Add | Subtract | Min | Max));
        let range = || as_range(&left, operator, &right).or_else(|| as_range(&right, operator.mirrored(), &left));
        if !is_amount && let Some(expr) = range() {
            return Ok(Typed::new(expr, Type::Flag));
        }
        let (left, right, per) = alike(left, right)?;
        let expr = left.with(operator, right);
        Ok(if is_amount { Typed { expr, per, of } } else { Typed::new(expr, Type::Flag) })
    }

    fn mismatch(&self, (left, left_type): (&Term, Type), (right, right_type): (&Term, Type)) -> Error {
        let message = format!("{} does not go with {}", called(left, left_type), called(right, right_type));
        let cure = |one: &Term, of: Type, other: &Term| match (one, of, other) {
            (_, Type::Percent, Term::Number(number)) if *number == Decimal::ONE => Some("write 100% or 1%".into()),
            (_, Type::Percent, Term::Number(number)) => Some(format!("write {number}%")),
            (Term::Name(name), Type::Number, Term::Percent(percent)) => Some(match self.0.full_value_of(name) {
                Some(full) => format!("write `{percent}% * {full}` in place of {percent}%"),
                None => "write a whole number".into(),
            }),
            (_, Type::Flag, _) if compares_dice(one) => Some(COUNT_DICE.into()),
            (_, Type::Flag, _) => Some("a yes or no stands alone or after `not`; join comparisons with `and`".into()),
            (_, Type::Word, _) => Some("compare it with a name of its own kind, using == or !=".into()),
            _ => None,
        };
        let cure = cure(left, left_type, right).or_else(|| cure(right, right_type, left));
        Error::bad_input(message).help(cure.unwrap_or_else(|| "multiply the percentage by a number first".into()))
    }
}

const COUNT_DICE: &str = "a comparison tests the total of the dice. For how many show 5 or more, write count(3d6 >= 5)";

/// As `3d6>4` does, which counts successes on Roll20.
fn compares_dice(term: &Term) -> bool {
    matches!(term, Term::Pair(left, operator, _) if operator.is_comparison() && matches!(**left, Term::Dice(_)))
}

fn kind(of: Type) -> &'static str {
    match of {
        Type::Number => "a whole number",
        Type::Percent => "a percentage",
        Type::Either => "an amount",
        Type::Flag => "a yes or no",
        Type::Word => "a name",
    }
}

pub(super) fn called(term: &Term, of: Type) -> String {
    match term {
        Term::Name(name) => format!("`{name}` ({})", kind(of)),
        Term::Number(number) => format!("{number} ({})", kind(of)),
        Term::Percent(percent) => format!("{percent}% ({})", kind(of)),
        _ => kind(of).into(),
    }
}

fn too_fine() -> Error {
    Error::bad_input("this condition's numbers are too large or too fine to work out exactly")
}

fn inverse(divisor: Typed) -> Result<Typed> {
    match divisor.expr {
        Expr::Constant(0) => Err(Error::bad_input("this divides by zero")),
        Expr::Constant(by) => Ok(Typed {
            expr: Expr::Constant(divisor.per * by.signum()),
            per: by.checked_abs().ok_or_else(too_fine)?,
            ..divisor
        }),
        _ => {
            Err(Error::bad_input("this cannot divide by a number that changes in play").help("multiply the other side"))
        }
    }
}

/// A fact compared with a constant, as the whole values of that fact that pass.
fn as_range(left: &Typed, operator: Operator, right: &Typed) -> Option<Expr> {
    let (&Expr::Fact(fact), &Expr::Constant(constant)) = (&left.expr, &right.expr) else { return None };
    Some(Expr::compared(fact, operator, i128::from(constant) * i128::from(left.per), right.per.into()))
}
