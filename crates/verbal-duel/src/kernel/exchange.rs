//! One side's turn, in every lane. The twin of `exchange`.

use super::facts::Check;
use super::roll::Rolled;
use super::state::{LaneState, TIE, UNFINISHED, WIN};
use crate::read::{Event, NONE};
use crate::rules::{Counter, End};
use retort_engine::dice::Stream;
use retort_engine::game::Watcher;
use retort_engine::lanes::{Lanes, Mask, vectorized};

impl<V: Lanes> LaneState<'_, '_, V> {
    /// Deals one side its dice, then lets it respond and open in every lane where that falls to it. Bounds are checked
    /// only once a turn, and it is false if a value has come too near the end of its lane.
    pub fn take_turn(&mut self, me: usize) -> bool {
        vectorized!(self.simd, {
            let (mine, none) = (self.splat(me as i32), self.splat(NONE as i32));
            let (side, streams) = (&mut self.sides[me], &mut self.dice[Stream::of(me)]);
            if !self.duel.rules.dice.is_d20 {
                // Other dice are rolled as they are needed.
            } else if self.duel.is_multidirectional() {
                let stale = side.hand_is_used & !self.now.last_to_roll.is(mine);
                side.hands.deal(self.simd, streams, Some(&stale));
                side.hand_is_used = side.hand_is_used & !stale;
            } else {
                // Between two, each rolls in every turn until the duel is over.
                side.hands.deal(self.simd, streams, None);
            }
            self.respond(me, self.now.speaker.is(mine) & !self.now.tactic.is(none));
            self.open(me, self.now.speaker.is(mine) & self.now.tactic.is(none));
            let mut highest = self.now.ante.max(self.now.exchanges);
            for side in &self.sides {
                highest = highest.max(side.all_edges);
            }
            let is_too_low = self.splat(self.bounds.lowest_bonus).above(self.lowest_bonus);
            !(is_too_low | highest.above(self.splat(self.bounds.highest_count))).any() && !self.has_outgrown
        })
    }

    #[inline(always)]
    pub fn needed(&self, is_opening: bool, total: V) -> V {
        if is_opening {
            self.splat(self.duel.rules.dice.min)
        } else {
            self.now.dc - total + self.splat((!self.duel.rules.counter_on_equal).into())
        }
    }

    #[inline(always)]
    pub fn concede_cost(&self) -> V {
        let mut cost = self.now.ante + self.now.ante_on_win;
        cost.add_where(self.now.is_opening, self.now.tactic.look_up(&self.bounds.effects.ante_on_opening_conceded));
        cost.max(self.splat(0))
    }

    fn open(&mut self, me: usize, lanes: V::Mask) {
        vectorized!(self.simd, {
            if self.duel.is_multidirectional() {
                self.find_opponents(me, lanes);
            }
            let (check, resigns) = self.open_or_respond(me, true, lanes);
            if resigns.any() {
                self.block.tally.count(Counter::Resigned.of(me), resigns.count());
                self.sides[me].is_out = self.sides[me].is_out | resigns;
                self.now.speaker.set_where(resigns, self.listener(me));
                self.crown_the_last_left(resigns);
            }
            let opens = lanes & !resigns;
            self.now.ante.set_where(opens, self.splat(self.duel.rules.opening_ante.0));
            let rolled = self.roll(me, true, opens, check);
            self.count_pairings(me, opens, check.pairing, |uses| &mut uses.opened);
            if self.duel.triggers.are_on(Event::Open) {
                self.stand_with_triggers(Event::Open, me, &{ check }, &{ rolled }, [opens; 2]);
            } else {
                self.stand(me, opens, &check, &rolled);
            }
            self.now.is_opening = self.now.is_opening | opens;
        })
    }

