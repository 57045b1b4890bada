//! Writes a script out for one scenario, checking every name and type on the way.

mod chance;
mod choose;
mod count;
mod dice;
mod endings;
mod flow;
mod live;
mod names;
mod policies;
mod scripts;
mod secret;
mod state;

use crate::limits::{NUMBER, SIZE, SLOTS};
use crate::program::{Counted, Op, Piece, Program, Slot, Who, constant};
use crate::read::Book;
use crate::read::cast::{Cast, Thing};
use crate::read::statement::{self, Exit};
use retort_language::dice::{Pool, Reading};
use retort_language::error::Place;
use retort_language::keys::{Keys, place_of};
use retort_language::parse::{Operator, Term};
use retort_language::script::{Checker, Expr, Span, Type, Typed};
use retort_language::{Error, Result, limits};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A place among the ops that may not have been reached yet.
#[derive(Clone, Copy)]
struct Label(usize);

/// A statement's number, how many slots it had taken, and what is read off its dice. However often the statement is
/// written out, one slot serves.
type SlotKey = (usize, usize, Option<Reading>);

/// The names that `let`, loops and brackets have given, the latest last.
type Locals = Vec<(String, Thing)>;

struct Compiler<'a> {
    book: &'a Book<'a>,
    scenario: Keys<'a>,
    cast: &'a mut Cast,
    program: Program,
    labels: Vec<usize>,
    size: usize,
    /// By slot, the bounds on it at the line in hand.
    ranges: Vec<(i32, i32)>,
    keyed: FxHashMap<SlotKey, usize>,
    rolls: Vec<dice::PendingRoll>,
    pools: dice::Pools,
    policies: policies::Policies,
    /// By a text that says what each counts.
    counters: FxHashMap<String, usize>,
    order: Vec<usize>,
    here: Here,
    place: Place,
    locals: Locals,
    /// Those of the blocks that called the procedure in hand.
    callers: Vec<Locals>,
    exits: Vec<(Exit, Label)>,
    /// How many loops that go round in play are open.
    loops: usize,
    /// The definitions and procedures that are being written out, with their lengths.
    inside: Vec<(String, usize)>,
}

/// The line in hand.
#[derive(Clone, Default)]
struct Here {
    number: usize,
    slots_taken: usize,
    who: Option<Who>,
    dice: dice::Use,
    counting: Option<count::Counting>,
    /// What its dice are for, and what is added to the next that are rolled.
    purpose: Rc<[Piece]>,
    modifier: Option<Expr>,
    /// What is compiled will be thrown away.
    is_trial: bool,
}

pub fn compile<'a>(book: &'a Book<'a>, scenario: Keys<'a>, cast: &'a mut Cast) -> Result<Program> {
    let (play, who) = (book.keys.key("play"), (cast.teams.len() == 1).then_some(Who::side(0)));
    let mut compiler = Compiler {
        program: Program { max_steps: cast.max_steps, ..Program::default() },
        order: cast.orders[0].clone(),
        here: Here { who, ..Here::default() },
        place: place_of(play.key("script")),
        book,
        scenario,
        cast,
        labels: Vec::new(),
        size: 0,
        ranges: Vec::new(),
        keyed: FxHashMap::default(),
        rolls: Vec::new(),
        pools: dice::Pools::default(),
        policies: policies::Policies::default(),
        counters: FxHashMap::default(),
        locals: Vec::new(),
        callers: Vec::new(),
        exits: Vec::new(),
        loops: 0,
        inside: Vec::new(),
    };
    compiler.declare_state()?;
    compiler.read_policies()?;
    compiler.standings(play.key("standing"))?;
    compiler.here.dice = dice::Use::Rolled;
    for order in compiler.cast.orders.clone() {
        compiler.order = order;
        compiler.program.starts.push(compiler.program.ops.len());
        compiler.emit(Op::Begin)?;
        compiler.block(&book.script.body)?;
        compiler.place = book.script.body.last().map_or(&compiler.place, |last| &last.place).clone();
        let cure = "end the script with `win`, `lose` or `tie`, or put it under `repeat:`";
        compiler.fault("play runs past the end of the script with no ending".into(), cure)?;
    }
    compiler.finish()
}

