//! Plays many contests at once, one in each lane. Before each sweep, the lanes that have ended start afresh.

use super::Scene;
use crate::code::{Fitted, Instruction, Operand, Sweep, TILES};
use crate::program::{Op, Roll, STEP, distinct};
use retort_engine::block::Block;
use retort_engine::dice::Stream;
use retort_engine::game::Watcher;
use retort_engine::kernel::{Kernel, LaneDice, Record};
use retort_engine::lanes::{Lanes, MAX_LANES, Mask, vectorized};
use std::sync::atomic::Ordering::Relaxed;

impl Kernel for Scene {
    const CAN_BE_NARROW: bool = true;
    const IS_INTERPRETED: bool = true;

    fn play<V: Lanes>(&self, simd: V::Simd, block: &mut Block) -> bool {
        let fitted =
            self.fittings[usize::from(V::MAX > i8::MAX.into())].get_or_init(|| Fitted::fit(&self.program, V::MAX));
        let Some(fitted) = fitted.as_ref().filter(|it| !it.is_outgrown.load(Relaxed)) else { return false };
        let mut contests = Contests::<V>::new(self, fitted, simd, block);
        let fits = (0..self.program.starts.len()).all(|start| contests.play(start, block));
        if fits {
            contests.record.finish(block);
        } else {
            fitted.is_outgrown.store(true, Relaxed);
        }
        fits
    }
}

/// The contests that are being played together.
struct Contests<'a, V: Lanes> {
    scene: &'a Scene,
    fitted: &'a Fitted,
    simd: V::Simd,
    sweep: Sweep<V>,
    /// By tile, the lanes that have no contest, and the dice of those that have.
    free: [V::Mask; TILES],
    dice: [LaneDice; TILES],
    record: Record<V>,
    /// The step and the standings that were last counted.
    step: V,
    standings: Vec<V>,
}

impl<'a, V: Lanes> Contests<'a, V> {
    fn new(scene: &'a Scene, fitted: &'a Fitted, simd: V::Simd, block: &Block) -> Self {
        let streams = distinct(fitted.code.instructions.iter().filter_map(|instruction| match instruction {
            Instruction::Draw { side, .. } => Some(Stream::luck(*side)),
            Instruction::Roll { at, .. } => Some(Stream::of(scene.roll_at(*at).side())),
            _ => None,
        }));
        let zero = V::splat(simd, 0);
        let registers = vec![[zero; TILES]; fitted.code.registers];
        let waiting = vec![Default::default(); fitted.code.instructions.len()];
        Self {
            sweep: Sweep { registers, waiting, place: 0, now: Default::default() },
            free: [!V::nowhere(simd); TILES],
            dice: std::array::from_fn(|_| LaneDice::new(block, streams.clone())),
            record: Record::new(simd, &scene.program.max_standings, block),
            step: zero,
            standings: vec![zero; scene.program.standings.len()],
            scene,
            fitted,
            simd,
        }
    }

    /// Plays the block's contests that start in one way. It is false if a slot passes the cap.
    fn play(&mut self, start: usize, block: &mut Block) -> bool {
        let (program, code) = (&self.scene.program, &self.fitted.code);
        let (starts, begin) = (program.starts.len() as u64, program.starts[start]);
        let mut duel = block.duels.start + (start as u64 + starts - block.duels.start % starts) % starts;
        let end = program.starts.get(start + 1).map_or(code.instructions.len(), |next| code.entries[*next]);
        while (0..TILES).filter(|tile| self.seat(*tile, begin, &mut duel)).count() > 0 {
            self.sweep.place = code.entries[begin];
            while let Some(instruction) = self.sweep.run(self.simd, self.fitted, end) {
                if let Instruction::Set { .. } = instruction {
                    return false;
                }
                (0..TILES).for_each(|tile| self.carry_out(instruction, tile, block));
            }
        }
        true
    }

    /// Starts contests in a tile's free lanes, from `duel` on. It is false if the tile then has none.
    fn seat(&mut self, tile: usize, begin: usize, duel: &mut u64) -> bool {
        vectorized!(self.simd, {
            let program = &self.scene.program;
            let seated = self.dice[tile].seat::<V>(self.simd, &self.free[tile], duel, program.starts.len() as u64);
            for slot in program.live[begin].iter().map(|slot| usize::from(*slot)).chain([STEP]) {
                self.sweep.registers[slot][tile].set_where(seated, V::splat(self.simd, program.slots[slot].start));
            }
            (self.sweep.now[tile], self.free[tile]) = (seated.bits(), self.free[tile] & !seated);
            (!self.free[tile]).any()
        })
    }

