//! What a member may do, and what she would need to roll.

use super::encounter::Encounter;
use super::position::{NOBODY, Phase, Position, State};
use crate::diplomatic_encounter::read::rules::{Against, DefenceAgainst, Roll};
use std::ops::Range;

/// The fields that a deed has no use for are 0, so that equal moves compare equal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Move {
    pub deed: Deed,
    pub target: u16,
    pub skill: u8,
    /// With a proof, or a promise.
    pub boosted: bool,
    /// Which of her own powers, from 0.
    pub power: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) enum Deed {
    #[default]
    Attack,
    Feint,
    Defend,
    /// A power. As a check, it is a power's own roll.
    Use,
    Fame,
    Import,
    Utility,
    /// Spends nothing on the roll just made; on her turn, does nothing because she cannot attack.
    Pass,
}

impl Move {
    pub fn of(deed: Deed) -> Self {
        Self { deed, target: 0, skill: 0, boosted: false, power: 0 }
    }
}

/// A d20 to be rolled, and what hangs on it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Check {
    pub deed: Deed,
    pub target: u16,
    pub skill: u8,
    pub boosted: bool,
    pub in_character: bool,
    /// It missed by no more than her Import would add.
    pub is_close: bool,
    /// The held power that rides on it, or `NOBODY`.
    pub held: i32,
    pub modifier: i32,
    pub dc: i32,
}

impl Check {
    /// The least face that succeeds with `more` added; 21 if none does.
    #[inline(always)]
    pub fn needed(&self, more: i32) -> i32 {
        let needed = self.dc - self.modifier - more;
        if self.deed == Deed::Use { needed.clamp(2, 20) } else { needed.clamp(1, 21) }
    }

    /// In twentieths.
    #[inline(always)]
    pub fn chance(&self) -> i32 {
        21 - self.needed(0)
    }
}

impl Encounter {
    #[inline(always)]
    pub(crate) fn foes(&self, side: usize) -> Range<usize> {
        self.teams[1 - side].clone()
    }

    /// Her passive Insight at this moment.
    #[inline(always)]
    pub(crate) fn insight(&self, position: &Position, member: usize) -> i32 {
        let (state, clock) = (&position.states[member], position.now.clock);
        let feints = if self.rules.feints_add_up {
            position.states.iter().filter(|foe| foe.feinting == member as i32 && clock < foe.feinting_until).count()
                as i32
        } else {
            i32::from(clock < state.feinted_until)
        };
        self.members[member].insight - feints * self.rules.feint.0 - state.shaken
    }

    #[inline(always)]
    fn can_surge(&self, member: usize, state: &State) -> bool {
        (state.hp < self.members[member].start.hp) & (state.surges > 0) & ((state.hp > 0) | self.rules.defence_revives)
    }

    /// Of those who could spend a surge, the one with the fewest hit points.
    #[inline(always)]
    pub(crate) fn neediest(&self, position: &Position, among: Range<usize>) -> Option<usize> {
        position.least(among, |ally, state| (self.can_surge(ally, state), state.hp))
    }

    /// The same, for a power, which never brings anyone back.
    pub(crate) fn neediest_standing(&self, position: &Position, with_herself: bool) -> Option<usize> {
        let now = &position.now;
        position.least(self.teams[now.side].clone(), |ally, state| {
            (state.hp > 0 && self.can_surge(ally, state) && (with_herself || ally != now.actor), state.hp)
        })
    }

    /// The place in `held` of the power that a move names.
    pub(crate) fn held_for(&self, position: &Position, chosen: Move) -> usize {
        self.members[position.now.actor].powers.start + usize::from(chosen.power)
    }

    /// Whether a power has given the member whose turn it is proof against this target.
    #[inline(always)]
    pub(crate) fn is_proven(&self, position: &Position, target: usize) -> bool {
        let mut powers = self.members[position.now.actor].powers.clone();
        powers.any(|held| position.powers[held].hit == target as i32 && self.held[held].power.proof)
    }

    #[inline(always)]
    pub(crate) fn lie_helps(&self, state: &State, target: usize) -> bool {
        (state.lied_to != NOBODY) & (state.lied_to != target as i32)
    }

