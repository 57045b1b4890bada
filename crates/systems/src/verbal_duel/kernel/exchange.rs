//! One side's turn, in every lane. The twin of `exchange`.

use super::choose::{Check, OF_EDGES, OwnEdges};
use super::plan::Rerolls;
use super::state::{Floor, TIE, UNFINISHED, WIN};
use crate::verbal_duel::read::keys::Reward;
use crate::verbal_duel::read::policy::fact;
use crate::verbal_duel::read::rules::Reroll;
use crate::verbal_duel::read::tactics::NONE;
use crate::verbal_duel::rules::counters::End;
use retort_engine::dice::Dice;
use retort_engine::lanes::{Lanes, Mask, vectorized};

/// A check whose roll stands.
struct Rolled<V: Lanes> {
    tactic: V,
    member: V,
    result: V,
    succeeded: V::Mask,
}

/// A check that may yet be rerolled.
struct Rolls<V: Lanes> {
    showing: V,
    spent: V,
    undecided: V::Mask,
}

impl<V: Lanes> Rolls<V> {
    #[inline(always)]
    fn reroll(&mut self, again: V, one: V, rule: Reroll) {
        self.spent.gain(self.undecided, one);
        self.showing.put(self.undecided, if rule == Reroll::Better { again.most(self.showing) } else { again });
    }
}

