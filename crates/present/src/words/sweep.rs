use super::run::{SUMMARY_COLUMNS, summary_row};
use super::{EVEN_MATCH, keys};
use retort_engine::game::Outline;
use retort_engine::stats::figure;
use retort_findings::{Axis, Block, Cell, Chart, HeatCell, Plot, Section, Series, Table, Unit, row};
use retort_language::keys::Setting;
use retort_language::sort_by;
use retort_questions::grid::{Grid, Varied};
use retort_questions::sweep::Swept;
use rust_decimal::Decimal;

/// A table for people is left out past so many rows or columns; the CSV file has them all.
const SHOWN_ROWS: usize = 60;
const SHOWN_COLUMNS: usize = 21;
const NAMED_FLATS: usize = 12;
/// Past so many, evenly spaced ones are drawn, and the caption says so.
const MOST_LINES: usize = 12;
const MOST_PANELS: usize = 24;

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

fn label(outline: &Outline, varied: &Varied) -> String {
    varied.label.clone().unwrap_or_else(|| keys::in_words(outline, &varied.path))
}

/// A key's values as numbers, if all are. Percentages become shares.
fn numbers(varied: &Varied) -> Option<Vec<f64>> {
    let number = |value: &String| match value.trim_matches('"').strip_suffix('%') {
        Some(percent) => percent.parse().ok().map(|percent: f64| percent / 100.0),
        None => value.parse().ok(),
    };
    varied.values.iter().map(|value| number(value).filter(|number| number.is_finite())).collect()
}

/// The places of a key's values: rising if they are numbers, and else as they were given.
fn in_order(varied: &Varied) -> Vec<usize> {
    let mut places = Vec::from_iter(0..varied.values.len());
    if let Some(numbers) = numbers(varied) {
        sort_by(&mut places, |a, b| numbers[*a].total_cmp(&numbers[*b]));
    }
    places
}

fn named_axis(outline: &Outline, varied: &Varied) -> Axis {
    Axis::of_names(label(outline, varied), in_order(varied).into_iter().map(|it| varied.values[it].clone()).collect())
}

/// An axis for a key, and from left to right each value's place in the key and on that axis.
pub fn axis(outline: &Outline, varied: &Varied) -> (Axis, Vec<(usize, f64)>) {
    let Some(numbers) = numbers(varied) else {
        return (named_axis(outline, varied), (0..varied.values.len()).map(|place| (place, place as f64)).collect());
    };
    let unit = match &varied.values {
        values if values.iter().any(|value| value.contains('%')) => Unit::Share,
        _ if numbers.iter().all(|number| number.fract() == 0.0) => Unit::Whole,
        _ => Unit::Number,
    };
    (Axis::new(label(outline, varied), unit), in_order(varied).into_iter().map(|it| (it, numbers[it])).collect())
}

/// At most `most` of some things, with both ends among them.
fn spaced<T: Clone>(all: &[T], most: usize) -> Vec<T> {
    match all.len() {
        count if count <= most => all.to_vec(),
        count => (0..most).map(|nth| all[nth * (count - 1) / (most - 1)].clone()).collect(),
    }
}

/// One plot of the first two keys for each combination of the others' values, and what to say if some are left out.
/// `plot` is given the combination's first cell.
fn multiples(outline: &Outline, swept: &Swept, plot: impl Fn(usize) -> Plot) -> (Plot, &'static str) {
    let mut panels = vec![(String::new(), 0)];
    for (key, varied) in swept.grid.0.iter().enumerate().skip(2) {
        let (label, order, stride) = (label(outline, varied), in_order(varied), swept.grid.stride(key));
        let each = |(name, first): &(String, usize)| {
            let comma = if name.is_empty() { "" } else { ", " };
            let named = |it: &usize| (format!("{name}{comma}{label}: {}", varied.values[*it]), first + it * stride);
            Vec::from_iter(order.iter().map(named))
        };
        panels = panels.iter().flat_map(each).collect();
    }
    let note = if panels.len() > MOST_PANELS { " Only some of the panels are drawn." } else { "" };
    let drawn = spaced(&panels, MOST_PANELS).into_iter().map(|(name, first)| (name, plot(first)));
    (if swept.grid.0.len() == 2 { plot(0) } else { Plot::Panels(drawn.collect()) }, note)
}

fn rates() -> Axis {
    Axis::new("win rate", Unit::Share)
}

fn even(outline: &Outline) -> f64 {
    1.0 / outline.sides.len().max(2) as f64
}

/// Lines for one key, and heat maps for more. `target` is marked, in place of an even share.
pub fn chart(outline: &Outline, swept: &Swept, name: &str, target: Option<f64>) -> Chart {
    let (sides, grid, level) = (&outline.sides, &swept.grid, target.unwrap_or(even(outline)));
    let marked = if target.is_some() { "the target" } else { EVEN_MATCH };
    let [down, across, ..] = &grid.0[..] else {
        let (x, places) = axis(outline, &grid.0[0]);
        let series = sides.iter().enumerate().filter(|(side, _)| target.is_none() || *side == swept.side);
        let series = series.map(|(colour, side)| {
            Series::new(&side.name, colour, places.iter().map(|&(cell, x)| (x, swept.cells[cell].rate(&side.key))))
        });
        let title = format!("Win rate by {}", x.label);
        let plot = Plot::Lines { x, y: rates(), series: series.collect(), level: Some(level) };
        return Chart::new(name, &title, &format!("Bands are 95% intervals, and the dashed line is {marked}."), plot);
    };
    let (plot, note) = multiples(outline, swept, |first| {
        let heat = |row: usize, column: usize| {
            let value = swept.rate(first + row * grid.stride(0) + column * grid.stride(1)).value;
            Some(HeatCell { value, text: figure::percent(value, 0) })
        };
        let (rows, columns) = (in_order(down), in_order(across));
        let cells = rows.iter().map(|row| columns.iter().map(|column| heat(*row, *column)).collect()).collect();
        let [x, y] = [across, down].map(|varied| named_axis(outline, varied));
        Plot::Heat { x, y, scale: rates(), middle: level, cells }
    });
    let caption = format!("The faintest cells are nearest {marked}.{note}");
    Chart::new(name, &format!("{}'s win rate", sides[swept.side].name), &caption, plot)
}

/// The win rate by the first key, with a line for each value of the second, if there is one.
fn lines(outline: &Outline, swept: &Swept) -> Option<Chart> {
    let [along, each, ..] = &swept.grid.0[..] else { return None };
    let ((x, places), key, order) = (axis(outline, along), label(outline, each), in_order(each));
    let (plot, note) = multiples(outline, swept, |first| {
        let line = |(colour, place): (usize, usize)| {
            let rate = |at: usize| swept.rate(first + at * swept.grid.stride(0) + place * swept.grid.stride(1));
            // The first says what the values are of.
            let label = if colour == 0 { format!("{key}: {}", each.values[place]) } else { each.values[place].clone() };
            Series::new(label, colour, places.iter().map(|&(at, x)| (x, rate(at))))
        };
        let series = spaced(&order, MOST_LINES).into_iter().enumerate().map(line).collect();
        Plot::Lines { x: x.clone(), y: rates(), series, level: Some(even(outline)) }
    });
    let some = if order.len() > MOST_LINES { " Only some of the lines are drawn." } else { "" };
    let title = format!("{}'s win rate by {}", outline.sides[swept.side].name, x.label);
    let caption = format!("Bands are 95% intervals, and the dashed line is {EVEN_MATCH}.{some}{note}");
    Some(Chart::new("sweep_lines", &title, &caption, plot))
}
