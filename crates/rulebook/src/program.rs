//! A rule file made into ops for one scenario: every side, member and fixed number is written in.
//!
//! A position is a place among the ops and a row of slots, which expressions read as their facts.

use retort_engine::game::{Grade, Outcome};
use retort_language::dice::{Falls, Pool, Reading};
use retort_language::error::Place;
use retort_language::script::{Expr, Type, Typed};
use std::sync::Arc;

/// The slot that counts steps, and the one that counts how often loops have gone round in this step.
pub const STEP: usize = 0;
pub const LAPS: usize = 1;

#[derive(Default)]
pub struct Program {
    pub ops: Vec<Op>,
    /// The line that each op comes from.
    pub places: Vec<Place>,
    /// An [`Op::Begin`] for each side that may open.
    pub starts: Vec<usize>,
    pub slots: Vec<Slot>,
    /// By op where play can stop, the slots that the rest of play may read, less [`STEP`].
    pub live: Vec<Vec<u16>>,
    /// The slots that hold the next move of a secret script, or 0 once it has run out.
    pub scripts: Vec<usize>,
    /// By side.
    pub standings: Vec<Expr>,
    pub max_standings: Vec<i32>,
    pub max_steps: i32,
    /// The rules or a policy look at the step's number.
    pub reads_step: bool,
    /// The names that a value of the type `Word` stands for.
    pub words: Vec<String>,
    pub counted: Vec<Counted>,
}

pub enum Op {
    /// Where play starts. It waits as a roll does, so that whoever is watching sees all that follows.
    Begin,
    Set {
        slot: usize,
        value: Expr,
    },
    /// Goes to `to` if the condition holds.
    Branch {
        condition: Expr,
        to: usize,
    },
    Jump(usize),
    /// Goes back to the top of a loop, unless that has been done too often.
    Lap(usize),
    /// Starts a step and passes over the next op, unless the steps have run out.
    Step {
        has_heading: bool,
    },
    Say(Vec<Piece>),
    Roll(Roll),
    Choose(Decision),
    End(Ending),
}

pub struct Slot {
    pub low: i32,
    pub high: i32,
    pub start: i32,
    pub of: Type,
    /// What it is called, if it is state that the players keep.
    pub state: Option<State>,
}

#[derive(Clone)]
pub struct State {
    /// `hp`, or `uses.bluff`.
    pub name: String,
    /// What the players call it, and whether they do without it.
    pub label: String,
    pub is_hidden: bool,
    /// It goes back to its start when a step begins.
    pub resets: bool,
    pub owner: Option<Who>,
    /// The words that it may hold, if it holds one.
    pub one_of: Vec<usize>,
}

/// A side, or one of its members.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Who {
    pub side: usize,
    pub member: Option<usize>,
}

/// Part of a sentence.
#[derive(Clone)]
pub enum Piece {
    Text(String),
    Value(Typed),
    /// The text at this place, counting from 1.
    OneOf(Expr, Vec<String>),
}

pub struct Roll {
    pub who: Option<Who>,
    /// Which of the pools is rolled.
    pub which: Expr,
    pub pools: Vec<Pool>,
    /// By pool.
    pub falls: Vec<Arc<Falls>>,
    /// What is read off the dice, and the slot that takes it.
    pub readings: Vec<(Reading, usize)>,
    /// For the story alone: what the dice are for, and what the line adds to their total.
    pub purpose: Vec<Piece>,
    pub modifier: Option<Expr>,
}

pub struct Decision {
    pub list: &'static str,
    pub who: Who,
    pub moves: Vec<Move>,
    /// If both sides choose at once, the op of the one that is asked first.
    pub secret_from: Option<usize>,
    /// The deciding side's policy. Its last line always gives a move.
    pub script: Vec<PolicyLine>,
    /// What `let`, loops and dice have named here.
    pub named: Vec<Named>,
    /// What a plan may ask about here. There is nothing unless a learner has the seat.
    pub facts: Vec<Fact>,
}

#[derive(Clone)]
pub struct Named {
    pub name: String,
    pub slot: usize,
    pub bounds: (i32, i32),
}

pub struct Fact {
    /// In a policy, and aloud.
    pub name: String,
    pub label: String,
    pub typed: Typed,
}

