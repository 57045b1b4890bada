//! Counts the steps and ends of lanes in plain tables, which go into the tally once a block.

use retort_engine::block::Block;
use retort_engine::game::{Outcome, Watcher};
use retort_engine::lanes::{Lanes, Log, MOST, Mask};
use retort_engine::stats::Ending;

pub(super) struct Record<V: Lanes> {
    /// By side, how many values its standing can have; and all those multiplied.
    values: Vec<i32>,
    together: i32,
    /// The steps before these have a place in `curves`, and in `ends`. Later ones are tallied singly.
    curve_steps: i32,
    end_steps: i32,
    logs: Vec<Log<V>>,
    /// By side, then step, then standing.
    curves: Vec<Vec<u64>>,
    /// For each outcome met, by step and then the sides' standings.
    ends: Vec<(Outcome, Vec<Ending>)>,
}

fn at<T: Clone>(table: &mut Vec<T>, place: usize, empty: T) -> &mut T {
    if table.len() <= place {
        table.resize(place + 1, empty);
    }
    &mut table[place]
}

impl<V: Lanes> Record<V> {
    pub fn new(most_standings: &[i32]) -> Self {
        let values = Vec::from_iter(most_standings.iter().map(|most| most + 1));
        let together = values.iter().fold(1, |all: i32, values| all.saturating_mul(*values));
        Self {
            curve_steps: V::MAX / values.iter().max().unwrap_or(&1),
            end_steps: V::MAX / together,
            logs: values.iter().map(|_| Log::default()).collect(),
            curves: vec![Vec::new(); values.len()],
            ends: Vec::new(),
            together,
            values,
        }
    }

    #[inline(always)]
    pub fn steps_ended(&mut self, simd: V::Simd, lanes: V::Mask, steps: &V, standings: &[V], block: &mut Block) {
        let early = lanes & V::all(simd, self.curve_steps).above(*steps);
        for (side, standing) in standings.iter().enumerate() {
            self.logs[side].push(early, steps.times(V::all(simd, self.values[side])) + *standing);
            if self.logs[side].is_full() {
                self.drain(side);
            }
        }
        if (lanes & !early).any() {
            let of = |lane| standings.iter().map(move |standing| standing.get(lane));
            (lanes & !early).for_each(|lane| block.tally.step_ended(steps.get(lane) as usize, of(lane)));
        }
    }

    #[inline(never)]
    fn drain(&mut self, side: usize) {
        let (places, curve) = (self.logs[side].drain(), &mut self.curves[side]);
        let place = |number: &V::Number| (*number).into() as usize;
        at(curve, places.iter().max().map_or(0, place), 0);
        places.iter().for_each(|number| curve[place(number)] += 1);
    }

    /// Their last steps must have been counted.
    #[inline(always)]
    pub fn ended(
        &mut self,
        simd: V::Simd,
        lanes: V::Mask,
        (outcome, duels): (Outcome, &[u64; MOST]),
        steps: &V,
        standings: &[V],
        block: &mut Block,
    ) {
        let (early, mut places) = (lanes & V::all(simd, self.end_steps).above(*steps), *steps);
        for (standing, values) in standings.iter().zip(&self.values) {
            places = places.times(V::all(simd, *values)) + *standing;
        }
        let known = self.ends.iter().position(|(known, _)| *known == outcome).unwrap_or(self.ends.len());
        let (ends, places) = (&mut at(&mut self.ends, known, (outcome, Vec::new())).1, places.numbers());
        early.for_each(|lane| {
            let it = at(ends, places[lane % MOST] as usize, Ending { count: 0, first: u64::MAX });
            *it = Ending { count: it.count + 1, first: it.first.min(duels[lane % MOST]) };
        });
        if (lanes & !early).any() {
            (lanes & !early).for_each(|lane| {
                let (standings, one) =
                    (standings.iter().map(|it| it.get(lane)), Ending { count: 1, first: duels[lane] });
                block.tally.add_ending(steps.get(lane) as usize, outcome, standings, one);
            });
        }
        if let Some(outcomes) = &mut block.outcomes {
            lanes.for_each(|lane| outcomes[(duels[lane % MOST] - block.duels.start) as usize] = outcome);
        }
    }

    pub fn finish(mut self, block: &mut Block) {
        for side in 0..self.values.len() {
            self.drain(side);
            let values = self.values[side];
            for (place, times) in (0..).zip(&self.curves[side]).filter(|(_, times)| **times > 0) {
                block.tally.add_standing((place / values) as usize, side, place % values, *times);
            }
        }
        for (outcome, ends) in &self.ends {
            for (place, alike) in (0..).zip(ends).filter(|(_, alike)| alike.count > 0) {
                let standings = self.values.iter().scan(self.together, |later, values| {
                    *later /= values;
                    Some(place / *later % values)
                });
                block.tally.add_ending((place / self.together) as usize, *outcome, standings, *alike);
            }
        }
    }
}
