//! `retort assign`: the search for the assignment of skills that wins most.

use crate::read::{Assignment, Duelist, NO_SKILL, Sheet};
use crate::rules::Duel;
use retort_language::keys::Setting;
use retort_language::script::MEASURED;
use retort_language::{Error, Result, sort_by_key};
use retort_play::experiment::each;
use retort_play::levers::setting;
use retort_play::{Proposal, Slot, Variants};
use std::cmp::Reverse;
use std::collections::BTreeSet;
use toml_writer::ToTomlKey;

/// A sheet with no more assignments than this has them all tried. A larger one is improved a change at a time.
const TRY_ALL: usize = 400;
/// Each heat of a race plays the confirming count divided by this, and the best quarter go on.
const HEATS: [u64; 3] = [512, 128, 32];
const FINALISTS: usize = 4;
/// A change must gain one win in this many duels, so that the search does not chase noise.
const LEAST_GAIN: u64 = 1_000;
const MAX_PASSES: usize = 25;
/// `skilled` must learn each assignment anew, so a script stands in for it in the heats, and it plays only a final.
const SKILLED_HEAT: u64 = 8;
const SKILLED_LEAST_GAIN: u64 = 200;
const SKILLED_PASSES: usize = 4;

/// A duelist with a sheet, and the assignment that is ahead so far.
struct Seat<'a> {
    duelist: &'a Duelist,
    sheet: &'a Sheet,
    /// Her keys in the scenario.
    path: Vec<&'a str>,
    best: Assignment,
}

impl Duel {
    /// Each side is searched against the others as they are written.
    pub fn search_assignments(&self, variants: &dyn Variants, named: Option<usize>) -> Result<Vec<Proposal>> {
        let is_wanted = |side: &usize| named.is_none_or(|named| named == *side) && !seats(self, *side).is_empty();
        let sides: Vec<usize> = (0..self.sides.len()).filter(is_wanted).collect();
        if let Some(who) = named.filter(|_| sides.is_empty()).map(|side| self.name(side)) {
            return Err(Error::bad_input(format!("{who} has no sheet, so there are no skills to assign"))
                .help("give a duelist `ranks` in place of `tactics`; `retort new sheets` writes an example"));
        }
        let propose = |side: usize| {
            let mut seats = seats(self, side);
            Ok(Proposal {
                side,
                raced: self.improve(side, &mut seats, variants)?,
                is_changed: seats.iter().any(|seat| seat.best != seat.duelist.assignment),
                settings: self.best_settings(&seats),
                slots: seats.iter().flat_map(|seat| self.slots(seat)).collect(),
                toml: Vec::from_iter(seats.iter().map(|seat| self.lines_to_paste(seat))).join("\n\n"),
            })
        };
        sides.into_iter().map(propose).collect()
    }

    /// Gives each seat in turn her best change, until none has one. Says how many assignments were raced.
    fn improve(&self, side: usize, seats: &mut [Seat], variants: &dyn Variants) -> Result<usize> {
        let (mut raced, mut unchanged) = (0, 0);
        let skilled = self.outline.sides.iter().filter(|side| side.is_skilled);
        let stand_ins = Vec::from_iter(skilled.map(|side| setting(&["sides", &side.key, "policy"], MEASURED)));
        let passes = if stand_ins.is_empty() { MAX_PASSES } else { SKILLED_PASSES };
        for turn in (0..seats.len()).cycle().take(passes * seats.len()) {
            let Seat { sheet, best, .. } = seats[turn];
            let all = sheet.all_assignments(TRY_ALL);
            let is_whole = all.is_some();
            let mut field = [vec![best], all.unwrap_or_else(|| sheet.neighbours(&best))].concat();
            let mut seen = BTreeSet::new();
            field.retain(|assignment| seen.insert(sheet.numbers(assignment)));
            raced += field.len();
            let so_far = variants.starting_from(&self.best_settings(seats))?;
            let race = |variants: &dyn Variants, field, heats: &[u64], least_gain| {
                let wins = |it: &Assignment, duels| variants.wins(&[self.setting(&seats[turn], it)], side, duels);
                race(field, heats, least_gain, variants, wins)
            };
            let (mut winner, mut finalists) = race(&*so_far.starting_from(&stand_ins)?, field, &HEATS, LEAST_GAIN)?;
            if !stand_ins.is_empty() {
                finalists.truncate(1 + FINALISTS);
                finalists.extend(Some(sheet.by_rule_of_thumb(&self.tactics)).filter(|it| !finalists.contains(it)));
                winner = race(&*so_far, finalists, &[SKILLED_HEAT], SKILLED_LEAST_GAIN)?.0;
            }
            seats[turn].best = winner;
            unchanged = if seats[turn].best == best { unchanged + 1 } else { usize::from(is_whole) };
            if unchanged == seats.len() {
                break;
            }
        }
        Ok(raced)
    }

