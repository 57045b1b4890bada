//! How the win rates move as one key or several are varied.

use crate::cells::{Summary, summaries};
use crate::grid::Grid;
use retort_engine::game::Outline;
use retort_engine::stats::Estimate;
use retort_language::{Result, keys::Name};
use retort_play::experiment::Experiment;

/// A grid that has been played.
pub struct Swept {
    pub grid: Grid,
    pub cells: Vec<Summary>,
    /// Whose win rate is in question, and that side's key.
    pub side: usize,
    pub key: String,
}

/// The side whose keys are varied, or else the first.
pub(crate) fn side_in_question(outline: &Outline, grid: &Grid) -> usize {
    let of_sides = grid.0.iter().filter(|varied| Name::from(varied.path[0].as_str()).is("sides"));
    of_sides.filter_map(|varied| outline.side_called(varied.path.get(1)?).ok()).next().unwrap_or(0)
}

impl Swept {
    pub(crate) fn play(experiment: &Experiment, outline: &Outline, grid: Grid, side: usize) -> Result<Self> {
        let cells = summaries(experiment, (0..grid.len()).map(|cell| grid.settings(cell)).collect())?;
        Ok(Self { cells, grid, side, key: outline.sides[side].key.clone() })
    }

    pub fn rate(&self, cell: usize) -> Estimate {
        self.cells[cell].rate(&self.key)
    }

    /// The first cell with the lowest rate, and the first with the highest.
    pub fn extremes(&self) -> [usize; 2] {
        let by_rate = |a: &usize, b: &usize| self.rate(*a).value.total_cmp(&self.rate(*b).value);
        let all = 0..self.cells.len();
        [all.clone().min_by(by_rate).unwrap_or(0), all.rev().max_by(by_rate).unwrap_or(0)]
    }

    /// Whether a cell's counts are those of the cell one step of a key before it. On the same dice, that is no luck.
    pub fn is_flat(&self, cell: usize, key: usize) -> bool {
        self.grid.place(cell, key) > 0 && self.cells[cell] == self.cells[cell - self.grid.stride(key)]
    }

    /// The first and last places of each run of a key's values that change nothing, whatever the other keys are.
    pub fn flats(&self, key: usize) -> Vec<[usize; 2]> {
        let mut is_flat = vec![true; self.grid.0[key].values.len()];
        (0..self.cells.len()).for_each(|cell| is_flat[self.grid.place(cell, key)] &= self.is_flat(cell, key));
        let places: Vec<usize> = (0..is_flat.len()).collect();
        let runs = places.chunk_by(|_, next| is_flat[*next]).filter(|run| run.len() > 1);
        runs.map(|run| [run[0], run[run.len() - 1]]).collect()
    }
}
