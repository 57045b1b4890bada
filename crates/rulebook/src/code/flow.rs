//! Lowers a program's ops in order, leaving out those that play cannot reach.

use super::values::Builder;
use super::{Code, Instruction, Operand};
use crate::limits;
use crate::program::{LAPS, Op, Program, STEP};
use retort_language::parse::Operator;
use retort_language::script::Expr;

/// The parts of a condition and a value that are quicker worked out than passed over.
const SHORT: usize = 12;

pub(super) struct Lowering<'a> {
    program: &'a Program,
    pub builder: Builder,
    /// One for each op, and then those inside ops. Until the end, a jump holds a label's number.
    labels: Vec<Label>,
    /// Whether the last instruction can go on to the next.
    pub is_reached: bool,
    is_for_lanes: bool,
}

#[derive(Clone, Default)]
struct Label {
    place: usize,
    /// The first instruction that goes to it.
    source: Option<usize>,
}

impl Code {
    /// Lowers the ops in one pass. Results are reused until a loop's top or a stop, which other ways can also reach.
    ///
    /// Code with a cap is for lanes: it never stops or speaks, and is right while no slot is further than that from 0.
    pub fn new(program: &Program, cap: Option<i32>) -> Self {
        let (ops, mut is_loop) = (&program.ops, vec![false; program.ops.len()]);
        for (at, op) in ops.iter().enumerate() {
            op.each_next(at, |next| is_loop[next] |= next <= at);
        }
        let (builder, labels) =
            (Builder::new(&program.slots, cap.unwrap_or(i32::MAX)), vec![Label::default(); ops.len()]);
        let mut it = Lowering { program, builder, labels, is_for_lanes: cap.is_some(), is_reached: false };
        program.starts.iter().for_each(|start| it.comes_from_here(*start));
        let mut rest = ops.iter().enumerate();
        while let Some((at, op)) = rest.next() {
            it.place_label(at);
            if is_loop[at] || op.is_stop() && !matches!(op, Op::End(_)) {
                it.builder.forget_from(0);
            }
            if !it.is_reached {
                continue;
            } else if let Some((slot, value)) = it.as_choice(at).filter(|_| !is_loop[at + 1]) {
                it.builder.set(slot, &value);
                rest.next();
            } else {
                it.op(at, op);
            }
        }
        for instruction in &mut it.builder.instructions {
            if let Instruction::Branch { to, .. } | Instruction::Jump(to) = instruction {
                *to = it.labels[*to].place;
            }
        }
        it.builder.finish(it.labels[..ops.len()].iter().map(|label| label.place).collect())
    }
}

