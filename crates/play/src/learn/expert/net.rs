//! A small neural network from a position's features to each side's chances.
//!
//! It uses only the four operations and square roots, in a fixed order, so every machine gets the same bits.

use fearless_simd::{Level, dispatch};
use retort_engine::dice::{Dice, Seeded};

const HIDDEN: usize = 32;

type Row = [f32; HIDDEN];
pub(super) type Inputs = [(u32, f32)];

pub(super) struct Net {
    /// A row for each feature, and then one for each output.
    rows: Vec<Row>,
    inputs: usize,
    /// Wider vectors change no bit of the result.
    level: Level,
}

/// The hidden units' values, and their slopes.
struct Hidden {
    values: Row,
    roots: Row,
}

impl Net {
    pub fn new(inputs: usize, outputs: usize, dice: &mut Seeded) -> Self {
        let mut weight = |size: f32| size * (dice.pick(0, 2_001) as f32 / 1_000.0 - 1.0);
        let row = |place| std::array::from_fn(|_| weight(if place < inputs { 0.4 } else { 0.05 }));
        Self { rows: (0..inputs + outputs).map(row).collect(), inputs, level: Level::new() }
    }

    /// Fills in some outputs for a position, from the `first` on.
    #[inline(never)]
    pub fn judge(&self, inputs: &Inputs, first: usize, outputs: &mut [f32]) {
        dispatch!(self.level, _simd => {
            let hidden = self.hidden(inputs);
            for (output, value) in (first..).zip(outputs) {
                *value = self.output(&hidden, output);
            }
        });
    }

    /// Each unit is a ramp with its corner rounded.
    #[inline(always)]
    fn hidden(&self, inputs: &Inputs) -> Hidden {
        let mut sums = [0.0; HIDDEN];
        for &(place, value) in inputs {
            add(&mut sums, &self.rows[place as usize], value);
        }
        let mut roots = [0.0; HIDDEN];
        for unit in 0..HIDDEN {
            roots[unit] = (sums[unit] * sums[unit] + 0.25).sqrt();
            sums[unit] += roots[unit];
        }
        Hidden { values: sums, roots }
    }

    #[inline(always)]
    fn output(&self, hidden: &Hidden, output: usize) -> f32 {
        let (row, mut lanes) = (&self.rows[self.inputs + output], [0.0; 4]);
        for unit in 0..HIDDEN {
            lanes[unit % 4] += hidden.values[unit] * row[unit];
        }
        logistic((lanes[0] + lanes[2]) + (lanes[1] + lanes[3]))
    }
}

#[inline(always)]
fn add(sums: &mut Row, row: &Row, times: f32) {
    let mut new = *sums;
    for unit in 0..HIDDEN {
        new[unit] += row[unit] * times;
    }
    *sums = new;
}

/// Near enough to 1 / (1 + e^-x), with no call to a library whose last bit may differ.
#[inline(always)]
fn logistic(x: f32) -> f32 {
    let small = x.clamp(-15.0, 15.0) / 32.0;
    let odds = (0..4).fold((1.0 + small) / (1.0 - small), |power, _| power * power);
    odds / (1.0 + odds)
}

/// Fits a net to examples, by Kingma and Ba's Adam on the cross-entropy.
pub(super) struct Fitter {
    slopes: Vec<Row>,
    means: Vec<Row>,
    squares: Vec<Row>,
}

impl Fitter {
    pub fn new(net: &Net) -> Self {
        let all = |value| vec![[value; HIDDEN]; net.rows.len()];
        Self { slopes: all(0.0), means: all(0.0), squares: all(0.1) }
    }

    /// How many rows a step changes.
    pub fn rows(&self) -> usize {
        self.slopes.len()
    }

    /// Notes how far the net is from one example's targets.
    pub fn show(&mut self, net: &Net, inputs: &Inputs, targets: &[f32]) {
        dispatch!(net.level, _simd => self.note(net, inputs, targets));
    }

    #[inline(always)]
    fn note(&mut self, net: &Net, inputs: &Inputs, targets: &[f32]) {
        let (hidden, mut blame) = (net.hidden(inputs), [0.0; HIDDEN]);
        for (output, target) in targets.iter().enumerate() {
            let error = net.output(&hidden, output) - target;
            add(&mut self.slopes[net.inputs + output], &hidden.values, error);
            add(&mut blame, &net.rows[net.inputs + output], error);
        }
        for (blame, (value, root)) in blame.iter_mut().zip(hidden.values.iter().zip(&hidden.roots)) {
            *blame = *blame * value / root;
        }
        for &(place, value) in inputs {
            add(&mut self.slopes[place as usize], &blame, value);
        }
    }

    /// Moves the net towards the examples shown since the last step.
    pub fn step(&mut self, net: &mut Net, rate: f32) {
        dispatch!(net.level, _simd => self.move_weights(net, rate));
    }

    #[inline(always)]
    fn move_weights(&mut self, net: &mut Net, rate: f32) {
        let state = self.slopes.as_flattened_mut().iter_mut().zip(self.means.as_flattened_mut());
        let weights = net.rows.as_flattened_mut().iter_mut().zip(self.squares.as_flattened_mut());
        for ((slope, mean), (weight, square)) in state.zip(weights) {
            // The tiny terms keep both averages away from subnormal numbers, which are slow.
            *mean = 0.8 * *mean + 0.2 * *slope + 1e-20;
            *square = 0.99 * *square + 0.01 * *slope * *slope + 1e-10;
            *weight -= rate * *mean / square.sqrt();
            *slope = 0.0;
        }
    }
}
