//! The rules of `game` and `clash` a second time, for dozens of arguments at once. A test holds the two equal.
//!
//! Every lane scripts at the same moment, and plays its script out. One that ends takes the next argument before the next.

use super::argument::Argument;
use super::clash::counter;
use super::keys::{Action, Test, Tiebreaker};
use super::policy::Fact;
use super::position::{GAINED, IMPEDED, Position};
use retort_engine::block::{Block, Fast, OnLanes};
use retort_engine::dice::Stream;
use retort_engine::game::Watcher;
use retort_engine::kernel::{Kernel, LaneDice, Record};
use retort_engine::lanes::{Facts, Lanes, Lookup, Mask, set_bits, vectorized};

struct LaneState<'a, 'b, V: Lanes> {
    simd: V::Simd,
    argument: &'a Argument,
    block: &'a mut Block<'b>,
    /// My test, by four times my action and theirs.
    table: Lookup,
    dice: LaneDice,
    record: Record<V>,
    facts: Facts<V>,
    is_playing: V::Mask,
    steps: V,
    start: [V; 2],
    disposition: [V; 2],
    carry: [V; 2],
    speakers: [V; 2],
    /// The case that each side has bound itself to; and, if that is one of whole scripts, the actions still to come.
    cases: [V; 2],
    scripts: [V; 2],
}

impl Fast for Argument {
    fn play_on_lanes(&self, block: &mut Block) -> OnLanes {
        retort_engine::kernel::play(self, block)
    }
}

impl Kernel for Argument {
    const CAN_BE_NARROW: bool = false;

    fn play<V: Lanes>(&self, simd: V::Simd, block: &mut Block) -> bool {
        let most = self.teams.each_ref().map(|team| team.will + team.opening_pool);
        if most[0].max(most[1]) > V::MAX / 2 {
            return false;
        }
        let (zero, mut next) = (V::splat(simd, 0), block.duels.start);
        let streams = [Stream::of, Stream::preparation, Stream::luck].into_iter().flat_map(|kind| [0, 1].map(kind));
        let mut state = LaneState::<V> {
            simd,
            argument: self,
            table: std::array::from_fn(|pair| self.table[pair / 4][pair % 4] as i8),
            dice: LaneDice::new(block, streams.collect()),
            record: Record::new(simd, &most, block),
            facts: Facts::new(simd, 0),
            is_playing: V::nowhere(simd),
            steps: zero,
            start: [zero; 2],
            disposition: [zero; 2],
            carry: [zero; 2],
            speakers: [zero; 2],
            cases: [zero; 2],
            scripts: [zero; 2],
            block,
        };
        while state.play_a_script(&mut next) {}
        state.record.finish(block);
        true
    }
}

impl<V: Lanes> LaneState<'_, '_, V> {
    #[inline(always)]
    fn splat(&self, value: i32) -> V {
        V::splat(self.simd, value)
    }

    #[inline(always)]
    fn pool(&mut self, stream: Stream, dice: V) -> V {
        let rules = &self.argument.rules;
        self.dice[stream].pool(self.simd, &dice, rules.die.0, rules.success.0)
    }

    /// Starts arguments in the free lanes, writes both scripts and reveals them in all lanes together, and counts the
    /// arguments that end. It is false once the whole block is played.
    fn play_a_script(&mut self, next: &mut u64) -> bool {
        vectorized!(self.simd, {
            let (argument, zero) = (self.argument, self.splat(0));
            let seated = self.dice.seat::<V>(self.simd, &!self.is_playing, next, 1);
            for (side, team) in argument.teams.iter().enumerate() {
                let successes = self.pool(Stream::preparation(side), self.splat(team.opening_pool).only_where(seated));
                self.start[side].set_where(seated, successes + self.splat(team.will));
                self.disposition[side].set_where(seated, self.start[side]);
                self.carry[side].set_where(seated, zero);
                self.speakers[side].set_where(seated, zero);
            }
            self.steps.set_where(seated, zero);
            self.record.steps_ended(seated, &self.steps, &self.disposition, self.block);
            self.is_playing = self.is_playing | seated;
            let scripting = self.is_playing;
            for side in 0..2 {
                self.script(side);
            }
            for to_come in (0..argument.rules.script_length.0).rev() {
                self.reveal(to_come);
            }
            let (ended, start, left) =
                ((scripting & !self.is_playing, &self.dice.places), &self.start, &self.disposition);
            self.record.ended(ended, &self.steps, left, self.block, |lane| {
                argument.outcome([start[0].get(lane), start[1].get(lane)], [left[0].get(lane), left[1].get(lane)])
            });
            scripting.any()
        })
    }

