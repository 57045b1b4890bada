//! What a run shows about tactics, antes, conceding and who speaks.

use crate::rules::MemberCounter::{Checks, DuelsSpokenIn, ExchangesWon};
use crate::rules::{Counter, Duel, End, TOP_ANTE};
use retort_engine::stats::figure::percent_of;
use retort_engine::stats::{Estimate, Tally};
use retort_findings::{Axis, Bar, Cell, Chart, Plot, Point, Section, Series, Table, Unit, row};
use retort_language::english::sentence;

const ENDS: [(End, &str); 3] = [(End::Conceded, "conceded"), (End::Failed, "failed"), (End::AtOnce, "at_once")];

fn per_duel(count: u64, tally: &Tally) -> f64 {
    count as f64 / tally.duels() as f64
}

fn a_duel(count: u64, tally: &Tally) -> Cell {
    Cell::Figure(format!("{:.2}", per_duel(count, tally)))
}

pub(crate) fn decisions(duel: &Duel, tally: &Tally) -> Section {
    let mut shown = Table::new(["side", "conceded", "raised", "raises that held", "edges spent per duel"]);
    let mut data = Table::named(
        "decisions",
        ["side", "conceded", "raised", "countered", "resigned", "edges_spent", "edges_seeded"],
    );
    let mut antes = Table::named("antes", ["loser", "end", "ante", "exchanges"]);
    let mut section = Section::new("Conceding and raising");
    let mut notes = Vec::new();
    for (place, side) in duel.outline.sides.iter().enumerate() {
        let over_tactics = |counter: fn(usize) -> Counter| {
            duel.tactics.all().map(|it| tally.counter(counter(it).of(place))).sum::<u64>()
        };
        let (raised, countered) = (over_tactics(Counter::Raised), over_tactics(Counter::Countered));
        let conceded: u64 =
            (0..=TOP_ANTE).map(|ante| tally.counter(Counter::Lost(End::Conceded, ante).of(place))).sum();
        let [resigned, spent, seeded] =
            [Counter::Resigned, Counter::EdgesSpent, Counter::EdgesSeeded].map(|it| tally.counter(it.of(place)));
        let share = |part, whole| Cell::Figure(percent_of(part, whole));
        let answers = conceded + raised;
        let [concedes, raises, holds] = [share(conceded, answers), share(raised, answers), share(countered, raised)];
        shown.push(row![&side.name, concedes, raises, holds, a_duel(spent, tally)]);
        data.push(row![&side.key, conceded, raised, countered, resigned, spent, seeded]);
        for (end, word) in ENDS {
            let counts = (0..=TOP_ANTE).map(|ante| (ante, tally.counter(Counter::Lost(end, ante).of(place))));
            for (ante, count) in counts.filter(|(_, count)| *count > 0) {
                antes.push(row![&side.key, word, ante, count]);
            }
        }
        let (name, resigns, seeds) = (&side.name, percent_of(resigned, tally.duels()), per_duel(seeded, tally));
        notes.extend((resigned > 0).then(|| format!("{name} resigned in {resigns} of duels.")));
        notes.extend((seeded > 0).then(|| format!("{name} seeded {seeds:.2} edges per duel.")));
    }
    section.shown(shown).data(data).data(antes);
    if !notes.is_empty() {
        section.text(Vec::from_iter(notes.iter().map(|note| sentence(note))).join(" "));
    }
    if let Some(chart) = antes_chart(duel, tally) {
        section.chart(chart);
    }
    section
}

fn antes_chart(duel: &Duel, tally: &Tally) -> Option<Chart> {
    let labels = ["conceded", "a raise failed", "won at once"];
    let series = ENDS.iter().zip(labels).enumerate().map(|(place, ((end, _), label))| {
        let count = |ante| (0..duel.sides.len()).map(|side| tally.counter(Counter::Lost(*end, ante).of(side))).sum();
        let points = (0..=TOP_ANTE).filter(|ante| count(*ante) > 0);
        let points =
            points.map(|ante| Point { x: ante.into(), y: Estimate::exact(per_duel(count(ante), tally)) }).collect();
        Series { label: label.into(), colour: duel.sides.len() + place, points }
    });
    let series: Vec<Series> = series.filter(|series| !series.points.is_empty()).collect();
    let (x, y) = (Axis::new("ante paid", Unit::Whole), Axis::new("exchanges per duel", Unit::Number));
    let caption = "Each column counts the exchanges that were lost at that ante, cut by how they ended.";
    (!series.is_empty()).then(|| Chart::new("antes", "What exchanges cost", caption, Plot::Columns { x, y, series }))
}

