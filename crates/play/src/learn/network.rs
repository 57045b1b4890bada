//! The value network, in the form in which it learns: one hidden layer, from a position's inputs to a side's score.
//!
//! Each input adds a row to the hidden units' sums. A category has a row for each value. An amount has rows at fixed
//! knots, and is interpolated between them. Only the four operations and square roots are used, in a fixed order, so
//! every machine gets the same bits whatever the width of its vectors.

use crate::features::CATEGORIES;
use retort_engine::lanes::set_bits;

pub(super) const UNITS: usize = 64;

/// The amounts that have rows, either side of 0. They are close where a point matters, as with the last of one's health.
const KNOTS: [i32; 23] =
    [0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 610, 987, 1597, 2584, 4181, 6765, 10946, 17711, 32768];

/// Besides its own rows, an amount has these smooth shapes, so that what is learnt at one value spreads to the others.
pub(super) const SHAPES: usize = 2;
pub(super) const BIAS: usize = 0;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row(pub [f32; UNITS]);

/// One row's share in a position.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub row: u32,
    pub weight: f32,
}

#[derive(Clone)]
pub(super) struct Input {
    pub is_category: bool,
    /// By a category's value, or an amount's slot: its row, or 0 until it is first seen.
    rows: Vec<u32>,
    /// The rows that it has, each with the shapes' heights there. They include what the shapes add.
    pub knots: Vec<(u32, [f32; SHAPES])>,
    /// The first of the rows that hold its shapes' slopes.
    pub slopes: usize,
}

#[derive(Clone)]
pub struct Network {
    pub(super) rows: Vec<Row>,
    pub(super) inputs: Vec<Input>,
    /// By input, the least and the greatest value seen.
    pub(super) ranges: Vec<[i16; 2]>,
    pub(super) outputs: usize,
    /// By moment and then output: a row that is added to the output's own, or 0 until it is first seen.
    pub(super) heads: Vec<u32>,
}

#[expect(clippy::needless_range_loop, reason = "plain indices are vectorised even at a low level of optimisation")]
impl Row {
    pub const ZERO: Self = Self([0.0; UNITS]);

    #[inline(always)]
    pub fn add(&mut self, other: &Self, times: f32) {
        let mut sums = self.0;
        for unit in 0..UNITS {
            sums[unit] += other.0[unit] * times;
        }
        self.0 = sums;
    }

    /// Each unit is a ramp with its corner rounded. Gives the units' values, and their slopes.
    #[inline(always)]
    pub fn activated(&self) -> (Self, Self) {
        let (mut values, mut slopes) = (Self::ZERO, Self::ZERO);
        for unit in 0..UNITS {
            let (sum, bend) = (self.0[unit], self.0[unit] * 0.5 + 0.5);
            let bend = if bend > 0.0 { bend } else { 0.0 };
            let bend = if bend < 1.0 { bend } else { 1.0 };
            values.0[unit] = bend * bend + if sum > 1.0 { sum - 1.0 } else { 0.0 };
            slopes.0[unit] = bend;
        }
        (values, slopes)
    }

    #[inline(always)]
    pub fn dot(&self, other: &Self) -> f32 {
        let mut sums = [0.0; 16];
        for first in (0..UNITS).step_by(16) {
            for lane in 0..16 {
                sums[lane] += self.0[first + lane] * other.0[first + lane];
            }
        }
        let eight: [f32; 8] = std::array::from_fn(|lane| sums[lane] + sums[lane + 8]);
        let four: [f32; 4] = std::array::from_fn(|lane| eight[lane] + eight[lane + 4]);
        (four[0] + four[2]) + (four[1] + four[3])
    }
}

/// Near enough to 1 / (1 + e^-x), with no call to a library whose last bit may differ.
#[inline(always)]
pub(super) fn logistic(x: f32) -> f64 {
    let small = f64::from(x).clamp(-24.0, 24.0) / 32.0;
    let [wins, losses] = [1.0 + small, 1.0 - small].map(|base| (0..4).fold(base, |power, _| power * power));
    wins / (wins + losses)
}

fn shapes(amount: i32) -> [f32; SHAPES] {
    let amount = amount as f32;
    [amount, amount / (2.0 + amount.abs())]
}

/// The knot at or below a size, and how far the size is towards the next.
const fn place_of(size: i32) -> (usize, f32) {
    let mut below = 0;
    while KNOTS[below + 1] <= size {
        below += 1;
    }
    (below, (size - KNOTS[below]) as f32 / (KNOTS[below + 1] - KNOTS[below]) as f32)
}

