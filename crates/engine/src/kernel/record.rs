//! Counts the steps and ends of lanes in plain tables, which go into the tally once a block.

use crate::block::Block;
use crate::game::Outcome;
use crate::lanes::{Lanes, Log, MAX_LANES, Mask, vectorized};
use crate::stats::{Ending, Tally};
use std::ops::Range;

/// Sides share a table while their standings together have no more values than this, so one increment serves them all.
const SHARED_VALUES: usize = 1_024;
/// A larger table is too thinly filled to be worth going through, so what lies past this is tallied singly.
const MAX_CELLS: usize = 1 << 17;

pub struct Record<V: Lanes> {
    simd: V::Simd,
    steps: Log<V>,
    /// By side: its standing after each of those steps, and how many values that can have.
    standings: Vec<Log<V>>,
    values: Vec<usize>,
    curves: Vec<Curve>,
    cells: Vec<u32>,
    /// An end is filed under two numbers, which can have so many values. They are the standings of two sides, or else,
    /// `by_survivor`, the only side that has anything left and how much.
    end_values: [usize; 2],
    by_survivor: bool,
    /// By way of ending, then step, then those two numbers: how many duels, and the first one's place in the block.
    ends: Vec<Vec<(u32, u32)>>,
}

/// Counts by step, and then by the standing of each of some sides.
struct Curve {
    sides: Range<usize>,
    counts: Vec<u32>,
}

impl<V: Lanes> Record<V> {
    pub fn new(simd: V::Simd, max_standings: &[i32], block: &Block) -> Self {
        let values = Vec::from_iter(max_standings.iter().map(|max| *max.min(&V::MAX) as usize + 1));
        let mut curves: Vec<Curve> = Vec::new();
        for side in 0..values.len() {
            match curves
                .last_mut()
                .filter(|it| values[it.sides.start..=side].iter().product::<usize>() <= SHARED_VALUES)
            {
                Some(curve) => curve.sides.end += 1,
                None => curves.push(Curve { sides: side..side + 1, counts: Vec::new() }),
            }
        }
        let (end_values, by_survivor) = match values[..] {
            [only] => ([only, 1], false),
            [first, second] if curves.len() == 1 => ([first, second], false),
            _ => ([values.len(), values.iter().copied().fold(1, usize::max)], true),
        };
        let standings = values.iter().map(|_| Log::default()).collect();
        let ends = vec![Vec::new(); block.tally.outcomes().count()];
        Self {
            simd,
            steps: Log::default(),
            standings,
            values,
            curves,
            cells: Vec::new(),
            end_values,
            by_survivor,
            ends,
        }
    }

    /// For a game whose sides always start from their highest standings. It counts that step at once.
    pub fn with_start(simd: V::Simd, standings: &[i32], block: &mut Block) -> Self {
        for (side, standing) in standings.iter().enumerate() {
            block.tally.add_standing(0, side, *standing, block.duels.end - block.duels.start);
        }
        Self::new(simd, standings, block)
    }

