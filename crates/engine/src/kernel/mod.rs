//! Playing a block of duels on vector lanes: which lanes, whose duel each has, and how their ends are counted.

mod dice;
mod record;

pub use dice::LaneDice;
pub use record::Record;

use crate::block::{Block, Engine, OnLanes};
use crate::lanes::{Lanes, Row};
use fearless_simd::{Level, Simd, i8x64, i16x32};

const TOO_LARGE: &str = "some number in play could pass 32,000, which is more than the faster engine can hold";
const NO_VECTORS: &str = "this processor or build lacks the vector instructions that the faster engine uses";

pub trait Kernel {
    /// Whether its values can ever fit lanes of one byte.
    const CAN_BE_NARROW: bool;
    /// Whether it runs one instruction at a time, whose cost is best spread over more lanes.
    const IS_INTERPRETED: bool = false;
    /// Plays a whole block on these lanes. It is false if its values do not fit them; a kernel that cannot be narrow
    /// must find that out before it tallies anything.
    fn play<V: Lanes>(&self, simd: V::Simd, block: &mut Block) -> bool;
}

/// Plays a block on the best instructions allowed and the narrowest lanes that fit, and names them.
pub fn play(kernel: &impl Kernel, block: &mut Block) -> OnLanes {
    if cfg!(feature = "no-lanes") {
        return Err(NO_VECTORS);
    }
    let level = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        if let Some(simd) = level.as_avx512().filter(|_| block.engine != Engine::Avx2) {
            return play_on::<_, _, 4, 8>(simd, kernel, block, ["AVX-512", "wide-lane AVX-512"]);
        }
        if let Some(simd) = level.as_avx2() {
            return play_on::<_, _, 1, 4>(simd, kernel, block, ["AVX2", "wide-lane AVX2"]);
        }
    }
    #[cfg(target_arch = "aarch64")]
    if let Some(simd) = level.as_neon().filter(|_| block.engine != Engine::Scalar) {
        return play_on::<_, _, 1, 4>(simd, kernel, block, ["NEON", "wide-lane NEON"]);
    }
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    if let Some(simd) = level.as_wasm_simd128().filter(|_| block.engine != Engine::Scalar) {
        return play_on::<_, _, 1, 4>(simd, kernel, block, ["SIMD128", "wide-lane SIMD128"]);
    }
    Err(NO_VECTORS)
}

/// A value is `N` vectors. For an interpreter it is 256 lanes of one byte, or `WIDE` vectors of two.
fn play_on<S: Simd, K: Kernel, const N: usize, const WIDE: usize>(
    simd: S,
    kernel: &K,
    block: &mut Block,
    names: [&'static str; 2],
) -> OnLanes {
    if K::IS_INTERPRETED {
        play_narrowest::<_, Row<i8x64<S>, 4>, Row<i16x32<S>, WIDE>>(simd, kernel, block, names)
    } else {
        play_narrowest::<_, Row<i8x64<S>, N>, Row<i16x32<S>, N>>(simd, kernel, block, names)
    }
}

/// A block that outgrows its lanes is played again. If that is common it happens early, so little is lost either way.
fn play_narrowest<K: Kernel, Narrow: Lanes, Wide: Lanes<Simd = Narrow::Simd>>(
    simd: Narrow::Simd,
    kernel: &K,
    block: &mut Block,
    [usual, widened]: [&'static str; 2],
) -> OnLanes {
    if !K::CAN_BE_NARROW {
        return kernel.play::<Wide>(simd, block).then_some(usual).ok_or(TOO_LARGE);
    }
    let before = block.tally.clone();
    for (play, name) in [(K::play::<Narrow> as fn(&K, _, &mut Block) -> bool, usual), (K::play::<Wide>, widened)] {
        if play(kernel, simd, block) {
            return Ok(name);
        }
        block.tally.clone_from(&before);
    }
    Err(TOO_LARGE)
}
