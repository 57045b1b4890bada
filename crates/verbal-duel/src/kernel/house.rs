//! Triggers, in every lane. The twin of `house`.
//!
//! An effect that would carry a value out of its lane is not done: the block is given up, and played on wider lanes.

use super::facts::{About, Check, Timing};
use super::state::LaneState;
use crate::read::{Event, Fact};
use crate::rules::Only;
use retort_engine::kernel::LaneDice;
use retort_engine::lanes::{Facts, Lanes, Mask, vectorized};
use retort_engine::stats::Tally;
use retort_house::{LaneScene, Verdicts};
use retort_language::limits::RULE;

/// As `house::Moment`, with the numbers of the check that triggers may change.
pub(super) struct Moment<V: Lanes> {
    pub event: Event,
    pub about: About<V>,
    pub member: Option<V>,
    pub tactic: V,
    pub against: V,
    pub is_opening: V::Mask,
    pub conceded: V::Mask,
    pub paid: V,
    pub roll: V,
    pub bonus: V,
}

struct View<'a, 'b, 'c, V: Lanes> {
    state: &'a mut LaneState<'b, 'c, V>,
    moment: &'a mut Moment<V>,
}

impl<V: Lanes> LaneState<'_, '_, V> {
    /// It happens to `me` as she faces the listener, and is about her check if she has one.
    #[inline(always)]
    pub fn moment(&self, event: Event, me: usize, is_opening: bool, check: Option<&Check<V>>, roll: V) -> Moment<V> {
        let (timing, nowhere) = (Timing { is_opening, is_begun: true }, self.nowhere());
        let mut moment = Moment {
            event,
            about: About { me, them: self.listener(me), timing, check: check.copied() },
            member: None,
            tactic: self.now.tactic,
            against: self.now.tactic,
            is_opening: self.now.is_opening,
            conceded: nowhere,
            paid: self.splat(0),
            roll,
            bonus: self.splat(0),
        };
        if let Some(check) = check {
            (moment.member, moment.tactic) = (Some(self.member_of(me, check)), self.tactic_of(check));
            moment.is_opening = if is_opening { !nowhere } else { nowhere };
        }
        moment
    }

    #[inline(always)]
    pub fn fire_triggers(&mut self, moment: &mut Moment<V>, lanes: V::Mask) -> Verdicts<V> {
        let triggers = &self.duel.triggers;
        triggers.fire_on_lanes(self.simd, (moment.about.me, moment.event), &mut View { state: self, moment }, lanes)
    }

    /// The check's total, with what triggers on `check` add to it.
    pub fn on_check(&mut self, me: usize, is_opening: bool, check: &Check<V>, lanes: V::Mask) -> V {
        vectorized!(self.simd, {
            let mut moment = self.moment(Event::Check, me, is_opening, Some(check), self.splat(0));
            self.fire_triggers(&mut moment, lanes);
            let (total, is_changed) = (check.total.saturating_add(moment.bonus), !moment.bonus.is(self.splat(0)));
            let fits = self.must_fit(total, self.bounds.lowest_bonus, self.bounds.highest_total, is_changed);
            V::select(fits, total, check.total)
        })
    }

    /// The triggers on `concede` or `fail`.
    pub fn on_losing(&mut self, event: Event, me: usize, check: Option<&Check<V>>, lanes: V::Mask) {
        vectorized!(self.simd, {
            self.fire_triggers(&mut self.moment(event, me, false, check, self.now.roll), lanes);
        })
    }

    /// The triggers on `win` and then on `lose`, after which the loser may be out.
    pub fn after_exchange(&mut self, winner: usize, loser: usize, lanes: V::Mask, conceded: V::Mask) {
        vectorized!(self.simd, {
            for (event, me, them) in [(Event::Win, winner, loser), (Event::Lose, loser, winner)] {
                if self.duel.triggers.are_on(event) {
                    let mut moment = self.moment(event, me, false, None, self.splat(0));
                    (moment.about.them, moment.conceded, moment.paid) =
                        (self.splat(them as i32), conceded, self.now.paid);
                    moment.member = (event == Event::Win).then_some(self.now.member);
                    self.fire_triggers(&mut moment, lanes);
                }
            }
            let (zero, side) = (self.splat(0), &mut self.sides[loser]);
            side.is_out = (side.is_out & !lanes) | (lanes & side.determination.is(zero));
        })
    }

    /// Those of `lanes` where a value is from `min` to `max`. If that is not all, the block has outgrown its lanes.
    #[inline(always)]
    pub fn must_fit(&mut self, value: V, min: i32, max: i32, lanes: V::Mask) -> V::Mask {
        let fits = self.splat(min).at_most(value) & value.at_most(self.splat(max));
        self.has_outgrown |= (lanes & !fits).any();
        lanes & fits
    }

    #[inline(always)]
    fn set_edges(&mut self, side: usize, value: V, lanes: V::Mask) {
        let (zero, value) = (self.splat(0), value.clamp(0, V::MAX));
        let lanes = self.must_fit(value, 0, self.bounds.highest_count, lanes);
        let side = &mut self.sides[side];
        let gained = (value - side.all_edges).only_where(lanes);
        let general = side.general_edges + gained;
        let mut to_lose = (zero - general).max(zero);
        (side.all_edges, side.general_edges) = (side.all_edges + gained, general.max(zero));
        for edges in [&mut side.edges, &mut side.edges_against].into_iter().flatten() {
            let lost = to_lose.min(edges.count);
            (edges.count, to_lose) = (edges.count - lost, to_lose - lost);
        }
    }

