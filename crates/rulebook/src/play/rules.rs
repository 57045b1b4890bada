//! Plays one position at a time. Sampling, replays and the solver share this.

use super::{Position, Scene};
use crate::code::{Instruction, Operand};
use crate::program::{Decision, Op, Roll, STEP};
use retort_engine::block::{Block, Fast, OnLanes};
use retort_engine::dice::{Dice, Stream};
use retort_engine::game::{Game, Next, Outline, Watcher};
use retort_engine::kernel;
use retort_language::script::Expr;

impl Position {
    /// The slow way, for what is seldom asked. The compiler has seen that no value outgrows 32 bits.
    pub(super) fn value(&self, expr: &Expr) -> i32 {
        expr.value(&|slot| self.slots[slot]) as i32
    }

    pub(super) fn holds(&self, condition: &Expr) -> bool {
        self.value(condition) != 0
    }

    /// Takes what is read off the dice, and goes on to the next instruction.
    pub(super) fn take(&mut self, roll: &Roll, row: &[i32]) {
        roll.readings.iter().zip(row).for_each(|((_, slot), value)| self.slots[*slot] = *value);
        self.at += 1;
    }
}

impl Scene {
    pub(super) fn op(&self, position: &Position) -> &Op {
        &self.program.ops[position.at]
    }

    pub(super) fn decision(&self, position: &Position) -> &Decision {
        let Op::Choose(decision) = self.op(position) else { unreachable!("moves are asked for only at a decision") };
        decision
    }

    /// The counter that counts the position, if it is an end that has one.
    #[inline]
    pub(super) fn counter(&self, position: &Position) -> Option<usize> {
        let Op::End(ending) = self.op(position) else { return None };
        ending.counters.get(position.value(&ending.which) as usize).copied()
    }

    /// Plays on to the next decision, roll or end, and says about how many instructions that took.
    #[inline(always)]
    pub(super) fn settle(&self, position: &mut Position, watcher: &mut impl Watcher) -> usize {
        let (mut place, mut taken) = (self.code.entries[position.at], 1);
        loop {
            let stop = self.code.run(&mut place, &mut position.slots, |register, old, new| {
                taken += 1;
                let is_slot = register < self.program.slots.len();
                watcher.tell(|| if is_slot { self.describe_change(register, old, new) } else { String::new() });
            });
            let (step, get) = (position.slots[STEP], |operand: &Operand| operand.of(&position.slots));
            match stop {
                Instruction::Stop(at) => {
                    position.at = *at;
                    return taken;
                }
                Instruction::StepEnded { standings, has_heading } => {
                    watcher.step_ended(step as usize, standings.iter().map(get));
                    watcher.tell(|| if *has_heading { self.heading(step + 1) } else { String::new() });
                }
                Instruction::Say(at) => {
                    if let Op::Say(pieces) = &self.program.ops[*at] {
                        watcher.tell(|| format!("  {}", self.in_words(position, pieces)));
                    }
                }
                Instruction::End { at, standings, which } => {
                    watcher.step_ended(step as usize, standings.iter().map(get));
                    if let Op::End(ending) = &self.program.ops[*at]
                        && let Some(&counter) = ending.counters.get(get(which) as usize)
                    {
                        watcher.count(counter, 1);
                        watcher.tell(|| self.describe_ending(counter));
                    }
                    position.at = *at;
                    return taken;
                }
                _ => unreachable!("rolls and scripts come after a stop"),
            }
        }
    }

    /// Rolls the dice that the position is waiting for, and goes on to the next op.
    #[inline(always)]
    fn roll_dice(&self, position: &mut Position, roll: &Roll, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        let mut which = 0;
        if roll.pools.len() > 1
            && let Instruction::Roll { which: it, .. } =
                self.code.run(&mut (self.code.entries[position.at] + 1), &mut position.slots, |_, _, _| ())
        {
            which = it.of(&position.slots) as usize;
        }
        let (pool, falls, stream) = (&roll.pools[which], &roll.falls[which], Stream::of(roll.side()));
        if let Some(row) = dice.fall(stream, falls) {
            watcher.tell(|| match falls.row(row) {
                [value] if dice.is_real() => self.describe_reading(position, roll, pool, *value),
                row => self.describe_fall(position, roll, pool, row),
            });
            position.take(roll, falls.row(row));
        } else {
            let rolls = pool.roll(&mut |_| dice.die_marked(stream, &pool.faces));
            watcher.tell(|| self.describe_roll(position, roll, pool, &rolls));
            position.take(roll, &Vec::from_iter(roll.readings.iter().map(|(reading, _)| pool.read(&rolls, *reading))));
        }
    }

