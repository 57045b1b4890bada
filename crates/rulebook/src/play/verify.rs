//! Looks for mistakes that show only in play, by trying every move and every fall of the dice.
//!
//! Where there are too many positions for that, it tries the earliest and then plays at random. A mistake that it
//! misses ends the contest as unfinished, and is counted.

use super::{Position, Scene};
use crate::program::{Counted, LAPS, Op, STEP};
use retort_engine::dice::{Dice, Seed, Seeded};
use retort_engine::game::{Game, Next, Outcome};
use retort_language::{Error, Result};
use retort_play::state::Noted;
use rustc_hash::FxHashMap;

/// The instructions that may be spent on the search, and then on random play.
const SEARCH: usize = 2_000_000;
const PLAY: usize = 300_000;
/// Keeping a position costs about as much as so many instructions, and one for each of its slots.
const KEEPING: usize = 8;

#[derive(Default)]
struct Search {
    numbers: FxHashMap<Vec<i32>, usize>,
    positions: Vec<Position>,
    /// By position, those that lead to it within a step.
    before: Vec<Vec<u32>>,
    /// The positions that can end a step.
    get_on: Vec<u32>,
    has_ending: bool,
    work: usize,
    key: Vec<i32>,
}

impl Scene {
    /// Searches breadth first. Then it goes back from each position that can end a step, or was not searched: any that
    /// this does not reach is in a loop with no way out.
    pub(super) fn verify(&self) -> Result<()> {
        let (mut search, mut searched) = (Search::default(), 0);
        self.starts().iter_mut().for_each(|start| _ = self.number(&mut search, start));
        while searched < search.positions.len() && search.work < SEARCH {
            self.expand(&mut search, searched)?;
            searched += 1;
        }
        let (is_complete, mut is_trapped) = (searched == search.positions.len(), vec![true; search.positions.len()]);
        search.get_on.extend(searched as u32..search.positions.len() as u32);
        while let Some(number) = search.get_on.pop() {
            if std::mem::take(&mut is_trapped[number as usize]) {
                search.get_on.append(&mut search.before[number as usize]);
            }
        }
        if let Some(trapped) = is_trapped.iter().rposition(|is_trapped| *is_trapped) {
            let cause = "this line is in a loop that has no end, whatever is rolled or chosen";
            return Err(self.mistake(cause, "give it a way out, such as `break`", &search.positions[trapped]));
        }
        let is_ending = |op: &Op| matches!(op, Op::End(ending) if ending.outcome != Outcome::Unfinished);
        if !search.has_ending && (is_complete || !self.program.ops.iter().any(is_ending)) {
            let at = self.program.ops.iter().position(is_ending).unwrap_or(self.program.ops.len() - 1);
            let error =
                self.program.places[at].error("play has no end: no rolls or choices lead to a `win`, `lose` or `tie`");
            return Err(error.help("see that the state's bounds let its condition hold"));
        }
        // Unlikely falls come up as often as any at random, so a loop that goes on long may still have an end.
        let mut check = |at: &Position| if at.slots[LAPS] <= crate::limits::LAPS { self.check(at) } else { Ok(()) };
        if is_complete { Ok(()) } else { self.play_at_random(&mut check) }
    }

    fn mistake(&self, cause: &str, cure: &str, position: &Position) -> Error {
        let help = format!("{cure}. It comes up here: {}", self.describe(position));
        self.program.places[position.at].error(cause).help(help)
    }

    fn check(&self, position: &Position) -> Result<()> {
        let is_waiting =
            |slot: &usize| position.slots[*slot] > 0 && self.program.live[position.at].contains(&(*slot as u16));
        if matches!(self.op(position), Op::Choose(it) if it.secret_from.is_none_or(|first| first == position.at))
            && self.program.scripts.iter().any(is_waiting)
        {
            let cause =
                "this decision comes while secret scripts are half played, so best play would see what is left of them";
            return Err(self.mistake(cause, "make it a rule with no choice, or put it between scripts", position));
        }
        match self.counter(position).map(|counter| &self.program.counted[counter]) {
            Some(Counted::Fault { cause, cure, .. }) => Err(self.mistake(cause, cure, position)),
            _ => Ok(()),
        }
    }

    /// The counts of laps and steps are left out, so that a loop comes back to the same position.
    fn number(&self, search: &mut Search, position: &mut Position) -> usize {
        position.slots[LAPS] = 0;
        position.slots[STEP] *= i32::from(self.program.reads_step);
        search.key.clear();
        self.pack(position, &mut |number| search.key.push(number));
        search.numbers.get(&search.key).copied().unwrap_or_else(|| {
            search.numbers.insert(search.key.clone(), search.positions.len());
            search.positions.push(position.clone());
            search.before.push(Vec::new());
            search.positions.len() - 1
        })
    }

    /// How many ways lead on from a position. At a decision, they are the legal moves, which go into `moves`.
    fn ways(&self, position: &Position, moves: &mut Vec<usize>) -> usize {
        match self.op(position) {
            Op::Roll(roll) => roll.falls[position.value(&roll.which) as usize].len(),
            Op::Choose(_) => {
                moves.clear();
                self.moves(position, moves);
                moves.len()
            }
            _ => 1,
        }
    }

    fn go(&self, position: &mut Position, way: usize, moves: &[usize]) {
        match self.op(position) {
            Op::Roll(roll) => position.take(roll, roll.falls[position.value(&roll.which) as usize].row(way)),
            Op::Choose(decision) => position.at = decision.moves[moves[way]].to,
            _ => position.at += 1,
        }
    }

    /// Numbers each position that one leads to, and notes the way back.
    fn expand(&self, search: &mut Search, number: usize) -> Result<()> {
        let (from, mut moves) = (search.positions[number].clone(), Vec::new());
        let mut to = from.clone();
        for way in 0..self.ways(&from, &mut moves) {
            to.clone_from(&from);
            self.go(&mut to, way, &moves);
            let mut noted = Noted::default();
            search.work += self.settle(&mut to, &mut noted) + KEEPING + to.slots.len() / 8;
            self.check(&to)?;
            if (noted.has_stepped || search.work >= SEARCH) && search.get_on.last() != Some(&(number as u32)) {
                search.get_on.push(number as u32);
            }
            if let Next::End(outcome) = self.next(&to) {
                search.has_ending |= outcome != Outcome::Unfinished;
            } else {
                let reached = self.number(search, &mut to);
                let before = &mut search.before[reached];
                before.extend((before.last() != Some(&(number as u32))).then_some(number as u32));
            }
            if search.work >= SEARCH && search.positions.len() > number + 1 {
                break;
            }
        }
        Ok(())
    }

    /// Hands over each position that comes up.
    pub(super) fn play_at_random(&self, each: &mut dyn FnMut(&Position) -> Result<()>) -> Result<()> {
        let (starts, mut moves, mut work, mut duel) = (self.starts(), Vec::new(), 0, 0);
        while work < PLAY {
            let (mut position, mut dice) =
                (starts[duel % starts.len()].clone(), Seeded::new(Seed::new(0), duel as u64));
            while work < PLAY && !matches!(self.op(&position), Op::End(_)) {
                let ways = self.ways(&position, &mut moves);
                let way = if let Op::Begin = self.op(&position) { 0 } else { dice.pick(0, ways) };
                self.go(&mut position, way, &moves);
                work += self.settle(&mut position, &mut ()) + moves.len();
                each(&position)?;
            }
            duel += 1;
        }
        Ok(())
    }
}
