//! Everything that changes in an encounter.

use retort_house::clone_in_place;
use std::ops::Range;

pub(crate) struct Position {
    pub now: Now,
    /// By member.
    pub states: Vec<State>,
    /// By held power.
    pub powers: Vec<PowerState>,
    /// The designer's own, by member.
    pub counters: Vec<i32>,
}

clone_in_place!(Position { now, states, powers, counters });

#[derive(Clone, Copy, Default)]
pub(crate) struct Now {
    pub phase: Phase,
    /// From 1; it is 0 while initiative is rolled.
    pub round: i32,
    /// Counts turns, those of members who are out included. Effects last while it is below their `until`.
    pub clock: i32,
    pub actor: usize,
    pub side: usize,
    pub opener: i32,
    pub check: Check,
    pub teams: [Team; 2],
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Phase {
    #[default]
    Initiative,
    /// She chooses her action.
    Turn,
    Check,
    Reroll,
    /// She may spend something on the check that missed.
    Missed,
    Damage,
    /// She may follow up the attack that hit.
    Hit,
    Save,
    Over,
}

/// Totals that follow from the members' states.
#[derive(Clone, Copy, Default)]
pub(crate) struct Team {
    pub hp: i32,
    pub standing: i32,
    /// The least [`rank`] by hit points of those standing.
    pub weakest_rank: i64,
}

/// Orders members by a value, and equals alphabetically.
pub(super) fn rank(value: i32, member: usize) -> i64 {
    i64::from(value) << 16 | member as i64
}

impl Team {
    pub fn weakest(&self) -> usize {
        usize::from(self.weakest_rank as u16)
    }
}

impl Position {
    /// Of the members who qualify, the one with the least value. `measure` gives both.
    pub fn argmin(&self, among: Range<usize>, measure: impl Fn(usize, &State) -> (bool, i32)) -> Option<usize> {
        let mut least = i64::MAX;
        for (member, state) in among.clone().zip(&self.states[among]) {
            let (qualifies, value) = measure(member, state);
            least = least.min(std::hint::select_unpredictable(qualifies, rank(value, member), i64::MAX));
        }
        (least != i64::MAX).then_some(usize::from(least as u16))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct PowerState {
    pub is_spent: i32,
    /// The target, if it hit.
    pub hit: i32,
    pub advantage_until: i32,
}

/// In place of a member or a power.
pub(crate) const NOBODY: i32 = -1;

#[derive(Clone, Copy, Default)]
pub(crate) struct State {
    pub hp: i32,
    pub temporary_hp: i32,
    /// What triggers have added to all her checks.
    pub bonus: i32,
    pub surges: i32,
    pub proofs: i32,
    pub promises: i32,
    pub talking_points: i32,
    pub fame: i32,
    /// The bonus that she has yet to use.
    pub import: i32,
    pub utilities: i32,
    pub lied_to: i32,
    /// The held power that rides on her next attack.
    pub prepared: i32,
    pub open_until: i32,
    pub feinted_until: i32,
    /// Whom her own feint is on, where feints add up.
    pub feinting: i32,
    pub feinting_until: i32,
    /// What a power takes off her Insight, and the d20 that ends it.
    pub shaken: i32,
    pub save: i32,
    /// Her total, until everyone has rolled.
    pub initiative: i32,
    /// Her place in the order of play.
    pub seat: i32,
    /// Who has the seat with her number.
    pub seated: u16,
    /// Who stands next in the order of play.
    pub next: u16,
}

impl State {
    pub fn prepared(&self) -> Option<usize> {
        self.prepared.try_into().ok()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Deed {
    #[default]
    Attack,
    Feint,
    Defend,
    /// A power. As a check, it is a power's own roll.
    Use,
    Fame,
    Import,
    Utility,
    /// Spends nothing on the roll just made; on her turn, does nothing because she cannot attack.
    Pass,
}

impl Deed {
    pub const ALL: [Self; 8] =
        [Self::Attack, Self::Feint, Self::Defend, Self::Use, Self::Fame, Self::Import, Self::Utility, Self::Pass];
    /// What may be spent on a check that has missed.
    pub const SECOND_CHANCES: [Self; 3] = [Self::Import, Self::Fame, Self::Utility];

    /// Whether it is one of the three actions that anyone has.
    pub fn is_basic(self) -> bool {
        matches!(self, Self::Attack | Self::Feint | Self::Defend)
    }
}

/// A roll to be made, and what hangs on it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Check {
    pub deed: Deed,
    pub target: u16,
    pub skill: u8,
    pub boosted: bool,
    pub in_character: bool,
    /// It missed by no more than her Import would add.
    pub is_close: bool,
    /// The held power that rides on it, or `NOBODY`.
    pub held: i32,
    pub modifier: i32,
    pub dc: i32,
    /// What the dice show, once they are rolled.
    pub roll: i32,
}

impl Check {
    pub fn held(&self) -> Option<usize> {
        self.held.try_into().ok()
    }
}
