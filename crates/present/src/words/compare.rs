//! What one change does.

use retort_engine::game::Outline;
use retort_engine::stats::{Verdict, figure};
use retort_findings::{Axis, Bar, Cell, Chart, Plot, Section, Table, Unit, row};
use retort_language::english::plural;
use retort_play::experiment::named;
use retort_questions::compare::{Compared, Moved};

pub fn section(heading: &str, outline: &Outline, compared: &Compared) -> Section {
    let columns = ["side", "base", "variant", "difference", "ci_low", "ci_high", "verdict", "duels", "gained", "lost"];
    let mut table = Table::named("compare", columns);
    let mut shown = Table::new(["side", "before", "after", "points of win rate", "95% interval", "verdict"]);
    let Compared { with: settings, margin, duels, .. } = compared;
    let (margin, mut bars, mut verdicts) = (*margin, Vec::new(), Vec::new());
    for (place, side) in outline.sides.iter().enumerate() {
        let Moved { base: before, variant: after, difference: change, verdict, gained, lost } = compared.sides[place];
        let rates = row![&side.key, before.value, after.value, change.value, change.low, change.high];
        table.push([rates, row![verdict.word(), *duels, gained, lost]].concat());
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
    let [before, after] = compared.lengths;
    section.text(format!(
        "It lasts {} on average before, and {} after.",
        figure::mean(before, 2, step),
        figure::rounded(after, 2)
    ));
    if bars.iter().any(|bar| Verdict::of(bar.estimate, margin) == Verdict::Unresolved) {
        section.text(format!("Unresolved is not equal: more {} would tell.", plural(contest)));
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
