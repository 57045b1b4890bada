//! Everything that changes while a duel is played.

use crate::read::{ByTactic, NONE, SLOTS};
use retort_engine::game::Outcome;
use retort_house::{Verdict, clone_in_place};

#[derive(Default)]
pub(crate) struct Position {
    pub(crate) now: Now,
    pub(crate) sides: Vec<SideState>,
    pub(crate) members: Vec<MemberState>,
    /// The designer's own, by side.
    pub(crate) counters: Vec<i32>,
}

clone_in_place!(Position { now, sides, members, counters });

/// The exchange in hand.
#[derive(Clone, Copy, Default)]
pub(crate) struct Now {
    pub phase: Phase,
    /// How many exchanges are over.
    pub exchanges: i32,
    /// Whose turn it is, and whom she faces.
    pub speaker: usize,
    pub listener: usize,
    pub ante: i32,
    pub dc: i32,
    pub standing: Standing,
    pub check: Check,
    /// Kept only if the duel `can_stall`.
    pub rolls: i32,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Phase {
    /// A side is assessing or seeding the audience.
    Audience(Progress),
    /// This side is asked to agree to a tie. The listener is the one just beaten, if any.
    Truce(usize),
    /// The speaker picks an opponent. The listener is the one just beaten, or else the speaker herself.
    Target,
    #[default]
    Open,
    Respond,
    Roll,
    Reroll,
    Over(Outcome),
}

/// How far a side has got with the audience.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Progress {
    pub side: u8,
    pub attempt: u16,
    pub known: u16,
    /// For how many duelists each bias is seeded, or spoiled.
    pub closed: ByTactic<u8>,
}

/// The listener's last successful check.
#[derive(Clone, Copy)]
pub(crate) struct Standing {
    pub member: usize,
    /// `NONE` until the exchange is opened.
    pub tactic: usize,
    pub is_opening: bool,
    /// What it adds to the ante if it wins.
    pub ante_on_win: i32,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Check {
    pub member: usize,
    pub tactic: usize,
    pub boosted: bool,
    /// Everything that is added to the die.
    pub total: i32,
    pub is_rolled: bool,
    /// What the dice show, and what triggers made of it.
    pub roll: i32,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct SideState {
    pub determination: i32,
    pub general_edges: i32,
    /// Of every kind, the members' included.
    pub all_edges: i32,
    pub is_out: bool,
    /// From triggers. It is in the members' bonuses too.
    pub bonus: i32,
    /// For each tactic, the best member who may speak now.
    pub best: ByTactic<Rank>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct MemberState {
    /// Less the penalties so far.
    pub bonus: ByTactic<i32>,
    pub edges: ByTactic<i32>,
    pub edges_against: ByTactic<i32>,
    /// She must wait for her teammates, under `team_turns = "everyone"`.
    pub must_wait: bool,
    /// For the statistics alone.
    pub has_spoken: bool,
}

/// A member's bonus with a tactic, packed so that the greatest is the best: ties go to the first tactic, then member.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank(pub(super) i64);

impl Rank {
    pub(super) const NOBODY: Self = Self(i64::MIN / 4);

    pub fn new(bonus: i32, tactic: usize, member: usize) -> Self {
        Self(i64::from(bonus) << 32 | i64::from(!((tactic as u32) << 16 | member as u32)))
    }

    /// Far below any real bonus if there is nobody.
    pub fn bonus(self) -> i32 {
        ((self.0 >> 32) as i32).max(i32::MIN / 4)
    }

    /// What a modifier adds to a rank. One that is not legal leaves nobody.
    pub fn step(modifier: i32, is_legal: bool) -> Self {
        if is_legal { Self(i64::from(modifier) << 32) } else { Self::NOBODY }
    }

    pub fn check(self) -> Option<Check> {
        let who = !(self.0 as u32) as usize;
        let (member, tactic) = (who & 0xFFFF, (who >> 16) % SLOTS);
        let check = Check { member, tactic, total: (self.0 >> 32) as i32, ..Check::default() };
        (self.0 > Self::NOBODY.0 / 2).then_some(check)
    }
}

impl Default for Rank {
    fn default() -> Self {
        Self::NOBODY
    }
}

impl Default for Standing {
    fn default() -> Self {
        Self { member: 0, tactic: NONE, is_opening: false, ante_on_win: 0 }
    }
}

impl Now {
    pub fn is_opening(&self) -> bool {
        self.standing.tactic == NONE
    }

    /// What the standing tactic wins if the speaker fails.
    pub fn stake(&self) -> i32 {
        (self.ante + self.standing.ante_on_win).max(0)
    }
}

impl Position {
    /// The speaker's edges that fit a check.
    pub fn usable_edges(&self, check: &Check) -> i32 {
        let member = &self.members[check.member];
        member.edges_against[self.now.standing.tactic]
            + member.edges[check.tactic]
            + self.sides[self.now.speaker].general_edges
    }

    pub fn gain_general_edges(&mut self, side: usize, edges: i32) {
        self.sides[side].general_edges += edges;
        self.sides[side].all_edges += edges;
    }

    pub fn standing_sides(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.sides.len()).filter(|side| !self.sides[*side].is_out)
    }
}
