//! One side's turn, in every lane. The twin of `exchange`.

use super::super::counters::End;
use super::super::duel::NONE;
use super::super::keys::Reward;
use super::super::policy::fact;
use super::super::rules::Reroll;
use super::choose::{Check, Speaker};
use super::state::{Floor, TIE, UNFINISHED, WIN};
use crate::dice::Dice;
use crate::lanes::{Lanes, Mask, each};

/// A check whose roll stands.
struct Rolled<V: Lanes> {
    speaker: Speaker<V>,
    result: V,
    succeeded: V::Mask,
}

impl<V: Lanes> Floor<'_, V> {
    #[inline(always)]
    pub fn take_turn(&mut self, me: usize) {
        let (mine, none) = (self.all(me as i32), self.all(NONE as i32));
        let side = &mut self.sides[me];
        if self.duel.is_multidirectional() {
            let stale = side.hand_is_used & !self.now.last_to_roll.is(mine);
            side.hands.deal(self.simd, Some(stale));
            side.hand_is_used = side.hand_is_used & !stale;
        } else {
            // Between two, each rolls in every turn until the duel is over.
            side.hands.deal(self.simd, None);
        }
        self.respond(me, self.now.speaker.is(mine) & !self.now.tactic.is(none));
        self.open(me, self.now.speaker.is(mine) & self.now.tactic.is(none));
        self.highest_count = self.highest_count.most(self.now.ante).most(self.now.exchanges);
        for side in &self.sides {
            self.highest_count = self.highest_count.most(side.all_edges);
        }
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

    #[inline(always)]
    fn open(&mut self, me: usize, lanes: V::Mask) {
        if self.duel.is_multidirectional() {
            self.find_opponents(me, lanes);
        } else {
            self.now.listener.put(lanes, self.all(1 - me as i32));
        }
        let (check, resigns) = self.open_or_respond(me, true, lanes);
        if resigns.any() {
            self.sides[me].record.resigned += resigns.count();
            self.sides[me].is_out = self.sides[me].is_out | resigns;
            self.now.speaker.put(resigns, self.now.listener);
            self.crown_the_last_left(resigns);
        }
        let opens = lanes & !resigns;
        self.now.ante.put(opens, self.all(self.duel.rules.opening_ante.0));
        let rolled = self.roll(me, true, opens, check);
        for (voice, counts) in self.plans[me].voices.iter().zip(&mut self.sides[me].record.voices) {
            counts.opened += (opens & check.voice.is(voice.id)).count();
        }
        self.stand(me, opens, &check, &rolled);
        self.now.is_opening = self.now.is_opening | opens;
    }

    #[inline(always)]
    fn respond(&mut self, me: usize, lanes: V::Mask) {
        let (zero, mine) = (self.all(0), self.all(me as i32));
        let (check, concedes) = self.open_or_respond(me, false, lanes);
        let (raises, concede_cost) = (lanes & !concedes, self.concede_cost());
        self.now.ante.gain(raises, self.all(self.duel.rules.raise_ante.0));
        let rolled = self.roll(me, false, raises, check);
        let (counters, fails) = (raises & rolled.succeeded, raises & !rolled.succeeded);
        let (raised, countered) = (raises.bits(), counters.bits());
        for (voice, counts) in self.plans[me].voices.iter().zip(&mut self.sides[me].record.voices) {
            let spoke = check.voice.is(voice.id).bits();
            counts.raised += u64::from((spoke & raised).count_ones());
            counts.countered += u64::from((spoke & countered).count_ones());
        }

        let (loses, ante) =
            (concedes | fails, (self.now.ante + self.now.ante_on_win).most(zero).or_where(concedes, concede_cost));
        let (mut cost, mut at_once) = (ante, self.nowhere());
        if self.plans[me].can_boost {
            let (effects, tactic) = (&self.room.effects, rolled.speaker.tactic);
            cost.gain(fails & check.boosted, tactic.look_up(&effects.loss_on_failure));
            at_once = counters & check.boosted & tactic.look_up(&effects.wins_at_once).above(zero);
            let backfires =
                fails & check.boosted & tactic.look_up(&effects.penalty_margin).at_most(self.now.dc - rolled.result);
            self.penalise(me, backfires, check.voice, None, tactic.look_up(&effects.penalty_on_failure));
        }
        self.record_loss(me, loses, concedes, End::Failed, ante);
        self.pay(me, loses, cost);
        let opponent = self.now.listener;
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
        self.now.listener.put(ended, mine.or_where(at_once, opponent));
        self.end_exchange(ended);
        if !self.duel.is_multidirectional() {
            self.now.speaker.put(loses & self.now.speaker.is(opponent), mine);
        }
    }

    /// Rolls a check, and rerolls it for as long as the script says to in any lane.
    #[inline(always)]
    fn roll(&mut self, me: usize, is_opening: bool, lanes: V::Mask, mut check: Check<V>) -> Rolled<V> {
        let (plan, zero, one) = (&self.plans[me], self.all(0), self.all(1));
        if self.duel.sides[me].roleplay > 0.0 {
            self.reward_roleplay(me, lanes, &mut check);
        }
        if self.duel.is_multidirectional() {
            self.now.last_to_roll.put(lanes, self.all(me as i32));
            self.sides[me].hand_is_used = self.sides[me].hand_is_used | lanes;
        }
        let (speaker, needed) = (self.speaker_of(me, &check), self.needed(is_opening, check.total));
        self.note_speakers(me, lanes, speaker.member);
        let mut roll = self.sides[me].hands.draw(self.simd, lanes);
        if !plan.reroll.is_empty() && (plan.rerolls_successes || !is_opening) {
            self.learn_exchange(me, is_opening, plan.reroll_uses);
            self.learn_check(me, is_opening, &check, plan.reroll_uses, 0);
            let (all_edges, usable) =
                (self.sides[me].all_edges, speaker.edges_against + speaker.edges + self.sides[me].general_edges);
            let (mut rolling, mut spent) = (lanes, zero);
            loop {
                self.facts[fact::ROLL] = roll;
                self.facts[fact::FAILED] = zero.or_where(needed.above(roll), one);
                self.facts[fact::USABLE_EDGES] = usable - spent;
                self.facts[fact::MY_EDGES] = all_edges - spent;
                rolling = self.rerolls(me, rolling & usable.above(spent));
                if !rolling.any() {
                    break;
                }
                spent.gain(rolling, one);
                self.sides[me].record.edges_spent += rolling.count();
                let again = self.sides[me].hands.draw(self.simd, rolling);
                roll.put(rolling, if self.duel.rules.reroll == Reroll::Better { again.most(roll) } else { again });
            }
            self.spend_edges(me, &speaker, spent);
        }
        Rolled { speaker, result: roll + check.total, succeeded: needed.at_most(roll) }
    }

    #[inline(always)]
    fn reward_roleplay(&mut self, me: usize, lanes: V::Mask, check: &mut Check<V>) {
        let (rules, one) = (&self.duel.sides[me], self.all(1));
        let rewarded =
            each(lanes.bits()).filter(|lane| self.luck[*lane].happens(me, rules.roleplay)).map(|lane| 1 << lane).sum();
        let rewarded = V::mask(self.simd, rewarded);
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
            let first_time = (lanes & speaker.is(V::all(self.simd, member as i32))).bits() & !*spoken;
            (*spoken, *duels) = (*spoken | first_time, *duels + u64::from(first_time.count_ones()));
        }
    }

    /// The narrowest edges go first.
    #[inline(always)]
    fn spend_edges(&mut self, me: usize, speaker: &Speaker<V>, spent: V) {
        let side = &mut self.sides[me];
        let against = spent.least(speaker.edges_against);
        let own = (spent - against).least(speaker.edges);
        for edges in &mut side.edges_against {
            edges.count.value.lose(edges.are_for(speaker.member, self.now.tactic), against);
        }
        for edges in &mut side.edges {
            edges.count.value.lose(edges.are_for(speaker.member, speaker.tactic), own);
        }
        side.general_edges = side.general_edges - (spent - against - own);
        side.all_edges = side.all_edges - spent;
    }

    /// The check becomes the standing one, and it is the other's turn.
    #[inline(always)]
    fn stand(&mut self, me: usize, lanes: V::Mask, check: &Check<V>, rolled: &Rolled<V>) {
        let (zero, mine, now) = (self.all(0), self.all(me as i32), &mut self.now);
        now.ante_on_win.put(lanes, zero);
        for (tactic, on_success, on_win) in &self.plans[me].stakes {
            let lanes = lanes & rolled.speaker.tactic.is(*tactic);
            now.ante.gain(lanes, now.tactic.look_up(on_success));
            now.ante_on_win.put(lanes, now.tactic.look_up(on_win));
        }
        now.ante = now.ante.most(zero);
        now.voice.put(lanes, check.voice);
        now.tactic.put(lanes, rolled.speaker.tactic);
        now.member.put(lanes, rolled.speaker.member);
        now.dc.put(lanes, rolled.result);
        now.speaker.put(lanes, now.listener);
        now.listener.put(lanes, mine);
    }

    #[inline(always)]
    fn pay(&mut self, loser: usize, lanes: V::Mask, cost: V) {
        let (zero, side) = (self.all(0), &mut self.sides[loser]);
        side.determination.put(lanes, (side.determination - cost).most(zero));
        side.is_out = side.is_out | (lanes & side.determination.is(zero));
    }

    /// The standing tactic's effects, and the repetition penalty.
    #[inline(always)]
    fn win(&mut self, winner: usize, loser: usize, lanes: V::Mask, conceded: V::Mask) {
        let (zero, start) = (self.all(0), self.all(self.duel.sides[winner].start));
        let (rules, effects, now) = (&self.duel.rules, &self.room.effects, &self.now);
        let is_denied_edge = now.is_opening & now.tactic.look_up(&effects.edge_on_opening_conceded).is(zero);
        let (mut general, own) =
            (now.tactic.look_up(&effects.edges_on_win), now.tactic.look_up(&effects.own_edges_on_win));
        general.gain(conceded & !is_denied_edge, self.all(rules.concede_edges.0));
        let side = &mut self.sides[winner];
        side.general_edges.gain(lanes, general);
        side.all_edges.gain(lanes, general + own);
        side.determination.gain(lanes, now.tactic.look_up(&effects.regain_on_win).least(start - side.determination));
        for edges in &mut side.edges {
            edges.count.value.gain(lanes & edges.are_for(now.member, now.tactic), own);
        }
        for (voice, counts) in self.plans[winner].voices.iter().zip(&mut side.record.voices) {
            counts.won += (lanes & now.voice.is(voice.id)).count();
        }
        let is_spared = conceded & now.tactic.look_up(&effects.penalty_when_conceded).is(zero);
        let member = self.duel.penalty_spreads(winner, loser).then_some(now.member);
        self.penalise(winner, lanes & !is_spared, now.voice, member, self.all(rules.repetition_penalty.0));
    }

    /// A lasting penalty on one voice or, if `member` is given, on all of hers.
    #[inline(always)]
    fn penalise(&mut self, side: usize, lanes: V::Mask, voice: V, member: Option<V>, penalty: V) {
        let is_team = self.duel.sides[side].is_team;
        for (each, bonus) in self.plans[side].voices.iter().zip(&mut self.sides[side].bonuses) {
            let falls = match member {
                None => lanes & voice.is(each.id),
                Some(member) if is_team => lanes & member.is(V::all(self.simd, each.member as i32)),
                Some(_) => lanes,
            };
            bonus.value.lose(falls, penalty);
            self.lowest_bonus = self.lowest_bonus.least(bonus.value);
        }
    }

    /// The speaker must be the exchange's winner.
    #[inline(always)]
    fn end_exchange(&mut self, lanes: V::Mask) {
        self.now.exchanges.gain(lanes, self.all(1));
        self.record_step(lanes);
        self.clear_exchange(lanes);
        let going_on = self.crown_the_last_left(lanes);
        let unfinished = going_on & self.now.exchanges.is(self.all(self.duel.rules.max_exchanges.0.min(V::MAX)));
        self.now.speaker.put(unfinished, self.all(UNFINISHED));
        if self.plans.iter().all(|plan| !plan.tie.is_empty()) {
            let ties = self.agreed_ties(going_on & !unfinished);
            self.now.speaker.put(ties, self.all(TIE));
        }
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
