//! The report's first page.

use super::flags::{self, whole_percent};
use crate::html::{Advice, Brief, Card};
use crate::words::{charts, expect, keys, listed, plan, run};
use retort_engine::game::{Outcome, Outline};
use retort_engine::stats::{Estimate, figure};
use retort_findings::{Cell, Chart, Table, row};
use retort_language::english::{capital, plural, sentence};
use retort_language::sort_by_key;
use retort_questions::balance::{Play, Report, Tips};
use retort_questions::expect::Judgement;
use retort_questions::run::Ran;
use std::collections::BTreeSet;

/// So many grades, each with its sentence, fit on the page.
const MOST_GRADES: i32 = 8;
const MOST_FINDINGS: usize = 5;
/// A side's card names so many members.
const MOST_MEMBERS: usize = 6;
/// The best two sides are close to even if they are no further apart than this.
const CLOSE: f64 = 0.05;
/// A winner with this share of her start left, or less, has won narrowly.
const NARROW: f64 = 0.25;
/// A tactic that makes up this share of a side's choices is one that it leans on.
const LEANING: f64 = 0.1;
/// The chart stops when no more than this share of contests is still going.
const TAIL: f64 = 0.02;

pub fn brief(report: &Report) -> Brief {
    let Report { outline, introduction, .. } = report;
    let card = |side: usize| {
        let (own, name) = (introduction.sides.get(side), outline.sides[side].name.clone());
        let mut members = own.map_or(Vec::new(), |own| own.members.clone());
        if members.len() > MOST_MEMBERS {
            let more = format!("and {} more", members.len() - MOST_MEMBERS + 1);
            members.splice(MOST_MEMBERS - 1.., [(String::new(), more)]);
        }
        let start = || format!("{} {:.0}", outline.standing, report.ran.sides[side].summary.start);
        Card { name, numbers: own.map_or_else(start, |own| own.numbers.clone()), members }
    };
    let groups = Vec::from_iter(flags::groups(report));
    Brief {
        title: report.title.clone(),
        verdict: verdict(report),
        warnings: warnings(report),
        cast: (0..outline.sides.len()).map(card).collect(),
        scene: introduction.scene.clone(),
        odds: odds(report),
        chart: chart(report),
        advice: report.tips.iter().enumerate().filter_map(|(side, tips)| advice(outline, side, tips)).collect(),
        findings: groups.iter().take(MOST_FINDINGS).map(|group| flags::finding(report, group)).collect(),
        remark: match groups.get(MOST_FINDINGS..) {
            _ if groups.is_empty() => "No flag is raised: nothing that was measured looks wrong.".into(),
            Some(rest @ [_, ..]) => format!("Less pressing: {}.", flags::titles(rest.iter().map(|it| &it[0].fault))),
            _ => String::new(),
        },
        small_print: small_print(report),
    }
}

/// Each run, with the words for its column.
fn runs(report: &Report) -> Vec<(&'static str, &Ran)> {
    let own = if report.judged_by == Some(Play::Scenario) { "skilled players" } else { "as scripted" };
    [(own, &report.ran)].into_iter().chain(report.skilled.as_ref().map(|ran| ("skilled players", ran))).collect()
}

/// The sides by their wins, the most first.
fn order(ran: &Ran) -> Vec<usize> {
    let mut order = Vec::from_iter(0..ran.sides.len());
    sort_by_key(&mut order, |side| std::cmp::Reverse(ran.sides[*side].summary.wins));
    order
}

fn verdict(report: &Report) -> String {
    let Report { outline: Outline { sides, contest, step, .. }, ran, .. } = report;
    let rate = |ran: &Ran, side: usize| ran.sides[side].summary.rate.value;
    let (ranked, own) = (order(ran), flags::play_in_words(report, Play::Scenario));
    let (first, name) = (ranked[0], &sides[ranked[0]].name);
    let mut words = match ranked.get(1).map(|next| rate(ran, first) - rate(ran, *next)) {
        _ if rate(ran, first) == 0.0 => format!("Nobody wins a single {contest} {own}"),
        Some(lead) if lead <= CLOSE => format!("It is close: {name} wins {} {own}", whole_percent(rate(ran, first))),
        _ => format!("{name} wins {} of {} {own}", whole_percent(rate(ran, first)), plural(contest)),
    };
    if let Some(skilled) = &report.skilled {
        let best = order(skilled)[0];
        let share = whole_percent(rate(skilled, best));
        words += &match best {
            _ if rate(skilled, best) == 0.0 && rate(ran, first) == 0.0 => ", or between skilled players".into(),
            _ if best == first && share == whole_percent(rate(ran, first)) => ", and as many with skilled play".into(),
            _ if best == first && rate(ran, first) > 0.0 => {
                format!(", and {share} {}", flags::play_in_words(report, Play::Skilled))
            }
            _ => format!(", but between skilled players {} wins {share}", sides[best].name),
        };
    }
    format!("{}. It takes about {}.", sentence(&words), figure::counted(ran.length.mean.round() as u64, step))
}

