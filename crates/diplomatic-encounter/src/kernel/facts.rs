//! Conditions, in every lane. The twin of `facts`.

use super::state::{Check, LaneState};
use crate::read::Fact;
use crate::rules::{Deed, NOBODY};
use retort_engine::lanes::{Lanes, Mask, gather, set_bits, vectorized};
use retort_language::script::Condition;
use std::ops::Range;

/// What a line's facts are about.
pub(super) struct About<'a, V: Lanes> {
    pub me: usize,
    pub check: &'a Check<V>,
    /// Who its target can be.
    pub among: Range<usize>,
    pub is_preparing: bool,
}

impl<V: Lanes> LaneState<'_, '_, V> {
    /// The lanes of `asked` where a condition holds.
    #[inline(always)]
    pub fn holds(&mut self, condition: &Condition, about: &About<V>, asked: V::Mask) -> V::Mask {
        if condition.is_empty() || !asked.any() { asked } else { self.test(condition, about, asked) }
    }

    fn test(&mut self, condition: &Condition, about: &About<V>, asked: V::Mask) -> V::Mask {
        vectorized!(self.simd, {
            for fact in set_bits(condition.uses) {
                self.facts[fact] = self.fact(about, fact);
            }
            self.facts.holds(condition, asked)
        })
    }

    #[inline(always)]
    fn flag(&self, holds: V::Mask) -> V {
        self.splat(1).only_where(holds)
    }

    #[inline(always)]
    pub fn fact(&self, about: &About<V>, place: usize) -> V {
        let About { me, check, .. } = *about;
        let (members, among) = (&self.encounter.members, about.among.clone());
        let (member, state, target) = (&members[me], &self.states[me], check.target);
        let Some(fact) = Fact::ALL.get(place) else {
            let counters = &self.encounter.triggers.counters;
            if counters.is_theirs(place) {
                return gather!(self.simd, target, it in among => self.counters[counters.place_for(place, it)]);
            }
            return self.counters[counters.place_for(place, me)];
        };
        let dice = &self.encounter.rules.dice;
        match fact {
            Fact::Round => self.round,
            Fact::Me => self.splat(member.word),
            Fact::MyHp => state.hp,
            Fact::MyMaxHp => self.splat(member.start.hp),
            Fact::MyTemporaryHp => state.temporary_hp,
            Fact::MyBonus => state.bonus,
            Fact::MyBloodied => self.bloodied(me),
            Fact::MyFeinted => self.flag(state.feinted_until.above(self.clock)),
            Fact::MySurges => state.surges,
            Fact::MyProofs => state.proofs,
            Fact::MyPromises => state.promises,
            Fact::MyFame => state.fame,
            Fact::MyUtilities => state.utilities,
            Fact::MyRepeating => self.flag(!self.has(state.talking_points)),
            Fact::MyPrepared => self.flag(state.prepared.above(self.splat(NOBODY))),
            Fact::Allies => self.standing(self.team(me)) - self.splat(1),
            Fact::Foes => self.standing(self.foes(me)),
            Fact::Target => gather!(self.simd, target, it in among => self.splat(members[it].word)),
            Fact::TargetHp => gather!(self.simd, target, it in among => self.states[it].hp),
            Fact::TargetMaxHp => gather!(self.simd, target, it in among => self.splat(members[it].start.hp)),
            Fact::TargetBonus => gather!(self.simd, target, it in among => self.states[it].bonus),
            Fact::TargetBloodied => gather!(self.simd, target, it in among => self.bloodied(it)),
            Fact::TargetFeinted => {
                self.flag(gather!(self.simd, target, it in among => self.states[it].feinted_until).above(self.clock))
            }
            Fact::TargetOpen => {
                self.flag(gather!(self.simd, target, it in among => self.states[it].open_until).above(self.clock))
            }
            Fact::TargetProven => self.flag(self.is_proven(me, target)),
            Fact::Attacking => self.flag(self.is(check, Deed::Attack) | self.is(check, Deed::Use)),
            Fact::Defending => self.flag(self.is(check, Deed::Defend)),
            Fact::Feinting => self.flag(self.is(check, Deed::Feint)),
            Fact::Boosted => self.flag(check.boosted),
            Fact::Preparing => self.splat(about.is_preparing.into()),
            Fact::Chance => dice.chance_on_lanes(self.simd, self.needed(check, self.splat(0))),
            Fact::PlainChance => {
                let Some((_, modifier)) = member.best else { return self.splat(0) };
                let insight = gather!(self.simd, target, it in among => self.insight(it));
                dice.chance_on_lanes(self.simd, insight - self.splat(modifier) - state.bonus)
            }
            Fact::Skill | Fact::Roll | Fact::Failed | Fact::Bonus | Fact::Damage => {
                unreachable!("only a trigger knows it")
            }
        }
    }

    #[inline(always)]
    fn bloodied(&self, member: usize) -> V {
        self.flag(self.states[member].hp.at_most(self.splat(self.encounter.members[member].bloodied)))
    }

    #[inline(always)]
    fn standing(&self, team: Range<usize>) -> V {
        let mut standing = self.splat(0);
        for member in team {
            standing.add_where(self.stands(member), self.splat(1));
        }
        standing
    }
}
