//! Lowers expressions: folds what bounds settle, looks up what turns on one small number, and reuses what is known.

use super::{Code, Instruction, Operand, Operation, Test, registers};
use crate::program::Slot;
use retort_language::parse::Operator;
use retort_language::script::{Expr, Range};

/// The entries of the longest table.
const TABLE: usize = 32;
/// So many results are kept for reuse.
const KEPT: usize = 64;

type Bounds = (i32, i32);

/// Instructions as they are written, with a new temporary for every result.
pub(super) struct Builder {
    pub instructions: Vec<Instruction>,
    /// What each fact of an expression stands for: the slots, and then whatever has been held.
    facts: Vec<(Operand, Bounds)>,
    cap: i32,
    zero: u32,
    registers: u32,
    widest: i64,
    /// Results that are still good on every way to the next instruction, each with its register and its place.
    known: Vec<(Operation, u32, usize)>,
}

impl Builder {
    /// It takes it that no slot is further than `cap` from 0.
    pub fn new(slots: &[Slot], cap: i32) -> Self {
        let bounds = slots.iter().map(|it| (it.low.clamp(-cap, cap), it.high.clamp(-cap, cap)));
        let facts = (0..).map(|register| Operand { register, offset: 0 }).zip(bounds).collect();
        let zero = slots.len() as u32;
        Self { instructions: Vec::new(), facts, cap, zero, registers: zero + 1, widest: 0, known: Vec::new() }
    }

    pub fn finish(mut self, entries: Vec<usize>) -> Code {
        let registers = registers::allocate(&mut self.instructions, self.zero + 1, self.registers);
        Code { instructions: self.instructions, entries, registers, widest: self.widest }
    }

    /// Reuses nothing that was worked out at this instruction or later.
    pub fn forget_from(&mut self, place: usize) {
        self.known.retain(|(_, _, its)| *its < place);
    }

    pub fn value(&mut self, expr: &Expr) -> Operand {
        let (expr, _) = self.fold(expr);
        self.lower(&expr)
    }

    /// Works an expression out now, and gives another that reads the result. No slot may be set while that is in use.
    pub fn hold(&mut self, expr: &Expr) -> Expr {
        let (expr, bounds) = self.fold(expr);
        let operand = self.lower(&expr);
        self.fact_for(operand, bounds)
    }

    /// One of 1 to `count`, by a side's luck, or 0 if `count` is.
    pub fn draw(&mut self, side: usize, count: &Expr, totals: &[Expr]) -> Expr {
        let totals = totals.iter().map(|total| self.value(total)).collect();
        let (count, (_, most)) = self.fold(count);
        let (count, to) = (self.lower(&count), self.temporary());
        self.instructions.push(Instruction::Draw { to, side, count, totals });
        self.fact_for(Operand { register: to, offset: 0 }, (0, most))
    }

    pub fn set(&mut self, slot: usize, expr: &Expr) {
        let (slot, before) = (slot as u32, self.registers);
        let (expr, (low, high)) = self.fold(expr);
        let (operand, may_pass_cap) = (self.lower(&expr), low < -self.cap || high > self.cap);
        let is_fresh = operand.register >= before && operand.offset == 0;
        let value = match self.known.pop_if(|(_, register, _)| is_fresh && *register == operand.register) {
            // The last instruction can set the slot itself.
            Some((value, _, place)) => {
                self.instructions.truncate(place);
                value
            }
            None => Operation::Copy(operand),
        };
        self.instructions.push(Instruction::Set { to: slot, value, may_pass_cap });
        self.known.retain_mut(|(operation, ..)| operation.operands().iter().all(|it| it.register != slot));
    }

    fn fact_for(&mut self, operand: Operand, bounds: Bounds) -> Expr {
        if operand.register == self.zero {
            return Expr::Constant(operand.offset.into());
        }
        self.facts.push((operand, bounds));
        Expr::Fact(self.facts.len() - 1)
    }

    fn temporary(&mut self) -> u32 {
        self.registers += 1;
        self.registers - 1
    }

    fn constant(&self, offset: i32) -> Operand {
        Operand { register: self.zero, offset }
    }