    pub(crate) fn may_attack_with(&self, position: &Position, skill: u8) -> bool {
        let (actor, prepared) = (position.now.actor, position.states[position.now.actor].prepared);
        let is_allowed = self.skills.usual.contains(&skill)
            || (prepared != NOBODY && self.held[prepared as usize].skill == Some(skill));
        is_allowed && self.members[actor].skills[usize::from(skill)].is_some()
    }

    /// The skill with the best modifier against this target, the alphabetically first of equals.
    #[inline(always)]
    pub(crate) fn best_attack_skill(&self, position: &Position, target: usize, prepared: i32) -> Option<u8> {
        let member = &self.members[position.now.actor];
        let rank = |skill: u8, modifier: i32| modifier * 256 + 255 - i32::from(skill);
        let rank_of = |skill: u8, more| member.skills[usize::from(skill)].map(|modifier| rank(skill, modifier + more));
        let mut best = member.best.map(|(skill, modifier)| rank(skill, modifier));
        if member.lies {
            let lie = i32::from(self.lie_helps(&position.states[position.now.actor], target)) * self.rules.deception.0;
            best = best.max(rank_of(self.skills.diplomacy(), lie));
        }
        if prepared != NOBODY {
            best = best.max(self.held[prepared as usize].skill.and_then(|skill| rank_of(skill, 0)));
        }
        best.map(|rank| 255 - rank as u8)
    }

    /// The check that a move calls for, as things stand. For a preparation, it is the attack prepared for.
    #[inline(always)]
    pub(crate) fn check_for(&self, position: &Position, chosen: Move) -> Check {
        let Move { deed, target, skill, boosted, .. } = chosen;
        let now = &position.now;
        let check = Check { deed, target, skill, boosted, held: NOBODY, ..Check::default() };
        let modifier = || self.members[now.actor].skills[usize::from(skill)].unwrap_or(0);
        match deed {
            Deed::Attack => self.attack(position, check, position.states[now.actor].prepared),
            Deed::Feint => Check { modifier: modifier(), dc: self.insight(position, target.into()), ..check },
            Deed::Defend => {
                let sign = if self.rules.defence_against == DefenceAgainst::Lowest { 1 } else { -1 };
                let judge = position
                    .least(self.foes(now.side), |foe, state| (state.hp > 0, sign * self.insight(position, foe)));
                Check { modifier: modifier(), dc: judge.map_or(0, |foe| self.insight(position, foe)), ..check }
            }
            Deed::Use => self.power_check(position, check, self.held_for(position, chosen)),
            _ => Check { dc: 21, ..check },
        }
    }

    #[inline(always)]
    fn attack(&self, position: &Position, check: Check, held: i32) -> Check {
        let (actor, target) = (position.now.actor, usize::from(check.target));
        let lie = self.lie_helps(&position.states[actor], target) & (check.skill == self.skills.diplomacy());
        let mut modifier = self.members[actor].skills[usize::from(check.skill)].unwrap_or(0)
            + i32::from(lie) * self.rules.deception.0
            + self.openings(position, target);
        if held != NOBODY {
            modifier += self.held[held as usize].modifier;
        }
        Check { deed: Deed::Attack, held, modifier, dc: self.insight(position, target), ..check }
    }

    /// What any attack on a target gains from its repeating itself, and from combat advantage.
    #[inline(always)]
    fn openings(&self, position: &Position, target: usize) -> i32 {
        let clock = position.now.clock;
        let mut advantage = 0;
        for held in self.members[position.now.actor].powers.clone() {
            if position.powers[held].hit == target as i32 && clock < position.powers[held].advantage_until {
                advantage = advantage.max(self.held[held].power.advantage.0);
            }
        }
        advantage + i32::from(clock < position.states[target].open_until) * self.rules.repeating.0
    }

    #[inline(never)]
    fn power_check(&self, position: &Position, check: Check, held: usize) -> Check {
        let (power, target) = (&self.held[held].power, usize::from(check.target));
        match power.roll {
            Roll::NextAttack => {
                let skill = self.best_attack_skill(position, target, held as i32).unwrap_or(0);
                self.attack(position, Check { skill, ..check }, held as i32)
            }
            Roll::Again => self.attack(position, Check { in_character: false, ..position.now.check }, held as i32),
            Roll::Own => {
                let will = self.members[target].will.filter(|_| power.against == Some(Against::Will));
                let modifier = self.held[held].modifier + self.openings(position, target);
                Check { held: held as i32, modifier, dc: will.unwrap_or(self.insight(position, target)), ..check }
            }
        }
    }

