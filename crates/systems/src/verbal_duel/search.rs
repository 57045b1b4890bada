//! `retort assign`: the search for the assignment of skills that wins most.

use super::read::assignment::Assignment;
use super::read::duelist::Duelist;
use super::read::sheet::{NO_SKILL, Sheet};
use super::rules::duel::Duel;
use super::words::counted;
use retort_engine::driver::{Amount, Driver};
use retort_engine::findings::{Cell, Section, Table, row};
use retort_engine::stats::figure::{count, points, points_interval, rate};
use retort_engine::stats::{Estimate, Z95};
use retort_language::keys::path_of;
use retort_language::{Error, Result};
use retort_play::Scenario;
use retort_play::bench::{Base, Bench, each};
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// A sheet with no more assignments than this has them all tried. A larger one is improved a change at a time.
const TRY_ALL: usize = 400;
/// Each heat of a race plays the confirming count divided by this, and the best quarter go on.
const HEATS: [u64; 3] = [512, 128, 32];
const FINALISTS: usize = 4;
/// A change must gain one win in this many duels, so that the search does not chase noise.
const LEAST_GAIN: u64 = 1_000;
const MOST_PASSES: usize = 25;

/// A verbal duel, and the sides whose skills are to be assigned.
pub struct Search {
    scenario: Scenario,
    duel: Duel,
    sides: Vec<usize>,
}

/// A duelist with a sheet, and the assignment that is ahead so far.
struct Seat<'a> {
    duelist: &'a Duelist,
    sheet: &'a Sheet,
    /// Her keys in the scenario.
    path: Vec<&'a str>,
    best: Assignment,
}

impl Search {
    /// Of the side that is `named`, or else of each that has a sheet.
    pub fn new(scenario: Scenario, named: Option<&str>) -> Result<Self> {
        let duel = super::duel_for("assign", &scenario)?;
        let named = named.map(|name| duel.outline.side_called(name)).transpose()?;
        let is_wanted = |side: &usize| named.is_none_or(|named| named == *side) && !seats(&duel, *side).is_empty();
        let sides: Vec<usize> = (0..duel.sides.len()).filter(is_wanted).collect();
        if sides.is_empty() {
            let who = named.map_or("this scenario", |side| duel.name(side));
            return Err(Error::bad_input(format!("{who} has no sheet, so there are no skills to assign"))
                .help("give a duelist `ranks` in place of `tactics`; `retort new sheets` writes an example"));
        }
        Ok(Self { scenario, duel, sides })
    }

    /// Each side is searched against the others as they are written. The bench's amount confirms what is found.
    pub fn run(&self, bench: &Bench) -> Result<Vec<Section>> {
        let mut skills = Table::named("assignment", ["side", "member", "tactic", "skill", "bonus", "edges"]);
        let mut rates = Table::named("assign", ["side", "duels", "now", "found", "difference", "ci_low", "ci_high"]);
        let mut sections = Vec::new();
        for &side in &self.sides {
            let mut seats = seats(&self.duel, side);
            let raced = self.improve(side, &mut seats, bench)?;
            bench.plan(1);
            let found = self.with_best(&seats)?.matchup()?;
            let paired = bench.fresh().pair(&Base::once(self.scenario.matchup()?), &found)?.paired;
            let (key, name) = (&self.duel.outline.sides[side].key, self.duel.name(side));
            let (now, found, gain) = (paired.base(side), paired.variant(side), paired.difference(side, Z95));
            rates.push(row![key, paired.duels(), now.value, found.value, gain.value, gain.low, gain.high]);
            let mut section = Section::new(name);
            let is_changed = seats.iter().any(|seat| seat.best != seat.duelist.assignment);
            section.text(verdict(name, is_changed, [now, found, gain]));
            let (raced, duels) = (count(raced as u64), count(paired.duels()));
            section.text(format!("{raced} assignments were raced. The rates are from {duels} duels on fresh dice."));
            section.shown(self.tabulate(key, &seats, &mut skills));
            section.text("To keep it, paste these lines in place of any `assign` there:");
            section.verbatim(Vec::from_iter(seats.iter().map(|seat| self.lines_to_paste(seat))).join("\n\n"));
            sections.push(section);
        }
        let mut files = Section::new("");
        files.data(rates).data(skills);
        sections.push(files);
        Ok(sections)
    }

    /// Gives each seat in turn her best change, until none has one. Says how many assignments were raced.
    fn improve(&self, side: usize, seats: &mut [Seat], bench: &Bench) -> Result<usize> {
        let (mut raced, mut unchanged) = (0, 0);
        for turn in (0..seats.len()).cycle().take(MOST_PASSES * seats.len()) {
            let Seat { sheet, best, .. } = seats[turn];
            let all = sheet.all_assignments(TRY_ALL);
            let is_whole = all.is_some();
            let mut field = [vec![best], all.unwrap_or_else(|| sheet.neighbours(&best))].concat();
            let mut seen = BTreeSet::new();
            field.retain(|assignment| seen.insert(sheet.numbers(assignment)));
            raced += field.len();
            let scenario = self.with_best(seats)?;
            let wins = |assignment: &Assignment, duels: u64| {
                let matchup = scenario.clone().set(&self.setting(&seats[turn], assignment))?.matchup()?;
                let mut heat = bench.clone();
                heat.amount = Amount::Duels(duels);
                Ok(heat.tally(&matchup)?.wins(side))
            };
            seats[turn].best = race(field, bench.amount.most_needed(), &bench.driver, wins)?;
            unchanged = if seats[turn].best == best { unchanged + 1 } else { usize::from(is_whole) };
            if unchanged == seats.len() {
                break;
            }
        }
        Ok(raced)
    }

