//! Decisions by script, in every lane: which check, by whom, and against whom. The twin of `choose` and `speakers`.

use super::facts::{Check, Timing};
use super::plan::{CHANGED_BY_A_REROLL, Choices, Deed, Fine, Offer, Rerolls, Rule};
use super::state::LaneState;
use crate::read::{Aim, Fact, NONE, SLOTS};
use crate::rules::{MemberCounter, chance_in};
use retort_engine::dice::Stream;
use retort_engine::game::Watcher;
use retort_engine::lanes::{Lanes, Mask, Packed, vectorized};
use retort_house::HouseDice;

/// A member's own edges that fit her check.
pub(super) struct OwnEdges<V> {
    pub for_tactic: V,
    pub against: V,
}

/// Turns the totals that would counter into `chance`, and with `free_rolls` into `chance_with_edges` too.
fn work_out_chances(
    dice: &HouseDice,
    free_rolls: Option<i32>,
    known: &mut Vec<i32>,
    facts: &mut [Packed],
    count: usize,
) {
    let places = [Fact::Chance, Fact::ChanceWithEdges, Fact::UsableEdges].map(|fact| fact as usize);
    let [chances, with_edges, edges] = facts.get_disjoint_mut(places).expect("they are three facts");
    let width = (dice.max + 2 - dice.min) as usize;
    if let Some(free_rolls) = free_rolls {
        for ((chance, totals), edges) in with_edges[..count].iter_mut().zip(&*chances).zip(&*edges) {
            let place = (edges + free_rolls) as usize * width + *totals as usize;
            if known.get(place).is_none_or(|known| *known < 0) {
                known.resize(known.len().max(place + 1), -1);
                known[place] = chance_in(dice, dice.max + 1 - totals, edges + free_rolls);
            }
            *chance = known[place];
        }
    }
    if !dice.is_d20 {
        chances[..count].iter_mut().for_each(|chance| *chance = dice.chance(dice.max + 1 - *chance));
    }
}

impl<V: Lanes> LaneState<'_, '_, V> {
    /// The checks that `me` makes in the lanes `asked`, and the lanes where she gives up instead.
    #[inline(always)]
    pub fn open_or_respond(&mut self, me: usize, is_opening: bool, mut asked: V::Mask) -> (Check<V>, V::Mask) {
        let (plans, takes_turns) = (self.plans, !self.sides[me].waits.is_empty());
        let choices = if is_opening { &plans[me].open } else { &plans[me].respond };
        if takes_turns {
            self.start_round_if_stuck(me, &choices.best, asked);
        }
        let (best, has_best) = (self.best_of(me, is_opening, &choices.best), !choices.best.pairings.is_empty());
        let (mut chosen, mut gives_up) = (best, self.nowhere());

        for rule in &choices.rules {
            let (mut check, mut fired) = (best, asked);
            if let Deed::Offer(offer, otherwise) = &rule.action {
                check = self.best_of(me, is_opening, offer);
                if takes_turns {
                    (check, fired) = self.or_else(me, is_opening, &{ check }, otherwise, asked);
                }
            }
            if !rule.condition.is_empty() || rule.fine.is_some() {
                let timing = Timing { is_opening, is_begun: false };
                self.load_facts(rule.condition.uses, me, timing, has_best.then_some(&check));
                fired = self.holds(rule, fired, 1);
            }
            self.fire(me, rule.number, fired, &mut asked);
            match rule.action {
                Deed::Best => {}
                Deed::Offer(..) => chosen.set_where(fired, &check),
                Deed::GiveUp => gives_up = gives_up | fired,
                Deed::Any => gives_up = gives_up | self.any_move(me, is_opening, choices, fired, &mut chosen),
            }
        }
        (chosen, if has_best { gives_up } else { gives_up | asked })
    }

