//! Exact win rates under the sides' policies: probability is spread forward a step at a time.
//!
//! Only two steps' positions are held at once. Those too unlikely for the limits are dropped, and since their
//! probability could have gone to anyone, it is the width of the bounds.

use super::{EXACT, Limits, Rates, Seats};
use crate::learn::{Learnt, score};
use crate::numbering::Numbering;
use crate::search::{PASSES_A_STATE, Walker};
use crate::state::{Noted, Position};
use rayon::prelude::*;
use retort_engine::driver::Driver;
use retort_engine::game::{Next, Outcome};
use retort_language::Result;

/// Positions go through a step in batches of this many, and so many batches at once. Results depend on both.
const BATCH: usize = 1_024;
const BATCHES: usize = 8;
/// Each trial run follows positions this much lighter than the last did.
const FINER: f64 = 16.0;
/// Inside a step, positions are followed down to this share of the floor, for many merge again at its end.
const INSIDE: f64 = 1.0 / 32.0;

/// Tries ever lower floors on a position's probability, and keeps the tightest bounds.
pub(super) fn spread(starts: &[Position], learnt: &Learnt, limits: Limits, driver: &Driver) -> Result<Rates> {
    let run = Spreading { starts, learnt, memory: limits.bytes, driver };
    let (mut best, mut floor, mut spent, mut before) = (run.nothing(), 1.0 / FINER, 0, 1);
    best.lost = 1.0;
    loop {
        let found = run.down_to(floor, limits.states - spent)?;
        let (cost, growth) = (found.states.max(1), (found.states as f64 / before as f64).max(1.0));
        (spent, before) = (limits.states.min(spent + cost), cost);
        if found.lost < best.lost {
            best = found;
        }
        // The last run is to use most of what is left, so each step down is judged by how the work has grown.
        let room = (limits.states - spent) as f64 / cost as f64;
        let (mut finer, mut expected) = (FINER, growth.max(1.5));
        if growth < 2.0 && room > 64.0 {
            finer *= FINER * FINER;
        } else if expected * 4.0 > room {
            let (notch, notch_growth) = (FINER.sqrt().sqrt().sqrt(), expected.sqrt().sqrt().sqrt());
            (finer, expected) = (1.0, 1.0);
            while expected * notch_growth < room {
                (finer, expected) = (finer * notch, expected * notch_growth);
            }
        }
        floor /= finer;
        if best.lost <= EXACT / 100.0 || finer == 1.0 || floor < EXACT * EXACT * EXACT {
            let drawn = best.wins.pop().unwrap_or(0.0);
            let bounds = |more: f64| {
                best.wins.iter().map(|win| [0.0, best.lost].map(|lost| (win + more + lost).min(1.0))).collect()
            };
            return Ok(Rates {
                wins: bounds(0.0),
                scores: bounds(drawn * score(Outcome::Tie, 0, starts[0].outline().sides.len())),
                states: spent,
            });
        }
    }
}

struct Spreading<'a> {
    starts: &'a [Position],
    learnt: &'a Learnt,
    memory: usize,
    driver: &'a Driver,
}

/// Where the probability has gone.
struct Found {
    /// By side, and last the ties and the unfinished.
    wins: Vec<f64>,
    lost: f64,
    states: u64,
}

/// Positions, each with its probability.
#[derive(Default)]
struct Distribution {
    table: Numbering,
    masses: Vec<f64>,
}

impl Distribution {
    fn number(&mut self, key: &[u8]) -> usize {
        let number = self.table.number(key);
        self.masses.resize(self.table.len(), 0.0);
        number
    }

    fn add(&mut self, key: &[u8], mass: f64) {
        let number = self.number(key);
        self.masses[number] += mass;
    }

    fn bytes(&self) -> usize {
        self.table.bytes(size_of::<f64>() + size_of::<u32>())
    }

    /// Drops the lighter half, and gives its probability.
    fn thin(&mut self) -> f64 {
        let (all, mut lost) = (std::mem::take(self), 0.0);
        let middle = *all.masses.clone().select_nth_unstable_by(all.masses.len() / 2, f64::total_cmp).1;
        for (number, &mass) in all.masses.iter().enumerate() {
            if mass > middle { self.add(all.table.key(number), mass) } else { lost += mass }
        }
        lost
    }
}

#[derive(Clone, Copy)]
enum Place {
    Inside(u32),
    NextStep(u32),
    Won(u8),
}

