use super::in_one_cell;
use retort_engine::game::Outline;
use retort_engine::stats::{Estimate, Verdict, figure};
use retort_findings::{Axis, Bar, Cell, Chart, Plot, Section, Table, Unit, row};
use retort_questions::trial::{LeftOut, Trials, Tried};

/// A CSV file of them, in which `what` heads the changes' keys.
pub fn table(outline: &Outline, trials: &Trials, [name, what]: [&str; 2], margin: f64) -> Table {
    let columns = ["duels", "base", "variant", "difference", "ci_low", "ci_high", "all_low", "all_high", "verdict"];
    let mut table = Table::named(name, [&["side", what][..], &columns, &["from", "to"]].concat());
    for Tried { side, change, duels, base, variant, difference, together, .. } in &trials.tried {
        let figures = row![*duels, base.value, variant.value, *difference, together.low, together.high];
        let (verdict, [from, to]) =
            (Verdict::of(*together, margin), [&change.from, &change.to].map(|it| in_one_cell(it)));
        table.push(row![&outline.sides[*side].key, &change.key, figures, verdict.word(), from, to]);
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
pub fn shown(outline: &Outline, [what, last]: [&str; 2], rows: Vec<(&Tried, Cell)>) -> Table {
    let (mut table, mut above) = (Table::new(["side", what, "points of win rate", "95% interval", last]), None);
    for (Tried { side, change, difference, .. }, own) in rows {
        let name = (above.replace(*side) != Some(*side)).then_some(&outline.sides[*side].name);
        let points = Cell::Figure(figure::points(*difference));
        table.push(row![name, &change.label, points, figure::points_interval(*difference), own]);
    }
    table
}

/// The same, whose last column is the win rate with each change.
pub fn with_rates(outline: &Outline, what: &str, trials: &Trials) -> Table {
    let rows = trials.tried.iter().map(|it| (it, Cell::Figure(figure::rate(it.variant))));
    shown(outline, [what, "then wins"], rows.collect())
}

pub fn rate_cells(rate: Estimate) -> Vec<Cell> {
    row![Cell::Figure(figure::rate(rate)), figure::interval(rate)]
}

pub fn chart(outline: &Outline, [name, title, caption]: [&str; 3], tried: &[Tried]) -> Chart {
    let bar = |tried: &Tried| Bar {
        label: format!("{}: {}", outline.sides[tried.side].name, tried.change.label),
        estimate: tried.difference,
        colour: tried.side,
    };
    let axis = Axis::new("points of the side's own win rate", Unit::Points);
    let plot = Plot::Bars { axis, bars: tried.iter().map(bar).collect() };
    Chart::new(name, title, &format!("{caption} Whiskers are 95% intervals."), plot)
}
