//! What each name in a condition stands for.

use super::{Check, Deed, Encounter, Move, Phase, Position};
use crate::read::{Fact, Roll};

/// Whose facts they are.
#[derive(Clone, Copy)]
pub(crate) struct About {
    pub me: usize,
    pub target: usize,
    /// The move that a policy's line would make. Without one, it is about the check in hand.
    pub line: Option<Move>,
}

impl Encounter {
    #[inline(always)]
    pub fn fact(&self, position: &Position, About { me, target, line }: About, place: usize) -> i32 {
        let Some(fact) = Fact::ALL.get(place) else {
            return position.counters[self.triggers.counters.place_between(place, me, target)];
        };
        let (now, member, mine) = (&position.now, &self.members[me], &position.states[me]);
        match fact {
            Fact::Round => now.round,
            Fact::Me => member.word,
            Fact::MyHp => mine.hp,
            Fact::MyMaxHp => member.start.hp,
            Fact::MyTemporaryHp => mine.temporary_hp,
            Fact::MyBonus => mine.bonus,
            Fact::MyBloodied => (mine.hp <= member.bloodied).into(),
            Fact::MyFeinted => (now.clock < mine.feinted_until).into(),
            Fact::MySurges => mine.surges,
            Fact::MyProofs => mine.proofs,
            Fact::MyPromises => mine.promises,
            Fact::MyFame => mine.fame,
            Fact::MyUtilities => mine.utilities,
            Fact::MyRepeating => (mine.talking_points == 0).into(),
            Fact::MyPrepared => mine.prepared().is_some().into(),
            Fact::Allies => now.teams[member.side].standing - 1,
            Fact::Foes => now.teams[1 - member.side].standing,
            Fact::Target => self.members[target].word,
            Fact::TargetHp => position.states[target].hp,
            Fact::TargetMaxHp => self.members[target].start.hp,
            Fact::TargetBonus => position.states[target].bonus,
            Fact::TargetBloodied => (position.states[target].hp <= self.members[target].bloodied).into(),
            Fact::TargetFeinted => (now.clock < position.states[target].feinted_until).into(),
            Fact::TargetOpen => (now.clock < position.states[target].open_until).into(),
            Fact::TargetProven => self.has_proven(position, me, target).into(),
            Fact::Attacking => matches!(self.check_of(position, line).deed, Deed::Attack | Deed::Use).into(),
            Fact::Defending => (self.check_of(position, line).deed == Deed::Defend).into(),
            Fact::Feinting => (self.check_of(position, line).deed == Deed::Feint).into(),
            Fact::Boosted => self.check_of(position, line).boosted.into(),
            Fact::Preparing => line.is_some_and(|line| self.is_preparation(position, line)).into(),
            Fact::Chance => {
                let check = match line {
                    // This is the usual case, and is worth working out in line.
                    Some(line) if line.deed.is_basic() => self.check_for(position, line),
                    _ => self.check_of(position, line),
                };
                self.rules.dice.chance(self.needed(&check, 0))
            }
            Fact::PlainChance => self.plain_chance(position, me, target),
            Fact::Skill | Fact::Roll | Fact::Failed | Fact::Bonus | Fact::Damage => {
                unreachable!("only a trigger knows it")
            }
        }
    }

    /// After a miss, a line is about the check that has just been rolled.
    fn check_of(&self, position: &Position, line: Option<Move>) -> Check {
        match line {
            Some(line) if position.now.phase != Phase::Missed => self.check_for(position, line),
            _ => position.now.check,
        }
    }

    /// That her best usual skill would hit, with nothing on the attack.
    fn plain_chance(&self, position: &Position, me: usize, target: usize) -> i32 {
        let needed = |modifier: i32| self.insight(position, target) - modifier - position.states[me].bonus;
        self.members[me].best.map_or(0, |(_, modifier)| self.rules.dice.chance(needed(modifier)))
    }

    /// Whether a move uses a power that rides on her next attack.
    pub fn is_preparation(&self, position: &Position, chosen: Move) -> bool {
        chosen.deed == Deed::Use && self.held[self.held_for(position, chosen)].power.roll == Roll::NextAttack
    }
}