    /// Whether Fame, Import or a skill utility could save the check that has just missed.
    pub(crate) fn may_spend(&self, position: &Position, deed: Deed) -> bool {
        let (state, check) = (&position.states[position.now.actor], &position.now.check);
        position.now.phase == Phase::Missed
            && match deed {
                Deed::Fame => state.fame > 0 && check.needed(self.in_character(check) + state.import) <= 20,
                Deed::Import => check.is_close,
                _ => state.utilities > 0 && check.deed != Deed::Use && self.skills.usual.contains(&check.skill),
            }
    }

    #[inline(always)]
    pub(crate) fn in_character(&self, check: &Check) -> i32 {
        i32::from(check.in_character) * self.rules.in_character.0
    }

    /// The move that uses one of her powers, if it is legal. Only a roll of its own is aimed at `foe`.
    pub(crate) fn power_move(&self, position: &Position, power: u8, foe: usize) -> Option<Move> {
        let (now, chosen) = (&position.now, Move { power, ..Move::of(Deed::Use) });
        let place = self.held_for(position, chosen);
        let (held, on_turn) = (&self.held[place], now.phase == Phase::Turn);
        let is_legal = match held.power.roll {
            Roll::Own => on_turn,
            Roll::NextAttack => {
                on_turn && position.states[now.actor].prepared == NOBODY && self.members[now.actor].may_attack
            }
            Roll::Again => now.phase == Phase::Hit && held.skill.is_none_or(|skill| skill == now.check.skill),
        };
        let target = if held.power.roll == Roll::Own { foe as u16 } else { 0 };
        (is_legal && position.powers[place].is_spent == 0).then_some(Move { target, ..chosen })
    }

    /// Whether a move uses her best skill for it, or one that could bring something that the best could not.
    pub(crate) fn has_a_fit_skill(&self, position: &Position, chosen: Move) -> bool {
        let (member, skill) = (&self.members[position.now.actor], Some(chosen.skill));
        let prepared = position.states[position.now.actor].prepared;
        let brings_more = || {
            (member.lies && chosen.skill == self.skills.bluff())
                || self.held[member.powers.clone()].iter().any(|held| held.skill == skill)
                || skill == self.best_attack_skill(position, chosen.target.into(), prepared)
        };
        chosen.deed > Deed::Defend
            || skill == member.best.map(|(best, _)| best)
            || (chosen.deed == Deed::Attack && brings_more())
    }

    pub(crate) fn each_move(&self, position: &Position, each: &mut impl FnMut(Move)) {
        let now = &position.now;
        let (member, state) = (&self.members[now.actor], &position.states[now.actor]);
        let foes = self.foes(now.side).filter(|foe| position.states[*foe].hp > 0);
        let mut has_attacked = false;
        if now.phase == Phase::Turn {
            let mut offer = |deed, target: usize, skill, stock: i32| {
                let plain = Move { deed, target: target as u16, skill, boosted: false, power: 0 };
                each(plain);
                if stock > 0 {
                    each(Move { boosted: true, ..plain });
                }
            };
            for skill in (0..member.skills.len() as u8).filter(|skill| self.may_attack_with(position, *skill)) {
                let is_usual = self.skills.usual.contains(&skill);
                has_attacked |= member.may_attack;
                for foe in foes.clone() {
                    if member.may_attack {
                        offer(Deed::Attack, foe, skill, state.proofs);
                    }
                    if member.may_feint && is_usual {
                        offer(Deed::Feint, foe, skill, 0);
                    }
                }
                for ally in self.teams[now.side].clone() {
                    if member.may_defend && is_usual && self.can_surge(ally, &position.states[ally]) {
                        offer(Deed::Defend, ally, skill, state.promises);
                    }
                }
            }
        }
        for (power, held) in (0..).zip(&self.held[member.powers.clone()]) {
            let aims = foes.clone().take(if held.power.roll == Roll::Own { usize::MAX } else { 1 });
            aims.filter_map(|foe| self.power_move(position, power, foe)).for_each(&mut *each);
        }
        let rescues =
            [Deed::Import, Deed::Fame, Deed::Utility].into_iter().filter(|deed| self.may_spend(position, *deed));
        rescues.map(Move::of).for_each(&mut *each);
        if !has_attacked {
            each(Move::of(Deed::Pass));
        }
    }
}
