//! The encounters in hand, a lane each, and how a lane ends one and takes the next.

use super::initiative::Queue;
use crate::read::Verb;
use crate::rules::{self, Counter, Encounter, NOBODY, Position, Team};
use retort_engine::block::Block;
use retort_engine::dice::Stream;
use retort_engine::game::Watcher;
use retort_engine::kernel::{LaneDice, Record};
use retort_engine::lanes::{Facts, Lanes, MAX_LANES, Mask, vectorized};

/// A check in hand, with the numbers of it that triggers read and change.
#[derive(Clone, Copy)]
pub(super) struct Moment<V: Lanes> {
    pub check: Check<V>,
    pub needed: V,
    pub roll: V,
    pub bonus: V,
    pub damage: V,
}

impl<V: Lanes> Moment<V> {
    #[inline(always)]
    pub fn of(check: &Check<V>, zero: V) -> Self {
        Self { check: *check, needed: zero, roll: zero, bonus: zero, damage: zero }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Check<V: Lanes> {
    pub deed: V,
    pub target: V,
    pub skill: V,
    pub boosted: V::Mask,
    pub held: V,
    /// The DC, less the modifier.
    pub margin: V,
}

impl<V: Lanes> Check<V> {
    #[inline(always)]
    pub fn set_where(&mut self, lanes: V::Mask, other: &Self) {
        self.deed.set_where(lanes, other.deed);
        self.target.set_where(lanes, other.target);
        self.skill.set_where(lanes, other.skill);
        self.held.set_where(lanes, other.held);
        self.margin.set_where(lanes, other.margin);
        self.boosted = (self.boosted & !lanes) | (other.boosted & lanes);
    }
}

pub(super) struct LaneState<'a, 'b, V: Lanes> {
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
    /// The last check, as triggers have left it.
    pub rolled: Option<Moment<V>>,
    pub facts: Facts<V>,
    /// Where each of the moves that `any` picks among is legal.
    pub legal: Vec<V::Mask>,
    pub dice: LaneDice,
    pub record: Record<V>,
    /// Where an encounter has ended and is yet to be counted, and the seat of the one whose turn it was.
    pub is_over: V::Mask,
    pub last_seat: V,
    /// The members, in the order of play of the newest encounter.
    pub calls: Vec<usize>,
    queue: Queue,
    start: Position,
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
            fn set_where(&mut self, simd: V::Simd, lanes: V::Mask, one: &rules::$name) {
                // Only talking points can be more, and so many are never used up.
                $(self.$field.set_where(lanes, V::splat(simd, one.$field.min(V::MAX)));)*
            }
        }
    };
}

in_lanes!(State: hp, temporary_hp, bonus, surges, proofs, promises, talking_points, fame, import, utilities, lied_to, prepared,
    open_until, feinted_until, feinting, feinting_until, shaken, save, seat);
in_lanes!(PowerState: is_spent, hit, advantage_until);

impl<'a, 'b, V: Lanes> LaneState<'a, 'b, V> {
    pub fn new(simd: V::Simd, encounter: &'a Encounter, block: &'a mut Block<'b>) -> Self {
        let (zero, start) = (V::splat(simd, 0), encounter.start(None));
        let is_lucky = |side: &usize| {
            let mut team = encounter.team_of(*side).iter();
            team.any(|it| it.roleplay > 0.0 || it.script.on_turn.iter().any(|order| order.verb == Verb::Any))
        };
        let of_triggers = (0..2).filter(|_| encounter.triggers.have_dice()).map(Stream::preparation);
        let kept = Vec::from_iter((0..2).filter(is_lucky).map(Stream::luck).chain(of_triggers));
        Self {
            simd,
            encounter,
            round: zero,
            clock: zero,
            actor: V::splat(simd, NOBODY),
            states: vec![State::new(zero); encounter.members.len()],
            powers: vec![PowerState::new(zero); encounter.held.len()],
            counters: vec![zero; start.counters.len()],
            rolled: None,
            facts: Facts::new(simd, 0),
            legal: Vec::new(),
            dice: LaneDice::new(block, [&[0, 1].map(Stream::of), &kept[..]].concat()),
            record: Record::with_start(simd, &start.now.teams.map(|team| team.hp), block),
            is_over: V::nowhere(simd),
            last_seat: zero,
            calls: vec![0; encounter.members.len()],
            queue: Queue::new(encounter, kept, block),
            start,
            block,
        }
    }