    /// She concedes or raises, in all `lanes` at once. Each way that the exchange can go is then played out under a mask.
    fn respond(&mut self, me: usize, lanes: V::Mask) {
        vectorized!(self.simd, {
            let (zero, mine) = (self.splat(0), self.splat(me as i32));
            let (asked, triggers) = (lanes & !self.now.is_beaten, &self.duel.triggers);
            self.now.is_beaten = self.now.is_beaten & !lanes;
            let (check, concedes) = self.open_or_respond(me, false, asked);
            if triggers.are_on(Event::Concede) {
                self.on_losing(Event::Concede, me, None, concedes);
            }
            let (raises, concede_cost) = (asked & !concedes, self.concede_cost());
            self.now.ante.add_where(raises, self.splat(self.duel.rules.raise_ante.0));
            let rolled = self.roll(me, false, raises, check);
            let (counters, fails) = (raises & rolled.succeeded, raises & !rolled.succeeded);

            self.count_pairings(me, raises, check.pairing, |uses| &mut uses.raised);
            self.count_pairings(me, counters, check.pairing, |uses| &mut uses.countered);

            if triggers.are_on(Event::Fail) {
                self.on_losing(Event::Fail, me, Some(&{ check }), fails);
            }
            let loses = lanes & !counters;
            let ante = V::select(concedes, concede_cost, (self.now.ante + self.now.ante_on_win).max(zero));
            let (mut cost, mut at_once) = (ante, self.nowhere());
            if self.plans[me].can_boost {
                let (effects, tactic) = (&self.bounds.effects, rolled.tactic);
                cost.add_where(fails & check.boosted, tactic.look_up(&effects.loss_on_failure));
                at_once = counters & check.boosted & tactic.look_up(&effects.wins_at_once).above(zero);
                let is_far_short = tactic.look_up(&effects.penalty_margin).at_most(self.now.dc - rolled.result);
                let backfires = fails & check.boosted & is_far_short;
                let penalty = tactic.look_up(&effects.penalty_on_failure);
                if (backfires & penalty.above(zero)).any() {
                    self.penalise(me, backfires, check.pairing, None, penalty);
                }
            }
            self.log_loss(me, loses, concedes, End::Failed, ante);
            self.pay(me, loses, ante, cost);
            let opponent = self.listener(me);
            for winner in (0..self.sides.len()).filter(|winner| *winner != me) {
                self.win(winner, me, loses & opponent.is(self.splat(winner as i32)), concedes);
            }

            if triggers.are_on(Event::Counter) {
                self.stand_with_triggers(Event::Counter, me, &{ check }, &{ rolled }, [counters, counters & !at_once]);
            } else {
                self.stand(me, counters, &check, &rolled);
            }
            self.now.is_opening = self.now.is_opening & !counters;
            if at_once.any() {
                let (ante, nowhere) = (self.now.tactic.look_up(&self.bounds.effects.ante_at_once), self.nowhere());
                for loser in (0..self.sides.len()).filter(|loser| *loser != me) {
                    let lanes = at_once & opponent.is(self.splat(loser as i32));
                    self.log_loss(loser, lanes, nowhere, End::AtOnce, ante);
                    self.pay(loser, lanes, ante, ante);
                    self.win(me, loser, lanes, nowhere);
                }
            }
            // The winner speaks next for now, which is how the last one left is known.
            let ended = loses | at_once;
            self.now.speaker.set_where(ended, V::select(at_once, mine, opponent));
            self.end_exchange(ended);
            if self.duel.is_multidirectional() {
                self.now.listener.set_where(ended, V::select(at_once, opponent, mine));
            } else {
                self.now.speaker.set_where(loses & self.now.speaker.is(opponent), mine);
            }
        })
    }

    /// The check becomes the standing one, and it is the other's turn.
    #[inline(always)]
    fn stand(&mut self, me: usize, lanes: V::Mask, check: &Check<V>, rolled: &Rolled<V>) {
        let (zero, mine, listener, now) = (self.splat(0), self.splat(me as i32), self.listener(me), &mut self.now);
        let (mut ante, mut ante_on_win) = (now.ante, now.ante_on_win.only_where(!lanes));
        for (tactic, on_success, on_win) in &self.plans[me].stakes {
            let lanes = lanes & rolled.tactic.is(V::splat(self.simd, *tactic));
            ante.add_where(lanes, now.tactic.look_up(on_success));
            ante_on_win.set_where(lanes, now.tactic.look_up(on_win));
        }
        (now.ante, now.ante_on_win) = (ante.max(zero), ante_on_win);
        now.pairing.set_where(lanes, check.pairing);
        now.tactic.set_where(lanes, rolled.tactic);
        if self.duel.sides[me].is_team {
            now.member.set_where(lanes, rolled.member);
        }
        now.dc.set_where(lanes, rolled.result);
        now.speaker.set_where(lanes, listener);
        if self.duel.is_multidirectional() {
            now.listener.set_where(lanes, mine);
        }
    }

    /// The check stands in some lanes, and sets off triggers in some of those. One that wins leaves the opponent beaten.
    fn stand_with_triggers(
        &mut self,
        event: Event,
        me: usize,
        check: &Check<V>,
        rolled: &Rolled<V>,
        [stands, fires]: [V::Mask; 2],
    ) {
        vectorized!(self.simd, {
            let mut moment = self.moment(event, me, event == Event::Open, Some(check), self.now.roll);
            // From here on, the DC is this check's own result.
            moment.about.timing.is_opening = false;
            self.stand(me, stands, check, rolled);
            self.now.is_beaten = self.now.is_beaten | self.fire_triggers(&mut moment, fires).succeeds;
        })
    }

