//! Charts of series against an x axis: lines and columns.

use super::font::Face;
use super::frame::{Frame, Vertical, frame, slot};
use super::page::{Drawn, Page, SYMBOL};
use super::palette::{self, FAINT, INK, PAPER};
use super::scale::{Scale, extent};
use plotters::element::DashedPathElement;
use plotters::prelude::{Color, ErrorBar, PathElement, Polygon, RGBColor, Rectangle, ShapeStyle};
use plotters_backend::BackendCoord;
use retort_findings::{Axis, Point, Series};
use std::collections::BTreeMap;

/// The least distance between a line's symbols.
const SYMBOL_GAP: u32 = 42;

fn points(series: &Series) -> impl Iterator<Item = &Point> {
    series.points.iter().filter(|point| point.x.is_finite() && point.y.value.is_finite())
}

pub fn heights(series: &[Series], level: Option<f64>) -> Vec<f64> {
    series.iter().flat_map(points).flat_map(|point| [point.y.low, point.y.value, point.y.high]).chain(level).collect()
}

fn run_together(a: &Series, b: &Series) -> bool {
    let (low, high) = extent(&Vec::from_iter(points(a).map(|point| point.y.value).chain([0.0])));
    let close = |(a, b): (&Point, &Point)| a.x == b.x && (a.y.value - b.y.value).abs() <= (high - low) / 100.0;
    a.points.len() == b.points.len() && points(a).zip(points(b)).all(close)
}

fn colour(series: &Series) -> RGBColor {
    palette::series(series.colour)
}

/// A line's style, and the length of its dashes if it has any. Dashes tell apart lines of one colour, and let a line
/// show through its twin in a mirror match.
fn pen(series: &[Series], nth: usize) -> (ShapeStyle, Option<i32>) {
    let alike = |other: &&Series| colour(other) == colour(&series[nth]) || run_together(other, &series[nth]);
    let before = series[..nth].iter().filter(alike).count();
    (colour(&series[nth]).stroke_width(3), [None, Some(11), Some(5), Some(18)][before % 4])
}

fn stroke(page: &Page, path: Vec<BackendCoord>, (style, dash): (ShapeStyle, Option<i32>)) -> Drawn {
    match dash {
        Some(dash) => page.area.draw(&DashedPathElement::new(path, dash, 6, style)),
        None => page.area.draw(&PathElement::new(path, style)),
    }
}

pub fn key(page: &mut Page, series: &[Series]) -> Drawn {
    page.legend(&Vec::from_iter(series.iter().map(|series| &series.label)), &|page, nth, (x, y)| {
        stroke(page, vec![(x - 21, y), (x + 21, y)], pen(series, nth))?;
        page.symbol(nth, (x, y), colour(&series[nth]), PAPER)
    })
}

/// `has_slots` gives each whole x room on either side, as names always have.
fn axes(page: &mut Page, [x, y]: [&Axis; 2], series: &[Series], ys: &[f64], has_slots: bool) -> Drawn<Frame> {
    page.paragraph(&y.label, Face::LABEL, FAINT)?;
    let named = (0..x.names.len()).map(|place| place as f64);
    let xs = Vec::from_iter(series.iter().flat_map(points).map(|point| point.x).chain(named));
    let across = if has_slots || !x.names.is_empty() { Scale::slots(extent(&xs)) } else { Scale::around(&xs, x.unit) };
    let up = y.range.map_or_else(|| Scale::from_zero(ys, y.unit), |range| Scale::around(&range, y.unit));
    frame(page, x, across, Vertical::numbers(page, up), 0)
}

/// A path with a point added wherever it crosses the top or the bottom, since plotters moves what is outside to the edge.
fn with_crossings(frame: &Frame, path: Vec<(f64, f64)>) -> Vec<(f64, f64)> {
    let (mut all, range) = (Vec::<(f64, f64)>::new(), frame.y_range());
    for to in path {
        if let Some(&from) = all.last() {
            let ends = if from.1 < to.1 { [range.start, range.end] } else { [range.end, range.start] };
            let crossed = ends.into_iter().filter(|end| (from.1 - end) * (to.1 - end) < 0.0);
            all.extend(crossed.map(|end| (from.0 + (to.0 - from.0) * (end - from.1) / (to.1 - from.1), end)));
        }
        all.push(to);
    }
    all
}

