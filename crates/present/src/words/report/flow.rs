use crate::words::charts;
use retort_engine::game::Outline;
use retort_engine::stats::{Z95, clopper_pearson, figure};
use retort_findings::{Axis, Chart, Plot, Section, Series, Table, Unit, row};
use retort_language::english::plural;
use retort_questions::balance::{COMEBACK, Flow, TENTHS};

/// A chart leaves out a rate of fewer duels than this.
const FEW: u64 = 30;

pub fn curves(flow: &Flow, outline: &Outline) -> Section {
    let Outline { contest, standing, .. } = outline;
    let (mut table, mut series) = (Table::named("curve_by_result", ["step", "side", "won", "duels", "mean"]), vec![]);
    for (colour, (side, own)) in outline.sides.iter().zip(&flow.sides).enumerate() {
        for (won, group) in own.iter().enumerate().rev().filter(|(_, group)| group.duels > 0) {
            let means = group.means(flow.lengths.percentile(100) as usize);
            let rows = means.iter().enumerate().map(|(step, mean)| row![step, &side.key, won, group.duels, *mean]);
            table.rows.extend(rows);
            let label = format!("{}, {}", side.name, ["not winning", "winning"][won]);
            series.push(charts::by_step(label, colour, &means[..=flow.lengths.percentile(99) as usize]));
        }
    }
    let mut section = Section::new("");
    let caption = format!(
        "Each line is a side's mean {standing} in the {} that it wins, or in the rest. The sooner its two lines part, \
         the sooner the result is settled.",
        plural(contest)
    );
    let plot = charts::curves(outline, standing, series);
    section.data(table).chart(Chart::new("curve_by_result", "The same, by who won", &caption, plot));
    section
}

/// It is empty for a lone side, which has nobody to lead.
pub fn swings(flow: &Flow, outline: &Outline) -> Section {
    let mut section = Section::new("");
    if flow.sides.len() < 2 {
        return section;
    }
    let Outline { contest, standing, .. } = outline;
    let won = |tenths: usize| flow.sides.iter().map(|[_, won]| won.behind_by(tenths)).sum::<u64>();
    let (duels, changes) = (flow.lengths.total(), &Vec::from_iter(flow.lead_changes.iter()));
    section.text(format!(
        "The lead, by the share of its starting {standing} that a side has left, changes {:.1} times on average.",
        flow.lead_changes.mean()
    ));
    if won(0) > 0 {
        let (share, behind) = (figure::percent_of(won(COMEBACK), won(0)), COMEBACK * 10);
        section.text(format!("Of the winners, {share} came back from {behind}% or more behind."));
    }
    comebacks(flow, &mut section, outline);
    let mut table = Table::named("lead_changes", ["changes", "count", "share"]);
    table.rows.extend(changes.iter().map(|&(changes, count)| row![changes, count, count as f64 / duels as f64]));
    let caption = format!("Each column is the share of {} in which it changed hands that many times.", plural(contest));
    let series = vec![charts::histogram(plural(contest), flow.sides.len(), changes, duels)];
    let plot = Plot::Columns { x: Axis::new("changes of lead", Unit::Whole), y: charts::shares(outline), series };
    section.data(table).chart(Chart::new("lead_changes", "How often the lead changes", &caption, plot));
    section
}

fn comebacks(flow: &Flow, section: &mut Section, outline: &Outline) {
    let mut table = Table::named("comebacks", ["side", "behind_by", "duels", "wins", "win_rate", "ci_low", "ci_high"]);
    let mut series = Vec::new();
    for (colour, side) in outline.sides.iter().enumerate() {
        let mut points = Vec::new();
        for tenths in 0..TENTHS {
            let [lost, wins] = flow.sides[colour].each_ref().map(|group| group.behind_by(tenths));
            let (behind, duels, rate) = (tenths as f64 / 10.0, lost + wins, clopper_pearson(wins, lost + wins, Z95));
            table.rows.extend((duels > 0).then(|| row![&side.key, behind, duels, wins, rate]));
            points.extend((duels >= FEW).then_some((behind, rate)));
        }
        series.push(Series::new(&side.name, colour, points));
    }
    section.data(table);
    if series.iter().any(|series| series.points.len() > 1 && series.points[0].y.value > 0.0) {
        let caption = "Each line is how often a side still wins, having been at least that far behind the leader. \
                       Bands are 95% intervals.";
        let x = Axis::new(format!("behind by, in starting {}", outline.standing), Unit::Share);
        let plot = charts::lines(x, Axis::new("still wins", Unit::Share), series);
        section.chart(Chart::new("comebacks", "Coming back", caption, plot));
    }
}
