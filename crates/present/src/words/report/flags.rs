//! Flags and their fixes, in a designer's words.

use crate::html::Finding;
use crate::words::{in_one_cell, keys, listed};
use retort_engine::stats::{Estimate, figure};
use retort_findings::{Section, Table, row};
use retort_language::english::{capital, plural, sentence};
use retort_questions::balance::{Fault, Fix, Flag, Kind, Play, Report, Step, settings_of};

/// A merged finding spells out so many of its flags.
const MOST_MERGED: usize = 3;

pub fn whole_percent(share: f64) -> String {
    figure::percent(share, 0)
}

/// "it stalls; it is lopsided".
pub fn titles<'a>(faults: impl Iterator<Item = &'a Fault>) -> String {
    let mut titles = Vec::from_iter(faults.map(|fault| names(fault.kind).title.to_lowercase()));
    titles.dedup();
    titles.join("; ")
}

fn points(found: Estimate) -> String {
    figure::counted((found.value.abs() * 100.0).round() as u64, "point")
}

pub struct Names {
    /// In `flags.csv`.
    pub word: &'static str,
    pub title: &'static str,
}

pub fn names(kind: Kind) -> Names {
    let (word, title) = match kind {
        Kind::Stall => ("stall", "It stalls"),
        Kind::Lopsided => ("lopsided", "It is lopsided"),
        Kind::LopsidedSkilled => ("lopsided-skilled", "It is lopsided between skilled players"),
        Kind::Sidelined => ("sidelined", "Someone sits most of it out"),
        Kind::Silent => ("silent", "Someone hardly speaks"),
        Kind::FirstMover => ("first-mover", "Much turns on who opens"),
        Kind::Dominant => ("dominant", "One choice dominates"),
        Kind::Exploited => ("exploited", "A script can be outplayed"),
        Kind::Ruling => ("ruling", "Much turns on a ruling"),
        Kind::Dead => ("dead", "There is dead weight"),
    };
    Names { word, title }
}

pub fn play_in_words(report: &Report, play: Play) -> &'static str {
    match report.outline.sides.len() {
        _ if report.judged_by != Some(play) => "as scripted",
        1 => "with skilled play",
        _ => "between skilled players",
    }
}

fn name(report: &Report, side: Option<usize>) -> &str {
    &report.outline.sides[side.unwrap_or(0)].name
}

/// Flags that tell one story, the most important first.
pub fn groups(report: &Report) -> impl Iterator<Item = &[Flag]> {
    report.flags.chunk_by(|a, b| a.fault.kind.finding() == b.fault.kind.finding())
}

/// The fix that a finding offers. Those of dead choices are left to the evidence.
pub fn fixed(group: &[Flag]) -> Option<(&Fault, &Fix)> {
    group.iter().filter(|flag| flag.fault.kind != Kind::Dead).find_map(|flag| Some((&flag.fault, flag.fix.as_ref()?)))
}

fn says(report: &Report, fault: &Fault) -> String {
    let (outline, name, label) = (&report.outline, name(report, fault.side), &fault.label);
    let (contests, share, points) = (plural(outline.contest), whole_percent(fault.found.value), points(fault.found));
    let skilled = play_in_words(report, report.judged_by.unwrap_or(Play::Skilled));
    let takes = |play| {
        let has_no_winner = report.ran.sides.iter().map(|side| side.summary.wins).sum::<u64>() < report.ran.duels;
        let whole = if has_no_winner && outline.sides.len() > 1 { "the wins" } else { &contests };
        capital(&format!("{name} takes {share} of {whole} {}.", play_in_words(report, play)))
    };
    let by_sign = |gain, loss| if fault.found.value > 0.0 { gain } else { loss };
    match fault.kind {
        Kind::Stall => format!("{share} of {contests} never finish."),
        Kind::Lopsided => takes(Play::Scenario),
        Kind::LopsidedSkilled => takes(Play::Skilled),
        Kind::Sidelined => {
            let (length, steps) = (report.ran.length.mean, plural(outline.step));
            let falls = fault.share.filter(|share| *share <= 1.0).map(|it| figure::percent(it, 1));
            let falls = falls.map_or(String::new(), |falls| format!(" is knocked out in {falls} of {contests}, and"));
            format!("In {name}, {label}{falls} is idle for {:.1} of {length:.1} {steps}.", fault.found.value * length)
        }
        Kind::Silent => format!("In {name}, {label} has a turn in {share} of {contests}."),
        Kind::FirstMover => format!("Opening {} {name} {points} of win rate.", by_sign("gives", "costs")),
        Kind::Dominant => format!("Without {label}, {name} loses {points} {skilled}: far more than without any other."),
        Kind::Exploited => format!("Playing well gains {name} {points} on the script, if the others keep to theirs."),
        Kind::Ruling => {
            let (ruling, way) = (fault.subject.replace('_', " "), by_sign("gains", "loses"));
            format!("The sources leave \"{ruling}\" open, and on another reading {name} {way} {points}.")
        }
        Kind::Dead => match fault.share {
            Some(used) => format!("Even {skilled}, {label} is {} of {name}'s choices.", whole_percent(used)),
            None => format!("Even {skilled}, {name} does as well without {label}."),
        },
    }
}

