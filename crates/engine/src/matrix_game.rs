//! Two-player zero-sum games in which both choose at once, solved by the simplex method.
//!
//! Only the four operations are used, in a fixed order, so every machine gives the same bytes.

/// With payoffs scaled to run from 1 to 2, a gain or an overshoot smaller than this is rounding.
const ROUNDING: f64 = 1e-12;
/// Dividing by less than the first magnifies rounding, and less than the second is taken for 0.
const SAFE_PIVOT: f64 = 1e-3;
const LEAST_PIVOT: f64 = 1e-13;
const FRESH_STARTS: usize = 8;

/// Best play on both sides.
#[derive(Clone, Debug, PartialEq)]
pub struct Equilibrium {
    /// What the row player gets.
    pub value: f64,
    /// The chance of each row, and of each column.
    pub mixes: [Vec<f64>; 2],
}

/// Solves the game whose `payoffs`, row by row, the row player wants high. There must be a row and a column.
///
/// Where neither need mix, each takes the first of its best choices.
pub fn solve(rows: usize, columns: usize, payoffs: &[f64]) -> Equilibrium {
    assert!(rows > 0 && columns > 0 && payoffs.len() == rows * columns, "a payoff for each row and column");
    let worst_in_row = payoffs.chunks(columns).map(|row| row.iter().copied().fold(f64::MAX, f64::min));
    let best_in_column = (0..columns).map(|at| payoffs[at..].iter().step_by(columns).copied().fold(f64::MIN, f64::max));
    let (row, floor) = first_greatest(worst_in_row);
    let (column, ceiling) = first_greatest(best_in_column.map(|best| -best));
    if floor >= -ceiling {
        let only = |count, chosen| (0..count).map(|at| f64::from(u8::from(at == chosen))).collect();
        return Equilibrium { value: floor, mixes: [only(rows, row), only(columns, column)] };
    }
    let mut tableau = Tableau::new(rows, columns, payoffs);
    // Rows that are nearly alike call for tiny pivots. Coming to the same basis afresh sheds the rounding that they left.
    for _ in 0..FRESH_STARTS {
        if tableau.optimize() > SAFE_PIVOT {
            break;
        }
        tableau = Tableau::new(rows, columns, payoffs).with_basis(&tableau.basic);
    }
    let mixes = tableau.mixes();
    let against = |row: &[f64]| row.iter().zip(&mixes[1]).map(|(payoff, chance)| payoff * chance).sum::<f64>();
    let value = payoffs.chunks(columns).zip(&mixes[0]).map(|(row, chance)| against(row) * chance).sum();
    Equilibrium { value, mixes }
}

fn first_greatest(values: impl Iterator<Item = f64>) -> (usize, f64) {
    values.enumerate().fold((0, f64::MIN), |best, next| if next.1 > best.1 { next } else { best })
}

/// The column player's program: the greatest sum of weights that holds every row to 1. Its dual is the row player's.
struct Tableau {
    /// A line for each row of the game and one for the objective, each ending in its right-hand side.
    cells: Vec<f64>,
    /// The variable at each line and at each column. Those of the game's rows come first, and then its columns'.
    basic: Vec<usize>,
    nonbasic: Vec<usize>,
}

