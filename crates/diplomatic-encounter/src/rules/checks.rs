//! Her action: what it costs, whether its check succeeds, and what a feint or a defence then does.

use super::{Counter, Deed, Encounter, Move, NOBODY, Phase, Position};
use crate::read::{Cost, Event, Roll};
use retort_engine::dice::{Dice, Stream};
use retort_engine::game::Watcher;
use retort_house::Verdict;

impl Encounter {
    #[inline(always)]
    pub fn roll_check(&self, position: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        let (actor, side) = (position.now.actor, position.now.side);
        let (member, house) = (&self.members[actor], &self.rules.dice);
        // A reroll keeps what the first roll had.
        if position.now.phase == Phase::Check {
            if member.roleplay > 0.0 {
                position.now.check.in_character = dice.happens(side, member.roleplay);
            }
            self.on(Event::Check, position, Some(dice), watcher);
        }
        position.now.check.modifier += dice.call(&|granted| self.call_for_check(position, granted));
        let (check, in_character) = (&position.now.check, self.in_character(&position.now.check));
        let needed = self.needed(check, in_character);
        let needed_with_import = self.needed(check, in_character + position.states[actor].import);
        // Only a power's own roll can be a critical hit.
        let critical = if check.deed == Deed::Use { house.max } else { house.max + 1 };
        position.now.check.roll = if self.triggers.are_any() {
            self.roll_dice(side, dice)
        } else {
            house.check(dice, Stream::of(side), &[needed_with_import, needed, critical])
        };
        let verdict = self.on(Event::Roll, position, Some(dice), watcher);
        let roll = position.now.check.roll;
        let succeeds = verdict.succeeds(roll >= needed);
        watcher.tell(|| self.roll_in_words(&position.now.check, succeeds));
        if !succeeds {
            position.now.check.is_close = roll >= needed_with_import && verdict != Verdict::Fails;
            // Fame, Import or a skill utility may yet save it.
            position.now.phase = Phase::Missed;
            if !(member.has_second_chances && Deed::SECOND_CHANCES.into_iter().any(|it| self.may_spend(position, it))) {
                self.miss(position, watcher);
            }
        } else if roll >= critical {
            self.hit_critically(position, dice, watcher);
        } else {
            self.succeed(position, watcher);
        }
    }

    pub fn miss(&self, position: &mut Position, watcher: &mut impl Watcher) {
        self.on(Event::Miss, position, None, watcher);
        self.end_action(position, watcher);
    }

    pub fn succeed(&self, position: &mut Position, watcher: &mut impl Watcher) {
        self.on(Event::Success, position, None, watcher);
        let (actor, check) = (position.now.actor, &position.now.check);
        if check.deed == Deed::Feint {
            self.feint(position, watcher);
        } else if check.deed == Deed::Defend {
            self.defend(position, watcher);
        } else {
            // A Bluff attack that hits is a lie.
            if self.members[actor].lies && check.deed == Deed::Attack && check.skill == self.skills.bluff {
                position.states[actor].lied_to = check.target.into();
            }
            position.now.phase = Phase::Damage;
        }
    }

    /// The target's Insight is lower through the feinter's next turn.
    #[inline(never)]
    fn feint(&self, position: &mut Position, watcher: &mut impl Watcher) {
        let (actor, target) = (position.now.actor, usize::from(position.now.check.target));
        let until = self.after_next_turn(position);
        position.states[target].feinted_until = until;
        (position.states[actor].feinting, position.states[actor].feinting_until) = (target as i32, until);
        let name = &self.members[target].name;
        watcher.tell(|| format!("    {name}'s passive Insight is now {}.", self.insight(position, target)));
        self.end_turn(position, watcher);
    }

    /// The ally spends a surge. A promise adds temporary hit points, of which the larger lot stands.
    #[inline(never)]
    fn defend(&self, position: &mut Position, watcher: &mut impl Watcher) {
        let (actor, ally) = (position.now.actor, usize::from(position.now.check.target));
        self.spend_surge(position, ally, watcher);
        if position.now.check.boosted {
            let temporary = &mut position.states[ally].temporary_hp;
            *temporary = self.members[actor].charisma.max(*temporary);
            watcher.tell(|| format!("    {} has {temporary} temporary hit points.", self.members[ally].name));
        }
        self.end_turn(position, watcher);
    }

