//! One stream of dice in every lane: the same generator as `rand_pcg::Pcg32`, stepped as a vector; and hands of d20s.

use super::vector::{Lanes, MAX_LANES, Mask};
use super::vectorized;
use crate::dice::{HAND, HAND_OUTCOMES, Seed};
use fearless_simd::{Simd, SimdBase};
use retort_language::dice::Falls;

const MULTIPLIER: u64 = 6_364_136_223_846_793_005;
const INVERSE: u64 = 13_877_824_140_714_322_085;
const INCREMENT: u64 = Seed::SEQUENCE << 1 | 1;

#[inline(always)]
fn step(state: u64) -> u64 {
    state.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT)
}

#[inline(always)]
fn word(state: u64) -> u32 {
    ((((state >> 18) ^ state) >> 27) as u32).rotate_right((state >> 59) as u32)
}

#[inline(always)]
fn step_back(state: u64) -> u64 {
    state.wrapping_sub(INCREMENT).wrapping_mul(INVERSE)
}

/// Whether so few lanes are quicker one by one.
#[inline(always)]
fn is_sparse<V: Lanes>(lanes: V::Mask) -> bool {
    lanes.count() as usize * 5 < V::LEN
}

/// Each lane steps its generator, and scales the word to one of so many rows.
fn even_rows<V: Lanes>(simd: V::Simd, streams: &mut Streams, rows: u32, lanes: &V::Mask) -> V {
    vectorized!(simd, {
        let (mut numbers, streams) = (V::splat(simd, 1).only_where(*lanes).numbers(), &mut *streams);
        // One lane alone costs about as much as a vector of generators does.
        if lanes.count() as usize * <V::Simd as Simd>::u64s::LEN < V::LEN {
            let mut shown = V::splat(simd, 0);
            lanes.for_each(|lane| shown.set(lane, Falls::even_row(streams.word_in(lane), rows) as i32));
            return shown;
        }
        for (state, number) in streams.0.iter_mut().zip(&mut numbers).take(V::LEN) {
            let row = Falls::even_row(word(*state), rows);
            *state = if *number > 0 { step(*state) } else { *state };
            *number = row as i16;
        }
        V::from_numbers(simd, &numbers)
    })
}

/// Each lane steps its generator, and takes the last row whose mark the word passes.
fn weighted_fall<V: Lanes>(simd: V::Simd, streams: &mut Streams, falls: &Falls, lanes: &V::Mask) -> V {
    const PART: usize = 32;
    vectorized!(simd, {
        let mut shown = V::splat(simd, falls.row(0)[0]);
        if is_sparse::<V>(*lanes) || falls.len() > PART {
            lanes.for_each(|lane| shown.set(lane, falls.row(falls.row_of(streams.word_in(lane)))[0]));
            return shown;
        }
        let (mut numbers, mut words) = (V::splat(simd, 1).only_where(*lanes).numbers(), [0; MAX_LANES]);
        for lane in 0..V::LEN {
            words[lane] = word(streams.0[lane]);
            streams.0[lane] = if numbers[lane] > 0 { step(streams.0[lane]) } else { streams.0[lane] };
        }
        for (words, numbers) in words[..V::LEN].as_chunks::<PART>().0.iter().zip(numbers.as_chunks_mut::<PART>().0) {
            let mut values = [falls.row(0)[0]; PART];
            for (row, mark) in (1..falls.len()).zip(&falls.marks) {
                let value = falls.row(row)[0];
                for lane in 0..PART {
                    values[lane] = if words[lane] > *mark { value } else { values[lane] };
                }
            }
            for lane in 0..PART {
                numbers[lane] = values[lane] as i16;
            }
        }
        V::from_numbers(simd, &numbers)
    })
}

#[repr(C, align(64))]
pub struct Streams([u64; MAX_LANES]);

impl Default for Streams {
    fn default() -> Self {
        Self([0; MAX_LANES])
    }
}

impl Streams {
    #[inline(always)]
    pub fn start(&mut self, lane: usize, state: u64) {
        self.0[lane % MAX_LANES] = state;
    }

    #[inline(always)]
    pub fn state(&self, lane: usize) -> u64 {
        self.0[lane % MAX_LANES]
    }

    /// One of so many outcomes in one lane, from 0, by Lemire's method.
    #[inline(always)]
    pub fn below_in(&mut self, lane: usize, outcomes: u32) -> u32 {
        loop {
            let product = u64::from(self.word_in(lane)) * u64::from(outcomes);
            if product as u32 >= outcomes || product as u32 >= outcomes.wrapping_neg() % outcomes {
                return (product >> 32) as u32;
            }
        }
    }

