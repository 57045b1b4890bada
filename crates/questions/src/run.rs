//! What one run shows: who wins, how surely, how fast and how narrowly.

use retort_engine::findings::{Axis, Bar, Cell, Chart, Plot, Point, Section, Series, Table, Unit, row};
use retort_engine::game::{Outcome, Outline};
use retort_engine::stats::figure::{self, percent_of};
use retort_engine::stats::{Estimate, Tally};
use retort_play::Matchup;

pub const SUMMARY_COLUMNS: [&str; 9] =
    ["side", "duels", "wins", "ties", "unfinished", "win_rate", "ci_low", "ci_high", "mean_length"];

/// A duel worth replaying.
pub struct Notable {
    pub label: &'static str,
    pub duel: u64,
    pub steps: usize,
    pub outcome: Outcome,
}

/// Everything that `run` finds.
pub fn sections(matchup: &Matchup, tally: &Tally) -> Vec<Section> {
    let outline = matchup.outline();
    let mut sections = vec![outcomes(outline, tally), lengths(outline, tally), curve(outline, tally)];
    sections.extend(matchup.game.details(tally));
    sections.push(policy_lines(outline, tally));
    sections
}

pub fn summary_row(outline: &Outline, tally: &Tally, side: usize) -> Vec<Cell> {
    let (rate, ties, unfinished) =
        (tally.win_rate(side), tally.ended_in(Outcome::Tie), tally.ended_in(Outcome::Unfinished));
    let key = &outline.sides[side].key;
    row![key, tally.duels(), tally.wins(side), ties, unfinished, rate.value, rate.low, rate.high, tally.mean_length()]
}

pub fn outcomes(outline: &Outline, tally: &Tally) -> Section {
    let mut summary = Table::named("summary", SUMMARY_COLUMNS);
    let mut margins = Table::named("margins", ["side", "left", "count", "share"]);
    let left = format!("{} left after a win", outline.standing.trim_end_matches(" left"));
    let mut shown = Table::new(["side", "policy", "wins", "95% interval", &left]);
    let mut bars = Vec::new();
    for (place, side) in outline.sides.iter().enumerate() {
        let (rate, left) = (tally.win_rate(place), tally.margins(place));
        summary.push(summary_row(outline, tally, place));
        left.iter().for_each(|(left, count)| margins.push(row![&side.key, left, count, share(count, tally)]));
        let left = (left.total() > 0)
            .then(|| format!("{:.1} (mostly {} to {})", left.mean(), left.percentile(10), left.percentile(90)));
        shown.push(row![&side.name, &side.policy, Cell::Figure(figure::rate(rate)), figure::interval(rate), left]);
        bars.push(Bar { label: side.name.clone(), estimate: rate, colour: place });
    }

    let mut endings = Table::named("outcomes", ["outcome", "side", "compromise", "count", "share"]);
    for outcome in tally.outcomes().filter(|outcome| tally.ended_in(*outcome) > 0) {
        let count = tally.ended_in(outcome);
        let (side, compromise) = match outcome {
            Outcome::Win { side, compromise } => {
                (Some(&outline.sides[usize::from(side)].key), outline.compromises.get(usize::from(compromise)).copied())
            }
            _ => (None, None),
        };
        endings.push(row![outcome.word(), side, compromise, count, share(count, tally)]);
        if outcome.winner().is_none() {
            let rate = retort_engine::stats::wilson(count, tally.duels(), retort_engine::stats::Z95);
            let label = format!("({})", outcome.word());
            shown.push(row![
                &label,
                Cell::Empty,
                Cell::Figure(figure::rate(rate)),
                figure::interval(rate),
                Cell::Empty
            ]);
            bars.push(Bar { label, estimate: rate, colour: colour_of(outline, outcome) });
        }
    }

    let mut section = Section::new("");
    section.shown(shown).data(summary).data(endings).data(margins).chart(Chart {
        name: "win_rates".into(),
        title: "Who wins".into(),
        caption: format!(
            "Each bar is a share of {} {}s; its whisker is the 95% interval.",
            figure::count(tally.duels()),
            outline.contest
        ),
        plot: Plot::Bars { axis: Axis::new(format!("share of {}s", outline.contest), Unit::Share), bars },
    });
    compromises(outline, tally, &mut section);
    for warning in &outline.warnings {
        section.warning(warning);
    }
    let unfinished = tally.ended_in(Outcome::Unfinished);
    if unfinished > 0 {
        let (share, contest) = (percent_of(unfinished, tally.duels()), outline.contest);
        section.warning(format!("{share} of {contest}s were unfinished. {}", outline.why_unfinished));
    }
    section
}

