//! Where each of a verbal duel's own statistics is counted.

use super::Duel;
use crate::read::SLOTS;

/// How an exchange ended.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum End {
    Conceded,
    Failed,
    /// By a boosted red herring, or the like.
    AtOnce,
}

/// This ante and all higher ones are counted together.
pub(crate) const TOP_ANTE: i32 = 31;
const ANTES: usize = TOP_ANTE as usize + 1;
/// The ways to lose an exchange: by how it ended, and then the ante.
pub(crate) const LOSSES: usize = 3 * ANTES;
pub(crate) const PER_SIDE: usize = 4 * SLOTS + LOSSES + 3;
pub(crate) const PER_MEMBER: usize = 3;

/// A side's. The first four are by tactic, and the exchanges that it lost are by ante.
pub(crate) enum Counter {
    Opened(usize),
    Raised(usize),
    Countered(usize),
    Won(usize),
    Lost(End, i32),
    EdgesSpent,
    EdgesSeeded,
    Resigned,
}

/// These are kept for the members of teams only.
#[derive(Clone, Copy)]
pub(crate) enum MemberCounter {
    Checks,
    DuelsSpokenIn,
    ExchangesWon,
}

impl Counter {
    pub fn of(self, side: usize) -> usize {
        let place = match self {
            Self::Opened(tactic) => tactic,
            Self::Raised(tactic) => SLOTS + tactic,
            Self::Countered(tactic) => 2 * SLOTS + tactic,
            Self::Won(tactic) => 3 * SLOTS + tactic,
            Self::Lost(end, ante) => 4 * SLOTS + end as usize * ANTES + ante.min(TOP_ANTE) as usize,
            Self::EdgesSpent => PER_SIDE - 3,
            Self::EdgesSeeded => PER_SIDE - 2,
            Self::Resigned => PER_SIDE - 1,
        };
        side * PER_SIDE + place
    }
}

impl Duel {
    pub fn counter(&self, member: usize, counter: MemberCounter) -> usize {
        self.sides.len() * PER_SIDE + member * PER_MEMBER + counter as usize
    }
}
