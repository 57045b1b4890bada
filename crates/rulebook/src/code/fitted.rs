//! A program's code, fitted to lanes of one width.
//!
//! Declared bounds are seldom reached: few contests last 1,000 steps. So the code is made for slots that stay within a
//! cap, the largest at which every number fits a lane, and lanes watch for a slot that passes it.

use super::{Code, Instruction};
use crate::program::{Op, Program};
use std::sync::atomic::AtomicBool;

/// Under this, a cap would be passed too often.
const MIN_CAP: i32 = 15;

pub struct Fitted {
    pub code: Code,
    pub(super) slots: usize,
    pub(super) cap: i32,
    /// A slot has passed the cap, so later blocks do not try it.
    pub is_outgrown: AtomicBool,
    /// By instruction, the first after it where lanes may be waiting.
    pub(super) next_target: Vec<usize>,
    /// By instruction, how many before it end a step.
    pub(super) steps_before: Vec<usize>,
}

impl Fitted {
    /// The code for lanes that hold numbers up to `max`, if there is one.
    pub fn fit(program: &Program, max: i32) -> Option<Self> {
        // Lanes watch only what instructions set, so the starts and the dice must be within the cap.
        let size = |slot: usize| program.slots[slot].low.abs().max(program.slots[slot].high.abs());
        let rolled = program.ops.iter().flat_map(|op| if let Op::Roll(roll) = op { &roll.readings[..] } else { &[] });
        let starts = program.slots.iter().map(|slot| slot.start.abs());
        let least = rolled.map(|(_, slot)| size(*slot)).chain(starts).fold(MIN_CAP, i32::max);
        let fitted = |cap| Some((Code::new(program, Some(cap)), cap)).filter(|(code, _)| code.widest <= max.into());
        let caps = std::iter::successors(Some(max - 1), |cap| Some(cap - cap / if *cap > 127 { 2 } else { 6 }));
        caps.take_while(|cap| *cap >= least).find_map(fitted).map(|(code, cap)| Self::new(program, code, cap))
    }

    fn new(program: &Program, code: Code, cap: i32) -> Self {
        let count = code.instructions.len();
        let (mut is_target, mut steps_before) = (vec![false; count], vec![0]);
        for (place, instruction) in code.instructions.iter().enumerate() {
            if let Instruction::Branch { to, .. } | Instruction::Jump(to) = instruction {
                is_target[*to] = true;
            } else if let Instruction::Decide { at, .. } = instruction {
                program.ops[*at].each_next(*at, |next| is_target[code.entries[next]] = true);
            }
            steps_before.push(steps_before[place] + usize::from(matches!(instruction, Instruction::StepEnded { .. })));
        }
        program.starts.iter().for_each(|start| is_target[code.entries[*start]] = true);
        let mut next_target = vec![count; count];
        for place in (1..count).rev() {
            next_target[place - 1] = if is_target[place] { place } else { next_target[place] };
        }
        Self { code, slots: program.slots.len(), cap, is_outgrown: AtomicBool::new(false), next_target, steps_before }
    }
}
