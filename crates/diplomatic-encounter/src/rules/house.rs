//! What triggers see of an encounter, and what their effects do to it.

use super::{About, Deed, Encounter, Position};
use crate::read::{Event, Fact};
use retort_engine::dice::{Dice, Stream};
use retort_engine::game::Watcher;
use retort_house::{Scene, Verdict};
use retort_language::limits::RULE;

/// No effect raises damage or temporary hit points past this, so they fit a wide lane.
pub(crate) const MAX_AMOUNT: i32 = 10_000;

struct View<'a> {
    encounter: &'a Encounter,
    position: &'a mut Position,
    about: About,
    /// What triggers have added to the check, and what the hit is to deal.
    bonus: i32,
    damage: i32,
}

impl Encounter {
    fn view<'a>(&'a self, position: &'a mut Position, me: usize, target: usize) -> View<'a> {
        View { encounter: self, position, about: About { me, target, line: None }, bonus: 0, damage: 0 }
    }

    /// Fires the actor's triggers on an event of her check.
    pub fn on(
        &self,
        event: Event,
        position: &mut Position,
        dice: Option<&mut dyn Dice>,
        watcher: &mut impl Watcher,
    ) -> Verdict {
        if !self.triggers.are_on(event) {
            return Verdict::AsRolled;
        }
        let mut view = self.view(position, position.now.actor, position.now.check.target.into());
        let verdict = self.triggers.fire((view.about.me, event), &mut view, dice, watcher);
        view.position.now.check.modifier += view.bonus;
        verdict
    }

    /// The damage that is dealt, after the attacker's triggers and then the target's.
    #[inline(never)]
    pub fn on_damage(
        &self,
        position: &mut Position,
        damage: i32,
        dice: &mut dyn Dice,
        watcher: &mut impl Watcher,
    ) -> i32 {
        let (actor, target) = (position.now.actor, position.now.check.target.into());
        let mut view = View { damage, ..self.view(position, actor, target) };
        self.triggers.fire((actor, Event::Hit), &mut view, Some(dice), watcher);
        (view.about.me, view.about.target) = (target, actor);
        self.triggers.fire((target, Event::Hurt), &mut view, Some(dice), watcher);
        view.damage
    }

    #[inline(never)]
    pub fn on_round(&self, position: &mut Position, watcher: &mut impl Watcher) {
        for member in 0..self.members.len() {
            if position.states[member].hp > 0 {
                self.triggers.fire((member, Event::Round), &mut self.view(position, member, member), None, watcher);
            }
        }
    }

    /// A check's dice, where every total may matter.
    pub fn roll_dice(&self, side: usize, dice: &mut dyn Dice) -> i32 {
        let house = &self.rules.dice;
        if house.is_d20 { dice.die(Stream::of(side), 20) } else { house.roll(dice, Stream::of(side)) }
    }
}

/// A trigger is narrowed to the checks that one of her powers rides on, by its place in `held`.
impl Scene<Option<usize>> for View<'_> {
    fn concerns(&self, power: &Option<usize>) -> bool {
        power.is_none() || *power == self.position.now.check.held()
    }

    fn fact(&self, place: usize) -> i32 {
        let (encounter, check) = (self.encounter, &self.position.now.check);
        match Fact::ALL.get(place) {
            Some(Fact::Skill) if check.deed == Deed::Use => -1,
            Some(Fact::Skill) => encounter.skills.words[usize::from(check.skill)],
            Some(Fact::Roll) => check.roll,
            Some(Fact::Failed) => (check.roll < encounter.needed(check, encounter.in_character(check))).into(),
            Some(Fact::Bonus) => self.bonus,
            Some(Fact::Damage) => self.damage,
            _ => encounter.fact(self.position, self.about, place),
        }
    }

    fn set(&mut self, place: usize, value: i32) {
        let (About { me, target, .. }, encounter, states) = (self.about, self.encounter, &mut self.position.states);
        let (dice, counters) = (&encounter.rules.dice, &encounter.triggers.counters);
        match Fact::ALL.get(place) {
            Some(Fact::MyHp) => self.set_hp(me, value),
            Some(Fact::TargetHp) => self.set_hp(target, value),
            Some(Fact::MyTemporaryHp) => {
                states[me].temporary_hp = value.clamp(0, MAX_AMOUNT.max(states[me].temporary_hp))
            }
            Some(Fact::MyBonus) => states[me].bonus = value.clamp(-RULE, RULE),
            Some(Fact::TargetBonus) => states[target].bonus = value.clamp(-RULE, RULE),
            Some(Fact::Roll) => self.position.now.check.roll = value.clamp(dice.min, dice.max),
            Some(Fact::Bonus) => self.bonus = value.clamp(-RULE, RULE),
            Some(Fact::Damage) => self.damage = value.clamp(0, MAX_AMOUNT.max(self.damage)),
            Some(_) => unreachable!("no event may change it"),
            None => {
                let (min, max) = counters.bounds(place);
                self.position.counters[counters.place_between(place, me, target)] = value.clamp(min, max);
            }
        }
    }

    fn roll_again(&self, dice: &mut dyn Dice) -> i32 {
        self.encounter.roll_dice(self.position.now.side, dice)
    }
}

impl View<'_> {
    /// Only damage puts someone out, and only a defence brings her back.
    fn set_hp(&mut self, place: usize, value: i32) {
        let (member, state) = (&self.encounter.members[place], &mut self.position.states[place]);
        if state.hp > 0 {
            state.hp = value.clamp(1, member.start.hp);
            self.encounter.recount(self.position, member.side);
        }
    }
}
