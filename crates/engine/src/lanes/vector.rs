//! One interface to lanes of one byte or of two.
//!
//! Each value is several of the processor's vectors. That spreads the cost of interpreting a scenario over more duels,
//! and gives the processor independent work while one vector's result is on its way.

use fearless_simd::{Simd, i8x16, i8x64, i16x32, mask8x64, mask16x32, prelude::*};
use std::ops::{Add, BitAnd, BitOr, Not, Sub};

/// The most lanes that any value has.
pub const MAX_LANES: usize = 256;

/// Sixteen small values, to be looked up in every lane at once.
pub type Lookup = [i8; 16];

/// A yes or no in each lane.
pub trait Mask: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> {
    fn any(self) -> bool;
    fn count(self) -> u64;
    fn bits(self) -> Bits;
    /// Its first lanes, no more than `count` of them.
    fn first(self, count: u64) -> Self;
    fn for_each(self, visit: impl FnMut(usize));
    /// Its lanes, written out in `lanes` first so that going through them has no branch to mispredict.
    fn list(self, lanes: &mut [u8; MAX_LANES]) -> impl DoubleEndedIterator<Item = usize> + Clone;
}

/// A mask as one bit a lane, which is quicker to keep, count and combine than to apply.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Bits([u64; MAX_LANES / 64]);

impl Bits {
    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) != 0
    }

    #[inline(always)]
    pub fn count(self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// Adds the lanes of `other`.
    #[inline(always)]
    pub fn join(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(ours, theirs)| *ours |= theirs);
    }

    /// Takes out the lanes in which `test` is `wanted`, and gives them.
    #[inline(always)]
    pub fn split_off(&mut self, test: Self, wanted: bool) -> Self {
        let (mut taken, flip) = (*self, if wanted { 0 } else { u64::MAX });
        for ((ours, taken), test) in self.0.iter_mut().zip(&mut taken.0).zip(test.0) {
            *taken &= test ^ flip;
            *ours ^= *taken;
        }
        taken
    }
}

/// A whole number in each lane. Sums wrap, so a kernel must see that its values stay inside `-MAX..MAX`.
pub trait Lanes: Copy + Add<Output = Self> + Sub<Output = Self> {
    type Simd: Simd;
    type Mask: Mask;
    type Number: Copy + Default + Ord + Into<i32>;
    const LEN: usize;
    const MAX: i32;

    /// `value` in every lane, cut to the lane's width.
    fn splat(simd: Self::Simd, value: i32) -> Self;
    fn nowhere(simd: Self::Simd) -> Self::Mask;
    fn mask(simd: Self::Simd, bits: Bits) -> Self::Mask;
    /// The first `LEN` of `numbers`, cut to the lane's width.
    fn from_numbers(simd: Self::Simd, numbers: &[impl Copy + Into<i16>; MAX_LANES]) -> Self;
    /// Each lane's value, and then zeros.
    fn numbers(self) -> [i16; MAX_LANES];
    fn get(&self, lane: usize) -> i32;
    fn set(&mut self, lane: usize, value: i32);
    /// Writes the lanes where `mask` holds to the front of `numbers`, which must have room for all. Gives their count.
    fn compress(self, mask: Self::Mask, numbers: &mut [Self::Number]) -> usize;
    /// The other way: `numbers` in order in the lanes where `mask` holds, and 0 in the others.
    fn expand(simd: Self::Simd, mask: Self::Mask, numbers: &[i8; MAX_LANES]) -> Self;

    fn is(self, other: Self) -> Self::Mask;
    fn above(self, other: Self) -> Self::Mask;
    fn at_most(self, other: Self) -> Self::Mask;
    /// Whether any lane is further than `size` from 0.
    fn is_beyond(self, size: i32) -> bool;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// Held between two numbers, which may be past the ends of the lane.
    fn clamp(self, min: i32, max: i32) -> Self;
    fn and(self, other: Self) -> Self;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// As it is where `mask` holds, and otherwise 0.
    fn only_where(self, mask: Self::Mask) -> Self;
    /// The sum of all lanes, none of which may be negative.
    fn sum(self) -> u64;
    /// The same but quicker, where none is above 15.
    fn small_sum(self) -> u64;
    /// What `table` has at each lane's value. Outside the table, it is anything.
    fn look_up(self, table: &Lookup) -> Self;

