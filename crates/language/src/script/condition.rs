//! A checked condition, in the form that is quickest to test.

use super::expr::{Expr, Range};
use crate::parse::Operator;

/// Most conditions are a few `ranges`, which are quick to test; `rest` holds anything else.
#[derive(Clone, Debug, Default)]
pub struct Condition {
    pub ranges: Vec<Range>,
    pub rest: Option<Expr>,
    /// A bit for each fact that it reads.
    pub uses: u64,
}

impl Condition {
    pub fn new(expr: Expr) -> Self {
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
            other => self.rest = Some(self.rest.take().unwrap_or(Expr::Constant(1)).with(Operator::And, other)),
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

    /// The same where some facts never change, which often leaves nothing but ranges.
    pub fn given(&self, known: &dyn Fn(usize) -> Option<i32>) -> Self {
        let parts = self.ranges.iter().copied().map(Expr::Within).chain(self.rest.clone());
        let parts = parts.map(|part| part.given(known).in_ranges());
        let all = Expr::join(Operator::And, parts.collect());
        if all == Expr::Constant(1) { Self::default() } else { Self::new(all) }
    }

    /// The line has no `if`.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.ranges.is_empty() && self.rest.is_none()
    }

    /// The part that reads only facts before `first_late`, and the remainder, each with its ranges in the facts' order.
    pub fn split(&self, first_late: usize) -> (Self, Self) {
        let mut ranges = self.ranges.clone();
        crate::sort_by_key(&mut ranges, |range| range.fact);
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
