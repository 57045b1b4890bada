//! What several answers' charts share.

use retort_engine::game::Outline;
use retort_engine::stats::Estimate;
use retort_findings::{Axis, Plot, Point, Series, Unit};
use retort_language::english::plural;
use retort_questions::run::Ran;

/// "share of duels".
pub fn shares(outline: &Outline) -> Axis {
    Axis::new(format!("share of {}", plural(outline.contest)), Unit::Share)
}

pub fn lines(x: Axis, y: Axis, series: Vec<Series>) -> Plot {
    Plot::Lines { x, y, series, level: None }
}

/// Standings, step by step.
pub fn curves(outline: &Outline, y: &str, series: Vec<Series>) -> Plot {
    lines(Axis::new(format!("{} played", plural(outline.step)), Unit::Whole), Axis::new(y, Unit::Number), series)
}

/// Values with no interval, at 0, 1, 2 and so on.
pub fn by_step(label: String, colour: usize, values: &[f64]) -> Series {
    let points = (0..).zip(values).map(|(step, y)| Point { x: f64::from(step), y: Estimate::exact(*y) });
    Series { label, colour, points: points.collect() }
}

/// Each number's share of `all`, from how often it came up.
pub fn histogram(label: String, colour: usize, counts: &[(i32, u64)], all: u64) -> Series {
    let points = counts.iter().map(|&(x, count)| Point { x: x.into(), y: Estimate::exact(count as f64 / all as f64) });
    Series { label, colour, points: points.collect() }
}

/// A side's mean standings in one of some runs, until no more than `tail` of any run's contests are still going.
pub fn means(runs: &[&Ran], run: usize, side: usize, tail: f64) -> Vec<f64> {
    let end = runs.iter().filter_map(|ran| ran.running.iter().position(|share| *share <= tail)).max().unwrap_or(0);
    runs[run].sides[side].curve.iter().take(end + 1).map(|all| all.mean).collect()
}