    /// The register that holds an operation's result: one that already does, or else a new one.
    fn compute(&mut self, value: Operation) -> Operand {
        if let Some((_, register, _)) = self.known.iter().find(|(known, ..)| *known == value) {
            return Operand { register: *register, offset: 0 };
        } else if self.known.len() == KEPT {
            self.known.remove(0);
        }
        let to = self.temporary();
        self.known.push((value, to, self.instructions.len()));
        self.instructions.push(Instruction::Set { to, value, may_pass_cap: false });
        Operand { register: to, offset: 0 }
    }

    /// The same with no `Within`, and with a constant for each part that the facts' bounds settle; and its own bounds.
    pub fn fold(&mut self, expr: &Expr) -> (Expr, Bounds) {
        let (expr, bounds) = self.folded(expr);
        self.widest = self.widest.max(expr.range(&|fact| self.facts[fact].1).widest);
        (expr, bounds)
    }

    /// Interval arithmetic, from the leaves up.
    fn folded(&self, expr: &Expr) -> (Expr, Bounds) {
        let fit = |value: i64| value.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        let (expr, (low, high)) = match expr {
            Expr::Constant(value) => (expr.clone(), (fit(*value), fit(*value))),
            Expr::Fact(fact) => (expr.clone(), self.facts[*fact].1),
            &Expr::Within(Range { fact, low, high }) => {
                let is = |operator, bound: i32| Expr::Fact(fact).with(operator, Expr::Constant(bound.into()));
                let between = is(Operator::AtLeast, low).with(Operator::And, is(Operator::AtMost, high));
                self.folded(&if low == high { is(Operator::Equal, low) } else { between })
            }
            Expr::Not(inner) => (self.folded(inner).0.negated(), (0, 1)),
            Expr::Choice(parts) => {
                let [(condition, _), (yes, ours), (no, theirs)] = parts.each_ref().map(|part| self.folded(part));
                (condition.choose(yes, no), (ours.0.min(theirs.0), ours.1.max(theirs.1)))
            }
            Expr::Pair(left, operator, right) => {
                let ((left, ours), (right, theirs)) = (self.folded(left), self.folded(right));
                let span = Expr::Fact(0).with(*operator, Expr::Fact(1)).range(&|side| [ours, theirs][side]);
                let expr = match operator {
                    Operator::Min if ours.1 <= theirs.0 => left,
                    Operator::Min if theirs.1 <= ours.0 => right,
                    Operator::Max if ours.0 >= theirs.1 => left,
                    Operator::Max if theirs.0 >= ours.1 => right,
                    _ => left.with(*operator, right),
                };
                (expr, (fit(span.low), fit(span.high)))
            }
        };
        match expr {
            Expr::Constant(value) => (expr, (fit(value), fit(value))),
            _ if low == high => (Expr::Constant(low.into()), (low, high)),
            _ => (expr, (low, high)),
        }
    }

    /// The one fact that a longer expression reads, if it has few enough values for a table.
    pub fn index_of(&self, expr: &Expr) -> Option<usize> {
        let (mut only, mut is_alone) = (None, true);
        expr.each_fact(&mut |fact| is_alone &= *only.get_or_insert(fact) == fact);
        let is_small = |fact: &usize| self.facts[*fact].1.1.abs_diff(self.facts[*fact].1.0) < TABLE as u32;
        only.filter(|fact| is_alone && is_small(fact) && expr.size() > 3)
    }

    /// Works such an expression out for every value of its fact, so that in play it is one lookup.
    fn look_up(&mut self, expr: &Expr) -> Option<Operand> {
        let (fact, (low, high)) = self.facts[self.index_of(expr)?];
        let entries =
            (low..=high).map(|value| i8::try_from(expr.value(&|_| value)).ok()).collect::<Option<Vec<_>>>()?;
        if entries.iter().all(|entry| *entry == entries[0]) {
            return Some(self.constant(entries[0].into()));
        }
        let (index, mut table) = (Operand { offset: fact.offset.wrapping_sub(low), ..fact }, [[0; TABLE / 2]; 2]);
        table.as_flattened_mut()[..entries.len()].copy_from_slice(&entries);
        let is_long = entries.len() > TABLE / 2;
        let lookup = if is_long { Operation::LongLookup(index, table) } else { Operation::Lookup(index, table[0]) };
        Some(self.compute(lookup))
    }

