//! The value network, in the form in which it plays: a row of 16-bit numbers for each value of each input.
//!
//! Whole numbers add exactly in any order. So, as in Stockfish's network, the hidden units' sums are kept from one
//! position to the next, and only the inputs that differ are worked on.

use super::network::{BIAS, Network, Row, UNITS, logistic};
use crate::features::{CHUNK, Features};
use fearless_simd::{Level, Simd, dispatch, i16x32, prelude::*};

/// What 1 is held as. Sums wrap, so only a position's whole sum need lie within 32 either way.
const ONE: f32 = 1024.0;
/// An input whose range is wider than this has a row for every second value, or fourth.
const MOST_ROWS: i32 = 512;
/// Positions at the same moment are most alike, so so many moments each keep sums of their own.
const KEPT: usize = 16;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Sums([i16; UNITS]);

/// Where an input's rows are.
#[derive(Clone, Copy)]
struct Span {
    first: u32,
    low: i16,
    high: i16,
    shift: u8,
}

pub struct Quantised {
    spans: Vec<Span>,
    pub(super) rows: Vec<Sums>,
    /// The sums when every input is 0.
    blank: Sums,
    /// By moment and then output.
    heads: Vec<Row>,
    outputs: usize,
    level: Level,
}

/// One thread's working space.
pub(super) struct Evaluator<'a> {
    network: &'a Quantised,
    kept: Vec<Kept>,
}

/// The last position judged at some moment.
#[derive(Clone)]
struct Kept {
    sums: Sums,
    inputs: Vec<i16>,
    /// The last output asked for, and its value.
    known: (usize, f64),
}

impl Sums {
    #[inline(always)]
    fn of(row: &Row) -> Self {
        // Adding 1.5 x 2^23 rounds a float, and leaves the whole number in its low bits.
        Self(std::array::from_fn(|unit| (row.0[unit] * ONE + 12_582_912.0).to_bits() as i16))
    }

    #[inline(always)]
    fn change(&mut self, from: &Self, to: &Self) {
        for unit in 0..UNITS {
            self.0[unit] = self.0[unit].wrapping_sub(from.0[unit]).wrapping_add(to.0[unit]);
        }
    }
}

impl Span {
    #[inline(always)]
    fn row(self, value: i16) -> usize {
        self.first as usize
            + ((i32::from(value.max(self.low).min(self.high)) - i32::from(self.low)) >> self.shift) as usize
    }
}

impl Quantised {
    pub(super) fn of(network: &Network) -> Self {
        let level = Level::new();
        dispatch!(level, _simd => Self::tabulate(network, level))
    }

    #[inline(always)]
    fn tabulate(network: &Network, level: Level) -> Self {
        let (mut spans, mut rows, mut blank) = (Vec::new(), Vec::new(), Sums::of(&network.rows[BIAS]));
        for (input, range) in network.inputs.iter().zip(&network.ranges) {
            // Looking ahead meets values a little beyond those that were played.
            let [low, high] = range.map(i32::from);
            let margin = if input.is_category || low == high { 0 } else { 2 + (high - low) / 8 };
            let [low, high] = [low - if low == 0 { 0 } else { margin }, high + margin].map(Features::narrow);
            let shift = (0..).find(|shift| (i32::from(high) - i32::from(low)) >> shift < MOST_ROWS).unwrap_or(0);
            let span = Span { first: rows.len() as u32, low, high, shift };
            for value in (low..=high).step_by(1 << shift) {
                rows.push(Sums::of(&network.effect(input, value)));
            }
            blank.change(&Sums([0; UNITS]), &rows[span.row(0)]);
            spans.push(span);
        }
        spans.resize(
            spans.len().max(1).next_multiple_of(CHUNK),
            Span { first: rows.len() as u32, low: 0, high: 0, shift: 0 },
        );
        rows.push(Sums([0; UNITS]));
        let moments = network.ranges.first().map_or(0, |[_, last]| *last as usize) + 1;
        let mut heads = Vec::new();
        for (place, row) in network.heads[..moments * network.outputs].iter().enumerate() {
            heads.push(network.rows[Network::output_row(place % network.outputs)]);
            heads[place].add(&network.rows[*row as usize], f32::from(*row != 0));
        }
        Self { spans, rows, blank, heads, outputs: network.outputs, level }
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Quantised) -> Self {
        let blank = Kept { sums: network.blank, inputs: vec![0; network.spans.len()], known: (usize::MAX, 0.0) };
        Self { network, kept: vec![blank; KEPT] }
    }

    /// How many inputs it reads, with the padding.
    pub fn width(&self) -> usize {
        self.network.spans.len()
    }

    #[inline(never)]
    pub fn value(&mut self, features: &Features, output: usize) -> f64 {
        dispatch!(self.network.level, simd => self.update(simd, &features.padded, output))
    }

    /// Swaps the rows of the inputs that differ from the last position's, and then works out the output.
    #[inline(always)]
    fn update<S: Simd>(&mut self, simd: S, inputs: &[i16], output: usize) -> f64 {
        let (Quantised { spans, rows, heads, outputs, .. }, moment) = (self.network, inputs[0] as usize);
        let kept = &mut self.kept[moment % KEPT];
        let (mut sums, mut differs) = (kept.sums, 0);
        let chunks = kept.inputs.as_chunks_mut::<CHUNK>().0.iter_mut().zip(inputs.as_chunks::<CHUNK>().0);
        for ((old, new), spans) in chunks.zip(spans.as_chunks::<CHUNK>().0) {
            let mut changed = 0;
            for (part, (old, new)) in old.as_chunks().0.iter().zip(new.as_chunks().0).enumerate() {
                let bits = i16x32::load_array_ref(simd, old).simd_ne(i16x32::load_array_ref(simd, new)).to_bitmask();
                changed |= u128::from(bits) << (32 * part);
            }
            differs |= changed;
            while changed != 0 {
                let (place, span) =
                    (changed.trailing_zeros() as usize % CHUNK, spans[changed.trailing_zeros() as usize % CHUNK]);
                sums.change(&rows[span.row(old[place])], &rows[span.row(new[place])]);
                changed &= changed - 1;
            }
            *old = *new;
        }
        if differs != 0 || kept.known.0 != output {
            let (units, _) = Row(std::array::from_fn(|unit| f32::from(sums.0[unit]) * (1.0 / ONE))).activated();
            let head = heads.get(moment * outputs + output).unwrap_or(&heads[output]);
            (kept.sums, kept.known) = (sums, (output, logistic(units.dot(head))));
        }
        kept.known.1
    }
}
