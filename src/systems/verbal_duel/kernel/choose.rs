//! Decisions by script, in every lane. The twin of `choose`.

use super::super::choose::chance_in;
use super::super::duel::{NONE, SLOTS};
use super::super::policy::fact;
use super::plan::{Choices, Deed, Offer, Rule};
use super::state::Floor;
use crate::dice::Dice;
use crate::lanes::{Lanes, Mask, Test, each};

const OF_SIDES: u32 = (1 << fact::ANTE) - 1;
const OF_EDGES: u32 = 1 << fact::USABLE_EDGES | 1 << fact::CHANCE_WITH_EDGES;
const SELDOM_READ: u32 = OF_EDGES | 1 << fact::TACTIC | 1 << fact::FAIL_COST;
/// The tactic in a voice's low bits.
const TACTIC_OF: [i8; SLOTS] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

#[derive(Clone, Copy)]
pub(super) struct Check<V: Lanes> {
    pub voice: V,
    pub total: V,
    pub boosted: V::Mask,
}

/// Whose a check is, and her own edges that fit it.
pub(super) struct Speaker<V> {
    pub tactic: V,
    pub member: V,
    pub edges: V,
    pub edges_against: V,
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
        let (best, has_best) = (self.best_of(me, &choices.best), !choices.best.voices.is_empty());
        let (mut chosen, mut gives_up) = (best, self.nowhere());
        if choices.uses != 0 {
            self.learn_exchange(me, is_opening, choices.uses);
        }
        for rule in &choices.rules {
            let check = if let Deed::Offer(offer) = &rule.action { self.best_of(me, offer) } else { best };
            let mut fired = asked;
            if rule.condition.uses != 0 || rule.condition.rest.is_some() {
                if has_best {
                    self.learn_check(me, is_opening, &check, rule.condition.uses, self.duel.rules.raise_ante.0);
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
                Deed::Any => gives_up = gives_up | self.any_move(me, choices, fired, &mut chosen),
            }
        }
        (chosen, if has_best { gives_up } else { gives_up | asked })
    }

    #[inline(always)]
    fn best_of(&self, me: usize, offer: &Offer) -> Check<V> {
        let (voices, bonuses) = (&self.plans[me].voices, &self.sides[me].bonuses);
        let mut best = Check { voice: self.all(NONE as i32), total: self.all(-V::MAX), boosted: self.nowhere() };
        for &voice in &offer.voices {
            let total = bonuses[voice].value + self.now.tactic.look_up(&voices[voice].modifiers);
            best.voice.put(total.above(best.total), voices[voice].id);
            best.total = best.total.most(total);
        }
        if let Some(boost) = offer.boost {
            (best.total, best.boosted) = (best.total + self.all(boost), !best.boosted);
        }
        best
    }

    /// Puts a move picked at random in `chosen`, and gives the lanes where it is conceding.
    #[inline(always)]
    fn any_move(&mut self, me: usize, choices: &Choices<V>, lanes: V::Mask, chosen: &mut Check<V>) -> V::Mask {
        let (mut picks, mut concedes) = (self.all(-1), self.nowhere());
        for lane in each(lanes.bits()) {
            picks.set(lane, self.luck[lane].pick(me, choices.any.len()) as i32);
        }
        for (place, offer) in choices.any.iter().enumerate() {
            let picked = picks.is(self.all(place as i32));
            match offer {
                Some(offer) => chosen.put(picked, &self.best_of(me, offer)),
                None => concedes = picked,
            }
        }
        concedes
    }

    /// The lanes of `asked` where `me` spends an edge on the roll showing. The facts must be those of that roll.
    #[inline(always)]
    pub fn rerolls(&mut self, me: usize, mut asked: V::Mask) -> V::Mask {
        let (plans, mut rerolls) = (self.plans, self.nowhere());
        for rule in &plans[me].reroll {
            let fired = self.holds(rule, asked, 0);
            self.fire(me, rule.number, fired, &mut asked);
            match rule.action {
                Some(true) => rerolls = rerolls | fired,
                Some(false) => {}
                None => {
                    let heads =
                        each(fired.bits()).filter(|lane| self.luck[*lane].pick(me, 2) == 0).map(|lane| 1 << lane).sum();
                    rerolls = rerolls | V::mask(self.simd, heads);
                }
            }
        }
        rerolls
    }

    /// The lanes of `asked` where both sides agree to a tie.
    #[inline(always)]
    pub fn agreed_ties(&mut self, mut agreed: V::Mask) -> V::Mask {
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
    }

