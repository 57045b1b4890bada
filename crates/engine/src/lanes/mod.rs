//! Vector lanes: what a kernel that plays many duels at once is built from, whatever its rules.
//!
//! Only code inside [`vectorized`] is compiled for the processor's vector instructions. So whatever touches a vector is
//! either in one or `#[inline(always)]`, and uses loops in place of closures.

mod doubles;
mod facts;
mod log;
mod streams;
#[cfg(test)]
mod tests;
mod vector;

pub use doubles::{FINEST, Packed};
pub use facts::{Facts, operate};
pub use log::Log;
pub use streams::{Hands, Streams};
pub use vector::{Bits, Lanes, Lookup, MAX_LANES, Mask, set_bits};

pub(crate) use vector::Row;

/// Runs a block with the vector instructions of `$simd`. It is compiled once, as a function of its own.
#[macro_export]
macro_rules! vectorized {
    ($simd:expr, $body:block) => {
        $crate::lanes::out_of_line(
            $simd,
            #[inline(always)]
            || $body,
        )
    };
}
pub use vectorized;

#[inline(never)]
pub fn out_of_line<R>(simd: impl fearless_simd::Simd, body: impl FnOnce() -> R) -> R {
    simd.vectorize(body)
}

/// In each lane, `$value` for the `$place` of `$among` that the lane holds in `$places`; or 0 if it holds none of them.
#[macro_export]
macro_rules! gather {
    ($simd:expr, $places:expr, $place:ident in $among:expr => $value:expr) => {{
        let mut found = V::splat($simd, 0);
        for $place in $among {
            found.set_where($places.is(V::splat($simd, $place as i32)), $value);
        }
        found
    }};
}
pub use gather;
