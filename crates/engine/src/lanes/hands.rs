//! `Dice::d20_from_hand` for one side in every lane.

use super::streams::{Streams, step, step_back, word};
use super::vector::{Lanes, MAX_LANES, Mask};
use super::vectorized;
use crate::dice::{HAND, HAND_OUTCOMES};

/// A word that leaves less than this over would favour some hands, and is thrown away.
const UNFAIR: u32 = HAND_OUTCOMES.wrapping_neg() % HAND_OUTCOMES;

pub struct Hands<V> {
    dice: [V; HAND as usize],
    /// How many of them have been drawn.
    drawn: V,
}

/// A word's dice are its first five places as a fraction in base 20: here are the first two, the other three, and what
/// is left over.
#[inline(always)]
fn split(word: u32) -> (u16, u16, u32) {
    let first_two = u64::from(word) * 400;
    let last_three = (first_two & 0xFFFF_FFFF) * 8_000;
    ((first_two >> 32) as u16, (last_three >> 32) as u16, last_three as u32)
}

#[inline(always)]
fn faces(two: u16, three: u16) -> [i8; HAND as usize] {
    let (first, third_and_fourth, third) = (two / 20, three / 20, three / 400);
    let face = |place: u16| place as i8 + 1;
    [
        face(first),
        face(two - first * 20),
        face(third),
        face(third_and_fourth - third * 20),
        face(three - third_and_fourth * 20),
    ]
}

impl<V: Lanes> Hands<V> {
    pub fn new(zero: V) -> Self {
        Self { dice: [zero; HAND as usize], drawn: zero }
    }

    /// Gives a new hand to the lanes of `mask`, or to all. A lane on a new stream must be dealt to before it draws.
    pub fn deal(&mut self, simd: V::Simd, streams: &mut Streams, mask: Option<&V::Mask>) {
        vectorized!(simd, {
            let (Self { dice, drawn }, states) = (&mut *self, &mut streams.0);
            let (mut twos, mut threes) = ([0; MAX_LANES], [0; MAX_LANES]);
            let (kept, mut least_over) = (if let Some(mask) = mask { !*mask } else { V::nowhere(simd) }, u32::MAX);
            for lane in 0..V::LEN {
                let over;
                (twos[lane], threes[lane], over) = split(word(states[lane]));
                (states[lane], least_over) = (step(states[lane]), least_over.min(over));
            }
            let mut rows = [[0; MAX_LANES]; HAND as usize];
            for lane in 0..V::LEN {
                for (row, face) in rows.iter_mut().zip(faces(twos[lane], threes[lane])) {
                    row[lane] = face;
                }
            }
            for (held, row) in dice.iter_mut().zip(&rows) {
                *held = if mask.is_some() {
                    V::select(kept, *held, V::from_numbers(simd, row))
                } else {
                    V::from_numbers(simd, row)
                };
            }
            *drawn = drawn.only_where(kept);
            kept.for_each(|lane| states[lane % MAX_LANES] = step_back(states[lane % MAX_LANES]));
            if least_over < UNFAIR {
                (!kept).for_each(|lane| {
                    if split(word(step_back(streams.0[lane]))).2 < UNFAIR {
                        self.deal_to(streams, lane);
                    }
                });
            }
        })
    }

    #[inline(never)]
    fn deal_to(&mut self, streams: &mut Streams, lane: usize) {
        let faces = loop {
            let (two, three, over) = split(streams.word_in(lane));
            if over >= UNFAIR {
                break faces(two, three);
            }
        };
        self.dice.iter_mut().zip(faces).for_each(|(held, face)| held.set(lane, face.into()));
        self.drawn.set(lane, 0);
    }

    /// The dice of a hand that no lane has drawn from. Say how many were taken with [`Self::have_drawn`].
    #[inline(always)]
    pub fn whole(&self) -> &[V; HAND as usize] {
        &self.dice
    }

    #[inline(always)]
    pub fn have_drawn(&mut self, drawn: V) {
        self.drawn = drawn;
    }

    #[inline(never)]
    pub fn draw_singly(&mut self, streams: &mut Streams, lane: usize) -> i32 {
        if self.drawn.get(lane) == i32::from(HAND) {
            self.deal_to(streams, lane);
        }
        let place = self.drawn.get(lane);
        self.drawn.set(lane, place + 1);
        self.dice[place as usize].get(lane)
    }

    /// The next die of each lane of `mask`. The other lanes' values mean nothing.
    #[inline(always)]
    pub fn draw(&mut self, simd: V::Simd, streams: &mut Streams, mask: V::Mask) -> V {
        let empty = mask & self.drawn.is(V::splat(simd, HAND.into()));
        if empty.any() {
            empty.for_each(|lane| self.deal_to(streams, lane));
        }
        let mut die = self.dice[0];
        for place in 1..HAND {
            die.set_where(self.drawn.is(V::splat(simd, place.into())), self.dice[usize::from(place)]);
        }
        self.drawn.add_where(mask, V::splat(simd, 1));
        die
    }
}
