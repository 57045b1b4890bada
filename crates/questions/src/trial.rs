//! Many changes, each measured on the same dice as what it changes.

use retort_engine::findings::{Axis, Bar, Cell, Chart, Plot, Section, Table, Unit, row};
use retort_engine::game::Outline;
use retort_engine::stats::{Estimate, Paired, Verdict, Z95, figure, z_for_all};
use retort_language::keys::Name;
use retort_language::{Error, Result};
use retort_play::bench::{Bench, each, in_one_cell, named};
use retort_play::levers::Change;
use std::collections::BTreeMap;

/// They follow a table's own name for the thing that is changed.
const COLUMNS: [&str; 11] =
    ["duels", "base", "variant", "difference", "ci_low", "ci_high", "all_low", "all_high", "verdict", "from", "to"];

/// A change, and the side whose win rate is in question.
pub type Trial = (usize, Change);

pub struct Tried {
    pub side: usize,
    pub change: Change,
    pub paired: Paired,
    /// With its own 95% interval.
    pub difference: Estimate,
    /// With an interval that holds together with those of all the changes tried beside it.
    pub together: Estimate,
}

#[derive(Default)]
pub struct Trials {
    pub tried: Vec<Tried>,
    /// A sentence for each change that the scenario does not allow.
    pub left_out: Vec<String>,
}

/// Keeps the trials that `names` name, whole or by the part of their key before the dot. No names keep all.
pub fn only(mut trials: Vec<Trial>, names: &[String]) -> Result<Vec<Trial>> {
    let keys = |change: &Change| [change.key.split('.').next().unwrap_or_default().to_owned(), change.key.clone()];
    let mut known: Vec<String> = trials.iter().flat_map(|(_, change)| keys(change)).collect();
    known.sort();
    known.dedup();
    let names: Vec<Name> = names.iter().map(|name| name.as_str().into()).collect();
    names.iter().try_for_each(|name| name.among("thing", &known).map(drop))?;
    trials.retain(|(_, change)| names.is_empty() || names.iter().any(|name| keys(change).iter().any(|it| name.is(it))));
    Ok(trials)
}

impl Trials {
    /// Changes with the same `from` share one base, which is played once.
    pub fn play(bench: &Bench, outline: &Outline, trials: Vec<Trial>) -> Result<Self> {
        let (mut groups, mut left_out) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        let load = |change: &Change| bench.load(&change.from).and_then(|_| bench.load(&change.to));
        let loaded = each(trials, |trial| Ok((load(&trial.1), trial)))?;
        for (order, (variant, (side, change))) in loaded.into_iter().enumerate() {
            match variant {
                Ok(variant) => groups.entry(change.from.clone()).or_default().push((order, side, change, variant)),
                Err(error) => left_out.push(left_out_note(&outline.sides[side].name, &change, &error)),
            }
        }
        let count: usize = groups.values().map(Vec::len).sum();
        let z = z_for_all(count);
        bench.plan(count + groups.len());
        let played = each(groups.into_iter().collect(), |(from, group)| {
            let base = bench.base(bench.load(&from)?)?;
            each(group, |(order, side, change, variant)| {
                let paired = bench.pair(&base, &variant)?.paired;
                let (difference, together) = (paired.difference(side, Z95), paired.difference(side, z));
                Ok((order, Tried { side, change, paired, difference, together }))
            })
        })?;
        let in_order: BTreeMap<usize, Tried> = played.into_iter().flatten().collect();
        Ok(Self { tried: in_order.into_values().collect(), left_out })
    }

    pub fn of_side(&self, side: usize) -> impl Iterator<Item = &Tried> {
        self.tried.iter().filter(move |tried| tried.side == side)
    }

    /// A CSV file of them, in which `what` heads the changes' keys.
    pub fn table(&self, name: &str, what: &str, outline: &Outline, margin: f64) -> Table {
        let mut table = Table::named(name, ["side", what].into_iter().chain(COLUMNS));
        for Tried { side, change, paired, difference, together } in &self.tried {
            table.push(row![
                &outline.sides[*side].key,
                &change.key,
                paired.duels(),
                paired.base(*side).value,
                paired.variant(*side).value,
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

    pub fn note_left_out(&self, section: &mut Section) {
        for note in &self.left_out {
            section.text(note);
        }
    }
}

fn left_out_note(side: &str, change: &Change, error: &Error) -> String {
    let cause = error.message().trim_start_matches(&format!("with {}: ", named(&change.to)));
    format!("For {side}, \"{}\" is left out, as the scenario does not allow it: {cause}.", change.label)
}

/// A table for people. `what` heads the changes, and `last` a column of the caller's own.
pub fn shown<'a>(
    outline: &Outline,
    [what, last]: [&str; 2],
    rows: impl IntoIterator<Item = (&'a Tried, Cell)>,
) -> Table {
    let (mut table, mut above) = (Table::new(["side", what, "points", "95% interval", last]), None);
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