    #[inline(always)]
    pub fn steps_ended<'a>(
        &mut self,
        mut lanes: V::Mask,
        steps: &'a V,
        standings: impl IntoIterator<Item = &'a V>,
        block: &mut Block,
    ) {
        if block.is_light {
            lanes = lanes & steps.is(V::splat(self.simd, 0));
            if !lanes.any() {
                return;
            }
        }
        self.steps.push(lanes, *steps);
        for (log, standing) in self.standings.iter_mut().zip(standings) {
            log.push(lanes, *standing);
        }
        if self.steps.is_full() {
            self.count_logs(block.tally);
        }
    }

    /// Works out every entry's cell as vectors, and then counts them in a loop with no branch to mispredict.
    fn count_logs(&mut self, tally: &mut Tally) {
        vectorized!(self.simd, {
            let steps = self.steps.drain();
            for Curve { sides, counts } in &mut self.curves {
                self.cells.clear();
                self.cells.extend(steps.iter().map(|step| (*step).into() as u32));
                for side in sides.clone() {
                    let values = self.values[side] as u32;
                    for (cell, standing) in self.cells.iter_mut().zip(self.standings[side].drain()) {
                        *cell = cell.wrapping_mul(values).wrapping_add((*standing).into() as u32);
                    }
                }
                let last = self.cells.iter().fold(0, |last, cell| last.max(*cell)) as usize;
                counts.resize(counts.len().max(last + 1).min(MAX_CELLS), 0);
                let counts = &mut counts[..];
                for &cell in &self.cells {
                    match counts.get_mut(cell as usize) {
                        Some(count) => *count += 1,
                        None => add_cell(tally, sides, &self.values, cell as usize, 1),
                    }
                }
            }
        })
    }

    /// Counts duels whose last steps have been counted. `places` are the lanes' duels' places in the block.
    #[inline(always)]
    pub fn ended<'a>(
        &mut self,
        (lanes, places): (V::Mask, &[u32; MAX_LANES]),
        steps: &'a V,
        standings: impl IntoIterator<Item = &'a V> + Clone,
        block: &mut Block,
        outcome: impl Fn(usize) -> Outcome,
    ) {
        let zero = V::splat(self.simd, 0);
        let (mut rows, mut numbers) = (*steps, [zero; 2]);
        for (side, standing) in standings.clone().into_iter().enumerate() {
            if self.by_survivor {
                // An end with two survivors has no cell.
                rows.set_where(standing.min(numbers[1]).above(zero), V::splat(self.simd, -1));
                numbers[0].set_where(standing.above(zero), V::splat(self.simd, side as i32));
                numbers[1] = numbers[1].max(*standing);
            } else {
                numbers[side] = *standing;
            }
        }
        let [first_values, second_values] = self.end_values.map(|values| values as u64);
        let (mut listed, mut misses, mut missed) = ([0; MAX_LANES], [0; MAX_LANES], 0);
        let lanes = lanes.list(&mut listed);
        let cell_of = |lane: usize| {
            let row = u64::from(rows.get(lane) as u32) * first_values + numbers[0].get(lane) as u64;
            (row * second_values + numbers[1].get(lane) as u64).try_into().unwrap_or(usize::MAX)
        };
        // Those that have no cell yet wait for a loop of their own, which leaves this one nothing to call.
        for lane in lanes.clone() {
            match self.ends[block.tally.way_of(outcome(lane))].get_mut(cell_of(lane)) {
                Some((count, first)) => (*count, *first) = (*count + 1, places[lane].min(*first)),
                None => (misses[missed % MAX_LANES], missed) = (lane as u8, missed + 1),
            }
        }
        for lane in misses[..missed].iter().map(|lane| usize::from(*lane)) {
            let alone = Ending { count: 1, first: block.duels.start + u64::from(places[lane]) };
            let standings = standings.clone().into_iter().map(|it| it.get(lane));
            block.tally.add_ending(steps.get(lane) as usize, outcome(lane), standings, alone);
            let ends = &mut self.ends[block.tally.way_of(outcome(lane))];
            if (ends.len()..MAX_CELLS).contains(&cell_of(lane)) {
                ends.resize((cell_of(lane) + 1).next_power_of_two(), (0, u32::MAX));
            }
        }
        if let Some(outcomes) = &mut block.outcomes {
            lanes.for_each(|lane| outcomes[places[lane] as usize] = outcome(lane));
        }
    }

    pub fn finish(mut self, block: &mut Block) {
        self.count_logs(block.tally);
        for Curve { sides, counts } in &self.curves {
            for (cell, count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
                add_cell(block.tally, sides, &self.values, cell, *count);
            }
        }
        let [first_values, second_values] = self.end_values;
        for (outcome, ends) in block.tally.outcomes().zip(&self.ends) {
            for (cell, &(count, first)) in ends.iter().enumerate().filter(|(_, (count, _))| *count > 0) {
                let (row, numbers) =
                    (cell / second_values, [cell / second_values % first_values, cell % second_values]);
                let standing =
                    |side| if self.by_survivor { numbers[1] * usize::from(side == numbers[0]) } else { numbers[side] };
                let alike = Ending { count: count.into(), first: block.duels.start + u64::from(first) };
                let standings = (0..self.values.len()).map(|side| standing(side) as i32);
                block.tally.add_ending(row / first_values, outcome, standings, alike);
            }
        }
    }
}

fn add_cell(tally: &mut Tally, sides: &Range<usize>, values: &[usize], mut cell: usize, count: u32) {
    let step = cell / values[sides.clone()].iter().product::<usize>();
    for side in sides.clone().rev() {
        tally.add_standing(step, side, (cell % values[side]) as i32, count.into());
        cell /= values[side];
    }
}