fn warnings(report: &Report) -> Vec<String> {
    let Report { outline, ran, asked, .. } = report;
    let with = (!asked.with.is_empty()).then(|| format!("This is with {}.", keys::phrase(outline, &asked.with)));
    let mut warnings = Vec::from_iter(with);
    for (judgement, words) in [(Judgement::NotMet, "is not met"), (Judgement::Unresolved, "is unresolved")] {
        let judged = ran.expectations.iter().filter(|judged| judged.judgement == judgement);
        let phrases = judged.map(|it| expect::in_words(outline, it.expectation));
        warnings.extend(phrases.map(|what| format!("The expectation that {what} {words}.")));
    }
    warnings.extend(tie_break(report).filter(|(_, is_grave)| *is_grave).map(|(words, _)| words));
    warnings
}

/// What an alphabetical tie-break decides, and whether that changes the story.
fn tie_break(report: &Report) -> Option<(String, bool)> {
    let tried = report.tie_break.as_ref()?;
    let (name, after) = (&report.outline.sides[tried.side].name, whole_percent(tried.variant.value));
    let words =
        format!("The scripts break ties among {} by name; in another order {name} wins {after}.", tried.change.label);
    Some((words, tried.difference.value.abs() >= CLOSE))
}

fn odds(report: &Report) -> Table {
    let (outline, runs) = (&report.outline, runs(report));
    let mut table = Table::new([""].into_iter().chain(runs.iter().map(|(words, _)| *words)));
    let mut add = |label: String, figure: &dyn Fn(&Ran) -> Option<String>| {
        let figures = Vec::from_iter(runs.iter().map(|(_, ran)| figure(ran)));
        if figures.iter().any(Option::is_some) {
            let cells = figures.into_iter().map(|figure| Cell::Figure(figure.unwrap_or("–".into())));
            table.push(row![capital(&label), Vec::from_iter(cells)]);
        }
    };
    let share = |share: Estimate| figure::percent(share.value, figure::decimals(share).min(1));
    for (place, side) in outline.sides.iter().enumerate() {
        add(format!("{} wins", side.name), &|ran| Some(share(ran.sides[place].summary.rate)));
    }
    for (outcome, label) in [(Outcome::Tie, "Ties"), (Outcome::Unfinished, "Unfinished")] {
        let ending =
            |ran: &Ran| ran.endings.iter().find(|it| it.outcome == outcome && it.count > 0).map(|it| share(it.share));
        add(label.into(), &ending);
    }
    let has_few_grades = outline.grade_range().is_some_and(|[lowest, highest]| highest - lowest < MOST_GRADES);
    for (_, grade, sentence) in outline.sentences.iter().filter(|_| has_few_grades) {
        let ending = |ran: &Ran| ran.grades.iter().find(|it| Some(it.0) == *grade).map(|(_, it)| share(it.share));
        add(sentence.trim_end_matches('.').into(), &ending);
    }
    add(format!("{}, on average", plural(outline.step)), &|ran| Some(format!("{:.1}", ran.length.mean)));
    add(format!("{}, 80% of the time", plural(outline.step)), &|ran| Some(run::mostly(ran.length)));
    // The mean, over all wins, of something that follows from the share of her start that the winner has left.
    let of_wins = |ran: &Ran, of: fn(f64) -> f64| {
        let wins: u64 = ran.sides.iter().map(|side| side.summary.wins).sum();
        let each = ran.sides.iter().flat_map(|side| {
            let start = side.summary.start.max(1.0);
            side.margins.iter().map(move |(left, count)| of(f64::from(*left) / start) * *count as f64)
        });
        (wins > 0).then(|| whole_percent(each.sum::<f64>() / wins as f64))
    };
    let standing = outline.standing.trim_end_matches(" left");
    add(format!("Winner's {standing} left"), &|ran| of_wins(ran, |left| left));
    add("Close wins (25% left or less)".into(), &|ran| of_wins(ran, |left| f64::from(left <= NARROW)));
    table
}

