//! What a learner may choose among, and what its network sees of a verbal duel.

use crate::read::{Reroll, SLOTS};
use crate::rules::{Check, Duel, Move, Phase, Position};
use retort_engine::game::Game;
use retort_play::{Features, Learnable};

/// How many numbers describe the check in hand. The first two are its tactic and the standing one.
const OF_A_CHECK: usize = 14;
/// The same with a side's own: each tactic's wear and edges, its determination, and its other edges.
const OF_A_SIDE: usize = OF_A_CHECK + 2 * SLOTS + 3;
/// How many kinds of moment each side has.
const MOMENTS: usize = 5;

/// The chance in percent that one of `rolls` rolls succeeds, where each does by `once`.
fn chance(once: f32, rolls: i32) -> i32 {
    let (miss, rolls) = (1.0 - once, rolls.min(7));
    let times = |bit: i32, factor: f32| if rolls & bit != 0 { factor } else { 1.0 };
    (100.5 - 100.0 * times(1, miss) * times(2, miss * miss) * times(4, (miss * miss) * (miss * miss))) as i32
}

/// Past so many unlike members, a team is large.
const SMALL_TEAM: usize = 8;

impl Learnable for Duel {
    const CODES: Option<retort_play::Codes<Move>> = Some((Move::code, Move::of_code));

    /// Of a large team, only the best member at each tactic. Nobody gains by resigning.
    fn sensible_moves(&self, at: &Position, moves: &mut Vec<Move>) {
        let side = &self.sides[at.now.speaker];
        let is_large = || self.members[side.members.clone()].iter().filter(|it| it.copy <= 1).count() > SMALL_TEAM;
        if matches!(at.now.phase, Phase::Open | Phase::Respond) && (!side.is_team || is_large()) {
            for tactic in &side.tactics {
                moves.extend(self.check_with(at, *tactic, false).map(Move::from));
                moves.extend(self.check_with(at, *tactic, true).map(Move::from));
            }
            self.offer_giving_up(at, moves.is_empty(), moves);
        } else {
            self.moves(at, moves);
        }
        if let [_, .., Move::Resign] = moves[..] {
            moves.pop();
        }
    }

    fn is_minor(&self, at: &Position) -> bool {
        matches!(at.now.phase, Phase::Reroll | Phase::Truce(_))
    }

    fn list(&self, at: &Position) -> Option<&'static str> {
        Some(match at.now.phase {
            Phase::Open => "open",
            Phase::Reroll => "reroll",
            Phase::Target => "target",
            Phase::Truce(_) => "tie",
            _ => "respond",
        })
    }

    fn features(&self, at: &Position, features: &mut Features) {
        let now = &at.now;
        let (moment, check) = match now.phase {
            Phase::Open | Phase::Respond => (usize::from(now.is_opening()), self.best_check(at)),
            Phase::Roll | Phase::Reroll => (2 + usize::from(now.is_opening()), Some(now.check)),
            _ => (4, None),
        };
        features.moment(MOMENTS * now.speaker + moment);
        for side in 0..self.sides.len() {
            let inputs = features.take_with_categories(OF_A_SIDE, 2);
            if let Some(check) = check.as_ref().filter(|_| side == now.speaker) {
                inputs[..OF_A_CHECK].copy_from_slice(&self.check_inputs(at, check));
            }
            self.fill_side(at, side, &mut inputs[OF_A_CHECK..OF_A_SIDE]);
            self.triggers.put_features(side, &at.counters, at.sides[side].bonus, features);
            if self.sides[side].is_team {
                self.put_members(at, side, features);
            }
        }
        if self.is_multidirectional() {
            features.put_category(now.listener);
        }
        // Few exchanges are allowed only by a house rule.
        features.put([(now.exchanges + 12 - self.rules.max_exchanges.0).max(0)]);
        features.put_category(match now.phase {
            Phase::Audience(it) => 1 + usize::from(it.side) + 2 * usize::from(it.attempt),
            _ => 0,
        });
    }
}