    fn saturating_add(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    fn saturating_mul(self, other: Self) -> Self;
    fn wrapping_mul(self, factor: i32) -> Self;

    #[inline(always)]
    fn set_where(&mut self, mask: Self::Mask, value: Self) {
        *self = Self::select(mask, value, *self);
    }

    #[inline(always)]
    fn add_where(&mut self, mask: Self::Mask, value: Self) {
        *self = *self + value.only_where(mask);
    }

    #[inline(always)]
    fn sub_where(&mut self, mask: Self::Mask, value: Self) {
        *self = *self - value.only_where(mask);
    }
}

/// `N` vectors, or their masks, side by side.
#[derive(Clone, Copy)]
pub(crate) struct Row<T, const N: usize>([T; N]);

#[inline(always)]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// A row whose `$n`th part is `$part`. `$any` is an array of the right type to start from. It is no loop, since the
/// compiler would have thousands of those to unroll.
macro_rules! row {
    ($any:expr, $n:ident => $part:expr) => {
        row!($any, $n => $part; 0 1 2 3 4 5 6 7)
    };
    ($any:expr, $n:ident => $part:expr; $($place:literal)*) => {{
        let mut parts = $any;
        const { assert!(N <= [$($place),*].len()) };
        $(#[allow(unused_assignments)] if const { $place < N } {
            let $n = $place % N;
            parts[$n] = $part;
        })*
        Row(parts)
    }};
}

macro_rules! inlined {
    ($(fn $name:ident($($parameters:tt)*) $(-> $result:ty)? $body:block)*) => {
        $(#[inline(always)] fn $name($($parameters)*) $(-> $result)? $body)*
    };
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<T: Copy + $operator<Output = T>, const N: usize> $operator for Row<T, N> {
            type Output = Self;
            inlined! { fn $method(self, other: Self) -> Self { row!(self.0, n => self.0[n].$method(other.0[n])) } }
        }
    )*};
}
operators!(Add add, Sub sub, BitAnd bitand, BitOr bitor);

impl<T: Copy + Not<Output = T>, const N: usize> Not for Row<T, N> {
    type Output = Self;
    inlined! { fn not(self) -> Self { row!(self.0, n => !self.0[n]) } }
}

macro_rules! pairwise {
    (numbers: $($name:ident $method:path),*; masks: $($test:ident $comparison:ident),*) => {
        inlined! {
            $(fn $name(self, other: Self) -> Self { row!(self.0, n => $method(self.0[n], other.0[n])) })*
            $(fn $test(self, other: Self) -> Self::Mask {
                row!(self.0, n => self.0[n].$comparison(other.0[n]).to_vector())
            })*
        }
    };
}