    #[inline(always)]
    fn script(&mut self, side: usize) {
        let (argument, mut asked) = (self.argument, self.is_playing);
        for (place, case) in argument.teams[side].policy.iter().enumerate() {
            for fact in set_bits(case.condition.uses) {
                self.facts[fact] = self.fact(side, fact);
            }
            let fired = self.facts.holds(&case.condition, asked);
            self.block.tally.line_fired_often(side, place, fired.count());
            self.cases[side].set_where(fired, self.splat(place as i32));
            if case.is_of_scripts {
                self.scripts[side].set_where(fired, case.mix.draw_on_lanes(self.simd, side, &mut self.dice, fired));
            }
            asked = asked & !fired;
        }
        asked.for_each(|lane| self.script_expertly(side, lane));
    }

    #[inline(never)]
    fn script_expertly(&mut self, side: usize, lane: usize) {
        let of = |values: &[V; 2]| [values[0].get(lane), values[1].get(lane)];
        let position = Position {
            start: of(&self.start),
            disposition: of(&self.disposition),
            carry: of(&self.carry).map(|carry| carry as u8),
            speakers: of(&self.speakers).map(|speaker| speaker as usize),
            ..Position::default()
        };
        let script = self.argument.expert().mix(&position, side).draw_in_lane(side, &mut self.dice, lane);
        self.scripts[side].set(lane, script.into());
    }

    #[inline(always)]
    fn carries(&self, side: usize, bit: u8) -> V::Mask {
        self.carry[side].and(self.splat(bit.into())).above(self.splat(0))
    }

    #[inline(always)]
    fn fact(&self, side: usize, fact: usize) -> V {
        let whose = if fact < Fact::TheirDisposition as usize { side } else { 1 - side };
        match Fact::ALL[fact] {
            Fact::Step => self.steps + self.splat(1),
            Fact::MyDisposition | Fact::TheirDisposition => self.disposition[whose],
            Fact::MyStart | Fact::TheirStart => self.start[whose],
            Fact::MyImpeded | Fact::TheirImpeded => self.splat(1).only_where(self.carries(whose, IMPEDED)),
            Fact::MyGained | Fact::TheirGained => self.splat(1).only_where(self.carries(whose, GAINED)),
        }
    }

    #[inline(always)]
    fn next_action(&mut self, side: usize, to_come: i32) -> V {
        let (unit, mut action) = (self.splat(1 << (2 * to_come)), self.splat(0));
        for _ in 1..Action::ALL.len() {
            let is_later = unit.at_most(self.scripts[side]);
            action.add_where(is_later, self.splat(1));
            self.scripts[side].sub_where(is_later, unit);
        }
        for (place, case) in (0..).zip(&self.argument.teams[side].policy).filter(|(_, case)| !case.is_of_scripts) {
            let lanes = self.is_playing & self.cases[side].is(self.splat(place));
            action.set_where(lanes, case.mix.draw_on_lanes(self.simd, side, &mut self.dice, lanes));
        }
        action
    }

    /// Plays one pair of actions in every lane: both tests are rolled, and both margins are applied at once.
    fn reveal(&mut self, to_come: i32) {
        vectorized!(self.simd, {
            let (argument, lanes, zero, one) = (self.argument, self.is_playing, self.splat(0), self.splat(1));
            let (mut actions, mut tests, mut successes) = ([zero; 2], [zero; 2], [zero; 2]);
            for (side, action) in actions.iter_mut().enumerate() {
                *action = self.next_action(side, to_come);
            }
            for side in 0..2 {
                tests[side] = (actions[side].wrapping_mul(4) + actions[1 - side]).look_up(&self.table);
                successes[side] =
                    self.test(side, actions[side], lanes & !tests[side].is(self.splat(Test::None as i32)));
            }
            if argument.rules.tiebreaker == Tiebreaker::Will {
                self.break_tie(&actions, &tests, &mut successes);
            }
            let mut after = self.disposition;
            self.carry = [zero; 2];
            for side in 0..2 {
                self.apply(side, actions[side], tests[side], &successes, &mut after);
            }
            for (side, team) in argument.teams.iter().enumerate() {
                self.disposition[side].set_where(lanes, after[side].max(zero).min(self.start[side]));
                let next = self.speakers[side] + one;
                self.speakers[side] = next.only_where(self.splat(team.members.len() as i32).above(next));
            }
            self.steps.add_where(lanes, one);
            self.record.steps_ended(lanes, &self.steps, &self.disposition, self.block);
            let both_are_in = self.disposition[0].min(self.disposition[1]).above(zero);
            self.is_playing = lanes & both_are_in & self.splat(argument.rules.max_steps.0).above(self.steps);
        })
    }

