//! A checked match-up.

use super::position::rank;
use super::{Held, Member, NOBODY, Now, Position, PowerState, Skills, Team};
use crate::read::{Event, Rules};
use retort_engine::game::Outline;
use retort_house::Triggers;
use std::ops::Range;

/// Everything about a match-up that play does not change.
pub(crate) struct Encounter {
    pub outline: Outline,
    pub rules: Rules,
    pub skills: Skills,
    /// Both sides', in alphabetical order, with copies next to each other.
    pub members: Vec<Member>,
    pub teams: [Range<usize>; 2],
    /// Every member's powers, end to end.
    pub held: Vec<Held>,
    /// By side, where the small and the large compromise start.
    pub prices: [[i32; 2]; 2],
    /// For each start, the side that acts first whatever its initiative.
    pub openers: Vec<Option<usize>>,
    /// Each member holds her own. One may be narrowed to a place in `held`.
    pub triggers: Triggers<Event, Option<usize>>,
}

impl Encounter {
    pub fn team_of(&self, side: usize) -> &[Member] {
        &self.members[self.teams[side].clone()]
    }

    pub fn powers_of(&self, member: &Member) -> &[Held] {
        &self.held[member.powers.clone()]
    }

    pub fn first_copies(&self) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().enumerate().filter(|(place, member)| member.copies.start == *place).map(|(_, it)| it)
    }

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

/// The tally has so many counters for each member.
pub(crate) const COUNTERS: usize = 5;

#[derive(Clone, Copy)]
pub(crate) enum Counter {
    Damage,
    Healing,
    KnockOuts,
    /// Her turns so far when she goes out, and when she is back or it ends. She sat out the difference.
    TurnsBeforeFall,
    TurnsBeforeReturn,
}

impl Counter {
    pub fn of(self, member: usize) -> usize {
        member * COUNTERS + self as usize
    }
}