/// What to do where there is no fix to offer.
fn advice(report: &Report, Flag { fault, tried, .. }: &Flag) -> String {
    let tried = Vec::from_iter(tried.iter().map(|steps| steps_in_words(report, steps))).join("; ");
    let standing = report.outline.standing.trim_end_matches(" left");
    match fault.kind {
        _ if !tried.is_empty() => {
            format!("Nothing that was tried fixes it without doing as much harm. The furthest tried: {tried}.")
        }
        Kind::Exploited => "Balance it for skilled players, and do not count on the scripted odds.".into(),
        Kind::Ruling => "Decide which you mean, and state it in the scenario's rules.".into(),
        Kind::Dead => "Strengthen what is never worth choosing, or leave it off the sheet.".into(),
        Kind::Lopsided | Kind::LopsidedSkilled => format!(
            "A bonus for each side was tried, alone and with a change of {standing}. None fixes it without doing as much harm."
        ),
        _ => "These rules offer no change to try.".into(),
    }
}

/// "give Lem +2 on checks", with the steps that give the same side, or give the same, run together.
fn steps_in_words(report: &Report, steps: &[Step]) -> String {
    let clause = |run: &[Step]| {
        let labels = listed(run.iter().map(|step| &step.change.label));
        if run[0].side.is_some() { format!("give {} {labels}", name(report, run[0].side)) } else { labels }
    };
    let is_alike = |step: &Step| step.side.is_some() && step.change.label == steps[0].change.label;
    if steps.len() > 1 && steps.len() == report.outline.sides.len() && steps.iter().all(is_alike) {
        return format!("give each side {}", steps[0].change.label);
    }
    Vec::from_iter(steps.chunk_by(|a, b| a.side.is_some() && a.side == b.side).map(clause)).join(", and ")
}

fn fix_in_words(report: &Report, fault: &Fault, fix: &Fix) -> String {
    let (after, label) = (&fix.after, &fault.label);
    let (share, contest, points) = (whole_percent(after.found.value), report.outline.contest, points(after.found));
    let then = match (fault.kind, after.share) {
        (Kind::Stall, _) => format!("{share} are unfinished, and "),
        (Kind::Sidelined, _) => format!("{label} is idle for {share} of it, and "),
        (Kind::Silent, _) => format!("{label} speaks in {share} of {}, and ", plural(contest)),
        (Kind::FirstMover, _) => format!("opening is worth {points}, and "),
        (Kind::Dead, Some(used)) => format!("{label} is {} of those choices, and ", whole_percent(used)),
        (Kind::Dominant, _) => format!("{label} no longer dominates, and "),
        (Kind::Dead, _) => format!("{label} is worth {points}, and "),
        (Kind::Lopsided | Kind::LopsidedSkilled | Kind::Exploited | Kind::Ruling, _) => String::new(),
    };
    let side = fault.side.unwrap_or(0);
    let odds = fix.odds.iter().map(|odds| {
        let [before, after] = [&odds.before, &odds.after].map(|rates| whole_percent(rates[side].value));
        format!("{after} {} (now {before})", play_in_words(report, odds.play))
    });
    let (steps, name) = (capital(&steps_in_words(report, &fix.steps)), name(report, fault.side));
    let price =
        if fix.brings.is_empty() { String::new() } else { format!(" The price: {}.", titles(fix.brings.iter())) };
    format!("{steps}. Then {then}{name} wins {}.{price}", listed(odds))
}