fn share(count: u64, tally: &Tally) -> f64 {
    count as f64 / tally.duels() as f64
}

fn colour_of(outline: &Outline, outcome: Outcome) -> usize {
    outcome.winner().unwrap_or(outline.sides.len() + usize::from(outcome == Outcome::Unfinished))
}

fn compromises(outline: &Outline, tally: &Tally, section: &mut Section) {
    if outline.compromises.is_empty() {
        return;
    }
    let mut shown = Table::new(["wins, by compromise owed"].iter().chain(outline.compromises).copied());
    let mut rows = Vec::new();
    for (place, side) in outline.sides.iter().enumerate() {
        let ways = tally.outcomes().filter(|outcome| outcome.winner() == Some(place));
        let shares: Vec<f64> = ways.map(|outcome| share(tally.ended_in(outcome), tally)).collect();
        shown.push(
            row![&side.name]
                .into_iter()
                .chain(shares.iter().map(|share| Cell::Figure(figure::percent(*share, 1))))
                .collect(),
        );
        rows.push((side.name.clone(), shares));
    }
    section.shown(shown).chart(Chart {
        name: "compromises".into(),
        title: "What the winner must give up".into(),
        caption: "Each bar is a side's wins, cut by the compromise that it owes.".into(),
        plot: Plot::Stacked {
            axis: Axis::new(format!("share of {}s", outline.contest), Unit::Share),
            parts: outline.compromises.iter().map(|tier| (*tier).into()).collect(),
            rows,
        },
    });
}

pub fn lengths(outline: &Outline, tally: &Tally) -> Section {
    let Outline { contest, step, .. } = outline;
    let mut table = Table::named("lengths", ["length", "outcome", "side", "count", "share"]);
    let mut series = Vec::new();
    for way in tally.outcomes().filter(|outcome| !matches!(outcome, Outcome::Win { compromise: 1.., .. })) {
        let lengths = tally.lengths(|outcome| (outcome.word(), outcome.winner()) == (way.word(), way.winner()));
        let side = way.winner().map(|side| &outline.sides[side]);
        for (length, count) in lengths.iter() {
            table.push(row![length, way.word(), side.map(|side| &side.key), count, share(count, tally)]);
        }
        let point = |(length, count): (i32, u64)| Point { x: length.into(), y: Estimate::exact(share(count, tally)) };
        let label = side.map_or(way.word().into(), |side| format!("{} wins", side.name));
        if lengths.total() > 0 {
            series.push(Series { label, colour: colour_of(outline, way), points: lengths.iter().map(point).collect() });
        }
    }
    let all = tally.lengths(|_| true);
    let (mean, low, high) = (all.mean(), all.percentile(10), all.percentile(90));
    let mut section = Section::new("");
    section.text(format!("It lasts {mean:.1} {step}s on average, and mostly {low} to {high}."));
    section.data(table).chart(Chart {
        name: "lengths".into(),
        title: "How long it lasts".into(),
        caption: format!("Each column is the share of {contest}s that lasted that long, cut by how they ended."),
        plot: Plot::Columns {
            x: Axis::new(format!("{step}s"), Unit::Whole),
            y: Axis::new(format!("share of {contest}s"), Unit::Share),
            series,
        },
    });
    section
}

