use super::flags;
use crate::words::{charts, compare, listed};
use retort_engine::game::Outline;
use retort_engine::stats::{Estimate, figure};
use retort_findings::{Cell, Chart, Section, Table, row};
use retort_language::english::plural;
use retort_questions::balance::{Fault, Figure, Kind, Moved, Report};

/// The chart stops when no more than this share of contests is still going.
const TAIL: f64 = 0.01;

pub fn section(report: &Report, moved: &Moved) -> Section {
    let outline = &report.outline;
    let mut section = compare::section("Before and after", outline, &moved.compared);
    for (verb, flags) in [("clears", &moved.cleared), ("raises", &moved.raised)] {
        let names = listed(flags.iter().map(|it| named(outline, it)));
        let which = if flags.is_empty() { "no flag".into() } else { format!("these flags: {names}") };
        section.text(format!("It {verb} {which}."));
    }
    figures(&mut section, outline, moved);
    curves(&mut section, report, moved);
    section
}

fn named(outline: &Outline, fault: &Fault) -> String {
    let (word, side) = (flags::names(fault.kind).word, fault.side.map_or("", |side| &outline.sides[side].name));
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
        table.push(row![key, side.map(|side| &side.key), *old, *new, u32::from(has_moved)]);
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
    let (mut table, mut series) = (Table::named("curve_moved", ["step", "side", "when", "mean"]), Vec::new());
    for (place, side) in outline.sides.iter().enumerate() {
        for (run, when) in ["after", "before"].into_iter().enumerate() {
            let means = charts::means(&[ran, &moved.before], run, place, TAIL);
            table.rows.extend(means.iter().enumerate().map(|(step, mean)| row![step, &side.key, when, *mean]));
            series.push(charts::by_step(format!("{}, {when}", side.name), place, &means));
        }
    }
    let title = format!("Each side's {}, before and after", outline.standing);
    let caption = "Lines are means: solid with the change, and dashed without it.";
    let plot = charts::curves(outline, outline.standing, series);
    section.data(table).chart(Chart::new("curve_moved", &title, caption, plot));
}
