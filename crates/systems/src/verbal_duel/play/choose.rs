//! Decisions by script: the first line whose action is legal and whose condition holds.

use crate::verbal_duel::read::policy::{Action, Aim, CERTAIN, fact};
use crate::verbal_duel::read::tactics::NONE;
use crate::verbal_duel::rules::duel::Duel;
use crate::verbal_duel::rules::exchange::Move;
use crate::verbal_duel::rules::position::{Check, Phase, Position};
use retort_engine::dice::Dice;
use retort_engine::game::Watcher;
use retort_language::script::Condition;

/// The chance that one of `rolls` rolls shows one of `faces` faces, out of `CERTAIN`.
///
/// An inexact value is made odd, so it never passes for a round percentage that it only nears.
pub(crate) fn chance_in(faces: i32, rolls: i32) -> i32 {
    let (mut miss, mut is_exact) = (i64::from(CERTAIN) << 32, true);
    for _ in 0..rolls.min(400) {
        miss *= i64::from(20 - faces);
        is_exact &= miss % 20 == 0;
        miss /= 20;
    }
    let is_exact = is_exact && miss.trailing_zeros() >= 32;
    CERTAIN - ((miss >> 32) as i32 | i32::from(!is_exact))
}

impl Duel {
    #[inline]
    pub(crate) fn choose_by_script(&self, at: &Position, dice: &mut impl Dice, watcher: &mut impl Watcher) -> Move {
        match at.now.phase {
            Phase::Open | Phase::Respond => self.open_or_respond(at, dice, watcher),
            Phase::Reroll => self.reroll_or_keep(at, dice, watcher),
            Phase::Truce(side) => self.agree_or_refuse(at, side, watcher),
            _ => self.choose_target(at, dice, watcher),
        }
    }

    #[inline(never)]
    pub(crate) fn open_or_respond(&self, at: &Position, dice: &mut impl Dice, watcher: &mut impl Watcher) -> Move {
        let (speaker, side) = (at.now.speaker, &self.sides[at.now.speaker]);
        let (lines, give_up) =
            if at.now.is_opening() { (&side.policy.open, Move::Resign) } else { (&side.policy.respond, Move::Concede) };
        let best = self.best_check(at);
        for line in lines {
            let check = match line.action {
                Action::Tactic { tactic, boosted } => self.check_with(at, tactic, boosted),
                Action::Favoured => self.favoured_check(at),
                Action::Best | Action::Any | Action::GiveUp => best,
            };
            let is_legal = if line.action == Action::GiveUp {
                give_up == Move::Resign || side.may_concede
            } else {
                check.is_some()
            };
            if is_legal && self.holds(&line.condition, at, check.as_ref()) {
                watcher.line_fired(speaker, line.number);
                return match line.action {
                    Action::GiveUp => give_up,
                    Action::Any => self.any_move(at, dice),
                    _ => check.map_or(give_up, Move::from),
                };
            }
        }
        best.map_or(give_up, Move::from)
    }

    #[inline(never)]
    fn favoured_check(&self, at: &Position) -> Option<Check> {
        let favoured = self.sides[at.now.speaker].tactics.iter().filter(|tactic| self.tactics.biases[**tactic] > 0);
        let checks = favoured.rev().filter_map(|tactic| self.check_with(at, *tactic, false));
        checks.max_by_key(|check| (self.tactics.biases[check.tactic], check.total))
    }

    /// Each usable tactic, plain and boosted, and conceding, are equally likely.
    #[inline(never)]
    fn any_move(&self, at: &Position, dice: &mut impl Dice) -> Move {
        let side = &self.sides[at.now.speaker];
        let checks =
            side.tactics.iter().flat_map(|tactic| [false, true].map(|boosted| self.check_with(at, *tactic, boosted)));
        let mut moves =
            checks.flatten().map(Move::from).chain((!at.now.is_opening() && side.may_concede).then_some(Move::Concede));
        moves.nth(dice.pick(at.now.speaker, moves.clone().count())).expect("the pick is among the moves")
    }

    #[inline(always)]
    pub(crate) fn reroll_or_keep(&self, at: &Position, dice: &mut impl Dice, watcher: &mut impl Watcher) -> Move {
        let speaker = at.now.speaker;
        let taken =
            self.sides[speaker].policy.reroll.iter().find(|line| self.holds(&line.condition, at, Some(&at.now.check)));
        let Some(line) = taken else { return Move::Keep };
        watcher.line_fired(speaker, line.number);
        if line.action.unwrap_or_else(|| dice.pick(speaker, 2) == 0) { Move::Reroll } else { Move::Keep }
    }

