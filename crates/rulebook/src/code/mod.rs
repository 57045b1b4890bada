//! A program lowered to flat instructions over registers, which run both on one position and on vector lanes.
//!
//! The registers are the program's slots, then one that is always 0, then temporaries. No temporary is read across a
//! stop, so the slots are all that a position needs; nor across a loop's ends, where lanes part company.

mod decisions;
mod fitted;
mod flow;
mod registers;
mod run;
mod sweep;
mod values;

pub use fitted::Fitted;
pub use run::Formulas;
pub use sweep::{Sweep, TILES};

use retort_engine::lanes::Lookup;

pub struct Code {
    pub instructions: Vec<Instruction>,
    /// By op of the program, its first instruction.
    pub entries: Vec<usize>,
    pub registers: usize,
    /// The greatest size of any operand or result.
    pub widest: i64,
}

/// A register plus a number, which makes constants and adding them free.
///
/// The sum is always the value of some part of an expression, so [`Code::widest`] bounds it. Sums on the way to it
/// may wrap.
#[derive(Clone, Copy, PartialEq)]
pub struct Operand {
    pub register: u32,
    pub offset: i32,
}

/// `at` is an op of the program, and `to` a register or an instruction.
pub enum Instruction {
    Set {
        to: u32,
        value: Operation,
        may_pass_cap: bool,
    },
    /// Goes to `to` if the test comes out as `is_so`.
    Branch {
        test: Test,
        is_so: bool,
        to: usize,
    },
    Jump(usize),
    /// Play waits at this op. What follows is the op's own work: its roll, or its side's script.
    Stop(usize),
    Say(usize),
    StepEnded {
        standings: Box<[Operand]>,
        has_heading: bool,
    },
    Roll {
        at: usize,
        which: Operand,
    },
    /// One of 1 to `count`, by the side's luck. If `count` is 0, nothing is drawn and so is the result.
    Draw {
        to: u32,
        side: usize,
        count: Operand,
        /// For a mix, the running totals of its weights. The solver follows one draw for each.
        totals: Box<[Operand]>,
    },
    /// The script takes the move `chosen`, which is one of `among`.
    Decide {
        at: usize,
        line: Option<usize>,
        chosen: Operand,
        among: Box<[usize]>,
    },
    End {
        at: usize,
        standings: Box<[Operand]>,
        which: Operand,
    },
    /// The end of some [`Formulas`].
    Results(Box<[Operand]>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operation {
    Copy(Operand),
    Add(Operand, Operand),
    Subtract(Operand, Operand),
    Multiply(Operand, Operand),
    /// By a positive number, rounding down.
    Divide(Operand, i32),
    Min(Operand, Operand),
    Max(Operand, Operand),
    /// An entry of a table, counting from 0.
    Lookup(Operand, Lookup),
    LongLookup(Operand, [Lookup; 2]),
    /// The third if the first equals the second, and otherwise the fourth.
    IfEqual([Operand; 4]),
    IfGreater([Operand; 4]),
}

pub struct Test {
    /// Otherwise it asks whether `left` is greater.
    pub is_equality: bool,
    pub left: Operand,
    pub right: Operand,
}

impl Test {
    fn holds(&self, left: i32, right: i32) -> bool {
        if self.is_equality { left == right } else { left > right }
    }
}

impl Operation {
    fn operands(&mut self) -> Vec<&mut Operand> {
        match self {
            Self::Copy(it) | Self::Divide(it, _) | Self::Lookup(it, _) | Self::LongLookup(it, _) => vec![it],
            Self::Add(left, right)
            | Self::Subtract(left, right)
            | Self::Multiply(left, right)
            | Self::Min(left, right)
            | Self::Max(left, right) => vec![left, right],
            Self::IfEqual(all) | Self::IfGreater(all) => all.iter_mut().collect(),
        }
    }
}

impl Instruction {
    fn operands(&mut self) -> Vec<&mut Operand> {
        match self {
            Self::Jump(_) | Self::Stop(_) | Self::Say(_) => Vec::new(),
            Self::Set { value, .. } => value.operands(),
            Self::Branch { test, .. } => vec![&mut test.left, &mut test.right],
            Self::Roll { which: it, .. } | Self::Decide { chosen: it, .. } => vec![it],
            Self::Draw { count, totals, .. } => totals.iter_mut().chain([count]).collect(),
            Self::StepEnded { standings: all, .. } | Self::Results(all) => all.iter_mut().collect(),
            Self::End { standings, which, .. } => standings.iter_mut().chain([which]).collect(),
        }
    }
}