pub fn curve(outline: &Outline, tally: &Tally) -> Section {
    let Outline { contest, step, standing, sides, .. } = outline;
    let figures = |side| tally.curve(side).map(|all| (all.mean(), [10, 50, 90].map(|percent| all.percentile(percent))));
    let curves: Vec<Vec<_>> = (0..sides.len()).map(|side| figures(side).collect()).collect();
    let mut table = Table::named("curve", ["step", "side", "mean", "p10", "p50", "p90", "running"]);
    let (lengths, duels) = (tally.lengths(|_| true), tally.duels());
    let (mut lengths, mut running) = (lengths.iter().peekable(), duels);
    for step in 0..curves[0].len() {
        running -= lengths.next_if(|(length, _)| *length as usize == step).map_or(0, |(_, ended)| ended);
        for (side, curve) in sides.iter().zip(&curves) {
            let (mean, [p10, p50, p90]) = curve[step];
            table.push(row![step, &side.key, mean, p10, p50, p90, running as f64 / duels as f64]);
        }
    }
    let series = sides.iter().zip(&curves).enumerate().map(|(colour, (side, curve))| {
        let point = |(step, &(value, [low, _, high])): (i32, &(f64, [i32; 3]))| Point {
            x: step.into(),
            y: Estimate { value, low: low.into(), high: high.into() },
        };
        Series { label: side.name.clone(), colour, points: (0..).zip(curve).map(point).collect() }
    });
    let mut section = Section::new("");
    section.data(table).chart(Chart {
        name: "curve".into(),
        title: format!("Each side's {standing}, {step} by {step}"),
        caption: format!(
            "Lines are means and bands hold the middle 80% of {contest}s. One that has ended keeps its last value."
        ),
        plot: Plot::Lines {
            x: Axis::new(format!("{step}s played"), Unit::Whole),
            y: Axis::new(*standing, Unit::Number),
            series: series.collect(),
            level: None,
        },
    });
    section
}

/// How often each line of each policy fired, with a warning for a designer's own line that never did.
pub fn policy_lines(outline: &Outline, tally: &Tally) -> Section {
    let mut section = Section::new("");
    let mut table = Table::named("policy_lines", ["side", "policy", "list", "line", "fired"]);
    for (place, side) in outline.sides.iter().enumerate() {
        let mut idle = Vec::new();
        for (number, line) in side.lines.iter().enumerate() {
            let fired = tally.fired(place, number);
            table.push(row![&side.key, &side.policy, line.list, &line.text, fired]);
            if fired == 0 && !line.is_built_in {
                idle.push(format!("{} \"{}\"", line.list, line.text));
            }
        }
        if !idle.is_empty() {
            let more = if idle.len() > 5 {
                format!(", and {} more in policy_lines.csv", idle.len() - 5)
            } else {
                String::new()
            };
            idle.truncate(5);
            section.warning(format!(
                "In {}'s policy `{}`, never fired: {}{more}.",
                side.name,
                side.policy,
                idle.join(", ")
            ));
        }
    }
    section.data(table);
    section
}

/// A typical duel, the shortest, the longest and an upset, where there is one of each.
pub fn notable(outline: &Outline, tally: &Tally) -> Vec<Notable> {
    let first = |label, percent, wanted: &dyn Fn(Outcome) -> bool| {
        let length = tally.lengths(wanted).percentile(percent) as usize;
        let alike = tally.endings().filter(|(steps, outcome, _)| *steps == length && wanted(*outcome));
        let (steps, outcome, ending) = alike.min_by_key(|(_, _, ending)| ending.first)?;
        Some(Notable { label, duel: ending.first, steps, outcome })
    };
    // A lone side plays against failure.
    let mut results: Vec<Outcome> = (0..outline.sides.len()).map(Outcome::win).chain([Outcome::Failure]).collect();
    let is = |result: Outcome| {
        move |outcome: Outcome| outcome == result || (result.winner().is_some() && outcome.winner() == result.winner())
    };
    results.retain(|result| tally.lengths(is(*result)).total() > 0);
    results.sort_by_cached_key(|result| tally.lengths(is(*result)).total());
    let typical = match results.pop() {
        Some(favourite) => first("typical", 50, &is(favourite)),
        None => first("typical", 50, &|_| true),
    };
    let upset = results.first().and_then(|underdog| first("upset", 50, &is(*underdog)));
    [typical, first("shortest", 0, &|_| true), first("longest", 100, &|_| true), upset].into_iter().flatten().collect()
}

pub fn notable_section(outline: &Outline, tally: &Tally) -> Section {
    let mut table = Table::named("notable", ["duel", "index", "length", "outcome", "side"]);
    let mut named = Vec::new();
    for Notable { label, duel, steps, outcome } in notable(outline, tally) {
        table.push(row![label, duel, steps, outcome.word(), outcome.winner().map(|side| &outline.sides[side].key)]);
        named.push(format!("{label} {duel} ({})", outline.steps(steps)));
    }
    let mut section = Section::new("");
    section.text(format!("To replay, by --index: {}.", named.join(", "))).data(table);
    section
}
