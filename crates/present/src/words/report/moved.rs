//! Before and after: what a change has moved.

use super::flags;
use crate::words::{compare, listed};
use retort_engine::game::Outline;
use retort_engine::stats::{Estimate, figure};
use retort_findings::{Axis, Cell, Chart, Plot, Point, Section, Series, Table, Unit, row};
use retort_language::english::plural;
use retort_questions::balance::{Fault, Figure, Kind, Moved, Report};

/// The chart stops when no more than this share of contests is still going.
const TAIL: f64 = 0.01;

pub fn section(report: &Report, moved: &Moved) -> Section {
    let outline = &report.outline;
    let mut section = compare::section("Before and after", outline, &moved.compared);
    for (verb, flags) in [("clears", &moved.cleared), ("raises", &moved.raised)] {
        section.text(match flags.len() {
            0 => format!("It {verb} no flag."),
            _ => format!(
                "It {verb} these flags: {}.",
                listed(&Vec::from_iter(flags.iter().map(|it| named(outline, it))))
            ),
        });
    }
    figures(&mut section, outline, moved);
    curves(&mut section, report, moved);
    section
}

fn named(outline: &Outline, fault: &Fault) -> String {
    let (word, side) = (flags::word(fault.kind), fault.side.map_or("", |side| &outline.sides[side].name));
    match fault.kind {
        Kind::Dominant | Kind::Dead | Kind::Silent | Kind::Sidelined => format!("{word} ({side}: {})", fault.label),
        Kind::Exploited | Kind::Lopsided | Kind::LopsidedSkilled => format!("{word} ({side})"),
        Kind::Ruling => format!("{word} ({})", fault.subject),
        Kind::Stall | Kind::FirstMover => word.into(),
    }
}

/// A figure has moved if its two intervals do not meet.
fn figures(section: &mut Section, outline: &Outline, moved: &Moved) {
    let columns =
        ["measure", "side", "before", "before_low", "before_high", "after", "after_low", "after_high", "moved"];
    let (mut table, mut shown) = (Table::named("moved", columns), Table::new(["what else moved", "before", "after"]));
    for (Figure { key, label, side, found: old }, new) in &moved.figures {
        let (side, has_moved) = (side.map(|side| &outline.sides[side]), old.high < new.low || new.high < old.low);
        let figures = row![old.value, old.low, old.high, new.value, new.low, new.high, u32::from(has_moved)];
        table.push([row![key, side.map(|side| &side.key)], figures].concat());
        let (label, words): (String, fn(Estimate) -> String) = match side {
            Some(side) => (format!("{}: {label}, in points", side.name), figure::points),
            None if key == "length" => (plural(outline.step), |length| format!("{:.2}", length.value)),
            None => (label.clone(), figure::rate),
        };
        shown.rows.extend(has_moved.then(|| row![label, Cell::Figure(words(*old)), Cell::Figure(words(*new))]));
    }
    section.shown(shown).data(table);
}

fn curves(section: &mut Section, Report { outline, ran, .. }: &Report, moved: &Moved) {
    let both = [(ran, "after"), (&moved.before, "before")];
    let last =
        both.iter().filter_map(|(ran, _)| ran.running.iter().position(|share| *share <= TAIL)).max().unwrap_or(0);
    let (mut table, mut series) = (Table::named("curve_moved", ["step", "side", "when", "mean"]), Vec::new());
    for (colour, side) in outline.sides.iter().enumerate() {
        for (ran, when) in both {
            let mut points = Vec::new();
            for (step, all) in ran.sides[colour].curve.iter().take(last + 1).enumerate() {
                table.push(row![step, &side.key, when, all.mean]);
                points.push(Point { x: step as f64, y: Estimate::exact(all.mean) });
            }
            series.push(Series { label: format!("{}, {when}", side.name), colour, points });
        }
    }
    section.data(table).chart(Chart {
        name: "curve_moved".into(),
        title: format!("Each side's {}, before and after", outline.standing),
        caption: "Lines are means: solid with the change, and dashed without it.".into(),
        plot: Plot::Lines {
            x: Axis::new(format!("{} played", plural(outline.step)), Unit::Whole),
            y: Axis::new(outline.standing, Unit::Number),
            series,
            level: None,
        },
    });
}