impl<V: Lanes> Floor<'_, V> {
    /// It is false if a value has come too near the end of its lane.
    #[inline(never)]
    pub fn take_turn(&mut self, me: usize) -> bool {
        vectorized!(self.simd, {
            let (mine, none) = (self.all(me as i32), self.all(NONE as i32));
            let side = &mut self.sides[me];
            if self.duel.is_multidirectional() {
                let stale = side.hand_is_used & !self.now.last_to_roll.is(mine);
                side.hands.deal(self.simd, Some(&stale));
                side.hand_is_used = side.hand_is_used & !stale;
            } else {
                // Between two, each rolls in every turn until the duel is over.
                side.hands.deal(self.simd, None);
            }
            self.respond(me, self.now.speaker.is(mine) & !self.now.tactic.is(none));
            self.open(me, self.now.speaker.is(mine) & self.now.tactic.is(none));
            let mut highest = self.now.ante.most(self.now.exchanges);
            for side in &self.sides {
                highest = highest.most(side.all_edges);
            }
            !(self.all(self.room.lowest_bonus).above(self.lowest_bonus)
                | highest.above(self.all(self.room.highest_count)))
            .any()
        })
    }

    #[inline(always)]
    pub fn needed(&self, is_opening: bool, total: V) -> V {
        if is_opening {
            self.all(1)
        } else {
            self.now.dc - total + self.all((!self.duel.rules.counter_on_equal).into())
        }
    }

    #[inline(always)]
    pub fn concede_cost(&self) -> V {
        let mut cost = self.now.ante + self.now.ante_on_win;
        cost.gain(self.now.is_opening, self.now.tactic.look_up(&self.room.effects.ante_on_opening_conceded));
        cost.most(self.all(0))
    }

    #[inline(never)]
    fn open(&mut self, me: usize, lanes: V::Mask) {
        vectorized!(self.simd, {
            if self.duel.is_multidirectional() {
                self.find_opponents(me, lanes);
            }
            let (check, resigns) = self.open_or_respond(me, true, lanes);
            if resigns.any() {
                self.sides[me].record.resigned += resigns.count();
                self.sides[me].is_out = self.sides[me].is_out | resigns;
                self.now.speaker.put(resigns, self.listener(me));
                self.crown_the_last_left(resigns);
            }
            let opens = lanes & !resigns;
            self.now.ante.put(opens, self.all(self.duel.rules.opening_ante.0));
            let rolled = self.roll(me, true, opens, check);
            for (voice, counts) in self.plans[me].voices.iter().zip(&mut self.sides[me].record.voices) {
                counts.opened += (opens & check.voice.is(V::all(self.simd, voice.id))).count();
            }
            self.stand(me, opens, &check, &rolled);
            self.now.is_opening = self.now.is_opening | opens;
        })
    }

    #[inline(never)]
    fn respond(&mut self, me: usize, lanes: V::Mask) {
        vectorized!(self.simd, {
            let (zero, mine) = (self.all(0), self.all(me as i32));
            let (check, concedes) = self.open_or_respond(me, false, lanes);
            let (raises, concede_cost) = (lanes & !concedes, self.concede_cost());
            self.now.ante.gain(raises, self.all(self.duel.rules.raise_ante.0));
            let rolled = self.roll(me, false, raises, check);
            let (counters, fails) = (raises & rolled.succeeded, raises & !rolled.succeeded);

            for (voice, counts) in self.plans[me].voices.iter().zip(&mut self.sides[me].record.voices) {
                let spoke = check.voice.is(V::all(self.simd, voice.id));
                counts.raised += (spoke & raises).count();
                counts.countered += (spoke & counters).count();
            }

            let (loses, ante) =
                (concedes | fails, (self.now.ante + self.now.ante_on_win).most(zero).or_where(concedes, concede_cost));
            let (mut cost, mut at_once) = (ante, self.nowhere());
            if self.plans[me].can_boost {
                let (effects, tactic) = (&self.room.effects, rolled.tactic);
                cost.gain(fails & check.boosted, tactic.look_up(&effects.loss_on_failure));
                at_once = counters & check.boosted & tactic.look_up(&effects.wins_at_once).above(zero);
                let backfires = fails
                    & check.boosted
                    & tactic.look_up(&effects.penalty_margin).at_most(self.now.dc - rolled.result);
                let penalty = tactic.look_up(&effects.penalty_on_failure);
                if (backfires & penalty.above(zero)).any() {
                    self.penalise(me, backfires, check.voice, None, penalty);
                }
            }
            self.record_loss(me, loses, concedes, End::Failed, ante);
            self.pay(me, loses, cost);
            let opponent = self.listener(me);
            for winner in (0..self.sides.len()).filter(|winner| *winner != me) {
                self.win(winner, me, loses & opponent.is(self.all(winner as i32)), concedes);
            }

            self.stand(me, counters, &check, &rolled);
            self.now.is_opening = self.now.is_opening & !counters;
            if at_once.any() {
                let (ante, nowhere) = (self.now.tactic.look_up(&self.room.effects.ante_at_once), self.nowhere());
                for loser in (0..self.sides.len()).filter(|loser| *loser != me) {
                    let lanes = at_once & opponent.is(self.all(loser as i32));
                    self.record_loss(loser, lanes, nowhere, End::AtOnce, ante);
                    self.pay(loser, lanes, ante);
                    self.win(me, loser, lanes, nowhere);
                }
            }
            // The winner speaks next for now, which is how the last one left is known.
            let ended = loses | at_once;
            self.now.speaker.put(ended, opponent.or_where(at_once, mine));
            self.end_exchange(ended);
            if self.duel.is_multidirectional() {
                self.now.listener.put(ended, mine.or_where(at_once, opponent));
            } else {
                self.now.speaker.put(loses & self.now.speaker.is(opponent), mine);
            }
        })
    }

    /// Rolls a check, and rerolls it for as long as the script says to.
    #[inline(always)]
    fn roll(&mut self, me: usize, is_opening: bool, lanes: V::Mask, mut check: Check<V>) -> Rolled<V> {
        let (list, zero, one) = (&self.plans[me].reroll[usize::from(is_opening)], self.all(0), self.all(1));
        if self.duel.sides[me].roleplay > 0.0 {
            self.reward_roleplay(me, lanes, &mut check);
        }
        if self.duel.is_multidirectional() {
            self.now.last_to_roll.put(lanes, self.all(me as i32));
            self.sides[me].hand_is_used = self.sides[me].hand_is_used | lanes;
        }
        let (tactic, member) = (self.tactic_of(&check), self.member_of(me, &check));
        self.note_speakers(me, lanes, member);
        let needed = self.needed(is_opening, check.total);
        if list.rules.is_empty() {
            let roll = self.sides[me].hands.draw(self.simd, lanes);
            return Rolled { tactic, member, result: roll + check.total, succeeded: needed.at_most(roll) };
        }
        self.learn_exchange(me, is_opening, self.duel.rules.opening_ante.0, list.uses);
        self.learn_check(me, is_opening, &check, list.uses, 0);
        let own = self.own_edges(me, member, tactic);
        let usable = own.against + own.for_tactic + self.sides[me].general_edges;
        let mut rolls = Rolls { showing: zero, spent: zero, undecided: lanes };
        // Between two sides, a counter is the first roll of a hand.
        if !is_opening && list.is_steady && !self.duel.is_multidirectional() {
            self.facts[fact::FAILED] = one;
            rolls.undecided = self.holds(&list.rules[0], lanes, 0);
            rolls.showing = self.sides[me].hands.whole()[0];
            for &again in &self.sides[me].hands.whole()[1..] {
                rolls.undecided = rolls.undecided & needed.above(rolls.showing) & usable.above(rolls.spent);
                rolls.reroll(again, one, self.duel.rules.reroll);
            }
            let (side, mut spent) = (&mut self.sides[me], rolls.spent.small_sum());
            side.hands.have_drawn(rolls.spent + one.only_where(lanes));
            // The few that outlast the hand go on singly.
            let outlast = rolls.undecided & needed.above(rolls.showing) & usable.above(rolls.spent);
            if outlast.any() {
                let (mut showing, mut all_spent, limits) = (rolls.showing, rolls.spent, (needed, usable));
                outlast.for_each(|lane| {
                    while showing.get(lane) < limits.0.get(lane) && all_spent.get(lane) < limits.1.get(lane) {
                        let (again, is_better) =
                            (side.hands.draw_singly(lane), self.duel.rules.reroll == Reroll::Better);
                        showing.set(lane, if is_better { again.max(showing.get(lane)) } else { again });
                        all_spent.set(lane, all_spent.get(lane) + 1);
                        spent += 1;
                    }
                });
                (rolls.showing, rolls.spent) = (showing, all_spent);
            }
            side.record.edges_spent += spent;
            side.record.fired[list.rules[0].number] += spent;
        } else {
            rolls.showing = self.sides[me].hands.draw(self.simd, lanes);
            rolls = self.ask_for_rerolls(me, list, rolls, needed, usable);
        }
        self.spend_edges(me, member, tactic, &own, rolls.spent);
        Rolled { tactic, member, result: rolls.showing + check.total, succeeded: needed.at_most(rolls.showing) }
    }

    #[inline(never)]
    fn ask_for_rerolls(&mut self, me: usize, list: &Rerolls, mut rolls: Rolls<V>, needed: V, usable: V) -> Rolls<V> {
        vectorized!(self.simd, {
            let one = self.all(1);
            loop {
                self.learn(list.uses, fact::ROLL, rolls.showing);
                self.learn(list.uses, fact::FAILED, one.only_where(needed.above(rolls.showing)));
                if list.uses & (OF_EDGES | 1 << fact::MY_EDGES) != 0 {
                    self.facts[fact::USABLE_EDGES] = usable - rolls.spent;
                    self.facts[fact::MY_EDGES] = self.sides[me].all_edges - rolls.spent;
                }
                rolls.undecided = self.rerolls(me, list, rolls.undecided & usable.above(rolls.spent));
                if !rolls.undecided.any() {
                    return rolls;
                }
                self.sides[me].record.edges_spent += rolls.undecided.count();
                rolls.reroll(self.sides[me].hands.draw(self.simd, rolls.undecided), one, self.duel.rules.reroll);
            }
        })
    }

    #[inline(always)]
    fn reward_roleplay(&mut self, me: usize, lanes: V::Mask, check: &mut Check<V>) {
        let (rules, one) = (&self.duel.sides[me], self.all(1));
        let rewarded = lanes.filter(|lane| self.luck[lane].happens(me, rules.roleplay));
        match rules.reward {
            Reward::Bonus => check.total.gain(rewarded, self.all(self.duel.rules.roleplay_bonus.0)),
            Reward::Edge => {
                self.sides[me].general_edges.gain(rewarded, one);
                self.sides[me].all_edges.gain(rewarded, one);
            }
        }
    }

    #[inline(always)]
    fn note_speakers(&mut self, me: usize, lanes: V::Mask, speaker: V) {
        for (member, (spoken, duels)) in self.duel.sides[me].members.clone().zip(&mut self.sides[me].record.spoken) {
            let first_time = lanes & speaker.is(V::all(self.simd, member as i32)) & !*spoken;
            (*spoken, *duels) = (*spoken | first_time, *duels + first_time.count());
        }
    }

    /// The narrowest edges go first.
    #[inline(always)]
    fn spend_edges(&mut self, me: usize, member: V, tactic: V, edges: &OwnEdges<V>, spent: V) {
        let side = &mut self.sides[me];
        let against = spent.least(edges.against);
        let own = (spent - against).least(edges.for_tactic);
        for edges in &mut side.edges_against {
            edges.count.value.lose(edges.are_for(self.simd, member, self.now.tactic), against);
        }
        for edges in &mut side.edges {
            edges.count.value.lose(edges.are_for(self.simd, member, tactic), own);
        }
        side.general_edges = side.general_edges - (spent - against - own);
        side.all_edges = side.all_edges - spent;
    }

    /// The check becomes the standing one, and it is the other's turn.
    #[inline(always)]
    fn stand(&mut self, me: usize, lanes: V::Mask, check: &Check<V>, rolled: &Rolled<V>) {
        let (zero, mine, listener, now) = (self.all(0), self.all(me as i32), self.listener(me), &mut self.now);
        let (mut ante, mut ante_on_win) = (now.ante, now.ante_on_win.only_where(!lanes));
        for (tactic, on_success, on_win) in &self.plans[me].stakes {
            let lanes = lanes & rolled.tactic.is(V::all(self.simd, *tactic));
            ante.gain(lanes, now.tactic.look_up(on_success));
            ante_on_win.put(lanes, now.tactic.look_up(on_win));
        }
        (now.ante, now.ante_on_win) = (ante.most(zero), ante_on_win);
        now.voice.put(lanes, check.voice);
        now.tactic.put(lanes, rolled.tactic);
        if self.duel.sides[me].is_team {
            now.member.put(lanes, rolled.member);
        }
        now.dc.put(lanes, rolled.result);
        now.speaker.put(lanes, listener);
        if self.duel.is_multidirectional() {
            now.listener.put(lanes, mine);
        }
    }

    #[inline(always)]
    fn pay(&mut self, loser: usize, lanes: V::Mask, cost: V) {
        let (zero, side) = (self.all(0), &mut self.sides[loser]);
        side.determination.put(lanes, (side.determination - cost).most(zero));
        side.is_out = side.is_out | (lanes & side.determination.is(zero));
    }

    /// The standing tactic's effects, and the repetition penalty.
    #[inline(never)]
    fn win(&mut self, winner: usize, loser: usize, lanes: V::Mask, conceded: V::Mask) {
        vectorized!(self.simd, {
            let (zero, start) = (self.all(0), self.all(self.duel.sides[winner].start));
            let (rules, effects, now) = (&self.duel.rules, &self.room.effects, &self.now);
            let is_denied_edge = now.is_opening & now.tactic.look_up(&effects.edge_on_opening_conceded).is(zero);
            let (mut general, own) =
                (now.tactic.look_up(&effects.edges_on_win), now.tactic.look_up(&effects.own_edges_on_win));
            general.gain(conceded & !is_denied_edge, self.all(rules.concede_edges.0));
            let side = &mut self.sides[winner];
            side.general_edges.gain(lanes, general);
            side.all_edges.gain(lanes, general + own);
            side.determination
                .gain(lanes, now.tactic.look_up(&effects.regain_on_win).least(start - side.determination));
            for edges in &mut side.edges {
                edges.count.value.gain(lanes & edges.are_for(self.simd, now.member, now.tactic), own);
            }
            for (voice, counts) in self.plans[winner].voices.iter().zip(&mut side.record.voices) {
                counts.won += (lanes & now.voice.is(V::all(self.simd, voice.id))).count();
            }
            let is_spared = conceded & now.tactic.look_up(&effects.penalty_when_conceded).is(zero);
            let member = self.duel.penalty_spreads(winner, loser).then_some(now.member);
            self.penalise(winner, lanes & !is_spared, now.voice, member, self.all(rules.repetition_penalty.0));
        })
    }

    /// A lasting penalty on one voice or, if `member` is given, on all of hers.
    #[inline(always)]
    fn penalise(&mut self, side: usize, lanes: V::Mask, voice: V, member: Option<V>, penalty: V) {
        let (is_team, mut lowest) = (self.duel.sides[side].is_team, self.lowest_bonus);
        for (each, bonus) in self.plans[side].voices.iter().zip(&mut self.sides[side].bonuses) {
            let falls = match member {
                None => lanes & voice.is(V::all(self.simd, each.id)),
                Some(member) if is_team => lanes & member.is(V::all(self.simd, each.member as i32)),
                Some(_) => lanes,
            };
            bonus.value.lose(falls, penalty);
            lowest = lowest.least(bonus.value);
        }
        self.lowest_bonus = lowest;
    }

    /// The speaker must be the exchange's winner.
    #[inline(never)]
    fn end_exchange(&mut self, lanes: V::Mask) {
        vectorized!(self.simd, {
            self.now.exchanges.gain(lanes, self.all(1));
            self.record_step(lanes);
            self.now.tactic.put(lanes, self.all(NONE as i32));
            let going_on = self.crown_the_last_left(lanes);
            let unfinished = going_on & self.now.exchanges.is(self.all(self.duel.rules.max_exchanges.0.min(V::MAX)));
            self.now.speaker.put(unfinished, self.all(UNFINISHED));
            if self.plans.iter().all(|plan| !plan.tie.is_empty()) {
                let ties = self.agreed_ties(going_on & !unfinished);
                self.now.speaker.put(ties, self.all(TIE));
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
        self.now.speaker.put(lanes & !two_are_in, self.all(WIN) - self.now.speaker);
        lanes & two_are_in
    }
}
