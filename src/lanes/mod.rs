//! Vector lanes: what a kernel that plays many duels at once is built from, whatever its rules.
//!
//! Everything that touches a vector is `#[inline(always)]`, and uses loops in place of closures: only code inlined
//! into [`play`] is compiled for the processor's vector instructions.

mod condition;
mod hands;
mod log;
mod vector;

pub(crate) use condition::Test;
pub(crate) use hands::Hands;
pub(crate) use log::Log;
pub(crate) use vector::{Lanes, Mask, Table, each};

use crate::game::{Block, Engine};
use fearless_simd::{Level, Simd, i8x64, i16x32};

pub(crate) trait Kernel {
    /// Plays a whole block on these lanes. If its values do not fit them, it tallies nothing and is false.
    fn play<V: Lanes>(&self, simd: V::Simd, block: &mut Block) -> bool;
}

/// Plays a block on the best instructions allowed and the narrowest lanes that fit, and names them.
pub(crate) fn play(kernel: &impl Kernel, block: &mut Block) -> Option<&'static str> {
    let level = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        if let Some(simd) = level.as_avx512().filter(|_| block.engine != Engine::Avx2) {
            return play_on(simd, kernel, block, ["AVX-512", "wide-lane AVX-512"]);
        }
        if let Some(simd) = level.as_avx2() {
            return play_on(simd, kernel, block, ["AVX2", "wide-lane AVX2"]);
        }
    }
    #[cfg(target_arch = "aarch64")]
    if let Some(simd) = level.as_neon().filter(|_| block.engine != Engine::Scalar) {
        return play_on(simd, kernel, block, ["NEON", "wide-lane NEON"]);
    }
    None
}

/// A block that outgrows its lanes is played again. If that is common it happens early, so little is lost either way.
fn play_on<S: Simd>(
    simd: S,
    kernel: &impl Kernel,
    block: &mut Block,
    [narrow, wide]: [&'static str; 2],
) -> Option<&'static str> {
    let fits = simd.vectorize(
        #[inline(always)]
        || kernel.play::<i8x64<S>>(simd, block),
    );
    if fits {
        return Some(narrow);
    }
    let fits = simd.vectorize(
        #[inline(always)]
        || kernel.play::<i16x32<S>>(simd, block),
    );
    fits.then_some(wide)
}
