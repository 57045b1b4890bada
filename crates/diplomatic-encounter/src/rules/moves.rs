//! What a member may do, and what she would need to roll.

use super::{Check, Deed, Encounter, NOBODY, Phase, Position, State};
use crate::read::{Against, DefenceAgainst, Event, Fact, Roll, SurgeFor};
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

impl Move {
    pub fn code(self) -> u64 {
        let [low, high] = self.target.to_le_bytes();
        u64::from_le_bytes([self.deed as u8, self.skill, self.boosted.into(), self.power, low, high, 0, 0])
    }

    pub fn of_code(code: u64) -> Self {
        let [deed, skill, boosted, power, ..] = code.to_le_bytes();
        Self { deed: Deed::ALL[usize::from(deed)], target: (code >> 32) as u16, skill, boosted: boosted == 1, power }
    }

    pub fn of(deed: Deed) -> Self {
        Self { deed, target: 0, skill: 0, boosted: false, power: 0 }
    }
}

impl Encounter {
    /// The least roll that succeeds with `more` added, or one past the highest. Meeting the DC is enough; on a power's
    /// own roll, the lowest always misses and the highest always hits.
    pub fn needed(&self, check: &Check, more: i32) -> i32 {
        let (needed, dice) = (check.dc - check.modifier - more, &self.rules.dice);
        if check.deed == Deed::Use { needed.max(dice.min + 1).min(dice.max) } else { dice.within(needed) }
    }

    pub fn foes(&self, side: usize) -> Range<usize> {
        self.teams[1 - side].clone()
    }

    /// Her passive Insight at this moment.
    pub fn insight(&self, position: &Position, member: usize) -> i32 {
        let (state, clock) = (&position.states[member], position.now.clock);
        let feints = if self.rules.feints_add_up {
            position.states.iter().filter(|foe| foe.feinting == member as i32 && clock < foe.feinting_until).count()
                as i32
        } else {
            i32::from(clock < state.feinted_until)
        };
        self.members[member].insight - feints * self.rules.feint.0 - state.shaken
    }

    fn can_surge(&self, member: usize, state: &State) -> bool {
        (state.hp < self.members[member].start.hp) & (state.surges > 0) & ((state.hp > 0) | self.rules.defence_revives)
    }

    /// Of those who could spend a surge, the one with the fewest hit points.
    pub fn neediest(&self, position: &Position, among: Range<usize>) -> Option<usize> {
        position.argmin(among, |ally, state| (self.can_surge(ally, state), state.hp))
    }

    /// The same, for a power, which never brings anyone back.
    pub fn neediest_standing(&self, position: &Position, whom: SurgeFor) -> Option<usize> {
        let now = &position.now;
        let may_gain = |ally: usize| whom == SurgeFor::AllyOrSelf || ally != now.actor;
        let team = self.teams[now.side].clone();
        position.argmin(team, |ally, state| (state.hp > 0 && self.can_surge(ally, state) && may_gain(ally), state.hp))
    }

    /// The place in `held` of the power that a move names.
    pub fn held_for(&self, position: &Position, chosen: Move) -> usize {
        self.members[position.now.actor].powers.start + usize::from(chosen.power)
    }

    /// Whether a power has given her proof against this target.
    pub fn has_proven(&self, position: &Position, me: usize, target: usize) -> bool {
        let mut powers = self.members[me].powers.clone();
        powers.any(|held| position.powers[held].hit == target as i32 && self.held[held].power.proof)
    }

    /// A lie is worth something against anyone but the one who was told it.
    pub fn lie_helps(&self, state: &State, target: usize) -> bool {
        (state.lied_to != NOBODY) & (state.lied_to != target as i32)
    }

    pub fn uses_lie(&self, state: &State, target: usize, skill: u8) -> bool {
        self.lie_helps(state, target) & (skill == self.skills.diplomacy)
    }

    /// Bluff, Diplomacy or Intimidate, or the skill of a power that she has prepared.
    pub fn may_attack_with(&self, position: &Position, skill: u8) -> bool {
        let (actor, prepared) = (position.now.actor, position.states[position.now.actor].prepared());
        let is_allowed =
            self.skills.usual.contains(&skill) || prepared.is_some_and(|held| self.held[held].skill == Some(skill));
        is_allowed && self.members[actor].skills[usize::from(skill)].is_some()
    }

    /// The skill with the best modifier against this target, the alphabetically first of equals.
    #[inline(always)]
    pub fn best_attack_skill(&self, position: &Position, target: usize, prepared: i32) -> Option<u8> {
        let member = &self.members[position.now.actor];
        let mut best = member.best;
        let mut consider = |skill: u8, more: i32| {
            if let Some(modifier) = member.skills[usize::from(skill)].map(|modifier| modifier + more)
                && best.is_none_or(|(leader, most)| modifier > most || (modifier == most && skill < leader))
            {
                best = Some((skill, modifier));
            }
        };
        if member.lies && self.lie_helps(&position.states[position.now.actor], target) {
            consider(self.skills.diplomacy, self.rules.deception.0);
        }
        if let Some(skill) = usize::try_from(prepared).ok().and_then(|held| self.held[held].skill) {
            consider(skill, 0);
        }
        best.map(|(skill, _)| skill)
    }

