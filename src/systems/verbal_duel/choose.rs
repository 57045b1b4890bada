//! Decisions by script: the first line whose action is legal and whose condition holds.

use super::duel::Duel;
use super::exchange::Move;
use super::policy::{Action, Aim, CERTAIN, FACTS, fact};
use super::position::{Check, Phase, Position};
use crate::dice::Dice;
use crate::game::Watcher;
use crate::script::Condition;

type Facts = [i32; FACTS.len()];

/// The chance that one of `rolls` rolls shows one of `faces` faces, out of `CERTAIN`.
///
/// An inexact value is made odd, so it never passes for a round percentage that it only nears.
pub(super) fn chance_in(faces: i32, rolls: i32) -> i32 {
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
    pub(super) fn choose_by_script(&self, at: &Position, dice: &mut impl Dice, watcher: &mut impl Watcher) -> Move {
        match at.now.phase {
            Phase::Open | Phase::Respond => self.open_or_respond(at, dice, watcher),
            Phase::Reroll => self.reroll_or_keep(at, dice, watcher),
            Phase::Truce(side) => self.agree_or_refuse(at, side, watcher),
            _ => self.choose_target(at, dice, watcher),
        }
    }

    #[inline]
    fn open_or_respond(&self, at: &Position, dice: &mut impl Dice, watcher: &mut impl Watcher) -> Move {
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
            if is_legal && self.holds(&line.condition, at, check) {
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

    fn favoured_check(&self, at: &Position) -> Option<Check> {
        let favoured = self.sides[at.now.speaker].tactics.iter().filter(|tactic| self.tactics.biases[**tactic] > 0);
        let checks = favoured.rev().filter_map(|tactic| self.check_with(at, *tactic, false));
        checks.max_by_key(|check| (self.tactics.biases[check.tactic], check.total))
    }

    /// Each usable tactic, plain and boosted, and conceding, are equally likely.
    fn any_move(&self, at: &Position, dice: &mut impl Dice) -> Move {
        let side = &self.sides[at.now.speaker];
        let checks =
            side.tactics.iter().flat_map(|tactic| [false, true].map(|boosted| self.check_with(at, *tactic, boosted)));
        let mut moves =
            checks.flatten().map(Move::from).chain((!at.now.is_opening() && side.may_concede).then_some(Move::Concede));
        moves.nth(dice.pick(at.now.speaker, moves.clone().count())).expect("the pick is among the moves")
    }

    #[inline]
    fn reroll_or_keep(&self, at: &Position, dice: &mut impl Dice, watcher: &mut impl Watcher) -> Move {
        let speaker = at.now.speaker;
        let taken =
            self.sides[speaker].policy.reroll.iter().find(|line| self.holds(&line.condition, at, Some(at.now.check)));
        let Some(line) = taken else { return Move::Keep };
        watcher.line_fired(speaker, line.number);
        if line.action.unwrap_or_else(|| dice.pick(speaker, 2) == 0) { Move::Reroll } else { Move::Keep }
    }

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
                aim_at(line.action).filter(|target| line.condition.holds(&self.facts_of_sides(at, speaker, *target)))
            {
                watcher.line_fired(speaker, line.number);
                return Move::Target(target as u8);
            }
        }
        Move::Target(aim_at(Aim::Weakest).expect("a target is chosen only among two or more") as u8)
    }

    /// `their` is the strongest of the others.
    fn agree_or_refuse(&self, at: &Position, side: usize, watcher: &mut impl Watcher) -> Move {
        let rival =
            at.standing_sides().filter(|other| *other != side).min_by_key(|other| -at.sides[*other].determination);
        let facts = self.facts_of_sides(at, side, rival.unwrap_or(side));
        let Some(line) = self.sides[side].policy.tie.iter().find(|line| line.condition.holds(&facts)) else {
            return Move::Refuse;
        };
        watcher.line_fired(side, line.number);
        if line.action { Move::Agree } else { Move::Refuse }
    }

    #[inline(always)]
    fn facts_of_sides(&self, at: &Position, me: usize, them: usize) -> Facts {
        let mut facts = [0; FACTS.len()];
        facts[fact::EXCHANGE] = at.now.exchanges + 1;
        facts[fact::MY_DETERMINATION] = at.sides[me].determination;
        facts[fact::MY_START] = self.sides[me].start;
        facts[fact::MY_EDGES] = at.sides[me].all_edges;
        facts[fact::THEIR_DETERMINATION] = at.sides[them].determination;
        facts[fact::THEIR_START] = self.sides[them].start;
        facts[fact::THEIR_EDGES] = at.sides[them].all_edges;
        facts
    }

    /// Whether a condition holds of the speaker's position and its line's check.
    #[inline(always)]
    fn holds(&self, condition: &Condition, at: &Position, check: Option<Check>) -> bool {
        if condition.uses == 0 {
            return condition.holds(&[]);
        }
        let now = &at.now;
        let mut facts = self.facts_of_sides(at, now.speaker, now.listener);
        let concede_cost = if now.is_opening() { 0 } else { self.concede_cost(now) };
        facts[fact::ANTE] = now.ante;
        facts[fact::DC] = now.dc;
        facts[fact::CONCEDE_COST] = concede_cost;
        facts[fact::FATAL] = (concede_cost >= facts[fact::MY_DETERMINATION]).into();
        facts[fact::AGAINST] = now.standing.tactic as i32;
        facts[fact::OPENING] = now.is_opening().into();
        facts[fact::TACTIC] = super::duel::NONE as i32;
        if let Some(check) = check {
            let needed = self.needed(now, check.total);
            facts[fact::TACTIC] = check.tactic as i32;
            facts[fact::CHANCE] = (21 - needed).clamp(0, 20);
            facts[fact::ROLL] = check.roll;
            facts[fact::FAILED] = (check.roll < needed).into();
            if condition.reads(fact::USABLE_EDGES) || condition.reads(fact::CHANCE_WITH_EDGES) {
                facts[fact::USABLE_EDGES] =
                    if self.sides[now.speaker].may_reroll { at.usable_edges(&check) } else { 0 };
            }
            if condition.reads(fact::CHANCE_WITH_EDGES) {
                let rolls = facts[fact::USABLE_EDGES] + i32::from(check.roll == 0);
                facts[fact::CHANCE_WITH_EDGES] = chance_in(facts[fact::CHANCE], rolls);
            }
            if condition.reads(fact::FAIL_COST) && !now.is_opening() {
                let ante = now.ante + if check.roll == 0 { self.rules.raise_ante.0 } else { 0 };
                facts[fact::FAIL_COST] =
                    (ante + now.standing.ante_on_win).max(0) + self.boost_of(&check).loss_on_failure.0;
            }
        }
        condition.holds(&facts)
    }
}
