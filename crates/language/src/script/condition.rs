//! A checked condition, and how it is evaluated. It is all whole numbers, so every engine agrees.

use crate::parse::Operator;

/// Most conditions are a few `ranges`, which are quick to test; `rest` holds anything else.
#[derive(Clone, Debug, Default)]
pub struct Condition {
    pub ranges: Vec<Range>,
    pub rest: Option<Expr>,
    /// A bit for each fact that it reads.
    pub uses: u32,
}

/// A fact lies from `low` to `high`.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub fact: usize,
    pub low: i32,
    pub high: i32,
}

/// Yes and no are 1 and 0.
#[derive(Clone, Debug)]
pub enum Expr {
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

    /// Asks `fact` for only those facts that it needs, by their places in the vocabulary.
    #[inline(always)]
    pub fn holds(&self, fact: impl Fn(usize) -> i32) -> bool {
        for range in &self.ranges {
            if !range.contains(fact(range.fact)) {
                return false;
            }
        }
        match &self.rest {
            None => true,
            Some(rest) => rest.value(&fact) != 0,
        }
    }

    /// The line has no `if`.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.ranges.is_empty() && self.rest.is_none()
    }

    /// The part that reads only facts before `first_late`, and the remainder, each with its ranges in the facts' order.
    pub fn split(&self, first_late: usize) -> (Self, Self) {
        let mut ranges = self.ranges.clone();
        ranges.sort_by_key(|range| range.fact);
        let mut parts = [Self::default(), Self::default()];
        for expr in ranges.into_iter().map(Expr::Within).chain(self.rest.clone()) {
            let part = &mut parts[usize::from(expr.uses() >> first_late != 0)];
            part.uses |= expr.uses();
            part.require(expr);
        }
        parts.into()
    }

    /// A value from which on it cannot tell one value of a fact from another, if there is one.
    pub fn blind_from(&self, fact: usize) -> Option<i32> {
        let edge = |range: &Range| if range.high == i32::MAX { range.low } else { range.high + 1 };
        let edges = self.ranges.iter().filter(|range| range.fact == fact).map(edge);
        self.rest.as_ref().is_none_or(|rest| rest.uses() >> fact & 1 == 0).then(|| edges.fold(0, i32::max))
    }

    pub fn reads(&self, fact: usize) -> bool {
        self.uses >> fact & 1 == 1
    }
}

impl Range {
    #[inline(always)]
    fn contains(&self, value: i32) -> bool {
        (self.low <= value) & (value <= self.high)
    }
}

impl Expr {
    fn value(&self, facts: &impl Fn(usize) -> i32) -> i128 {
        match self {
            Self::Constant(constant) => (*constant).into(),
            Self::Fact(fact) => facts(*fact).into(),
            Self::Within(range) => range.contains(facts(range.fact)).into(),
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
