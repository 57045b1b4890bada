//! A turn: the action, its check, and what comes of it.

use super::counters::Counter;
use super::encounter::Encounter;
use super::moves::{Deed, Move};
use super::position::{NOBODY, Phase, Position, rank};
use crate::diplomatic_encounter::read::damage::Damage;
use crate::diplomatic_encounter::read::rules::{Cost, Roll, SurgeFor, part_of};
use retort_engine::dice::{Dice, Stream};
use retort_engine::game::{Outcome, Watcher};
use rust_decimal::Decimal;

impl Encounter {
    /// How far the clock goes in a round.
    #[inline(always)]
    pub(crate) fn round_length(&self) -> i32 {
        self.members.len() as i32
    }

    /// When an effect that lasts through the actor's next turn is over.
    #[inline(always)]
    fn after_next_turn(&self, position: &Position) -> i32 {
        position.now.clock + self.round_length() + 1
    }

    #[inline(always)]
    pub(crate) fn act(&self, position: &mut Position, chosen: Move, watcher: &mut impl Watcher) {
        watcher
            .tell(|| format!("  {}: {}.", self.members[position.now.actor].name, self.move_in_words(position, chosen)));
        if chosen.deed > Deed::Defend {
            return self.act_otherwise(position, chosen, watcher);
        }
        position.now.check = self.check_for(position, chosen);
        position.now.phase = Phase::Check;
        let state = &mut position.states[position.now.actor];
        if chosen.deed == Deed::Attack {
            let uses_lie = self.lie_helps(state, chosen.target.into()) & (chosen.skill == self.skills.diplomacy());
            state.lied_to = if uses_lie { NOBODY } else { state.lied_to };
            state.proofs -= i32::from(chosen.boosted);
            state.prepared = NOBODY;
            self.use_talking_point(position, watcher);
        } else {
            state.promises -= i32::from(chosen.boosted);
        }
    }

    #[inline(always)]
    fn use_talking_point(&self, position: &mut Position, watcher: &mut impl Watcher) {
        let state = &mut position.states[position.now.actor];
        let repeats = state.talking_points == 0;
        state.talking_points -= i32::from(!repeats);
        state.open_until = i32::from(repeats) * (position.now.clock + self.round_length());
        if repeats {
            watcher.tell(|| {
                format!(
                    "    A repeat: attacks on {} are at {:+}.",
                    self.members[position.now.actor].name, self.rules.repeating.0
                )
            });
        }
    }

    #[inline(never)]
    fn act_otherwise(&self, position: &mut Position, chosen: Move, watcher: &mut impl Watcher) {
        let state = &mut position.states[position.now.actor];
        match chosen.deed {
            Deed::Fame => {
                state.fame -= 1;
                position.now.phase = Phase::Reroll;
            }
            Deed::Import => {
                state.import = 0;
                self.succeed(position, watcher);
            }
            Deed::Utility => {
                state.utilities -= 1;
                self.succeed(position, watcher);
            }
            Deed::Use => self.use_power(position, chosen, watcher),
            _ if position.now.phase == Phase::Missed => self.end_action(position, watcher),
            _ => self.end_turn(position, watcher),
        }
    }

    fn use_power(&self, position: &mut Position, chosen: Move, watcher: &mut impl Watcher) {
        let held = self.held_for(position, chosen);
        let power = &self.held[held].power;
        position.powers[held].is_spent = 1;
        if power.roll == Roll::NextAttack {
            position.states[position.now.actor].prepared = held as i32;
            if power.costs == Cost::Action {
                self.end_turn(position, watcher);
            }
            return;
        }
        position.now.check = self.check_for(position, chosen);
        position.now.phase = Phase::Check;
        if power.roll == Roll::Own {
            self.use_talking_point(position, watcher);
        }
    }

    #[inline(always)]
    pub(crate) fn roll_check(&self, position: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        let now = &mut position.now;
        let member = &self.members[now.actor];
        if member.roleplay > 0.0 && now.phase == Phase::Check {
            now.check.in_character = dice.happens(now.side, member.roleplay);
        }
        let (check, in_character) = (now.check, self.in_character(&now.check));
        if member.has_second_chances || check.deed == Deed::Use {
            return self.roll_eventful_check(position, dice, watcher);
        }
        let needed = check.needed(in_character);
        let face = dice.check(Stream::of(now.side), &[needed]);
        watcher.tell(|| self.roll_in_words(&check, face));
        if face >= needed {
            self.succeed(position, watcher);
        } else {
            self.end_turn(position, watcher);
        }
    }