    fn with_best(&self, seats: &[Seat]) -> Result<Scenario> {
        self.scenario.with(seats.iter().map(|seat| self.setting(seat, &seat.best)))
    }

    /// It names every tactic, so that nothing shows through from a sheet's own file.
    fn setting(&self, seat: &Seat, assignment: &Assignment) -> String {
        let pairs: Vec<String> = self.duel.tactics.all().map(|tactic| self.pair(seat, assignment, tactic)).collect();
        format!("{}.assign={{ {} }}", path_of(&seat.path), pairs.join(", "))
    }

    fn pair(&self, seat: &Seat, assignment: &Assignment, tactic: usize) -> String {
        let skill = assignment[tactic].map_or(NO_SKILL, |skill| seat.sheet.skills[skill].name.as_str());
        format!("{} = {}", toml_key(&self.duel.tactics.names[tactic]), toml::Value::from(skill))
    }

    fn lines_to_paste(&self, seat: &Seat) -> String {
        let is_said = |tactic: &usize| seat.best[*tactic].or(seat.sheet.by_hand.and_then(|it| it[*tactic])).is_some();
        let lines =
            self.duel.tactics.all().filter(is_said).map(|it| format!("\nassign.{}", self.pair(seat, &seat.best, it)));
        let table = Vec::from_iter(seat.path.iter().map(|key| toml_key(key))).join(".");
        format!("# under [{table}]{}", String::from_iter(lines))
    }

    /// The table for people. The rows for programs are added to `data`.
    fn tabulate(&self, side: &str, seats: &[Seat], data: &mut Table) -> Table {
        let mut shown = Table::new(["duelist", "tactic", "skill", "bonus", "with", "skill now"]);
        for Seat { duelist, sheet, best, .. } in seats {
            let (numbers, mut name) = (sheet.numbers(best), Some(&duelist.name));
            for tactic in self.duel.tactics.all() {
                let now = duelist.skill_on(tactic).map(|it| it.name.as_str());
                let spoken = self.duel.tactics.spoken(tactic);
                if let Some((skill, (bonus, edges))) = best[tactic].zip(numbers[tactic]) {
                    let (skill, with) =
                        (sheet.skills[skill].name.as_str(), (edges > 0).then(|| counted(edges, "edge")));
                    let figure = Cell::Figure(format!("{bonus:+}"));
                    shown.push(row![name.take(), spoken, skill, figure, with, now.unwrap_or(NO_SKILL)]);
                    data.push(row![side, &duelist.key, &self.duel.tactics.names[tactic], skill, bonus, edges]);
                } else if now.is_some() {
                    shown.push(row![name.take(), spoken, NO_SKILL, Cell::Empty, Cell::Empty, now]);
                }
            }
        }
        shown
    }
}

fn seats(duel: &Duel, side: usize) -> Vec<Seat<'_>> {
    let seats = duel.duelists(side).filter_map(|(member, _)| {
        let duelist = &*duel.members[member].duelist;
        let mut path = vec!["sides", &duel.outline.sides[side].key];
        if duel.sides[side].is_team {
            path.extend(["members", &duelist.key]);
        }
        Some(Seat { duelist, sheet: duelist.sheet.as_ref()?, path, best: duelist.assignment })
    });
    seats.collect()
}

/// The winner of heats on the same dice. The first of the field holds the title: it runs in every heat, and must be beaten.
fn race(
    mut field: Vec<Assignment>,
    duels: u64,
    driver: &Driver,
    wins: impl Fn(&Assignment, u64) -> Result<u64> + Sync,
) -> Result<Assignment> {
    let (holder, mut winner) = (field[0], field[0]);
    for duels in HEATS.map(|part| duels.div_ceil(part)) {
        driver.progress.expect(duels * field.len() as u64);
        let won = each(field.iter().collect(), |assignment| wins(assignment, duels))?;
        let mut rivals: Vec<(u64, Assignment)> = won.iter().copied().zip(field).skip(1).collect();
        rivals.sort_by_key(|(won, _)| Reverse(*won));
        rivals.truncate(FINALISTS.max(rivals.len() / 4));
        winner = rivals.first().filter(|(most, _)| *most > won[0] + duels / LEAST_GAIN).map_or(holder, |it| it.1);
        field = [holder].into_iter().chain(rivals.into_iter().map(|(_, rival)| rival)).collect();
    }
    Ok(winner)
}

fn verdict(name: &str, is_changed: bool, [now, found, gain]: [Estimate; 3]) -> String {
    if !is_changed {
        return format!("Nothing was found that beats the present assignment, with which {name} wins {}.", rate(now));
    }
    format!(
        "With the assignment below {name} wins {}, against {} now: {} points (95% interval {}). The gain is {}.",
        rate(found),
        rate(now),
        points(gain),
        points_interval(gain),
        if gain.low > 0.0 { "confirmed" } else { "not confirmed" }
    )
}

fn toml_key(key: &str) -> String {
    let is_bare = key.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    if is_bare { key.into() } else { serde_json::Value::from(key).to_string() }
}
