//! A script's condition, tested in every lane at once.

use super::vector::{Lanes, Mask, each};
use crate::script::parse::Operator;
use crate::script::{Expr, Range};

/// Some ranges and an expression, all of which must hold.
pub(crate) struct Test<V> {
    ranges: Vec<Bounds<V>>,
    /// The expression, operands first.
    steps: Vec<Step<V>>,
}

struct Bounds<V> {
    fact: usize,
    low: V,
    high: V,
}

enum Step<V> {
    Constant(V),
    Fact(usize),
    Within(Bounds<V>),
    Not,
    Pair(Operator),
}

/// A value cut to a lane's range. No fact reaches either end, so comparisons with it come out the same.
fn cut<V: Lanes>(simd: V::Simd, value: i64) -> V {
    V::all(simd, value.clamp((-V::MAX).into(), V::MAX.into()) as i32)
}

impl<V: Lanes> Bounds<V> {
    fn new(simd: V::Simd, range: &Range) -> Self {
        Self { fact: range.fact, low: cut(simd, range.low.into()), high: cut(simd, range.high.into()) }
    }

    #[inline(always)]
    fn hold(&self, facts: &[V]) -> V::Mask {
        self.low.at_most(facts[self.fact]) & facts[self.fact].at_most(self.high)
    }
}

impl<V: Lanes> Test<V> {
    pub fn new<'a>(simd: V::Simd, ranges: impl Iterator<Item = &'a Range>, rest: Option<&Expr>) -> Self {
        let mut test = Self { ranges: ranges.map(|range| Bounds::new(simd, range)).collect(), steps: Vec::new() };
        rest.inspect(|expr| test.add(simd, expr));
        test
    }

    fn add(&mut self, simd: V::Simd, expr: &Expr) {
        let step = match expr {
            Expr::Constant(constant) => Step::Constant(cut(simd, *constant)),
            Expr::Fact(fact) => Step::Fact(*fact),
            Expr::Within(range) => Step::Within(Bounds::new(simd, range)),
            Expr::Not(inner) => {
                self.add(simd, inner);
                Step::Not
            }
            Expr::Pair(left, operator, right) => {
                self.add(simd, left);
                self.add(simd, right);
                Step::Pair(*operator)
            }
        };
        self.steps.push(step);
    }

    /// The lanes of `asked` where it holds, and those where its arithmetic outgrew the lane and so it is not known.
    #[inline(always)]
    pub fn holds(&self, simd: V::Simd, facts: &[V], stack: &mut Vec<V>, mut asked: V::Mask) -> (V::Mask, u64) {
        for range in &self.ranges {
            asked = asked & range.hold(facts);
        }
        if self.steps.is_empty() {
            return (asked, 0);
        }
        let (no, yes) = (V::all(simd, 0), V::all(simd, 1));
        let (mut top, mut lowest, mut highest) = (no, no, no);
        stack.clear();
        for step in &self.steps {
            if matches!(step, Step::Constant(_) | Step::Fact(_) | Step::Within(_)) {
                stack.push(top);
            }
            top = match step {
                Step::Constant(constant) => *constant,
                Step::Fact(fact) => facts[*fact],
                Step::Within(range) => no.or_where(range.hold(facts), yes),
                Step::Not => yes - top,
                Step::Pair(operator) => {
                    let left = stack.pop().unwrap_or(no);
                    match operator {
                        Operator::Or => left.most(top),
                        Operator::And => left.least(top),
                        Operator::Less => no.or_where(top.above(left), yes),
                        Operator::AtMost => no.or_where(left.at_most(top), yes),
                        Operator::Equal => no.or_where(left.is(top), yes),
                        Operator::Unequal => yes.or_where(left.is(top), no),
                        Operator::AtLeast => no.or_where(top.at_most(left), yes),
                        Operator::More => no.or_where(left.above(top), yes),
                        Operator::Add => left.plus(top),
                        Operator::Subtract => left.minus(top),
                        Operator::Multiply => left.times(top),
                        Operator::Divide => unreachable!("the type check refuses division"),
                    }
                }
            };
            (lowest, highest) = (lowest.least(top), highest.most(top));
        }
        let outgrown = lowest.at_most(V::all(simd, -V::MAX)) | highest.is(V::all(simd, V::MAX));
        (asked & top.is(yes) & !outgrown, (asked & outgrown).bits())
    }

    /// Those of `lanes` where `holds` does, given one lane's facts at a time. It is the slow way, for what lanes cannot hold.
    #[cold]
    pub fn holds_singly(facts: &[V], lanes: u64, holds: impl Fn(&mut [i32]) -> bool) -> u64 {
        let mut one = [0; 32];
        let test = |lane: &usize| {
            one.iter_mut().zip(facts).for_each(|(one, all)| *one = all.get(*lane));
            holds(&mut one)
        };
        each(lanes).filter(test).map(|lane| 1 << lane).sum()
    }
}