macro_rules! lanes {
    ($vector:ident, $mask:ident, $number:ty, $double:ty, $len:literal) => {
        /// All ones for yes. AVX-512's own masks would be moved to and from other registers, which costs more.
        impl<S: Simd, const N: usize> Mask for Row<$vector<S>, N> {
            inlined! {
                fn any(self) -> bool {
                    let mut any = self.0[0];
                    for n in 1..N {
                        any |= self.0[n];
                    }
                    $mask::from_vector(any).any_true()
                }

                fn count(self) -> u64 {
                    let mut count = 0;
                    for n in 0..N {
                        count += u64::from($mask::from_vector(self.0[n]).to_bitmask().count_ones());
                    }
                    count
                }

                fn bits(self) -> Bits {
                    let mut bits = Bits::default();
                    for n in 0..N {
                        bits.0[n * $len / 64] |= $mask::from_vector(self.0[n]).to_bitmask() << (n * $len % 64);
                    }
                    bits
                }

                fn first(self, mut count: u64) -> Self {
                    if count >= (N * $len) as u64 {
                        return self;
                    }
                    row!(self.0, n => {
                        let bits = set_bits($mask::from_vector(self.0[n]).to_bitmask()).take(count as usize);
                        let kept = bits.fold(0_u64, |kept, bit| kept | 1 << bit);
                        count -= u64::from(kept.count_ones());
                        $mask::from_bitmask(self.0[0].simd, kept).to_vector()
                    })
                }

                fn list(self, lanes: &mut [u8; MAX_LANES]) -> impl DoubleEndedIterator<Item = usize> + Clone {
                    let (simd, mut count) = (self.0[0].simd, 0);
                    for n in 0..N {
                        let mask = $mask::from_vector(self.0[n]);
                        let mut numbers = [0; $len];
                        for lane in 0..$len {
                            numbers[lane] = (lane + n * $len) as $number;
                        }
                        let listed = $vector::load_array(simd, numbers).compress(mask).to_array();
                        for (place, lane) in lanes[count..][..$len].iter_mut().zip(listed) {
                            *place = lane as u8;
                        }
                        count += mask.to_bitmask().count_ones() as usize;
                    }
                    lanes[..count].iter().map(|lane| usize::from(*lane))
                }

                fn for_each(self, mut visit: impl FnMut(usize)) {
                    for n in 0..N {
                        for bit in set_bits($mask::from_vector(self.0[n]).to_bitmask()) {
                            visit(n * $len + bit);
                        }
                    }
                }
            }
        }

        impl<S: Simd, const N: usize> Lanes for Row<$vector<S>, N> {
            type Simd = S;
            type Mask = Self;
            type Number = $number;
            const LEN: usize = N * $len;
            const MAX: i32 = <$number>::MAX as i32;

            pairwise! {
                numbers: min SimdBase::min, max SimdBase::max, and BitAnd::bitand,
                    saturating_add SimdInt::saturating_add, saturating_sub SimdInt::saturating_sub;
                masks: is simd_eq, above simd_gt, at_most simd_le
            }

            inlined! {
                fn splat(simd: S, value: i32) -> Self { Row([$vector::splat(simd, value as $number); N]) }
                fn nowhere(simd: S) -> Self::Mask { Self::splat(simd, 0) }
                fn get(&self, lane: usize) -> i32 { self.0[lane / $len % N].as_slice()[lane % $len].into() }
                fn set(&mut self, lane: usize, value: i32) { self.0[lane / $len % N][lane % $len] = value as $number; }

                fn clamp(self, min: i32, max: i32) -> Self {
                    let simd = self.0[0].simd;
                    self.max(Self::splat(simd, min.max(-Self::MAX))).min(Self::splat(simd, max.min(Self::MAX)))
                }

                fn is_beyond(self, size: i32) -> bool {
                    let (mut low, mut high) = (self.0[0], self.0[0]);
                    for n in 1..N {
                        (low, high) = (low.min(self.0[n]), high.max(self.0[n]));
                    }
                    (low.simd_lt(-size as $number) | high.simd_gt(size as $number)).any_true()
                }

                fn mask(simd: S, bits: Bits) -> Self::Mask {
                    row!([$vector::splat(simd, 0); N], n => {
                        $mask::from_bitmask(simd, bits.0[n * $len / 64] >> (n * $len % 64)).to_vector()
                    })
                }

                fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
                    row!(no.0, n => (mask.0[n] & yes.0[n]) | (!mask.0[n] & no.0[n]))
                }

                fn only_where(self, mask: Self::Mask) -> Self { mask & self }

                fn sum(self) -> u64 {
                    let mut sum = 0;
                    for n in 0..N {
                        for number in self.0[n].to_array() {
                            sum += i32::from(number);
                        }
                    }
                    sum as u64
                }

                fn small_sum(self) -> u64 {
                    let mut sum = self.0[0];
                    for n in 1..N {
                        sum += self.0[n];
                    }
                    sum.as_slice().iter().map(|number| u32::from(*number as u8)).sum::<u32>().into()
                }

                fn compress(self, mask: Self::Mask, numbers: &mut [$number]) -> usize {
                    let mut count = 0;
                    for n in 0..N {
                        let mask = $mask::from_vector(mask.0[n]);
                        self.0[n].compress(mask).store_slice(&mut numbers[count..][..$len]);
                        count += mask.to_bitmask().count_ones() as usize;
                    }
                    count
                }

                fn expand(simd: S, mask: Self::Mask, numbers: &[i8; MAX_LANES]) -> Self {
                    let mut count = 0;
                    row!(mask.0, n => {
                        let (mask, mut part) = ($mask::from_vector(mask.0[n]), [0; $len]);
                        for (wide, number) in part.iter_mut().zip(&numbers[count..][..$len]) {
                            *wide = <$number>::from(*number);
                        }
                        count += mask.to_bitmask().count_ones() as usize;
                        $vector::load_array(simd, part).expand(mask)
                    })
                }

                fn numbers(self) -> [i16; MAX_LANES] {
                    let mut all = [0; MAX_LANES];
                    for n in 0..N {
                        for (place, number) in all[n * $len..].iter_mut().zip(self.0[n].to_array()) {
                            *place = number.into();
                        }
                    }
                    all
                }

                fn from_numbers(simd: S, all: &[impl Copy + Into<i16>; MAX_LANES]) -> Self {
                    row!([$vector::splat(simd, 0); N], n => {
                        let mut numbers = [0; $len];
                        for lane in 0..$len {
                            numbers[lane] = all[n * $len + lane].into() as $number;
                        }
                        $vector::load_array(simd, numbers)
                    })
                }

                fn saturating_mul(self, other: Self) -> Self {
                    row!(self.0, n => {
                        let (mut left, right) = (self.0[n].to_array(), other.0[n].to_array());
                        for lane in 0..$len {
                            let product = <$double>::from(left[lane]) * <$double>::from(right[lane]);
                            left[lane] = product.clamp(<$number>::MIN.into(), <$number>::MAX.into()) as $number;
                        }
                        $vector::load_array(self.0[0].simd, left)
                    })
                }

                fn wrapping_mul(self, factor: i32) -> Self {
                    row!(self.0, n => self.0[n] * $vector::splat(self.0[0].simd, factor as $number))
                }

                fn look_up(self, table: &Lookup) -> Self {
                    // Only a wide lane's low byte is looked up, so its sign must be spread over the rest.
                    const SPARE: u32 = <$number>::BITS - 8;
                    let table = i8x64::block_splat(i8x16::load_array_ref(self.0[0].simd, table));
                    row!(self.0, n => {
                        let found: $vector<S> = table.swizzle_dyn_within_blocks(self.0[n].to_bytes()).bitcast();
                        if SPARE == 0 { found } else { (found << SPARE) >> SPARE }
                    })
                }
            }
        }
    };
}

lanes!(i8x64, mask8x64, i8, i16, 64);
lanes!(i16x32, mask16x32, i16, i32, 32);
