//! A position as the learning policies see it.
//!
//! Each live slot is seen as an amount, and by its exact value if it has few. It is seen again for the instruction that
//! play waits at: that is what tells one move from another before its dice are rolled.

use super::{Position, Scene};
use crate::program::{LAPS, Op, Program, STEP};
use retort_play::{Features, Learnable};

/// A slot with no more values than this has a feature for each.
const FEW: i32 = 16;
/// Past so many, the features of different instructions share places.
const CROSSED: usize = 768;
/// The step is seen as a part of this many.
const LONG: f32 = 10.0;

pub struct Sight {
    /// By slot, where its features start; and last, their count.
    of_slot: Vec<usize>,
    /// By instruction, the same.
    of_stop: Vec<usize>,
}

fn starts(counts: impl Iterator<Item = usize>) -> Vec<usize> {
    std::iter::once(0).chain(counts.scan(0, |all, count| Some(std::mem::replace(all, *all + count) + count))).collect()
}

impl Sight {
    pub fn new(program: &Program) -> Self {
        let values = |low: i32, high: i32| if (2..FEW).contains(&(high - low)) { (high - low) as usize + 1 } else { 0 };
        let seen =
            |(op, live): (&Op, &Vec<u16>)| if op.is_stop() && !matches!(op, Op::End(_)) { 1 + live.len() } else { 0 };
        Self {
            of_slot: starts(program.slots.iter().map(|slot| 1 + values(slot.low, slot.high))),
            of_stop: starts(program.ops.iter().zip(&program.live).map(seen)),
        }
    }
}

impl Learnable for Scene {
    #[inline]
    fn features(&self, position: &Position, features: &mut Features) {
        let (Sight { of_slot, of_stop }, program) = (&self.sight, &self.program);
        let (plain, crossed) = (of_slot[of_slot.len() - 1], of_stop[of_stop.len() - 1].min(CROSSED));
        let mut put = |place: usize, value: f32| features.put_among(place, 0, value);
        put(plain + of_stop[position.at] % crossed, 1.0);
        if program.reads_step {
            put(STEP, position.slots[STEP] as f32 * 2.0 / (position.slots[STEP] as f32 + LONG) - 1.0);
        }
        for (place, slot) in program.live[position.at]
            .iter()
            .map(|slot| usize::from(*slot))
            .enumerate()
            .filter(|(_, slot)| *slot != LAPS)
        {
            let (it, first) = (&program.slots[slot], of_slot[slot]);
            let above = position.slots[slot] - it.low;
            let amount = above as f32 * 2.0 / (it.high - it.low).max(1) as f32 - 1.0;
            put(first, amount);
            put(plain + (of_stop[position.at] + 1 + place) % crossed, amount / 2.0);
            if of_slot[slot + 1] > first + 1 {
                put(first + 1 + above as usize, 0.5);
            }
        }
        features.skip(plain + crossed);
    }

    fn alike_steps(&self) -> Option<std::ops::Range<i32>> {
        (!self.program.reads_step).then_some(1..self.program.max_steps)
    }

    fn grade(&self, position: &Position) -> Option<usize> {
        self.counter(position).and_then(|counter| self.outline.grades.iter().position(|grade| grade.counter == counter))
    }
}