impl Spreading<'_> {
    fn nothing(&self) -> Found {
        Found { wins: vec![0.0; self.starts[0].outline().sides.len() + 1], lost: 0.0, states: 0 }
    }

    /// One run, which drops every position that starts a step lighter than `floor`.
    fn down_to(&self, floor: f64, limit: u64) -> Result<Found> {
        let (mut found, mut before, starts) = (self.nothing(), Distribution::default(), self.starts);
        let nobody = Learnt::default();
        let mut walker = Walker::new(self.starts[0].outline(), &nobody, Seats::NONE);
        for start in starts {
            before.add(walker.pack(start), 1.0 / starts.len() as f64);
        }
        while !before.masses.is_empty() {
            let is_heavy = |number: &u32| before.masses[*number as usize] >= floor;
            let mut heavy: Vec<u32> = (0..before.masses.len() as u32).filter(is_heavy).collect();
            found.lost += before.masses.iter().filter(|mass| **mass < floor).sum::<f64>();
            // Neighbours in this order share much of what can follow them.
            heavy.par_sort_unstable_by_key(|number| before.table.key(*number as usize));
            let mut next = Distribution::default();
            for group in heavy.chunks(BATCH * BATCHES) {
                let share = limit.saturating_sub(found.states) / group.len().div_ceil(BATCH) as u64;
                let through_step = |batch| self.through_step(&before, batch, floor * INSIDE, share);
                for (part, reached) in group.par_chunks(BATCH).map(through_step).collect::<Vec<_>>() {
                    found.wins.iter_mut().zip(part.wins).for_each(|(all, more)| *all += more);
                    (found.lost, found.states) = (found.lost + part.lost, found.states + part.states);
                    self.driver.progress.did(part.states);
                    for (number, mass) in reached.masses.iter().enumerate() {
                        next.add(reached.table.key(number), *mass);
                    }
                    if next.bytes() > self.memory / 4 {
                        found.lost += next.thin();
                    }
                }
                self.driver.go_on()?;
            }
            before = next;
        }
        Ok(found)
    }

    /// Takes a batch to the end of its step. A position's ways on are worked out once, however often it is reached.
    fn through_step(&self, before: &Distribution, batch: &[u32], floor: f64, limit: u64) -> (Found, Distribution) {
        let (mut found, mut inside, mut reached) = (self.nothing(), Distribution::default(), Distribution::default());
        let mut walker = Walker::new(self.starts[0].outline(), self.learnt, Seats::NONE);
        let (mut from, mut to, mut passes) = (self.starts[0].clone(), self.starts[0].clone(), 0);
        let (mut ways, mut ways_of) = (Vec::<(Place, f64)>::new(), Vec::<Option<(u32, u32)>>::new());
        batch.iter().for_each(|number| inside.add(before.table.key(*number as usize), before.masses[*number as usize]));
        let mut waiting: std::collections::VecDeque<u32> = (0..batch.len() as u32).collect();
        while let Some(number) = waiting.pop_front().map(|number| number as usize) {
            if walker.states + passes / PASSES_A_STATE >= limit || self.driver.is_stopped() {
                break;
            }
            ways_of.resize(inside.masses.len(), None);
            if ways_of[number].is_none() {
                let bytes = inside.bytes() + reached.bytes() + size_of_val(&ways[..]) + size_of_val(&ways_of[..]);
                if bytes > self.memory / 4 / BATCHES {
                    continue;
                }
                from.unpack(inside.table.key(number));
                let first = ways.len() as u32;
                let mut add_way = |walker: &mut Walker, to: &Position, chance, noted: Noted| {
                    let place = match to.next() {
                        Next::End(Outcome::Failure) => None,
                        Next::End(outcome) => Some(Place::Won(outcome.winner().unwrap_or(found.wins.len() - 1) as u8)),
                        _ if noted.has_stepped => Some(Place::NextStep(reached.number(walker.pack(to)) as u32)),
                        _ => Some(Place::Inside(inside.number(walker.pack(to)) as u32)),
                    };
                    ways.extend(place.map(|place| (place, chance)));
                };
                match from.next() {
                    Next::End(_) => add_way(&mut walker, &from, 1.0, Noted::default()),
                    _ => walker.each_way(&from, &mut to, add_way),
                }
                ways_of[number] = Some((first, ways.len() as u32));
            }
            let (mass, (first, end)) =
                (std::mem::take(&mut inside.masses[number]), ways_of[number].unwrap_or_default());
            passes += u64::from(end - first) + 1;
            for &(place, chance) in &ways[first as usize..end as usize] {
                match place {
                    Place::Won(side) => found.wins[usize::from(side)] += mass * chance,
                    Place::NextStep(number) => reached.masses[number as usize] += mass * chance,
                    Place::Inside(number) => {
                        let is_known = ways_of.get(number as usize).is_some_and(Option::is_some);
                        let (least, its) =
                            (if is_known { floor * INSIDE } else { floor }, &mut inside.masses[number as usize]);
                        let was_waiting = *its >= least;
                        *its += mass * chance;
                        if !was_waiting && *its >= least {
                            waiting.push_back(number);
                        }
                    }
                }
            }
        }
        (found.lost, found.states) = (inside.masses.iter().sum(), walker.states + passes / PASSES_A_STATE);
        (found, reached)
    }
}
