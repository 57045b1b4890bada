//! Fitting the network to examples, by RMSprop on the cross-entropy.

use super::network::{BIAS, Network, Row, SHAPES, Term, UNITS, logistic};
use fearless_simd::{Level, dispatch};
use retort_engine::dice::{Dice, Seeded};
use std::collections::VecDeque;

const BATCH: usize = 128;
/// Batches are drawn from the examples of so many rounds, and each example is drawn about so many times.
const ROUNDS_KEPT: usize = 6;
const REUSE: usize = 2;
/// The sizes of steps, as parts of the rate: for each shape, for an amount's or a category's own rows, and for the
/// bias and the outputs.
const SHAPE_STEPS: [f32; SHAPES] = [0.35, 0.18];
const OWN_STEP: f32 = 0.5;
const OUTPUT_STEP: f32 = 0.3;
/// By shape, the least variance that is assumed: an input that has hardly varied yet may soon.
const LEAST_VARIANCES: [f32; SHAPES] = [1.0, 0.1];
/// An input's own rows fade towards its shapes by this part of the rate. It halves what the network gives away.
const DECAY: f32 = 0.1;

/// Positions, each with what it should be worth.
#[derive(Default)]
pub(super) struct Examples {
    /// All their inputs, end to end.
    pub values: Vec<i16>,
    pub categories: Vec<bool>,
    /// Where each one's inputs end, the output that it is about, and its target.
    pub each: Vec<(usize, usize, f32)>,
}

/// One round's examples, as rows of the network.
#[derive(Default)]
struct Round {
    terms: Vec<Term>,
    each: Vec<Example>,
}

struct Example {
    terms: std::ops::Range<usize>,
    /// Its output's row, and its moment's.
    heads: [usize; 2],
    target: f32,
}

/// A network, and what fitting it has found of the sizes of things. A variant's fitting goes on from these.
#[derive(Clone)]
pub(super) struct Fitted {
    pub network: Network,
    /// By row: the running mean of its gradient's square, and its mean weight in a position.
    squares: Vec<Row>,
    usage: Vec<f32>,
}

pub(super) struct Fitter {
    pub fitted: Fitted,
    gradient: Vec<Row>,
    /// By input and shape: its mean, and its step over its spread.
    scales: Vec<[(f32, f32); SHAPES]>,
    rounds: VecDeque<Round>,
    dice: Seeded,
    level: Level,
}

impl Fitted {
    pub fn new(sides: usize) -> Self {
        Self { network: Network::new(Network::outputs_for(sides)), squares: Vec::new(), usage: Vec::new() }
    }
}

impl Fitter {
    pub fn new(fitted: Fitted, dice: Seeded) -> Self {
        Self { fitted, gradient: Vec::new(), scales: Vec::new(), rounds: VecDeque::new(), dice, level: Level::new() }
    }

    /// Takes a round's new examples, and steps towards them and the recent ones. Gives the count of rows worked on.
    pub fn fit(&mut self, new: &[Examples], rate: f32) -> u64 {
        let is_blank = self.fitted.squares.is_empty();
        let (terms, count) = self.take(new);
        if is_blank {
            self.randomise();
        }
        let steps = (count * REUSE).div_ceil(BATCH);
        for _ in 0..steps {
            dispatch!(self.level, _simd => self.find_gradient());
            dispatch!(self.level, _simd => self.step(rate));
        }
        (steps * (BATCH * 2 * (terms / count + 10) + 4 * self.gradient.len())) as u64
    }

    /// Gives the count of their terms, and of the examples.
    fn take(&mut self, new: &[Examples]) -> (usize, usize) {
        let Fitted { network, squares, usage } = &mut self.fitted;
        let is_full = self.rounds.len() == ROUNDS_KEPT;
        let mut round = if is_full { self.rounds.pop_front().unwrap_or_default() } else { Round::default() };
        round.terms.clear();
        round.each.clear();
        for examples in new {
            let mut start = 0;
            for &(end, output, target) in &examples.each {
                let (values, first) = (&examples.values[std::mem::replace(&mut start, end)..end], round.terms.len());
                network.terms(values, &examples.categories, &mut round.terms);
                let heads = [Network::output_row(output), network.head(values[0], output) as usize];
                round.each.push(Example { terms: first..round.terms.len(), heads, target });
            }
        }
        let counts = (round.terms.len(), round.each.len().max(1));
        let share = if usage.is_empty() { 1.0 } else { 0.1 };
        squares.resize(network.rows.len(), Row([0.01; UNITS]));
        self.gradient.resize(network.rows.len(), Row::ZERO);
        usage.resize(network.rows.len(), 0.0);
        // The tiny term keeps it away from subnormal numbers, which are slow.
        usage.iter_mut().for_each(|usage| *usage = *usage * (1.0 - share) + 1e-12);
        round.terms.iter().for_each(|term| usage[term.row as usize] += term.weight * share / counts.1 as f32);
        self.rounds.extend((!round.each.is_empty()).then_some(round));
        self.measure_scales();
        counts
    }

    fn measure_scales(&mut self) {
        let Fitted { network, usage, .. } = &self.fitted;
        self.scales.clear();
        self.scales.extend(network.inputs.iter().zip(&network.ranges).map(|(input, [low, high])| {
            std::array::from_fn(|shape| {
                let (mut mean, mut square) = (0.0, 0.0);
                for (row, heights) in &input.knots {
                    let (height, usage) = (heights[shape], usage[*row as usize]);
                    (mean, square) = (mean + usage * height, square + usage * height * height);
                }
                let spread = (square - mean * mean).max(LEAST_VARIANCES[shape]).sqrt();
                (mean, if input.is_category || low == high { 0.0 } else { SHAPE_STEPS[shape] / spread })
            })
        }));
    }