    /// Runs the script of the decision at `at`, which changes only temporaries.
    #[inline(always)]
    fn follow_script(
        &self,
        (at, side): (usize, usize),
        registers: &mut [i32],
        dice: &mut impl Dice,
        watcher: &mut impl Watcher,
    ) -> usize {
        let mut place = self.code.entries[at] + 1;
        loop {
            match self.code.run(&mut place, registers, |_, _, _| ()) {
                Instruction::Draw { to, count, totals, .. } if !totals.is_empty() && count.of(registers) > 0 => {
                    let totals = Vec::from_iter(totals.iter().map(|total| total.of(registers) as u32));
                    registers[*to as usize] = totals[dice.pick_weighted(side, &totals)] as i32;
                }
                Instruction::Draw { to, count, .. } => {
                    let count = count.of(registers) as usize;
                    registers[*to as usize] = if count > 0 { dice.pick(side, count) as i32 + 1 } else { 0 };
                }
                Instruction::Decide { line, chosen, .. } => {
                    line.inspect(|number| watcher.line_fired(side, *number));
                    return chosen.of(registers) as usize;
                }
                _ => unreachable!("a script only draws and decides"),
            }
        }
    }

    /// Goes to the first op of a move.
    #[inline(always)]
    fn begin_move(&self, position: &mut Position, chosen: usize, watcher: &mut impl Watcher) {
        watcher.tell(|| self.describe_move(position, chosen));
        let chosen = &self.decision(position).moves[chosen];
        watcher.count(chosen.counter, 1);
        position.at = chosen.to;
    }
}

impl Fast for Scene {
    fn play_on_lanes(&self, block: &mut Block) -> OnLanes {
        kernel::play(self, block)
    }

    /// Plays by script to the end.
    #[inline(never)]
    fn play_on(&self, position: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        loop {
            match self.op(position) {
                Op::End(_) => return,
                Op::Roll(roll) => self.roll_dice(position, roll, dice, watcher),
                Op::Choose(Decision { who, .. }) => {
                    let chosen = self.follow_script((position.at, who.side), &mut position.slots, dice, watcher);
                    self.begin_move(position, chosen, watcher);
                }
                _ => position.at += 1,
            }
            self.settle(position, watcher);
        }
    }
}

impl Game for Scene {
    type Position = Position;
    /// A place among the decision's moves.
    type Move = usize;

    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn starts(&self) -> Vec<Position> {
        let mut slots = Vec::from_iter(self.program.slots.iter().map(|slot| slot.start));
        slots.resize(self.code.registers, 0);
        self.program.starts.iter().map(|at| Position { at: *at, slots: slots.clone() }).collect()
    }

    fn next(&self, position: &Position) -> Next {
        match self.op(position) {
            Op::Choose(decision) => Next::Decision(decision.who.side),
            Op::End(ending) => Next::End(ending.outcome),
            _ => Next::Roll,
        }
    }

    fn roll(&self, position: &mut Position, dice: &mut impl Dice, watcher: &mut impl Watcher) {
        match self.op(position) {
            Op::Roll(roll) => self.roll_dice(position, roll, dice, watcher),
            _ => position.at += 1,
        }
        self.settle(position, watcher);
    }

    fn choose(&self, position: &Position, dice: &mut impl Dice, watcher: &mut impl Watcher) -> usize {
        let side = self.decision(position).who.side;
        self.code.on_copy(&position.slots, |copy| self.follow_script((position.at, side), copy, dice, watcher))
    }

    fn make(&self, position: &mut Position, chosen: usize, watcher: &mut impl Watcher) {
        self.begin_move(position, chosen, watcher);
        self.settle(position, watcher);
    }

    #[inline]
    fn moves(&self, position: &Position, moves: &mut Vec<usize>) {
        let before = moves.len();
        if let Some(legal) = &self.legal[position.at] {
            legal.each(&position.slots, |place, is_legal| moves.extend((is_legal != 0).then_some(place)));
        }
        moves.extend((moves.len() == before).then_some(0));
    }

    #[inline]
    fn standing(&self, position: &Position, side: usize) -> i32 {
        let mut standing = 0;
        self.standings[side].each(&position.slots, |_, value| standing = value);
        standing
    }

    #[inline]
    fn pack(&self, position: &Position, numbers: &mut impl FnMut(i32)) {
        numbers(position.slots[STEP]);
        numbers(position.at as i32);
        self.program.live[position.at].iter().for_each(|slot| numbers(position.slots[usize::from(*slot)]));
    }

    #[inline]
    fn unpack(&self, position: &mut Position, numbers: &mut impl FnMut() -> i32) {
        position.slots[STEP] = numbers();
        position.at = numbers() as usize;
        self.program.live[position.at].iter().for_each(|slot| position.slots[usize::from(*slot)] = numbers());
    }

    fn name_move(&self, position: &Position, chosen: usize) -> String {
        self.decision(position).moves[chosen].name.clone()
    }

    fn describe(&self, position: &Position) -> String {
        self.describe_position(position)
    }
}