    #[inline(always)]
    pub fn splat(&self, value: i32) -> V {
        V::splat(self.simd, value)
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
        places.is(self.splat(place as i32))
    }

    #[inline(always)]
    pub fn has(&self, amount: V) -> V::Mask {
        amount.above(self.splat(0))
    }

    #[inline(always)]
    pub fn count(&mut self, counter: usize, amounts: V) {
        if !self.block.is_light {
            self.block.tally.count(counter, amounts.sum());
        }
    }

    /// Gives the lanes that are free the next encounters. It is false once the whole block is played.
    pub fn seat_new_encounters(&mut self) -> bool {
        vectorized!(self.simd, {
            if self.is_over.any() {
                self.count_endings();
            }
            let (simd, zero, mut listed) = (self.simd, self.splat(0), [0; MAX_LANES]);
            let lanes = self.actor.is(self.splat(NOBODY)).first(self.queue.fill::<V>(simd, self.encounter));
            let listed = lanes.list(&mut listed);
            let Some(newest) = listed.clone().next_back() else { return self.actor.above(self.splat(NOBODY)).any() };
            for (state, start) in self.states.iter_mut().zip(&self.start.states) {
                state.set_where(simd, lanes, start);
            }
            for (power, start) in self.powers.iter_mut().zip(&self.start.powers) {
                power.set_where(simd, lanes, start);
            }
            for (counter, start) in self.counters.iter_mut().zip(&self.start.counters) {
                counter.set_where(lanes, V::splat(simd, *start));
            }
            for lane in listed {
                let seats = self.states.iter_mut().zip(self.queue.next(lane, &mut self.dice));
                seats.for_each(|(state, seat)| state.seat.set(lane, seat));
            }
            for (member, state) in self.states.iter().enumerate() {
                self.calls[state.seat.get(newest) as usize] = member;
                self.actor.set_where(lanes & state.seat.is(zero), V::splat(simd, member as i32));
            }
            self.round.set_where(lanes, V::splat(simd, 1));
            self.clock.set_where(lanes, zero);
            true
        })
    }

    /// The twin of `Encounter::end`.
    #[inline(always)]
    fn count_endings(&mut self) {
        let (encounter, zero, one) = (self.encounter, self.splat(0), self.splat(1));
        let lanes = std::mem::replace(&mut self.is_over, V::nowhere(self.simd));
        let hit_points = [self.hit_points(0), self.hit_points(1)];
        let (is_cut_short, mut standing, mut last) = (!self.has(hit_points[0].min(hit_points[1])), [zero; 2], zero);
        for (member, rules) in encounter.members.iter().enumerate() {
            let stands = self.stands(member);
            standing[rules.side].add_where(stands, one);
            last.set_where(stands, self.splat(member as i32));
            let turns = self.round - one.only_where(is_cut_short & self.states[member].seat.above(self.last_seat));
            self.count(Counter::TurnsBeforeReturn.of(member), turns.only_where(lanes & !stands));
        }
        self.record.steps_ended(lanes, &self.round, &hit_points, self.block);
        self.record.ended((lanes, &self.dice.places), &self.round, &hit_points, self.block, |lane| {
            // The weakest matters only where one alone is left.
            let weakest_rank = last.get(lane).into();
            let team =
                |side: usize| Team { hp: hit_points[side].get(lane), standing: standing[side].get(lane), weakest_rank };
            encounter.outcome(&[team(0), team(1)])
        });
    }
}