    /// Gives a new network its first weights, scaled so that the hidden units start within their bend.
    fn randomise(&mut self) {
        let Network { rows, inputs, ranges, outputs, .. } = &mut self.fitted.network;
        let mut random =
            |size: f32| Row(std::array::from_fn(|_| size * (self.dice.pick(0, 2_001) as f32 / 1_000.0 - 1.0)));
        let size = 1.0 / (ranges.iter().filter(|[low, high]| low < high).count().max(4) as f32).sqrt();
        for (input, [(mean, scale), ..]) in inputs.iter().zip(&self.scales) {
            let slopes = random(size * scale);
            rows[input.slopes] = slopes;
            rows[BIAS].add(&slopes, -mean);
            for (row, heights) in &input.knots {
                rows[*row as usize] = if input.is_category { random(size / 2.0) } else { Row::ZERO };
                rows[*row as usize].add(&slopes, heights[0]);
            }
        }
        (0..*outputs).for_each(|output| rows[Network::output_row(output)] = random(0.4));
    }

    /// Back-propagates the errors of a batch.
    #[inline(always)]
    fn find_gradient(&mut self) {
        let (rows, gradient) = (&self.fitted.network.rows[..], &mut self.gradient[..]);
        for _ in 0..if self.rounds.is_empty() { 0 } else { BATCH } {
            let round = &self.rounds[self.dice.pick(0, self.rounds.len())];
            let Example { terms, heads, target } = &round.each[self.dice.pick(0, round.each.len())];
            let (terms, mut sums, mut weights) = (&round.terms[terms.clone()], rows[BIAS], rows[heads[0]]);
            for term in terms {
                sums.add(&rows[term.row as usize], term.weight);
            }
            weights.add(&rows[heads[1]], 1.0);
            let (units, mut backward) = sums.activated();
            let error = logistic(units.dot(&weights)) as f32 - target;
            for unit in 0..UNITS {
                backward.0[unit] *= weights.0[unit] * error;
            }
            for head in heads {
                gradient[*head].add(&units, error);
            }
            gradient[BIAS].add(&backward, 1.0);
            for term in terms {
                gradient[term.row as usize].add(&backward, term.weight);
            }
        }
    }

    /// Moves every row against its gradient. An amount's shapes move as if they were centred and of one size, which
    /// is what lets systems give raw numbers.
    #[inline(always)]
    fn step(&mut self, rate: f32) {
        let Fitted { network: Network { rows, inputs, ranges, outputs, heads }, squares, .. } = &mut self.fitted;
        let gradient = &mut self.gradient[..];
        let (of_bias, mut bias, decay) = (gradient[BIAS], rows[BIAS], rate * DECAY);
        for ((input, scales), range) in inputs.iter().zip(&self.scales).zip(&*ranges) {
            if range[0] == range[1] {
                // It is as good as the bias, and must not change a variant in which it is something else.
                input.knots.iter().for_each(|(row, _)| gradient[*row as usize] = Row::ZERO);
                continue;
            }
            let mut moves = [Row::ZERO; SHAPES];
            for (shape, &(mean, scale)) in scales.iter().enumerate().filter(|(_, it)| it.1 > 0.0) {
                let mut slope = Row::ZERO;
                slope.add(&of_bias, -mean * scale);
                for (row, heights) in &input.knots {
                    slope.add(&gradient[*row as usize], heights[shape] * scale);
                }
                moves[shape].add(&normalised(&slope, &mut squares[input.slopes + shape]), -rate * scale);
                rows[input.slopes + shape].add(&moves[shape], 1.0);
                bias.add(&moves[shape], -mean);
            }
            // What the shapes add moves with them, and does not fade.
            for shape in 0..SHAPES {
                moves[shape].add(&rows[input.slopes + shape], decay);
            }
            for (row, heights) in &input.knots {
                let (row, mut weights) = (*row as usize, Row::ZERO);
                let slope = std::mem::replace(&mut gradient[row], Row::ZERO);
                weights.add(&rows[row], 1.0 - decay);
                weights.add(&normalised(&slope, &mut squares[row]), -rate * OWN_STEP);
                for shape in 0..SHAPES {
                    weights.add(&moves[shape], heights[shape]);
                }
                rows[row] = weights;
            }
        }
        rows[BIAS] = bias;
        for row in (0..=*outputs).chain(heads.iter().filter(|row| **row != 0).map(|row| *row as usize)) {
            let slope = std::mem::replace(&mut gradient[row], Row::ZERO);
            rows[row].add(&normalised(&slope, &mut squares[row]), -rate * OUTPUT_STEP);
        }
    }
}

/// A gradient over its recent size.
#[inline(always)]
fn normalised(gradient: &Row, squares: &mut Row) -> Row {
    let (mut steps, mut new) = (Row::ZERO, *squares);
    for unit in 0..UNITS {
        new.0[unit] = 0.99 * new.0[unit] + 0.01 * gradient.0[unit] * gradient.0[unit] + 1e-9;
        steps.0[unit] = gradient.0[unit] / new.0[unit].sqrt();
    }
    *squares = new;
    steps
}
