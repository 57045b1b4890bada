//! One number, or sixteen: terms are written once for both.

use fearless_simd::{Simd, f32x16, prelude::*};
use std::ops::{Add, Div, Mul, Sub};

/// How many decisions a vector weighs at once.
pub(super) const WIDTH: usize = 16;

/// Room for one value of each, on a line of the cache.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Line(pub [f32; WIDTH]);

/// A fraction for each decision in hand. A yes is 1, and a no 0.
pub trait Real:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
{
    /// Facts on lanes are small, and take less room.
    type Fact;

    /// As many decisions' facts as `self` has, from the front of `facts`.
    fn read(self, facts: &[Self::Fact]) -> Self;
    /// `value`, for as many decisions as `self` has.
    fn all(self, value: f32) -> Self;
    /// The same from the front of `values`.
    fn load(self, values: &[f32]) -> Self;
    fn store(self, values: &mut [f32]);
    fn least(self, other: Self) -> Self;
    fn most(self, other: Self) -> Self;
    /// `yes` where it is above `other`, and otherwise `no`.
    fn if_above(self, other: Self, yes: Self, no: Self) -> Self;

    #[inline(always)]
    fn above(self, other: Self) -> Self {
        self.if_above(other, self.all(1.0), self.all(0.0))
    }

    #[inline(always)]
    fn reaches(self, other: Self) -> Self {
        other.if_above(self, self.all(0.0), self.all(1.0))
    }

    #[inline(always)]
    fn within(self, least: f32, most: f32) -> Self {
        self.most(self.all(least)).least(self.all(most))
    }

    /// The chance that it does not happen.
    #[inline(always)]
    fn not(self) -> Self {
        self.all(1.0) - self
    }

    /// A count of 0 or more, as a share that grows ever more slowly, and is a half at `half`.
    #[inline(always)]
    fn amount(self, half: f32) -> Self {
        self / (self + half)
    }
}

impl Real for f32 {
    type Fact = i32;

    #[inline(always)]
    fn read(self, facts: &[i32]) -> Self {
        facts[0] as Self
    }

    #[inline(always)]
    fn all(self, value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn load(self, values: &[f32]) -> Self {
        values[0]
    }

    #[inline(always)]
    fn store(self, values: &mut [f32]) {
        values[0] = self;
    }

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        if self < other { self } else { other }
    }

    #[inline(always)]
    fn most(self, other: Self) -> Self {
        if self > other { self } else { other }
    }

    #[inline(always)]
    fn if_above(self, other: Self, yes: Self, no: Self) -> Self {
        std::hint::select_unpredictable(self > other, yes, no)
    }
}

impl<S: Simd> Real for f32x16<S> {
    type Fact = i16;

    #[inline(always)]
    fn read(self, facts: &[i16]) -> Self {
        let (facts, mut values) = (&facts[..WIDTH], [0.0; WIDTH]);
        for row in 0..WIDTH {
            values[row] = facts[row].into();
        }
        Self::load_array(self.simd, values)
    }

    #[inline(always)]
    fn all(self, value: f32) -> Self {
        Self::splat(self.simd, value)
    }

    #[inline(always)]
    fn load(self, values: &[f32]) -> Self {
        Self::from_slice(self.simd, &values[..WIDTH])
    }

    #[inline(always)]
    fn store(self, values: &mut [f32]) {
        self.store_slice(&mut values[..WIDTH]);
    }

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        self.min(other)
    }

    #[inline(always)]
    fn most(self, other: Self) -> Self {
        self.max(other)
    }

    #[inline(always)]
    fn if_above(self, other: Self, yes: Self, no: Self) -> Self {
        self.simd_gt(other).select(yes, no)
    }
}
