//! What triggers see of a duel, and what their effects do to it.

use super::{About, Duel, Now, Only, Position};
use crate::read::{Event, Fact};
use retort_engine::dice::{Dice, Stream};
use retort_engine::game::Watcher;
use retort_house::{Scene, Verdict};
use retort_language::limits::{BONUS, RULE};

/// No effect takes an ante, a DC or a side's edges past this.
const MAX_AMOUNT: i32 = 10 * BONUS;

/// An event, from the side of the one to whom it happens.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub me: usize,
    pub them: usize,
    /// Who made her side's check, if it made one.
    pub member: Option<usize>,
    pub tactic: usize,
    pub against: usize,
    pub is_opening: bool,
    /// Once the exchange is over: whether it was conceded, and the ante that was paid.
    pub conceded: bool,
    pub paid: i32,
}

impl Moment {
    /// It happens to the speaker, and is about the check in hand.
    pub fn of_check(now: &Now) -> Self {
        Self {
            me: now.speaker,
            them: now.listener,
            member: Some(now.check.member),
            tactic: now.check.tactic,
            against: now.standing.tactic,
            is_opening: now.is_opening(),
            conceded: false,
            paid: 0,
        }
    }

    /// It happens to the speaker, who gives way to the standing check.
    pub fn of_loser(now: &Now) -> Self {
        Self { member: None, is_opening: now.standing.is_opening, ..Self::of_check(now) }
    }
}

struct View<'a> {
    duel: &'a Duel,
    at: &'a mut Position,
    event: Event,
    moment: Moment,
    /// What triggers have added to the check.
    bonus: i32,
}

impl Duel {
    /// Fires the triggers of an event, which is made only if it has any.
    #[inline(always)]
    pub fn on(
        &self,
        event: Event,
        moment: impl FnOnce(&Now) -> Moment,
        at: &mut Position,
        dice: Option<&mut dyn Dice>,
        watcher: &mut impl Watcher,
    ) -> Verdict {
        if !self.triggers.are_on(event) {
            return Verdict::AsRolled;
        }
        let mut view = View { duel: self, event, moment: moment(&at.now), at, bonus: 0 };
        let verdict = self.triggers.fire((view.moment.me, event), &mut view, dice, watcher);
        view.at.now.check.total += view.bonus;
        verdict
    }

    /// It goes into the bonus of every tactic that the side's members have.
    pub fn set_side_bonus(&self, at: &mut Position, side: usize, bonus: i32) {
        let gained = bonus - std::mem::replace(&mut at.sides[side].bonus, bonus);
        for member in self.sides[side].members.clone() {
            self.members[member].tactics.iter().for_each(|tactic| at.members[member].bonus[*tactic] += gained);
        }
        self.rank_all(at, side);
    }

    /// A check's dice. On a d20, the faces under `alike_below` all come to the same.
    #[inline(always)]
    pub fn roll_dice(&self, side: usize, alike_below: i32, dice: &mut impl Dice) -> i32 {
        let house = &self.rules.dice;
        if house.is_d20 { dice.d20_from_hand(side, alike_below) } else { house.roll(dice, Stream::of(side)) }
    }
}

impl Scene<Only> for View<'_> {
    fn concerns(&self, only: &Only) -> bool {
        match only {
            Only::Anyone => true,
            Only::Tactic(tactic) => self.moment.tactic == *tactic,
            Only::Members(members) => self.moment.member.is_none_or(|member| members.contains(&member)),
        }
    }

    fn fact(&self, place: usize) -> i32 {
        let (moment, now) = (&self.moment, &self.at.now);
        match Fact::ALL.get(place) {
            Some(Fact::Ante) if self.event.ends_exchange() => moment.paid,
            Some(Fact::Tactic) => moment.tactic as i32,
            Some(Fact::Against) => moment.against as i32,
            Some(Fact::Opening) => moment.is_opening.into(),
            Some(Fact::Conceded) => moment.conceded.into(),
            Some(Fact::Bonus) => self.bonus,
            _ => self.duel.fact(self.at, &About { me: moment.me, them: moment.them, check: Some(&now.check) }, place),
        }
    }

    fn set(&mut self, place: usize, value: i32) {
        let (Moment { me, them, .. }, duel) = (self.moment, self.duel);
        match Fact::ALL.get(place) {
            Some(Fact::MyDetermination) => self.set_determination(me, Event::Lose, value),
            Some(Fact::TheirDetermination) => self.set_determination(them, Event::Win, value),
            Some(Fact::MyEdges) => self.set_edges(me, value),
            Some(Fact::TheirEdges) => self.set_edges(them, value),
            Some(Fact::MyBonus) => duel.set_side_bonus(self.at, me, value.clamp(-RULE, RULE)),
            Some(Fact::TheirBonus) => duel.set_side_bonus(self.at, them, value.clamp(-RULE, RULE)),
            Some(Fact::Ante) => self.at.now.ante = value.clamp(0, MAX_AMOUNT),
            Some(Fact::Dc) => self.at.now.dc = value.clamp(-MAX_AMOUNT, MAX_AMOUNT),
            Some(Fact::Roll) => self.at.now.check.roll = value.clamp(duel.rules.dice.min, duel.rules.dice.max),
            Some(Fact::Bonus) => self.bonus = value.clamp(-RULE, RULE),
            Some(_) => unreachable!("no event may change it"),
            None => {
                let (min, max) = duel.triggers.counters.bounds(place);
                self.at.counters[duel.triggers.counters.place_between(place, me, them)] = value.clamp(min, max);
            }
        }
    }

    fn roll_again(&self, dice: &mut dyn Dice) -> i32 {
        let (house, side) = (&self.duel.rules.dice, self.moment.me);
        if house.is_d20 { dice.d20_from_hand(side, 1) } else { house.roll(dice, Stream::of(side)) }
    }
}

impl View<'_> {
    /// Only the loser of an exchange can be left with none. That is this side if the event is `lost_on`.
    fn set_determination(&mut self, side: usize, lost_on: Event, value: i32) {
        let least = i32::from(self.event != lost_on);
        self.at.sides[side].determination = value.clamp(least, self.duel.sides[side].start);
    }

    /// Edges that are gained are general. Those that are lost go general first, then for tactics, then against them.
    fn set_edges(&mut self, side: usize, value: i32) {
        let (state, members) = (&mut self.at.sides[side], &mut self.at.members[self.duel.sides[side].members.clone()]);
        let gained = value.clamp(0, MAX_AMOUNT) - state.all_edges;
        state.all_edges += gained;
        state.general_edges += gained.max(0);
        let mut to_lose = (-gained).max(0);
        let mut take_from = |edges: &mut i32| {
            let lost = to_lose.min(*edges);
            (*edges, to_lose) = (*edges - lost, to_lose - lost);
        };
        take_from(&mut state.general_edges);
        members.iter_mut().flat_map(|member| &mut member.edges).for_each(&mut take_from);
        members.iter_mut().flat_map(|member| &mut member.edges_against).for_each(&mut take_from);
    }
}
