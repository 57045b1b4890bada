//! Before and after: what a change has moved.

use super::checks::Checks;
use super::flags::{self, Flag};
use crate::words::{compare, listed};
use retort_engine::findings::{Axis, Cell, Chart, Plot, Point, Section, Series, Table, Unit, row};
use retort_engine::game::Outcome;
use retort_engine::stats::{Estimate, Z95, figure, wilson};
use retort_language::Result;
use retort_language::keys::Setting;
use retort_play::bench::Bench;
use retort_questions::compare::{Compared, MARGIN};
use retort_questions::trial::Trials;

/// Something that is measured both before and after.
struct Measured {
    key: String,
    side: Option<usize>,
    label: String,
    unit: Unit,
    found: Estimate,
}

pub(super) fn section(main: &Bench, both: [&Checks; 2], with: &[Setting]) -> Result<Section> {
    let [before, after] = both;
    let compared = Compared::play(main, &before.matchup, &after.matchup, with, MARGIN)?;
    let mut section = compare::section("Before and after", after.outline(), &compared);
    let [was, is] = both.map(|checks| Vec::from_iter(flags::raised(checks).iter().map(|flag| named(after, flag))));
    for (verb, these, others) in [("clears", &was, &is), ("raises", &is, &was)] {
        let only: Vec<&String> = these.iter().filter(|flag| !others.contains(flag)).collect();
        section.text(match only.len() {
            0 => format!("It {verb} no flag."),
            _ => format!("It {verb} these flags: {}.", listed(&only)),
        });
    }
    figures(&mut section, both);
    curves(&mut section, both);
    Ok(section)
}

fn named(checks: &Checks, flag: &Flag) -> String {
    use flags::Kind::{Dead, Dominant, Exploited, Ruling, Silent};
    let (word, side) = (flag.kind.words().0, flag.side.map_or("", |side| checks.name(side)));
    match flag.kind {
        Dominant | Dead | Silent => format!("{word} ({side}: {})", flag.subject.replace('_', " ")),
        Exploited => format!("{word} ({side})"),
        Ruling => format!("{word} ({})", flag.subject),
        _ => word.into(),
    }
}

fn measured(checks: &Checks) -> Vec<Measured> {
    let (tally, step) = (&checks.tally, checks.outline().step);
    let whole = |key: &str, label: String, unit, found| Measured { key: key.into(), side: None, label, unit, found };
    let mut all = vec![whole("length", format!("{step}s"), Unit::Number, tally.lengths(|_| true).mean_with_interval())];
    for (outcome, label) in [(Outcome::Tie, "ties"), (Outcome::Unfinished, "unfinished")] {
        all.push(whole(label, label.into(), Unit::Share, wilson(tally.ended_in(outcome), tally.duels(), Z95)));
    }
    let kinds: [(&Trials, &str); 3] = [(&checks.opening, ""), (&checks.ablation, "without "), (&checks.expert, "")];
    for (trials, before) in kinds {
        all.extend(trials.tried.iter().map(|tried| Measured {
            key: format!("{before}{}", tried.change.key),
            side: Some(tried.side),
            label: format!("{}: {before}{}, in points", checks.name(tried.side), tried.change.label),
            unit: Unit::Points,
            found: tried.together,
        }));
    }
    all
}

/// A figure has moved if its two intervals do not meet.
fn figures(section: &mut Section, both: [&Checks; 2]) {
    let columns =
        ["measure", "side", "before", "before_low", "before_high", "after", "after_low", "after_high", "moved"];
    let (mut table, mut shown) = (Table::named("moved", columns), Table::new(["what else moved", "before", "after"]));
    let [before, after] = both.map(measured);
    for is in &after {
        let Some(was) = before.iter().find(|was| (&was.key, was.side) == (&is.key, is.side)) else { continue };
        let (old, new, side) = (was.found, is.found, is.side.map(|side| &both[1].outline().sides[side].key));
        let has_moved = old.high < new.low || new.high < old.low;
        table.push(row![
            &is.key,
            side,
            old.value,
            old.low,
            old.high,
            new.value,
            new.low,
            new.high,
            u32::from(has_moved)
        ]);
        let [old, new] = [old, new].map(|found| match is.unit {
            Unit::Share => figure::rate(found),
            Unit::Points => figure::points(found),
            _ => format!("{:.2}", found.value),
        });
        shown.rows.extend(has_moved.then(|| row![&is.label, Cell::Figure(old), Cell::Figure(new)]));
    }
    section.shown(shown).data(table);
}

fn curves(section: &mut Section, both: [&Checks; 2]) {
    let outline = both[1].outline();
    let last = both.map(|checks| checks.tally.lengths(|_| true).percentile(99) as usize).into_iter().max().unwrap_or(0);
    let (mut table, mut series) = (Table::named("curve_moved", ["step", "side", "when", "mean"]), Vec::new());
    for (colour, side) in outline.sides.iter().enumerate() {
        for (checks, when) in [(both[1], "after"), (both[0], "before")] {
            let mut points = Vec::new();
            for (step, all) in checks.tally.curve(colour).take(last + 1).enumerate() {
                table.push(row![step, &side.key, when, all.mean()]);
                points.push(Point { x: step as f64, y: Estimate::exact(all.mean()) });
            }
            series.push(Series { label: format!("{}, {when}", side.name), colour, points });
        }
    }
    section.data(table).chart(Chart {
        name: "curve_moved".into(),
        title: format!("Each side's {}, before and after", outline.standing),
        caption: "Lines are means: solid with the change, and dashed without it.".into(),
        plot: Plot::Lines {
            x: Axis::new(format!("{}s played", outline.step), Unit::Whole),
            y: Axis::new(outline.standing, Unit::Number),
            series,
            level: None,
        },
    });
}
