//! The end of a turn, of a round and of the encounter; who has won, and what the winner must give up.

use super::{Counter, Deed, Encounter, Phase, Position, Team};
use crate::read::{Cost, Event, part_of};
use retort_engine::dice::{Dice, Stream};
use retort_engine::game::{Outcome, Watcher};
use rust_decimal::Decimal;

impl Encounter {
    /// How far the clock goes in a round.
    pub fn round_length(&self) -> i32 {
        self.members.len() as i32
    }

    /// When an effect that lasts through the actor's next turn is over.
    pub fn after_next_turn(&self, position: &Position) -> i32 {
        position.now.clock + self.round_length() + 1
    }

    /// Ends her turn, unless the check was a power's own and cost nothing.
    pub fn end_action(&self, position: &mut Position, watcher: &mut impl Watcher) {
        let check = &position.now.check;
        if check.deed == Deed::Use && check.held().is_some_and(|held| self.held[held].power.costs == Cost::Nothing) {
            position.now.phase = Phase::Turn;
        } else {
            self.end_turn(position, watcher);
        }
    }

    /// One who is under a penalty that a save ends rolls for it now.
    pub fn end_turn(&self, position: &mut Position, watcher: &mut impl Watcher) {
        if position.states[position.now.actor].save > 0 {
            position.now.phase = Phase::Save;
        } else {
            self.pass_turn(position, watcher);
        }
    }

    #[inline(never)]
    pub fn roll_save(&self, position: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        dice.call(&|_| self.call_for_save(position));
        let state = &mut position.states[position.now.actor];
        let (needed, face) = (state.save, dice.check(Stream::of(position.now.side), &[state.save]));
        if face >= needed {
            (state.shaken, state.save) = (0, 0);
        }
        let result = if face >= needed { "ends" } else { "lasts" };
        watcher.tell(|| format!("    Saving throw: {face} against {needed}, and the penalty to Insight {result}."));
        self.pass_turn(position, watcher);
    }

    #[inline(always)]
    fn pass_turn(&self, position: &mut Position, watcher: &mut impl Watcher) {
        let state = &position.states[position.now.actor];
        let next = usize::from(state.next);
        let mut seats_on = position.states[next].seat - state.seat;
        // The order of play has come round.
        if seats_on <= 0 {
            if position.now.round >= self.rules.max_rounds.0 {
                return self.end(position, watcher);
            }
            self.end_round(position, watcher);
            seats_on += self.round_length();
        }
        let now = &mut position.now;
        (now.phase, now.actor, now.side) = (Phase::Turn, next, usize::from(next >= self.teams[1].start));
        now.clock += seats_on;
    }

    fn end_round(&self, position: &mut Position, watcher: &mut impl Watcher) {
        if self.triggers.are_on(Event::Round) {
            self.on_round(position, watcher);
        }
        let now = &mut position.now;
        watcher.step_ended(now.round as usize, [now.teams[0].hp, now.teams[1].hp].into_iter());
        now.round += 1;
        watcher.tell(|| format!("Round {}", now.round));
    }

    /// How many of her turns have come round, whether or not she stood to take them.
    pub fn turns_so_far(&self, position: &Position, member: usize) -> u64 {
        let is_to_come = position.states[member].seat > position.states[position.now.actor].seat;
        (position.now.round - i32::from(is_to_come)) as u64
    }

    #[inline(never)]
    pub fn end(&self, position: &mut Position, watcher: &mut impl Watcher) {
        position.now.phase = Phase::Over;
        let hit_points = position.now.teams.map(|team| team.hp);
        watcher.step_ended(position.now.round as usize, hit_points.into_iter());
        for (member, state) in position.states.iter().enumerate() {
            let is_cut_short = hit_points.contains(&0);
            let turns = if is_cut_short { self.turns_so_far(position, member) } else { position.now.round as u64 };
            watcher.count(Counter::TurnsBeforeReturn.of(member), turns * u64::from(state.hp == 0));
        }
    }

    pub fn outcome(&self, teams: &[Team; 2]) -> Outcome {
        if teams[0].standing > 0 && teams[1].standing > 0 {
            return Outcome::Unfinished;
        }
        let side = usize::from(teams[0].standing == 0);
        Outcome::Win { side: side as u8, compromise: self.compromise(&teams[side], side) as u8 }
    }

    /// The dearest that holds, as its place in the outline: none, small, large or deadlock. One alone goes by her hit
    /// points, and a team by how many of it are out.
    fn compromise(&self, team: &Team, winner: usize) -> usize {
        let (size, [small, large]) = (self.teams[winner].len(), self.prices[winner]);
        let has_reached = |price: i32| if size == 1 { team.hp <= price } else { size as i32 - team.standing >= price };
        let is_deadlock = team.standing == 1 && team.hp <= self.members[team.weakest()].deadlock;
        [true, has_reached(small), has_reached(large), is_deadlock].iter().rposition(|holds| *holds).unwrap_or(0)
    }

    /// Works out where each compromise starts: in hit points for one alone, and for a team in members out.
    pub fn set_prices(&mut self) {
        let tiers = &self.rules.compromise;
        for (team, prices) in self.teams.iter().zip(&mut self.prices) {
            let (size, members) = (team.len() as i32, &mut self.members[team.clone()]);
            if let [alone] = members {
                *prices = [alone.bloodied, part_of(tiers.alone_large, alone.bloodied)];
                alone.deadlock = tiers.alone_deadlock.0;
            } else {
                let reaches = |share: Decimal| (0..size).find(|out| Decimal::from(*out) >= share * Decimal::from(size));
                *prices = [tiers.team_small, tiers.team_large].map(|share| reaches(share.0).unwrap_or(size));
                members.iter_mut().for_each(|member| member.deadlock = part_of(tiers.team_deadlock, member.start.hp));
            }
        }
    }
}
