//! Everything counted about a run. It is all whole numbers, so the order of adding changes nothing.

use super::learnt::Adjusted;
use super::{Histogram, Luck, PlayError, Z95, clopper_pearson};
use crate::game::{Outcome, Outline, Watcher};
use crate::stats::Estimate;
use serde::{Deserialize, Serialize};

const WITHOUT_A_WINNER: [Outcome; 3] = [Outcome::Tie, Outcome::Failure, Outcome::Unfinished];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    sides: usize,
    /// How many ways each side can win.
    tiers: usize,
    /// By length, then outcome.
    endings: Vec<Ending>,
    /// By step, then side: the standings of the duels that played that step.
    curve: Vec<Histogram>,
    /// The same, of the duels for which it was the last.
    last: Vec<Histogram>,
    /// By side: what it had left when it won.
    margins: Vec<Histogram>,
    counters: Vec<u64>,
    /// By line, then side.
    fired: Vec<u64>,
    /// By side, its results less their luck, if that is taken off.
    adjusted: Vec<Adjusted>,
    pub error: PlayError,
    /// The last step of the duel in hand.
    step: usize,
}

/// The duels that ended in one way after one number of steps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub count: u64,
    /// The lowest index among them.
    pub first: u64,
}

impl Tally {
    pub fn new(outline: &Outline) -> Self {
        let sides = outline.sides.len();
        let lines = outline.sides.iter().map(|side| side.lines.len()).max().unwrap_or(0);
        Self {
            sides,
            tiers: outline.compromises.len().max(1),
            margins: vec![Histogram::default(); sides],
            counters: vec![0; outline.counters],
            fired: vec![0; lines * sides],
            ..Self::default()
        }
    }

    #[inline(always)]
    fn ways(&self) -> usize {
        self.sides * self.tiers + WITHOUT_A_WINNER.len()
    }

    /// Its place among the [`Self::outcomes`].
    #[inline(always)]
    pub fn way_of(&self, outcome: Outcome) -> usize {
        let wins = self.sides * self.tiers;
        match outcome {
            Outcome::Win { side, compromise } => usize::from(side) * self.tiers + usize::from(compromise),
            Outcome::Tie => wins,
            Outcome::Failure => wins + 1,
            Outcome::Unfinished => wins + 2,
        }
    }

    /// Every outcome that could come up.
    pub fn outcomes(&self) -> impl Iterator<Item = Outcome> + Clone + use<> {
        let tiers = self.tiers as u8;
        let wins = (0..self.sides as u8)
            .flat_map(move |side| (0..tiers).map(move |compromise| Outcome::Win { side, compromise }));
        wins.chain(WITHOUT_A_WINNER)
    }

    #[inline(always)]
    fn reach(&mut self, step: usize) {
        if self.curve.len() <= step * self.sides {
            self.grow(step + 1);
        }
    }

    #[cold]
    fn grow(&mut self, steps: usize) {
        self.curve.resize(steps * self.sides, Histogram::default());
        self.last.resize(steps * self.sides, Histogram::default());
        self.endings.resize(steps * self.ways(), Ending { count: 0, first: u64::MAX });
    }

    #[inline(always)]
    pub fn line_fired_often(&mut self, side: usize, line: usize, times: u64) {
        self.fired[line * self.sides + side] += times;
    }

    /// Counts `times` duels in which a side had this standing after this step.
    #[inline(never)]
    pub fn add_standing(&mut self, step: usize, side: usize, standing: i32, times: u64) {
        self.reach(step);
        self.curve[step * self.sides + side].add(standing, times);
    }

    /// Counts duels that ended alike.
    #[inline(always)]
    pub fn add_ending(&mut self, steps: usize, outcome: Outcome, standings: impl Iterator<Item = i32>, alike: Ending) {
        self.reach(steps);
        let place = steps * self.ways() + self.way_of(outcome);
        self.endings[place].merge(alike);
        let mut left = 0;
        for (side, (last, standing)) in self.last[steps * self.sides..].iter_mut().zip(standings).enumerate() {
            last.add(standing, alike.count);
            left = if outcome.winner() == Some(side) { standing } else { left };
        }
        if let Some(winner) = outcome.winner() {
            self.margins[winner].add(left, alike.count);
        }
    }

    /// Counts the duel whose steps this tally has just watched.
    #[inline(always)]
    pub fn duel_ended(&mut self, duel: u64, outcome: Outcome, standings: impl Iterator<Item = i32>) {
        self.add_ending(self.step, outcome, standings, Ending { count: 1, first: duel });
    }

    pub fn merge(&mut self, other: &Self) {
        fn each<T>(mine: &mut [T], theirs: &[T], merge: impl Fn(&mut T, &T)) {
            mine.iter_mut().zip(theirs).for_each(|(mine, theirs)| merge(mine, theirs));
        }
        self.grow(self.curve.len().max(other.curve.len()) / self.sides);
        each(&mut self.endings, &other.endings, |mine, theirs| mine.merge(*theirs));
        each(&mut self.curve, &other.curve, Histogram::merge);
        each(&mut self.last, &other.last, Histogram::merge);
        each(&mut self.margins, &other.margins, Histogram::merge);
        each(&mut self.counters, &other.counters, |mine, theirs| *mine += theirs);
        self.adjusted.resize(self.adjusted.len().max(other.adjusted.len()), Adjusted::default());
        each(&mut self.adjusted, &other.adjusted, Adjusted::merge);
        self.allow_for(other.error);
        each(&mut self.fired, &other.fired, |mine, theirs| *mine += theirs);
    }