impl Tableau {
    fn new(rows: usize, columns: usize, payoffs: &[f64]) -> Self {
        let (least, most) = payoffs.iter().fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(*it), high.max(*it)));
        let mut cells = Vec::with_capacity((rows + 1) * (columns + 1));
        for row in payoffs.chunks(columns) {
            cells.extend(row.iter().map(|payoff| 1.0 + (payoff - least) / (most - least)).chain([1.0]));
        }
        cells.extend(std::iter::repeat_n(-1.0, columns).chain([0.0]));
        Self { cells, basic: (0..rows).collect(), nonbasic: (rows..rows + columns).collect() }
    }

    fn at(&self, row: usize, column: usize) -> f64 {
        self.cells[row * (self.nonbasic.len() + 1) + column]
    }

    /// Pivots these variables in, the largest pivot first.
    fn with_basis(mut self, wanted: &[usize]) -> Self {
        loop {
            let leaving = (0..self.basic.len()).filter(|row| !wanted.contains(&self.basic[*row]));
            let entering = Vec::from_iter((0..self.nonbasic.len()).filter(|it| wanted.contains(&self.nonbasic[*it])));
            let cells = leaving.flat_map(|row| entering.iter().map(move |column| (row, *column)));
            let size = |(row, column): &(usize, usize)| self.at(*row, *column).abs();
            match cells.filter(|it| size(it) > 0.0).max_by(|one, other| size(one).total_cmp(&size(other))) {
                Some((row, column)) => self.pivot(row, column),
                None => return self,
            }
        }
    }

    /// Pivots until nothing more can be gained, and gives the size of the smallest pivot.
    fn optimize(&mut self) -> f64 {
        let (rows, columns, mut smallest) = (self.basic.len(), self.nonbasic.len(), 1_f64);
        // Bland's rule is slow but cannot cycle, so it takes over if the quick rule stalls.
        let patience = 8 * (rows + columns);
        for pivots in 0..64 * patience {
            let [basic, nonbasic] = [&self.basic, &self.nonbasic].map(|it| (pivots >= patience).then_some(&it[..]));
            // A fresh start may leave a weight below 0, which a step of the dual method mends.
            let next = if let Some(row) = lowest(rows, basic, |row| self.at(row, columns)) {
                first_to_bind(columns, nonbasic, |it| (self.at(rows, it), -self.at(row, it))).map(|it| (row, it))
            } else {
                lowest(columns, nonbasic, |column| self.at(rows, column)).and_then(|column| {
                    first_to_bind(rows, basic, |it| (self.at(it, columns), self.at(it, column))).map(|it| (it, column))
                })
            };
            let Some((row, column)) = next else { break };
            smallest = smallest.min(self.at(row, column).abs());
            self.pivot(row, column);
        }
        smallest
    }

    fn pivot(&mut self, row: usize, column: usize) {
        let width = self.nonbasic.len() + 1;
        let (above, rest) = self.cells.split_at_mut(row * width);
        let (line, below) = rest.split_at_mut(width);
        let scale = 1.0 / std::mem::replace(&mut line[column], 1.0);
        line.iter_mut().for_each(|cell| *cell *= scale);
        for other in above.chunks_mut(width).chain(below.chunks_mut(width)) {
            let factor = std::mem::take(&mut other[column]);
            other.iter_mut().zip(&*line).for_each(|(cell, by)| *cell -= factor * by);
        }
        std::mem::swap(&mut self.basic[row], &mut self.nonbasic[column]);
    }

    fn mixes(&self) -> [Vec<f64>; 2] {
        let (rows, columns) = (self.basic.len(), self.nonbasic.len());
        let mut mixes = [vec![0.0; rows], vec![0.0; columns]];
        for (column, variable) in self.nonbasic.iter().enumerate().filter(|(_, variable)| **variable < rows) {
            mixes[0][*variable] = self.at(rows, column);
        }
        for (row, variable) in self.basic.iter().enumerate().filter(|(_, variable)| **variable >= rows) {
            mixes[1][variable - rows] = self.at(row, columns);
        }
        for mix in &mut mixes {
            mix.iter_mut().filter(|weight| **weight < ROUNDING).for_each(|weight| *weight = 0.0);
            let all: f64 = mix.iter().sum();
            mix.iter_mut().for_each(|weight| *weight /= all);
        }
        mixes
    }
}

/// The place of the lowest value, if it is below 0; or with an `order`, of the first such.
fn lowest(count: usize, order: Option<&[usize]>, value: impl Fn(usize) -> f64) -> Option<usize> {
    let below = (0..count).filter(|at| value(*at) < -ROUNDING);
    match order {
        Some(order) => below.min_by_key(|at| order[*at]),
        None => below.min_by(|one, other| value(*one).total_cmp(&value(*other))),
    }
}

/// Harris's ratio test, given each place's room and pivot. Of those that bind first, give or take rounding, it takes
/// the largest pivot; or with an `order`, the first.
fn first_to_bind(count: usize, order: Option<&[usize]>, of: impl Fn(usize) -> (f64, f64)) -> Option<usize> {
    let binding = (0..count).filter(|at| of(*at).1 > LEAST_PIVOT);
    let ratio = |at, slack| (of(at).0.max(0.0) + slack) / of(at).1;
    let reach = binding.clone().map(|at| ratio(at, ROUNDING / 2.0)).fold(f64::MAX, f64::min);
    let first = binding.filter(|at| ratio(*at, 0.0) <= reach);
    match order {
        Some(order) => first.min_by_key(|at| order[*at]),
        None => first.max_by(|one, other| of(*one).1.total_cmp(&of(*other).1)),
    }
}

#[cfg(test)]
mod tests;