fn chart(report: &Report) -> Chart {
    let (outline @ Outline { sides, step, standing, .. }, mut series) = (&report.outline, Vec::new());
    let runs = Vec::from_iter(runs(report).into_iter().map(|(_, ran)| ran));
    // The second play's lines are dashed, and the caption says so: the key names only the sides.
    for run in 0..runs.len().min(if sides.len() <= 3 { 2 } else { 1 }) {
        for (place, side) in sides.iter().enumerate() {
            let label = if run == 0 { side.name.clone() } else { String::new() };
            series.push(charts::by_step(label, place, &charts::means(&runs, run, place, TAIL)));
        }
    }
    let dashes = if series.len() > sides.len() { "; dashed, between skilled players" } else { "" };
    let title = capital(&format!("{standing}, {step} by {step}"));
    Chart::new("brief", &title, &format!("Mean {standing}{dashes}."), charts::curves(outline, "", series))
}

fn advice(outline: &Outline, side: usize, Tips { tactics, habits, plan }: &Tips) -> Option<Advice> {
    let leanings = tactics.iter().take(3).filter(|(_, share)| *share >= LEANING);
    let leanings = Vec::from_iter(leanings.map(|(tactic, share)| format!("{tactic} ({})", whole_percent(*share))));
    let mut does = Vec::from_iter((!leanings.is_empty()).then(|| format!("leans on {}", listed(&leanings))));
    does.extend(habits.iter().map(|([verb, of], share)| format!("{verb} {} {of}", whole_percent(*share))));
    let mut words = Vec::from_iter((!does.is_empty()).then(|| format!("played well {}.", does.join(", and "))));
    // The brief is plain text here, with no marks for code.
    let plain = |text: &str| text.replace('`', "\"");
    words.extend(plan.as_ref().map(|planned| {
        let lead = if does.is_empty() { "can keep to this plan, which" } else { "This plan" };
        let (rate, contests) = (whole_percent(planned.from_measured.variant.value), plural(outline.contest));
        plain(&format!("{lead} wins {rate} of {contests}{}. {}", plan::against(planned), plan::FIRST_APPLIES))
    }));
    let plan = plan.iter().flat_map(|planned| plan::card(&planned.plan).concat()).map(|line| plain(&line)).collect();
    (!words.is_empty()).then(|| Advice { side, name: outline.sides[side].name.clone(), says: words.join(" "), plan })
}

fn small_print(report: &Report) -> String {
    let Report { outline, ran, .. } = report;
    let policies = BTreeSet::from_iter(outline.sides.iter().map(|side| &side.policy).filter(|it| !it.is_empty()));
    let of = |ran: &Ran| {
        let reach =
            ran.sides.iter().map(|side| (side.summary.rate.high - side.summary.rate.low) * 50.0).fold(0.0, f64::max);
        format!("{}, good to {:.1} points", figure::counted(ran.duels, outline.contest), (reach * 10.0).ceil() / 10.0)
    };
    let mut words = match report.judged_by {
        Some(Play::Scenario) => String::new(),
        _ if policies.is_empty() => format!("From {}.", of(ran)),
        _ => format!("As scripted: the sides follow the scenario's own policies ({}); {}.", listed(policies), of(ran)),
    };
    if let Some((tie_break, false)) = tie_break(report) {
        words += &format!(" {tie_break}");
    }
    let skilled = of(report.skilled.as_ref().unwrap_or(ran));
    words += &match report.judged_by {
        None => " Skilled play was left out, so tactics were not judged.".into(),
        Some(_) => format!(" Skilled players have learnt this match-up by playing it; {skilled}."),
    };
    if !ran.expectations.is_empty() && ran.expectations.iter().all(|judged| judged.judgement == Judgement::Met) {
        words += " Every expectation is met.";
    }
    words.trim_start().into()
}
