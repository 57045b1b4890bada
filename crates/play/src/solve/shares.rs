//! The exact share of each ending, and the mean length: probability is passed forward until it has all ended.

use super::{EXACT, Limits};
use crate::learn::Seats;
use crate::numbering::Numbering;
use crate::search::{PASSES_A_STATE, Walker};
use crate::seated::Seated;
use crate::state::{Move, Noted, Position};
use retort_engine::driver::Driver;
use retort_engine::game::{Next, Outcome, Outline};
use retort_language::Result;
use std::collections::VecDeque;
use std::ops::Range;

/// Less probability than this is left where it is.
const NEGLIGIBLE: f64 = 1e-18;

pub struct Shares {
    pub endings: Vec<Share>,
    pub mean_length: f64,
}

#[derive(Clone, Copy)]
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

type Best<'a> = dyn FnMut(&Position, usize) -> Vec<(Move, f64)> + 'a;

pub(super) struct Follower<'a> {
    pub starts: &'a [Position],
    pub walker: Walker<'a>,
    /// Gives the best mix of moves for a side whose decisions are left open.
    pub best: &'a mut Best<'a>,
    pub limits: Limits,
    pub driver: &'a Driver,
}

/// The positions met so far, and the ways between them.
#[derive(Default)]
struct Chain {
    table: Numbering,
    ways: Vec<Way>,
    /// By position, its ways, once they are worked out.
    ways_of: Vec<Option<(u32, u32)>>,
    endings: Vec<Share>,
}

impl Seated {
    /// The share of each ending when every side follows its policy, if that can be exact within the limits.
    pub fn shares(&self, limits: Limits, driver: &Driver) -> Result<Option<Shares>> {
        let learnt = self.learnt(Seats::NONE, driver)?;
        let walker = Walker::new(self.outline(), &learnt, Seats::NONE);
        let best = &mut |_: &_, _| unreachable!("no side's decisions are left open");
        Follower { starts: &self.starts, walker, best, limits, driver }.shares()
    }
}

impl Follower<'_> {
    /// It is `None` if it cannot be exact within the limits.
    pub fn shares(mut self) -> Result<Option<Shares>> {
        // Steps that play alike are one, unless the limit on steps turns out to matter.
        if let Some(steps) = self.starts[0].alike_steps() {
            self.walker.last_step = steps.start;
            if let Some(shares) = self.follow(steps.end - 1)? {
                return Ok(Some(shares));
            }
        }
        self.walker.last_step = i32::MAX;
        self.follow(i32::MAX)
    }

    fn follow(&mut self, steps: i32) -> Result<Option<Shares>> {
        let (starts, limits, mut chain) = (self.starts, self.limits, Chain::default());
        let (mut mean_length, mut passes) = (0.0, 0);
        let (mut spare, mut masses, mut queue) = ([starts[0].clone(), starts[0].clone()], Vec::new(), VecDeque::new());
        let number = |start| (chain.table.number(self.walker.pack(start)) as u32, 1.0 / starts.len() as f64);
        let mut next_step: Vec<(u32, f64)> = starts.iter().map(number).collect();
        for _ in 0..steps {
            masses.resize(chain.table.len(), 0.0);
            next_step.drain(..).for_each(|(number, mass)| add(&mut masses, &mut queue, number, mass));
            let mut later = vec![0.0; masses.len()];
            while let Some(number) = queue.pop_front() {
                let bytes = chain.table.bytes(32) + size_of_val(&chain.ways[..]);
                if self.walker.states + passes / PASSES_A_STATE > limits.states || bytes > limits.bytes {
                    return Ok(None);
                }
                self.driver.go_on()?;
                let ways = self.ways_from(&mut chain, number as usize, &mut spare);
                let mass = std::mem::take(&mut masses[number as usize]);
                masses.resize(chain.table.len(), 0.0);
                later.resize(chain.table.len(), 0.0);
                passes += ways.len() as u64 + 1;
                for Way { to, is_end, steps, chance } in &chain.ways[ways] {
                    mean_length += mass * chance * f64::from(*steps);
                    match (is_end, steps) {
                        (true, _) => chain.endings[*to as usize].share += mass * chance,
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
        chain.endings.retain(|it| it.share > 0.0);
        let shares = Shares { endings: chain.endings, mean_length };
        Ok((shares.of(|_| true) > 1.0 - EXACT).then_some(shares))
    }

    fn ways_from(&mut self, chain: &mut Chain, number: usize, [from, to]: &mut [Position; 2]) -> Range<usize> {
        let (Self { walker, best, .. }, Chain { table, ways, ways_of, endings }) = (self, chain);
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