    #[inline(always)]
    pub fn word_in(&mut self, lane: usize) -> u32 {
        let state = &mut self.0[lane % MAX_LANES];
        word(std::mem::replace(state, step(*state)))
    }

    /// `Dice::fall` in some lanes, giving the first reading. The other lanes' values mean nothing.
    #[inline(always)]
    pub fn fall<V: Lanes>(&mut self, simd: V::Simd, falls: &Falls, lanes: &V::Mask) -> V {
        if falls.is_plain_die {
            V::splat(simd, falls.row(0)[0]) + even_rows(simd, self, falls.len() as u32, lanes)
        } else {
            weighted_fall(simd, self, falls, lanes)
        }
    }

    /// `Dice::die` in every lane. A lane whose die has 0 faces draws nothing, and shows 0.
    pub fn roll<V: Lanes>(&mut self, simd: V::Simd, faces: &V) -> V {
        vectorized!(simd, {
            let lanes = faces.above(V::splat(simd, 0));
            if is_sparse::<V>(lanes) {
                let mut shown = V::splat(simd, 0);
                for lane in lanes.list(&mut [0; MAX_LANES]) {
                    shown.set(lane, self.below_in(lane, faces.get(lane) as u32) as i32 + 1);
                }
                return shown;
            }
            let (mut numbers, mut is_doubtful) = (faces.numbers(), false);
            for (state, number) in self.0.iter_mut().zip(&mut numbers).take(V::LEN) {
                let faces = *number as u16;
                let product = u64::from(word(*state)) * u64::from(faces);
                *state = if faces > 0 { step(*state) } else { *state };
                *number = (product >> 32) as i16 + i16::from(faces > 0);
                is_doubtful |= (product as u32) < faces.into();
            }
            let mut shown = V::from_numbers(simd, &numbers);
            if is_doubtful {
                self.throw_away_unfair_words(faces, &mut shown);
            }
            shown
        })
    }

    /// `Dice::happens` in some lanes.
    pub fn happens<V: Lanes>(&mut self, simd: V::Simd, chance: f64, lanes: &V::Mask) -> V::Mask {
        vectorized!(simd, {
            let (mut numbers, mark) = (V::splat(simd, 1).only_where(*lanes).numbers(), chance * 4_294_967_296.0);
            let last = (mark.ceil() - 1.0) as u32;
            for (state, number) in self.0.iter_mut().zip(&mut numbers).take(V::LEN) {
                let drawn = word(*state);
                *state = if *number > 0 { step(*state) } else { *state };
                *number = (drawn <= last).into();
            }
            *lanes & V::from_numbers(simd, &numbers).above(V::splat(simd, (mark <= 0.0).into()))
        })
    }

    /// `Dice::pool` in every lane.
    pub fn pool<V: Lanes>(&mut self, simd: V::Simd, counts: &V, faces: i32, needed: i32) -> V {
        vectorized!(simd, {
            let (zero, one) = (V::splat(simd, 0), V::splat(simd, 1));
            let (mut left, mut successes) = (*counts, zero);
            if 2 * (needed - 1) == faces {
                let are_few = counts.at_most(V::splat(simd, 32));
                let mut numbers = counts.only_where(are_few).numbers();
                for (state, number) in self.0.iter_mut().zip(&mut numbers).take(V::LEN) {
                    let bits = word(*state) & u32::MAX.unbounded_shr(32_u32.wrapping_sub(*number as u32));
                    *state = if *number > 0 { step(*state) } else { *state };
                    *number = bits.count_ones() as i16;
                }
                (left, successes) = (left.only_where(!are_few), V::from_numbers(simd, &numbers));
            }
            while left.above(zero).any() {
                let shown = self.roll(simd, &V::splat(simd, faces).only_where(left.above(zero)));
                successes.add_where(V::splat(simd, needed).at_most(shown), one);
                left = left - one;
            }
            successes
        })
    }

    /// Goes over the last roll singly, by Lemire's method.
    #[cold]
    fn throw_away_unfair_words<V: Lanes>(&mut self, faces: &V, shown: &mut V) {
        for lane in (0..V::LEN).filter(|lane| faces.get(*lane) > 0) {
            self.0[lane] = step_back(self.0[lane]);
            shown.set(lane, self.below_in(lane, faces.get(lane) as u32) as i32 + 1);
        }
    }
}

/// A word that leaves less than this over would favour some hands, and is thrown away.
const UNFAIR: u32 = HAND_OUTCOMES.wrapping_neg() % HAND_OUTCOMES;

/// `Dice::d20_from_hand` for one side in every lane.
pub struct Hands<V> {
    pub dice: [V; HAND as usize],
    /// How many of them have been drawn. Whoever reads `dice` directly must set it.
    pub drawn: V,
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