pub(crate) fn tactics(duel: &Duel, tally: &Tally) -> Section {
    let mut shown = Table::new(["side", "tactic", "share of checks", "raises that held", "exchanges won per duel"]);
    let mut data = Table::named(
        "tactics",
        ["side", "tactic", "opened", "raised", "countered", "exchanges_won", "share_of_checks"],
    );
    let mut bars = Vec::new();
    for (place, side) in duel.outline.sides.iter().enumerate() {
        let counts = |tactic| {
            [Counter::Opened, Counter::Raised, Counter::Countered, Counter::Won]
                .map(|it| tally.counter(it(tactic).of(place)))
        };
        let checks: u64 = duel.tactics.all().map(counts).map(|[opened, raised, ..]| opened + raised).sum();
        for (row, &tactic) in duel.sides[place].tactics.iter().enumerate() {
            let ([opened, raised, countered, won], spoken) = (counts(tactic), duel.tactics.spoken(tactic));
            let share = (opened + raised) as f64 / checks.max(1) as f64;
            let [used, held] = [percent_of(opened + raised, checks), percent_of(countered, raised)].map(Cell::Figure);
            shown.push(row![(row == 0).then_some(&side.name), &spoken, used, held, a_duel(won, tally)]);
            data.push(row![&side.key, &duel.tactics.names[tactic], opened, raised, countered, won, share]);
            let label = format!("{}: {spoken}", side.name);
            bars.push(Bar { label, estimate: Estimate::exact(share), colour: place });
        }
    }
    let mut section = Section::new("Tactics");
    section.shown(shown).data(data);
    if !bars.is_empty() {
        let caption = "Each bar is a tactic's share of that side's checks, openers and raises together.";
        let plot = Plot::Bars { axis: Axis::new("share of the side's checks", Unit::Share), bars };
        section.chart(Chart::new("tactics", "Which tactics are used", caption, plot));
    }
    section
}

pub(crate) fn members(duel: &Duel, tally: &Tally) -> Section {
    let mut shown = Table::new(["team", "member", "speaks in", "checks per duel", "exchanges won per duel"]);
    let mut data = Table::named("members", ["side", "member", "duels_spoken_in", "checks", "exchanges_won"]);
    let mut bars = Vec::new();
    for (place, side) in duel.sides.iter().enumerate().filter(|(_, side)| side.is_team) {
        let outline = &duel.outline.sides[place];
        let counts = |member| [DuelsSpokenIn, Checks, ExchangesWon].map(|it| tally.counter(duel.counter(member, it)));
        for member in side.members.clone() {
            let [spoke, checks, won] = counts(member);
            data.push(row![&outline.key, &duel.members[member].key, spoke, checks, won]);
        }
        for (row, (first, name)) in duel.duelists(place).enumerate() {
            let copies = first..first + duel.copies_of(first);
            let [spoke, checks, won] = [0, 1, 2].map(|kind| copies.clone().map(|it| counts(it)[kind]).sum::<u64>());
            let size = copies.len() as u64;
            let speaks = Cell::Figure(percent_of(spoke, tally.duels() * size));
            let [checks, won] = [checks, won].map(|count| a_duel(count / size, tally));
            shown.push(row![(row == 0).then_some(&outline.name), &name, speaks, checks, won]);
            let estimate = Estimate::exact(per_duel(spoke, tally) / size as f64);
            bars.push(Bar { label: format!("{}: {name}", outline.name), estimate, colour: place });
        }
    }
    let mut section = Section::new("Who speaks");
    let caption = "Each bar is the share of duels in which that member makes at least one check.";
    let plot = Plot::Bars { axis: Axis::new("share of duels", Unit::Share), bars };
    section.shown(shown).data(data).chart(Chart::new("members", "Who gets a turn", caption, plot));
    section
}
