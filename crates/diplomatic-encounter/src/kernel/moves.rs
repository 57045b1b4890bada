//! What a member may do and would need to roll, in every lane. The twin of `moves`.

use super::state::{Check, LaneState};
use crate::read::{Against, DefenceAgainst, Whom};
use crate::rules::{Deed, NOBODY};
use retort_engine::lanes::{Lanes, gather, vectorized};
use std::ops::Range;

impl<V: Lanes> LaneState<'_, '_, V> {
    /// A check with nothing on it, whose margin is yet to be worked out.
    #[inline(always)]
    pub fn check(&self, deed: Deed, target: V, skill: V) -> Check<V> {
        let (deed, held) = (self.splat(deed as i32), self.splat(NOBODY));
        Check { deed, target, skill, boosted: self.nowhere(), held, margin: self.splat(0) }
    }

    #[inline(always)]
    pub fn blank(&self) -> Check<V> {
        self.check(Deed::Pass, self.splat(0), self.splat(0))
    }

    #[inline(always)]
    pub fn is(&self, check: &Check<V>, deed: Deed) -> V::Mask {
        check.deed.is(self.splat(deed as i32))
    }

    #[inline(always)]
    pub fn needed(&self, check: &Check<V>, more: V) -> V {
        let is_own = self.splat(1).only_where(self.is(check, Deed::Use));
        let dice = &self.encounter.rules.dice;
        (check.margin - more).max(self.splat(dice.min) + is_own).min(self.splat(dice.max + 1) - is_own)
    }

    pub fn foes(&self, me: usize) -> Range<usize> {
        self.encounter.foes(self.encounter.members[me].side)
    }

    pub fn team(&self, me: usize) -> Range<usize> {
        self.encounter.teams[self.encounter.members[me].side].clone()
    }

    #[inline(always)]
    pub fn stands(&self, member: usize) -> V::Mask {
        self.has(self.states[member].hp)
    }

    #[inline(always)]
    pub fn insight(&self, member: usize) -> V {
        let (state, rules) = (&self.states[member], &self.encounter.rules);
        let mut insight = self.splat(self.encounter.members[member].insight) - state.shaken;
        if rules.feints_add_up {
            for foe in &self.states[self.foes(member)] {
                let is_on = self.names(foe.feinting, member) & foe.feinting_until.above(self.clock);
                insight.sub_where(is_on, self.splat(rules.feint.0));
            }
        } else {
            insight.sub_where(state.feinted_until.above(self.clock), self.splat(rules.feint.0));
        }
        insight
    }

    #[inline(always)]
    pub fn can_surge(&self, member: usize) -> V::Mask {
        let (state, most) = (&self.states[member], self.splat(self.encounter.members[member].start.hp));
        let is_there = self.stands(member) | self.wherever(self.encounter.rules.defence_revives);
        most.above(state.hp) & self.has(state.surges) & is_there
    }

    /// The foe whom a line is aimed at, or `NOBODY`.
    #[inline(always)]
    pub fn foe(&self, me: usize, whom: &Whom) -> V {
        let among = if let Whom::Among(copies) = whom { copies.clone() } else { self.foes(me) };
        match whom {
            Whom::Easiest => argmin!(self, among, foe => (self.stands(foe), self.insight(foe))),
            Whom::Strongest => argmin!(self, among, foe => (self.stands(foe), self.splat(0) - self.states[foe].hp)),
            Whom::Weakest | Whom::Among(_) | Whom::Herself => {
                argmin!(self, among, foe => (self.stands(foe), self.states[foe].hp))
            }
        }
    }

    #[inline(always)]
    pub fn is_proven(&self, me: usize, target: V) -> V::Mask {
        let mut is_proven = self.nowhere();
        for held in self.encounter.members[me].powers.clone() {
            if self.encounter.held[held].power.proof {
                is_proven = is_proven | self.powers[held].hit.is(target);
            }
        }
        is_proven
    }

    #[inline(always)]
    pub fn lie_helps(&self, me: usize, target: V) -> V::Mask {
        self.states[me].lied_to.above(self.splat(NOBODY)) & !self.states[me].lied_to.is(target)
    }

    #[inline(always)]
    pub fn may_attack_with(&self, me: usize, skill: u8) -> V::Mask {
        let (encounter, member) = (self.encounter, &self.encounter.members[me]);
        let mut is_allowed = self.wherever(encounter.skills.usual.contains(&skill));
        for held in member.powers.clone() {
            if encounter.held[held].skill == Some(skill) {
                is_allowed = is_allowed | self.names(self.states[me].prepared, held);
            }
        }
        is_allowed & self.wherever(member.skills[usize::from(skill)].is_some())
    }