    /// A check that can be a critical hit, or be saved after it has missed.
    #[inline(never)]
    fn roll_eventful_check(&self, position: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        let (check, import) = (position.now.check, position.states[position.now.actor].import);
        let [close, needed] = [import, 0].map(|more| check.needed(self.in_character(&check) + more));
        let critical = if check.deed == Deed::Use { 20 } else { 21 };
        let face = dice.check(Stream::of(position.now.side), &[close, needed, critical]);
        watcher.tell(|| self.roll_in_words(&check, face));
        if face >= critical {
            let damage = self.damage(position);
            watcher.tell(|| format!("    A critical hit: the most of {damage} is {}.", damage.most()));
            return self.deal(position, damage.most(), watcher);
        } else if face >= needed {
            return self.succeed(position, watcher);
        }
        (position.now.phase, position.now.check.is_close) = (Phase::Missed, face >= close);
        if ![Deed::Import, Deed::Fame, Deed::Utility].into_iter().any(|deed| self.may_spend(position, deed)) {
            self.end_action(position, watcher);
        }
    }

    #[inline(always)]
    fn succeed(&self, position: &mut Position, watcher: &mut impl Watcher) {
        let (actor, check) = (position.now.actor, position.now.check);
        if matches!(check.deed, Deed::Feint | Deed::Defend) {
            self.support(position, watcher);
            return self.end_turn(position, watcher);
        }
        let is_lie = self.members[actor].lies & (check.skill == self.skills.bluff()) & (check.deed == Deed::Attack);
        let state = &mut position.states[actor];
        state.lied_to = if is_lie { check.target.into() } else { state.lied_to };
        position.now.phase = Phase::Damage;
    }

    /// A feint or a defence has succeeded.
    fn support(&self, position: &mut Position, watcher: &mut impl Watcher) {
        let (actor, check) = (position.now.actor, position.now.check);
        let target = usize::from(check.target);
        let name = &self.members[target].name;
        if check.deed == Deed::Feint {
            let until = self.after_next_turn(position);
            position.states[target].feinted_until = until;
            (position.states[actor].feinting, position.states[actor].feinting_until) = (target as i32, until);
            watcher.tell(|| format!("    {name}'s passive Insight is now {}.", self.insight(position, target)));
            return;
        }
        self.spend_surge(position, target, watcher);
        if check.boosted {
            let temporary = &mut position.states[target].temporary_hp;
            *temporary = self.members[actor].charisma.max(*temporary);
            watcher.tell(|| format!("    {name} has {temporary} temporary hit points."));
        }
    }

    fn spend_surge(&self, position: &mut Position, ally: usize, watcher: &mut impl Watcher) {
        let (member, state) = (&self.members[ally], &mut position.states[ally]);
        let (before, regained) = (state.hp, member.surge_value.min(member.start.hp - state.hp));
        state.hp += regained;
        state.surges -= 1;
        watcher.tell(|| format!("    {} spends a surge and regains {regained}: {} hit points.", member.name, state.hp));
        watcher.count(Counter::Healing.of(position.now.actor), regained as u64);
        self.recount(position, member.side);
        if before == 0 && regained > 0 {
            watcher.count(Counter::TurnsBeforeReturn.of(ally), self.turns_so_far(position, ally));
            position.close_ranks();
        }
    }

    /// What the attack in hand deals.
    #[inline(always)]
    pub(crate) fn damage(&self, position: &Position) -> Damage {
        let check = &position.now.check;
        if check.held != NOBODY
            && let Some(own) = self.held[check.held as usize].damage
        {
            return own;
        }
        self.members[position.now.actor].damage
            [usize::from(check.boosted | self.is_proven(position, check.target.into()))]
    }

    #[inline(always)]
    pub(crate) fn roll_damage(&self, position: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        let damage = self.damage(position);
        let total = dice.sum(Stream::of(position.now.side), damage.dice, damage.faces) + damage.plus;
        watcher.tell(|| {
            format!("    Damage: {damage} comes to {}.", if total > 0 { total.to_string() } else { "nothing".into() })
        });
        self.deal(position, total, watcher);
    }

    #[inline(always)]
    fn deal(&self, position: &mut Position, damage: i32, watcher: &mut impl Watcher) {
        let (target, now) = (usize::from(position.now.check.target), &mut position.now);
        let (state, team) = (&mut position.states[target], &mut now.teams[1 - now.side]);
        let absorbed = damage.clamp(0, state.temporary_hp);
        let lost = (damage - absorbed).clamp(0, state.hp);
        state.temporary_hp -= absorbed;
        state.hp -= lost;
        team.hp -= lost;
        team.frailest = team.frailest.min(rank(state.hp, target));
        watcher.count(Counter::Damage.of(now.actor), lost as u64);
        let left = state.hp;
        watcher.tell(|| format!("    {}.", self.health_in_words(position, target)));
        if left == 0 && self.knock_out(position, target, watcher) {
            return;
        }
        if self.members[position.now.actor].powers.is_empty() {
            self.end_turn(position, watcher);
        } else {
            self.finish_hit(position, watcher);
        }
    }

