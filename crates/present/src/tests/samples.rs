//! Made-up findings for the writers' tests: ordinary ones, and the most awkward that we can think of.

use retort_engine::stats::Estimate;
use retort_findings::*;

pub const HOSTILE: &str = "=\"Zoë\" <b>&amp; *x* | [a](b) 李小龙 Иван שלום \u{1b}[31m\u{0}";
const LONG: &str = "Her Serene Highness the Dowager Grand Duchess of Upper Taldor and the Western Isles";

fn chart(name: &str, plot: Plot) -> Chart {
    let caption = "The line is the mean over all duels, and eight duels in ten lie inside the band around it.".into();
    Chart { name: name.into(), title: format!("A chart of {name}"), caption, plot }
}

fn near(value: f64, by: f64) -> Estimate {
    Estimate { value, low: value - by, high: value + by }
}

fn name(nth: usize) -> String {
    ["Lem", "Countess Ilsabet"].get(nth).map_or_else(|| format!("speaker-{nth}"), |name| (*name).into())
}

fn awkward(nth: usize) -> String {
    [LONG.into(), HOSTILE.into(), "W".repeat(90)].get(nth).cloned().unwrap_or_else(|| name(nth))
}

fn bars(unit: Unit, name: fn(usize) -> String, values: impl IntoIterator<Item = Estimate>) -> Plot {
    let bar = |(colour, estimate)| Bar { label: name(colour), estimate, colour };
    Plot::Bars { axis: Axis::new("Share of duels won", unit), bars: values.into_iter().enumerate().map(bar).collect() }
}

fn series(count: usize, steps: usize, name: fn(usize) -> String, y: impl Fn(f64, f64) -> Estimate) -> Vec<Series> {
    let points = |nth: usize| (0..steps).map(|x| Point { x: x as f64, y: y(nth as f64, x as f64) }).collect();
    (0..count).map(|nth| Series { label: name(nth), colour: nth, points: points(nth) }).collect()
}

fn lines(series: Vec<Series>) -> Plot {
    Plot::Lines {
        x: Axis::new("Exchange", Unit::Whole),
        y: Axis::new("Determination", Unit::Number),
        series,
        level: None,
    }
}

fn columns(series: Vec<Series>) -> Plot {
    Plot::Columns { x: Axis::new("Exchanges", Unit::Whole), y: Axis::new("Share of duels", Unit::Share), series }
}

fn falling(nth: f64, x: f64) -> Estimate {
    let value = (24.0 + 3.0 * nth) / (1.0 + x * x / (30.0 + 40.0 * nth));
    near(value, value * x / (x + 12.0))
}

fn stacked(name: fn(usize) -> String, parts: usize) -> Plot {
    let shares = (1..=parts).map(|part| (2 * part) as f64 / (parts * (parts + 1)) as f64);
    let rows = vec![(name(0), shares.clone().collect()), (name(1), shares.rev().collect())];
    Plot::Stacked { axis: Axis::new("Share of duels", Unit::Share), parts: (0..parts).map(name).collect(), rows }
}

fn heat(size: usize, name: fn(usize) -> String) -> Plot {
    let cell = |row: usize, column: usize| {
        let value = 0.5 + (row as f64 - column as f64 * 0.8) / (2 * size) as f64;
        (row + column != 3).then(|| HeatCell { value, text: format!("{:.0}%", value * 100.0) })
    };
    Plot::Heat {
        x: Axis::of_names("The Countess plays", (0..size).map(name).collect()),
        y: Axis::of_names("Lem plays", (0..size).map(name).collect()),
        scale: Axis::new("Lem's win rate", Unit::Share),
        middle: 0.5,
        cells: (0..size).map(|row| (0..size).map(|column| cell(row, column)).collect()).collect(),
    }
}

/// What one `run` draws.
pub fn ordinary_charts() -> Vec<Chart> {
    let hump = |nth: f64, x: f64| Estimate::exact(0.08 / (1.0 + (x - 8.0 - nth).powi(2) / 5.0));
    vec![
        chart("wins", bars(Unit::Share, name, [near(0.146, 0.001), near(0.854, 0.001)])),
        chart("curve", lines(series(2, 30, name, falling))),
        chart("lengths", columns(series(2, 30, name, hump))),
        chart("outcomes", stacked(name, 4)),
    ]
}

