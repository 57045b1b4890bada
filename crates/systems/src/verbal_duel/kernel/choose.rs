//! Decisions by script, in every lane. The twin of `choose`.

use super::plan::{Choices, Deed, Offer, Rerolls, Rule, When};
use super::state::Floor;
use crate::verbal_duel::play::choose::chance_in;
use crate::verbal_duel::read::policy::fact;
use crate::verbal_duel::read::tactics::{NONE, SLOTS};
use retort_engine::dice::Dice;
use retort_engine::lanes::{Lanes, Mask, Table, vectorized};
use retort_language::script::Condition;

const OF_SIDES: u32 = (1 << fact::ANTE) - 1;
pub(super) const OF_EDGES: u32 = 1 << fact::USABLE_EDGES | 1 << fact::CHANCE_WITH_EDGES;
const SELDOM_READ: u32 = OF_EDGES | 1 << fact::TACTIC | 1 << fact::FAIL_COST;

#[derive(Clone, Copy)]
pub(super) struct Check<V: Lanes> {
    pub voice: V,
    pub total: V,
    pub boosted: V::Mask,
}

/// A member's own edges that fit her check.
pub(super) struct OwnEdges<V> {
    pub for_tactic: V,
    pub against: V,
}

impl<V: Lanes> Check<V> {
    #[inline(always)]
    fn put(&mut self, lanes: V::Mask, other: &Self) {
        self.voice.put(lanes, other.voice);
        self.total.put(lanes, other.total);
        self.boosted = self.boosted | (lanes & other.boosted);
    }
}