    #[inline(always)]
    fn value(&self, operand: &Operand, tile: usize) -> V {
        operand.in_tile(self.simd, &self.sweep.registers, tile)
    }

    /// Does an instruction that needs dice or the tally, for the lanes of one tile that have come to it.
    fn carry_out(&mut self, instruction: &Instruction, tile: usize, block: &mut Block) {
        vectorized!(self.simd, {
            let (simd, lanes) = (self.simd, V::mask(self.simd, self.sweep.now[tile]));
            match instruction {
                _ if !self.sweep.now[tile].any() => {}
                Instruction::StepEnded { standings, .. } => self.end_step(standings, tile, block),
                Instruction::Roll { at, which } => self.roll(self.scene.roll_at(*at), which, tile, lanes),
                Instruction::Draw { to, side, count, .. } => {
                    let count = self.value(count, tile).only_where(lanes);
                    self.sweep.registers[*to as usize][tile] = self.dice[tile][Stream::luck(*side)].roll(simd, &count);
                }
                Instruction::Decide { at, line, chosen, among } => {
                    self.decide(*at, *line, self.value(chosen, tile), among, tile, block);
                }
                Instruction::End { at, standings, which } => {
                    self.end_step(standings, tile, block);
                    self.end(*at, self.value(which, tile), tile, block);
                    self.free[tile] = self.free[tile] | lanes;
                }
                _ => unreachable!("a sweep does the rest"),
            }
        })
    }

    #[inline(always)]
    fn roll(&mut self, roll: &Roll, which: &Operand, tile: usize, lanes: V::Mask) {
        let (which, dice) = (self.value(which, tile), &mut self.dice[tile][Stream::of(roll.side())]);
        let registers = &mut self.sweep.registers;
        if let ([falls], [(_, slot)]) = (&roll.falls[..], &roll.readings[..]) {
            return registers[*slot][tile].set_where(lanes, dice.fall::<V>(self.simd, falls, &{ lanes }));
        }
        lanes.for_each(|lane| {
            let falls = &roll.falls[which.get(lane) as usize];
            let row = falls.row(falls.row_of(dice.word_in(lane)));
            roll.readings.iter().zip(row).for_each(|((_, slot), value)| registers[*slot][tile].set(lane, *value));
        });
    }

    /// Counts the moves that a line has chosen, and sends each lane to wait at its own.
    #[inline(always)]
    fn decide(&mut self, at: usize, line: Option<usize>, chosen: V, among: &[usize], tile: usize, block: &mut Block) {
        let Op::Choose(decision) = &self.scene.program.ops[at] else { unreachable!("scripts are of decisions") };
        let mut lanes = std::mem::take(&mut self.sweep.now[tile]);
        if let Some(number) = line {
            block.tally.line_fired_often(decision.who.side, number, lanes.count());
        }
        for place in among {
            let taken = lanes.split_off(chosen.is(V::splat(self.simd, *place as i32)).bits(), true);
            block.tally.count(decision.moves[*place].counter, taken.count());
            self.sweep.waiting[self.fitted.code.entries[decision.moves[*place].to]][tile].join(taken);
        }
    }

    #[inline(always)]
    fn end_step(&mut self, standings: &[Operand], tile: usize, block: &mut Block) {
        for (side, standing) in standings.iter().enumerate() {
            self.standings[side] = self.value(standing, tile);
        }
        self.step = self.sweep.registers[STEP][tile];
        self.record.steps_ended(V::mask(self.simd, self.sweep.now[tile]), &self.step, &self.standings, block);
    }

    /// Their last steps must have been counted.
    #[inline(always)]
    fn end(&mut self, at: usize, which: V, tile: usize, block: &mut Block) {
        let Op::End(ending) = &self.scene.program.ops[at] else { unreachable!("play ends at an ending") };
        let lanes = V::mask(self.simd, std::mem::take(&mut self.sweep.now[tile]));
        self.record.ended((lanes, &self.dice[tile].places), &self.step, &self.standings, block, |_| ending.outcome);
        if !ending.counters.is_empty() && !block.is_light {
            let which = which.numbers();
            lanes.for_each(|lane| block.tally.count(ending.counters[which[lane % MAX_LANES] as usize], 1));
        }
    }
}

impl Scene {
    fn roll_at(&self, at: usize) -> &Roll {
        let Op::Roll(roll) = &self.program.ops[at] else { unreachable!("dice are rolled only at a roll") };
        roll
    }
}
