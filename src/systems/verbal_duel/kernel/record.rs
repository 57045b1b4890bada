//! A block's statistics, kept apart until the whole block is known to have fitted its lanes.

use super::super::counters::{self, End, TOP_ANTE};
use super::super::duel::Duel;
use super::state::Floor;
use crate::game::{Block, Outcome, Watcher};
use crate::lanes::{Lanes, Log, Mask};
use crate::stats::{Ending, Tally};

/// Steps and determination in narrow lanes are below this, so every pair of them can have a counter.
const NARROW: usize = 128;

pub(super) struct Record<V: Lanes> {
    pub tally: Tally,
    /// The number of each exchange that has ended.
    exchanges: Log<V>,
}

pub(super) struct SideRecord<V: Lanes> {
    /// Its determination after each of `Record::exchanges`.
    determination: Log<V>,
    /// How and at what ante it lost exchanges, as places among its `counters::lost`.
    losses: Log<V>,
    curve: Box<[[u32; NARROW]; NARROW]>,
    lost: [u64; NARROW],
    pub voices: Vec<VoiceCounts>,
    /// For each member of a team, a bit for each lane in whose duel she has spoken; and the count of such duels.
    pub spoken: Vec<(u64, u64)>,
    pub fired: Vec<u64>,
    pub edges_spent: u64,
    pub resigned: u64,
}

#[derive(Clone, Default)]
pub(super) struct VoiceCounts {
    pub opened: u64,
    pub raised: u64,
    pub countered: u64,
    pub won: u64,
}

impl<V: Lanes> Record<V> {
    pub fn new(duel: &Duel) -> Self {
        Self { tally: Tally::new(&duel.outline), exchanges: Log::new() }
    }

    #[inline(always)]
    pub fn duel_ended(&mut self, duel: u64, steps: usize, outcome: Outcome, determination: impl Iterator<Item = i32>) {
        self.tally.add_ending(steps, outcome, determination, Ending { count: 1, first: duel });
    }
}

impl<V: Lanes> SideRecord<V> {
    pub fn new(duel: &Duel, side: usize, voices: usize) -> Self {
        Self {
            determination: Log::new(),
            losses: Log::new(),
            curve: vec![[0; NARROW]; NARROW].try_into().expect("it has just that length"),
            lost: [0; NARROW],
            voices: vec![VoiceCounts::default(); voices],
            spoken: vec![(0, 0); if duel.sides[side].is_team { duel.sides[side].members.len() } else { 0 }],
            fired: vec![0; duel.outline.sides[side].lines.len()],
            edges_spent: 0,
            resigned: 0,
        }
    }

    #[inline(always)]
    pub fn forget_speakers(&mut self, lanes: u64) {
        self.spoken.iter_mut().for_each(|(spoken, _)| *spoken &= !lanes);
    }
}

impl<V: Lanes> Floor<'_, V> {
    /// Notes that `loser` lost the exchange in these lanes. Where it is not `conceded`, it ended as `otherwise`.
    #[inline(always)]
    pub fn record_loss(&mut self, loser: usize, lanes: V::Mask, conceded: V::Mask, otherwise: End, ante: V) {
        let place = |end| (counters::lost(0, end, 0) - counters::lost(0, End::Conceded, 0)) as i32;
        let loss = ante.least(self.all(TOP_ANTE)) + self.all(place(otherwise)).or_where(conceded, self.all(0));
        self.sides[loser].record.losses.push(lanes, loss);
    }

    #[inline(always)]
    pub fn record_step(&mut self, lanes: V::Mask) {
        self.record.exchanges.push(lanes, self.now.exchanges);
        for side in &mut self.sides {
            side.record.determination.push(lanes, side.determination);
        }
        if self.record.exchanges.is_full() {
            self.count_logs();
        }
    }

    #[inline(never)]
    fn count_logs(&mut self) {
        let steps = self.record.exchanges.drain();
        for (place, side) in self.sides.iter_mut().enumerate() {
            let record = &mut side.record;
            for (step, determination) in steps.iter().zip(record.determination.drain()) {
                let (step, determination): (i32, i32) = ((*step).into(), (*determination).into());
                if V::MAX < NARROW as i32 {
                    record.curve[step as usize % NARROW][determination as usize % NARROW] += 1;
                } else {
                    self.record.tally.add_standing(step as usize, place, determination, 1);
                }
            }
            for loss in record.losses.drain() {
                record.lost[(*loss).into() as usize % NARROW] += 1;
            }
        }
    }

    /// Adds everything to the block's tally.
    #[inline(never)]
    pub fn hand_in(&mut self, block: &mut Block) {
        self.count_logs();
        let (duel, tally) = (self.duel, &mut *block.tally);
        tally.merge(&self.record.tally);
        let longest = self.record.tally.lengths(|_| true).percentile(100) as usize;
        for (side, (state, plan)) in self.sides.iter().zip(self.plans).enumerate() {
            let (record, rules) = (&state.record, &duel.sides[side]);
            tally.add_standing(0, side, rules.start, block.duels.end - block.duels.start);
            for (step, counts) in record.curve.iter().enumerate().take(longest + 1) {
                for (determination, count) in (0..=rules.start).zip(counts).filter(|(_, count)| **count > 0) {
                    tally.add_standing(step, side, determination, (*count).into());
                }
            }
            for (place, count) in record.lost.iter().enumerate().filter(|(_, count)| **count > 0) {
                tally.count(counters::lost(side, End::Conceded, 0) + place, *count);
            }
            for (voice, counts) in plan.voices.iter().zip(&record.voices) {
                tally.count(counters::opened(side, voice.tactic), counts.opened);
                tally.count(counters::raised(side, voice.tactic), counts.raised);
                tally.count(counters::countered(side, voice.tactic), counts.countered);
                tally.count(counters::won(side, voice.tactic), counts.won);
                if rules.is_team {
                    tally.count(duel.checks_by(voice.member), counts.opened + counts.raised);
                    tally.count(duel.exchanges_won_by(voice.member), counts.won);
                }
            }
            for (member, (_, duels)) in rules.members.clone().zip(&record.spoken) {
                tally.count(duel.duels_spoken_in_by(member), *duels);
            }
            record.fired.iter().enumerate().for_each(|(line, times)| tally.add_fired(side, line, *times));
            tally.count(counters::edges_spent(side), record.edges_spent);
            tally.count(counters::resigned(side), record.resigned);
        }
    }

    /// The lanes of `asked` where a line fires are counted for it, and are asked no more.
    #[inline(always)]
    pub fn fire(&mut self, side: usize, line: usize, fired: V::Mask, asked: &mut V::Mask) {
        self.sides[side].record.fired[line] += fired.count();
        *asked = *asked & !fired;
    }
}
