//! One argument as it is set up, and its rolls and dispositions in the players' words.

use super::expert::Expert;
use super::keys::{Action, Rules, Test};
use super::position::{GAINED, IMPEDED, Position};
use super::team::Team;
use retort_engine::dice::Call;
use retort_engine::game::Outline;
use retort_play::turn::the;
use std::sync::OnceLock;

pub(crate) struct Argument {
    pub outline: Outline,
    pub rules: Rules,
    /// By my action, then theirs.
    pub table: [[Test; 4]; 4],
    /// The share lost that is a middling compromise, as a fraction.
    pub middling: (i64, i64),
    pub teams: [Team; 2],
    /// It is worked out when first needed.
    pub expert: OnceLock<Expert>,
}

impl Argument {
    pub(crate) fn call_for(&self, name: &str, does: &str, pool: i32) -> Call {
        let dice = format!("{pool}d{}, counting each {} or more", self.rules.die.0, self.rules.success.0);
        Call { reading: "successes", ..Call::new(format!("{} {does}", the(name)), dice, 0) }
    }

    /// `actions` are her own and then her rival's.
    pub fn call_for_test(&self, name: &str, actions: [Action; 2], test: Test, pool: i32) -> Call {
        let [own, theirs] = actions.map(|action| Action::WORDS[action as usize]);
        let how = if test == Test::Versus { "versus" } else { "independent" };
        let call = self.call_for(name, &format!("plays {own} against {theirs} ({how})"), pool);
        Call { usual_bonus: i32::from(test != Test::None), adds_dice: true, ..call }
    }

    pub fn side_in_words(&self, position: &Position, side: usize) -> String {
        let maneuver = &self.rules.maneuver;
        let carried = [(GAINED, maneuver.gain.0), (IMPEDED, -maneuver.impede.0)];
        let dice: i32 = carried.iter().filter(|(bit, _)| position.carry[side] & bit != 0).map(|(_, dice)| dice).sum();
        let next = if dice == 0 { String::new() } else { format!(" ({dice:+}d{} next)", self.rules.die.0) };
        format!("{} of {}{next}", position.disposition[side], position.start[side])
    }

    pub fn dispositions_in_words(&self, position: &Position) -> String {
        let [first, second] =
            [0, 1].map(|side| format!("{} {}", self.outline.sides[side].name, self.side_in_words(position, side)));
        format!("  Disposition: {first}, {second}.")
    }
}
