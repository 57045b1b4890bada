//! A checked condition, and how it is evaluated. It is all whole numbers, so every engine agrees.

use super::parse::Operator;

/// Most conditions are a few `ranges`, which are tested without a branch; `rest` holds anything else.
#[derive(Clone, Debug, Default)]
pub(crate) struct Condition {
    pub ranges: Vec<Range>,
    pub rest: Option<Expr>,
    /// A bit for each fact that it reads.
    pub uses: u32,
}

/// A fact lies from `low` to `high`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Range {
    pub fact: usize,
    pub low: i32,
    pub high: i32,
}

/// Yes and no are 1 and 0.
#[derive(Clone, Debug)]
pub(crate) enum Expr {
    Constant(i64),
    Fact(usize),
    Within(Range),
    Not(Box<Expr>),
    Pair(Box<Expr>, Operator, Box<Expr>),
}

impl Condition {
    pub(super) fn new(expr: Expr) -> Self {
        let mut condition = Self { uses: expr.uses(), ..Self::default() };
        condition.require(expr);
        condition
    }

    fn require(&mut self, expr: Expr) {
        match expr {
            Expr::Within(range) => self.ranges.push(range),
            Expr::Pair(left, Operator::And, right) => {
                self.require(*left);
                self.require(*right);
            }
            other => {
                self.rest = Some(match self.rest.take() {
                    Some(rest) => Expr::Pair(rest.into(), Operator::And, other.into()),
                    None => other,
                });
            }
        }
    }

    /// `facts` are in the order of the vocabulary.
    #[inline]
    pub fn holds(&self, facts: &[i32]) -> bool {
        let within = self.ranges.iter().fold(true, |all, range| all & range.holds(facts));
        match &self.rest {
            Some(rest) => within && rest.value(facts) != 0,
            None => within,
        }
    }

    pub fn reads(&self, fact: usize) -> bool {
        self.uses >> fact & 1 == 1
    }
}

impl Range {
    #[inline]
    fn holds(self, facts: &[i32]) -> bool {
        (self.low <= facts[self.fact]) & (facts[self.fact] <= self.high)
    }
}

impl Expr {
    pub fn value(&self, facts: &[i32]) -> i128 {
        match self {
            Self::Constant(constant) => (*constant).into(),
            Self::Fact(fact) => facts[*fact].into(),
            Self::Within(range) => range.holds(facts).into(),
            Self::Not(inner) => (inner.value(facts) == 0).into(),
            Self::Pair(left, operator, right) => {
                let (left, right) = (left.value(facts), right.value(facts));
                match operator {
                    Operator::Or => left | right,
                    Operator::And => left & right,
                    Operator::Less => (left < right).into(),
                    Operator::AtMost => (left <= right).into(),
                    Operator::Equal => (left == right).into(),
                    Operator::Unequal => (left != right).into(),
                    Operator::AtLeast => (left >= right).into(),
                    Operator::More => (left > right).into(),
                    Operator::Add => left.saturating_add(right),
                    Operator::Subtract => left.saturating_sub(right),
                    Operator::Multiply => left.saturating_mul(right),
                    Operator::Divide => unreachable!("the type check refuses division"),
                }
            }
        }
    }

    pub fn uses(&self) -> u32 {
        match self {
            Self::Constant(_) => 0,
            Self::Fact(fact) | Self::Within(Range { fact, .. }) => 1 << fact,
            Self::Not(inner) => inner.uses(),
            Self::Pair(left, _, right) => left.uses() | right.uses(),
        }
    }
}
