//! A condition whose arithmetic overflows a lane. The lanes asked are packed together, and it is worked out in doubles,
//! which hold whole numbers exactly and which every processor can multiply as vectors.

use super::vector::{Lanes, MAX_LANES, Mask, set_bits};
use super::vectorized;
use fearless_simd::Simd;
use retort_language::parse::Operator;
use retort_language::script::Expr;

/// Below this, sums, products and rounded quotients of doubles are exact.
const EXACT: f64 = (1_u64 << 52) as f64;
/// No fact that is too fine for a lane is above this.
pub const FINEST: i32 = 1 << 24;
/// Loops go to a multiple of this, so that they have no odd ends.
const STRIDE: usize = 32;

/// One fact, in the lanes asked.
pub type Packed = [i32; MAX_LANES];

#[repr(align(64))]
struct Column([f64; MAX_LANES]);

pub(super) struct Doubles {
    /// By fact, how far from 0 it can be.
    sizes: [f64; 64],
    /// How many lanes are asked.
    count: usize,
    facts: Vec<Packed>,
    stack: Vec<Column>,
    holds: [i8; MAX_LANES],
}

impl Doubles {
    pub fn new(lane_max: i32, fine: u64) -> Self {
        let sizes = std::array::from_fn(|fact| if fine >> fact & 1 == 1 { FINEST } else { lane_max }.into());
        Self { sizes, count: 0, facts: Vec::new(), stack: Vec::new(), holds: [0; MAX_LANES] }
    }

    #[inline(always)]
    pub fn pack<V: Lanes>(&mut self, facts: &[V], uses: u64, asked: V::Mask) -> &mut [Packed] {
        self.count = asked.count() as usize;
        if self.facts.is_empty() {
            self.facts = vec![[0; MAX_LANES]; facts.len()];
        }
        let mut numbers = [V::Number::default(); MAX_LANES];
        for fact in set_bits(uses) {
            facts[fact].compress(asked, &mut numbers);
            for (wide, narrow) in self.facts[fact][..self.count.next_multiple_of(STRIDE)].iter_mut().zip(&numbers) {
                *wide = (*narrow).into();
            }
        }
        &mut self.facts
    }

    /// For each lane that is packed, 1 if the expression holds and otherwise 0.
    #[inline(always)]
    pub fn holds(&mut self, simd: impl Simd, expr: &Expr) -> &[i8; MAX_LANES] {
        if self.evaluate(simd, expr, 0) < EXACT {
            for (holds, value) in self.holds[..self.count.next_multiple_of(STRIDE)].iter_mut().zip(&self.stack[0].0) {
                *holds = (*value != 0.0).into();
            }
        } else {
            for (lane, holds) in self.holds[..self.count].iter_mut().enumerate() {
                *holds = (expr.value(&|fact| self.facts[fact][lane]) != 0).into();
            }
        }
        &self.holds
    }

    /// Leaves an expression's value at `depth` in the stack. Gives a bound on its size, or infinity if it may be inexact.
    fn evaluate<S: Simd>(&mut self, simd: S, expr: &Expr, depth: usize) -> f64 {
        let length = self.count.next_multiple_of(STRIDE);
        /// Sets each `$it` of a column to `$value`, where `$other` is what `$others` has in the same place.
        macro_rules! each {
            ($it:pat in $column:expr, $other:pat in $others:expr => $value:expr) => {{
                for (ours, other) in $column.0[..length].iter_mut().zip($others) {
                    let ($it, $other) = (*ours, *other);
                    *ours = $value;
                }
            }};
        }
        vectorized!(simd, {
            if self.stack.len() == depth {
                self.stack.push(Column([0.0; MAX_LANES]));
            }
            let (sizes, operator) = match expr {
                Expr::Constant(constant) => {
                    self.stack[depth].0[..length].fill(*constant as f64);
                    return constant.unsigned_abs() as f64;
                }
                Expr::Fact(fact) => {
                    each!(_ in self.stack[depth], it in &self.facts[*fact] => it.into());
                    return self.sizes[*fact];
                }
                Expr::Within(range) => {
                    each!(_ in self.stack[depth], it in &self.facts[range.fact] => flag(range.contains(it)));
                    return 1.0;
                }
                Expr::Not(inner) => {
                    let size = self.evaluate(simd, inner, depth);
                    self.stack[depth].0[..length].iter_mut().for_each(|it| *it = 1.0 - *it);
                    return size;
                }
                Expr::Choice(parts) => {
                    let [first, yes, no] = [0, 1, 2].map(|part| self.evaluate(simd, &parts[part], depth + part));
                    let [holds, if_so, if_not, ..] = &mut self.stack[depth..] else {
                        unreachable!("it has three parts")
                    };
                    each!(it in if_so, holds in &holds.0 => it * holds);
                    each!(holds in holds, it in &if_not.0 => it * (1.0 - holds));
                    ([first.max(no), yes], Operator::Add)
                }
                Expr::Pair(left, operator, right) => {
                    ([self.evaluate(simd, left, depth), self.evaluate(simd, right, depth + 1)], *operator)
                }
            };
            let [left, right, ..] = &mut self.stack[depth..] else { unreachable!("it has two parts") };
            match operator {
                Operator::Or | Operator::Max => each!(a in left, b in &right.0 => if a > b { a } else { b }),
                Operator::And | Operator::Min => each!(a in left, b in &right.0 => if a < b { a } else { b }),
                Operator::Less => each!(a in left, b in &right.0 => flag(a < b)),
                Operator::AtMost => each!(a in left, b in &right.0 => flag(a <= b)),
                Operator::Equal => each!(a in left, b in &right.0 => flag(a == b)),
                Operator::Unequal => each!(a in left, b in &right.0 => flag(a != b)),
                Operator::AtLeast => each!(a in left, b in &right.0 => flag(a >= b)),
                Operator::More => each!(a in left, b in &right.0 => flag(a > b)),
                Operator::Add => each!(a in left, b in &right.0 => a + b),
                Operator::Subtract => each!(a in left, b in &right.0 => a - b),
                Operator::Multiply => each!(a in left, b in &right.0 => a * b),
                Operator::Divide => each!(a in left, b in &right.0 => (a / b).floor()),
            }
            match operator {
                _ if sizes[0].max(sizes[1]) >= EXACT => f64::INFINITY,
                Operator::Add | Operator::Subtract => sizes[0] + sizes[1],
                Operator::Multiply => sizes[0] * sizes[1],
                _ if operator.is_comparison() => 1.0,
                _ => sizes[0].max(sizes[1]),
            }
        })
    }
}

fn flag(holds: bool) -> f64 {
    if holds { 1.0 } else { 0.0 }
}
