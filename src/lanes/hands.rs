//! `Dice::d20_from_hand` for one side in every lane: the same generator as `rand_pcg::Pcg32`, stepped as a vector.

use super::vector::{Lanes, MOST, Mask, each};
use crate::dice::{HAND, HAND_OUTCOMES, Seed};

const MULTIPLIER: u64 = 6_364_136_223_846_793_005;
const INCREMENT: u64 = Seed::SEQUENCE << 1 | 1;
/// A word that leaves less than this over would favour some hands, and is thrown away.
const UNFAIR: u32 = HAND_OUTCOMES.wrapping_neg() % HAND_OUTCOMES;

#[repr(align(64))]
pub(crate) struct Hands<V> {
    states: [u64; MOST],
    /// The next die first, and 0 past the last.
    dice: [V; HAND as usize],
}

#[inline(always)]
fn step(state: u64) -> u64 {
    state.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT)
}

#[inline(always)]
fn word(state: u64) -> u32 {
    ((((state >> 18) ^ state) >> 27) as u32).rotate_right((state >> 59) as u32)
}

/// The five dice of a word, which are its first five places as a fraction in base 20, and what is left over.
#[inline(always)]
fn read(word: u32) -> ([i8; HAND as usize], u32) {
    let first_two = u64::from(word) * 400;
    let last_three = (first_two & 0xFFFF_FFFF) * 8_000;
    let (two, three) = ((first_two >> 32) as u16, (last_three >> 32) as u16);
    let face = |place: u16| place as i8 + 1;
    ([face(two / 20), face(two % 20), face(three / 400), face(three / 20 % 20), face(three % 20)], last_three as u32)
}

impl<V: Lanes> Hands<V> {
    #[inline(always)]
    pub fn new(simd: V::Simd) -> Self {
        Self { states: [0; MOST], dice: [V::all(simd, 0); HAND as usize] }
    }

    /// Starts a lane on a new stream. It must be dealt to before it draws.
    #[inline(always)]
    pub fn start(&mut self, lane: usize, state: u64) {
        self.states[lane % MOST] = state;
    }

    /// Gives a new hand to the lanes of `mask`, or to all.
    #[inline(always)]
    pub fn deal(&mut self, simd: V::Simd, mask: Option<V::Mask>) {
        let mut words = [0; MOST];
        for (word_of_lane, state) in words.iter_mut().zip(&self.states).take(V::LEN) {
            *word_of_lane = word(*state);
        }
        let (mut dice, mut least_over) = ([[0; MOST]; HAND as usize], u32::MAX);
        for (lane, word) in words.iter().enumerate().take(V::LEN) {
            let (faces, over) = read(*word);
            for (row, face) in dice.iter_mut().zip(faces) {
                row[lane] = face;
            }
            least_over = least_over.min(over);
        }
        if let Some(mask) = mask {
            let dealt = V::all(simd, 0).or_where(mask, V::all(simd, -1));
            for (state, dealt) in self.states.iter_mut().zip(dealt.numbers()) {
                *state = if (*dealt).into() < 0 { step(*state) } else { *state };
            }
            for (held, row) in self.dice.iter_mut().zip(&dice) {
                held.put(mask, V::from_small(simd, row));
            }
        } else {
            for state in self.states.iter_mut().take(V::LEN) {
                *state = step(*state);
            }
            for (held, row) in self.dice.iter_mut().zip(&dice) {
                *held = V::from_small(simd, row);
            }
        }
        if least_over < UNFAIR {
            let dealt = if let Some(mask) = mask { mask.bits() } else { u64::MAX };
            self.deal_singly(dealt & unfair(&words[..V::LEN]));
        }
    }

    #[cold]
    fn deal_singly(&mut self, lanes: u64) {
        for lane in each(lanes) {
            let faces = loop {
                let (faces, over) = read(word(self.states[lane]));
                self.states[lane] = step(self.states[lane]);
                if over >= UNFAIR {
                    break faces;
                }
            };
            self.dice.iter_mut().zip(faces).for_each(|(held, face)| held.set(lane, face.into()));
        }
    }

    /// The next die of each lane of `mask`. The other lanes' values mean nothing.
    #[inline(always)]
    pub fn draw(&mut self, simd: V::Simd, mask: V::Mask) -> V {
        let none = V::all(simd, 0);
        let empty = mask & self.dice[0].is(none);
        if empty.any() {
            self.deal_singly(empty.bits());
        }
        let [first, second, third, fourth, fifth] = self.dice;
        self.dice = [
            first.or_where(mask, second),
            second.or_where(mask, third),
            third.or_where(mask, fourth),
            fourth.or_where(mask, fifth),
            fifth.or_where(mask, none),
        ];
        first
    }
}

#[cold]
fn unfair(words: &[u32]) -> u64 {
    words.iter().enumerate().map(|(lane, word)| u64::from(read(*word).1 < UNFAIR) << lane).sum()
}