    fn best_settings(&self, seats: &[Seat]) -> Vec<Setting> {
        seats.iter().map(|seat| self.setting(seat, &seat.best)).collect()
    }

    /// It names every tactic, so that nothing shows through from a sheet's own file.
    fn setting(&self, seat: &Seat, assignment: &Assignment) -> Setting {
        let pairs: Vec<String> = self.tactics.all().map(|tactic| self.pair(seat, assignment, tactic)).collect();
        setting(&[&seat.path[..], &["assign"]].concat(), format!("{{ {} }}", pairs.join(", ")))
    }

    fn pair(&self, seat: &Seat, assignment: &Assignment, tactic: usize) -> String {
        let skill = assignment[tactic].map_or(NO_SKILL, |skill| seat.sheet.skills[skill].name.as_str());
        format!("{} = {}", self.tactics.names[tactic].to_toml_key(), toml::Value::from(skill))
    }

    fn lines_to_paste(&self, seat: &Seat) -> String {
        let is_said = |tactic: &usize| seat.best[*tactic].or(seat.sheet.by_hand.and_then(|it| it[*tactic])).is_some();
        let lines =
            self.tactics.all().filter(is_said).map(|it| format!("\nassign.{}", self.pair(seat, &seat.best, it)));
        let table = Vec::from_iter(seat.path.iter().map(|key| key.to_toml_key())).join(".");
        format!("# under [{table}]{}", String::from_iter(lines))
    }

    fn slots(&self, Seat { duelist, sheet, best, .. }: &Seat) -> Vec<Slot> {
        let numbers = sheet.numbers(best);
        let slots = self.tactics.all().map(|tactic| Slot {
            member: duelist.key.clone(),
            name: duelist.name.clone(),
            tactic: self.tactics.names[tactic].clone(),
            found: (best[tactic].zip(numbers[tactic]))
                .map(|(skill, (bonus, edges))| (sheet.skills[skill].name.to_string(), bonus, edges)),
            now: duelist.skill_on(tactic).map(|skill| skill.name.to_string()),
        });
        slots.filter(|slot| slot.found.is_some() || slot.now.is_some()).collect()
    }
}

fn seats(duel: &Duel, side: usize) -> Vec<Seat<'_>> {
    let seats = duel.duelists(side).filter_map(|(member, _)| {
        let duelist = &*duel.members[member].duelist;
        let sheet = duelist.sheet.as_ref()?;
        Some(Seat { duelist, sheet, path: duel.path_of(side, duelist), best: duelist.assignment })
    });
    seats.collect()
}

/// The winner of heats on the same dice, and the last field. The first of it holds the title, and must be beaten.
fn race(
    mut field: Vec<Assignment>,
    heats: &[u64],
    least_gain: u64,
    variants: &dyn Variants,
    wins: impl Fn(&Assignment, u64) -> Result<u64> + Sync,
) -> Result<(Assignment, Vec<Assignment>)> {
    let (holder, mut winner) = (field[0], field[0]);
    for part in heats {
        let duels = variants.plan_heat(field.len(), *part);
        let won = each(field.iter().collect(), |assignment| wins(assignment, duels))?;
        let mut rivals: Vec<(u64, Assignment)> = won.iter().copied().zip(field).skip(1).collect();
        sort_by_key(&mut rivals, |(won, _)| Reverse(*won));
        rivals.truncate(FINALISTS.max(rivals.len() / 4));
        winner = rivals.first().filter(|(most, _)| *most > won[0] + duels / least_gain).map_or(holder, |it| it.1);
        field = [holder].into_iter().chain(rivals.into_iter().map(|(_, rival)| rival)).collect();
    }
    Ok((winner, field))
}
