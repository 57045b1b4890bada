//! Everything that changes in an encounter.

use super::{Check, Encounter, NOBODY, PowerState, State};
use std::ops::Range;

#[derive(Default)]
pub(crate) struct Position {
    pub now: Now,
    /// By member.
    pub states: Vec<State>,
    /// By held power.
    pub powers: Vec<PowerState>,
    /// The designer's own, by member.
    pub counters: Vec<i32>,
}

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
fn rank(value: i32, member: usize) -> i64 {
    i64::from(value) << 16 | member as i64
}

impl Team {
    /// A member has `lost` hit points and has these `left`. If that is none, the team must be recounted.
    pub fn note_loss(&mut self, member: usize, lost: i32, left: i32) {
        self.hp -= lost;
        self.weakest_rank = self.weakest_rank.min(rank(left, member));
    }

    pub fn weakest(&self) -> usize {
        usize::from(self.weakest_rank as u16)
    }
}

/// A derived `clone_from` would allocate.
impl Clone for Position {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, other: &Self) {
        self.now = other.now;
        self.states.clone_from(&other.states);
        self.powers.clone_from(&other.powers);
        self.counters.clone_from(&other.counters);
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

impl Encounter {
    pub fn start(&self, opener: Option<usize>) -> Position {
        let mut position = Position {
            now: Now { opener: opener.map_or(NOBODY, |side| side as i32), ..Now::default() },
            states: self.members.iter().map(|member| member.start).collect(),
            powers: vec![PowerState { is_spent: 0, hit: NOBODY, advantage_until: 0 }; self.held.len()],
            counters: self.triggers.counters.start(self.members.len()),
        };
        (0..2).for_each(|side| self.recount(&mut position, side));
        position
    }

    /// Works out a team's totals afresh.
    pub fn recount(&self, position: &mut Position, side: usize) {
        let mut team = Team { hp: 0, standing: 0, weakest_rank: i64::MAX };
        for member in self.teams[side].clone() {
            let hp = position.states[member].hp;
            team.hp += hp;
            team.standing += i32::from(hp > 0);
            team.weakest_rank = team.weakest_rank.min(if hp > 0 { rank(hp, member) } else { i64::MAX });
        }
        position.now.teams[side] = team;
    }
}
