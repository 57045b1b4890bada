//! A hit: its damage, who falls, and what a power's hit gives.

use super::position::rank;
use super::{Counter, Deed, Encounter, Phase, Position};
use crate::read::{Damage, Event};
use retort_engine::dice::{Dice, Stream};
use retort_engine::game::Watcher;

impl Encounter {
    /// What the attack in hand deals: a power's own damage, or else hers, which is Limited with proof.
    pub fn damage(&self, position: &Position) -> Damage {
        let (actor, check) = (position.now.actor, &position.now.check);
        if let Some(own) = check.held().and_then(|held| self.held[held].damage) {
            return own;
        }
        let has_proof = check.boosted | self.has_proven(position, actor, check.target.into());
        self.members[actor].damage[usize::from(has_proof)]
    }

    #[inline(always)]
    pub fn roll_damage(&self, position: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        let damage = self.damage(position);
        dice.call(&|_| self.call_for_damage(position));
        let total = (dice.sum(Stream::of(position.now.side), damage.dice, damage.faces) + damage.plus).max(0);
        watcher.tell(|| format!("    Damage: {damage} comes to {total}."));
        self.deal(position, total, dice, watcher);
    }

    #[inline(never)]
    pub fn hit_critically(&self, position: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        self.on(Event::Success, position, None, watcher);
        let damage = self.damage(position);
        let most = damage.most().max(0);
        watcher.tell(|| format!("    A critical hit: the most of {damage} is {most}."));
        self.deal(position, most, dice, watcher);
    }

    /// Temporary hit points go first. At 0 hit points she is out.
    #[inline(always)]
    fn deal(&self, position: &mut Position, mut damage: i32, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        if self.triggers.are_any() {
            damage = self.on_damage(position, damage, dice, watcher);
        }
        let (actor, target) = (position.now.actor, usize::from(position.now.check.target));
        let state = &mut position.states[target];
        let absorbed = damage.min(state.temporary_hp);
        let lost = (damage - absorbed).min(state.hp);
        state.temporary_hp -= absorbed;
        state.hp -= lost;
        let (left, team) = (state.hp, &mut position.now.teams[1 - position.now.side]);
        team.hp -= lost;
        team.weakest_rank = team.weakest_rank.min(rank(left, target));
        watcher.count(Counter::Damage.of(actor), lost as u64);
        watcher.tell(|| format!("    {}.", self.health_in_words(position, target)));
        if left == 0 {
            self.knock_out(position, target, watcher);
            if position.now.phase == Phase::Over {
                return;
            }
        }
        if self.members[actor].powers.is_empty() {
            self.end_turn(position, watcher);
        } else {
            self.finish_hit(position, watcher);
        }
    }

    /// A side with nobody standing has lost.
    #[inline(never)]
    fn knock_out(&self, position: &mut Position, member: usize, watcher: &mut impl Watcher) {
        let side = self.members[member].side;
        watcher.count(Counter::KnockOuts.of(member), 1);
        watcher.count(Counter::TurnsBeforeFall.of(member), self.turns_so_far(position, member));
        self.recount(position, side);
        if position.now.teams[side].standing == 0 {
            self.end(position, watcher);
        } else {
            position.link_seats();
        }
    }

    /// For one who holds powers: one may have ridden on the hit, and one may follow it up.
    #[inline(never)]
    fn finish_hit(&self, position: &mut Position, watcher: &mut impl Watcher) {
        let check = position.now.check;
        if let Some(held) = check.held() {
            self.give_gains(position, held, check.target.into(), watcher);
        }
        let target_stands = position.states[usize::from(check.target)].hp > 0;
        // She is asked only if one of her powers is legal now.
        position.now.phase = Phase::Hit;
        let mut powers = 0..self.members[position.now.actor].powers.len() as u8;
        let can_follow_up = powers.any(|power| self.power_move(position, power, 0).is_some());
        if !(check.deed == Deed::Attack && target_stands && can_follow_up) {
            self.end_action(position, watcher);
        }
    }

    fn give_gains(&self, position: &mut Position, held: usize, target: usize, watcher: &mut impl Watcher) {
        // Proof is read from `hit` when damage is dealt.
        let power = &self.held[held].power;
        position.powers[held].hit = target as i32;
        if power.advantage.0 > 0 {
            position.powers[held].advantage_until = self.after_next_turn(position);
        }
        // Of two penalties to Insight, the larger stands.
        let state = &mut position.states[target];
        if power.insight_penalty.0 > state.shaken {
            (state.shaken, state.save) = (power.insight_penalty.0, power.save_needed());
        }
        watcher.tell(|| self.gains_in_words(held, target));
        if let Some(ally) = power.surge.and_then(|whom| self.neediest_standing(position, whom)) {
            self.spend_surge(position, ally, watcher);
        }
    }
}
