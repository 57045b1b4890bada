//! What one change does, measured duel by duel on the same dice.

use super::bench::{Pair, named};
use crate::findings::{Axis, Bar, Cell, Chart, Plot, Section, Table, Unit, row};
use crate::game::Outline;
use crate::stats::{Verdict, Z95, figure};

/// A difference that is surely within this either way is too small to matter.
pub(crate) const MARGIN: f64 = 0.005;

/// `pair` must have played its base throughout.
pub(crate) fn section(heading: &str, outline: &Outline, settings: &[String], pair: &Pair, margin: f64) -> Section {
    let columns = ["side", "base", "variant", "difference", "ci_low", "ci_high", "verdict", "duels", "gained", "lost"];
    let mut table = Table::named("compare", columns);
    let mut shown = Table::new(["side", "before", "after", "points", "95% interval", "verdict"]);
    let (Pair { paired, base, variant }, mut bars, mut verdicts) = (pair, Vec::new(), Vec::new());
    for (place, side) in outline.sides.iter().enumerate() {
        let (before, after, change) = (paired.base(place), paired.variant(place), paired.difference(place, Z95));
        let (verdict, (gained, lost)) = (Verdict::of(change, margin), paired.gained_and_lost(place));
        let rates = row![&side.key, before.value, after.value, change.value, change.low, change.high];
        table.push([rates, row![verdict.word(), paired.duels(), gained, lost]].concat());
        let [before, after, points] = [figure::rate(before), figure::rate(after), figure::points(change)];
        verdicts.push(match verdict {
            Verdict::Better | Verdict::Worse => format!("{} for {} ({points} points)", verdict.word(), side.name),
            Verdict::Equal => format!("equal within {} for {}", figure::margin(margin), side.name),
            Verdict::Unresolved => format!("unresolved for {}", side.name),
        });
        let figures = [before, after, points].map(Cell::Figure).to_vec();
        shown.push([row![&side.name], figures, row![figure::points_interval(change), verdict.word()]].concat());
        bars.push(Bar { label: side.name.clone(), estimate: change, colour: place });
    }
    let Outline { contest, step, .. } = outline;
    let mut section = Section::new(heading);
    section.text(format!("With {}, it is {}.", named(settings), verdicts.join(", and "))).shown(shown).data(table);
    let (before, after) = (base.tally.mean_length(), variant.tally.mean_length());
    section.text(format!("It lasts {before:.2} {step}s on average before, and {after:.2} after."));
    if bars.iter().any(|bar| Verdict::of(bar.estimate, margin) == Verdict::Unresolved) {
        section.text(format!("Unresolved is not equal: more {contest}s would tell."));
    }
    section.chart(Chart {
        name: "compare".into(),
        title: "What the change does".into(),
        caption: format!(
            "Each bar is a win rate with {}, less that without, on the same dice; its whisker is the 95% interval.",
            named(settings)
        ),
        plot: Plot::Bars { axis: Axis::new("points of win rate", Unit::Points), bars },
    });
    section
}

#[cfg(test)]
mod tests {
    use crate::Scenario;
    use crate::analysis::bench::{Base, Bench, each};
    use crate::driver::{Amount, Driver};
    use crate::stats::Z95;

    #[test]
    fn the_paired_interval_holds_the_exact_difference_95_times_in_100_and_beats_the_unpaired_one() {
        const EXACT: f64 = 0.458_740_984 - 0.207_039_227;
        let scenario = Scenario::built_in("novices").unwrap();
        let base = Base::once(scenario.matchup().unwrap());
        let variant = scenario.with(["sides.clerk.advantage=significant-advantage"]).unwrap().matchup().unwrap();
        let holds = each((0..2_000).collect(), |seed| {
            let bench = Bench::new(scenario.clone(), Driver::new(seed), Amount::Duels(1_000));
            let paired = bench.pair(&base, &variant)?.paired;
            let (found, before, after) = (paired.difference(0, Z95), paired.base(0), paired.variant(0));
            assert!(found.high - found.low < (before.high - before.low).hypot(after.high - after.low));
            Ok((found.low..=found.high).contains(&EXACT))
        });
        let held = holds.unwrap().into_iter().filter(|holds| *holds).count();
        println!("{held} of 2,000");
        assert!((1_860..=1_940).contains(&held), "{held}");
    }
}
