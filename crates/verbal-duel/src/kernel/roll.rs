//! A check's rolls and rerolls, in every lane.

use super::choose::OwnEdges;
use super::facts::{Check, Timing};
use super::plan::Rerolls;
use super::state::LaneState;
use crate::read::{Event, Fact, Reroll, Reward};
use crate::rules::Counter;
use retort_engine::dice::Stream;
use retort_engine::game::Watcher;
use retort_engine::lanes::{Lanes, Mask, vectorized};
use retort_house::Verdicts;
use retort_language::limits;

/// A check whose roll stands.
#[derive(Clone, Copy)]
pub(super) struct Rolled<V: Lanes> {
    pub tactic: V,
    pub member: V,
    pub result: V,
    pub succeeded: V::Mask,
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
        self.spent.add_where(self.undecided, one);
        self.showing.set_where(self.undecided, if rule == Reroll::Better { again.max(self.showing) } else { again });
    }
}

impl<V: Lanes> LaneState<'_, '_, V> {
    /// Rolls a check, and rerolls it for as long as the script says to.
    #[inline(always)]
    pub fn roll(&mut self, me: usize, is_opening: bool, lanes: V::Mask, mut check: Check<V>) -> Rolled<V> {
        let (list, zero, one) = (&self.plans[me].reroll[usize::from(is_opening)], self.splat(0), self.splat(1));
        if self.duel.sides[me].roleplay > 0.0 {
            self.reward_roleplay(me, lanes, &mut check);
        }
        if self.duel.is_multidirectional() {
            self.now.last_to_roll.set_where(lanes, self.splat(me as i32));
            self.sides[me].hand_is_used = self.sides[me].hand_is_used | lanes;
        }
        let (tactic, member) = (self.tactic_of(&check), self.member_of(me, &check));
        if self.duel.sides[me].is_team {
            self.note_speakers(me, lanes, member);
        }
        if self.duel.triggers.are_on(Event::Check) {
            check.total = self.on_check(me, is_opening, &{ check }, lanes);
        }
        if self.duel.triggers.are_on(Event::Roll) || self.duel.can_stall {
            return self.roll_with_triggers(me, is_opening, &{ check }, lanes);
        }
        let needed = self.needed(is_opening, check.total);
        if list.rules.is_empty() {
            let roll = self.draw(me, lanes);
            return self.rolled([tactic, member], roll, check.total, needed.at_most(roll));
        }
        self.load_facts(list.uses, me, Timing { is_opening, is_begun: true }, Some(&check));
        let own = self.own_edges(me, member, tactic);
        let usable = own.against + own.for_tactic + self.sides[me].general_edges;
        let mut rolls = Rolls { showing: zero, spent: zero, undecided: lanes };
        // Between two sides, a counter is the first roll of a hand.
        if !is_opening && list.is_steady && !self.duel.is_multidirectional() && self.duel.rules.dice.is_d20 {
            self.facts[Fact::Failed as usize] = one;
            rolls.undecided = self.holds(&list.rules[0], lanes, 0);
            rolls.showing = self.sides[me].hands.dice[0];
            for &again in &self.sides[me].hands.dice[1..] {
                rolls.undecided = rolls.undecided & needed.above(rolls.showing) & usable.above(rolls.spent);
                rolls.reroll(again, one, self.duel.rules.reroll);
            }
            let is_better_kept = self.duel.rules.reroll == Reroll::Better;
            let (side, mut spent) = (&mut self.sides[me], rolls.spent.small_sum());
            side.hands.drawn = rolls.spent + one.only_where(lanes);
            // The few that outlast the hand go on singly.
            let outlast = rolls.undecided & needed.above(rolls.showing) & usable.above(rolls.spent);
            if outlast.any() {
                let (mut showing, mut all_spent, limits) = (rolls.showing, rolls.spent, (needed, usable));
                outlast.for_each(|lane| {
                    while showing.get(lane) < limits.0.get(lane) && all_spent.get(lane) < limits.1.get(lane) {
                        let again = side.hands.draw_singly(&mut self.dice[Stream::of(me)], lane);
                        showing.set(lane, if is_better_kept { again.max(showing.get(lane)) } else { again });
                        all_spent.set(lane, all_spent.get(lane) + 1);
                        spent += 1;
                    }
                });
                (rolls.showing, rolls.spent) = (showing, all_spent);
            }
            self.block.tally.count(Counter::EdgesSpent.of(me), spent);
            self.block.tally.line_fired_often(me, list.rules[0].number, spent);
        } else {
            rolls.showing = self.draw(me, lanes);
            rolls = self.ask_for_rerolls(me, list, rolls, needed, usable);
        }
        self.spend_edges(me, member, tactic, &own, rolls.spent);
        self.rolled([tactic, member], rolls.showing, check.total, needed.at_most(rolls.showing))
    }

    #[inline(always)]
    fn rolled(&mut self, [tactic, member]: [V; 2], roll: V, total: V, succeeded: V::Mask) -> Rolled<V> {
        if self.duel.triggers.are_any() {
            self.now.roll = roll;
        }
        Rolled { tactic, member, result: roll + total, succeeded }
    }

