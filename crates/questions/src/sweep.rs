//! How the win rates move as one key or several are varied.

use super::grid::Grid;
use super::run::SUMMARY_COLUMNS;
use crate::cells::Summary;
use retort_engine::findings::{Axis, Cell, Chart, HeatCell, Plot, Point, Section, Series, Table, Unit, row};
use retort_engine::game::Outline;
use retort_engine::stats::{Estimate, figure};
use retort_play::bench::named;

/// A table for people is left out past so many rows or columns; the CSV file has them all.
const SHOWN_ROWS: usize = 60;
const SHOWN_COLUMNS: usize = 21;
const NAMED_FLATS: usize = 12;

/// A grid that has been played.
pub struct Swept<'a> {
    pub outline: &'a Outline,
    pub grid: &'a Grid,
    pub cells: &'a [Summary],
    /// Whose win rate a heat map shows.
    pub side: usize,
}

/// The side whose keys are varied, or else the first.
pub fn side_in_question(outline: &Outline, grid: &Grid) -> usize {
    let of_sides = grid.0.iter().filter(|varied| varied.keys[0].is("sides"));
    of_sides.filter_map(|varied| outline.side_called(varied.keys.get(1)?.as_str()).ok()).next().unwrap_or(0)
}

impl Swept<'_> {
    pub fn section(&self, heading: &str) -> Section {
        let mut section = Section::new(heading);
        section.text(self.verdict());
        for key in 0..self.grid.0.len() {
            if let Some(flats) = self.flat_steps(key) {
                section.text(flats);
            }
        }
        match self.shown() {
            Some(table) => section.shown(table),
            None => section.text(format!("All {} cells are in sweep.csv.", self.cells.len())),
        };
        section.data(self.table("sweep")).chart(self.chart("sweep", None));
        section
    }

    pub fn rate(&self, cell: usize) -> Estimate {
        self.cells[cell].rate(&self.outline.sides[self.side].key)
    }

    fn verdict(&self) -> String {
        let by_rate = |a: &usize, b: &usize| self.rate(*a).value.total_cmp(&self.rate(*b).value);
        let (all, name) = (0..self.cells.len(), &self.outline.sides[self.side].name);
        let (low, high) = (all.clone().min_by(by_rate).unwrap_or(0), all.rev().max_by(by_rate).unwrap_or(0));
        let at = |cell| format!("{} with {}", figure::rate(self.rate(cell)), named(&self.grid.settings(cell)));
        if low == high {
            format!("{name} wins {} in every cell.", figure::rate(self.rate(low)))
        } else {
            format!("{name}'s win rate runs from {} to {}.", at(low), at(high))
        }
    }

    /// Whether a cell's counts are those of the cell one step of a key before it. On the same dice, that is no luck.
    fn is_flat(&self, cell: usize, key: usize) -> bool {
        self.grid.place(cell, key) > 0 && self.cells[cell] == self.cells[cell - self.grid.stride(key)]
    }

    /// Names the runs of a key's values that change nothing, whatever the other keys are.
    pub fn flat_steps(&self, key: usize) -> Option<String> {
        let varied = &self.grid.0[key];
        let mut is_flat = vec![true; varied.values.len()];
        (0..self.cells.len()).for_each(|cell| is_flat[self.grid.place(cell, key)] &= self.is_flat(cell, key));
        let places: Vec<usize> = (0..is_flat.len()).collect();
        let runs = places.chunk_by(|_, next| is_flat[*next]).filter(|run| run.len() > 1);
        let mut runs: Vec<String> =
            runs.map(|run| format!("{} to {}", varied.values[run[0]], varied.values[run[run.len() - 1]])).collect();
        if runs.len() > NAMED_FLATS {
            runs.splice(NAMED_FLATS.., ["and more".into()]);
        }
        (!runs.is_empty()).then(|| {
            format!(
                "{} is flat from {}: each run of values gives the very same counts, because they round to one number \
                 or the key does not come into play.",
                varied.path,
                runs.join(", ")
            )
        })
    }

    pub fn table(&self, name: &str) -> Table {
        let mut table = Table::named(name, self.grid.paths().chain(SUMMARY_COLUMNS).chain(["start", "flat"]));
        for (cell, summary) in self.cells.iter().enumerate() {
            let is_flat = (0..self.grid.0.len()).any(|key| self.is_flat(cell, key));
            for side in &summary.0 {
                table.push([self.grid.row(cell), side.row.clone(), row![side.start, u32::from(is_flat)]].concat());
            }
        }
        table
    }

    fn shown(&self) -> Option<Table> {
        let (sides, rate) = (&self.outline.sides, |rate| Cell::Figure(figure::rate(rate)));
        let name = &sides[self.side].name;
        match &self.grid.0[..] {
            [down, across] if down.values.len() <= SHOWN_ROWS && across.values.len() <= SHOWN_COLUMNS => {
                let corner = format!("{name} wins, by {} (down) and {}", down.path, across.path);
                let mut table = Table::new([&corner].into_iter().chain(&across.values));
                for (place, value) in down.values.iter().enumerate() {
                    let cells = (0..across.values.len()).map(|at| rate(self.rate(place * across.values.len() + at)));
                    table.push(row![value].into_iter().chain(cells).collect());
                }
                Some(table)
            }
            _ if self.cells.len() <= SHOWN_ROWS => {
                let wins = sides.iter().map(|side| format!("{} wins", side.name));
                let first = &self.cells[0].0;
                let moves = |side: &usize| {
                    self.cells.iter().any(|it| it.0.get(*side).map(|it| it.start) != Some(first[*side].start))
                };
                let moved = (0..first.len().min(sides.len())).find(moves);
                let start = moved.map(|side| format!("{}'s {}", sides[side].name, self.outline.standing));
                let last = [format!("95% interval for {name}")].into_iter().chain(start);
                let mut table = Table::new(self.grid.paths().map(String::from).chain(wins).chain(last));
                for (cell, summary) in self.cells.iter().enumerate() {
                    let rates = sides.iter().map(|side| rate(summary.rate(&side.key))).collect();
                    let mut last = row![figure::interval(self.rate(cell))];
                    last.extend(
                        moved.map(|side| summary.0.get(side).map(|it| (it.start * 10.0).round() / 10.0).into()),
                    );
                    table.push([self.grid.row(cell), rates, last].concat());
                }
                Some(table)
            }
            _ => None,
        }
    }

    /// Lines for one key; for more, a heat map with the last key across. `target` is marked, in place of an even share.
    pub fn chart(&self, name: &str, target: Option<f64>) -> Chart {
        let (sides, keys) = (&self.outline.sides, &self.grid.0);
        let (last, scale) = (&keys[keys.len() - 1], Axis::new("win rate", Unit::Share));
        let level = target.unwrap_or(1.0 / sides.len().max(2) as f64);
        let marked = if target.is_some() { "the target" } else { "an even match" };
        if keys.len() == 1 {
            let (x, places) = last.axis();
            let series = sides.iter().enumerate().filter(|(side, _)| target.is_none() || *side == self.side);
            let series = series.map(|(colour, side)| {
                let points = places.iter().zip(self.cells).map(|(&x, cell)| Point { x, y: cell.rate(&side.key) });
                Series { label: side.name.clone(), colour, points: points.collect() }
            });
            return Chart {
                name: name.into(),
                title: format!("Win rate by {}", last.path),
                caption: format!(
                    "Bands are 95% intervals, and the dashed line is {marked}. Where a line is level, the key changes \
                     nothing."
                ),
                plot: Plot::Lines { x, y: scale, series: series.collect(), level: Some(level) },
            };
        }
        let down = Grid(keys[..keys.len() - 1].to_vec());
        let name_of = |row| {
            let values = down.0.iter().enumerate().map(|(key, varied)| varied.values[down.place(row, key)].as_str());
            values.collect::<Vec<_>>().join(", ")
        };
        let y = Axis::of_names(down.paths().collect::<Vec<_>>().join(", "), (0..down.len()).map(name_of).collect());
        let heat =
            |cell| Some(HeatCell { value: self.rate(cell).value, text: figure::percent(self.rate(cell).value, 0) });
        let across = last.values.len();
        let cells = (0..down.len()).map(|row| (row * across..(row + 1) * across).map(heat).collect()).collect();
        Chart {
            name: name.into(),
            title: format!("{}'s win rate", sides[self.side].name),
            caption: format!(
                "Each cell is one pair of a row's and a column's values. The palest are nearest {marked}."
            ),
            plot: Plot::Heat { x: last.named_axis(), y, scale, middle: level, cells },
        }
    }
}
