//! Which slots the rest of play can still read. Positions that differ only in the others are one to the solver.

use crate::program::{Decision, LAPS, Op, Program, STEP};
use retort_engine::lanes::set_bits;
use retort_language::script::Expr;

pub(super) fn live(program: &Program) -> Vec<Vec<u16>> {
    let width = program.slots.len().div_ceil(64);
    let (mut live, mut now) = (vec![0_u64; program.ops.len() * width], vec![0; width]);
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for (at, op) in program.ops.iter().enumerate().rev() {
            now.fill(0);
            op.each_next(at, |next| now.iter_mut().zip(&live[next * width..]).for_each(|(now, later)| *now |= later));
            let mut written = |slot: usize| now[slot / 64] &= !(1 << (slot % 64));
            match op {
                Op::Set { slot, .. } => written(*slot),
                Op::Step { .. } => written(LAPS),
                Op::Roll(roll) => roll.readings.iter().for_each(|(_, slot)| written(*slot)),
                Op::Begin | Op::Branch { .. } | Op::Jump(_) | Op::Lap(_) | Op::Say(_) | Op::Choose(_) | Op::End(_) => {}
            }
            each_read(program, op, &mut |expr| expr.each_fact(&mut |slot| now[slot / 64] |= 1 << (slot % 64)));
            has_grown |= now != live[at * width..][..width];
            live[at * width..][..width].copy_from_slice(&now);
        }
    }
    let slots = |words: &[u64]| {
        let all = (0..).zip(words).flat_map(|(place, word)| set_bits(*word).map(move |bit| place * 64 + bit));
        all.filter(|slot| *slot != STEP).map(|slot| slot as u16).collect()
    };
    let by_op = program.ops.iter().zip(live.chunks(width));
    by_op.map(|(op, words)| if op.is_stop() { slots(words) } else { Vec::new() }).collect()
}

/// What is only said is not read: nobody listens to the solver.
fn each_read(program: &Program, op: &Op, read: &mut dyn FnMut(&Expr)) {
    match op {
        Op::Begin | Op::Jump(_) | Op::Say(_) => {}
        Op::Set { value: expr, .. } | Op::Branch { condition: expr, .. } => read(expr),
        Op::Lap(_) => read(&Expr::Fact(LAPS)),
        Op::Step { .. } => program.standings.iter().for_each(read),
        Op::Roll(roll) => read(&roll.which),
        Op::Choose(decision) => {
            // The second of two secret choices must be able to give the position before the first.
            for op in [op].into_iter().chain(decision.secret_from.map(|first| &program.ops[first])) {
                let Op::Choose(Decision { moves, script, .. }) = op else { continue };
                moves.iter().flat_map(|it| [&it.is_legal, &it.rating]).for_each(&mut *read);
                script.iter().flat_map(|line| &line.moves).for_each(|(_, condition)| read(condition));
            }
        }
        Op::End(ending) => program.standings.iter().chain([&ending.which]).for_each(read),
    }
}
