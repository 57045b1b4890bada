//! Where each of a verbal duel's own statistics is counted.

use super::duel::{Duel, SLOTS};

/// How an exchange ended.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    Conceded,
    Failed,
    /// By a boosted red herring, or the like.
    AtOnce,
}

/// This ante and all higher ones are counted together.
pub(super) const TOP_ANTE: i32 = 31;
const ANTES: usize = TOP_ANTE as usize + 1;

const LOST: usize = 4 * SLOTS;
/// The ways to lose an exchange: by how it ended, and then the ante.
pub(super) const LOSSES: usize = 3 * ANTES;
const SINGLES: usize = LOST + LOSSES;
pub(super) const PER_SIDE: usize = SINGLES + 3;
pub(super) const PER_MEMBER: usize = 3;

pub(super) fn opened(side: usize, tactic: usize) -> usize {
    side * PER_SIDE + tactic
}

pub(super) fn raised(side: usize, tactic: usize) -> usize {
    opened(side, tactic) + SLOTS
}

pub(super) fn countered(side: usize, tactic: usize) -> usize {
    opened(side, tactic) + 2 * SLOTS
}

pub(super) fn won(side: usize, tactic: usize) -> usize {
    opened(side, tactic) + 3 * SLOTS
}

pub(super) fn lost(side: usize, end: End, ante: i32) -> usize {
    side * PER_SIDE + LOST + end as usize * ANTES + ante.min(TOP_ANTE) as usize
}

pub(super) fn edges_spent(side: usize) -> usize {
    side * PER_SIDE + SINGLES
}

pub(super) fn edges_seeded(side: usize) -> usize {
    edges_spent(side) + 1
}

pub(super) fn resigned(side: usize) -> usize {
    edges_spent(side) + 2
}

/// These are kept for the members of teams only.
impl Duel {
    pub(super) fn checks_by(&self, member: usize) -> usize {
        self.sides.len() * PER_SIDE + member * PER_MEMBER
    }

    pub(super) fn duels_spoken_in_by(&self, member: usize) -> usize {
        self.checks_by(member) + 1
    }

    pub(super) fn exchanges_won_by(&self, member: usize) -> usize {
        self.checks_by(member) + 2
    }
}
