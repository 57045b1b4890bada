//! A sweep's charts: lines for one key; for two, a heat map and lines; for more, those again for each of the rest.

use super::{EVEN_MATCH, keys};
use retort_engine::game::Outline;
use retort_engine::stats::figure;
use retort_findings::{Axis, Chart, HeatCell, Plot, Point, Series, Unit};
use retort_questions::grid::Varied;
use retort_questions::sweep::Swept;

/// Past so many, evenly spaced ones are drawn, and the caption says so.
const MOST_LINES: usize = 12;
const MOST_PANELS: usize = 24;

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
        places.sort_by(|a, b| numbers[*a].total_cmp(&numbers[*b]));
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
            Vec::from_iter(
                order.iter().map(|it| (format!("{name}{comma}{label}: {}", varied.values[*it]), first + it * stride)),
            )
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
            let points = places.iter().map(|&(cell, x)| Point { x, y: swept.cells[cell].rate(&side.key) });
            Series { label: side.name.clone(), colour, points: points.collect() }
        });
        let (title, caption) =
            (format!("Win rate by {}", x.label), format!("Bands are 95% intervals, and the dashed line is {marked}."));
        return Chart::new(
            name,
            &title,
            &caption,
            Plot::Lines { x, y: rates(), series: series.collect(), level: Some(level) },
        );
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
pub fn lines(outline: &Outline, swept: &Swept) -> Option<Chart> {
    let [along, each, ..] = &swept.grid.0[..] else { return None };
    let ((x, places), key, order) = (axis(outline, along), label(outline, each), in_order(each));
    let (plot, note) = multiples(outline, swept, |first| {
        let line = |(colour, place): (usize, usize)| {
            let rate = |at: usize| swept.rate(first + at * swept.grid.stride(0) + place * swept.grid.stride(1));
            // The first says what the values are of.
            let label = if colour == 0 { format!("{key}: {}", each.values[place]) } else { each.values[place].clone() };
            Series { label, colour, points: places.iter().map(|&(at, x)| Point { x, y: rate(at) }).collect() }
        };
        let series = spaced(&order, MOST_LINES).into_iter().enumerate().map(line).collect();
        Plot::Lines { x: x.clone(), y: rates(), series, level: Some(even(outline)) }
    });
    let some = if order.len() > MOST_LINES { " Only some of the lines are drawn." } else { "" };
    let title = format!("{}'s win rate by {}", outline.sides[swept.side].name, x.label);
    let caption = format!("Bands are 95% intervals, and the dashed line is {EVEN_MATCH}.{some}{note}");
    Some(Chart::new("sweep_lines", &title, &caption, plot))
}
