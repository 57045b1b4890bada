//! The functions that every expression may call.

use super::check::{Checker, Type, Typed, alike, called};
use super::expr::Expr;
use crate::parse::{Operator, Term};
use crate::{Error, Result};

const FUNCTIONS: [&str; 8] = ["min", "max", "sum", "count", "reached", "abs", "floor", "ceil"];

impl Checker<'_> {
    pub(super) fn call(&mut self, function: &str, terms: &[Term]) -> Result<Typed> {
        let total = |flags| Typed::number(Expr::join(Operator::Add, flags));
        match (function, terms) {
            ("if", [condition, yes_term, no_term]) => {
                let (condition, yes, no) = (self.flag(condition)?, self.check(yes_term)?, self.check(no_term)?);
                let of = self.shared_type((yes_term, yes.of), (no_term, no.of))?;
                let (yes, no, per) = alike(yes, no)?;
                Ok(Typed { expr: condition.choose(yes, no), per, of })
            }
            ("min", _) => self.join(Operator::Min, terms),
            ("max", _) => self.join(Operator::Max, terms),
            ("sum", _) => self.join(Operator::Add, terms),
            ("count", _) => Ok(total(terms.iter().map(|term| self.flags(term)).collect::<Result<Vec<_>>>()?.concat())),
            ("reached", [term, marks @ ..]) if !marks.is_empty() => {
                let (value, marks) = (self.check(term)?, self.spread(marks)?);
                let meets = |mark| Ok(self.pair((term, value.clone()), Operator::AtLeast, mark)?.expr);
                Ok(total(marks.into_iter().map(meets).collect::<Result<_>>()?))
            }
            ("abs" | "floor" | "ceil", [term]) => {
                let it = self.check(term)?;
                if matches!(it.of, Type::Flag | Type::Word) {
                    return Err(Error::bad_input(format!("`{function}` takes a number, not {}", called(term, it.of))));
                }
                let expr = match function {
                    "abs" => it.expr.clone().with(Operator::Max, Expr::Constant(0).with(Operator::Subtract, it.expr)),
                    "ceil" => it.expr.with(Operator::Add, Expr::Constant(it.per - 1)),
                    _ => it.expr,
                };
                let it = Typed { expr, ..it };
                Ok(if function == "abs" { it } else { Typed::number(it.rounded_down()) })
            }
            ("abs" | "floor" | "ceil", _) => Err(Error::bad_input(format!("`{function}` takes one number"))),
            ("reached", _) => Err(Error::bad_input("`reached` takes a number, and then the marks that it may meet")),
            _ => Err(Error::unknown("function", function, FUNCTIONS.iter().chain(self.0.functions()))),
        }
    }

    /// The values of some terms, with each list spread out.
    fn spread<'t>(&mut self, terms: &'t [Term]) -> Result<Vec<(&'t Term, Typed)>> {
        let mut values = Vec::new();
        for term in terms {
            match self.0.list(term)? {
                Some(list) => values.extend(list.into_iter().map(|value| (term, value))),
                None => values.push((term, self.check(term)?)),
            }
        }
        Ok(values)
    }

    fn join(&mut self, operator: Operator, terms: &[Term]) -> Result<Typed> {
        let mut values = self.spread(terms)?.into_iter();
        let (term, first) = values.next().unwrap_or((&terms[0], Typed::number(Expr::Constant(0))));
        values.try_fold(first, |so_far, next| self.pair((term, so_far), operator, next)?.of_fair_size())
    }

    /// A yes or no; or one for each thing in a list, as in `my.members.hp > 0`.
    fn flags(&mut self, term: &Term) -> Result<Vec<Expr>> {
        let is_yes = |value: &Typed| if value.of == Type::Flag { value.expr.clone() } else { Expr::Constant(1) };
        if let Some(list) = self.0.list(term)? {
            return Ok(list.iter().map(is_yes).collect());
        }
        if let Term::Pair(left, operator, right) = term
            && let Some(list) = self.0.list(left)?
        {
            let mark = self.check(right)?;
            let each = list.into_iter().map(|value| self.pair((left, value), *operator, (right, mark.clone())));
            return each.map(|value| Ok(is_yes(&value?))).collect();
        }
        Ok(vec![self.flag(term)?])
    }
}