impl Compiler<'_> {
    fn standings(&mut self, keys: Keys) -> Result<()> {
        let text = keys.read_if_there::<String>()?.unwrap_or_else(|| "0".into());
        for side in 0..self.cast.teams.len() {
            let who = Some(Who::side(side));
            let standing = statement::term(&text).and_then(|term| self.as_if(who, |it| it.whole(&term)));
            let standing = standing.and_then(|it| self.admit(it)).map_err(|error| keys.blame(error))?;
            self.program.standings.push(self.clamped(standing, 0, NUMBER));
        }
        let most = Vec::from_iter(self.program.standings.iter().map(|standing| self.span(standing).high));
        self.program.max_standings = most.iter().map(|most| *most as i32).collect();
        retort_engine::game::check_size(self.scenario, self.book.standing, &most, self.program.max_steps)
    }

    fn finish(mut self) -> Result<Program> {
        self.check_policies_and_denials()?;
        for op in &mut self.program.ops {
            match op {
                Op::Branch { to, .. } | Op::Jump(to) | Op::Lap(to) => *to = self.labels[*to],
                Op::Choose(decision) => decision.moves.iter_mut().for_each(|it| it.to = self.labels[it.to]),
                Op::Begin | Op::Set { .. } | Op::Step { .. } | Op::Say(_) | Op::Roll(_) | Op::End(_) => {}
            }
        }
        self.work_out_rolls()?;
        self.program.words.clone_from(&self.cast.words);
        self.program.live = live::live(&self.program);
        Ok(self.program)
    }

    fn spend(&mut self, size: usize) -> Result<()> {
        self.size += size;
        if self.size > SIZE {
            let message = format!("written out for every side, member and key, this is past the limit of {SIZE} parts");
            return Err(Error::bad_input(message).help("use fewer loops inside loops, or fewer members"));
        }
        Ok(())
    }

    fn emit(&mut self, op: Op) -> Result<()> {
        self.program.ops.push(op);
        self.program.places.push(self.place.clone());
        self.spend(10)
    }

    /// The counter for something, which is made if there is none by this key.
    fn counter(&mut self, key: String, counted: Counted) -> usize {
        *self.counters.entry(key).or_insert_with(|| {
            self.program.counted.push(counted);
            self.program.counted.len() - 1
        })
    }

    fn label(&mut self) -> Label {
        self.labels.push(0);
        Label(self.labels.len() - 1)
    }

    fn place_label(&mut self, label: Label) {
        self.labels[label.0] = self.program.ops.len();
    }

    fn go_if(&mut self, condition: Expr, to: Label) -> Result<()> {
        match self.admit(condition)? {
            Expr::Constant(0) => Ok(()),
            Expr::Constant(_) => self.emit(Op::Jump(to.0)),
            condition => self.emit(Op::Branch { condition, to: to.0 }),
        }
    }

    fn set(&mut self, slot: usize, value: Expr) -> Result<()> {
        let value = self.admit(value)?;
        self.note_sum(slot, &value);
        self.emit(Op::Set { slot, value })
    }

    fn span(&self, expr: &Expr) -> Span {
        // Past the slots are the facts that stand in for one die of each pool, inside `count`.
        expr.range(&|slot| {
            self.ranges.get(slot).copied().unwrap_or_else(|| self.rolls[slot - SLOTS].bounds(Pool::shows))
        })
    }

    /// A constant, if the bounds on the slots leave it only one value.
    fn within_bounds(&self, expr: Expr) -> Expr {
        let Span { low, high, .. } = self.span(&expr);
        if low == high { Expr::Constant(low) } else { expr }
    }

    /// Accounts for an expression that goes into the program.
    fn admit(&mut self, expr: Expr) -> Result<Expr> {
        self.spend(expr.size())?;
        let widest = self.span(&expr).widest;
        if widest > NUMBER {
            return Err(Error::bad_input(format!("this can come to {widest}, past the limit of {NUMBER}")));
        }
        Ok(expr)
    }

    fn clamped(&self, mut expr: Expr, low: i64, high: i64) -> Expr {
        let span = self.span(&expr);
        if span.low < low {
            expr = expr.with(Operator::Max, Expr::Constant(low));
        }
        if span.high > high { expr.with(Operator::Min, Expr::Constant(high)) } else { expr }
    }

    fn new_slot(&mut self, slot: Slot) -> Result<usize> {
        limits::check(self.program.slots.len() + 1, SLOTS, "a position would hold more numbers")?;
        self.ranges.push((slot.low, slot.high));
        self.program.slots.push(slot);
        Ok(self.ranges.len() - 1)
    }

    fn next_key(&mut self) -> SlotKey {
        self.here.slots_taken += 1;
        (self.here.number, self.here.slots_taken, None)
    }

    /// A slot for something that the line in hand works out.
    fn slot_for(&mut self, key: SlotKey, of: Type, (low, high): (i32, i32)) -> Result<usize> {
        let slot = match self.keyed.get(&key) {
            Some(slot) => *slot,
            None => self.new_slot(Slot { low, high, start: 0, of, state: None })?,
        };
        self.keyed.insert(key, slot);
        (self.ranges[slot], self.program.slots[slot].of) = ((low, high), of);
        self.widen(slot, (low, high));
        Ok(slot)
    }

    fn widen(&mut self, slot: usize, (low, high): (i32, i32)) {
        let (range, it) = (&mut self.ranges[slot], &mut self.program.slots[slot]);
        *range = (range.0.min(low), range.1.max(high));
        (it.low, it.high) = (it.low.min(low), it.high.max(high));
    }

    fn bounds(&mut self, expr: &Expr) -> Result<(i32, i32)> {
        self.admit(expr.clone())?;
        let span = self.span(expr);
        Ok((span.low as i32, span.high as i32))
    }

    fn store(&mut self, value: Expr, of: Type) -> Result<usize> {
        let (key, bounds) = (self.next_key(), self.bounds(&value)?);
        let slot = self.slot_for(key, of, bounds)?;
        self.set(slot, value).map(|()| slot)
    }

    /// A value as it is now, whatever later lines change.
    fn snapshot(&mut self, value: Typed) -> Result<Typed> {
        let value = if value.of == Type::Percent { value } else { whole_of(value) };
        if let Expr::Constant(_) = value.expr {
            return Ok(value);
        }
        let slot = self.store(value.expr, value.of)?;
        Ok(Typed { per: value.per, ..dice::in_slot(slot, value.of) })
    }

    fn as_if<T>(&mut self, who: Option<Who>, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let before = std::mem::replace(&mut self.here.who, who);
        let done = work(self);
        self.here.who = before;
        done
    }

    fn check(&mut self, term: &Term) -> Result<Typed> {
        Checker(self).check(term)
    }

    fn flag(&mut self, term: &Term) -> Result<Expr> {
        Checker(self).flag(term)
    }

    fn whole(&mut self, term: &Term) -> Result<Expr> {
        Checker(self).kept_as(Type::Number, term)
    }
}

/// An amount rounded down to a whole number. Anything else is as it was.
fn whole_of(value: Typed) -> Typed {
    if matches!(value.of, Type::Number | Type::Either) { Typed::number(value.rounded_down()) } else { value }
}
