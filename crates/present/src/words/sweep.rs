//! How the win rates move as one key or several are varied.

use super::run::{SUMMARY_COLUMNS, summary_row};
use super::sweep_charts::lines;
pub use super::sweep_charts::{axis, chart};
use retort_engine::game::Outline;
use retort_engine::stats::figure;
use retort_findings::{Block, Cell, Section, Table, row};
use retort_language::keys::Setting;
use retort_questions::grid::Grid;
use retort_questions::sweep::Swept;
use rust_decimal::Decimal;

/// A table for people is left out past so many rows or columns; the CSV file has them all.
const SHOWN_ROWS: usize = 60;
const SHOWN_COLUMNS: usize = 21;
const NAMED_FLATS: usize = 12;

pub fn section(outline: &Outline, swept: &Swept) -> Section {
    let mut section = Section::new("");
    section.text(verdict(outline, swept));
    for flats in (0..swept.grid.0.len()).filter_map(|key| flat_steps(swept, key)) {
        section.text(flats);
    }
    match shown(outline, swept) {
        Some(table) => section.shown(table),
        None => section.text(format!("All {} settings are in sweep.csv.", swept.cells.len())),
    };
    section.data(table(swept, "sweep")).chart(chart(outline, swept, "sweep", None));
    section.blocks.extend(lines(outline, swept).map(Block::Chart));
    section
}

fn verdict(outline: &Outline, swept: &Swept) -> String {
    let ([low, high], name) = (swept.extremes(), &outline.sides[swept.side].name);
    let at = |cell| format!("{} with {}", figure::rate(swept.rate(cell)), swept.grid.named(cell, 0));
    if low == high {
        format!("{name} wins {} with every setting.", figure::rate(swept.rate(low)))
    } else {
        format!("{name}'s win rate runs from {} to {}.", at(low), at(high))
    }
}

/// Names the runs of a key's values that change nothing, whatever the other keys are.
pub fn flat_steps(swept: &Swept, key: usize) -> Option<String> {
    let varied = &swept.grid.0[key];
    let run = |[first, last]: [usize; 2]| format!("{} to {}", varied.values[first], varied.values[last]);
    let mut runs: Vec<String> = swept.flats(key).into_iter().map(run).collect();
    if runs.len() > NAMED_FLATS {
        runs.splice(NAMED_FLATS.., ["and more".into()]);
    }
    (!runs.is_empty()).then(|| {
        format!(
            "{} is flat from {}: each run of values gives the very same counts, because they round to one number \
                 or the key does not come into play.",
            varied.name(),
            runs.join(", ")
        )
    })
}

pub fn table(swept: &Swept, name: &str) -> Table {
    let columns = SUMMARY_COLUMNS.into_iter().chain(["start", "flat"]).map(String::from);
    let mut table = Table::named(name, swept.grid.keys().chain(columns));
    for (cell, summary) in swept.cells.iter().enumerate() {
        let is_flat = (0..swept.grid.0.len()).any(|key| swept.is_flat(cell, key));
        for side in &summary.0 {
            table.push(row![values(&swept.grid, cell), summary_row(side), side.start, u32::from(is_flat)]);
        }
    }
    table
}

fn shown(outline: &Outline, swept: &Swept) -> Option<Table> {
    let (sides, rate) = (&outline.sides, |rate| Cell::Figure(figure::rate(rate)));
    let name = &sides[swept.side].name;
    match &swept.grid.0[..] {
        [down, across] if down.values.len() <= SHOWN_ROWS && across.values.len() <= SHOWN_COLUMNS => {
            let corner = format!("{name} wins, by {} (down) and {}", down.name(), across.name());
            let mut table = Table::new([&corner].into_iter().chain(&across.values));
            for (place, value) in down.values.iter().enumerate() {
                let cells = (0..across.values.len()).map(|at| rate(swept.rate(place * across.values.len() + at)));
                table.push(row![value, Vec::from_iter(cells)]);
            }
            Some(table)
        }
        _ if swept.cells.len() <= SHOWN_ROWS => {
            let wins = sides.iter().map(|side| format!("{} wins", side.name));
            let first = &swept.cells[0].0;
            let moves = |side: &usize| {
                swept.cells.iter().any(|it| it.0.get(*side).map(|it| it.start) != Some(first[*side].start))
            };
            let moved = (0..first.len().min(sides.len())).find(moves);
            let start = moved.map(|side| format!("{}'s {}", sides[side].name, outline.standing));
            let last = [format!("95% interval for {name}")].into_iter().chain(start);
            let mut table = Table::new(swept.grid.names().chain(wins).chain(last));
            for (cell, summary) in swept.cells.iter().enumerate() {
                let rates = sides.iter().map(|side| rate(summary.rate(&side.key))).collect();
                let mut last = row![figure::interval(swept.rate(cell))];
                last.extend(moved.map(|side| summary.0.get(side).map(|it| (it.start * 10.0).round() / 10.0).into()));
                table.push([values(&swept.grid, cell), rates, last].concat());
            }
            Some(table)
        }
        _ => None,
    }
}

/// A cell's values for a table: numbers where they are.
pub fn values(grid: &Grid, cell: usize) -> Vec<Cell> {
    let value = |Setting { value, .. }| match value.parse::<Decimal>() {
        Ok(number) if number.is_integer() => Cell::Whole(number.normalize().mantissa()),
        Ok(number) if number.scale() <= 12 => number.as_f64().into(),
        _ => value.into(),
    };
    grid.settings(cell).into_iter().map(value).collect()
}
