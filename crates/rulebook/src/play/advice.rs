//! `skilled` on lanes. It judges one position at a time, but a small game comes back to the same ones, so each lane's
//! position is given a number, and its answer is kept under that.

use super::{Position, Scene};
use crate::program::{Program, STEP};
use retort_engine::block::Adviser;
use retort_engine::lanes::{Lanes, MOST, Mask, vectorized};

/// So many answers are kept, in about 4 MB.
const MOST_KNOWN: usize = 200_000;

/// The place among the moves of the one that `side` takes at the instruction `at`, in each of these lanes.
#[inline(never)]
pub(super) fn moves<V: Lanes>(
    simd: V::Simd,
    (program, at, side): (&Program, usize, usize),
    slots: &[V],
    lanes: &V::Mask,
    adviser: &mut Adviser<Scene>,
) -> V {
    vectorized!(simd, {
        let (mut numbers, mut count) = ([at as u64; MOST], Some(program.ops.len() as u64));
        for slot in program.live[at].iter().map(|slot| usize::from(*slot)).chain([STEP]) {
            let (low, high) =
                if slot == STEP { (0, program.max_steps) } else { (program.slots[slot].low, program.slots[slot].high) };
            let (values, unit) = ((slots[slot] - V::all(simd, low)).numbers(), count.unwrap_or(0));
            for lane in 0..V::LEN {
                numbers[lane] = numbers[lane].wrapping_add(unit.wrapping_mul((values[lane] as u16).into()));
            }
            count = count.and_then(|count| count.checked_mul((high - low) as u64 + 1));
        }
        let (mut chosen, mut listed) = (V::all(simd, -1), [0; MOST]);
        lanes.list(&mut listed);
        for lane in listed[..lanes.count() as usize].iter().map(|lane| usize::from(*lane)) {
            // With too many positions to number, it is asked every time.
            let number = count.map(|_| numbers[lane]);
            let place = number.and_then(|number| adviser.known.get(&number).copied()).unwrap_or_else(|| {
                ask(adviser, &Position { at, slots: slots.iter().map(|slot| slot.get(lane)).collect() }, side, number)
            });
            chosen.set(lane, place.into());
        }
        chosen
    })
}

fn ask(adviser: &mut Adviser<Scene>, position: &Position, side: usize, number: Option<u64>) -> u16 {
    let place = (adviser.choose)(position, side) as u16;
    if let Some(number) = number.filter(|_| adviser.known.len() < MOST_KNOWN) {
        adviser.known.insert(number, place);
    }
    place
}
