//! What a member's policy does, in every lane. The twin of `choose`.

use super::facts::About;
use super::state::{Check, LaneState};
use crate::read::{Cost, Event, Fact, Order, Roll, Verb, Whom};
use crate::rules::{Deed, Encounter, Member, NOBODY};
use retort_engine::dice::Stream;
use retort_engine::lanes::{Lanes, Mask, vectorized};
use retort_language::script::Condition;

/// When a member is asked.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Asked {
    OnTurn,
    AfterMiss,
    AfterHit,
}

/// A member's lines. Each comes with a count: so many of the lines after an `any` are the moves that it picks among.
pub(super) struct Script {
    pub on_turn: Vec<(Order, usize)>,
    pub after_miss: Vec<(Order, usize)>,
    pub after_hit: Vec<(Order, usize)>,
}

impl Script {
    pub fn new(encounter: &Encounter, member: &Member) -> Self {
        let list = |orders: &[Order], asked: Asked| {
            let mut lines = Vec::new();
            for order in orders {
                if order.verb == Verb::Any {
                    let moves = encounter.moves_of_any(member, order, asked);
                    lines.push((order.clone(), moves.len()));
                    lines.extend(moves.into_iter().map(|order| (order, 0)));
                } else if asked == Asked::OnTurn || (order.verb == Verb::Use) == (asked == Asked::AfterHit) {
                    lines.push((order.clone(), 0));
                }
            }
            lines
        };
        Self {
            on_turn: list(&member.script.on_turn, Asked::OnTurn),
            after_miss: list(&member.script.after_roll, Asked::AfterMiss),
            after_hit: list(&member.script.after_roll, Asked::AfterHit),
        }
    }
}

/// What a member has chosen to do.
pub(super) struct Chosen<V: Lanes> {
    pub check: Check<V>,
    /// Where she is to roll it.
    pub rolls: V::Mask,
    /// Where she has spent a power that leaves her her action.
    pub acts_again: V::Mask,
}

/// Where a check that has missed is rerolled, and where it succeeds after all.
pub(super) struct Rescue<V: Lanes> {
    pub rerolls: V::Mask,
    pub succeeds: V::Mask,
}

impl<V: Lanes> LaneState<'_, '_, V> {
    /// Follows her lines in the lanes `asked`, on her turn or after the attack `hit`. Powers that she uses are spent.
    #[inline(always)]
    pub fn follow(
        &mut self,
        me: usize,
        lines: &[(Order, usize)],
        hit: Option<&Check<V>>,
        mut asked: V::Mask,
    ) -> Chosen<V> {
        let (encounter, member) = (self.encounter, &self.encounter.members[me]);
        let blank = self.blank();
        let mut chosen = Chosen { check: blank, rolls: self.nowhere(), acts_again: self.nowhere() };
        // Of these lines, each lane is offered only the one that it has `picked`.
        let (mut picks, mut picked) = (0..0, self.splat(0));
        for (place, (order, moves)) in lines.iter().enumerate() {
            let offered = if picks.contains(&place) { asked & self.names(picked, place - picks.start) } else { asked };
            let among = if order.verb == Verb::Defend { self.team(me) } else { self.foes(me) };
            let about = About { me, check: &blank, among, is_preparing: false };
            let mut fired = self.holds(&order.of_herself, &about, offered & self.can_afford(me, order));
            if order.verb == Verb::Any {
                picks = place + 1..place + 1 + moves;
                (picked, fired) = self.pick_move(me, &lines[picks.clone()], hit, fired);
                self.fire(me, order, fired, &mut asked);
                continue;
            }
            if !fired.any() {
                continue;
            }
            let held = member.powers.start + usize::from(order.power);
            let power = (order.verb == Verb::Use).then(|| &encounter.held[held].power);
            let (deed, mut check, is_legal) = match power {
                None => self.basic_move(me, order),
                Some(_) => self.power_move(me, &order.whom, held, hit.unwrap_or(&blank)),
            };
            let reads_chance = order.of_target.reads(Fact::Chance as usize);
            if reads_chance {
                check.margin = self.margin(me, deed, held, &check);
            }
            let is_preparing = power.is_some_and(|power| power.roll == Roll::NextAttack);
            fired = self.holds(&order.of_target, &About { check: &check, is_preparing, ..about }, fired & is_legal);
            if !self.fire(me, order, fired, &mut asked) {
                continue;
            }
            if let Some(power) = power {
                let one = self.splat(1);
                self.powers[held].is_spent.set_where(fired, one);
                if is_preparing {
                    self.states[me].prepared.set_where(fired, check.held);
                    chosen.acts_again = chosen.acts_again | (fired & self.wherever(power.costs == Cost::Nothing));
                    continue;
                }
            }
            if !reads_chance {
                check.margin = self.margin(me, deed, held, &check);
            }
            chosen.check.set_where(fired, &check);
            chosen.rolls = chosen.rolls | fired;
            if !asked.any() {
                break;
            }
        }
        if hit.is_none() && member.may_attack && asked.any() {
            let (mut check, is_legal) = self.attack(me, self.foe(me, &Whom::Weakest), self.states[me].prepared);
            check.margin = self.margin(me, Deed::Attack, 0, &check);
            chosen.check.set_where(asked, &check);
            chosen.rolls = chosen.rolls | (asked & is_legal);
        }
        chosen
    }

