//! A checked match-up: everything about a duel that does not change while it is played, and where its statistics go.

use super::{Position, Rank};
use crate::read::{ByTactic, Duelist, Event, Policy, Reward, Rules, SLOTS, Tactics, TeamTurns};
use retort_engine::game::Outline;
use retort_house::Triggers;
use std::ops::Range;
use std::sync::Arc;

pub(crate) struct Duel {
    pub outline: Outline,
    pub rules: Rules,
    pub tactics: Tactics,
    /// The modifiers of `tactics.clashes`, ready to add to a rank.
    pub steps: Box<ByTactic<ByTactic<Rank>>>,
    pub sides: Vec<Side>,
    pub members: Vec<Member>,
    /// The sides that open, in turn from duel to duel.
    pub openers: Vec<usize>,
    /// Before the audience is worked and anyone has been asked to open.
    pub start: Position,
    /// See `find_ante_headroom`.
    pub ante_headroom: Option<i32>,
    /// Each side holds its own.
    pub triggers: Triggers<Event, Only>,
    /// Triggers could make an exchange endless, so its rolls are counted.
    pub can_stall: bool,
}

/// Which of a side's checks a trigger is for.
#[derive(Clone)]
pub(crate) enum Only {
    Anyone,
    Tactic(usize),
    Members(Range<usize>),
}

pub(crate) struct Side {
    pub start: i32,
    /// Its places in `Duel::members`.
    pub members: Range<usize>,
    pub is_team: bool,
    /// The tactics that any member has, and for each tactic the members who have it.
    pub tactics: Vec<usize>,
    pub speakers: ByTactic<Vec<usize>>,
    /// `tactics` again, a bit for each.
    pub tactic_bits: u64,
    pub policy: Policy,
    /// Its best bonus at the start, which the network measures totals from.
    pub usual: i32,
    pub may_concede: bool,
    pub may_reroll: bool,
    pub may_boost: bool,
    pub roleplay: f64,
    pub reward: Reward,
    pub preparation: Preparation,
    /// For the worksheet: how `start` was reached, its tier in words with the edges that it gives, and its `bonus`.
    pub start_in_words: String,
    pub advantage: (String, i32),
    pub bonus: i32,
}

pub(crate) struct Attempt {
    pub who: String,
    pub bonus: i32,
    pub is_seeding: bool,
}

/// How one side works the audience.
pub(crate) struct Preparation {
    /// Every assessment, and then the seeders, the best first.
    pub attempts: Vec<Attempt>,
    /// The biases, the one that it would most like to seed first, each with the members who would get an edge, in turn.
    pub wishes: Vec<(usize, Vec<usize>)>,
    /// A bit for each tactic whose bias it knows from the start, and for each that it has seeded already.
    pub known: u16,
    pub seeded: u16,
}

#[derive(Clone, Default)]
pub(crate) struct Member {
    pub key: String,
    pub name: String,
    /// Which copy of a member with `count` she is, from 1.
    pub copy: i32,
    pub tactics: Vec<usize>,
    /// A bit for each tactic for which she has such edges, or can come to.
    pub edges_may_change: u16,
    pub edges_against_may_change: u16,
    /// What was written of her.
    pub duelist: Arc<Duelist>,
}

impl Duel {
    pub fn is_multidirectional(&self) -> bool {
        self.sides.len() > 2
    }

    /// Whether a side's members must all speak before any does again.
    pub fn takes_turns(&self, side: usize) -> bool {
        self.rules.team_turns == TeamTurns::Everyone && self.sides[side].is_team
    }

    pub fn name(&self, side: usize) -> &str {
        &self.outline.sides[side].name
    }

    /// A side's members, with only the first of each set of copies, and a name for the set.
    pub fn duelists(&self, side: usize) -> impl Iterator<Item = (usize, String)> {
        self.sides[side].members.clone().filter(|member| self.members[*member].copy == 1).map(|first| {
            let (name, copies) = (&self.members[first].duelist.name, self.copies_of(first));
            (first, if copies > 1 { format!("{name} (each of {copies})") } else { name.clone() })
        })
    }

    /// Where a side's duelist is written in the scenario.
    pub fn path_of<'a>(&'a self, side: usize, duelist: &'a Duelist) -> Vec<&'a str> {
        let path = ["sides", &self.outline.sides[side].key, "members", &duelist.key];
        path[..if self.sides[side].is_team { 4 } else { 2 }].to_vec()
    }

    pub fn copies_of(&self, first: usize) -> usize {
        1 + self.members[first + 1..].iter().take_while(|member| member.copy > 1).count()
    }

    pub fn can_boost(&self, side: usize, tactic: usize) -> bool {
        self.sides[side].may_boost && self.tactics.rules[tactic].boost.is_some()
    }

    pub fn counter(&self, member: usize, counter: MemberCounter) -> usize {
        self.sides.len() * PER_SIDE + member * PER_MEMBER + counter as usize
    }
}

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
