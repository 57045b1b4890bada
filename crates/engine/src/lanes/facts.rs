//! Conditions and expressions, worked out in every lane at once.

use super::doubles::{Doubles, Packed};
use super::vector::{Lanes, Mask};
use super::vectorized;
use retort_language::parse::Operator;
use retort_language::script::{Condition, Expr, Range};
use std::ops::{Index, IndexMut};

/// Each fact of a vocabulary, by its place, as a kernel last stored it. No fact may reach either end of a lane.
pub struct Facts<V: Lanes> {
    simd: V::Simd,
    values: [V; 64],
    doubles: Doubles,
}

impl<V: Lanes> Index<usize> for Facts<V> {
    type Output = V;

    fn index(&self, fact: usize) -> &V {
        &self.values[fact]
    }
}

impl<V: Lanes> IndexMut<usize> for Facts<V> {
    fn index_mut(&mut self, fact: usize) -> &mut V {
        &mut self.values[fact]
    }
}

impl<V: Lanes> Facts<V> {
    /// `fine` has a bit for each fact that no lane can hold, and that [`Self::holds_in_doubles`] is given instead.
    pub fn new(simd: V::Simd, fine: u64) -> Self {
        Self { simd, values: [V::splat(simd, 0); 64], doubles: Doubles::new(V::MAX, fine) }
    }

    /// The lanes of `asked` in which a condition holds.
    #[inline(always)]
    pub fn holds(&mut self, condition: &Condition, mut asked: V::Mask) -> V::Mask {
        for range in &condition.ranges {
            asked = self.within(range, asked);
        }
        match &condition.rest {
            Some(rest) if asked.any() => self.expression_holds(rest, condition.uses, asked),
            _ => asked,
        }
    }

    fn expression_holds(&mut self, expr: &Expr, uses: u64, asked: V::Mask) -> V::Mask {
        vectorized!(self.simd, {
            let mut overflowed = V::nowhere(self.simd);
            let holds = asked & self.value(expr, &mut overflowed).is(V::splat(self.simd, 1)) & !overflowed;
            let unsure = asked & overflowed;
            if unsure.any() { holds | self.holds_in_doubles(expr, uses, unsure, &mut |_, _| ()) } else { holds }
        })
    }

    /// The lanes of `asked` in which an expression holds, however large its arithmetic. `refine` is given the facts
    /// that it `uses` and how many lanes are asked, and fills in the fine facts.
    pub fn holds_in_doubles(
        &mut self,
        expr: &Expr,
        uses: u64,
        asked: V::Mask,
        refine: &mut dyn FnMut(&mut [Packed], usize),
    ) -> V::Mask {
        vectorized!(self.simd, {
            refine(self.doubles.pack(&self.values, uses, asked), asked.count() as usize);
            V::expand(self.simd, asked, self.doubles.holds(self.simd, expr)).above(V::splat(self.simd, 0))
        })
    }

    /// An expression's value. The lanes in which it does not fit, and so is not known, are added to `overflowed`.
    #[inline(always)]
    pub fn value(&self, expr: &Expr, overflowed: &mut V::Mask) -> V {
        match *expr {
            Expr::Fact(fact) => self.values[fact],
            Expr::Constant(constant) if constant.unsigned_abs() < V::MAX as u64 => V::splat(self.simd, constant as i32),
            Expr::Within(range) => V::splat(self.simd, 1).only_where(self.within(&range, !V::nowhere(self.simd))),
            _ => self.compound_value(expr, overflowed),
        }
    }

    fn compound_value(&self, expr: &Expr, overflowed: &mut V::Mask) -> V {
        vectorized!(self.simd, {
            let (one, max) = (V::splat(self.simd, 1), V::splat(self.simd, V::MAX));
            // A product with such a number, as with most percentages, nearly always overflows.
            let is_large = |factor: &Expr| matches!(factor, Expr::Constant(it) if it.abs() >= (V::MAX / 10).into());
            match expr {
                Expr::Not(inner) => one - self.value(inner, overflowed),
                Expr::Choice(parts) => {
                    let holds = self.value(&parts[0], overflowed).is(one);
                    V::select(holds, self.value(&parts[1], overflowed), self.value(&parts[2], overflowed))
                }
                Expr::Pair(left, by, right) if *by != Operator::Multiply || !(is_large(left) || is_large(right)) => {
                    let value = operate(self.simd, self.value(left, overflowed), *by, self.value(right, overflowed));
                    if matches!(by, Operator::Add | Operator::Subtract | Operator::Multiply) {
                        *overflowed = *overflowed | value.is(max) | value.at_most(V::splat(self.simd, -V::MAX));
                    }
                    value
                }
                // That product, or a constant that no lane holds.
                _ => {
                    *overflowed = !V::nowhere(self.simd);
                    one
                }
            }
        })
    }

    #[inline(always)]
    fn within(&self, &Range { fact, low, high }: &Range, mut lanes: V::Mask) -> V::Mask {
        if low > -V::MAX {
            lanes = lanes & !V::splat(self.simd, low.min(V::MAX)).above(self.values[fact]);
        }
        if high < V::MAX {
            lanes = lanes & !self.values[fact].above(V::splat(self.simd, high.max(-V::MAX)));
        }
        lanes
    }
}

/// What an operator gives in each lane. Yes and no are 1 and 0, and sums stop at the ends of the lane's range.
#[inline(always)]
pub fn operate<V: Lanes>(simd: V::Simd, left: V, operator: Operator, right: V) -> V {
    let yes = V::splat(simd, 1);
    match operator {
        Operator::Or | Operator::Max => left.max(right),
        Operator::And | Operator::Min => left.min(right),
        Operator::Less => yes.only_where(right.above(left)),
        Operator::AtMost => yes.only_where(left.at_most(right)),
        Operator::Equal => yes.only_where(left.is(right)),
        Operator::Unequal => yes.only_where(!left.is(right)),
        Operator::AtLeast => yes.only_where(right.at_most(left)),
        Operator::More => yes.only_where(left.above(right)),
        Operator::Add => left.saturating_add(right),
        Operator::Subtract => left.saturating_sub(right),
        Operator::Multiply => left.saturating_mul(right),
        Operator::Divide => {
            // Every lane has the same divisor. Multiplying by this is exact for 15 bits, and ! mirrors the negatives.
            let (mut numbers, by) = (left.numbers(), right.get(0) as u32);
            let shift = 15 + by.next_power_of_two().ilog2();
            let inverse = (1_u32 << shift).div_ceil(by);
            for number in &mut numbers[..V::LEN] {
                let sign = *number >> 15;
                *number = (((*number ^ sign) as u32 * inverse) >> shift) as i16 ^ sign;
            }
            V::from_numbers(simd, &numbers)
        }
    }
}