    /// Counts the lanes where a line has fired, and asks them no more. Says whether there are any.
    #[inline(always)]
    fn fire(&mut self, me: usize, order: &Order, fired: V::Mask, asked: &mut V::Mask) -> bool {
        let count = fired.count();
        let side = self.encounter.members[me].side;
        self.block.tally.line_fired_often(side, order.number, count);
        *asked = *asked & !fired;
        count > 0
    }

    /// Where she still has the proof, promise or power that a line calls for.
    #[inline(always)]
    pub fn can_afford(&self, me: usize, order: &Order) -> V::Mask {
        let powers = &self.encounter.members[me].powers;
        match order.verb {
            Verb::Use => !self.has(self.powers[powers.start + usize::from(order.power)].is_spent),
            Verb::Attack if order.boosted => self.has(self.states[me].proofs),
            Verb::Defend if order.boosted => self.has(self.states[me].promises),
            _ => !self.nowhere(),
        }
    }

    /// An attack with her best skill, and where she has one.
    #[inline(always)]
    fn attack(&self, me: usize, target: V, held: V) -> (Check<V>, V::Mask) {
        let skill = self.best_attack_skill(me, target, held);
        (Check { held, ..self.check(Deed::Attack, target, skill.max(self.splat(0))) }, skill.above(self.splat(NOBODY)))
    }

    /// A line's deed, its check but for the margin, and where it is legal.
    #[inline(always)]
    pub fn basic_move(&self, me: usize, order: &Order) -> (Deed, Check<V>, V::Mask) {
        let (deed, target) = match order.verb {
            Verb::Defend => {
                let among = match &order.whom {
                    Whom::Herself => me..me + 1,
                    Whom::Among(copies) => copies.clone(),
                    Whom::Weakest | Whom::Strongest | Whom::Easiest => self.team(me),
                };
                (Deed::Defend, argmin!(self, among, ally => (self.can_surge(ally), self.states[ally].hp)))
            }
            Verb::Attack => (Deed::Attack, self.foe(me, &order.whom)),
            Verb::Feint => (Deed::Feint, self.foe(me, &order.whom)),
            Verb::Use | Verb::Fame | Verb::Import | Verb::Utility | Verb::Any => unreachable!("it is not a basic move"),
        };
        let (mut check, has_skill) = match order.skill {
            None if deed == Deed::Attack => self.attack(me, target, self.states[me].prepared),
            Some(skill) if deed == Deed::Attack => {
                let check = self.check(deed, target, self.splat(skill.into()));
                (Check { held: self.states[me].prepared, ..check }, self.may_attack_with(me, skill))
            }
            skill => {
                let skill = skill.or(self.encounter.members[me].best.map(|(skill, _)| skill));
                (self.check(deed, target, self.splat(skill.unwrap_or(0).into())), self.wherever(skill.is_some()))
            }
        };
        check.boosted = self.wherever(order.boosted);
        (deed, check, has_skill & target.above(self.splat(NOBODY)))
    }

