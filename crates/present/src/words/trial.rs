//! Many changes, side by side.

use super::in_one_cell;
use retort_engine::game::Outline;
use retort_engine::stats::{Verdict, figure};
use retort_findings::{Axis, Bar, Cell, Chart, Plot, Section, Table, Unit, row};
use retort_questions::trial::{LeftOut, Trials, Tried};

/// They follow a table's own name for the thing that is changed.
const COLUMNS: [&str; 11] =
    ["duels", "base", "variant", "difference", "ci_low", "ci_high", "all_low", "all_high", "verdict", "from", "to"];

/// A CSV file of them, in which `what` heads the changes' keys.
pub fn table(outline: &Outline, trials: &Trials, [name, what]: [&str; 2], margin: f64) -> Table {
    let mut table = Table::named(name, ["side", what].into_iter().chain(COLUMNS));
    for Tried { side, change, duels, base, variant, difference, together, .. } in &trials.tried {
        table.push(row![
            &outline.sides[*side].key,
            &change.key,
            *duels,
            base.value,
            variant.value,
            difference.value,
            difference.low,
            difference.high,
            together.low,
            together.high,
            Verdict::of(*together, margin).word(),
            in_one_cell(&change.from),
            in_one_cell(&change.to),
        ]);
    }
    table
}

pub fn note_left_out(section: &mut Section, outline: &Outline, trials: &Trials) {
    for LeftOut { side, change, cause } in &trials.left_out {
        let (name, label) = (&outline.sides[*side].name, &change.label);
        section.text(format!("For {name}, \"{label}\" is left out, as the scenario does not allow it: {cause}."));
    }
}

/// A table for people. `what` heads the changes, and `last` a column of the caller's own.
pub fn shown<'a>(
    outline: &Outline,
    [what, last]: [&str; 2],
    rows: impl IntoIterator<Item = (&'a Tried, Cell)>,
) -> Table {
    let (mut table, mut above) = (Table::new(["side", what, "points of win rate", "95% interval", last]), None);
    for (Tried { side, change, difference, .. }, own) in rows {
        let name = (above.replace(*side) != Some(*side)).then_some(&outline.sides[*side].name);
        let points = Cell::Figure(figure::points(*difference));
        table.push(row![name, &change.label, points, figure::points_interval(*difference), own]);
    }
    table
}

/// A bar for each change.
pub fn chart<'a>(
    outline: &Outline,
    [name, title, caption]: [&str; 3],
    tried: impl IntoIterator<Item = &'a Tried>,
) -> Chart {
    let bar = |tried: &Tried| Bar {
        label: format!("{}: {}", outline.sides[tried.side].name, tried.change.label),
        estimate: tried.difference,
        colour: tried.side,
    };
    Chart {
        name: name.into(),
        title: title.into(),
        caption: format!("{caption} Whiskers are 95% intervals."),
        plot: Plot::Bars {
            axis: Axis::new("points of the side's own win rate", Unit::Points),
            bars: tried.into_iter().map(bar).collect(),
        },
    }
}