    /// The check that a move calls for, as things stand. For a preparation, it is the attack prepared for.
    #[inline(always)]
    pub fn check_for(&self, position: &Position, chosen: Move) -> Check {
        let Move { deed, target, skill, boosted, .. } = chosen;
        let now = &position.now;
        let check = Check { deed, target, skill, boosted, held: NOBODY, ..Check::default() };
        let against =
            |dc: i32| Check { modifier: self.members[now.actor].skills[usize::from(skill)].unwrap_or(0), dc, ..check };
        let check = match deed {
            Deed::Attack => self.attack(position, check, position.states[now.actor].prepared),
            Deed::Feint => against(self.insight(position, target.into())),
            Deed::Defend => against(self.defence_dc(position)),
            Deed::Use => self.power_check(position, check, self.held_for(position, chosen)),
            // These roll nothing, so they have no chance.
            Deed::Fame | Deed::Import | Deed::Utility | Deed::Pass => {
                return Check { dc: self.rules.dice.max + 1, ..check };
            }
        };
        Check { modifier: check.modifier + position.states[now.actor].bonus, ..check }
    }

    /// The lowest passive Insight among the foes who stand, or by the other reading the highest.
    fn defence_dc(&self, position: &Position) -> i32 {
        let sign = if self.rules.defence_against == DefenceAgainst::Lowest { 1 } else { -1 };
        let foes = self.foes(position.now.side);
        let judge = position.argmin(foes, |foe, state| (state.hp > 0, sign * self.insight(position, foe)));
        judge.map_or(0, |foe| self.insight(position, foe))
    }

    #[inline(always)]
    fn attack(&self, position: &Position, check: Check, held: i32) -> Check {
        let (actor, target) = (position.now.actor, usize::from(check.target));
        let check = Check { deed: Deed::Attack, held, ..check };
        let skill = self.members[actor].skills[usize::from(check.skill)].unwrap_or(0);
        let lie = if self.uses_lie(&position.states[actor], target, check.skill) { self.rules.deception.0 } else { 0 };
        let power = check.held().map_or(0, |held| self.held[held].modifier);
        let modifier = skill + lie + power + self.openings(position, target);
        Check { modifier, dc: self.insight(position, target), ..check }
    }

    /// What any attack on a target gains from its repeating itself, and from combat advantage.
    fn openings(&self, position: &Position, target: usize) -> i32 {
        let clock = position.now.clock;
        let mut advantage = 0;
        for held in self.members[position.now.actor].powers.clone() {
            if position.powers[held].hit == target as i32 && clock < position.powers[held].advantage_until {
                advantage = advantage.max(self.held[held].power.advantage.0);
            }
        }
        advantage + if clock < position.states[target].open_until { self.rules.repeating.0 } else { 0 }
    }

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
    pub fn may_spend(&self, position: &Position, deed: Deed) -> bool {
        let (state, check) = (&position.states[position.now.actor], &position.now.check);
        let is_in_reach = || self.needed(check, self.in_character(check) + state.import) <= self.rules.dice.max;
        position.now.phase == Phase::Missed
            && match deed {
                // A trigger on the roll may make any reroll succeed.
                Deed::Fame => state.fame > 0 && (is_in_reach() || self.triggers.are_on(Event::Roll)),
                Deed::Import => check.is_close,
                Deed::Utility => {
                    state.utilities > 0 && check.deed != Deed::Use && self.skills.usual.contains(&check.skill)
                }
                Deed::Attack | Deed::Feint | Deed::Defend | Deed::Use | Deed::Pass => false,
            }
    }

    pub fn in_character(&self, check: &Check) -> i32 {
        if check.in_character { self.rules.in_character.0 } else { 0 }
    }

    /// The move that uses one of her powers, if it is legal. Only a roll of its own is aimed at `foe`.
    pub fn power_move(&self, position: &Position, power: u8, foe: usize) -> Option<Move> {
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
    pub fn has_a_fit_skill(&self, position: &Position, chosen: Move) -> bool {
        let (member, skill) = (&self.members[position.now.actor], Some(chosen.skill));
        let prepared = position.states[position.now.actor].prepared;
        let brings_more = || {
            (member.lies && chosen.skill == self.skills.bluff)
                || self.powers_of(member).iter().any(|held| held.skill == skill)
                || skill == self.best_attack_skill(position, chosen.target.into(), prepared)
        };
        !chosen.deed.is_basic()
            || self.triggers.use_fact(Fact::Skill as usize)
            || skill == member.best.map(|(best, _)| best)
            || (chosen.deed == Deed::Attack && brings_more())
    }

    pub fn each_move(&self, position: &Position, each: &mut (impl FnMut(Move) + ?Sized)) {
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
        for (power, held) in (0..).zip(self.powers_of(member)) {
            let aims = foes.clone().take(if held.power.roll == Roll::Own { usize::MAX } else { 1 });
            aims.filter_map(|foe| self.power_move(position, power, foe)).for_each(&mut *each);
        }
        let rescues = Deed::SECOND_CHANCES.into_iter().filter(|deed| self.may_spend(position, *deed));
        rescues.map(Move::of).for_each(&mut *each);
        if !has_attacked {
            each(Move::of(Deed::Pass));
        }
    }
}
