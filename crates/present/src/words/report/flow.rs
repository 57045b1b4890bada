//! How duels unfold.

use retort_engine::game::Outline;
use retort_engine::stats::{Estimate, figure};
use retort_findings::{Axis, Chart, Plot, Point, Section, Series, Table, Unit, row};
use retort_language::english::plural;
use retort_questions::balance::{COMEBACK, Flow};

/// A chart leaves out a rate of fewer duels than this.
const FEW: u64 = 30;

pub fn curves(flow: &Flow, outline: &Outline) -> Section {
    let Outline { contest, step, standing, .. } = outline;
    let (mut table, mut series) = (Table::named("curve_by_result", ["step", "side", "won", "duels", "mean"]), vec![]);
    for (colour, (side, own)) in outline.sides.iter().zip(&flow.sides).enumerate() {
        for (won, (duels, means)) in own.curves.iter().enumerate().rev().filter(|(_, (duels, _))| *duels > 0) {
            let mut points = Vec::new();
            for (step, &mean) in means.iter().enumerate() {
                table.push(row![step, &side.key, won, *duels, mean]);
                points.extend((step <= flow.usual_end).then(|| Point { x: step as f64, y: Estimate::exact(mean) }));
            }
            let label = format!("{}, {}", side.name, ["not winning", "winning"][won]);
            series.push(Series { label, colour, points });
        }
    }
    let mut section = Section::new("");
    section.data(table).chart(Chart {
        name: "curve_by_result".into(),
        title: "The same, by who won".into(),
        caption: format!(
            "Each line is a side's mean {standing} in the {} that it wins, or in the rest. The sooner its two \
                 lines part, the sooner the result is settled.",
            plural(contest)
        ),
        plot: Plot::Lines {
            x: Axis::new(format!("{} played", plural(step)), Unit::Whole),
            y: Axis::new(*standing, Unit::Number),
            series,
            level: None,
        },
    });
    section
}

/// It is empty for a lone side, which has nobody to lead.
pub fn swings(flow: &Flow, outline: &Outline) -> Section {
    let mut section = Section::new("");
    if flow.sides.len() < 2 {
        return section;
    }
    let Outline { contest, standing, .. } = outline;
    let won = |tenths: usize| flow.sides.iter().map(|side| side.behind[tenths].wins).sum::<u64>();
    let (duels, changes) = (flow.duels, &flow.lead_changes);
    section.text(format!(
        "The lead, by the share of its starting {standing} that a side has left, changes {:.1} times on average.",
        flow.mean_lead_changes
    ));
    if won(0) > 0 {
        let (share, behind) = (figure::percent_of(won(COMEBACK), won(0)), COMEBACK * 10);
        section.text(format!("Of the winners, {share} came back from {behind}% or more behind."));
    }
    comebacks(flow, &mut section, outline);
    let mut table = Table::named("lead_changes", ["changes", "count", "share"]);
    let share = |count: u64| count as f64 / duels as f64;
    changes.iter().copied().for_each(|(changes, count)| table.push(row![changes, count, share(count)]));
    let points =
        changes.iter().copied().map(|(x, count)| Point { x: x.into(), y: Estimate::exact(share(count)) }).collect();
    section.data(table).chart(Chart {
        name: "lead_changes".into(),
        title: "How often the lead changes".into(),
        caption: format!("Each column is the share of {} in which it changed hands that many times.", plural(contest)),
        plot: Plot::Columns {
            x: Axis::new("changes of lead", Unit::Whole),
            y: Axis::new(format!("share of {}", plural(contest)), Unit::Share),
            series: vec![Series { label: plural(contest), colour: flow.sides.len(), points }],
        },
    });
    section
}

fn comebacks(flow: &Flow, section: &mut Section, outline: &Outline) {
    let mut table = Table::named("comebacks", ["side", "behind_by", "duels", "wins", "win_rate", "ci_low", "ci_high"]);
    let mut series = Vec::new();
    for (colour, (side, own)) in outline.sides.iter().zip(&flow.sides).enumerate() {
        let mut points = Vec::new();
        for (tenths, behind) in own.behind.iter().enumerate() {
            let (x, y, duels, wins) = (tenths as f64 / 10.0, behind.rate, behind.duels, behind.wins);
            table.rows.extend((duels > 0).then(|| row![&side.key, x, duels, wins, y.value, y.low, y.high]));
            points.extend((duels >= FEW).then_some(Point { x, y }));
        }
        series.push(Series { label: side.name.clone(), colour, points });
    }
    section.data(table);
    if series.iter().any(|series| series.points.len() > 1 && series.points[0].y.value > 0.0) {
        section.chart(Chart {
            name: "comebacks".into(),
            title: "Coming back".into(),
            caption: "Each line is how often a side still wins, having been at least that far behind the leader. \
                          Bands are 95% intervals."
                .into(),
            plot: Plot::Lines {
                x: Axis::new(format!("behind by, in starting {}", outline.standing), Unit::Share),
                y: Axis::new("still wins", Unit::Share),
                series,
                level: None,
            },
        });
    }
}