    /// Where nobody is free to make it, its pairing is `NONE`.
    #[inline(always)]
    pub fn best_of(&self, me: usize, is_opening: bool, offer: &Offer) -> Check<V> {
        let (pairings, side) = (&self.plans[me].pairings, &self.sides[me]);
        let mut best = Check { pairing: self.splat(NONE as i32), total: self.splat(-V::MAX), boosted: self.nowhere() };
        for &pairing in &offer.pairings {
            let modifiers = &pairings[pairing].modifiers;
            let modifier =
                if is_opening { self.splat(modifiers[NONE].into()) } else { self.now.tactic.look_up(modifiers) };
            let mut total = side.bonuses[pairing] + modifier;
            if let Some(waits) = side.waits.get(pairings[pairing].teammate) {
                total.set_where(*waits, self.splat(-V::MAX));
            }
            best.pairing.set_where(total.above(best.total), self.splat(pairings[pairing].id));
            best.total = best.total.max(total);
        }
        if let Some(boost) = offer.boost {
            (best.total, best.boosted) = (best.total + self.splat(boost), !best.boosted);
        }
        best
    }

    /// Puts a move picked at random in `chosen`, and gives the lanes where it is conceding.
    fn any_move(
        &mut self,
        me: usize,
        is_opening: bool,
        choices: &Choices,
        lanes: V::Mask,
        chosen: &mut Check<V>,
    ) -> V::Mask {
        vectorized!(self.simd, {
            let (one, mut ways) = (self.splat(1), self.splat(0));
            for offer in &choices.any {
                ways.add_where(lanes & self.is_free(me, offer.as_ref()), one);
            }
            let (mut left, mut concedes) = (self.dice[Stream::luck(me)].roll(self.simd, &ways), self.nowhere());
            for offer in &choices.any {
                let is_free = self.is_free(me, offer.as_ref());
                match offer {
                    Some(offer) => chosen.set_where(is_free & left.is(one), &self.best_of(me, is_opening, offer)),
                    None => concedes = left.is(one),
                }
                left.sub_where(is_free, one);
            }
            concedes
        })
    }

    /// The lanes of `asked` where `me` spends an edge on the roll showing. The facts must be those of that roll. With
    /// `is_settled`, it is not the check's first roll, and nothing but rerolls has happened since.
    #[inline(always)]
    pub fn rerolls(&mut self, me: usize, list: &Rerolls, mut asked: V::Mask, is_settled: bool) -> V::Mask {
        let mut rerolls = self.nowhere();
        let all = asked;
        self.held.resize(list.rules.len(), all);
        for (place, rule) in list.rules.iter().enumerate() {
            if !is_settled || rule.condition.uses & (CHANGED_BY_A_REROLL | Fact::Failed.bit()) != 0 {
                self.held[place] = self.holds(rule, all, 0);
            }
            let fired = asked & self.held[place];
            self.fire(me, rule.number, fired, &mut asked);
            match rule.action {
                Some(true) => rerolls = rerolls | fired,
                Some(false) => {}
                None => {
                    let (one, coins) = (self.splat(1), self.splat(2).only_where(fired));
                    rerolls = rerolls | self.dice[Stream::luck(me)].roll(self.simd, &coins).is(one);
                }
            }
        }
        rerolls
    }