    /// Has every interval take in the error of the learners who play.
    pub fn allow_for(&mut self, error: PlayError) {
        self.error = self.error.max(error);
    }

    /// Notes each side's luck in one duel. It must be noted for all duels, or for none.
    pub fn add_luck(&mut self, outcome: Outcome, luck: &[Luck]) {
        self.adjusted.resize(self.sides, Adjusted::default());
        for (side, (adjusted, luck)) in self.adjusted.iter_mut().zip(luck).enumerate() {
            adjusted.add(luck.off(2 * u8::from(outcome.winner() == Some(side))));
        }
    }

    /// Each length and outcome that came up, the shortest first.
    pub fn endings(&self) -> impl Iterator<Item = (usize, Outcome, Ending)> {
        let by_length = self.endings.chunks(self.ways()).enumerate();
        let all = by_length
            .flat_map(|(steps, row)| self.outcomes().zip(row).map(move |(outcome, ending)| (steps, outcome, *ending)));
        all.filter(|(_, _, ending)| ending.count > 0)
    }

    pub fn lengths(&self, wanted: impl Fn(Outcome) -> bool) -> Histogram {
        self.endings()
            .filter(|(_, outcome, _)| wanted(*outcome))
            .map(|(steps, _, ending)| (steps as i32, ending.count))
            .collect()
    }

    pub fn duels(&self) -> u64 {
        self.endings.iter().map(|ending| ending.count).sum()
    }

    pub fn ended_in(&self, outcome: Outcome) -> u64 {
        self.endings.iter().skip(self.way_of(outcome)).step_by(self.ways()).map(|ending| ending.count).sum()
    }

    pub fn wins(&self, side: usize) -> u64 {
        self.margins[side].total()
    }

    pub fn win_rate(&self, side: usize) -> Estimate {
        self.sampled_rate(side, Z95).widened(Z95 * self.error.rate).within(0.0, 1.0)
    }

    /// The same with the dice's error alone, which is all that more duels can shrink.
    pub fn sampled_rate(&self, side: usize, z: f64) -> Estimate {
        match self.adjusted.get(side) {
            Some(adjusted) => adjusted.mean(self.duels(), z),
            None => clopper_pearson(self.wins(side), self.duels(), z),
        }
    }

    /// The share of the duels that ended in one way. Where that is a side's win rate, it is the very same figure.
    pub fn share_ending_in(&self, outcome: Outcome) -> Estimate {
        let count = self.ended_in(outcome);
        match outcome.winner() {
            Some(side) if count == self.wins(side) => self.win_rate(side),
            None if self.sides == 1 && count + self.wins(0) == self.duels() => {
                let Estimate { value, low, high } = self.win_rate(0);
                Estimate { value: 1.0 - value, low: 1.0 - high, high: 1.0 - low }
            }
            _ => self.share(count),
        }
    }

    /// So many of the duels, as a share.
    pub fn share(&self, count: u64) -> Estimate {
        let found = clopper_pearson(count, self.duels(), Z95);
        found.widened(Z95 * self.error.other * (found.value * (1.0 - found.value)).sqrt()).within(0.0, 1.0)
    }

    /// The mean of something that each duel has one of, and that is never below 0.
    pub fn mean_of(&self, all: &Histogram) -> Estimate {
        let found = all.mean_with_interval().widened(Z95 * self.error.other * all.spread());
        Estimate { low: found.low.max(0.0), ..found }
    }

    pub fn mean_length(&self) -> f64 {
        self.lengths(|_| true).mean()
    }

    /// What a side had left when it won.
    pub fn margins(&self, side: usize) -> &Histogram {
        &self.margins[side]
    }

    /// A side's standing in all duels after each step; one that has ended keeps its last value.
    pub fn curve(&self, side: usize) -> impl Iterator<Item = Histogram> {
        let steps = self.curve.iter().zip(&self.last).skip(side).step_by(self.sides);
        steps.scan(Histogram::default(), |ended, (playing, last)| {
            let mut all = ended.clone();
            all.merge(playing);
            ended.merge(last);
            Some(all)
        })
    }

    pub fn counter(&self, counter: usize) -> u64 {
        self.counters[counter]
    }

    pub fn fired(&self, side: usize, line: usize) -> u64 {
        self.fired[line * self.sides + side]
    }
}

impl Ending {
    #[inline(always)]
    fn merge(&mut self, other: Self) {
        *self = Self { count: self.count + other.count, first: self.first.min(other.first) };
    }
}

impl PartialEq for Tally {
    fn eq(&self, other: &Self) -> bool {
        (&self.endings, &self.curve, &self.last, &self.margins, &self.counters, &self.fired)
            == (&other.endings, &other.curve, &other.last, &other.margins, &other.counters, &other.fired)
    }
}

impl Watcher for Tally {
    #[inline(always)]
    fn step_ended(&mut self, step: usize, standings: impl Iterator<Item = i32>) {
        self.step = step;
        for (side, standing) in standings.enumerate() {
            match self.curve.get_mut(step * self.sides + side) {
                Some(curve) => curve.add(standing, 1),
                None => self.add_standing(step, side, standing, 1),
            }
        }
    }

    #[inline(always)]
    fn count(&mut self, counter: usize, by: u64) {
        self.counters[counter] += by;
    }

    #[inline(always)]
    fn line_fired(&mut self, side: usize, line: usize) {
        self.line_fired_often(side, line, 1);
    }
}
