//! One interface to 64 lanes of a byte, or 32 of two.

use fearless_simd::{Simd, i8x16, i8x64, i16x32, mask8x64, mask16x32, prelude::*};
use std::ops::{BitAnd, BitOr, Not};

/// The most lanes that any vector has.
pub(super) const MOST: usize = 64;

/// Sixteen small values, to be looked up in every lane at once.
pub(crate) type Table = [i8; 16];

/// A yes or no in each lane.
pub(crate) trait Mask: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> {
    fn bits(self) -> u64;

    fn any(self) -> bool;

    #[inline(always)]
    fn count(self) -> u64 {
        self.bits().count_ones().into()
    }
}

/// A whole number in each lane. Sums wrap, so a kernel must see that its values stay inside `-MAX..MAX`.
pub(crate) trait Lanes: Copy + std::ops::Add<Output = Self> + std::ops::Sub<Output = Self> {
    type Simd: Simd;
    type Mask: Mask;
    type Number: Copy + Default + Into<i32>;
    const LEN: usize;
    const MAX: i32;

    /// `value` in every lane, cut to the lane's width.
    fn all(simd: Self::Simd, value: i32) -> Self;
    fn mask(simd: Self::Simd, bits: u64) -> Self::Mask;
    /// The first `LEN` of `bytes`.
    fn from_small(simd: Self::Simd, bytes: &[i8; MOST]) -> Self;
    fn numbers(&self) -> &[Self::Number];
    fn set(&mut self, lane: usize, value: i32);

    fn is(self, other: Self) -> Self::Mask;
    fn above(self, other: Self) -> Self::Mask;
    fn at_most(self, other: Self) -> Self::Mask;
    fn least(self, other: Self) -> Self;
    fn most(self, other: Self) -> Self;
    /// `value` where `mask` holds, and otherwise as it is.
    fn or_where(self, mask: Self::Mask, value: Self) -> Self;
    /// What `table` has at each lane's low four bits.
    fn look_up(self, table: &Table) -> Self;
    /// The lanes where `mask` holds, moved to the front.
    fn gathered(self, mask: Self::Mask) -> Self;

    /// These three stop at the ends of the lane's range.
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;

    #[inline(always)]
    fn get(&self, lane: usize) -> i32 {
        self.numbers()[lane % Self::LEN].into()
    }

    #[inline(always)]
    fn put(&mut self, mask: Self::Mask, value: Self) {
        *self = self.or_where(mask, value);
    }

    #[inline(always)]
    fn gain(&mut self, mask: Self::Mask, value: Self) {
        self.put(mask, *self + value);
    }

    #[inline(always)]
    fn lose(&mut self, mask: Self::Mask, value: Self) {
        self.put(mask, *self - value);
    }
}

/// The places of the set bits.
#[inline(always)]
pub(crate) fn each(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

macro_rules! inlined {
    ($(fn $name:ident($($parameters:tt)*) $(-> $result:ty)? $body:block)*) => {
        $(#[inline(always)] fn $name($($parameters)*) $(-> $result)? $body)*
    };
}

macro_rules! lanes {
    ($vector:ident, $mask:ident, $number:ty, $double:ty, $len:literal) => {
        impl<S: Simd> Mask for $mask<S> {
            inlined! {
                fn bits(self) -> u64 { self.to_bitmask() }
                fn any(self) -> bool { self.any_true() }
            }
        }

        impl<S: Simd> Lanes for $vector<S> {
            type Simd = S;
            type Mask = $mask<S>;
            type Number = $number;
            const LEN: usize = $len;
            const MAX: i32 = <$number>::MAX as i32;

            inlined! {
                fn all(simd: S, value: i32) -> Self { Self::splat(simd, value as $number) }
                fn mask(simd: S, bits: u64) -> $mask<S> { $mask::from_bitmask(simd, bits) }
                fn numbers(&self) -> &[$number] { self.as_slice() }
                fn set(&mut self, lane: usize, value: i32) { self[lane % $len] = value as $number; }
                fn is(self, other: Self) -> $mask<S> { self.simd_eq(other) }
                fn above(self, other: Self) -> $mask<S> { self.simd_gt(other) }
                fn at_most(self, other: Self) -> $mask<S> { self.simd_le(other) }
                fn least(self, other: Self) -> Self { SimdBase::min(self, other) }
                fn most(self, other: Self) -> Self { SimdBase::max(self, other) }
                fn or_where(self, mask: $mask<S>, value: Self) -> Self { mask.select(value, self) }
                fn gathered(self, mask: $mask<S>) -> Self { self.compress(mask) }
                fn plus(self, other: Self) -> Self { self.saturating_add(other) }
                fn minus(self, other: Self) -> Self { self.saturating_sub(other) }

                fn from_small(simd: S, bytes: &[i8; MOST]) -> Self {
                    let mut numbers = [0; $len];
                    for lane in 0..$len {
                        numbers[lane] = bytes[lane].into();
                    }
                    Self::load_array(simd, numbers)
                }

                fn times(self, other: Self) -> Self {
                    let (mut left, right) = (self.to_array(), other.to_array());
                    for lane in 0..$len {
                        let product = <$double>::from(left[lane]) * <$double>::from(right[lane]);
                        left[lane] = product.clamp(<$number>::MIN.into(), <$number>::MAX.into()) as $number;
                    }
                    Self::load_array(self.simd, left)
                }

                fn look_up(self, table: &Table) -> Self {
                    let table = i8x64::block_splat(i8x16::load_array_ref(self.simd, table));
                    let found: Self = table.swizzle_dyn_within_blocks((self & 15).to_bytes()).bitcast();
                    // Only a wide lane's low byte was looked up: spread its sign.
                    const SPARE: u32 = <$number>::BITS - 8;
                    if SPARE == 0 { found } else { (found << SPARE) >> SPARE }
                }
            }
        }
    };
}

lanes!(i8x64, mask8x64, i8, i16, 64);
lanes!(i16x32, mask16x32, i16, i32, 32);