pub fn awkward_charts() -> Vec<Chart> {
    let zero = |_, _| Estimate::exact(0.0);
    let tiers = ["extreme disadvantage", "significant disadvantage", "none", "significant advantage", LONG];
    let mut twins = series(4, 5, name, |nth, x| near(0.1 + 0.15 * x + 0.05 * nth, 0.02));
    twins.iter_mut().for_each(|series| series.colour %= 2);
    let (x, y) = (Axis::of_names("Tier", tiers.map(Into::into).into()), Axis::new(LONG, Unit::Share));
    let mut titled = chart("long-names", bars(Unit::Share, awkward, [0.99996, 1e-7, 0.3, 0.0].map(Estimate::exact)));
    (titled.title, titled.caption) = (format!("{LONG} {HOSTILE}"), HOSTILE.repeat(4));
    vec![
        titled,
        chart("walkover", bars(Unit::Share, name, [1.0, 0.0].map(Estimate::exact))),
        chart("zero-bars", bars(Unit::Number, name, [0.0, f64::NAN].map(Estimate::exact))),
        chart("sixty-bars", bars(Unit::Points, name, (0..60).map(|nth| near(f64::from(nth - 20) / 300.0, 0.01)))),
        chart("no-bars", bars(Unit::Share, name, [])),
        chart("sixteen-parts", stacked(awkward, 16)),
        chart("sixteen-lines", lines(series(16, 40, awkward, falling))),
        chart("long-lines", lines(series(2, 240, name, |nth, x| falling(nth, x / 9.0)))),
        chart("one-point", lines(series(1, 1, name, |_, _| near(2e6, 3e5)))),
        chart("zero-lines", lines(series(2, 5, name, zero))),
        chart("tiers", Plot::Lines { x, y, series: twins, level: Some(0.5) }),
        chart("long-columns", columns(series(3, 240, name, |_, x| Estimate::exact(x * (240.0 - x) / 7e6)))),
        chart("one-column", columns(series(1, 1, name, |_, _| Estimate::exact(1.0)))),
        chart("zero-columns", columns(series(2, 4, name, zero))),
        chart("matrix", heat(8, name)),
        chart("named-matrix", heat(5, awkward)),
        chart("big-map", heat(100, |nth| nth.to_string())),
        chart("one-cell", heat(1, name)),
    ]
}

pub fn findings() -> Findings {
    let mut verdict = Section::new("Verdict");
    let mut shown = Table::new(["side", "wins", "95% interval"]);
    shown.push(row!["李小龙", Cell::Figure("14.6%".into()), Cell::Figure("14.5–14.7".into())]);
    shown.push(row!["Countess", Cell::Figure("5.4%".into()), Cell::Empty]);
    let mut data = Table::named("summary", ["side", "wins", "win_rate"]);
    data.push(row!["lem", 146, 0.1 + 0.2]);
    data.push(row!["=1+1", 0, f64::NAN]);
    verdict.text("The Countess is favoured.").shown(shown).data(data).warning("One line of the policy never fired.");

    let mut wide = Table::new(["tactic", "why", "opened with", "countered with", "succeeded", "edges spent", "checks"]);
    wide.push(row!["emotional-appeal", LONG, 0.25, 0.125, 0.5, 12, 1_000_000]);
    wide.push(row![HOSTILE, "", 0.75, 0.875, 0.25, 3, 25]);
    let mut names = Section::new(HOSTILE);
    names
        .text(HOSTILE)
        .text("1. not a list\n- nor this")
        .shown(wide)
        .verbatim(format!("```\n  {HOSTILE}\n{LONG} {LONG}"));

    let charts = ordinary_charts()
        .into_iter()
        .map(|chart| Section { heading: format!("On {}", chart.name), blocks: vec![Block::Chart(chart)] });
    Findings::new("Lem & the <Countess>", [verdict, names, Section::new("Empty")].into_iter().chain(charts))
}