/// The y axis covers `heights`, which may also be those of the plots beside this one.
pub fn lines(page: &mut Page, xy: [&Axis; 2], series: &[Series], level: Option<f64>, heights: &[f64]) -> Drawn {
    let mut frame = axes(page, xy, series, heights, false)?;
    for it in series {
        let band = Vec::from_iter(points(it).filter(|point| point.y.low <= point.y.high));
        match band[..] {
            _ if band.iter().all(|point| point.y.low == point.y.high) => {}
            [Point { x, y }] => {
                _ = frame.draw_series([ErrorBar::new_vertical(*x, y.low, y.value, y.high, colour(it), 12)])?
            }
            _ => {
                let back = band.iter().rev().map(|point| (point.x, point.y.low));
                let outline = with_crossings(&frame, band.iter().map(|it| (it.x, it.y.high)).chain(back).collect());
                let opacity = if series.len() <= 4 { 0.17 } else { 0.07 };
                frame.draw_series([Polygon::new(outline, colour(it).mix(opacity))])?;
            }
        }
    }
    let is_shown = |&(_, y): &(f64, f64)| xy[1].range.is_none_or(|[low, high]| (low..=high).contains(&y));
    let placed =
        |path: &[(f64, f64)]| Vec::from_iter(path.iter().filter(|it| is_shown(it)).map(|it| frame.backend_coord(it)));
    if let Some(level) = level.filter(|level| level.is_finite()) {
        stroke(page, placed(&[(frame.x_range().start, level), (frame.x_range().end, level)]), (INK.into(), Some(8)))?;
    }
    let paths =
        Vec::from_iter(series.iter().map(|it| Vec::from_iter(points(it).map(|point| (point.x, point.y.value)))));
    for (nth, path) in paths.iter().enumerate() {
        for run in with_crossings(&frame, path.clone()).split(|point| !is_shown(point)) {
            stroke(page, placed(run), pen(series, nth))?;
        }
    }
    for (nth, path) in paths.iter().map(|path| placed(path)).enumerate() {
        let crowding = (SYMBOL_GAP * path.len() as u32).div_ceil(frame.plotting_area().dim_in_pixel().0) as usize;
        let step = 2 * crowding.max(1) - 1;
        // Staggered, so that lines which run together still show every symbol.
        for at in path.into_iter().skip(nth * step / paths.len()).step_by(step) {
            page.symbol(nth, at, colour(&series[nth]), PAPER)?;
        }
    }
    Ok(())
}

pub fn columns(page: &mut Page, xy: [&Axis; 2], series: &[Series]) -> Drawn {
    let names = Vec::from_iter(series.iter().map(|series| &series.label).filter(|_| series.len() > 1));
    page.legend(&names, &|page, nth, at| page.swatch(nth, at, colour(&series[nth])))?;
    // Each series' pieces: the column, and the values at the piece's foot and head.
    let mut heights = BTreeMap::<i64, f64>::new();
    let mut stack = |point: &Point| {
        let height = heights.entry(point.x.round() as i64).or_default();
        (point.x.round(), std::mem::replace(height, *height + point.y.value), *height)
    };
    let pieces: Vec<Vec<_>> = series.iter().map(|series| points(series).map(&mut stack).collect()).collect();
    let mut frame = axes(page, xy, series, &Vec::from_iter(heights.into_values()), true)?;
    // Thin columns touch, and are a pixel wide at least.
    let half = if slot(&frame) >= 8.0 { (54.0 / slot(&frame)).min(0.42) } else { (0.5 / slot(&frame)).max(0.5) };
    for (nth, (pieces, colour)) in pieces.iter().zip(series.iter().map(colour)).enumerate() {
        let column =
            |&(x, foot, head): &(f64, f64, f64)| Rectangle::new([(x - half, head), (x + half, foot)], colour.filled());
        frame.draw_series(pieces.iter().map(column))?;
        // A series is marked once, on its tallest piece.
        if let Some(&(x, foot, head)) = pieces.iter().max_by(|a, b| (a.2 - a.1).total_cmp(&(b.2 - b.1))) {
            let [(x, foot), (_, head)] = [foot, head].map(|y| frame.backend_coord(&(x, y)));
            if series.len() > 1 && foot - head >= SYMBOL {
                page.symbol(nth, (x, (foot + head) / 2), palette::on(colour), colour)?;
            }
        }
    }
    Ok(())
}
