//! What several answers' charts share.

use retort_engine::game::Outline;
use retort_engine::stats::Estimate;
use retort_findings::{Axis, Plot, Series, Unit};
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
    Series::new(label, colour, (0..).map(f64::from).zip(values.iter().copied().map(Estimate::exact)))
}

/// Each number's share of `all`, from how often it came up.
pub fn histogram(label: String, colour: usize, counts: &[(i32, u64)], all: u64) -> Series {
    Series::new(label, colour, counts.iter().map(|&(x, count)| (x.into(), Estimate::exact(count as f64 / all as f64))))
}

/// A side's mean standings in one of some runs, until no more than `tail` of any run's contests are still going.
pub fn means(runs: &[&Ran], run: usize, side: usize, tail: f64) -> Vec<f64> {
    let end = runs.iter().filter_map(|ran| ran.running.iter().position(|share| *share <= tail)).max().unwrap_or(0);
    runs[run].sides[side].curve.iter().take(end + 1).map(|all| all.mean).collect()
}
