//! Dice in a script. Each roll gives only what some line reads off it, so the solver follows no more ways than matter.

use super::{Compiler, SlotKey, constant};
use crate::limits::{POOL_WORK, POOLS, POOLS_A_ROLL};
use crate::program::{Named, Op, Roll};
use crate::read::cast::Thing;
use retort_language::dice::{Falls, Pool, Reading};
use retort_language::parse::{Dice, Operator, Term};
use retort_language::script::{Expr, Type, Typed};
use retort_language::{Error, Result, sort_by};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// `chance` is a whole number out of this.
pub(super) const CHANCE_SCALE: i64 = 10_000;

/// What becomes of dice at the line in hand.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Use {
    Rolled,
    /// They are only thought about, as inside `chance`.
    Supposed,
    #[default]
    Refused,
}

/// A roll whose readings are still being gathered.
pub(super) struct PendingRoll {
    pub roll: Roll,
    /// How many definitions the dice stand inside, as dice and not as a total.
    pub depth: usize,
    key: SlotKey,
    /// Its place among the ops, unless it is only supposed.
    at: Option<usize>,
    /// The decisions at which it has a name, by their places among the ops. Its total may be read only later.
    pub named: Vec<(usize, String)>,
}

impl PendingRoll {
    pub fn is_one_die(&self) -> bool {
        self.roll.pools.iter().all(|pool| pool.range(Reading::AtLeast(i32::MIN)) == (1, 1))
    }

    /// What `of` gives for one pool, over all that the roll can be.
    pub fn bounds(&self, of: impl Fn(&Pool) -> (i32, i32)) -> (i32, i32) {
        self.roll.pools.iter().map(of).reduce(|all, its| (all.0.min(its.0), all.1.max(its.1))).unwrap_or_default()
    }
}

/// The pools whose chances have been worked out.
#[derive(Default)]
pub(super) struct Pools {
    known: FxHashMap<(Pool, Vec<Reading>), Arc<Falls>>,
    work: usize,
    /// The slots that take a roll's total, each with whether that is of several dice.
    pub totals: FxHashMap<usize, bool>,
    /// The slots of names that are set to a total of several dice.
    pub named_sums: FxHashSet<usize>,
}

impl Pools {
    pub fn falls(&mut self, pool: &Pool, readings: &[Reading]) -> Result<Arc<Falls>> {
        let key = (pool.clone(), readings.to_vec());
        if let Some(falls) = self.known.get(&key) {
            return Ok(falls.clone());
        } else if self.known.len() == POOLS || self.work > POOL_WORK {
            let message =
                format!("these rules roll past the limit of {POOLS} pools, or of {POOL_WORK} sums to work them out");
            return Err(Error::bad_input(message).help("hold the numbers of dice within bounds, with min()"));
        }
        let falls = Arc::new(pool.falls(readings)?);
        self.work += falls.work;
        Ok(self.known.entry(key).or_insert(falls).clone())
    }
}