    /// What a table by action has for each lane.
    #[inline(always)]
    fn by_action(&self, action: V, values: &[i32; 4]) -> V {
        let mut found = self.splat(values[0]);
        for (place, value) in (0..).zip(values).filter(|(_, value)| **value != values[0]) {
            found.set_where(action.is(self.splat(place)), self.splat(*value));
        }
        found
    }

    /// A side's successes, where it makes a test.
    #[inline(always)]
    fn test(&mut self, side: usize, action: V, is_made: V::Mask) -> V {
        let (rules, team) = (&self.argument.rules, &self.argument.teams[side]);
        let mut pool = self.by_action(action, &team.members[0].1);
        for (place, pair) in (1..).zip(team.members.windows(2)).filter(|(_, pair)| pair[0].1 != pair[1].1) {
            pool.set_where(self.splat(place).at_most(self.speakers[side]), self.by_action(action, &pair[1].1));
        }
        pool.add_where(self.carries(side, GAINED), self.splat(rules.maneuver.gain.0));
        pool.sub_where(self.carries(side, IMPEDED), self.splat(rules.maneuver.impede.0));
        for (chance, dice) in [(team.roleplay, rules.in_character.0), (team.repeating, -rules.repeating.0)] {
            if chance > 0.0 {
                let happens = self.dice[Stream::luck(side)].happens::<V>(self.simd, chance, &is_made);
                pool.add_where(happens, self.splat(dice));
            }
        }
        self.pool(Stream::of(side), pool.max(self.splat(0)).only_where(is_made))
    }

    #[inline(always)]
    fn break_tie(&mut self, actions: &[V; 2], tests: &[V; 2], successes: &mut [V; 2]) {
        let (argument, mut is_tied) = (self.argument, self.is_playing & successes[0].is(successes[1]));
        for (side, team) in argument.teams.iter().enumerate() {
            is_tied = is_tied & tests[side].is(self.splat(Test::Versus as i32));
            if argument.rules.evidence_on_tie && team.extra[Action::Attack as usize] > 0 {
                is_tied = is_tied & !actions[side].is(self.splat(Action::Attack as i32));
            }
        }
        for (side, team) in argument.teams.iter().enumerate() {
            let again = self.pool(Stream::of(side), self.splat(team.tiebreaker_pool).only_where(is_tied));
            successes[side].set_where(is_tied, again);
        }
    }

    /// Adds what one side's margin does to the dispositions `after` it, and to what is carried.
    #[inline(always)]
    fn apply(&mut self, side: usize, action: V, test: V, successes: &[V; 2], after: &mut [V; 2]) {
        let (rules, other, zero) = (&self.argument.rules, 1 - side, self.splat(0));
        let mut are = [self.is_playing; 4];
        for (place, is) in (0..).zip(&mut are) {
            *is = *is & action.is(self.splat(place));
        }
        let ([attacks, defends, feints, maneuvers], is_versus) = (are, test.is(self.splat(Test::Versus as i32)));
        let mut margin = successes[side] - successes[other].only_where(is_versus);
        margin.sub_where(test.is(self.splat(Test::Obstacle as i32)), self.splat(rules.obstacle.0));
        let mut has_extra = margin.above(zero);
        if rules.evidence_on_tie {
            has_extra = has_extra | (attacks & is_versus & margin.is(zero));
        }
        let margin = margin.max(zero) + self.by_action(action, &self.argument.teams[side].extra).only_where(has_extra);
        after[other].sub_where(attacks | feints, margin);
        after[side].add_where(defends, margin);
        let (spent, prices) = (margin.only_where(maneuvers), &rules.maneuver);
        let (gains, both) = (self.splat(prices.gain_at.0).at_most(spent), self.splat(prices.both_at.0).at_most(spent));
        let impedes = both | (!gains & self.splat(prices.impede_at.0).at_most(spent));
        self.carry[side] = self.carry[side] + self.splat(GAINED.into()).only_where(both | gains);
        self.carry[other] = self.carry[other] + self.splat(IMPEDED.into()).only_where(impedes);
        for (action, lanes) in Action::ALL.into_iter().zip(are).take(if self.block.is_light { 0 } else { 4 }) {
            self.block.tally.count(counter(side, action), lanes.count());
            self.block.tally.count(counter(side, action) + 1, margin.only_where(lanes).sum());
        }
    }
}
