//! `count`, which puts its condition to each die of a pool.
//!
//! The condition is checked once, with a stand-in fact for the die, and then read for each face in turn.

use super::Compiler;
use crate::limits::{POOLS_A_ROLL, SLOTS};
use crate::read::cast::Thing;
use retort_language::dice::{Pool, Reading};
use retort_language::parse::{Operator, Term};
use retort_language::script::{Expr, Type, Typed};
use retort_language::{Error, Result};

/// The condition of a `count` is being checked.
#[derive(Clone, Copy)]
pub(super) struct Counting {
    /// How many definitions it is inside. Dice that a deeper one rolls and adds up stay a total.
    depth: usize,
    pool: Option<usize>,
    /// It starts with its pool, as `count(2d10 < 2d6)` does, so any later dice are a total.
    is_led_by_pool: bool,
}

const SPELLINGS: &str = "for each die, give each pool a `count` of its own, with nothing else in it: \
    count(dice == 1 or dice == 6) + count(2d8 >= 5). For a total, write sum(dice) >= 7";

fn unclear(message: &str) -> Error {
    Error::bad_input(format!("{message}, so it may mean each die or a total")).help(SPELLINGS)
}

impl Compiler<'_> {
    /// What a pool stands for in an expression: its total, or inside `count` one of its dice.
    pub(super) fn pool_value(&mut self, pool: usize) -> Result<Typed> {
        let pending = &self.rolls[pool];
        let is_of_each_die = |counting: &&mut Counting| pending.depth <= counting.depth && !pending.is_one_die();
        if let Some(counting) = self.here.counting.as_mut().filter(is_of_each_die) {
            if *counting.pool.get_or_insert(pool) == pool {
                return Ok(Typed::number(Expr::Fact(SLOTS + pool)));
            } else if !counting.is_led_by_pool {
                return Err(unclear("this `count` looks at two rolls of several dice"));
            }
        }
        self.reading(pool, Reading::Total)
    }

    /// Does something in which dice are a total, even inside `count`.
    pub(super) fn in_totals<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let counting = self.here.counting.take();
        let done = work(self);
        self.here.counting = counting;
        done
    }

    /// `count(members)` and `count(members.hp > 0)` are the checker's own.
    pub(super) fn is_about_list(&mut self, term: &Term) -> bool {
        self.is_collection(if let Term::Pair(left, ..) = term { left } else { term })
    }

    pub(super) fn count(&mut self, terms: &[Term]) -> Result<Typed> {
        let count = |it: &mut Self, term: &Term| match it.is_about_list(term) {
            true => it.whole(&Term::Call("count".into(), vec![term.clone()])),
            false => it.passing(term, terms.len() == 1),
        };
        let counts = terms.iter().map(|term| self.in_totals(|it| count(it, term))).collect::<Result<_>>()?;
        Typed::number(Expr::join(Operator::Add, counts)).of_fair_size()
    }

    /// How many dice pass a condition; or, if it has no pool, whether it holds.
    fn passing(&mut self, term: &Term, is_alone: bool) -> Result<Expr> {
        let is_led_by_pool = matches!(term, Term::Pair(left, ..) if matches!(self.peek(left), Some(Thing::Pool(_))));
        self.here.counting = Some(Counting { depth: self.inside.len(), pool: None, is_led_by_pool });
        let condition = self.flag(term)?;
        let Some(pool) = self.here.counting.and_then(|counting| counting.pool) else {
            if is_alone && condition.reads(&|slot| self.pools.named_sums.contains(&slot)) {
                let help = "to count dice, name them with `let dice = 3d6`, with nothing added, and let no line change \
                    that name. To test a total, write `1 if CONDITION else 0`";
                return Err(Error::bad_input("this `count` is given a total of dice, and not the dice").help(help));
            }
            return Ok(condition);
        };
        let (die, mut adds_dice) = (SLOTS + pool, false);
        condition.visit(&mut |part| {
            adds_dice |= matches!(part, Expr::Pair(_, Operator::Add, _))
                && part.reads(&|slot| slot == die)
                && part.reads(&|slot| self.pools.totals.contains_key(&slot));
        });
        if adds_dice {
            return Err(unclear("this `count` adds dice to dice"));
        } else if !is_alone {
            return Err(unclear("this `count` has several conditions, and one is about several dice"));
        }
        self.by_faces(pool, &condition)
    }

    /// Neighbouring faces that pass on the same condition are counted together, so that few things are read off the pool.
    fn by_faces(&mut self, pool: usize, condition: &Expr) -> Result<Expr> {
        let (least, most) = self.rolls[pool].bounds(Pool::shows);
        self.spend((most - least) as usize * condition.size() / 16)?;
        let at = |face| self.within_bounds(condition.given(&|slot| (slot == SLOTS + pool).then_some(face)));
        let faces = Vec::from_iter((least..=most).map(|face| (face, at(face))));
        let runs =
            Vec::from_iter(faces.chunk_by(|one, next| one.1 == next.1).filter(|run| run[0].1 != Expr::Constant(0)));
        if runs.len() as i64 > POOLS_A_ROLL + 2 {
            return Err(Error::bad_input(format!("this mark can have more values than the limit of {POOLS_A_ROLL}")));
        }
        let mut counts = Vec::new();
        for run in runs {
            let (first, passes) = run[0].clone();
            let [from, past] = [first, first + run.len() as i32].map(|face| self.reading(pool, Reading::AtLeast(face)));
            counts.push(passes.choose(from?.expr.with(Operator::Subtract, past?.expr), Expr::Constant(0)));
        }
        let (_, max_dice) = self.rolls[pool].bounds(|it| it.range(Reading::AtLeast(least)));
        Ok(self.clamped(Expr::join(Operator::Add, counts), 0, max_dice.into()))
    }

    /// Notes a name that is given a total of several dice, which `count` cannot take apart.
    pub(super) fn note_sum(&mut self, slot: usize, value: &Expr) {
        let is_sum = value.reads(&|it| self.pools.totals.get(&it) == Some(&true)) && !value.reads(&|it| it == slot);
        if is_sum && self.program.slots[slot].of == Type::Number {
            self.pools.named_sums.insert(slot);
        }
    }
}