    /// The same for a power. For a preparation, the check is the attack prepared for.
    pub fn power_move(&self, me: usize, whom: &Whom, place: usize, hit: &Check<V>) -> (Deed, Check<V>, V::Mask) {
        vectorized!(self.simd, {
            let (power, held, foe) = (&self.encounter.held[place], self.splat(place as i32), self.foe(me, whom));
            let is_there = foe.above(self.splat(NOBODY));
            match power.power.roll {
                Roll::Own => (Deed::Use, Check { held, ..self.check(Deed::Use, foe, self.splat(0)) }, is_there),
                Roll::NextAttack => {
                    let is_free = self.states[me].prepared.is(self.splat(NOBODY));
                    let is_legal = is_there & is_free & self.wherever(self.encounter.members[me].may_attack);
                    (Deed::Attack, self.attack(me, self.foe(me, &Whom::Weakest), held).0, is_legal)
                }
                Roll::Again => {
                    let mut is_legal = is_there;
                    if let Some(skill) = power.skill {
                        is_legal = is_legal & self.names(hit.skill, skill.into());
                    }
                    if let Whom::Among(copies) = whom {
                        let (first, end) = (self.splat(copies.start as i32), self.splat(copies.end as i32));
                        is_legal = is_legal & first.at_most(hit.target) & end.above(hit.target);
                    }
                    (Deed::Attack, Check { held, ..*hit }, is_legal)
                }
            }
        })
    }

    /// Spends Fame, Import or a utility on checks that have missed. `more` was added to the `faces` rolled.
    pub fn rescue(
        &mut self,
        me: usize,
        lines: &[(Order, usize)],
        check: &Check<V>,
        [faces, more]: [V; 2],
        missed: V::Mask,
    ) -> Rescue<V> {
        vectorized!(self.simd, {
            let (mut asked, mut rescue) = (missed, Rescue { rerolls: self.nowhere(), succeeds: self.nowhere() });
            let close = self.needed(check, more + self.states[me].import);
            let about = About { me, check, among: 0..self.states.len(), is_preparing: false };
            let (mut picks, mut picked) = (0..0, self.splat(0));
            for (place, (order, moves)) in lines.iter().enumerate() {
                if order.verb == Verb::Any {
                    picks = place + 1..place + 1 + moves;
                    self.legal.clear();
                    for (order, _) in &lines[picks.clone()] {
                        self.legal.push(self.may_spend(me, order.verb, check, [close, faces]));
                    }
                    let (fired, passes) = (self.holds(&order.of_herself, &about, asked), !self.nowhere());
                    let (pick, passes) = self.pick(me, fired, passes, false);
                    self.fire(me, order, passes, &mut asked);
                    picked = pick;
                    continue;
                }
                let offered =
                    if picks.contains(&place) { asked & self.names(picked, place - picks.start) } else { asked };
                let is_legal = self.may_spend(me, order.verb, check, [close, faces]);
                let fired = self.holds(&order.of_herself, &about, offered & is_legal);
                let fired = self.holds(&order.of_target, &about, fired);
                self.fire(me, order, fired, &mut asked);
                let (one, state) = (self.splat(1), &mut self.states[me]);
                match order.verb {
                    Verb::Fame => state.fame.sub_where(fired, one),
                    Verb::Import => state.import.sub_where(fired, state.import),
                    _ => state.utilities.sub_where(fired, one),
                }
                let helped = if order.verb == Verb::Fame { &mut rescue.rerolls } else { &mut rescue.succeeds };
                *helped = *helped | fired;
            }
            rescue
        })
    }

    /// Where it could save a check that would succeed on `close` with her Import, and has missed on `faces`.
    #[inline(always)]
    fn may_spend(&self, me: usize, verb: Verb, check: &Check<V>, [close, faces]: [V; 2]) -> V::Mask {
        match verb {
            Verb::Attack | Verb::Feint | Verb::Defend | Verb::Use | Verb::Any => unreachable!("it saves no miss"),
            Verb::Fame => {
                let could_succeed = close.at_most(self.splat(self.encounter.rules.dice.max));
                let has_triggers = self.wherever(self.encounter.triggers.are_on(Event::Roll));
                self.has(self.states[me].fame) & (could_succeed | has_triggers)
            }
            Verb::Import => close.at_most(faces),
            Verb::Utility => {
                let mut is_usual = self.nowhere();
                for skill in self.encounter.skills.usual {
                    is_usual = is_usual | self.names(check.skill, skill.into());
                }
                is_usual & self.has(self.states[me].utilities) & !self.is(check, Deed::Use)
            }
        }
    }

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

impl Encounter {
    /// The action `any`, as a line for each move but passing that it might come to, in the order of `each_move`.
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
