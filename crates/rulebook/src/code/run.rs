//! Runs instructions on one position's registers.

use super::values::Builder;
use super::{Code, Instruction, Operand, Operation};
use crate::program::Slot;
use retort_language::script::Expr;
use std::cell::Cell;
use std::hint::select_unpredictable;

impl Operand {
    pub fn of(self, registers: &[i32]) -> i32 {
        registers[self.register as usize].wrapping_add(self.offset)
    }
}

impl Operation {
    /// Both arms of a choice are worked out, and the one that is not taken may wrap or miss its table.
    #[inline(always)]
    fn of(&self, registers: &[i32]) -> i32 {
        let get = |operand: &Operand| operand.of(registers);
        let entry = |table: &[i8], index| table[get(index) as usize % table.len()].into();
        match self {
            Self::Copy(it) => get(it),
            Self::Add(left, right) => get(left).wrapping_add(get(right)),
            Self::Subtract(left, right) => get(left).wrapping_sub(get(right)),
            Self::Multiply(left, right) => get(left).wrapping_mul(get(right)),
            Self::Divide(it, by) => get(it).div_euclid(*by),
            Self::Min(left, right) => get(left).min(get(right)),
            Self::Max(left, right) => get(left).max(get(right)),
            Self::Lookup(index, table) => entry(table, index),
            Self::LongLookup(index, table) => entry(table.as_flattened(), index),
            Self::IfEqual([left, right, yes, no]) => select_unpredictable(get(left) == get(right), get(yes), get(no)),
            Self::IfGreater([left, right, yes, no]) => select_unpredictable(get(left) > get(right), get(yes), get(no)),
        }
    }
}

impl Code {
    /// Runs from `place` until an instruction needs more than registers, gives that, and leaves `place` after it.
    /// `changed` is given each register that is set, with its old value and its new.
    #[inline(always)]
    pub fn run(
        &self,
        place: &mut usize,
        registers: &mut [i32],
        mut changed: impl FnMut(usize, i32, i32),
    ) -> &Instruction {
        let instructions = &self.instructions[..];
        loop {
            let instruction = &instructions[*place];
            *place += 1;
            match instruction {
                Instruction::Set { to, value, .. } => {
                    let value = value.of(registers);
                    changed(*to as usize, std::mem::replace(&mut registers[*to as usize], value), value);
                }
                Instruction::Branch { test, is_so, to } => {
                    if test.holds(test.left.of(registers), test.right.of(registers)) == *is_so {
                        *place = *to;
                    }
                }
                Instruction::Jump(to) => *place = *to,
                _ => return instruction,
            }
        }
    }

    /// Lends a copy of a position's registers, for code that must leave the position alone. It allocates once a thread.
    pub fn on_copy<T>(&self, registers: &[i32], work: impl FnOnce(&mut [i32]) -> T) -> T {
        thread_local!(static SCRATCH: Cell<Vec<i32>> = const { Cell::new(Vec::new()) });
        let mut copy = SCRATCH.take();
        copy.resize(copy.len().max(registers.len()).max(self.registers), 0);
        copy[..registers.len()].copy_from_slice(registers);
        let result = work(&mut copy);
        SCRATCH.set(copy);
        result
    }
}

/// Some expressions over a program's slots, lowered together so that they share their common parts.
pub struct Formulas(Code);

impl Formulas {
    pub fn new<'a>(slots: &[Slot], exprs: impl IntoIterator<Item = &'a Expr>) -> Self {
        let mut builder = Builder::new(slots, i32::MAX);
        let results = exprs.into_iter().map(|expr| builder.value(expr)).collect();
        builder.instructions.push(Instruction::Results(results));
        Self(builder.finish(Vec::new()))
    }

    /// Hands over the place and the value of each, on a position's registers.
    #[inline]
    pub fn each(&self, registers: &[i32], mut each: impl FnMut(usize, i32)) {
        let mut give = |last: &Instruction, registers: &[i32]| {
            let Instruction::Results(results) = last else { unreachable!("formulas stop only at their results") };
            results.iter().enumerate().for_each(|(place, result)| each(place, result.of(registers)));
        };
        match &self.0.instructions[..] {
            [only] => give(only, registers),
            _ => self.0.on_copy(registers, |copy| give(self.0.run(&mut 0, copy, |_, _, _| ()), copy)),
        }
    }
}
