use super::charts::{self, shares};
use super::grades::{self, colour_of};
use super::{expect, trial};
use retort_engine::game::Outline;
use retort_engine::stats::Estimate;
use retort_engine::stats::figure::{self, percent_of};
use retort_findings::{Axis, Bar, Cell, Chart, Plot, Section, Series, Table, Unit, row};
use retort_language::english::plural;
use retort_questions::cells::SideSummary;
use retort_questions::run::{Ending, Lengths, Notable, Ran, SideRun, Spread};

pub const SUMMARY_COLUMNS: [&str; 9] =
    ["side", "duels", "wins", "ties", "unfinished", "win_rate", "ci_low", "ci_high", "mean_length"];

pub fn sections(outline: &Outline, ran: &Ran) -> Vec<Section> {
    let mut sections = vec![outcomes(outline, ran), lengths(outline, ran), curve(outline, ran)];
    sections.extend(ran.details.iter().cloned());
    sections.extend([policy_lines(outline, ran), notable(outline, ran), expect::section(outline, &ran.expectations)]);
    sections
}

pub fn summary_row(side: &SideSummary) -> Vec<Cell> {
    let SideSummary { duels, wins, ties, unfinished, rate, mean_length, .. } = *side;
    row![&side.key, duels, wins, ties, unfinished, rate, mean_length]
}

pub fn outcomes(outline: &Outline, ran: &Ran) -> Section {
    let mut summary = Table::named("summary", SUMMARY_COLUMNS);
    let mut margins = Table::named("margins", ["side", "left", "count", "share"]);
    let left = format!("{} after a win", outline.standing);
    let mut shown = Table::new(["side", "policy", "wins", "95% interval", &left]);
    let mut bars = Vec::new();
    for (place, side) in outline.sides.iter().enumerate() {
        let SideRun { summary: own, left, margins: counts, .. } = &ran.sides[place];
        let rate = own.rate;
        summary.push(summary_row(own));
        counts.iter().for_each(|&(left, count)| margins.push(row![&side.key, left, count, share(count, ran)]));
        let left = left.map(|left| format!("{:.1} (mostly {})", left.mean, mostly(left)));
        shown.push(row![&side.name, &side.policy, trial::rate_cells(rate), left]);
        bars.push(Bar { label: side.name.clone(), estimate: rate, colour: place });
    }

    let mut endings = Table::named("outcomes", grades::COLUMNS);
    for &Ending { outcome, count, share: rate } in ran.endings.iter().filter(|ending| ending.count > 0) {
        let graded =
            ran.grades.iter().filter(|(_, it)| it.outcome == outcome).map(|(place, it)| (Some(*place), it.count));
        let ungraded = count - graded.clone().map(|(_, count)| count).sum::<u64>();
        for (grade, count) in graded.chain([(None, ungraded)]).filter(|(_, count)| *count > 0) {
            endings.push(grades::outcome_row(outline, outcome, grade, row![count, share(count, ran)]));
        }
        if outcome.winner().is_none() {
            let label = format!("({})", outcome.word());
            shown.push(row![&label, Cell::Empty, trial::rate_cells(rate), Cell::Empty]);
            bars.push(Bar { label, estimate: rate, colour: colour_of(outline, outcome) });
        }
    }

    let (mut section, played) = (Section::new(""), figure::counted(ran.duels, outline.contest));
    if ran.is_partial {
        section.warning(format!("Interrupted: these results are partial, from the first {played}."));
    }
    // Rules that keep no score have nothing to show there.
    if ran.sides.iter().flat_map(|side| &side.margins).all(|(left, _)| *left == 0) {
        shown.columns.pop();
        shown.rows.iter_mut().for_each(|row| _ = row.pop());
    }
    let caption = format!("Each bar is a share of {played}; its whisker is the 95% interval.");
    section.shown(shown).data(summary).data(endings).data(margins);
    section.chart(Chart::new("win_rates", "Who wins", &caption, Plot::Bars { axis: shares(outline), bars }));
    compromises(outline, ran, &mut section);
    grades::sampled(outline, ran, &mut section);
    section.warnings(&outline.warnings);
    let unfinished = ran.sides[0].summary.unfinished;
    if unfinished > 0 {
        let (share, contest) = (percent_of(unfinished, ran.duels), outline.contest);
        section.warning(format!("{share} of {} were unfinished. {}", plural(contest), outline.why_unfinished));
    }
    section
}

/// The middle 80%.
pub fn mostly(Spread { p10, p90, .. }: Spread) -> String {
    if p10 == p90 { p10.to_string() } else { format!("{p10} to {p90}") }
}

fn share(count: u64, ran: &Ran) -> f64 {
    count as f64 / ran.duels as f64
}

