//! Charts of series against an x axis: lines and columns.

use super::frame::frame;
use super::palette::{self, INK, PAPER};
use super::picture::{Mark, Pen, Picture, SYMBOL, Spot};
use super::scale::{Scale, extent};
use retort_findings::{Axis, Point, Series, Unit};
use std::collections::BTreeMap;

/// The least distance between a line's symbols.
const SYMBOL_GAP: f64 = 28.0;

fn points(series: &Series) -> impl Iterator<Item = &Point> {
    series.points.iter().filter(|point| point.x.is_finite() && point.y.value.is_finite())
}

fn run_together(a: &Series, b: &Series) -> bool {
    let (low, high) = extent(points(a).map(|point| point.y.value).chain([0.0]));
    let close = |(a, b): (&Point, &Point)| a.x == b.x && (a.y.value - b.y.value).abs() <= (high - low) / 100.0;
    a.points.len() == b.points.len() && points(a).zip(points(b)).all(close)
}

/// Whole places, each with half a slot on either side.
fn slots(axis: &Axis, xs: impl Iterator<Item = f64>) -> Scale {
    let (low, high) = extent(xs.chain((0..axis.names.len()).map(|at| at as f64)));
    Scale::around([low - 0.5, high + 0.5], Unit::Whole)
}

/// Dashes tell apart lines of one colour, and let a line show through its twin in a mirror match.
fn pen(series: &[Series], nth: usize) -> Pen {
    let colour = palette::series(series[nth].colour);
    let alike = |other: &&Series| palette::series(other.colour) == colour || run_together(other, &series[nth]);
    let before = series[..nth].iter().filter(alike).count();
    Pen { colour, width: 2.0, dash: [0.0, 7.0, 3.0, 12.0][before % 4] }
}

pub fn key(picture: &mut Picture, series: &[Series]) {
    let names = series.iter().map(|series| &series.label);
    picture.legend(names, |picture, nth, at| picture.sample(nth, at, pen(series, nth)));
}

pub fn heights(series: &[Series], level: Option<f64>) -> impl Iterator<Item = f64> {
    series.iter().flat_map(points).flat_map(|point| [point.y.low, point.y.value, point.y.high]).chain(level)
}

/// A path of values, with a point added wherever it crosses an end of a scale.
fn with_crossings(path: impl Iterator<Item = Spot>, up: &Scale) -> Vec<Spot> {
    let mut all = Vec::<Spot>::new();
    for to in path {
        if let Some(&from) = all.last() {
            let ends = if from.1 < to.1 { [up.low, up.high] } else { [up.high, up.low] };
            let crossed = ends.into_iter().filter(|end| (from.1 - end) * (to.1 - end) < 0.0);
            all.extend(crossed.map(|end| (from.0 + (to.0 - from.0) * (end - from.1) / (to.1 - from.1), end)));
        }
        all.push(to);
    }
    all
}

