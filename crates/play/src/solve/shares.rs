//! The exact share of each ending, and the mean length: probability is passed forward until it has all ended.

use super::{EXACT, Limits};
use crate::numbering::Numbering;
use crate::search::Walker;
use crate::state::{Move, Noted, Position};
use retort_engine::driver::Driver;
use retort_engine::game::{Next, Outcome, Outline};
use retort_language::Result;
use serde::Serialize;
use std::collections::VecDeque;

/// Less probability than this is left where it is.
const NEGLIGIBLE: f64 = 1e-18;
/// Passing probability along a known way takes this much less time than a state.
const PASSES_A_STATE: u64 = 256;

#[derive(Clone, Serialize)]
pub struct Shares {
    pub endings: Vec<Share>,
    pub mean_length: f64,
}

#[derive(Clone, Copy, Serialize)]
pub struct Share {
    pub outcome: Outcome,
    /// A place among the outline's grades.
    pub grade: Option<usize>,
    pub share: f64,
}

impl Shares {
    pub fn of(&self, wanted: impl Fn(Outcome) -> bool) -> f64 {
        self.endings.iter().filter(|it| wanted(it.outcome)).fold(0.0, |all, it| all + it.share)
    }

    /// An end that has no grade counts as the lowest.
    pub fn mean_grade(&self, outline: &Outline) -> Option<f64> {
        let [lowest, _] = outline.grade_range()?;
        let value = |it: &Share| it.grade.and_then(|grade| outline.grades[grade].value).unwrap_or(lowest);
        Some(self.endings.iter().map(|it| it.share * f64::from(value(it))).sum())
    }
}

#[derive(Clone, Copy)]
struct Way {
    /// A position's number, or an ending's.
    to: u32,
    is_end: bool,
    steps: u32,
    chance: f64,
}

/// Gives the best mix of moves for a side whose decisions are left open.
pub(super) type Best<'a> = &'a mut dyn FnMut(&Position, usize) -> Vec<(Move, f64)>;

struct Chain<'a, 'w> {
    walker: &'a mut Walker<'w>,
    table: Numbering,
    ways: Vec<Way>,
    /// By position, its ways, once they are worked out.
    ways_of: Vec<Option<(u32, u32)>>,
    endings: Vec<Share>,
}

/// It is `None` if it cannot be exact within the limits.
pub(super) fn shares(
    starts: &[Position],
    walker: &mut Walker,
    best: Best,
    limits: Limits,
    driver: &Driver,
) -> Result<Option<Shares>> {
    // Steps that play alike are one, unless the limit on steps turns out to matter.
    let alike = starts[0].alike_steps();
    for (last_step, steps) in alike.map(|steps| (steps.start, steps.end - 1)).into_iter().chain([(i32::MAX, i32::MAX)])
    {
        walker.last_step = last_step;
        let (table, ways, ways_of, endings) = Default::default();
        if let Some(shares) =
            (Chain { walker, table, ways, ways_of, endings }).follow(starts, steps, best, limits, driver)?
        {
            return Ok(Some(shares));
        }
    }
    Ok(None)
}

impl Chain<'_, '_> {
    fn follow(
        mut self,
        starts: &[Position],
        steps: i32,
        best: Best,
        limits: Limits,
        driver: &Driver,
    ) -> Result<Option<Shares>> {
        let (mut mean_length, mut passes) = (0.0, 0);
        let (mut spare, mut masses, mut queue) = ([starts[0].clone(), starts[0].clone()], Vec::new(), VecDeque::new());
        let number = |start| (self.table.number(self.walker.pack(start)) as u32, 1.0 / starts.len() as f64);
        let mut next_step: Vec<(u32, f64)> = starts.iter().map(number).collect();
        for _ in 0..steps {
            masses.resize(self.table.len(), 0.0);
            next_step.drain(..).for_each(|(number, mass)| add(&mut masses, &mut queue, number, mass));
            let mut later = vec![0.0; masses.len()];
            while let Some(number) = queue.pop_front() {
                let bytes = self.table.bytes(32) + size_of_val(&self.ways[..]);
                if self.walker.states + passes / PASSES_A_STATE > limits.states || bytes > limits.bytes {
                    return Ok(None);
                }
                driver.go_on()?;
                let (ways, mass) =
                    (self.ways_from(number as usize, &mut spare, best), std::mem::take(&mut masses[number as usize]));
                masses.resize(self.table.len(), 0.0);
                later.resize(self.table.len(), 0.0);
                passes += ways.len() as u64 + 1;
                for Way { to, is_end, steps, chance } in &self.ways[ways] {
                    mean_length += mass * chance * f64::from(*steps);
                    match (is_end, steps) {
                        (true, _) => self.endings[*to as usize].share += mass * chance,
                        (_, 0) => add(&mut masses, &mut queue, *to, mass * chance),
                        _ => later[*to as usize] += mass * chance,
                    }
                }
            }
            passes += later.len() as u64;
            next_step.extend((0..).zip(later).filter(|(_, mass)| *mass > 0.0));
            if next_step.iter().map(|(_, mass)| mass).sum::<f64>() < EXACT / 1e4 {
                break;
            }
        }
        self.endings.retain(|it| it.share > 0.0);
        let shares = Shares { endings: self.endings, mean_length };
        Ok((shares.of(|_| true) > 1.0 - EXACT).then_some(shares))
    }

    fn ways_from(&mut self, number: usize, [from, to]: &mut [Position; 2], best: Best) -> std::ops::Range<usize> {
        let Self { walker, table, ways, ways_of, endings } = self;
        ways_of.resize(table.len(), None);
        let (first, end) = *ways_of[number].get_or_insert_with(|| {
            let first = ways.len() as u32;
            from.unpack(table.key(number));
            let mut add_way = |walker: &mut Walker, to: &Position, chance, Noted { steps, .. }| {
                let (to, is_end) = if let Next::End(outcome) = to.next() {
                    let grade = to.grade();
                    let known = endings.iter().position(|it| (it.outcome, it.grade) == (outcome, grade));
                    endings.extend(known.is_none().then_some(Share { outcome, grade, share: 0.0 }));
                    (known.unwrap_or(endings.len() - 1), true)
                } else {
                    (table.number(walker.pack(to)), false)
                };
                ways.push(Way { to: to as u32, is_end, steps, chance });
            };
            match from.next() {
                Next::End(_) => add_way(walker, from, 1.0, Noted::default()),
                Next::Decision(side) if walker.optimal.has(side) => {
                    walker.states += 1;
                    for (chosen, chance) in best(from, side) {
                        let noted = to.follow_move(&**from, chosen);
                        add_way(walker, to, chance, noted);
                    }
                }
                _ => walker.each_way(from, to, add_way),
            }
            (first, ways.len() as u32)
        });
        first as usize..end as usize
    }
}

fn add(masses: &mut [f64], queue: &mut VecDeque<u32>, number: u32, mass: f64) {
    let its = &mut masses[number as usize];
    queue.extend((*its < NEGLIGIBLE && *its + mass >= NEGLIGIBLE).then_some(number));
    *its += mass;
}
