//! Lets temporaries share registers, so that a position is quick to copy and the lanes' registers stay in the cache.

use super::Instruction;

/// Renumbers the temporaries, which are from `first` up to `end` and each set once. Gives the count of all registers.
///
/// This is a linear scan: a register is free again after the last instruction that reads it.
pub(super) fn allocate(instructions: &mut [Instruction], first: u32, end: u32) -> usize {
    let mut last_read = vec![0; end as usize];
    for (place, instruction) in instructions.iter_mut().enumerate() {
        instruction.operands().into_iter().for_each(|operand| last_read[operand.register as usize] = place);
    }
    let (mut renumbered, mut free, mut count) = (Vec::from_iter(0..end), Vec::new(), first);
    for (place, instruction) in instructions.iter_mut().enumerate() {
        for operand in instruction.operands().into_iter().filter(|operand| operand.register >= first) {
            let old = operand.register as usize;
            operand.register = renumbered[old];
            if last_read[old] == place && !free.contains(&operand.register) {
                free.push(operand.register);
            }
        }
        if let Instruction::Set { to, .. } | Instruction::Draw { to, .. } = instruction
            && *to >= first
        {
            let old = *to as usize;
            *to = free.pop().unwrap_or(count);
            (renumbered[old], count) = (*to, count.max(*to + 1));
            free.extend((last_read[old] <= place).then_some(*to));
        }
    }
    count as usize
}