    #[inline(always)]
    fn pay(&mut self, loser: usize, lanes: V::Mask, ante: V, cost: V) {
        if self.duel.triggers.are_any() {
            self.now.paid = ante;
        }
        let (zero, side) = (self.splat(0), &mut self.sides[loser]);
        side.determination.set_where(lanes, (side.determination - cost).max(zero));
        side.is_out = side.is_out | (lanes & side.determination.is(zero));
    }

    /// The standing tactic's effects, and the repetition penalty.
    fn win(&mut self, winner: usize, loser: usize, lanes: V::Mask, conceded: V::Mask) {
        vectorized!(self.simd, {
            let (zero, start) = (self.splat(0), self.splat(self.duel.sides[winner].start));
            let (rules, effects, now) = (&self.duel.rules, &self.bounds.effects, &self.now);
            let is_denied_edge = now.is_opening & now.tactic.look_up(&effects.edge_on_opening_conceded).is(zero);
            let (mut general, own) =
                (now.tactic.look_up(&effects.edges_on_win), now.tactic.look_up(&effects.own_edges_on_win));
            general.add_where(conceded & !is_denied_edge, self.splat(rules.concede_edges.0));
            let side = &mut self.sides[winner];
            side.general_edges.add_where(lanes, general);
            side.all_edges.add_where(lanes, general + own);
            side.determination
                .add_where(lanes, now.tactic.look_up(&effects.regain_on_win).min(start - side.determination));
            for edges in &mut side.edges {
                edges.count.add_where(lanes & edges.are_for(self.simd, now.member, now.tactic), own);
            }
            let is_spared = conceded & now.tactic.look_up(&effects.penalty_when_conceded).is(zero);
            let member = self.duel.penalty_spreads(winner, loser).then_some(now.member);
            self.penalise(winner, lanes & !is_spared, now.pairing, member, self.splat(rules.repetition_penalty.0));
            self.count_pairings(winner, lanes, self.now.pairing, |uses| &mut uses.won);
            if self.duel.triggers.are_on(Event::Win) || self.duel.triggers.are_on(Event::Lose) {
                self.after_exchange(winner, loser, lanes, conceded);
            }
        })
    }

    /// A lasting penalty on one pairing or, if `member` is given, on all of hers.
    #[inline(always)]
    fn penalise(&mut self, side: usize, lanes: V::Mask, pairing: V, member: Option<V>, penalty: V) {
        let (is_team, mut lowest) = (self.duel.sides[side].is_team, self.lowest_bonus);
        for (each, bonus) in self.plans[side].pairings.iter().zip(&mut self.sides[side].bonuses) {
            let falls = match member {
                None => lanes & pairing.is(V::splat(self.simd, each.id)),
                Some(member) if is_team => lanes & member.is(V::splat(self.simd, each.member as i32)),
                Some(_) => lanes,
            };
            bonus.sub_where(falls, penalty);
            lowest = lowest.min(*bonus);
        }
        self.lowest_bonus = lowest;
    }

    /// The speaker must be the exchange's winner.
    fn end_exchange(&mut self, lanes: V::Mask) {
        vectorized!(self.simd, {
            self.now.exchanges.add_where(lanes, self.splat(1));
            let left = self.sides.iter().map(|side| &side.determination);
            self.record.steps_ended(lanes, &self.now.exchanges, left, self.block);
            self.now.tactic.set_where(lanes, self.splat(NONE as i32));
            let going_on = self.crown_the_last_left(lanes);
            let unfinished = going_on & self.now.exchanges.is(self.splat(self.duel.rules.max_exchanges.0.min(V::MAX)));
            self.now.speaker.set_where(unfinished, self.splat(UNFINISHED));
            if self.plans.iter().filter(|plan| !plan.tie.is_empty()).count() > 1 {
                let ties = self.agreed_ties(going_on & !unfinished);
                self.now.speaker.set_where(ties, self.splat(TIE));
            }
        })
    }

    /// Ends the duels in which only the speaker is left, and gives the other lanes.
    #[inline(always)]
    fn crown_the_last_left(&mut self, lanes: V::Mask) -> V::Mask {
        let (mut one_is_in, mut two_are_in) = (self.nowhere(), self.nowhere());
        for side in &self.sides {
            two_are_in = two_are_in | (one_is_in & !side.is_out);
            one_is_in = one_is_in | !side.is_out;
        }
        self.now.speaker.set_where(lanes & !two_are_in, self.splat(WIN) - self.now.speaker);
        lanes & two_are_in
    }
}