    /// A check's dice. The other lanes' values mean nothing.
    #[inline(always)]
    pub fn draw(&mut self, me: usize, lanes: V::Mask) -> V {
        let (dice, streams) = (&self.duel.rules.dice, &mut self.dice[Stream::of(me)]);
        if dice.is_d20 {
            self.sides[me].hands.draw(self.simd, streams, lanes)
        } else {
            streams.fall(self.simd, &dice.falls, &{ lanes })
        }
    }

    /// A trigger may change anything between two rolls, so here nothing is worked out ahead or put off.
    fn roll_with_triggers(&mut self, me: usize, is_opening: bool, check: &Check<V>, lanes: V::Mask) -> Rolled<V> {
        vectorized!(self.simd, {
            let (list, zero, one) = (&self.plans[me].reroll[usize::from(is_opening)], self.splat(0), self.splat(1));
            let (tactic, member, needed) =
                (self.tactic_of(check), self.member_of(me, check), self.needed(is_opening, check.total));
            let mut moment = self.moment(Event::Roll, me, is_opening, Some(check), zero);
            let (mut roll, mut verdicts, mut rolling) = (self.splat(-V::MAX), Verdicts::none(self.simd), lanes);
            let is_better_kept = self.duel.rules.reroll == Reroll::Better;
            if is_opening {
                self.now.rolls.set_where(rolling, zero);
            }
            loop {
                if self.duel.can_stall {
                    self.now.rolls.add_where(rolling, one);
                    rolling = self.must_fit(self.now.rolls, 0, limits::ROLLS, rolling);
                }
                moment.roll = self.draw(me, rolling);
                let new = self.fire_triggers(&mut moment, rolling);
                let stands = if is_better_kept { rolling & roll.at_most(moment.roll) } else { rolling };
                roll.set_where(stands, moment.roll);
                verdicts.set_where(stands, &new);
                let succeeded = if is_opening { lanes } else { verdicts.succeed(needed.at_most(roll)) };
                let own = self.own_edges(me, member, tactic);
                self.load_facts(list.uses, me, Timing { is_opening, is_begun: true }, Some(check));
                (self.facts[Fact::Roll as usize], self.facts[Fact::Failed as usize]) =
                    (roll, one.only_where(!succeeded));
                let usable = own.against + own.for_tactic + self.sides[me].general_edges;
                rolling = rolling & usable.above(zero);
                rolling = self.rerolls(me, list, rolling, false);
                if !rolling.any() {
                    return self.rolled([tactic, member], roll, check.total, succeeded);
                }
                self.block.tally.count(Counter::EdgesSpent.of(me), rolling.count());
                self.spend_edges(me, member, tactic, &own, one.only_where(rolling));
            }
        })
    }

    fn ask_for_rerolls(&mut self, me: usize, list: &Rerolls, mut rolls: Rolls<V>, needed: V, usable: V) -> Rolls<V> {
        vectorized!(self.simd, {
            let (one, mut is_settled) = (self.splat(1), false);
            loop {
                self.facts[Fact::Roll as usize] = rolls.showing;
                self.facts[Fact::Failed as usize] = one.only_where(needed.above(rolls.showing));
                if list.uses & (Fact::UsableEdges.bit() | Fact::MyEdges.bit()) != 0 {
                    self.facts[Fact::UsableEdges as usize] = usable - rolls.spent;
                    self.facts[Fact::MyEdges as usize] = self.sides[me].all_edges - rolls.spent;
                }
                rolls.undecided = self.rerolls(me, list, rolls.undecided & usable.above(rolls.spent), is_settled);
                is_settled = true;
                if !rolls.undecided.any() {
                    return rolls;
                }
                self.block.tally.count(Counter::EdgesSpent.of(me), rolls.undecided.count());
                rolls.reroll(self.draw(me, rolls.undecided), one, self.duel.rules.reroll);
            }
        })
    }

    #[inline(always)]
    fn reward_roleplay(&mut self, me: usize, lanes: V::Mask, check: &mut Check<V>) {
        let (rules, one) = (&self.duel.sides[me], self.splat(1));
        let rewarded = self.dice[Stream::luck(me)].happens::<V>(self.simd, rules.roleplay, &{ lanes });
        match rules.reward {
            Reward::Bonus => check.total.add_where(rewarded, self.splat(self.duel.rules.roleplay_bonus.0)),
            Reward::Edge => {
                self.sides[me].general_edges.add_where(rewarded, one);
                self.sides[me].all_edges.add_where(rewarded, one);
            }
        }
    }

    /// The narrowest edges go first.
    #[inline(always)]
    fn spend_edges(&mut self, me: usize, member: V, tactic: V, edges: &OwnEdges<V>, spent: V) {
        let side = &mut self.sides[me];
        let against = spent.min(edges.against);
        let own = (spent - against).min(edges.for_tactic);
        for edges in &mut side.edges_against {
            edges.count.sub_where(edges.are_for(self.simd, member, self.now.tactic), against);
        }
        for edges in &mut side.edges {
            edges.count.sub_where(edges.are_for(self.simd, member, tactic), own);
        }
        side.general_edges = side.general_edges - (spent - against - own);
        side.all_edges = side.all_edges - spent;
    }
}
