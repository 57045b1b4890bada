//! Her action: what it costs, and the check that it calls for.

use super::{Deed, Encounter, Move, NOBODY, Phase, Position};
use crate::read::{Cost, Roll};
use retort_engine::game::Watcher;

impl Encounter {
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