fn compromises(outline: &Outline, ran: &Ran, section: &mut Section) {
    if outline.compromises.is_empty() {
        return;
    }
    let mut shown = Table::new(["wins, by compromise owed"].iter().chain(outline.compromises).copied());
    let mut rows = Vec::new();
    for (place, side) in outline.sides.iter().enumerate() {
        let ways = ran.endings.iter().filter(|ending| ending.outcome.winner() == Some(place));
        let shares: Vec<f64> = ways.map(|ending| ending.share.value).collect();
        shown.push(row![&side.name, Vec::from_iter(shares.iter().map(|it| Cell::Figure(figure::percent(*it, 1))))]);
        rows.push((side.name.clone(), shares));
    }
    let parts = outline.compromises.iter().map(|tier| (*tier).into()).collect();
    let (caption, axis) = ("Each bar is a side's wins, cut by the compromise that it owes.", shares(outline));
    let plot = Plot::Stacked { axis, parts, rows };
    section.shown(shown).chart(Chart::new("compromises", "What the winner must give up", caption, plot));
}

pub fn lengths(outline: &Outline, ran: &Ran) -> Section {
    let Outline { contest, step, .. } = outline;
    let mut table = Table::named("lengths", ["length", "outcome", "side", "count", "share"]);
    let mut series = Vec::new();
    for Lengths { outcome: way, counts } in ran.lengths.iter().filter(|it| !it.counts.is_empty()) {
        let side = way.winner().map(|side| &outline.sides[side]);
        for &(length, count) in counts {
            table.push(row![length, way.word(), side.map(|side| &side.key), count, share(count, ran)]);
        }
        let label = side.map_or(way.word().into(), |side| format!("{} wins", side.name));
        series.push(charts::histogram(label, colour_of(outline, *way), counts, ran.duels));
    }
    let (mean, mostly) = (figure::mean(ran.length.mean, 1, step), mostly(ran.length));
    let is_fixed = ran.lengths.iter().flat_map(|it| &it.counts).all(|(length, _)| *length == ran.length.p50);
    let mut section = Section::new("");
    section.text(if is_fixed {
        format!("It lasted {mean} every time.")
    } else {
        format!("It lasts {mean} on average, and mostly {mostly}.")
    });
    let caption =
        format!("Each column is the share of {} that lasted that long, cut by how they ended.", plural(contest));
    let plot = Plot::Columns { x: Axis::new(plural(step), Unit::Whole), y: shares(outline), series };
    section.data(table).chart(Chart::new("lengths", "How long it lasts", &caption, plot));
    section
}

pub fn curve(outline: &Outline, ran: &Ran) -> Section {
    let Outline { contest, step, standing, sides, .. } = outline;
    let mut table = Table::named("curve", ["step", "side", "mean", "p10", "p50", "p90", "running"]);
    for (step, running) in ran.running.iter().enumerate() {
        for (side, own) in sides.iter().zip(&ran.sides) {
            let Spread { mean, p10, p50, p90 } = own.curve[step];
            table.push(row![step, &side.key, mean, p10, p50, p90, *running]);
        }
    }
    let band = |it: &Spread| Estimate { value: it.mean, low: it.p10.into(), high: it.p90.into() };
    let series = sides.iter().zip(&ran.sides).enumerate().map(|(colour, (side, own))| {
        Series::new(&side.name, colour, (0..).map(f64::from).zip(own.curve.iter().map(band)))
    });
    let mut section = Section::new("");
    let (title, contests) = (format!("Each side's {standing}, {step} by {step}"), plural(contest));
    let caption = format!(
        "Lines are means and bands hold the middle 80% of {contests}. One that has ended keeps its last value."
    );
    let plot = charts::curves(outline, standing, series.collect());
    section.data(table).chart(Chart::new("curve", &title, &caption, plot));
    section
}

/// How often each line of each policy fired, with a warning for a designer's own line that never did for any side.
pub fn policy_lines(outline: &Outline, ran: &Ran) -> Section {
    const NAMED: usize = 5;
    let mut section = Section::new("");
    let mut table = Table::named("policy_lines", ["side", "policy", "list", "line", "fired"]);
    for (place, side) in outline.sides.iter().enumerate() {
        let sharing = Vec::from_iter((0..outline.sides.len()).filter(|it| outline.sides[*it].policy == side.policy));
        let mut idle = Vec::new();
        for (number, line) in side.lines.iter().enumerate() {
            table.push(row![&side.key, &side.policy, line.list, &line.text, ran.sides[place].fired[number]]);
            if !line.is_built_in && sharing.iter().all(|it| ran.sides[*it].fired[number] == 0) {
                idle.push(format!("{} \"{}\"", line.list, line.text));
            }
        }
        if !idle.is_empty() && sharing[0] == place {
            let lines = figure::counted(idle.len() as u64, "line");
            if idle.len() > NAMED {
                idle.splice(NAMED.., ["and more in policy_lines.csv".into()]);
            }
            section.warning(format!("The policy `{}` has {lines} that never fired: {}.", side.policy, idle.join(", ")));
        }
    }
    section.data(table);
    section
}

fn notable(outline: &Outline, ran: &Ran) -> Section {
    let mut table = Table::named("notable", ["duel", "index", "length", "outcome", "side"]);
    let mut named = Vec::new();
    for &Notable { label, duel, steps, outcome } in &ran.notable {
        table.push(row![label, duel, steps, outcome.word(), outcome.winner().map(|side| &outline.sides[side].key)]);
        named.push(format!("{label} {duel} ({})", outline.steps(steps)));
    }
    let mut section = Section::new("");
    section.hint(format!("To replay, by --index: {}.", named.join(", "))).data(table);
    section
}