impl Lowering<'_> {
    fn op(&mut self, at: usize, op: &Op) {
        let count = |slot: usize| Expr::Fact(slot).with(Operator::Add, Expr::Constant(1));
        let is = |slot: usize, operator, bound: i32| Expr::Fact(slot).with(operator, Expr::Constant(bound.into()));
        match op {
            Op::Begin => self.emit(Instruction::Stop(at)),
            Op::Set { slot, value } => self.builder.set(*slot, value),
            Op::Branch { condition, to } => self.jump_if(condition, true, self.past_jumps(*to)),
            Op::Jump(to) => self.jump(self.past_jumps(*to)),
            Op::Lap(to) => {
                self.builder.set(LAPS, &count(LAPS));
                self.jump_if(&is(LAPS, Operator::AtMost, limits::LAPS), true, *to);
                self.builder.forget_from(0);
            }
            Op::Step { has_heading } => {
                self.jump_if(&is(STEP, Operator::Equal, self.program.max_steps), true, at + 1);
                let standings = self.standings();
                self.emit(Instruction::StepEnded { standings, has_heading: *has_heading });
                self.builder.set(STEP, &count(STEP));
                self.builder.set(LAPS, &Expr::Constant(0));
                self.jump(self.past_jumps(at + 2));
            }
            Op::Say(_) => self.emit(Instruction::Say(at)),
            Op::Roll(roll) => {
                self.emit(Instruction::Stop(at));
                let which = self.builder.value(&roll.which);
                self.emit(Instruction::Roll { at, which });
                self.builder.forget_from(0);
            }
            Op::Choose(decision) => {
                self.emit(Instruction::Stop(at));
                op.each_next(at, |next| self.comes_from_here(next));
                decision.script.iter().for_each(|line| self.line(at, decision, line));
                // Only a GM's correction can leave no move legal.
                self.decide(at, None, &Expr::Constant(0), vec![0]);
                self.builder.forget_from(0);
            }
            Op::End(ending) => {
                let (standings, which) = (self.standings(), self.builder.value(&ending.which));
                self.leave(Instruction::End { at, standings, which });
            }
        }
    }

    /// A branch over one short change to state, as a change that is always made. Then no lane waits, and the processor
    /// has nothing to guess.
    fn as_choice(&self, at: usize) -> Option<(usize, Expr)> {
        let [Op::Branch { condition, to }, Op::Set { slot, value }, ..] = &self.program.ops[at..] else { return None };
        let is_alone = *to == at + 2 && self.labels[at + 1].source.is_none();
        (is_alone && self.program.slots[*slot].state.is_some() && condition.size() + value.size() <= SHORT)
            .then(|| (*slot, condition.clone().choose(Expr::Fact(*slot), value.clone())))
    }

    fn standings(&mut self) -> Box<[Operand]> {
        self.program.standings.iter().map(|standing| self.builder.value(standing)).collect()
    }

    fn past_jumps(&self, at: usize) -> usize {
        match self.program.ops[at] {
            Op::Jump(to) if to > at => self.past_jumps(to),
            _ => at,
        }
    }

    fn emit(&mut self, instruction: Instruction) {
        let is_idle = self.is_for_lanes && matches!(instruction, Instruction::Stop(_) | Instruction::Say(_));
        self.builder.instructions.extend((self.is_reached && !is_idle).then_some(instruction));
    }

    /// Adds an instruction that never goes on to the next.
    pub fn leave(&mut self, instruction: Instruction) {
        self.emit(instruction);
        self.is_reached = false;
    }

    pub fn label(&mut self) -> usize {
        self.labels.push(Label::default());
        self.labels.len() - 1
    }

    fn comes_from_here(&mut self, label: usize) {
        self.labels[label].source.get_or_insert(self.builder.instructions.len());
    }

    /// Puts a label at the next instruction. What was worked out since its first jump may not have been, on that way.
    pub fn place_label(&mut self, label: usize) {
        if let Some(source) = self.labels[label].source {
            let is_needless = |last: &mut Instruction| matches!(last, Instruction::Jump(to) if *to == label);
            self.builder.instructions.pop_if(|last| !self.is_reached && is_needless(last));
            self.builder.forget_from(source);
            self.is_reached = true;
        }
        self.labels[label].place = self.builder.instructions.len();
    }

    fn jump(&mut self, label: usize) {
        if self.is_reached {
            self.comes_from_here(label);
            self.leave(Instruction::Jump(label));
        }
    }

    /// Goes to the label if the condition comes out as `wanted`.
    pub fn jump_if(&mut self, condition: &Expr, wanted: bool, label: usize) {
        let (condition, _) = self.builder.fold(condition);
        self.branch(&condition, wanted, label);
    }

    /// Tests no more of an `and` or an `or` than it must.
    fn branch(&mut self, condition: &Expr, wanted: bool, label: usize) {
        match condition {
            _ if !self.is_reached => {}
            Expr::Not(inner) => self.branch(inner, !wanted, label),
            Expr::Pair(left, operator @ (Operator::And | Operator::Or), right)
                if self.builder.index_of(condition).is_none() =>
            {
                let (settles, past) = (*operator == Operator::Or, self.label());
                self.branch(left, settles, if settles == wanted { label } else { past });
                self.branch(right, wanted, label);
                self.place_label(past);
            }
            _ => {
                let (test, is_so) = self.builder.test(condition);
                let is_so = is_so == wanted;
                match self.builder.settled(&test) {
                    Some(holds) if holds == is_so => self.jump(label),
                    Some(_) => {}
                    None => {
                        self.comes_from_here(label);
                        self.emit(Instruction::Branch { test, is_so, to: label });
                    }
                }
            }
        }
    }
}