impl<V: Lanes> Floor<'_, V> {
    /// The checks that `me` makes in the lanes `asked`, and the lanes where she gives up instead.
    #[inline(always)]
    pub fn open_or_respond(&mut self, me: usize, is_opening: bool, mut asked: V::Mask) -> (Check<V>, V::Mask) {
        let plans = self.plans;
        let choices = if is_opening { &plans[me].open } else { &plans[me].respond };
        let (best, has_best) = (self.best_of(me, is_opening, &choices.best), !choices.best.voices.is_empty());
        let (mut chosen, mut gives_up) = (best, self.nowhere());
        if choices.uses != 0 {
            self.learn_exchange(me, is_opening, 0, choices.uses);
        }
        for rule in &choices.rules {
            let check = if let Deed::Offer(offer) = &rule.action { self.best_of(me, is_opening, offer) } else { best };
            let mut fired = asked;
            if rule.when.condition.uses != 0 || !rule.when.is_plain {
                if has_best {
                    self.learn_check(me, is_opening, &check, rule.when.condition.uses, self.duel.rules.raise_ante.0);
                } else {
                    self.learn_that_there_is_no_check();
                }
                fired = self.holds(rule, asked, 1);
            }
            self.fire(me, rule.number, fired, &mut asked);
            match rule.action {
                Deed::Best => {}
                Deed::Offer(_) => chosen.put(fired, &check),
                Deed::GiveUp => gives_up = gives_up | fired,
                Deed::Any => gives_up = gives_up | self.any_move(me, is_opening, choices, fired, &mut chosen),
            }
        }
        (chosen, if has_best { gives_up } else { gives_up | asked })
    }

    #[inline(always)]
    fn best_of(&self, me: usize, is_opening: bool, offer: &Offer) -> Check<V> {
        let (voices, bonuses) = (&self.plans[me].voices, &self.sides[me].bonuses);
        let mut best = Check { voice: self.all(NONE as i32), total: self.all(-V::MAX), boosted: self.nowhere() };
        for &voice in &offer.voices {
            let total = bonuses[voice].value + self.against(is_opening, &voices[voice].modifiers);
            best.voice.put(total.above(best.total), self.all(voices[voice].id));
            best.total = best.total.most(total);
        }
        if let Some(boost) = offer.boost {
            (best.total, best.boosted) = (best.total + self.all(boost), !best.boosted);
        }
        best
    }

    /// What a table by standing tactic has for each lane.
    #[inline(always)]
    pub fn against(&self, is_opening: bool, table: &Table) -> V {
        if is_opening { self.all(table[NONE].into()) } else { self.now.tactic.look_up(table) }
    }

    /// Puts a move picked at random in `chosen`, and gives the lanes where it is conceding.
    #[inline(never)]
    fn any_move(
        &mut self,
        me: usize,
        is_opening: bool,
        choices: &Choices,
        lanes: V::Mask,
        chosen: &mut Check<V>,
    ) -> V::Mask {
        vectorized!(self.simd, {
            let (mut picks, mut concedes) = (self.all(-1), self.nowhere());
            lanes.for_each(|lane| picks.set(lane, self.luck[lane].pick(me, choices.any.len()) as i32));
            for (place, offer) in choices.any.iter().enumerate() {
                let picked = picks.is(self.all(place as i32));
                match offer {
                    Some(offer) => chosen.put(picked, &self.best_of(me, is_opening, offer)),
                    None => concedes = picked,
                }
            }
            concedes
        })
    }

    /// The lanes of `asked` where `me` spends an edge on the roll showing. The facts must be those of that roll.
    #[inline(always)]
    pub fn rerolls(&mut self, me: usize, list: &Rerolls, mut asked: V::Mask) -> V::Mask {
        let mut rerolls = self.nowhere();
        for rule in &list.rules {
            let fired = self.holds(rule, asked, 0);
            self.fire(me, rule.number, fired, &mut asked);
            match rule.action {
                Some(true) => rerolls = rerolls | fired,
                Some(false) => {}
                None => rerolls = rerolls | fired.filter(|lane| self.luck[lane].pick(me, 2) == 0),
            }
        }
        rerolls
    }

    /// The lanes of `asked` where both sides agree to a tie.
    #[inline(never)]
    pub fn agreed_ties(&mut self, mut agreed: V::Mask) -> V::Mask {
        vectorized!(self.simd, {
            for (me, plan) in self.plans.iter().enumerate() {
                self.learn_sides(me, self.all(1 - me as i32));
                let mut asked = std::mem::replace(&mut agreed, self.nowhere());
                for rule in &plan.tie {
                    let fired = self.holds(rule, asked, 0);
                    self.fire(me, rule.number, fired, &mut asked);
                    if rule.action {
                        agreed = agreed | fired;
                    }
                }
            }
            agreed
        })
    }

    /// Where a line's condition holds. `free_rolls` are those still to come that need no edge.
    #[inline(always)]
    pub fn holds<A>(&mut self, rule: &Rule<A>, asked: V::Mask, free_rolls: i32) -> V::Mask {
        let asked = rule.when.test.ranges_hold(self.simd, &self.facts, asked);
        if rule.when.is_plain || !asked.any() { asked } else { self.rest_holds(&rule.when, asked, free_rolls) }
    }

    #[inline(never)]
    fn rest_holds(&mut self, when: &When, asked: V::Mask, free_rolls: i32) -> V::Mask {
        vectorized!(self.simd, {
            let (mut holds, mut unsure) = when.test.expression_holds(self.simd, &self.facts, &mut self.stack, asked);
            let (rolls, faces) = (self.facts[fact::USABLE_EDGES] + self.all(free_rolls), self.facts[fact::CHANCE]);
            for (least, most) in &when.with_edges {
                unsure = unsure | (asked & rolls.above(self.all(SLOTS as i32 - 1)));
                holds = holds & rolls.look_up(least).at_most(faces) & faces.at_most(rolls.look_up(most));
            }
            if when.is_too_fine {
                unsure = asked;
            }
            (holds & !unsure) | unsure.filter(|lane| self.holds_in_lane(when.condition, lane, free_rolls))
        })
    }

    /// The slow way, for what lanes cannot hold.
    #[inline(never)]
    fn holds_in_lane(&self, condition: &Condition, lane: usize, free_rolls: i32) -> bool {
        let value = |fact: usize| self.facts[fact].get(lane);
        condition.holds(|fact| match fact {
            fact::CHANCE_WITH_EDGES => chance_in(value(fact::CHANCE), value(fact::USABLE_EDGES) + free_rolls),
            _ => value(fact),
        })
    }

    #[inline(never)]
    pub fn learn_sides(&mut self, me: usize, them: V) {
        vectorized!(self.simd, {
            self.facts[fact::EXCHANGE] = self.now.exchanges + self.all(1);
            for (place, (side, rules)) in self.sides.iter().zip(&self.duel.sides).enumerate() {
                let (start, is_them) = (V::all(self.simd, rules.start), them.is(V::all(self.simd, place as i32)));
                if place == me {
                    self.facts[fact::MY_DETERMINATION] = side.determination;
                    self.facts[fact::MY_START] = start;
                    self.facts[fact::MY_EDGES] = side.all_edges;
                } else {
                    self.facts[fact::THEIR_DETERMINATION].put(is_them, side.determination);
                    self.facts[fact::THEIR_START].put(is_them, start);
                    self.facts[fact::THEIR_EDGES].put(is_them, side.all_edges);
                }
            }
        })
    }

    /// The facts that are the same for every line. `ante` is an opener's.
    #[inline(always)]
    pub fn learn_exchange(&mut self, me: usize, is_opening: bool, ante: i32, uses: u32) {
        if uses & OF_SIDES != 0 {
            self.learn_sides(me, self.listener(me));
        }
        let (zero, one) = (self.all(0), self.all(1));
        if uses & (1 << fact::CONCEDE_COST | 1 << fact::FATAL) != 0 {
            let cost = if is_opening { zero } else { self.concede_cost() };
            self.learn(uses, fact::CONCEDE_COST, cost);
            self.learn(uses, fact::FATAL, zero.or_where(self.sides[me].determination.at_most(cost), one));
        }
        self.learn(uses, fact::ANTE, if is_opening { self.all(ante) } else { self.now.ante });
        self.learn(uses, fact::DC, if is_opening { zero } else { self.now.dc });
        self.learn(uses, fact::AGAINST, self.now.tactic);
        self.learn(uses, fact::OPENING, self.all(is_opening.into()));
    }

    /// Storing a fact costs more than working it out, so one that no line `uses` is dropped.
    #[inline(always)]
    pub fn learn(&mut self, uses: u32, fact: usize, value: V) {
        if uses >> fact & 1 == 1 {
            self.facts[fact] = value;
        }
    }

    /// The facts of one line's check. `raise` is what the ante has yet to go up by.
    #[inline(always)]
    pub fn learn_check(&mut self, me: usize, is_opening: bool, check: &Check<V>, uses: u32, raise: i32) {
        let zero = self.all(0);
        self.facts[fact::CHANCE] = (self.all(21) - self.needed(is_opening, check.total)).most(zero).least(self.all(20));
        if uses & SELDOM_READ != 0 {
            self.learn_more_of_check(me, is_opening, check, raise);
        }
    }

    #[inline(never)]
    fn learn_more_of_check(&mut self, me: usize, is_opening: bool, check: &Check<V>, raise: i32) {
        vectorized!(self.simd, {
            let (zero, tactic) = (self.all(0), self.tactic_of(check));
            let own = self.own_edges(me, self.member_of(me, check), tactic);
            let forfeit = zero.or_where(check.boosted, tactic.look_up(&self.room.effects.loss_on_failure));
            let cost = (self.now.ante + self.all(raise) + self.now.ante_on_win).most(zero) + forfeit;
            let usable = own.for_tactic + own.against + self.sides[me].general_edges;
            self.facts[fact::TACTIC] = tactic;
            self.facts[fact::FAIL_COST] = if is_opening { zero } else { cost };
            self.facts[fact::USABLE_EDGES] = if self.duel.sides[me].may_reroll { usable } else { zero };
        })
    }

    #[inline(always)]
    fn learn_that_there_is_no_check(&mut self) {
        self.facts[fact::TACTIC] = self.all(NONE as i32);
        for fact in [fact::CHANCE, fact::FAIL_COST, fact::USABLE_EDGES] {
            self.facts[fact] = self.all(0);
        }
    }

    #[inline(always)]
    pub fn tactic_of(&self, check: &Check<V>) -> V {
        check.voice.and(self.all(SLOTS as i32 - 1))
    }

    /// It means nothing for a lone duelist.
    #[inline(always)]
    pub fn member_of(&self, me: usize, check: &Check<V>) -> V {
        let mut member = self.all(0);
        if self.duel.sides[me].is_team {
            for voice in &self.plans[me].voices {
                member.put(check.voice.is(V::all(self.simd, voice.id)), self.all(voice.member as i32));
            }
        }
        member
    }

    #[inline(always)]
    pub fn own_edges(&self, me: usize, member: V, tactic: V) -> OwnEdges<V> {
        let mut own = OwnEdges { for_tactic: self.all(0), against: self.all(0) };
        for edges in &self.sides[me].edges {
            own.for_tactic.put(edges.are_for(self.simd, member, tactic), edges.count.value);
        }
        for edges in &self.sides[me].edges_against {
            own.against.put(edges.are_for(self.simd, member, self.now.tactic), edges.count.value);
        }
        own
    }
}
