//! The action `any`, as a line for each move that it might come to. They are in the order of `each_move`.

use super::choose::Asked;
use super::state::{Check, LaneState};
use crate::read::{Order, Roll, Verb, Whom};
use crate::rules::{Encounter, Member};
use retort_engine::dice::Stream;
use retort_engine::lanes::{Lanes, vectorized};
use retort_language::script::Condition;

impl Encounter {
    /// All but passing.
    pub(super) fn moves_of_any(&self, member: &Member, any: &Order, asked: Asked) -> Vec<Order> {
        let (blank, mut all) = (Order { of_herself: Condition::default(), ..any.clone() }, Vec::new());
        let aimed = |verb, at: usize| Order { verb, whom: Whom::Among(at..at + 1), ..blank.clone() };
        for skill in (0..member.skills.len() as u8).filter(|it| member.skills[usize::from(*it)].is_some()) {
            let is_usual = self.skills.usual.contains(&skill);
            let mut offer = |verb, at, may: bool, stock: i32| {
                let plain = Order { skill: Some(skill), ..aimed(verb, at) };
                let ways = [plain.clone(), Order { boosted: true, ..plain }].into_iter();
                all.extend(ways.take(1 + usize::from(stock > 0)).filter(|_| may && asked == Asked::OnTurn));
            };
            for foe in self.foes(member.side) {
                offer(Verb::Attack, foe, member.may_attack, member.start.proofs);
                offer(Verb::Feint, foe, member.may_feint && is_usual, 0);
            }
            for ally in self.teams[member.side].clone() {
                offer(Verb::Defend, ally, member.may_defend && is_usual, member.start.promises);
            }
        }
        for (power, held) in (0..).zip(self.powers_of(member)) {
            match (held.power.roll, asked) {
                (Roll::Own, Asked::OnTurn) => {
                    all.extend(self.foes(member.side).map(|foe| Order { power, ..aimed(Verb::Use, foe) }));
                }
                (Roll::NextAttack, Asked::OnTurn) | (Roll::Again, Asked::AfterHit) => {
                    all.push(Order { verb: Verb::Use, power, ..blank.clone() });
                }
                _ => {}
            }
        }
        if asked == Asked::AfterMiss {
            all.extend([Verb::Import, Verb::Fame, Verb::Utility].map(|verb| Order { verb, ..blank.clone() }));
        }
        all
    }
}

impl<V: Lanes> LaneState<'_, '_, V> {
    /// Picks among `moves` in the lanes `asked`, on her turn or after the attack `hit`. See [`Self::pick`].
    pub fn pick_move(
        &mut self,
        me: usize,
        moves: &[(Order, usize)],
        hit: Option<&Check<V>>,
        asked: V::Mask,
    ) -> (V, V::Mask) {
        vectorized!(self.simd, {
            let (mut attacks, blank) = (self.nowhere(), self.blank());
            self.legal.clear();
            for (order, _) in moves {
                let is_legal = if order.verb == Verb::Use {
                    let held = self.encounter.members[me].powers.start + usize::from(order.power);
                    self.power_move(me, &order.whom, held, hit.unwrap_or(&blank)).2
                } else {
                    self.basic_move(me, order).2
                };
                self.legal.push(is_legal & self.can_afford(me, order));
                if order.verb == Verb::Attack {
                    attacks = attacks | is_legal;
                }
            }
            self.pick(me, asked, !attacks, hit.is_none())
        })
    }

    /// The place of one of the `legal` moves, or -1; and the lanes where she passes instead. After a roll, she is not
    /// asked unless there is more to do than pass.
    pub fn pick(&mut self, me: usize, asked: V::Mask, may_pass: V::Mask, is_turn: bool) -> (V, V::Mask) {
        vectorized!(self.simd, {
            let (one, mut count, mut picked) = (self.splat(1), self.splat(0), self.splat(-1));
            for legal in &self.legal {
                count.add_where(*legal, one);
            }
            let asked = asked & (self.has(count) | self.wherever(is_turn));
            let ways = (count + one.only_where(may_pass)).only_where(asked);
            let mut left = self.dice[Stream::luck(self.encounter.members[me].side)].roll(self.simd, &ways);
            for (place, legal) in (0..).zip(&self.legal) {
                picked.set_where(*legal & left.is(one), self.splat(place));
                left.sub_where(*legal, one);
            }
            (picked, left.is(one))
        })
    }
}
