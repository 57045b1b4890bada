//! Initiative for a batch of encounters, which are then played with like orders together. The twin of `initiative`.
//!
//! Where every lane has the same order of play, calling the members in that order finds each one's lanes full.

use crate::rules::{Encounter, NOBODY};
use retort_engine::block::Block;
use retort_engine::dice::Stream;
use retort_engine::kernel::LaneDice;
use retort_engine::lanes::{Lanes, MAX_LANES, Mask, vectorized};
use std::ops::Range;

const BATCH: u64 = 1 << 15;
/// Orders are told apart by so many types, which can sit round a table in so many ways.
const TYPES: usize = 7;
const ORDERS: usize = 720;

pub(super) struct Queue {
    unrolled: Range<u64>,
    dice: LaneDice,
    /// The streams that initiative draws on, and that play then goes on with.
    kept: Vec<Stream>,
    /// The first encounter of the batch in hand, and the places in it of those that wait, the next one last.
    first: u64,
    waiting: Vec<u16>,
    /// By member, then place.
    seats: Vec<Vec<i16>>,
    /// By kept stream, then place.
    states: Vec<Vec<u64>>,
}

impl Queue {
    pub fn new(encounter: &Encounter, kept: Vec<Stream>, block: &Block) -> Self {
        let types = Vec::from_iter(encounter.first_copies().map(|member| member.initiative));
        let may_tie = (1..types.len()).any(|place| types[..place].contains(&types[place]));
        let luck = [0, 1].map(Stream::luck).into_iter().filter(|luck| may_tie || kept.contains(luck));
        Self {
            unrolled: block.duels.clone(),
            dice: LaneDice::new(block, [0, 1].map(Stream::preparation).into_iter().chain(luck).collect()),
            first: 0,
            waiting: Vec::new(),
            seats: vec![Vec::new(); encounter.members.len()],
            states: vec![Vec::new(); kept.len()],
            kept,
        }
    }

    /// How many encounters wait. It is 0 only once the block has no more.
    pub fn fill<V: Lanes>(&mut self, simd: V::Simd, encounter: &Encounter) -> u64 {
        if self.waiting.is_empty() && !self.unrolled.is_empty() {
            self.roll_batch::<V>(simd, encounter);
        }
        self.waiting.len() as u64
    }

    /// Gives a lane the next encounter's dice, and then gives each member's seat.
    pub fn next(&mut self, lane: usize, dice: &mut LaneDice) -> impl Iterator<Item = i32> {
        let place = usize::from(self.waiting.pop().expect("an encounter waits"));
        dice.start(lane..=lane, self.first + place as u64, 1);
        for (stream, states) in self.kept.iter().zip(&self.states) {
            dice[*stream].start(lane, states[place]);
        }
        self.seats.iter().map(move |seats| seats[place].into())
    }

    fn roll_batch<V: Lanes>(&mut self, simd: V::Simd, encounter: &Encounter) {
        vectorized!(simd, {
            let batch = self.unrolled.start..self.unrolled.end.min(self.unrolled.start + BATCH);
            (self.first, self.unrolled.start) = (batch.start, batch.end);
            self.seats.iter_mut().for_each(Vec::clear);
            self.states.iter_mut().for_each(Vec::clear);
            let mut orders = Vec::new();
            let mut types = vec![[V::splat(simd, 0); 2]; encounter.first_copies().count()];
            for first in batch.clone().step_by(V::LEN) {
                let count = V::LEN.min((batch.end - first) as usize);
                self.dice.start(0..count, first, 1);
                self.roll(simd, encounter, first, &mut types);
                for (member, [_, seat]) in encounter.first_copies().zip(&types) {
                    for (copy, seats) in (0..).zip(&mut self.seats[member.copies.clone()]) {
                        seats.extend_from_slice(&(*seat + V::splat(simd, copy)).numbers()[..count]);
                    }
                }
                for (stream, states) in self.kept.iter().zip(&mut self.states) {
                    states.extend((0..count).map(|lane| self.dice[*stream].state(lane)));
                }
                orders.extend_from_slice(&order_of(simd, encounter, &types).numbers()[..count]);
            }
            self.sort_by(&orders);
        })
    }

    /// Gives each type its total, and the seat of its first copy.
    #[inline(always)]
    fn roll<V: Lanes>(&mut self, simd: V::Simd, encounter: &Encounter, first: u64, types: &mut [[V; 2]]) {
        let (zero, one, starts) = (V::splat(simd, 0), V::splat(simd, 1), encounter.openers.len());
        let mut openers = [0; MAX_LANES];
        let in_turn = encounter.openers.iter().cycle().skip((first % starts as u64) as usize);
        for (opener, side) in openers.iter_mut().zip(in_turn).take(V::LEN) {
            *opener = side.map_or(NOBODY as i16, |side| side as i16);
        }
        let openers = V::from_numbers(simd, &openers);
        for (place, roller) in encounter.first_copies().enumerate() {
            let face = self.dice[Stream::preparation(roller.side)].roll(simd, &V::splat(simd, 20));
            let ahead = V::splat(simd, V::MAX / 2).only_where(openers.is(V::splat(simd, roller.side as i32)));
            let total = face + V::splat(simd, roller.initiative) + ahead;
            let (mut seat, mut equals) = (zero, zero);
            for (other, [hers, _]) in encounter.first_copies().zip(&types[..place]) {
                let is_before = hers.above(total - V::splat(simd, (other.initiative >= roller.initiative).into()));
                seat.add_where(is_before, V::splat(simd, other.copies.len() as i32));
                equals.add_where(hers.is(total), V::splat(simd, (other.initiative == roller.initiative).into()));
            }
            if equals.above(zero).any() {
                let ways = (equals + one).only_where(equals.above(zero));
                let mut pick = self.dice[Stream::luck(roller.side)].roll(simd, &ways);
                for (other, [hers, her_seat]) in encounter.first_copies().zip(&types[..place]) {
                    if other.initiative == roller.initiative {
                        seat.set_where(hers.is(total) & pick.is(one), *her_seat);
                        pick.sub_where(hers.is(total), one);
                    }
                }
            }
            for [_, hers] in &mut types[..place] {
                hers.add_where(seat.at_most(*hers), V::splat(simd, roller.copies.len() as i32));
            }
            types[place] = [total, seat];
        }
    }

    #[inline(never)]
    fn sort_by(&mut self, orders: &[i16]) {
        let mut ends = [0; ORDERS];
        orders.iter().for_each(|order| ends[*order as usize] += 1);
        (1..ORDERS).for_each(|order| ends[order] += ends[order - 1]);
        self.waiting.resize(orders.len(), 0);
        for (place, order) in orders.iter().enumerate() {
            ends[*order as usize] -= 1;
            self.waiting[ends[*order as usize]] = place as u16;
        }
    }
}

/// A number for the order in which the first types sit, whoever starts.
#[inline(always)]
fn order_of<V: Lanes>(simd: V::Simd, encounter: &Encounter, types: &[[V; 2]]) -> V {
    let (zero, round) = (V::splat(simd, 0), V::splat(simd, encounter.round_length()));
    let (mut order, mut after_first) = (zero, [zero; TYPES]);
    for place in 1..types.len().min(TYPES) {
        let seats_on = types[place][1] - types[0][1];
        after_first[place] = seats_on + round.only_where(zero.above(seats_on));
        order = order.wrapping_mul(place as i32);
        for earlier in 1..place {
            order.add_where(after_first[place].above(after_first[earlier]), V::splat(simd, 1));
        }
    }
    order
}
