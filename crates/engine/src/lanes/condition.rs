//! A script's condition, tested in every lane at once.

use super::vector::Lanes;
use retort_language::parse::Operator;
use retort_language::script::{Expr, Range};

/// Some ranges and an expression, all of which must hold.
pub struct Test {
    ranges: Vec<Range>,
    /// The expression, operands first.
    steps: Vec<Step>,
}

enum Step {
    Constant(i64),
    Fact(usize),
    Within(Range),
    Not,
    Pair(Operator),
}

/// A value cut to a lane's range. No fact reaches either end, so comparisons with it come out the same.
#[inline(always)]
fn cut<V: Lanes>(simd: V::Simd, value: i64) -> V {
    V::all(simd, value.clamp((-V::MAX).into(), V::MAX.into()) as i32)
}

#[inline(always)]
fn within<V: Lanes>(simd: V::Simd, range: &Range, facts: &[V], mut lanes: V::Mask) -> V::Mask {
    if range.low > -V::MAX {
        lanes = lanes & !cut::<V>(simd, range.low.into()).above(facts[range.fact]);
    }
    if range.high < V::MAX {
        lanes = lanes & !facts[range.fact].above(cut(simd, range.high.into()));
    }
    lanes
}

impl Test {
    pub fn new(ranges: Vec<Range>, rest: Option<&Expr>) -> Self {
        let mut test = Self { ranges, steps: Vec::new() };
        rest.inspect(|expr| test.add(expr));
        test
    }

    fn add(&mut self, expr: &Expr) {
        let step = match expr {
            Expr::Constant(constant) => Step::Constant(*constant),
            Expr::Fact(fact) => Step::Fact(*fact),
            Expr::Within(range) => Step::Within(*range),
            Expr::Not(inner) => {
                self.add(inner);
                Step::Not
            }
            Expr::Pair(left, operator, right) => {
                self.add(left);
                self.add(right);
                Step::Pair(*operator)
            }
        };
        self.steps.push(step);
    }

    /// The lanes of `asked` in which the ranges hold.
    #[inline(always)]
    pub fn ranges_hold<V: Lanes>(&self, simd: V::Simd, facts: &[V], mut asked: V::Mask) -> V::Mask {
        for range in &self.ranges {
            asked = within(simd, range, facts, asked);
        }
        asked
    }

    /// The lanes of `asked` in which the expression holds, and those in which it outgrew the lane and so is not known.
    #[inline(always)]
    pub fn expression_holds<V: Lanes>(
        &self,
        simd: V::Simd,
        facts: &[V],
        stack: &mut Vec<V>,
        asked: V::Mask,
    ) -> (V::Mask, V::Mask) {
        if self.steps.is_empty() {
            return (asked, V::nowhere(simd));
        }
        let (no, yes) = (V::all(simd, 0), V::all(simd, 1));
        let (mut top, mut lowest, mut highest) = (no, no, no);
        stack.clear();
        for step in &self.steps {
            if matches!(step, Step::Constant(_) | Step::Fact(_) | Step::Within(_)) {
                stack.push(top);
            }
            top = match step {
                Step::Constant(constant) => cut(simd, *constant),
                Step::Fact(fact) => facts[*fact],
                Step::Within(range) => no.or_where(within(simd, range, facts, asked), yes),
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
            if matches!(step, Step::Constant(_) | Step::Pair(Operator::Add | Operator::Subtract | Operator::Multiply)) {
                (lowest, highest) = (lowest.least(top), highest.most(top));
            }
        }
        let outgrown = lowest.at_most(V::all(simd, -V::MAX)) | highest.is(V::all(simd, V::MAX));
        (asked & top.is(yes) & !outgrown, asked & outgrown)
    }
}
