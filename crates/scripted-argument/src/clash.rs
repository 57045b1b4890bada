//! One pair of actions, resolved at once.

use super::argument::Argument;
use super::keys::{Action, Test, Tiebreaker};
use super::position::{Effect, GAINED, IMPEDED};
use retort_engine::dice::{Dice, Stream};
use retort_engine::game::Watcher;

/// The counter of a side's uses of an action. The next holds their margins.
pub(crate) fn counter(side: usize, action: Action) -> usize {
    8 * side + 2 * action as usize
}

/// What each side brings to a clash.
struct Pair {
    actions: [Action; 2],
    tests: [Test; 2],
    speakers: [usize; 2],
    carry: [u8; 2],
}

impl Argument {
    /// `speakers` are the members whose turn it is, and `carry` is what the last pair's maneuvers left.
    pub fn clash(
        &self,
        actions: [Action; 2],
        speakers: [usize; 2],
        carry: [u8; 2],
        dice: &mut impl Dice,
        watcher: &mut impl Watcher,
    ) -> Effect {
        let [first, second] = actions;
        let tests = [self.table[first as usize][second as usize], self.table[second as usize][first as usize]];
        let pair = &Pair { actions, tests, speakers, carry };
        let mut successes = [self.test(0, pair, dice, watcher), self.test(1, pair, dice, watcher)];
        if self.rules.tiebreaker == Tiebreaker::Will {
            successes = self.break_tie(pair, successes, dice, watcher);
        }
        let mut effect = Effect::default();
        self.apply(0, pair, successes, &mut effect, watcher);
        self.apply(1, pair, successes, &mut effect, watcher);
        effect
    }

    /// A side's successes. Whether it makes a test at all is a toss-up, so that is done without a branch.
    #[inline(always)]
    fn test(&self, side: usize, pair: &Pair, dice: &mut impl Dice, watcher: &mut impl Watcher) -> i32 {
        let (actions, test, speaker, carry) = (pair.actions, pair.tests[side], pair.speakers[side], pair.carry[side]);
        let (rules, team, is_made) = (&self.rules, &self.teams[side], test != Test::None);
        let ((name, pools), action) = (&team.members[speaker], actions[side]);
        let in_character = team.roleplay > 0.0 && is_made && dice.happens(side, team.roleplay);
        let repeats = team.repeating > 0.0 && is_made && dice.happens(side, team.repeating);
        let mut changes = [
            i32::from(carry & GAINED != 0) * rules.maneuver.gain.0,
            i32::from(carry & IMPEDED != 0) * -rules.maneuver.impede.0,
            i32::from(in_character) * rules.in_character.0,
            i32::from(repeats) * -rules.repeating.0,
            0,
        ];
        let pool = pools[action as usize] + changes.iter().sum::<i32>();
        changes[4] = dice.call(&|granted| self.call_for_test(name, [action, actions[1 - side]], test, pool + granted));
        let pool = (pool + changes[4]).max(0) * i32::from(is_made);
        let successes = dice.pool(Stream::of(side), pool, rules.die.0, rules.success.0);
        watcher.tell(|| {
            let reasons = changes.iter().zip(["position", "impeded", "in character", "repeating", "from the GM"]);
            let why: String =
                reasons.filter(|(dice, _)| **dice != 0).map(|(dice, why)| format!(" ({dice:+} {why})")).collect();
            match Action::WORDS[action as usize] {
                action if is_made => {
                    format!("  {name}: {action}, on {pool}d{}{why}. Successes: {successes}.", rules.die.0)
                }
                action => format!("  {name}: {action}, which makes no test."),
            }
        });
        successes
    }

    /// The successes that count. If a versus test is tied and no evidence settles it, they are a tiebreaker's.
    #[inline(never)]
    fn break_tie(&self, pair: &Pair, rolled: [i32; 2], dice: &mut impl Dice, watcher: &mut impl Watcher) -> [i32; 2] {
        let (rules, Pair { actions, tests, .. }) = (&self.rules, pair);
        let has_evidence =
            |side: usize| actions[side] == Action::Attack && self.teams[side].extra[Action::Attack as usize] > 0;
        let is_settled = rules.evidence_on_tie && (has_evidence(0) || has_evidence(1));
        if *tests != [Test::Versus; 2] || rolled[0] != rolled[1] || is_settled {
            return rolled;
        }
        [0, 1].map(|side| {
            let pool = self.teams[side].tiebreaker_pool;
            let name = &self.outline.sides[side].name;
            dice.call(&|_| self.call_for(name, "breaks the tie on Will", pool));
            let successes = dice.pool(Stream::of(side), pool, rules.die.0, rules.success.0);
            watcher.tell(|| format!("  {name}: a tiebreaker, on Will {pool}. Successes: {successes}."));
            successes
        })
    }

    /// Adds what one side's margin does.
    #[inline(always)]
    fn apply(&self, side: usize, pair: &Pair, successes: [i32; 2], effect: &mut Effect, watcher: &mut impl Watcher) {
        let (action, test) = (pair.actions[side], pair.tests[side]);
        let (rules, other, is) = (&self.rules, 1 - side, |wanted| i32::from(action == wanted));
        let against =
            i32::from(test == Test::Versus) * successes[other] + i32::from(test == Test::Obstacle) * rules.obstacle.0;
        let margin = (successes[side] - against).max(0);
        let is_tie = test == Test::Versus && successes[side] == successes[other];
        let has_extra = margin > 0 || (rules.evidence_on_tie && action == Action::Attack && is_tie);
        let margin = margin + i32::from(has_extra) * self.teams[side].extra[action as usize];
        effect.change[other] -= (is(Action::Attack) + is(Action::Feint)) * margin;
        effect.change[side] += is(Action::Defend) * margin;
        let spent = is(Action::Maneuver) * margin;
        let (gains, both) = (spent >= rules.maneuver.gain_at.0, spent >= rules.maneuver.both_at.0);
        effect.carry[side] |= u8::from(both | gains) * GAINED;
        effect.carry[other] |= u8::from(both | (!gains & (spent >= rules.maneuver.impede_at.0))) * IMPEDED;
        watcher.count(counter(side, action), 1);
        watcher.count(counter(side, action) + 1, margin as u64);
        watcher.tell(|| {
            let (name, action) = (&self.outline.sides[side].name, Action::WORDS[action as usize]);
            if margin > 0 { format!("  {name}'s {action} has a margin of {margin}.") } else { String::new() }
        });
    }
}