    #[inline(never)]
    fn choose_target(&self, at: &Position, dice: &mut impl Dice, watcher: &mut impl Watcher) -> Move {
        let speaker = at.now.speaker;
        let mut aim_at = |aim: Aim| {
            let appeal = |side: usize| match aim {
                Aim::Weakest => Some(-at.sides[side].determination),
                Aim::Strongest => Some(at.sides[side].determination),
                Aim::Any => Some(0),
                Aim::Side(named) => (side == named).then_some(0),
            };
            let most = self.targets(at).filter_map(appeal).max()?;
            let mut tied = self.targets(at).filter(|side| appeal(*side) == Some(most));
            let count = tied.clone().count();
            tied.nth(if count > 1 { dice.pick(speaker, count) } else { 0 })
        };
        for line in &self.sides[speaker].policy.target {
            if let Some(target) =
                aim_at(line.action).filter(|target| self.holds_between(&line.condition, at, speaker, *target))
            {
                watcher.line_fired(speaker, line.number);
                return Move::Target(target as u8);
            }
        }
        Move::Target(aim_at(Aim::Weakest).expect("a target is chosen only among two or more") as u8)
    }

    /// `their` is the strongest of the others.
    #[inline(never)]
    fn agree_or_refuse(&self, at: &Position, side: usize, watcher: &mut impl Watcher) -> Move {
        let rival =
            at.standing_sides().filter(|other| *other != side).min_by_key(|other| -at.sides[*other].determination);
        let rival = rival.unwrap_or(side);
        let Some(line) =
            self.sides[side].policy.tie.iter().find(|line| self.holds_between(&line.condition, at, side, rival))
        else {
            return Move::Refuse;
        };
        watcher.line_fired(side, line.number);
        if line.action { Move::Agree } else { Move::Refuse }
    }

    /// Whether a condition holds between exchanges.
    fn holds_between(&self, condition: &Condition, at: &Position, me: usize, them: usize) -> bool {
        condition.holds(|fact| self.fact_of_sides(fact, at, me, them))
    }

    #[inline(never)]
    fn fact_of_sides(&self, fact: usize, at: &Position, me: usize, them: usize) -> i32 {
        match fact {
            fact::MY_DETERMINATION => at.sides[me].determination,
            fact::MY_START => self.sides[me].start,
            fact::MY_EDGES => at.sides[me].all_edges,
            fact::THEIR_DETERMINATION => at.sides[them].determination,
            fact::THEIR_START => self.sides[them].start,
            fact::THEIR_EDGES => at.sides[them].all_edges,
            _ => at.now.exchanges + 1,
        }
    }

    /// Whether a condition holds of the speaker's position and its line's check.
    #[inline(always)]
    fn holds(&self, condition: &Condition, at: &Position, check: Option<&Check>) -> bool {
        let needed = check.map_or(21, |check| self.needed(&at.now, check.total));
        // Nearly every script reads these three, and they cost less than a call.
        condition.holds(
            #[inline(always)]
            |fact| match fact {
                fact::CHANCE => (21 - needed).clamp(0, 20),
                fact::FAILED => (at.now.check.roll < needed).into(),
                fact::ANTE => at.now.ante,
                _ => self.fact_of_exchange(fact, at, check),
            },
        )
    }

    #[inline(never)]
    fn fact_of_exchange(&self, fact: usize, at: &Position, check: Option<&Check>) -> i32 {
        let now = &at.now;
        let concede_cost = || if now.is_opening() { 0 } else { self.concede_cost(now) };
        let usable_edges = |check| if self.sides[now.speaker].may_reroll { at.usable_edges(check) } else { 0 };
        match (fact, check) {
            (..=fact::THEIR_EDGES, _) => self.fact_of_sides(fact, at, now.speaker, now.listener),
            (fact::FATAL, _) => (concede_cost() >= at.sides[now.speaker].determination).into(),
            (fact::CONCEDE_COST, _) => concede_cost(),
            (fact::DC, _) => now.dc,
            (fact::AGAINST, _) => now.standing.tactic as i32,
            (fact::OPENING, _) => now.is_opening().into(),
            (fact::TACTIC, _) => check.map_or(NONE, |check| check.tactic) as i32,
            (fact::ROLL, _) => now.check.roll,
            (fact::USABLE_EDGES, Some(check)) => usable_edges(check),
            (fact::CHANCE_WITH_EDGES, Some(check)) => chance_in(
                (21 - self.needed(now, check.total)).clamp(0, 20),
                usable_edges(check) + i32::from(check.roll == 0),
            ),
            (fact::FAIL_COST, Some(check)) if !now.is_opening() => {
                let ante = now.ante + if check.roll == 0 { self.rules.raise_ante.0 } else { 0 };
                (ante + now.standing.ante_on_win).max(0) + self.boost_of(check).loss_on_failure.0
            }
            _ => 0,
        }
    }
}
