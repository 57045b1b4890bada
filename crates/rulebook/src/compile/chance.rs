//! `chance`: the dice are worked out before play, which leaves an expression of the position alone.

use super::dice::{CHANCE_SCALE, PendingRoll, Use};
use super::{Compiler, constant};
use retort_language::limits::EXPRESSION_PARTS;
use retort_language::parse::Operator::{self, Add, Multiply, Subtract};
use retort_language::parse::Term;
use retort_language::script::{Expr, Range, Type, Typed};
use retort_language::{Result, limits, sort_by_key};
use rustc_hash::FxHashMap;

/// A table of chances takes three parts for each position.
const MAX_POSITIONS: usize = EXPRESSION_PARTS / 3;

/// What is left of a condition after some ways that the dice can fall, each with the chance of those ways.
#[derive(Default)]
struct Cases {
    list: Vec<(Expr, f64)>,
    places: FxHashMap<Expr, usize>,
}

impl Cases {
    fn add(&mut self, case: Expr, chance: f64) {
        let case = gathered(&case);
        if let Some(place) = self.places.get(&case) {
            self.list[*place].1 += chance;
        } else if case != Expr::Constant(0) {
            self.places.insert(case.clone(), self.list.len());
            self.list.push((case, chance));
        }
    }
}

impl Compiler<'_> {
    /// Takes the rolls out of the condition one at a time: each way that one can fall leaves a simpler condition, and
    /// equal ones merge. What is left reads only the position, and the result adds up the chances of those that hold.
    pub(super) fn chance(&mut self, condition: &Term) -> Result<Typed> {
        let (first, before) = (self.rolls.len(), std::mem::replace(&mut self.here.dice, Use::Supposed));
        let condition = self.in_totals(|it| it.flag(condition));
        self.here.dice = before;
        let mut cases = vec![(condition?, 1.0)];
        for PendingRoll { roll, .. } in self.rolls.split_off(first).iter().rev() {
            let readings = Vec::from_iter(roll.readings.iter().map(|(reading, _)| *reading));
            let mut later = Cases::default();
            for (place, pool) in roll.pools.iter().enumerate() {
                let falls = self.pools.falls(pool, &readings)?;
                let is_it = roll.which.clone().with(Operator::Equal, constant(place));
                for row in 0..falls.len() {
                    let known = |slot| Some(falls.row(row)[roll.readings.iter().position(|(_, its)| *its == slot)?]);
                    for (case, chance) in &cases {
                        // Most cases merge, so they count for less than what goes into the program.
                        self.spend(1 + case.size() / 16)?;
                        later.add(is_it.clone().with(Operator::And, case.given(&known)), chance * falls.chances[row]);
                    }
                }
            }
            cases = later.list;
        }
        let mut expr = self.summed(cases.clone());
        if expr.size() > EXPRESSION_PARTS {
            let mut is_read = vec![false; self.ranges.len()];
            expr.each_fact(&mut |slot| is_read[slot] = true);
            let ranges = self.ranges.iter().enumerate().map(|(fact, &(low, high))| Range { fact, low, high });
            let ranges = Vec::from_iter(ranges.filter(|range| is_read[range.fact]));
            let positions = ranges.iter().fold(1, |all, it| ((it.high - it.low) as usize + 1).saturating_mul(all));
            limits::check(positions, MAX_POSITIONS, "this chance depends on more positions")
                .map_err(|error| error.help("let it read less state, or state with narrower bounds"))?;
            expr = self.tabulated(&cases, &ranges)?;
        }
        Ok(Typed { expr: self.clamped(expr, 0, CHANCE_SCALE), per: CHANCE_SCALE, of: Type::Percent })
    }

    /// The sum of the chances of the cases that hold. Rounding the running sum keeps the errors from adding up.
    fn summed(&self, mut cases: Vec<(Expr, f64)>) -> Expr {
        sort_by_key(&mut cases, |(case, _)| match case {
            Expr::Pair(_, operator, mark) if operator.is_comparison() => mark.value(&|_| 0),
            _ => 0,
        });
        let (mut so_far, mut sure, mut parts) = (0.0, 0, Vec::new());
        for (case, chance) in cases {
            let scaled = |chance: f64| (chance * CHANCE_SCALE as f64).round() as i64;
            let share = Expr::Constant(scaled(so_far + chance) - scaled(so_far));
            match self.within_bounds(case).choose(share, Expr::Constant(0)) {
                Expr::Constant(share) => sure += share,
                part => parts.push(part),
            }
            so_far += chance;
        }
        Expr::join(Add, parts).with(Add, Expr::Constant(sure))
    }

    /// The chance for each value of these slots, found by halving their ranges.
    fn tabulated(&mut self, cases: &[(Expr, f64)], ranges: &[Range]) -> Result<Expr> {
        let Some((&Range { fact, low, high }, rest)) = ranges.split_first() else {
            return Ok(self.summed(cases.to_vec()));
        };
        if low < high {
            let middle = low + (high - low) / 2;
            let [lower, upper] = [Range { fact, low, high: middle }, Range { fact, low: middle + 1, high }]
                .map(|half| self.tabulated(cases, &[&[half], rest].concat()));
            return Ok(Expr::Within(Range { fact, low: i32::MIN, high: middle }).choose(lower?, upper?));
        }
        let mut left = Cases::default();
        for (case, chance) in cases {
            left.add(case.given(&|slot| (slot == fact).then_some(low)), *chance);
        }
        self.spend(1 + cases.len() / 16)?;
        self.tabulated(&left.list, rest)
    }
}

/// The same, with each comparison's fixed numbers gathered on its right. So `3 + a >= 5 + b` and `4 + a >= 6 + b` are
/// one case.
fn gathered(expr: &Expr) -> Expr {
    expr.replaced(&|part| match part {
        Expr::Pair(left, operator, right) if operator.is_comparison() => {
            let ((left, less), (right, more)) = (split(left), split(right));
            Some(left.with(Subtract, right).with(*operator, Expr::Constant(more.saturating_sub(less))))
        }
        _ => None,
    })
}

/// The part that changes in play, and the fixed number that is added to it.
fn split(expr: &Expr) -> (Expr, i64) {
    match expr {
        Expr::Constant(number) => (Expr::Constant(0), *number),
        Expr::Pair(left, operator @ (Add | Subtract), right) => {
            let ((left, one), (right, other)) = (split(left), split(right));
            let fixed = if *operator == Add { one.saturating_add(other) } else { one.saturating_sub(other) };
            (left.with(*operator, right), fixed)
        }
        Expr::Pair(left, Multiply, right) => match (&**left, &**right) {
            (&Expr::Constant(factor), inner) | (inner, &Expr::Constant(factor)) => {
                let (inner, fixed) = split(inner);
                (inner.with(Multiply, Expr::Constant(factor)), fixed.saturating_mul(factor))
            }
            _ => (gathered(expr), 0),
        },
        _ => (gathered(expr), 0),
    }
}
