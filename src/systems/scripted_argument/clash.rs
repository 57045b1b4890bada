//! One pair of actions, resolved at once.

use super::keys::{Action, Test};
use super::{Argument, GAINED, IMPEDED};
use crate::dice::{Dice, Stream};
use crate::game::Watcher;

/// What a pair of actions does to each side.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Effect {
    /// To its disposition.
    pub change: [i32; 2],
    /// What maneuvers do to its next action.
    pub carry: [u8; 2],
}

/// The counter of a side's uses of an action. The next holds their margins.
pub(super) fn counter(side: usize, action: Action) -> usize {
    8 * side + 2 * action as usize
}

impl Argument {
    /// `speakers` are the members whose turn it is, and `carry` is what the last pair's maneuvers left.
    #[inline(always)]
    pub(super) fn clash(
        &self,
        actions: [Action; 2],
        speakers: [usize; 2],
        carry: [u8; 2],
        dice: &mut impl Dice,
        watcher: &mut impl Watcher,
    ) -> Effect {
        let rules = &self.rules;
        let tests = [
            self.table[actions[0] as usize][actions[1] as usize],
            self.table[actions[1] as usize][actions[0] as usize],
        ];
        let mut successes = [0; 2];
        for side in 0..2 {
            let (team, action) = (&self.teams[side], actions[side] as usize);
            let (name, pools) = &team.members[speakers[side]];
            if tests[side] == Test::None {
                watcher.tell(|| format!("  {name}: {}, which makes no test.", Action::WORDS[action]));
                continue;
            }
            let in_character = team.roleplay > 0.0 && dice.happens(side, team.roleplay);
            let repeats = team.repeating > 0.0 && dice.happens(side, team.repeating);
            let changes = [
                (carry[side] & GAINED != 0, rules.maneuver.gain.0, "position"),
                (carry[side] & IMPEDED != 0, -rules.maneuver.impede.0, "impeded"),
                (in_character, rules.in_character.0, "in character"),
                (repeats, -rules.repeating.0, "repeating"),
            ];
            let pool =
                changes.iter().fold(pools[action], |pool, (applies, dice, _)| pool + i32::from(*applies) * dice).max(0);
            successes[side] = dice.pool(Stream::of(side), pool, rules.die.0, rules.success.0);
            watcher.tell(|| {
                let why = changes.iter().filter(|change| change.0).map(|(_, dice, why)| format!(" ({dice:+} {why})"));
                let (action, why) = (Action::WORDS[action], why.collect::<String>());
                format!("  {name}: {action}, on {pool}d{}{why}. Successes: {}.", rules.die.0, successes[side])
            });
        }
        let mut effect = Effect::default();
        for (side, other) in [(0, 1), (1, 0)] {
            let is = |action| i32::from(actions[side] == action);
            let against = i32::from(tests[side] == Test::Versus) * successes[other]
                + i32::from(tests[side] == Test::Obstacle) * rules.obstacle.0;
            let margin = (successes[side] - against).max(0);
            let margin = margin + is(Action::Attack) * i32::from(margin > 0) * self.teams[side].evidence;
            effect.change[other] -= (is(Action::Attack) + is(Action::Feint)) * margin;
            effect.change[side] += is(Action::Defend) * margin;
            let spent = is(Action::Maneuver) * margin;
            let (gains, both) = (spent >= rules.maneuver.gain_at.0, spent >= rules.maneuver.both_at.0);
            effect.carry[side] |= u8::from(both | gains) * GAINED;
            effect.carry[other] |= u8::from(both | (!gains & (spent >= rules.maneuver.impede_at.0))) * IMPEDED;
            watcher.count(counter(side, actions[side]), 1);
            watcher.count(counter(side, actions[side]) + 1, margin as u64);
            if margin > 0 {
                let (name, action) = (&self.outline.sides[side].name, Action::WORDS[actions[side] as usize]);
                watcher.tell(|| format!("  {name}'s {action} has a margin of {margin}."));
            }
        }
        effect
    }
}
