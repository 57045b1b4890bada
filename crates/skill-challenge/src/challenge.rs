//! One challenge, checked and ready to play; the names that its policy may use; and how far it has got.

use retort_engine::game::Outline;
use retort_house::HouseDice;
use retort_language::keys::Name;
use retort_language::script::{Kind, Line, facts};

pub(crate) const UNLIMITED: i32 = i32::MAX;

facts! {
    Check = "check": Kind::Number,
    Me = "me": Kind::Word,
    Successes = "successes": Kind::Number,
    Failures = "failures": Kind::Number,
    SuccessesLeft = "successes_left": Kind::Number,
    FailuresLeft = "failures_left": Kind::Number,
    UsesLeft = "uses_left": Kind::Number,
    Chance = "chance": Kind::Chance { per: 20 },
}

pub(crate) struct Challenge {
    pub outline: Outline,
    pub dice: HouseDice,
    pub successes: i32,
    pub failures: i32,
    /// In alphabetical order.
    pub skills: Vec<Skill>,
    pub has_limits: bool,
    pub members: Vec<Member>,
    pub lines: Vec<Line<Action>>,
}

pub(crate) struct Skill {
    pub name: Name,
    pub dc: i32,
    pub limit: i32,
}

#[derive(Clone)]
pub(crate) struct Member {
    pub name: String,
    /// Her key's place among the words of conditions.
    pub word: i32,
    /// By skill, if she may use it.
    pub modifiers: Vec<Option<i32>>,
    /// By skill, the least roll that succeeds, or one past the highest.
    pub needed: Vec<i32>,
    /// Her skills, the likeliest first.
    pub ranked: Vec<usize>,
}

pub(crate) enum Action {
    Best,
    Any,
    Skill(usize),
}

pub(crate) struct Position {
    pub now: Now,
    /// By skill, the successes that it can still give. It is empty if no skill has a limit.
    pub uses_left: Vec<i32>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Now {
    pub checks: i32,
    pub successes: i32,
    pub member: usize,
    /// The skill that she has chosen and not yet rolled.
    pub skill: Option<usize>,
}

impl Clone for Position {
    fn clone(&self) -> Self {
        Self { now: self.now, uses_left: self.uses_left.clone() }
    }

    fn clone_from(&mut self, other: &Self) {
        self.now = other.now;
        if !other.uses_left.is_empty() {
            self.uses_left.clone_from(&other.uses_left);
        }
    }
}

impl Position {
    pub fn uses_left(&self, skill: usize) -> i32 {
        self.uses_left.get(skill).copied().unwrap_or(UNLIMITED)
    }
}