/// The knots either side of an amount, each with its slot and its share. A share may be 0, and the knot at 0 has none.
#[inline(always)]
fn knots_around(amount: i16) -> [(usize, i32, f32); 2] {
    static SMALL: [(usize, f32); 128] = {
        let (mut places, mut size) = ([(0, 0.0); 128], 0);
        while size < places.len() {
            places[size] = place_of(size as i32);
            size += 1;
        }
        places
    };
    let (size, sign) = (i32::from(amount).abs(), i32::from(amount).signum());
    let (below, along) = SMALL.get(size as usize).copied().unwrap_or_else(|| place_of(size));
    let knot = |knot: usize, share| (2 * knot + usize::from(sign < 0), sign * KNOTS[knot], share);
    [knot(below, if size == 0 { 0.0 } else { 1.0 - along }), knot(below + 1, along)]
}

impl Network {
    pub(super) fn new(outputs: usize) -> Self {
        let (inputs, ranges) = Default::default();
        Self { rows: vec![Row::ZERO; 1 + outputs], inputs, ranges, outputs, heads: vec![0; CATEGORIES * outputs] }
    }

    /// Of two sides, one's score is what the other's is not.
    pub(super) fn outputs_for(sides: usize) -> usize {
        if sides > 2 { sides } else { 1 }
    }

    /// The row that an output has at every moment.
    pub(super) fn output_row(output: usize) -> usize {
        1 + output
    }

    fn push(&mut self, row: Row) -> u32 {
        self.rows.push(row);
        self.rows.len() as u32 - 1
    }

    pub(super) fn head(&mut self, moment: i16, output: usize) -> u32 {
        let place = moment as usize * self.outputs + output;
        if self.heads[place] == 0 {
            self.heads[place] = self.push(Row::ZERO);
        }
        self.heads[place]
    }

    /// Adds a position's terms, making rows for whatever is new.
    pub(super) fn terms(&mut self, values: &[i16], categories: &[bool], terms: &mut Vec<Term>) {
        for &is_category in &categories[self.inputs.len().min(values.len())..values.len()] {
            let (value, slopes) = (values[self.inputs.len()], self.rows.len());
            self.rows.extend([Row::ZERO; SHAPES]);
            self.ranges.push([value; 2]);
            self.inputs.push(Input { is_category, rows: Vec::new(), knots: Vec::new(), slopes });
        }
        for (range, &value) in self.ranges.iter_mut().zip(values) {
            *range = [range[0].min(value), range[1].max(value)];
        }
        // Which inputs are 0 cannot be foretold, so they are passed over by their bits and not by a branch.
        for (first, values) in (0..).step_by(64).zip(values.chunks(64)) {
            let given = values.iter().enumerate().fold(0, |bits, (bit, value)| bits | u64::from(*value != 0) << bit);
            for (place, value) in set_bits(given).map(|bit| (first + bit, values[bit])) {
                let knots = match self.inputs[place].is_category {
                    true => [(value.unsigned_abs().into(), 0, 1.0), (0, 0, 0.0)],
                    false => knots_around(value),
                };
                let rows = knots.map(|(slot, knot, _)| self.row(place, slot, knot));
                terms.extend([0, 1].map(|it| Term { row: rows[it], weight: knots[it].2 }));
                terms.truncate(terms.len() - usize::from(knots[1].2 == 0.0));
            }
        }
    }

    fn row(&mut self, input: usize, slot: usize, knot: i32) -> u32 {
        match self.inputs[input].rows.get(slot) {
            Some(&row) if row != 0 => row,
            _ => self.new_row(input, slot, knot),
        }
    }

    #[cold]
    fn new_row(&mut self, input: usize, slot: usize, knot: i32) -> u32 {
        let row = self.push(self.by_shapes(&self.inputs[input], knot));
        let input = &mut self.inputs[input];
        input.rows.resize(input.rows.len().max(slot + 1), 0);
        input.rows[slot] = row;
        input.knots.push((row, shapes(knot)));
        row
    }

    #[inline(always)]
    fn by_shapes(&self, input: &Input, knot: i32) -> Row {
        let mut sums = Row::ZERO;
        for (slopes, height) in self.rows[input.slopes..].iter().zip(shapes(knot)) {
            sums.add(slopes, height);
        }
        sums
    }

    /// What an input adds to the hidden units' sums when it has this value.
    #[inline(always)]
    pub(super) fn effect(&self, input: &Input, value: i16) -> Row {
        let row = |slot: usize| input.rows.get(slot).filter(|row| **row != 0).map(|row| &self.rows[*row as usize]);
        if input.is_category {
            return row(value.unsigned_abs().into()).copied().unwrap_or(Row::ZERO);
        }
        let mut sums = Row::ZERO;
        for (slot, knot, share) in knots_around(value).into_iter().filter(|it| it.2 > 0.0) {
            match row(slot) {
                Some(row) => sums.add(row, share),
                None => sums.add(&self.by_shapes(input, knot), share),
            }
        }
        sums
    }
}
