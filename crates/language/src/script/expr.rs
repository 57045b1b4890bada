//! A checked expression, and how it is evaluated. It is all whole numbers, so every engine agrees.

use crate::parse::Operator;
use num_integer::Integer;

/// A fact lies from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Range {
    pub fact: usize,
    pub low: i32,
    pub high: i32,
}

/// Yes and no are 1 and 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    Constant(i64),
    Fact(usize),
    Within(Range),
    Not(Box<Expr>),
    Pair(Box<Expr>, Operator, Box<Expr>),
    /// The second if the first holds, and otherwise the third.
    Choice(Box<[Expr; 3]>),
}

/// Bounds on a value, and the greatest size of anything that is worked out on the way to it.
pub struct Span {
    pub low: i64,
    pub high: i64,
    pub widest: i64,
}

impl Range {
    #[inline(always)]
    pub fn contains(&self, value: i32) -> bool {
        (self.low <= value) & (value <= self.high)
    }
}

impl Operator {
    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Less | Self::AtMost | Self::Equal | Self::Unequal | Self::AtLeast | Self::More)
    }

    /// The comparison that says the same with its sides swapped.
    pub(super) fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::More,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::More => Self::Less,
            same => same,
        }
    }

    #[inline(always)]
    fn apply(self, left: i128, right: i128) -> i128 {
        match self {
            Self::Or => left | right,
            Self::And => left & right,
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::More => (left > right).into(),
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide => left.div_euclid(right),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }
}

impl Expr {
    /// Two joined, with whatever can be worked out now worked out.
    pub fn with(self, operator: Operator, right: Self) -> Self {
        use Operator::{Add, And, Divide, Multiply, Or, Subtract};
        if let (Self::Constant(left), Self::Constant(right)) = (&self, &right)
            && let Ok(value) = operator.apply((*left).into(), (*right).into()).try_into()
        {
            return Self::Constant(value);
        }
        match (self, operator, right) {
            (Self::Constant(0), Add | Or, it) | (it, Add | Subtract | Or, Self::Constant(0)) => it,
            (Self::Constant(1), Multiply | And, it) | (it, Multiply | Divide | And, Self::Constant(1)) => it,
            (Self::Constant(0), Multiply | And, _) | (_, Multiply | And, Self::Constant(0)) => Self::Constant(0),
            (Self::Constant(1), Or, _) | (_, Or, Self::Constant(1)) => Self::Constant(1),
            (left, operator, right) => Self::Pair(left.into(), operator, right.into()),
        }
    }

    /// A fact compared with `top / bottom`, as the whole values of that fact that pass.
    pub(super) fn compared(fact: usize, operator: Operator, top: i128, bottom: i128) -> Self {
        let fit = |bound: i128| bound.clamp(i128::from(i32::MIN) + 2, i128::from(i32::MAX) - 2) as i32;
        let (floor, ceiling) = (fit(Integer::div_floor(&top, &bottom)), fit(Integer::div_ceil(&top, &bottom)));
        let within = |low, high| Self::Within(Range { fact, low, high });
        match operator {
            Operator::Less => within(i32::MIN, ceiling - 1),
            Operator::AtMost => within(i32::MIN, floor),
            Operator::AtLeast => within(ceiling, i32::MAX),
            Operator::More => within(floor + 1, i32::MAX),
            Operator::Equal => within(ceiling, floor),
            _ => within(ceiling, floor).negated(),
        }
    }

    /// The same, with each comparison of a number and a multiple of a fact made a range.
    pub(super) fn in_ranges(self) -> Self {
        use Operator::{And, Multiply, Or};
        let range = |multiple: &Self, operator, number: &Self| {
            let (fact, factor) = match multiple {
                Self::Pair(left, Multiply, right) if matches!(**left, Self::Constant(_)) => (&**right, &**left),
                Self::Pair(left, Multiply, right) => (&**left, &**right),
                alone => (alone, &Self::Constant(1)),
            };
            let (&Self::Fact(fact), &Self::Constant(factor @ 1..), &Self::Constant(number)) = (fact, factor, number)
            else {
                return None;
            };
            Some(Self::compared(fact, operator, number.into(), factor.into()))
        };
        match self {
            Self::Pair(left, operator @ (And | Or), right) => left.in_ranges().with(operator, right.in_ranges()),
            Self::Pair(ref left, operator, ref right) if operator.is_comparison() => {
                range(left, operator, right).or_else(|| range(right, operator.mirrored(), left)).unwrap_or(self)
            }
            other => other,
        }
    }

    /// All of `parts` joined by `and`, `or` or `+`, in a shallow tree.
    pub fn join(operator: Operator, mut parts: Vec<Self>) -> Self {
        if parts.len() < 2 {
            return parts.pop().unwrap_or(Self::Constant((operator == Operator::And).into()));
        }
        let later = parts.split_off(parts.len() / 2);
        Self::join(operator, parts).with(operator, Self::join(operator, later))
    }

    /// `yes` if this holds, and otherwise `no`.
    pub fn choose(self, yes: Self, no: Self) -> Self {
        match (self, yes, no) {
            (Self::Constant(0), _, it) | (Self::Constant(_), it, _) => it,
            (it, Self::Constant(1), Self::Constant(0)) => it,
            (_, yes, no) if yes == no => yes,
            (condition, yes, no) => Self::Choice([condition, yes, no].into()),
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Constant(flag) => Self::Constant((flag == 0).into()),
            Self::Within(Range { fact, low: i32::MIN, high }) => {
                Self::Within(Range { fact, low: high + 1, high: i32::MAX })
            }
            Self::Within(Range { fact, low, high: i32::MAX }) => {
                Self::Within(Range { fact, low: i32::MIN, high: low - 1 })
            }
            other => Self::Not(other.into()),
        }
    }