    /// Where a line's condition holds. `free_rolls` are those still to come that need no edge.
    #[inline(always)]
    pub fn holds<A>(&mut self, rule: &Rule<V, A>, mut asked: V::Mask, free_rolls: i32) -> V::Mask {
        let mut unsure = 0;
        for (least, most) in &rule.with_edges {
            let (rolls, faces) = (self.facts[fact::USABLE_EDGES] + self.all(free_rolls), self.facts[fact::CHANCE]);
            let is_tabled = rolls.at_most(self.all(SLOTS as i32 - 1));
            unsure |= (asked & !is_tabled).bits();
            asked = asked & is_tabled & rolls.look_up(least).at_most(faces) & faces.at_most(rolls.look_up(most));
        }
        let (holds, outgrown) = match &rule.test {
            Some(test) => test.holds(self.simd, &self.facts, &mut self.stack, asked),
            None => (self.nowhere(), asked.bits()),
        };
        if unsure | outgrown == 0 {
            return holds;
        }
        let singly = Test::holds_singly(&self.facts, unsure | outgrown, |facts| {
            if rule.condition.reads(fact::CHANCE_WITH_EDGES) {
                facts[fact::CHANCE_WITH_EDGES] = chance_in(facts[fact::CHANCE], facts[fact::USABLE_EDGES] + free_rolls);
            }
            rule.condition.holds(facts)
        });
        holds | V::mask(self.simd, singly)
    }

    #[inline(always)]
    pub fn learn_sides(&mut self, me: usize, them: V) {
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
    }

    /// The facts that are the same for every line.
    #[inline(always)]
    pub fn learn_exchange(&mut self, me: usize, is_opening: bool, uses: u32) {
        if uses & OF_SIDES != 0 {
            self.learn_sides(me, self.now.listener);
        }
        let (zero, one) = (self.all(0), self.all(1));
        let cost = if is_opening { zero } else { self.concede_cost() };
        self.facts[fact::ANTE] = self.now.ante;
        self.facts[fact::DC] = self.now.dc;
        self.facts[fact::CONCEDE_COST] = cost;
        self.facts[fact::FATAL] = zero.or_where(self.sides[me].determination.at_most(cost), one);
        self.facts[fact::AGAINST] = self.now.tactic;
        self.facts[fact::OPENING] = if is_opening { one } else { zero };
    }

    /// The facts of one line's check. `raise` is what the ante has yet to go up by.
    #[inline(always)]
    pub fn learn_check(&mut self, me: usize, is_opening: bool, check: &Check<V>, uses: u32, raise: i32) {
        let zero = self.all(0);
        self.facts[fact::CHANCE] = (self.all(21) - self.needed(is_opening, check.total)).most(zero).least(self.all(20));
        if uses & SELDOM_READ == 0 {
            return;
        }
        let speaker = self.speaker_of(me, check);
        let forfeit = zero.or_where(check.boosted, speaker.tactic.look_up(&self.room.effects.loss_on_failure));
        let cost = (self.now.ante + self.all(raise) + self.now.ante_on_win).most(zero) + forfeit;
        let usable = speaker.edges + speaker.edges_against + self.sides[me].general_edges;
        self.facts[fact::TACTIC] = speaker.tactic;
        self.facts[fact::FAIL_COST] = if is_opening { zero } else { cost };
        self.facts[fact::USABLE_EDGES] = if self.duel.sides[me].may_reroll { usable } else { zero };
    }

    #[inline(always)]
    fn learn_that_there_is_no_check(&mut self) {
        self.facts[fact::TACTIC] = self.all(NONE as i32);
        for fact in [fact::CHANCE, fact::FAIL_COST, fact::USABLE_EDGES] {
            self.facts[fact] = self.all(0);
        }
    }

    #[inline(always)]
    pub fn speaker_of(&self, me: usize, check: &Check<V>) -> Speaker<V> {
        let (zero, side) = (self.all(0), &self.sides[me]);
        let mut speaker =
            Speaker { tactic: check.voice.look_up(&TACTIC_OF), member: zero, edges: zero, edges_against: zero };
        if self.duel.sides[me].is_team {
            for voice in &self.plans[me].voices {
                speaker.member.put(check.voice.is(voice.id), self.all(voice.member as i32));
            }
        }
        for edges in &side.edges {
            speaker.edges.put(edges.are_for(speaker.member, speaker.tactic), edges.count.value);
        }
        for edges in &side.edges_against {
            speaker.edges_against.put(edges.are_for(speaker.member, self.now.tactic), edges.count.value);
        }
        speaker
    }
}