    /// It is `NOBODY` where she has no skill to attack with.
    #[inline(always)]
    pub fn best_attack_skill(&self, me: usize, target: V, prepared: V) -> V {
        let (encounter, member) = (self.encounter, &self.encounter.members[me]);
        let (skill, modifier) = member.best.map_or((NOBODY, -V::MAX), |(skill, modifier)| (skill.into(), modifier));
        let mut best = (self.splat(skill), self.splat(modifier));
        if member.lies {
            let (skill, lie) = (encounter.skills.diplomacy, encounter.rules.deception.0);
            self.consider(me, skill, lie, self.lie_helps(me, target), &mut best);
        }
        for held in member.powers.clone() {
            if let Some(skill) = encounter.held[held].skill {
                self.consider(me, skill, 0, self.names(prepared, held), &mut best);
            }
        }
        best.0
    }

    /// Makes a skill the best in those of these lanes where it is, with `more` added.
    #[inline(always)]
    fn consider(&self, me: usize, skill: u8, more: i32, lanes: V::Mask, (best, most): &mut (V, V)) {
        let Some(modifier) = self.encounter.members[me].skills[usize::from(skill)] else { return };
        let (skill, modifier) = (self.splat(skill.into()), self.splat(modifier + more));
        let is_better = lanes & (modifier.above(*most) | (modifier.is(*most) & best.above(skill)));
        best.set_where(is_better, skill);
        most.set_where(is_better, modifier);
    }

    /// The margin of a check whose deed is the same in every lane. For `Use`, it is of the own roll of `power`.
    pub fn margin(&self, me: usize, deed: Deed, power: usize, check: &Check<V>) -> V {
        vectorized!(self.simd, {
            let (encounter, member) = (self.encounter, &self.encounter.members[me]);
            let mut modifier = self.splat(0);
            for (skill, known) in member.skills.iter().enumerate() {
                if let Some(known) = known {
                    modifier.set_where(self.names(check.skill, skill), self.splat(*known));
                }
            }
            let margin = match deed {
                Deed::Feint => gather!(self.simd, check.target, foe in self.foes(me) => self.insight(foe)) - modifier,
                Deed::Defend => self.defence_dc(me) - modifier,
                Deed::Use => {
                    let held = &encounter.held[power];
                    self.guard(me, check.target, held.power.against == Some(Against::Will)) - self.splat(held.modifier)
                }
                Deed::Fame | Deed::Import | Deed::Utility | Deed::Pass => unreachable!("it rolls nothing"),
                Deed::Attack => {
                    if member.lies {
                        let is_diplomacy = self.names(check.skill, encounter.skills.diplomacy.into());
                        let lie = self.splat(encounter.rules.deception.0);
                        modifier.add_where(self.lie_helps(me, check.target) & is_diplomacy, lie);
                    }
                    let power = gather!(self.simd, check.held, it in member.powers.clone() => self.splat(encounter.held[it].modifier));
                    self.guard(me, check.target, false) - modifier - power
                }
            };
            margin - self.states[me].bonus
        })
    }

    #[inline(always)]
    fn defence_dc(&self, me: usize) -> V {
        let is_lowest = self.encounter.rules.defence_against == DefenceAgainst::Lowest;
        let mut dc = self.splat(if is_lowest { V::MAX } else { -V::MAX });
        for foe in self.foes(me) {
            let insight = self.insight(foe);
            dc.set_where(self.stands(foe), if is_lowest { dc.min(insight) } else { dc.max(insight) });
        }
        dc
    }

    /// What an attack on a target is against, less what it gains from openings.
    #[inline(always)]
    fn guard(&self, me: usize, target: V, is_will: bool) -> V {
        let (encounter, mut advantage) = (self.encounter, self.splat(0));
        for held in encounter.members[me].powers.clone() {
            let lasts = self.powers[held].hit.is(target) & self.powers[held].advantage_until.above(self.clock);
            advantage = advantage.max(self.splat(encounter.held[held].power.advantage.0).only_where(lasts));
        }
        gather!(self.simd, target, foe in self.foes(me) => {
            let dc = match encounter.members[foe].will {
                Some(will) if is_will => self.splat(will),
                _ => self.insight(foe),
            };
            dc - self.splat(encounter.rules.repeating.0).only_where(self.states[foe].open_until.above(self.clock))
        }) - advantage
    }
}