    /// Says whether that ends the encounter.
    #[inline(never)]
    fn knock_out(&self, position: &mut Position, member: usize, watcher: &mut impl Watcher) -> bool {
        let side = self.members[member].side;
        watcher.count(Counter::KnockOuts.of(member), 1);
        watcher.count(Counter::TurnsBeforeFall.of(member), self.turns_so_far(position, member));
        self.recount(position, side);
        let is_over = position.now.teams[side].standing == 0;
        if is_over {
            self.end(position, watcher);
        } else {
            position.close_ranks();
        }
        is_over
    }

    /// Gives what a power's hit gives, and offers a follow-up.
    #[inline(never)]
    fn finish_hit(&self, position: &mut Position, watcher: &mut impl Watcher) {
        let (check, until) = (position.now.check, self.after_next_turn(position));
        let target = usize::from(check.target);
        if let Ok(held) = usize::try_from(check.held) {
            let power = &self.held[held].power;
            position.powers[held].hit = target as i32;
            position.powers[held].advantage_until = if power.advantage.0 > 0 { until } else { 0 };
            let state = &mut position.states[target];
            if power.insight_penalty.0 > state.shaken {
                (state.shaken, state.save) = (power.insight_penalty.0, power.save.map_or(0, |save| save.0));
            }
            if let Some(effects) = self.effects_in_words(position, held) {
                watcher.tell(effects);
            }
            if let Some(ally) =
                power.surge.and_then(|whom| self.neediest_standing(position, whom == SurgeFor::AllyOrSelf))
            {
                self.spend_surge(position, ally, watcher);
            }
        }
        if check.deed == Deed::Attack && position.states[target].hp > 0 && self.can_follow_up(position) {
            position.now.phase = Phase::Hit;
        } else {
            self.end_action(position, watcher);
        }
    }

    /// Ends her turn, unless the check was a power's own and cost nothing.
    fn end_action(&self, position: &mut Position, watcher: &mut impl Watcher) {
        let check = &position.now.check;
        if check.deed == Deed::Use && self.held[check.held as usize].power.costs == Cost::Nothing {
            position.now.phase = Phase::Turn;
        } else {
            self.end_turn(position, watcher);
        }
    }

    #[inline(always)]
    fn end_turn(&self, position: &mut Position, watcher: &mut impl Watcher) {
        if position.states[position.now.actor].save > 0 {
            position.now.phase = Phase::Save;
        } else {
            self.pass_turn(position, watcher);
        }
    }

    #[inline(never)]
    pub(crate) fn roll_save(&self, position: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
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
        let mut ticks = position.states[next].seat - state.seat;
        if ticks <= 0 {
            if position.now.round >= self.rules.max_rounds.0 {
                return self.end(position, watcher);
            }
            let now = &mut position.now;
            watcher.step_ended(now.round as usize, [now.teams[0].hp, now.teams[1].hp].into_iter());
            now.round += 1;
            ticks += self.round_length();
            watcher.tell(|| format!("Round {}", now.round));
        }
        let now = &mut position.now;
        (now.phase, now.actor, now.side) = (Phase::Turn, next, usize::from(next >= self.teams[1].start));
        now.clock += ticks;
    }

    /// How many of her turns have come round, whether or not she stood to take them.
    fn turns_so_far(&self, position: &Position, member: usize) -> u64 {
        let is_to_come = position.states[member].seat > position.states[position.now.actor].seat;
        (position.now.round - i32::from(is_to_come)) as u64
    }

    #[inline(never)]
    pub(crate) fn end(&self, position: &mut Position, watcher: &mut impl Watcher) {
        position.now.phase = Phase::Over;
        let hit_points = position.now.teams.map(|team| team.hp);
        watcher.step_ended(position.now.round as usize, hit_points.into_iter());
        for (member, state) in position.states.iter().enumerate() {
            let is_cut_short = hit_points.contains(&0);
            let turns = if is_cut_short { self.turns_so_far(position, member) } else { position.now.round as u64 };
            watcher.count(Counter::TurnsBeforeReturn.of(member), turns * u64::from(state.hp == 0));
        }
    }

    #[inline(never)]
    pub(crate) fn outcome(&self, position: &Position) -> Outcome {
        let [first, second] = position.now.teams;
        if first.standing > 0 && second.standing > 0 {
            return Outcome::Unfinished;
        }
        let side = usize::from(first.standing == 0);
        let team = position.now.teams[side];
        let (last, prices) = (&self.members[team.weakest()], &self.prices[side]);
        let out = self.teams[side].len() as i32 - team.standing;
        let is_deadlock = team.standing == 1 && team.hp <= last.deadlock;
        let holds =
            if self.teams[side].len() == 1 { prices.map(|hp| team.hp <= hp) } else { prices.map(|many| out >= many) };
        let compromise = u8::from(holds[0]).max(2 * u8::from(holds[1])).max(3 * u8::from(is_deadlock));
        Outcome::Win { side: side as u8, compromise }
    }

    /// Works out where each compromise starts: in hit points for one alone, and for a team in members out.
    pub(crate) fn set_prices(&mut self) {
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