pub struct Move {
    pub name: String,
    /// What a policy calls it, or each move of a script; and the first of those without its thing.
    pub actions: Vec<String>,
    pub verb: String,
    /// Its rating, as it was written.
    pub rated_by: Option<String>,
    /// What `deny` may call it: its own name, and the key of a table that it is made with.
    pub deniable: Vec<String>,
    pub is_legal: Expr,
    /// `best` takes the highest.
    pub rating: Expr,
    pub counter: usize,
    pub to: usize,
}

pub struct PolicyLine {
    pub pick: Pick,
    /// The moves that it may mean, each with the line's condition as it reads for that move.
    pub moves: Vec<(usize, Expr)>,
    /// By move, if it picks at random and they are not all equally likely.
    pub weights: Vec<u32>,
    /// It picks among the legal moves that pass their conditions. Otherwise it picks first, and then tests that move's.
    pub is_filter: bool,
    /// Its place in the policy. The line that is taken when no other is has none.
    pub number: Option<usize>,
}

/// Which of its legal moves a line means.
#[derive(Clone, Copy, PartialEq)]
pub enum Pick {
    First,
    Best,
    Any,
}

pub struct Ending {
    pub outcome: Outcome,
    /// Which of the counters counts it, if it has any.
    pub which: Expr,
    pub counters: Vec<usize>,
}

pub enum Counted {
    Grade(Grade),
    Move {
        side: usize,
        list: &'static str,
        name: String,
    },
    /// The rules had no answer, so play stopped.
    Fault {
        cause: String,
        cure: &'static str,
        place: Place,
    },
}

impl Who {
    pub fn side(side: usize) -> Self {
        Self { side, member: None }
    }
}

impl Program {
    /// Each with its place among the ops.
    pub fn decisions(&self) -> impl Iterator<Item = (usize, &Decision)> + Clone {
        self.ops.iter().enumerate().filter_map(|(at, op)| if let Op::Choose(it) = op { Some((at, it)) } else { None })
    }
}

impl Op {
    pub fn is_stop(&self) -> bool {
        matches!(self, Self::Begin | Self::Roll(_) | Self::Choose(_) | Self::End(_))
    }

    /// The ops that can come after this one, which is at `at`.
    pub fn each_next(&self, at: usize, mut each: impl FnMut(usize)) {
        match self {
            Self::Begin | Self::Set { .. } | Self::Say(_) | Self::Roll(_) => each(at + 1),
            Self::Branch { to, .. } | Self::Lap(to) => [at + 1, *to].into_iter().for_each(each),
            Self::Jump(to) => each(*to),
            Self::Step { .. } => [at + 1, at + 2].into_iter().for_each(each),
            Self::Choose(decision) => decision.moves.iter().for_each(|it| each(it.to)),
            Self::End(_) => {}
        }
    }
}

impl Roll {
    #[inline]
    pub fn side(&self) -> usize {
        self.who.map_or(0, |who| who.side)
    }

    /// The slot that takes a reading, if any line reads it.
    pub fn slot_of(&self, reading: Reading) -> Option<usize> {
        self.readings.iter().find(|(its, _)| *its == reading).map(|(_, slot)| *slot)
    }
}

impl Piece {
    pub fn expr(&self) -> &Expr {
        match self {
            Self::Text(_) => &Expr::Constant(0),
            Self::Value(Typed { expr, .. }) | Self::OneOf(expr, _) => expr,
        }
    }

    /// Its words, if its expression comes to `value`.
    pub fn text(&self, value: i32, words: &[String]) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::OneOf(_, texts) => texts.get(value.max(1) as usize - 1).cloned().unwrap_or_default(),
            Self::Value(Typed { per, of: Type::Percent, .. }) => {
                format!("{:.0}%", f64::from(value) * 100.0 / *per as f64)
            }
            Self::Value(it) => shown(value, it.of, words),
        }
    }
}

pub fn shown(value: i32, of: Type, words: &[String]) -> String {
    match of {
        Type::Flag => if value == 0 { "no" } else { "yes" }.into(),
        Type::Word => words.get(value as usize).map_or_else(String::new, |word| word.replace('_', " ")),
        Type::Number | Type::Percent | Type::Either => value.to_string(),
    }
}

pub fn constant(value: impl TryInto<i64>) -> Expr {
    Expr::Constant(value.try_into().unwrap_or(i64::MAX))
}

/// Each thing once, in the order in which it first comes.
pub fn distinct<T: PartialEq>(things: impl Iterator<Item = T>) -> Vec<T> {
    things.fold(Vec::new(), |mut all, thing| {
        all.extend((!all.contains(&thing)).then_some(thing));
        all
    })
}