impl Compiler<'_> {
    /// If this sum has one roll in it, keeps the rest of it for that roll to be told with.
    pub(super) fn note_modifier(&mut self, sum: &Term) {
        if self.here.dice == Use::Rolled
            && self.here.modifier.is_none()
            && self.here.counting.is_none()
            && let Some(rest) = without_dice(sum)
        {
            self.here.dice = Use::Refused;
            let rest = self.check(&rest).ok().filter(|rest| rest.of == Type::Number && rest.per == 1);
            (self.here.dice, self.here.modifier) = (Use::Rolled, rest.map(|rest| rest.expr));
        }
    }

    /// Rolls, and gives the roll's place.
    pub(super) fn roll(&mut self, dice: &Dice) -> Result<usize> {
        if self.here.dice == Use::Refused {
            return Err(Error::bad_input("dice cannot be rolled here").help("roll them on a line above, with `let`"));
        }
        let (purpose, modifier) =
            (self.here.purpose.to_vec(), self.here.modifier.take_if(|_| self.here.dice == Use::Rolled));
        // Whatever changes in play makes one pool for each value that it can have.
        let (mut numbers, mut which, mut count) = (Vec::new(), Expr::Constant(0), 1);
        for term in dice.numbers() {
            let number = self.in_totals(|it| it.whole(term))?;
            numbers.push((self.bounds(&number)?, number));
        }
        let ((low, high), dice_count) = numbers[0].clone();
        numbers[0] = ((low.max(0), high.max(0)), self.clamped(dice_count, 0, i64::MAX));
        for ((low, high), number) in numbers.iter().filter(|((low, high), _)| low < high) {
            let place = number.clone().with(Operator::Subtract, constant(*low));
            which = which.with(Operator::Add, place.with(Operator::Multiply, constant(count)));
            count *= i64::from(high - low) + 1;
            if count > POOLS_A_ROLL {
                let message = format!("as its numbers change, this can be more pools than the limit of {POOLS_A_ROLL}");
                return Err(Error::bad_input(message).help("hold them within bounds, with min() and max()"));
            }
        }
        self.spend(count as usize * 10)?;
        let pool = |mut place: i32| {
            let mut bounds = numbers.iter().map(|(bounds, _)| *bounds);
            Pool::of(dice, &mut |_| {
                let (low, high) = bounds.next().unwrap_or_default();
                let value = low + place % (high - low + 1);
                place /= high - low + 1;
                Ok(value)
            })
        };
        let pools = (0..count as i32).map(pool).collect::<Result<_>>()?;
        let (who, which) = (self.here.who, self.admit(which)?);
        let roll = Roll { who, which, pools, falls: Vec::new(), readings: Vec::new(), purpose, modifier };
        let at = (self.here.dice == Use::Rolled).then_some(self.program.ops.len());
        let key = match at {
            // This op holds its place, until all that is read off the dice is known.
            Some(_) => self.emit(Op::Begin).map(|()| self.next_key())?,
            None => (0, self.rolls.iter().rev().take_while(|it| it.at.is_none()).count(), None),
        };
        self.rolls.push(PendingRoll { roll, depth: self.inside.len(), key, at, named: Vec::new() });
        Ok(self.rolls.len() - 1)
    }

    pub(super) fn reading(&mut self, pool: usize, reading: Reading) -> Result<Typed> {
        let PendingRoll { roll, key, at, .. } = &self.rolls[pool];
        let (low, high) = self.rolls[pool].bounds(|it| it.range(reading));
        if let Some(slot) = roll.slot_of(reading) {
            return Ok(in_slot(slot, Type::Number));
        } else if low == high || (self.here.is_trial && at.is_some()) {
            return Ok(Typed::number(constant(high)));
        }
        let slot = self.slot_for((key.0, key.1, Some(reading)), Type::Number, (low, high))?;
        self.rolls[pool].roll.readings.push((reading, slot));
        if reading == Reading::Total {
            self.pools.totals.insert(slot, !self.rolls[pool].is_one_die());
        }
        Ok(in_slot(slot, Type::Number))
    }

    pub(super) fn dice_function(&mut self, name: &str, terms: &[Term]) -> Result<Option<Typed>> {
        let reading = match (name, terms) {
            ("chance", [condition]) => return self.chance(condition).map(Some),
            ("chance", _) => return Err(Error::bad_input("`chance` takes one condition, as in chance(d20 + 3 >= dc)")),
            ("highest", _) => Reading::Highest,
            ("lowest", _) => Reading::Lowest,
            ("matches", _) => Reading::Matches,
            ("largest_set", _) => Reading::LargestSet,
            ("min" | "max" | "count", [dice]) if matches!(self.peek(dice), Some(Thing::Pool(_))) => {
                let help = "write highest(dice), lowest(dice), or count(dice >= 5)";
                return Err(Error::bad_input(format!("`{name}` does not look at single dice like this")).help(help));
            }
            ("count", [list]) if self.here.counting.is_none() && self.is_about_list(list) => return Ok(None),
            ("count", _) => return self.count(terms).map(Some),
            ("sum", _) if self.here.counting.is_some() => {
                return self.in_totals(|it| it.check(&Term::Call(name.into(), terms.into()))).map(Some);
            }
            _ => return Ok(None),
        };
        if let [term] = terms
            && let Thing::Pool(pool) = self.thing(term)?
        {
            return self.reading(pool, reading).map(Some);
        }
        let help = "give it dice with nothing added, or a name that `let` gave to such dice and that no line changes";
        Err(Error::bad_input(format!("`{name}` looks at the dice of one roll")).help(help))
    }

    /// Puts each roll in its place, now that all that is read off it is known.
    pub(super) fn work_out_rolls(&mut self) -> Result<()> {
        for PendingRoll { mut roll, at, named, .. } in std::mem::take(&mut self.rolls) {
            let total = roll.slot_of(Reading::Total);
            for ((decision, name), slot) in named.into_iter().filter_map(|named| Some((named, total?))) {
                if let Some(Op::Choose(decision)) = self.program.ops.get_mut(decision) {
                    decision.named.insert(0, Named { name, slot, bounds: self.ranges[slot] });
                }
            }
            let Some(at) = at else { continue };
            sort_by(&mut roll.readings, Ord::cmp);
            let readings = Vec::from_iter(roll.readings.iter().map(|(reading, _)| *reading));
            let falls = roll.pools.iter().map(|pool| self.pools.falls(pool, &readings)).collect::<Result<_>>();
            roll.falls = falls.map_err(|error| self.program.places[at].blame(error))?;
            self.program.ops[at] = Op::Roll(roll);
        }
        Ok(())
    }
}

/// A sum with 0 in place of the first dice that it adds.
fn without_dice(term: &Term) -> Option<Term> {
    match term {
        Term::Dice(_) => Some(Term::Number(0.into())),
        Term::Pair(left, operator @ (Operator::Add | Operator::Subtract), right) => match without_dice(left) {
            Some(left) => Some(Term::Pair(left.into(), *operator, right.clone())),
            None if *operator == Operator::Subtract => None,
            None => Some(Term::Pair(left.clone(), *operator, without_dice(right)?.into())),
        },
        _ => None,
    }
}

pub(super) fn in_slot(slot: usize, of: Type) -> Typed {
    if of == Type::Flag { Typed::flag(slot) } else { Typed::new(Expr::Fact(slot), of) }
}
