//! The encounters in hand, a lane each, and how a lane ends one and takes the next.

use crate::diplomatic_encounter::rules::encounter::Encounter;
use crate::diplomatic_encounter::rules::position::{self, NOBODY, Phase, Position};
use crate::house::Scratch;
use retort_engine::block::Block;
use retort_engine::dice::{Seeded, Stream};
use retort_engine::game::{Game, Watcher};
use retort_engine::lanes::{Lanes, MOST, Mask, Streams, vectorized};
use std::ops::Range;

pub(super) struct Floor<'a, 'b, V: Lanes> {
    pub simd: V::Simd,
    pub encounter: &'a Encounter,
    pub block: &'a mut Block<'b>,
    pub round: V,
    pub clock: V,
    /// It is `NOBODY` in a lane that is free.
    pub actor: V,
    pub states: Vec<State<V>>,
    pub powers: Vec<PowerState<V>>,
    pub counters: Vec<V>,
    pub scratch: Scratch<V>,
    pub facts: Vec<V>,
    pub stack: Vec<V>,
    /// By side, the dice of play.
    pub dice: [Streams; 2],
    /// Each lane's other dice, and which encounter it has.
    pub luck: Vec<(Seeded, u64)>,
    /// The same, by its place in the block.
    pub places: [u32; MOST],
    unplayed: Range<u64>,
    starts: Vec<Position>,
    /// One lane, for the scalar rules.
    position: Position,
}

/// A struct of `position`, with a value for each lane in each field.
macro_rules! in_lanes {
    ($name:ident: $($field:ident),*) => {
        #[derive(Clone)]
        pub(super) struct $name<V> {
            $(pub $field: V),*
        }

        impl<V: Lanes> $name<V> {
            fn new(any: V) -> Self {
                Self { $($field: any),* }
            }

            #[inline(always)]
            fn set(&mut self, lane: usize, one: &position::$name) {
                // Only talking points can be more, and so many are never used up.
                $(self.$field.set(lane, one.$field.min(V::MAX));)*
            }
        }
    };
}

in_lanes!(State: hp, temporary_hp, bonus, surges, proofs, promises, talking_points, fame, import, utilities, lied_to, prepared,
    open_until, feinted_until, feinting, feinting_until, shaken, save, seat);
in_lanes!(PowerState: is_spent, hit, advantage_until);

impl<'a, 'b, V: Lanes> Floor<'a, 'b, V> {
    pub fn new(simd: V::Simd, encounter: &'a Encounter, block: &'a mut Block<'b>) -> Self {
        let (zero, starts, unplayed) = (V::all(simd, 0), encounter.starts(), block.duels.clone());
        for side in 0..2 {
            block.tally.add_standing(0, side, encounter.standing(&starts[0], side), unplayed.end - unplayed.start);
        }
        Self {
            simd,
            encounter,
            round: zero,
            clock: zero,
            actor: V::all(simd, NOBODY),
            states: vec![State::new(zero); encounter.members.len()],
            powers: vec![PowerState::new(zero); encounter.held.len()],
            counters: vec![zero; starts[0].counters.len()],
            scratch: encounter.triggers.scratch(zero),
            facts: vec![zero; encounter.triggers.counters.fact_count()],
            stack: Vec::new(),
            dice: [Streams::default(), Streams::default()],
            luck: vec![(Seeded::new(block.seed, 0), 0); V::LEN],
            places: [0; MOST],
            unplayed,
            position: starts[0].clone(),
            starts,
            block,
        }
    }

    #[inline(always)]
    pub fn all(&self, value: i32) -> V {
        V::all(self.simd, value)
    }

    #[inline(always)]
    pub fn nowhere(&self) -> V::Mask {
        V::nowhere(self.simd)
    }

    #[inline(always)]
    pub fn wherever(&self, holds: bool) -> V::Mask {
        if holds { !self.nowhere() } else { self.nowhere() }
    }

    /// The lanes in which `places` is this member or power.
    #[inline(always)]
    pub fn names(&self, places: V, place: usize) -> V::Mask {
        places.is(self.all(place as i32))
    }

    #[inline(always)]
    pub fn has(&self, amount: V) -> V::Mask {
        amount.above(self.all(0))
    }

    #[inline(always)]
    pub fn count(&mut self, counter: usize, amounts: V) {
        self.block.tally.count(counter, amounts.sum());
    }

    /// Gives the lanes that are free the next encounters. It is false once the whole block is played.
    #[inline(never)]
    pub fn seat_new_encounters(&mut self) -> bool {
        vectorized!(self.simd, {
            self.actor.is(self.all(NOBODY)).for_each(|lane| self.seat_next_encounter(lane));
            self.actor.above(self.all(NOBODY)).any()
        })
    }

    #[inline(always)]
    fn seat_next_encounter(&mut self, lane: usize) {
        let Some(index) = self.unplayed.next() else { return };
        let (position, (luck, playing)) = (&mut self.position, &mut self.luck[lane]);
        (*playing, self.places[lane]) = (index, (index - self.block.duels.start) as u32);
        luck.start(index);
        position.clone_from(&self.starts[if self.starts.len() == 1 { 0 } else { index as usize % self.starts.len() }]);
        while position.now.phase == Phase::Initiative {
            self.encounter.roll_initiative(position, luck, &mut ());
        }
        for (side, dice) in self.dice.iter_mut().enumerate() {
            dice.start(lane, self.block.seed.state(index, Stream::of(side)));
        }
        self.round.set(lane, position.now.round);
        self.clock.set(lane, position.now.clock);
        self.actor.set(lane, position.now.actor as i32);
        self.states.iter_mut().zip(&position.states).for_each(|(state, one)| state.set(lane, one));
        self.powers.iter_mut().zip(&position.powers).for_each(|(power, one)| power.set(lane, one));
        self.counters.iter_mut().zip(&position.counters).for_each(|(counter, one)| counter.set(lane, *one));
    }

    /// Counts the encounter that has ended in a lane on this member's turn.
    #[inline(never)]
    pub fn retire(&mut self, lane: usize, me: usize) {
        let (encounter, position, block) = (self.encounter, &mut self.position, &mut *self.block);
        (position.now.round, position.now.actor) = (self.round.get(lane), me);
        for (one, state) in position.states.iter_mut().zip(&self.states) {
            (one.hp, one.seat) = (state.hp.get(lane), state.seat.get(lane));
        }
        (0..2).for_each(|side| encounter.recount(position, side));
        encounter.end(position, block.tally);
        let standings = position.now.teams.map(|team| team.hp);
        block.duel_ended(self.luck[lane].1, encounter.outcome(position), standings.into_iter());
    }
}