    #[inline(always)]
    fn set_side_bonus(&mut self, side: usize, value: V, lanes: V::Mask) {
        let value = value.clamp(-RULE, RULE);
        let lanes = self.must_fit(value, -V::MAX / 2, V::MAX / 2, lanes);
        let gained = value - self.sides[side].bonus;
        self.sides[side].bonus.set_where(lanes, value);
        for pairing in 0..self.sides[side].bonuses.len() {
            let bonus = self.sides[side].bonuses[pairing].saturating_add(gained);
            let fits = self.must_fit(bonus, self.bounds.lowest_bonus, self.bounds.highest_bonus, lanes);
            self.sides[side].bonuses[pairing].set_where(fits, bonus);
        }
    }
}

impl<V: Lanes> LaneScene<V, Only> for View<'_, '_, '_, V> {
    #[inline(always)]
    fn concerns(&self, only: &Only) -> V::Mask {
        let state = &*self.state;
        match (only, self.moment.member) {
            (Only::Anyone, _) | (Only::Members(_), None) => !state.nowhere(),
            (Only::Tactic(tactic), _) => self.moment.tactic.is(state.splat(*tactic as i32)),
            (Only::Members(members), Some(member)) => {
                state.splat(members.start as i32).at_most(member) & state.splat(members.end as i32).above(member)
            }
        }
    }

    fn fact(&self, place: usize) -> V {
        let (state, moment) = (&*self.state, &*self.moment);
        vectorized!(state.simd, {
            match (Fact::ALL.get(place), &moment.about.check) {
                (Some(Fact::Ante), _) if moment.event.ends_exchange() => moment.paid,
                (Some(Fact::Tactic), _) => moment.tactic,
                (Some(Fact::Against), _) => moment.against,
                (Some(Fact::Opening), _) => state.splat(1).only_where(moment.is_opening),
                (Some(Fact::Conceded), _) => state.splat(1).only_where(moment.conceded),
                (Some(Fact::Bonus), _) => moment.bonus,
                (Some(Fact::Roll), _) => moment.roll,
                (Some(Fact::Failed), Some(check)) => {
                    let needed = state.needed(moment.about.timing.is_opening, check.total);
                    state.splat(1).only_where(needed.above(moment.roll))
                }
                _ => state.fact(&moment.about, place),
            }
        })
    }

    fn set(&mut self, place: usize, value: V, lanes: V::Mask) {
        let (state, moment) = (&mut *self.state, &mut *self.moment);
        vectorized!(state.simd, {
            let (dice, counters) = (&state.duel.rules.dice, &state.duel.triggers.counters);
            let (fact, bounds) = (Fact::ALL.get(place).copied(), &state.bounds);
            let is_theirs = match fact {
                Some(Fact::MyDetermination | Fact::MyEdges | Fact::MyBonus) => false,
                Some(Fact::TheirDetermination | Fact::TheirEdges | Fact::TheirBonus) => true,
                None => counters.is_theirs(place),
                Some(Fact::Ante) => {
                    let value = value.max(state.splat(0));
                    let lanes = state.must_fit(value, 0, bounds.highest_count, lanes);
                    return state.now.ante.set_where(lanes, value);
                }
                Some(Fact::Dc) => {
                    let lanes = state.must_fit(value, bounds.lowest_bonus, bounds.highest_total + dice.max, lanes);
                    return state.now.dc.set_where(lanes, value);
                }
                Some(Fact::Roll) => return moment.roll.set_where(lanes, value.clamp(dice.min, dice.max)),
                Some(Fact::Bonus) => {
                    let value = value.clamp(-RULE, RULE);
                    return moment.bonus.set_where(state.must_fit(value, -V::MAX / 2, V::MAX / 2, lanes), value);
                }
                Some(_) => unreachable!("no event may change it"),
            };
            for side in (0..state.sides.len()).filter(|side| (*side != moment.about.me) == is_theirs) {
                let lanes = if is_theirs { lanes & moment.about.them.is(state.splat(side as i32)) } else { lanes };
                match fact {
                    Some(Fact::MyDetermination | Fact::TheirDetermination) => {
                        let has_lost = moment.event == if is_theirs { Event::Win } else { Event::Lose };
                        let value = value.clamp((!has_lost).into(), state.duel.sides[side].start);
                        state.sides[side].determination.set_where(lanes, value);
                    }
                    Some(Fact::MyEdges | Fact::TheirEdges) => state.set_edges(side, value, lanes),
                    Some(_) => state.set_side_bonus(side, value, lanes),
                    None => {
                        let (min, max) = counters.bounds(place);
                        state.counters[counters.place_for(place, side)].set_where(lanes, value.clamp(min, max));
                    }
                }
            }
        })
    }

    #[inline(always)]
    fn roll_again(&mut self, lanes: V::Mask) -> V {
        self.state.draw(self.moment.about.me, lanes)
    }

    fn parts(&mut self) -> (&mut Facts<V>, &mut LaneDice, &mut Tally) {
        (&mut self.state.facts, &mut self.state.dice, self.state.block.tally)
    }
}
