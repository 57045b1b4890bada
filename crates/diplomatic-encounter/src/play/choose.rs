//! What a member's policy does.

use crate::read::{Order, Verb, Whom};
use crate::rules::{About, Deed, Encounter, Move, Phase, Position};
use retort_engine::dice::{Dice, any_of};
use retort_engine::game::Watcher;
use retort_language::script::Condition;

impl Encounter {
    #[inline(always)]
    pub fn follow_policy(&self, position: &Position, dice: &mut impl Dice, watcher: &mut impl Watcher) -> Move {
        let now = &position.now;
        let script = &self.members[now.actor].script;
        for order in if now.phase == Phase::Turn { &script.on_turn } else { &script.after_roll } {
            if !self.holds(&order.of_herself, position, About { me: now.actor, target: now.actor, line: None }) {
                continue;
            }
            let legal = match order.verb {
                Verb::Attack | Verb::Feint | Verb::Defend => self.basic_move(position, order),
                Verb::Any => any_of(dice, now.side, |each| self.each_move(position, each)),
                _ => self.sure_move(position, order),
            };
            if let Some(legal) = legal
                && self.holds(&order.of_target, position, self.about(position, legal))
            {
                watcher.line_fired(now.side, order.number);
                return legal;
            }
        }
        self.default_move(position)
    }

    #[inline(always)]
    fn holds(&self, condition: &Condition, position: &Position, about: About) -> bool {
        condition.holds(
            #[inline(always)]
            |fact| self.fact(position, about, fact),
        )
    }

    /// A move that names nobody is about the check in hand, or else the weakest foe.
    pub fn about(&self, position: &Position, legal: Move) -> About {
        let now = &position.now;
        let target = match now.phase {
            _ if legal.deed.is_basic() => legal.target,
            Phase::Turn if legal.deed == Deed::Use && !self.is_preparation(position, legal) => legal.target,
            Phase::Turn => now.teams[1 - now.side].weakest() as u16,
            _ => now.check.target,
        };
        About { me: now.actor, target: target.into(), line: Some(Move { target, ..legal }) }
    }

    #[inline(always)]
    pub fn basic_move(&self, position: &Position, order: &Order) -> Option<Move> {
        let now = &position.now;
        let state = &position.states[now.actor];
        let usual_skill = || order.skill.or(self.members[now.actor].best.map(|(skill, _)| skill));
        let (deed, target, skill) = if order.verb == Verb::Defend {
            if order.boosted && state.promises == 0 {
                return None;
            }
            let among = match &order.whom {
                Whom::Herself => now.actor..now.actor + 1,
                Whom::Among(copies) => copies.clone(),
                Whom::Weakest | Whom::Strongest | Whom::Easiest => self.teams[now.side].clone(),
            };
            (Deed::Defend, self.neediest(position, among)?, usual_skill()?)
        } else {
            if order.boosted && state.proofs == 0 {
                return None;
            }
            let target = self.foe(position, &order.whom)?;
            match order.skill {
                _ if order.verb == Verb::Feint => (Deed::Feint, target, usual_skill()?),
                None => (Deed::Attack, target, self.best_attack_skill(position, target, state.prepared)?),
                Some(skill) => (Deed::Attack, target, self.may_attack_with(position, skill).then_some(skill)?),
            }
        };
        Some(Move { deed, target: target as u16, skill, boosted: order.boosted, power: 0 })
    }

    /// The move of any line but `any`, if it is legal.
    #[inline(never)]
    pub fn sure_move(&self, position: &Position, order: &Order) -> Option<Move> {
        let spend = |deed| self.may_spend(position, deed).then_some(Move::of(deed));
        match order.verb {
            Verb::Fame => spend(Deed::Fame),
            Verb::Import => spend(Deed::Import),
            Verb::Utility => spend(Deed::Utility),
            Verb::Use => {
                let foe = self.foe(position, &order.whom)?;
                let is_named =
                    matches!(&order.whom, Whom::Among(copies) if !copies.contains(&position.now.check.target.into()));
                self.power_move(position, order.power, foe).filter(|_| position.now.phase == Phase::Turn || !is_named)
            }
            Verb::Attack | Verb::Feint | Verb::Defend => self.basic_move(position, order),
            Verb::Any => None,
        }
    }

    /// An attack on the weakest foe if she can make one; else nothing is done, and nothing spent.
    pub fn default_move(&self, position: &Position) -> Move {
        let now = &position.now;
        let target = now.teams[1 - now.side].weakest();
        match self.best_attack_skill(position, target, position.states[now.actor].prepared) {
            Some(skill) if now.phase == Phase::Turn && self.members[now.actor].may_attack => {
                Move { target: target as u16, skill, ..Move::of(Deed::Attack) }
            }
            _ => Move::of(Deed::Pass),
        }
    }

    #[inline(always)]
    pub fn foe(&self, position: &Position, whom: &Whom) -> Option<usize> {
        let side = position.now.side;
        match whom {
            Whom::Weakest | Whom::Herself => Some(position.now.teams[1 - side].weakest()),
            Whom::Easiest => position.argmin(self.foes(side), |foe, state| (state.hp > 0, self.insight(position, foe))),
            Whom::Strongest => position.argmin(self.foes(side), |_, state| (state.hp > 0, -state.hp)),
            Whom::Among(copies) => position.argmin(copies.clone(), |_, state| (state.hp > 0, state.hp)),
        }
    }
}
