//! Decisions by script, in every lane. The twin of `choose`.

use super::facts::Stage;
use super::plan::{Choices, Deed, Offer, Rerolls, Rule, When};
use super::state::Floor;
use crate::verbal_duel::read::facts::Fact;
use crate::verbal_duel::read::tactics::{NONE, SLOTS};
use crate::verbal_duel::rules::facts::chance_in;
use retort_engine::dice::Dice;
use retort_engine::lanes::{Lanes, Lookup, Mask, vectorized};
use retort_language::script::Condition;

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
    pub fn put(&mut self, lanes: V::Mask, other: &Self) {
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
        if plans[me].is_skilled {
            return self.weigh_checks(me, is_opening, &{ asked });
        }
        let choices = if is_opening { &plans[me].open } else { &plans[me].respond };
        let (best, has_best) = (self.best_of(me, is_opening, &choices.best), !choices.best.voices.is_empty());
        let (mut chosen, mut gives_up) = (best, self.nowhere());

        for rule in &choices.rules {
            let check = if let Deed::Offer(offer) = &rule.action { self.best_of(me, is_opening, offer) } else { best };
            let mut fired = asked;
            if !rule.when.condition.is_empty() {
                self.learn(rule.when.uses, me, Stage { is_opening, is_begun: false }, has_best.then_some(&check));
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
    pub fn best_of(&self, me: usize, is_opening: bool, offer: &Offer) -> Check<V> {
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
    pub fn against(&self, is_opening: bool, table: &Lookup) -> V {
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
                let mut asked = std::mem::replace(&mut agreed, self.nowhere());
                for rule in &plan.tie {
                    self.learn_between_exchanges(rule.when.uses, me, self.all(1 - me as i32));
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
            let (rolls, faces) =
                (self.facts[Fact::UsableEdges as usize] + self.all(free_rolls), self.facts[Fact::Chance as usize]);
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
        let (value, dice) = (|fact: usize| self.facts[fact].get(lane), &self.duel.rules.dice);
        let needed = dice.most + 1 - value(Fact::Chance as usize);
        condition.holds(|fact| match Fact::ALL.get(fact) {
            Some(Fact::Chance) => dice.chance(needed),
            Some(Fact::ChanceWithEdges) => chance_in(dice, needed, value(Fact::UsableEdges as usize) + free_rolls),
            _ => value(fact),
        })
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