impl Duel {
    fn fill_side(&self, at: &Position, place: usize, inputs: &mut [i16]) {
        let (side, state) = (&self.sides[place], &at.sides[place]);
        let (mut wear, mut edges) = ([0; SLOTS], [0; SLOTS]);
        if side.members.len() == 1 {
            let (before, now) = (&self.start.members[side.members.start], &at.members[side.members.start]);
            (wear, edges) = (std::array::from_fn(|tactic| before.bonus[tactic] - now.bonus[tactic]), now.edges);
        } else {
            for &tactic in &side.tactics {
                // Where nobody may speak with it for now, it counts as worn out.
                wear[tactic] = (self.start.sides[place].best[tactic].bonus() - state.best[tactic].bonus()).min(34);
                edges[tactic] = side.speakers[tactic].iter().map(|member| at.members[*member].edges[tactic]).sum();
            }
        }
        let left = if state.is_out { 0 } else { state.determination };
        let own = [left, state.general_edges, state.all_edges - state.general_edges - edges.iter().sum::<i32>()];
        inputs[..SLOTS].copy_from_slice(&wear.map(|it| it as i16));
        inputs[SLOTS..2 * SLOTS].copy_from_slice(&edges.map(|it| it as i16));
        inputs[2 * SLOTS..].copy_from_slice(&own.map(Features::narrow));
    }

    /// Each member's wear, and whether she must wait. Copies of a member are seen as one.
    fn put_members(&self, at: &Position, side: usize, features: &mut Features) {
        let mut seen = [0; 2];
        for member in self.sides[side].members.clone() {
            let (it, now, start) = (&self.members[member], &at.members[member], &self.start.members[member]);
            let wear = it.tactics.first().map_or(0, |tactic| start.bonus[*tactic] - now.bonus[*tactic]);
            seen = [seen[0] + wear, seen[1] + i32::from(now.must_wait)];
            if self.members.get(member + 1).is_none_or(|next| next.copy <= 1) {
                features.put(std::mem::take(&mut seen));
            }
        }
    }

    /// The check being rolled, or at a decision the best that could be.
    fn check_inputs(&self, at: &Position, check: &Check) -> [i16; OF_A_CHECK] {
        let (now, side, dice) = (&at.now, &self.sides[at.now.speaker], &self.rules.dice);
        let (is_chosen, is_opening) = (matches!(now.phase, Phase::Roll | Phase::Reroll), now.is_opening());
        let edges = if side.may_reroll { at.usable_edges(check) } else { 0 };
        let raise = if is_opening { self.rules.opening_ante.0 } else { self.rules.raise_ante.0 };
        let ante = now.ante + if is_chosen { 0 } else { raise };
        let is_kept = self.rules.reroll == Reroll::Better && check.is_rolled && self.check_holds(now);
        let chosen = if is_chosen { 1 + 2 * check.tactic as i32 + i32::from(check.boosted) } else { 0 };
        let mut inputs = [0; OF_A_CHECK];
        let kept_roll = if is_kept { check.roll } else { 0 };
        inputs[..6].copy_from_slice(&[chosen, 0, edges, ante, check.total - side.usual, kept_roll]);
        if !is_opening {
            let (once, mine) = (dice.share(self.needed(now, check.total)), at.sides[now.speaker].determination);
            let fail_cost = (ante + now.standing.ante_on_win).max(0) + self.boost_of(check).loss_on_failure.0;
            let concede_cost = if is_chosen { 0 } else { self.concede_cost(now) };
            inputs[1] = 1 + 2 * now.standing.tactic as i32 + i32::from(now.standing.is_opening);
            inputs[6..].copy_from_slice(&[
                (102 - chance(once, 1)) / 5,
                (100 - chance(once, 1 + edges)) / 2,
                now.dc - side.usual - (dice.min + dice.max) / 2,
                fail_cost,
                (fail_cost >= mine).into(),
                concede_cost,
                (concede_cost >= mine).into(),
                (ante >= at.sides[now.listener].determination).into(),
            ]);
        }
        inputs.map(|it| it as i16)
    }
}
