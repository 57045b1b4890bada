//! Runs instructions on lanes, in order, each for the lanes that have come to it.
//!
//! A branch sets lanes aside to wait further on, and those that go back wait for the next sweep.

use super::{Fitted, Instruction, Operand, Operation};
use retort_engine::lanes::{Bits, Lanes, Mask, operate, vectorized};
use retort_language::parse::Operator;

/// Each instruction runs on so many sets of lanes. With one, most of the time goes in waiting for the last result.
pub const TILES: usize = 2;
/// A loop within a step goes round again at once while more than one lane in so many is in it.
const CROWD: u64 = 12;

/// The registers of every lane, and where in the code each lane is.
pub struct Sweep<V> {
    /// By register, then tile.
    pub registers: Vec<[V; TILES]>,
    /// By instruction, then tile.
    pub waiting: Vec<[Bits; TILES]>,
    /// The next instruction, and by tile the lanes that have come to it from the last.
    pub place: usize,
    pub now: [Bits; TILES],
}

impl Operand {
    #[inline(always)]
    pub fn in_tile<V: Lanes>(&self, simd: V::Simd, registers: &[[V; TILES]], tile: usize) -> V {
        registers[self.register as usize][tile] + V::splat(simd, self.offset)
    }
}

impl Operation {
    /// Puts the result in a register: in every lane, or only in `lanes`.
    #[inline(always)]
    fn set<V: Lanes>(&self, simd: V::Simd, registers: &mut [[V; TILES]], to: usize, lanes: Option<&[Bits; TILES]>) {
        /// Names each operand's value in one tile after another, and stores the result.
        macro_rules! each {
            ($($operand:ident),* => $result:expr) => {{
                let ($($operand,)*) = ($(*$operand,)*);
                for tile in 0..TILES {
                    let ($($operand,)*) = ($($operand.in_tile(simd, registers, tile),)*);
                    let (result, register) = ($result, &mut registers[to][tile]);
                    match lanes {
                        Some(lanes) => register.set_where(V::mask(simd, lanes[tile]), result),
                        None => *register = result,
                    }
                }
            }};
        }
        match self {
            Self::Copy(it) => each!(it => it),
            Self::Add(left, right) => each!(left, right => left + right),
            Self::Subtract(left, right) => each!(left, right => left - right),
            Self::Multiply(left, right) => each!(left, right => left.saturating_mul(right)),
            Self::Divide(it, by) => each!(it => operate(simd, it, Operator::Divide, V::splat(simd, *by))),
            Self::Min(left, right) => each!(left, right => left.min(right)),
            Self::Max(left, right) => each!(left, right => left.max(right)),
            Self::Lookup(index, table) => each!(index => index.look_up(table)),
            Self::LongLookup(index, [first, second]) => {
                let half = V::splat(simd, first.len() as i32);
                each!(index => V::select(half.above(index), index.look_up(first), (index - half).look_up(second)));
            }
            Self::IfEqual([left, right, yes, no]) => each!(left, right, yes, no => V::select(left.is(right), yes, no)),
            Self::IfGreater([left, right, yes, no]) => {
                each!(left, right, yes, no => V::select(left.above(right), yes, no))
            }
        }
    }
}

#[inline(always)]
fn any(tiles: &[Bits; TILES]) -> bool {
    tiles.iter().fold(false, |any, lanes| any | lanes.any())
}

/// Moves all of some lanes to join others.
#[inline(always)]
fn send(from: &mut [Bits; TILES], to: &mut [Bits; TILES]) {
    to.iter_mut().zip(std::mem::take(from)).for_each(|(to, from)| to.join(from));
}

impl<V: Lanes> Sweep<V> {
    /// Goes on towards `end` until an instruction needs more than registers, or sets a slot past the cap, and gives
    /// that one. It calls nothing, which lets the compiler keep its variables out of memory.
    ///
    /// It takes the code a stretch at a time, between jumps' targets, and skips those that no lane has come to.
    pub fn run<'a>(&mut self, simd: V::Simd, fitted: &'a Fitted, end: usize) -> Option<&'a Instruction> {
        vectorized!(simd, {
            let (mut place, mut now, registers) = (self.place, self.now, &mut self.registers[..]);
            let (instructions, slots, waiting) = (&fitted.code.instructions[..], fitted.slots, &mut self.waiting[..]);
            while place < end {
                send(&mut waiting[place], &mut now);
                let first = place;
                place = fitted.next_target[first];
                if !any(&now) {
                    continue;
                }
                let mut rest = instructions[first..place].iter();
                while let Some(instruction) = rest.next() {
                    match instruction {
                        Instruction::Set { to, value, may_pass_cap } => {
                            let to = *to as usize;
                            value.set(simd, registers, to, (to < slots).then_some(&now));
                            for tile in &registers[to] {
                                if *may_pass_cap && tile.is_beyond(fitted.cap) {
                                    return Some(instruction);
                                }
                            }
                        }
                        Instruction::Branch { test, is_so, to } => {
                            let mut goes_on = false;
                            for tile in 0..TILES {
                                let left = test.left.in_tile(simd, registers, tile);
                                let right = test.right.in_tile(simd, registers, tile);
                                let holds =
                                    if test.is_equality { left.is(right).bits() } else { left.above(right).bits() };
                                waiting[*to][tile].join(now[tile].split_off(holds, *is_so));
                                goes_on = goes_on || now[tile].any();
                            }
                            if !goes_on {
                                if *to <= first && fitted.steps_before[*to] == fitted.steps_before[place] {
                                    let going: u64 = waiting[*to].iter().map(|lanes| lanes.count()).sum();
                                    place = if going * CROWD > (TILES * V::LEN) as u64 { *to } else { place };
                                }
                                break;
                            }
                        }
                        Instruction::Jump(to) => send(&mut now, &mut waiting[*to]),
                        _ => {
                            (self.place, self.now) = (place - rest.len(), now);
                            return Some(instruction);
                        }
                    }
                }
            }
            None
        })
    }
}
