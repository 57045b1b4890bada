//! A report's first words: who is favoured, how long it lasts, and what is wrong.

use super::checks::Checks;
use super::flags::Flag;
use crate::words::{expect, in_one_cell, listed, pasteable};
use retort_engine::findings::{Section, Table, row};
use retort_engine::game::Outcome;
use retort_engine::stats::{Estimate, figure};
use retort_language::Result;
use retort_language::keys::Setting;
use retort_play::bench::{each, named};
use retort_questions::expect::{Judged, Standing};

/// The best two sides are close to even if they are surely no further apart than this.
const CLOSE: f64 = 0.05;

pub(super) fn section(checks: &Checks, flags: &[Flag], expectations: &[Judged], with: &[Setting]) -> Result<Section> {
    let (outline, lengths) = (checks.outline(), checks.tally.lengths(|_| true));
    let mut section = Section::new("Verdict");
    if !with.is_empty() {
        section.text(format!("This is the scenario with {}.", named(with)));
    }
    let (mean, low, high) = (lengths.mean(), lengths.percentile(10), lengths.percentile(90));
    let mostly = if low == high { low.to_string() } else { format!("{low} to {high}") };
    section.text(format!(
        "{} It lasts {mean:.1} {}s on average, and mostly {mostly}.",
        favourite(checks),
        outline.step
    ));
    for (standing, words) in [(Standing::NotMet, "is not met"), (Standing::Unresolved, "is unresolved")] {
        for judged in expectations.iter().filter(|judged| judged.standing == standing) {
            section.warning(format!("The expectation that {} {words}.", expect::in_words(outline, judged.expectation)));
        }
    }
    if !expectations.is_empty() && expectations.iter().all(|judged| judged.standing == Standing::Met) {
        section.text("Every expectation is met.");
    }
    section.text(match flags.len() {
        0 => "No flag is raised.".into(),
        1 => "One flag is raised. Its line can be pasted after any retort command.".into(),
        many => format!(
            "{many} flags are raised. Their lines can be pasted after any retort command; each was tried alone."
        ),
    });

    let columns = ["flag", "side", "subject", "value", "low", "high", "threshold", "mend", "clears"];
    let mut table = Table::named("flags", columns);
    for (flag, mend) in flags.iter().zip(each(flags.iter().collect(), |flag| flag.remedy.find(&checks.bench))?) {
        let ((word, title), line) = (flag.kind.words(), pasteable("--set", &mend.settings));
        section.warning(format!("{title}. {} {}", flag.says, mend.says));
        if !line.is_empty() {
            section.verbatim(&line);
        }
        let (side, Estimate { value, low, high }) = (flag.side.map(|side| &outline.sides[side].key), flag.found);
        table.push(row![
            word,
            side,
            &flag.subject,
            value,
            low,
            high,
            flag.threshold,
            in_one_cell(&mend.settings),
            u32::from(mend.clears)
        ]);
    }
    if let Some(note) = checks.stand_in() {
        section.text(note);
    }
    section.data(table);
    Ok(section)
}

fn favourite(checks: &Checks) -> String {
    let (tally, contest) = (&checks.tally, checks.outline().contest);
    let mut order: Vec<usize> = (0..checks.outline().sides.len()).collect();
    order.sort_by_key(|side| std::cmp::Reverse(tally.wins(*side)));
    let (name, best, duels) = (checks.name(order[0]), tally.win_rate(order[0]), figure::count(tally.duels()));
    let wins = format!("{} of {duels} {contest}s (95% interval: {})", figure::rate(best), figure::interval(best));
    let lead = match order.get(1).map(|next| tally.win_rate(*next)) {
        None => return format!("{name} wins {wins}."),
        Some(_) if best.value == 0.0 => return format!("Nobody wins any of {duels} {contest}s."),
        Some(next) if best.high - next.low <= CLOSE => {
            format!("It is close between {name} and {}: {name} wins", checks.name(order[1]))
        }
        Some(next) if best.low > next.high => format!("{name} is favoured, and wins"),
        Some(_) => format!("These dice do not show who is favoured: {name} wins"),
    };
    let mut rest: Vec<String> = order[1..]
        .iter()
        .map(|side| format!("{} wins {}", checks.name(*side), figure::rate(tally.win_rate(*side))))
        .collect();
    let ties = tally.ended_in(Outcome::Tie);
    rest.extend((ties > 0).then(|| format!("{} are ties", figure::percent_of(ties, tally.duels()))));
    format!("{lead} {wins}; {}.", listed(&rest))
}