    /// Writes the instructions for a folded expression, and gives its result.
    fn lower(&mut self, expr: &Expr) -> Operand {
        if let Some(entry) = self.look_up(expr) {
            return entry;
        }
        let operation = match expr {
            Expr::Constant(value) => return self.constant(*value as i32),
            Expr::Fact(fact) => return self.facts[*fact].0,
            Expr::Choice(parts) => {
                // A table of state is a chain through the last part. Starting there keeps few temporaries in use.
                let (no, yes) = (self.lower(&parts[2]), self.lower(&parts[1]));
                return self.select(&parts[0], yes, no);
            }
            Expr::Pair(_, Operator::Add | Operator::Subtract, _) => return self.sum(expr),
            Expr::Pair(left, Operator::Multiply, right) => Operation::Multiply(self.lower(left), self.lower(right)),
            Expr::Pair(left, Operator::Divide, right) => Operation::Divide(self.lower(left), self.lower(right).offset),
            Expr::Pair(left, Operator::Min, right) => Operation::Min(self.lower(left), self.lower(right)),
            Expr::Pair(left, Operator::Max, right) => Operation::Max(self.lower(left), self.lower(right)),
            _ => return self.select(expr, self.constant(1), self.constant(0)),
        };
        self.compute(operation)
    }

    /// Takes a sum apart, so that its constants become one offset, and what is taken away needs no negating.
    fn sum(&mut self, expr: &Expr) -> Operand {
        let (mut parts, mut terms, mut offset) = (vec![(expr, false)], Vec::new(), 0_i32);
        while let Some((part, is_taken)) = parts.pop() {
            if let Expr::Pair(left, operator @ (Operator::Add | Operator::Subtract), right) = part
                && (std::ptr::eq(part, expr) || self.index_of(part).is_none())
            {
                parts.extend([(&**left, is_taken), (&**right, is_taken != (*operator == Operator::Subtract))]);
                continue;
            }
            let term = self.lower(part);
            offset = if is_taken { offset.wrapping_sub(term.offset) } else { offset.wrapping_add(term.offset) };
            // In order, so that equal sums are the same instructions.
            if term.register != self.zero {
                terms.insert(terms.partition_point(|it| *it < (is_taken, term.register)), (is_taken, term.register));
            }
        }
        let first = if let Some((false, _)) = terms.first() { terms.remove(0).1 } else { self.zero };
        terms.into_iter().fold(Operand { register: first, offset }, |sum, (is_taken, register)| {
            let term = Operand { register, offset: 0 };
            self.compute(if is_taken { Operation::Subtract(sum, term) } else { Operation::Add(sum, term) })
        })
    }

    /// `yes` if the condition holds and otherwise `no`, with no branch.
    fn select(&mut self, condition: &Expr, yes: Operand, no: Operand) -> Operand {
        match condition {
            _ if yes == no => yes,
            Expr::Not(inner) => self.select(inner, no, yes),
            Expr::Pair(left, operator @ (Operator::And | Operator::Or), right)
                if self.index_of(condition).is_none() =>
            {
                let rest = self.select(right, yes, no);
                if *operator == Operator::And { self.select(left, rest, no) } else { self.select(left, yes, rest) }
            }
            _ => {
                let (test, is_so) = self.test(condition);
                let (yes, no) = if is_so { (yes, no) } else { (no, yes) };
                match self.settled(&test) {
                    Some(holds) => [no, yes][usize::from(holds)],
                    None if test.is_equality => self.compute(Operation::IfEqual([test.left, test.right, yes, no])),
                    None => self.compute(Operation::IfGreater([test.left, test.right, yes, no])),
                }
            }
        }
    }

    /// A test, and how it comes out when the condition holds. The condition must have been folded.
    pub fn test(&mut self, condition: &Expr) -> (Test, bool) {
        use Operator::{AtLeast, AtMost, Equal, Less, More, Unequal};
        let (left, right, is_equality, is_so) = match condition {
            Expr::Pair(left, operator @ (Equal | Unequal), right) => (&**left, &**right, true, *operator == Equal),
            Expr::Pair(left, operator @ (More | AtMost), right) => (&**left, &**right, false, *operator == More),
            Expr::Pair(left, operator @ (Less | AtLeast), right) => (&**right, &**left, false, *operator == Less),
            _ => (condition, &Expr::Constant(0), true, false),
        };
        (Test { is_equality, left: self.lower(left), right: self.lower(right) }, is_so)
    }

    /// How a test comes out, if it is of two constants.
    pub fn settled(&self, test: &Test) -> Option<bool> {
        let Test { left, right, .. } = test;
        (left.register == self.zero && right.register == self.zero).then(|| test.holds(left.offset, right.offset))
    }
}
