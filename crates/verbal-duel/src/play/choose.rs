//! Decisions by script: the first line whose action is legal and whose condition holds.

use crate::read::{Action, Aim, Fact};
use crate::rules::{About, Check, Duel, Move, Position};
use retort_engine::dice::Dice;
use retort_engine::game::Watcher;
use retort_language::script::Condition;

impl Duel {
    #[inline(never)]
    pub fn open_or_respond(&self, at: &Position, dice: &mut impl Dice, watcher: &mut impl Watcher) -> Move {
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
            let may_give_up = give_up == Move::Resign || side.may_concede;
            let is_legal = if line.action == Action::GiveUp { may_give_up } else { check.is_some() };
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
    pub fn reroll_or_keep(&self, at: &Position, dice: &mut impl Dice, watcher: &mut impl Watcher) -> Move {
        let speaker = at.now.speaker;
        for line in &self.sides[speaker].policy.reroll {
            if self.holds(&line.condition, at, Some(&at.now.check)) {
                watcher.line_fired(speaker, line.number);
                let rerolls = line.action.unwrap_or_else(|| dice.pick(speaker, 2) == 0);
                return if rerolls { Move::Reroll } else { Move::Keep };
            }
        }
        Move::Keep
    }

    pub fn choose_target(&self, at: &Position, dice: &mut impl Dice, watcher: &mut impl Watcher) -> Move {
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
            let holds = |target: &usize| self.holds_between(&line.condition, at, speaker, *target);
            if let Some(target) = aim_at(line.action).filter(holds) {
                watcher.line_fired(speaker, line.number);
                return Move::Target(target as u8);
            }
        }
        Move::Target(aim_at(Aim::Weakest).expect("a target is chosen only among two or more") as u8)
    }

    /// `their` is the strongest of the others.
    pub fn agree_or_refuse(&self, at: &Position, side: usize, watcher: &mut impl Watcher) -> Move {
        let rival =
            at.standing_sides().filter(|other| *other != side).min_by_key(|other| -at.sides[*other].determination);
        let rival = rival.unwrap_or(side);
        let mut lines = self.sides[side].policy.tie.iter();
        let Some(line) = lines.find(|it| self.holds_between(&it.condition, at, side, rival)) else {
            return Move::Refuse;
        };
        watcher.line_fired(side, line.number);
        if line.action { Move::Agree } else { Move::Refuse }
    }

    fn holds_between(&self, condition: &Condition, at: &Position, me: usize, them: usize) -> bool {
        condition.holds(|fact| self.fact(at, &About { me, them, check: None }, fact))
    }

    /// Whether a condition holds of the speaker's position and its line's check.
    #[inline(always)]
    fn holds(&self, condition: &Condition, at: &Position, check: Option<&Check>) -> bool {
        // Nearly every script reads these four, and they cost less than a call.
        condition.holds(
            #[inline(always)]
            |fact| match fact {
                _ if fact == Fact::Chance as usize => self.chance(at, check),
                _ if fact == Fact::Failed as usize => (!self.check_holds(&at.now)).into(),
                _ if fact == Fact::Ante as usize => at.now.ante,
                _ if fact == Fact::Fatal as usize => self.is_fatal(at, at.now.speaker).into(),
                _ => self.fact(at, &About { me: at.now.speaker, them: at.now.listener, check }, fact),
            },
        )
    }
}
