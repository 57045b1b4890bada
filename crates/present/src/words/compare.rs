use super::keys;
use retort_engine::game::Outline;
use retort_engine::stats::{Verdict, figure};
use retort_findings::{Axis, Bar, Cell, Chart, Plot, Section, Table, Unit, row};
use retort_language::english::plural;
use retort_questions::compare::Compared;
use retort_questions::trial::Tried;

pub fn section(heading: &str, outline: &Outline, compared: &Compared) -> Section {
    let columns = ["side", "base", "variant", "difference", "ci_low", "ci_high", "verdict", "duels", "gained", "lost"];
    let mut table = Table::named("compare", columns);
    let mut shown = Table::new(["side", "before", "after", "points of win rate", "95% interval", "verdict"]);
    let (margin, with) = (compared.margin, keys::phrase(outline, &compared.with));
    let (mut bars, mut verdicts) = (Vec::new(), Vec::new());
    for (place, side) in outline.sides.iter().enumerate() {
        let Tried { base: before, variant: after, difference: change, duels, gained, lost, .. } = compared.sides[place];
        let verdict = Verdict::of(change, margin);
        table.push(row![&side.key, before.value, after.value, change, verdict.word(), duels, gained, lost]);
        let [before, after, points] = [figure::rate(before), figure::rate(after), figure::points(change)];
        verdicts.push(match verdict {
            Verdict::Better | Verdict::Worse => format!("{} for {} ({points} points)", verdict.word(), side.name),
            Verdict::Equal => format!("equal within {} for {}", figure::margin(margin), side.name),
            Verdict::Unresolved => format!("unresolved for {}", side.name),
        });
        let figures = [before, after, points].map(Cell::Figure).to_vec();
        shown.push(row![&side.name, figures, figure::points_interval(change), verdict.word()]);
        bars.push(Bar { label: side.name.clone(), estimate: change, colour: place });
    }
    let Outline { contest, step, .. } = outline;
    let mut section = Section::new(heading);
    section.text(format!("With {with}, it is {}.", verdicts.join(", and "))).shown(shown).data(table);
    let (before, after) = (figure::mean(compared.lengths[0], 2, step), figure::rounded(compared.lengths[1], 2));
    section.text(format!("It lasts {before} on average before, and {after} after."));
    if bars.iter().any(|bar| Verdict::of(bar.estimate, margin) == Verdict::Unresolved) {
        section.text(format!("Unresolved is not equal: more {} would tell.", plural(contest)));
    }
    let caption = format!(
        "Each bar is a win rate with {with}, less that without, on the same dice; its whisker is the 95% interval."
    );
    let plot = Plot::Bars { axis: Axis::new("points of win rate", Unit::Points), bars };
    section.chart(Chart::new("compare", "What the change does", &caption, plot));
    section
}
