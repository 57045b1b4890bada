//! What each name in a condition stands for.

use super::{Check, Duel, Position};
use crate::read::{CERTAIN, Fact, NONE};
use retort_house::HouseDice;

/// Whose facts they are. A line with no check to make has none.
#[derive(Clone, Copy)]
pub(crate) struct About<'a> {
    pub me: usize,
    pub them: usize,
    pub check: Option<&'a Check>,
}

/// The chance that one of `rolls` rolls shows `needed` or more, out of `CERTAIN`.
///
/// An inexact value is made odd, so it never passes for a round percentage that it only nears.
pub(crate) fn chance_in(dice: &HouseDice, needed: i32, rolls: i32) -> i32 {
    let (ways, misses) = (dice.ways as u64, (dice.ways - dice.chance(needed)) as u64);
    let (mut miss, mut is_exact) = ((CERTAIN as u64) << 32, true);
    for _ in 0..rolls.min(400) {
        let over = miss % ways * misses;
        is_exact &= over % ways == 0;
        miss = miss / ways * misses + over / ways;
    }
    let is_exact = is_exact && miss.trailing_zeros() >= 32;
    CERTAIN - ((miss >> 32) as i32 | i32::from(!is_exact))
}

impl Duel {
    pub fn fact(&self, at: &Position, &About { me, them, check }: &About, place: usize) -> i32 {
        let (now, dice, counters) = (&at.now, &self.rules.dice, &self.triggers.counters);
        let Some(fact) = Fact::ALL.get(place) else { return at.counters[counters.place_between(place, me, them)] };
        let usable_edges = |check| if self.sides[me].may_reroll { at.usable_edges(check) } else { 0 };
        match fact {
            Fact::Exchange => now.exchanges + 1,
            Fact::MyDetermination => at.sides[me].determination,
            Fact::MyStart => self.sides[me].start,
            Fact::MyEdges => at.sides[me].all_edges,
            Fact::MyBonus => at.sides[me].bonus,
            Fact::TheirDetermination => at.sides[them].determination,
            Fact::TheirStart => self.sides[them].start,
            Fact::TheirEdges => at.sides[them].all_edges,
            Fact::TheirBonus => at.sides[them].bonus,
            Fact::Ante => now.ante,
            Fact::Dc => now.dc,
            Fact::ConcedeCost if now.is_opening() => 0,
            Fact::ConcedeCost => self.concede_cost(now),
            Fact::Fatal => self.is_fatal(at, me).into(),
            Fact::Against => now.standing.tactic as i32,
            Fact::Opening => now.is_opening().into(),
            Fact::Tactic => check.map_or(NONE, |check| check.tactic) as i32,
            Fact::Boosted => check.is_some_and(|check| check.boosted).into(),
            Fact::Chance => self.chance(at, check),
            Fact::ChanceWithEdges => check.map_or(0, |check| {
                chance_in(dice, self.needed(now, check.total), usable_edges(check) + i32::from(!check.is_rolled))
            }),
            Fact::FailCost => check.filter(|_| !now.is_opening()).map_or(0, |check| {
                let ante = now.ante + if check.is_rolled { 0 } else { self.rules.raise_ante.0 };
                (ante + now.standing.ante_on_win).max(0) + self.boost_of(check).loss_on_failure.0
            }),
            Fact::UsableEdges => check.map_or(0, usable_edges),
            Fact::Roll => now.check.roll,
            Fact::Failed => (!self.check_holds(now)).into(),
            Fact::Bonus | Fact::Conceded => unreachable!("only a trigger knows it"),
        }
    }

    /// Whether conceding would put her out.
    #[inline(always)]
    pub fn is_fatal(&self, at: &Position, me: usize) -> bool {
        (if at.now.is_opening() { 0 } else { self.concede_cost(&at.now) }) >= at.sides[me].determination
    }

    /// That one roll of a check counters, out of the dice's ways.
    #[inline(always)]
    pub fn chance(&self, at: &Position, check: Option<&Check>) -> i32 {
        check.map_or(0, |check| self.rules.dice.chance(self.needed(&at.now, check.total)))
    }
}