    /// The lanes of `agreed` where every side that is still in agrees to a tie.
    pub fn agreed_ties(&mut self, mut agreed: V::Mask) -> V::Mask {
        vectorized!(self.simd, {
            for (plan, side) in self.plans.iter().zip(&self.sides) {
                if plan.tie.is_empty() {
                    agreed = agreed & side.is_out;
                }
            }
            for (me, plan) in self.plans.iter().enumerate() {
                let mut asked = agreed & !self.sides[me].is_out;
                let (mut strongest, mut most) = (self.splat(0), self.splat(0));
                for (place, side) in self.sides.iter().enumerate().filter(|(place, _)| *place != me) {
                    let is_stronger = !side.is_out & side.determination.above(most);
                    strongest.set_where(is_stronger, self.splat(place as i32));
                    most.set_where(is_stronger, side.determination);
                }
                agreed = agreed & !asked;
                for rule in &plan.tie {
                    self.load_facts_between(rule.condition.uses, me, strongest);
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
        let asked = self.facts.holds(&rule.condition, asked);
        match &rule.fine {
            Some(fine) if asked.any() => self.holds_finely(fine, asked, free_rolls),
            _ => asked,
        }
    }

    fn holds_finely(&mut self, fine: &Fine, asked: V::Mask, free_rolls: i32) -> V::Mask {
        vectorized!(self.simd, {
            let (mut holds, mut unsure) = (self.nowhere(), asked);
            if let Some(ranges) = &fine.with_edges {
                let rolls = self.facts[Fact::UsableEdges as usize] + self.splat(free_rolls);
                let totals = self.facts[Fact::Chance as usize];
                unsure = asked & rolls.above(self.splat(SLOTS as i32 - 1));
                holds = asked & !unsure;
                for (least, most) in ranges {
                    holds = holds & rolls.look_up(least).at_most(totals) & totals.at_most(rolls.look_up(most));
                }
            }
            if !unsure.any() {
                return holds;
            }
            let (dice, known) = (&self.duel.rules.dice, &mut self.chances);
            let free_rolls = (fine.uses & Fact::ChanceWithEdges.bit() != 0).then_some(free_rolls);
            let refine = &mut |facts: &mut [Packed], count| work_out_chances(dice, free_rolls, known, facts, count);
            holds | self.facts.holds_in_doubles(&fine.expr, fine.uses, unsure, refine)
        })
    }

    #[inline(always)]
    pub fn tactic_of(&self, check: &Check<V>) -> V {
        check.pairing.and(self.splat(SLOTS as i32 - 1))
    }

    /// It means nothing for a lone duelist.
    #[inline(always)]
    pub fn member_of(&self, me: usize, check: &Check<V>) -> V {
        let mut member = self.splat(0);
        if self.duel.sides[me].is_team {
            for pairing in &self.plans[me].pairings {
                member.set_where(check.pairing.is(V::splat(self.simd, pairing.id)), self.splat(pairing.member as i32));
            }
        }
        member
    }

    #[inline(always)]
    pub fn own_edges(&self, me: usize, member: V, tactic: V) -> OwnEdges<V> {
        let mut own = OwnEdges { for_tactic: self.splat(0), against: self.splat(0) };
        for edges in &self.sides[me].edges {
            own.for_tactic.set_where(edges.are_for(self.simd, member, tactic), edges.count);
        }
        for edges in &self.sides[me].edges_against {
            own.against.set_where(edges.are_for(self.simd, member, self.now.tactic), edges.count);
        }
        own
    }

    pub fn note_speakers(&mut self, me: usize, lanes: V::Mask, speaker: V) {
        vectorized!(self.simd, {
            let (side, members) = (&mut self.sides[me], self.duel.sides[me].members.clone());
            for (member, waits) in members.clone().zip(&mut side.waits) {
                *waits = *waits | (lanes & speaker.is(V::splat(self.simd, member as i32)));
            }
            for (member, has_spoken) in members.zip(&mut side.has_spoken).filter(|_| !self.block.is_light) {
                let is_first = lanes & speaker.is(V::splat(self.simd, member as i32)) & !*has_spoken;
                *has_spoken = *has_spoken | is_first;
                self.block.tally.count(self.duel.counter(member, MemberCounter::DuelsSpokenIn), is_first.count());
            }
        })
    }

    /// Where someone is free to make a check. `None` is conceding, which needs nobody.
    #[inline(always)]
    pub fn is_free(&self, me: usize, offer: Option<&Offer>) -> V::Mask {
        let Some(offer) = offer.filter(|_| !self.sides[me].waits.is_empty()) else { return !self.nowhere() };
        let mut all_wait = !self.nowhere();
        for pairing in &offer.pairings {
            all_wait = all_wait & self.sides[me].waits[self.plans[me].pairings[*pairing].teammate];
        }
        !all_wait
    }

    /// Starts a new round of turns where nobody is free to make any of the `legal` checks.
    pub fn start_round_if_stuck(&mut self, me: usize, legal: &Offer, asked: V::Mask) {
        vectorized!(self.simd, {
            let goes_on = !asked | self.is_free(me, Some(legal));
            for waits in &mut self.sides[me].waits {
                *waits = *waits & goes_on;
            }
        })
    }

    /// A check, or where nobody is free to make it the first of `others`; and the lanes of `asked` that have one.
    pub fn or_else(
        &self,
        me: usize,
        is_opening: bool,
        check: &Check<V>,
        others: &[Offer],
        asked: V::Mask,
    ) -> (Check<V>, V::Mask) {
        vectorized!(self.simd, {
            let (mut check, nobody) = (*check, self.splat(NONE as i32));
            for offer in others {
                check.set_where(check.pairing.is(nobody), &self.best_of(me, is_opening, offer));
            }
            (check, asked & !check.pairing.is(nobody))
        })
    }

    /// Sets the listener in `lanes`. Until then it is the one just beaten, who stays if nobody else is left.
    pub fn find_opponents(&mut self, me: usize, lanes: V::Mask) {
        vectorized!(self.simd, {
            let (mut opponent, mut one_is_open, mut asked) = (self.now.listener, self.nowhere(), self.nowhere());
            for side in (0..self.sides.len()).filter(|side| *side != me) {
                let is_open = lanes & self.is_open(side);
                opponent.set_where(is_open, self.splat(side as i32));
                (asked, one_is_open) = (asked | (one_is_open & is_open), one_is_open | is_open);
            }
            let plans = self.plans;
            let mut rules = plans[me].target.iter();
            while asked.any() {
                let rule = rules.next();
                let (target, mut fired) = self.aim(me, rule.map_or(Aim::Weakest, |rule| rule.action), asked);
                if let Some(rule) = rule {
                    self.load_facts_between(rule.condition.uses, me, target);
                    fired = self.holds(rule, fired, 0);
                    self.fire(me, rule.number, fired, &mut asked);
                }
                opponent.set_where(fired, target);
                asked = asked & !fired;
            }
            self.now.listener = opponent;
        })
    }

    #[inline(always)]
    pub fn is_open(&self, side: usize) -> V::Mask {
        !(self.sides[side].is_out | self.now.listener.is(self.splat(side as i32)))
    }

    /// How much `aim` wants a side: 0 if it cannot have it.
    #[inline(always)]
    fn appeal(&self, aim: Aim, side: usize) -> V {
        let appeal = match aim {
            Aim::Weakest => self.splat(V::MAX) - self.sides[side].determination,
            Aim::Strongest => self.sides[side].determination,
            Aim::Any => self.splat(1),
            Aim::Side(named) => self.splat((side == named).into()),
        };
        V::select(self.is_open(side), appeal, self.splat(0))
    }

    /// The side aimed at, a tie going to chance, and the lanes of `asked` in which there is one.
    #[inline(always)]
    fn aim(&mut self, me: usize, aim: Aim, asked: V::Mask) -> (V, V::Mask) {
        let (zero, one, others) = (self.splat(0), self.splat(1), (0..self.sides.len()).filter(|side| *side != me));
        let (mut most, mut tied, mut target) = (zero, zero, zero);
        for side in others.clone() {
            most = most.max(self.appeal(aim, side));
        }
        for side in others.clone() {
            tied.add_where(self.appeal(aim, side).is(most), one);
        }
        let found = asked & most.above(zero);
        let ways = tied.only_where(found & tied.above(one));
        let mut pick = self.dice[Stream::luck(me)].roll(self.simd, &ways).max(one);
        for side in others {
            let is_tied = self.appeal(aim, side).is(most);
            target.set_where(is_tied & pick.is(one), self.splat(side as i32));
            pick.sub_where(is_tied, one);
        }
        (target, found)
    }
}