pub fn finding(report: &Report, group: &[Flag]) -> Finding {
    let kind = group[0].fault.kind;
    let says = if let [scripted, skilled] = group
        && kind == Kind::Lopsided
        && scripted.fault.side == skilled.fault.side
    {
        let (first, share) = (says(report, &scripted.fault), whole_percent(skilled.fault.found.value));
        format!("{}, and {share} {}.", first.trim_end_matches('.'), play_in_words(report, Play::Skilled))
    } else if kind == Kind::Dead {
        let of_side = |side: usize| {
            let own = group.iter().filter(|flag| flag.fault.side == Some(side));
            let labels = Vec::from_iter(own.map(|flag| flag.fault.label.as_str()));
            (!labels.is_empty()).then(|| format!("{} has no use for {}", name(report, Some(side)), listed(labels)))
        };
        let sides = Vec::from_iter((0..report.outline.sides.len()).filter_map(of_side));
        format!("Even {}, {}.", play_in_words(report, report.judged_by.unwrap_or(Play::Skilled)), sides.join("; "))
    } else {
        let mut each = Vec::from_iter(group.iter().take(MOST_MERGED).map(|flag| sentence(&says(report, &flag.fault))));
        let more = group.len().saturating_sub(MOST_MERGED);
        each.extend((more > 0).then(|| format!("There are {more} more like that.")));
        each.join(" ")
    };
    let fix = fixed(group).map_or_else(|| advice(report, &group[0]), |(fault, fix)| fix_in_words(report, fault, fix));
    Finding { title: format!("{}.", names(kind).title), says: sentence(&says), fix: sentence(&fix) }
}

fn threshold_in_words(fault: &Fault) -> String {
    let (share, points) = (whole_percent(fault.threshold), figure::margin(fault.threshold));
    let (of_shares, of_points) = (figure::interval(fault.found), figure::points_interval(fault.found) + " points");
    let (found, threshold) = match fault.kind {
        Kind::Stall | Kind::Sidelined | Kind::Silent => (of_shares, share),
        Kind::Lopsided | Kind::LopsidedSkilled => (of_shares, format!("{points} from even")),
        Kind::Ruling => (of_points, format!("{points}, and the other reading is \"{}\"", fault.label)),
        _ => (of_points, points),
    };
    format!("The 95% interval is {found}; the threshold is {threshold}.")
}

/// Every flag by itself, with its interval and its fix's command.
pub fn section(report: &Report) -> Section {
    let mut section = Section::new("Every flag");
    let columns = ["flag", "side", "subject", "value", "low", "high", "threshold", "mend", "clears"];
    let odds = ["win_before", "win_after", "skilled_before", "skilled_after"];
    let mut table = Table::named("flags", columns.into_iter().chain(odds));
    if !report.flags.is_empty() {
        section.text(
            "A flag is raised only if its whole interval is past its threshold. Each fix was tried alone, on fresh dice.",
        );
        section.hint("Its line can be pasted after any retort command.");
    }
    for flag @ Flag { fault, fix, .. } in &report.flags {
        let Names { word, title } = names(fault.kind);
        let remedy = fix.as_ref().map_or_else(|| advice(report, flag), |fix| fix_in_words(report, fault, fix));
        section.text(format!("{title}. {} {} {remedy}", says(report, fault), threshold_in_words(fault)));
        let settings = fix.as_ref().map_or(Vec::new(), |fix| settings_of(&fix.steps));
        section.add(keys::change(&report.outline, &settings));
        let side = fault.side.map(|side| &report.outline.sides[side].key);
        let odds = [Some(Play::Scenario), report.judged_by].into_iter().flat_map(|play| {
            let odds = fix.iter().flat_map(|fix| &fix.odds).find(|odds| Some(odds.play) == play);
            let side = fault.side.unwrap_or(0);
            row![odds.map(|odds| odds.before[side].value), odds.map(|odds| odds.after[side].value)]
        });
        let (mend, clears, odds) = (in_one_cell(&settings), u32::from(fix.is_some()), Vec::from_iter(odds));
        table.push(row![word, side, &fault.subject, fault.found, fault.threshold, mend, clears, odds]);
    }
    section.data(table);
    section
}