    /// She regains her surge value, up to her maximum.
    pub fn spend_surge(&self, position: &mut Position, ally: usize, watcher: &mut impl Watcher) {
        let (member, state) = (&self.members[ally], &mut position.states[ally]);
        let (was_out, regained) = (state.hp == 0, member.surge_value.min(member.start.hp - state.hp));
        state.hp += regained;
        state.surges -= 1;
        watcher.tell(|| format!("    {} spends a surge and regains {regained}: {} hit points.", member.name, state.hp));
        watcher.count(Counter::Healing.of(position.now.actor), regained as u64);
        self.recount(position, member.side);
        if was_out && regained > 0 {
            watcher.count(Counter::TurnsBeforeReturn.of(ally), self.turns_so_far(position, ally));
            position.link_seats();
        }
    }

    #[inline(always)]
    pub fn act(&self, position: &mut Position, chosen: Move, watcher: &mut impl Watcher) {
        let actor = position.now.actor;
        watcher.tell(|| format!("  {}: {}.", self.members[actor].name, self.move_in_words(position, chosen)));
        match chosen.deed {
            Deed::Attack | Deed::Feint | Deed::Defend => self.take_action(position, chosen, watcher),
            Deed::Use => self.use_power(position, chosen, watcher),
            Deed::Fame => {
                position.states[actor].fame -= 1;
                position.now.phase = Phase::Reroll;
            }
            Deed::Import => {
                position.states[actor].import = 0;
                self.succeed(position, watcher);
            }
            Deed::Utility => {
                position.states[actor].utilities -= 1;
                self.succeed(position, watcher);
            }
            Deed::Pass if position.now.phase == Phase::Missed => self.miss(position, watcher),
            Deed::Pass => self.end_turn(position, watcher),
        }
    }

    /// A proof, a promise, a lie and a power that she has prepared are all spent, hit or miss.
    #[inline(always)]
    fn take_action(&self, position: &mut Position, chosen: Move, watcher: &mut impl Watcher) {
        self.begin_check(position, chosen);
        let state = &mut position.states[position.now.actor];
        if chosen.deed == Deed::Attack {
            if self.uses_lie(state, chosen.target.into(), chosen.skill) {
                state.lied_to = NOBODY;
            }
            state.proofs -= i32::from(chosen.boosted);
            state.prepared = NOBODY;
            self.use_talking_point(position, watcher);
        } else {
            state.promises -= i32::from(chosen.boosted);
        }
    }

    fn begin_check(&self, position: &mut Position, chosen: Move) {
        position.now.check = self.check_for(position, chosen);
        position.now.phase = Phase::Check;
    }

    /// With none left she repeats herself, which leaves her open until her next turn starts.
    fn use_talking_point(&self, position: &mut Position, watcher: &mut impl Watcher) {
        let (actor, state) = (position.now.actor, &mut position.states[position.now.actor]);
        if state.talking_points > 0 {
            state.talking_points -= 1;
        } else {
            state.open_until = position.now.clock + self.round_length();
            let (name, bonus) = (&self.members[actor].name, self.rules.repeating.0);
            watcher.tell(|| format!("    A repeat: attacks on {name} are at {bonus:+}."));
        }
    }

    #[inline(never)]
    fn use_power(&self, position: &mut Position, chosen: Move, watcher: &mut impl Watcher) {
        let held = self.held_for(position, chosen);
        let power = &self.held[held].power;
        position.powers[held].is_spent = 1;
        match power.roll {
            Roll::NextAttack => {
                position.states[position.now.actor].prepared = held as i32;
                if power.costs == Cost::Action {
                    self.end_turn(position, watcher);
                }
            }
            Roll::Again => self.begin_check(position, chosen),
            Roll::Own => {
                self.begin_check(position, chosen);
                self.use_talking_point(position, watcher);
            }
        }
    }
}