    #[inline(always)]
    pub fn value(&self, facts: &dyn Fn(usize) -> i32) -> i128 {
        match self {
            Self::Constant(constant) => (*constant).into(),
            Self::Fact(fact) => facts(*fact).into(),
            Self::Within(range) => range.contains(facts(range.fact)).into(),
            _ => self.compound_value(facts),
        }
    }

    /// It is compiled once for all kinds of facts, where play is.
    #[inline]
    fn compound_value(&self, facts: &dyn Fn(usize) -> i32) -> i128 {
        match self {
            Self::Not(inner) => (inner.value(facts) == 0).into(),
            Self::Pair(left, operator, right) => operator.apply(left.value(facts), right.value(facts)),
            Self::Choice(parts) => parts[if parts[0].value(facts) == 0 { 2 } else { 1 }].value(facts),
            Self::Constant(_) | Self::Fact(_) | Self::Within(_) => unreachable!("`value` has these"),
        }
    }

    /// Its value, cut to 32 bits.
    #[inline]
    pub fn amount(&self, facts: &impl Fn(usize) -> i32) -> i32 {
        self.value(facts).clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    /// Hands over this and every part of it.
    pub fn visit(&self, each: &mut dyn FnMut(&Self)) {
        each(self);
        match self {
            Self::Constant(_) | Self::Fact(_) | Self::Within(_) => {}
            Self::Not(inner) => inner.visit(each),
            Self::Pair(left, _, right) => [left, right].into_iter().for_each(|part| part.visit(each)),
            Self::Choice(parts) => parts.iter().for_each(|part| part.visit(each)),
        }
    }

    pub fn size(&self) -> usize {
        let mut size = 0;
        self.visit(&mut |_| size += 1);
        size
    }

    /// The same, where the values of some facts are known.
    pub fn given(&self, known: &dyn Fn(usize) -> Option<i32>) -> Self {
        self.replaced(&|part| match part {
            Self::Fact(fact) => known(*fact).map(|value| Self::Constant(value.into())),
            Self::Within(range) => known(range.fact).map(|value| Self::Constant(range.contains(value).into())),
            _ => None,
        })
    }

    /// The same, with another for each outermost part that `new` has one for.
    pub fn replaced(&self, new: &dyn Fn(&Self) -> Option<Self>) -> Self {
        new(self).unwrap_or_else(|| match self {
            Self::Constant(_) | Self::Fact(_) | Self::Within(_) => self.clone(),
            Self::Not(inner) => inner.replaced(new).negated(),
            Self::Pair(left, operator, right) => left.replaced(new).with(*operator, right.replaced(new)),
            Self::Choice(parts) => parts[0].replaced(new).choose(parts[1].replaced(new), parts[2].replaced(new)),
        })
    }

    pub fn reads(&self, is_it: &dyn Fn(usize) -> bool) -> bool {
        let mut reads = false;
        self.each_fact(&mut |fact| reads |= is_it(fact));
        reads
    }

    pub fn each_fact(&self, each: &mut dyn FnMut(usize)) {
        self.visit(&mut |part| {
            if let Self::Fact(fact) | Self::Within(Range { fact, .. }) = part {
                each(*fact);
            }
        });
    }

    /// A bit for each fact that it reads.
    pub fn uses(&self) -> u64 {
        let mut uses = 0;
        self.each_fact(&mut |fact| uses |= 1 << fact);
        uses
    }

    /// Bounds on its value, given bounds on each fact.
    pub fn range(&self, facts: &dyn Fn(usize) -> (i32, i32)) -> Span {
        let (low, high, widest) = match self {
            Self::Constant(constant) => (*constant, *constant, 0),
            Self::Fact(fact) => (facts(*fact).0.into(), facts(*fact).1.into(), 0),
            Self::Within(range) => (0, 1, Self::Fact(range.fact).range(facts).widest),
            Self::Not(inner) => (0, 1, inner.range(facts).widest),
            Self::Choice(parts) => {
                let [condition, yes, no] = parts.each_ref().map(|part| part.range(facts));
                (yes.low.min(no.low), yes.high.max(no.high), condition.widest.max(yes.widest).max(no.widest))
            }
            Self::Pair(left, operator, right) => {
                let (left, right) = (left.range(facts), right.range(facts));
                // Every operator but these two has its extremes at the corners.
                let corners =
                    [(left.low, right.low), (left.low, right.high), (left.high, right.low), (left.high, right.high)];
                let fit = |value: i128| value.clamp((-i64::MAX).into(), i64::MAX.into()) as i64;
                let ends = corners.map(|(left, right)| fit(operator.apply(left.into(), right.into())));
                let ends = ends.iter().fold((i64::MAX, i64::MIN), |(low, high), end| (low.min(*end), high.max(*end)));
                let may_be_equal = left.low <= right.high && right.low <= left.high;
                let is_equality = matches!(operator, Operator::Equal | Operator::Unequal);
                let (low, high) = if is_equality && may_be_equal { (0, 1) } else { ends };
                (low, high, left.widest.max(right.widest))
            }
        };
        Span { low, high, widest: widest.max(low.saturating_abs()).max(high.saturating_abs()) }
    }
}
