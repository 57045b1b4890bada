//! `[vars]`, and numbers written as expressions of them.

use super::tree::{Node, Value};
use super::{Name, fold};
use crate::parse::{Operator, Parser, Term};
use crate::{Error, Result, limits};
use rust_decimal::{Decimal, RoundingStrategy};
use std::collections::BTreeMap;

/// Division is carried to 28 digits and results are cut to these, so that `level / 3 * 3` is whole.
const DECIMALS: u32 = 18;

/// In the order of their names.
#[derive(Clone, Debug, Default)]
pub struct Vars(Vec<(Name, Decimal)>);

impl Vars {
    pub fn of(scenario: &Node) -> Result<Self> {
        let mut vars = Self::default();
        let Some(table) = scenario.get("vars") else { return Ok(vars) };
        let written =
            table.table().ok_or_else(|| table.key_place.error("`vars` must be a table of names and numbers"))?;
        limits::check(written.len(), limits::VARIABLES, "there are more variables")
            .map_err(|it| table.key_place.blame(it))?;
        for name in written.keys() {
            vars.work_out(name, written, &mut Vec::new())?;
        }
        Ok(vars)
    }

    fn work_out(&mut self, name: &Name, written: &BTreeMap<Name, Node>, waiting: &mut Vec<Name>) -> Result<()> {
        let Some(node) = written.get(name).filter(|_| self.0.iter().all(|(known, _)| known != name)) else {
            return Ok(());
        };
        if waiting.contains(name) {
            let circle: Vec<_> =
                waiting.iter().skip_while(|other| *other != name).chain([name]).map(Name::as_str).collect();
            let message = format!("the variable `{name}` is circular: {}", circle.join(" needs "));
            return Err(node.place.error(message));
        }
        waiting.push(name.clone());
        for needed in node.texts().into_iter().flat_map(words) {
            self.work_out(&needed.into(), written, waiting)?;
        }
        waiting.pop();
        let number = self.number(node).map_err(|error| node.place.blame(error))?;
        self.0.insert(self.0.partition_point(|(known, _)| known < name), (name.clone(), number));
        Ok(())
    }

    pub fn get(&self, name: &str) -> Option<Decimal> {
        let name = fold(name);
        self.0.iter().find(|(known, _)| known.folded() == name).map(|(_, number)| *number)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.folded())
    }

    pub fn number(&self, node: &Node) -> Result<Decimal> {
        match &node.value {
            Value::Number(number) => Ok(*number),
            _ if node.cursor.is_some() => Err(Error::unknown("variable", "", self.names())),
            Value::Text(text) if !text.trim().is_empty() => {
                self.evaluate(&Parser::new(text, &[])?.whole()?).map(|n| n.round_dp(DECIMALS).normalize())
            }
            other => Err(Error::bad_input(format!("expected a number, found {}", other.describe()))),
        }
    }

    fn evaluate(&self, term: &Term) -> Result<Decimal> {
        let not_a_number = || Error::bad_input("expected a number, found a condition");
        let value = match term {
            Term::Number(number) => Some(*number),
            Term::Percent(percent) => Some(percent / Decimal::ONE_HUNDRED),
            Term::Name(name) if self.0.is_empty() => {
                let message = format!("expected a number, found `{name}`, and [vars] has no variable of that name");
                return Err(Error::bad_input(message));
            }
            Term::Name(name) => Some(self.get(name).ok_or_else(|| Error::unknown("variable", name, self.names()))?),
            Term::Call(function, terms) => {
                Some(call(function, &terms.iter().map(|term| self.evaluate(term)).collect::<Result<Vec<_>>>()?)?)
            }
            Term::Not(_) | Term::Entry(..) | Term::Dice(_) => return Err(not_a_number()),
            Term::Pair(left, operator, right) => {
                let (left, right) = (self.evaluate(left)?, self.evaluate(right)?);
                match operator {
                    Operator::Add => left.checked_add(right),
                    Operator::Subtract => left.checked_sub(right),
                    Operator::Multiply => left.checked_mul(right),
                    Operator::Divide => left.checked_div(right),
                    _ => return Err(not_a_number()),
                }
            }
        };
        value.ok_or_else(|| Error::bad_input("this expression divides by zero, or its result is too large"))
    }
}

fn call(function: &str, numbers: &[Decimal]) -> Result<Decimal> {
    let whole = |number: &Decimal, way| number.round_dp(DECIMALS).round_dp_with_strategy(0, way);
    match (function, numbers) {
        ("floor", [number]) => Ok(whole(number, RoundingStrategy::ToNegativeInfinity)),
        ("ceil", [number]) => Ok(whole(number, RoundingStrategy::ToPositiveInfinity)),
        ("round", [number]) => Ok(whole(number, RoundingStrategy::MidpointAwayFromZero)),
        ("min", [first, rest @ ..]) => Ok(rest.iter().fold(*first, |a, b| a.min(*b))),
        ("max", [first, rest @ ..]) => Ok(rest.iter().fold(*first, |a, b| a.max(*b))),
        ("floor" | "ceil" | "round", _) => {
            Err(Error::bad_input(format!("`{function}` takes one number"))
                .help("write a decimal with a point, as in 1.5"))
        }
        _ => Err(Error::unknown("function", function, ["floor", "ceil", "round", "min", "max"])),
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Whether any text in the scenario could be using the variable `name`.
pub fn is_mentioned(name: &Name, scenario: &Node) -> bool {
    scenario.texts().into_iter().flat_map(words).any(|word| fold(word) == name.folded())
}
