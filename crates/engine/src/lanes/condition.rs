//! A script's condition, tested in every lane at once.

use super::formula::{Formula, within};
use super::vector::Lanes;
use retort_language::script::{Expr, Range};

/// Some ranges and an expression, all of which must hold.
pub struct Test {
    ranges: Vec<Range>,
    rest: Formula,
}

impl Test {
    pub fn new(ranges: Vec<Range>, rest: Option<&Expr>) -> Self {
        Self { ranges, rest: rest.map(Formula::new).unwrap_or_default() }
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
        if self.rest.is_empty() {
            return (asked, V::nowhere(simd));
        }
        let (value, outgrown) = self.rest.value(simd, facts, stack);
        (asked & value.is(V::all(simd, 1)) & !outgrown, asked & outgrown)
    }
}