/// The y axis also covers `beside`, the heights in the plots beside this one.
pub fn lines(picture: &mut Picture, x: &Axis, y: &Axis, series: &[Series], level: Option<f64>, beside: &[f64]) {
    let pen = |nth: usize| pen(series, nth);
    let xs = series.iter().flat_map(points).map(|point| point.x);
    let across = if x.names.is_empty() { Scale::around(xs, x.unit) } else { slots(x, xs) };
    let ys = heights(series, level).chain(beside.iter().copied());
    let (across, up) = frame(
        picture,
        (x, across),
        (y, y.range.map_or_else(|| Scale::from_zero(ys, y.unit), |it| Scale::around(it, y.unit))),
    );
    let spot = |point: &Point, value: f64| (across.place(point.x), up.place(value));

    let placed = |path: &[Spot]| Vec::from_iter(path.iter().map(|(x, y)| (across.place(*x), up.place(*y))));
    let is_cut_off = |value: f64| y.range.is_some_and(|[low, high]| !(low..=high).contains(&value));

    let opacity = if series.len() <= 4 { 0.17 } else { 0.07 };
    for (nth, series) in series.iter().enumerate() {
        let band: Vec<&Point> = points(series).filter(|point| point.y.low <= point.y.high).collect();
        match band[..] {
            _ if band.iter().all(|point| point.y.low == point.y.high) => {}
            [only] => picture.whisker(spot(only, only.y.low), spot(only, only.y.high), pen(nth).colour),
            _ => {
                let back = band.iter().rev().map(|point| (point.x, point.y.low));
                let outline = band.iter().map(|point| (point.x, point.y.high)).chain(back);
                let corners = placed(&with_crossings(outline, &up));
                picture.marks.push(Mark::Shape { corners, colour: pen(nth).colour, opacity });
            }
        }
    }
    if let Some(at) = level.filter(|level| level.is_finite() && !is_cut_off(*level)).map(|level| up.place(level)) {
        let pen = Pen { colour: INK, width: 1.0, dash: 5.0 };
        picture.marks.push(Mark::Line(vec![(across.ends.0, at), (across.ends.1, at)], pen));
    }
    for (nth, series) in series.iter().enumerate() {
        let path = with_crossings(points(series).map(|point| (point.x, point.y.value)), &up);
        let runs = path.split(|(_, value)| is_cut_off(*value)).filter(|run| !run.is_empty());
        picture.marks.extend(runs.map(|run| Mark::Line(placed(run), pen(nth))));
    }
    let is_shown = |point: &&Point| !is_cut_off(point.y.value);
    let path = |series| points(series).filter(is_shown).map(|point| spot(point, point.y.value)).collect();
    let paths: Vec<Vec<Spot>> = series.iter().map(path).collect();
    for (nth, path) in paths.iter().enumerate() {
        let slot = (across.ends.1 - across.ends.0) / path.len().max(1) as f64;
        let step = if slot >= SYMBOL_GAP { 1 } else { (2.0 * SYMBOL_GAP / slot).ceil() as usize };
        // Staggered, so that lines which run together still show every symbol.
        for &at in path.iter().skip(nth * step / paths.len()).step_by(step) {
            picture.symbol(nth, at, pen(nth).colour, PAPER);
        }
    }
}

pub fn columns(picture: &mut Picture, x: &Axis, y: &Axis, series: &[Series]) {
    let colour = |nth: usize| palette::series(series[nth].colour);
    if series.len() > 1 {
        let names = series.iter().map(|series| &series.label);
        picture.legend(names, |picture, nth, at| picture.swatch(nth, at, colour(nth)));
    }
    // Each series' pieces: the column, and the values at the piece's foot and head.
    let mut heights: BTreeMap<i64, f64> = BTreeMap::new();
    let mut stack = |point: &Point| {
        let height = heights.entry(point.x.round() as i64).or_default();
        let foot = *height;
        *height += point.y.value;
        (point.x.round(), foot, *height)
    };
    let pieces: Vec<Vec<_>> = series.iter().map(|series| points(series).map(&mut stack).collect()).collect();
    let across = slots(x, heights.keys().map(|&at| at as f64));
    let whole = Axis { unit: Unit::Whole, ..x.clone() };
    let (across, up) = frame(picture, (&whole, across), (y, Scale::from_zero(heights.into_values(), y.unit)));

    let slot = across.slot();
    // Thin columns overlap a little, or rounding would leave seams.
    let half = if slot >= 5.0 { (slot * 0.42).min(36.0) } else { (slot / 2.0 + 0.05).max(0.4) };
    for (nth, pieces) in pieces.iter().enumerate() {
        for &(at, foot, head) in pieces {
            let (x, foot, head) = (across.place(at), up.place(foot), up.place(head));
            if (foot - head).abs() >= 0.1 {
                picture.fill((x - half, head), (x + half, foot), colour(nth));
            }
        }
    }
    // A series is marked once, on its tallest piece.
    for (nth, pieces) in pieces.iter().enumerate().filter(|_| series.len() > 1) {
        if let Some(&(at, foot, head)) = pieces.iter().max_by(|a, b| (a.2 - a.1).total_cmp(&(b.2 - b.1)))
            && up.place(foot) - up.place(head) >= SYMBOL
        {
            let middle = (across.place(at), up.place((foot + head) / 2.0));
            picture.symbol(nth, middle, palette::on(colour(nth)), colour(nth));
        }
    }
}
