//! Where a decision's moves are weighed.

use super::real::{Line, Real};
use super::{MOODS, OWN, TRAITS, Weights};

/// A rule system's way of describing one kind of decision.
pub trait Terms {
    /// Reads the facts, gives the moods, and then offers each of the menu's moves in order. It must be
    /// `#[inline(always)]`, and use loops in place of closures, to be compiled for the processor's vectors. It must
    /// never divide by 0, even for a move that is not legal.
    fn weigh<R: Real>(&self, scales: &mut Scales<R>);
}

/// What a move that is not legal weighs.
pub(super) const ILLEGAL: f32 = -1e9;

/// A move's traits and then its weight, for learning from or for explaining.
pub(super) type Kept = [Line; TRAITS + 1];

/// A set of traits, by their places.
pub const fn those(mut places: &[usize]) -> u32 {
    let mut set = 0;
    while let [first, rest @ ..] = places {
        (set, places) = (set | 1 << *first, rest);
    }
    set
}

pub struct Scales<'a, R: Real> {
    weights: &'a Weights,
    facts: &'a [R::Fact],
    /// How far apart one decision's facts lie.
    stride: usize,
    pub(super) moods: [R; MOODS],
    /// What each trait weighs in these moods.
    pub(super) by_trait: [R; TRAITS],
    pub(super) heaviest: R,
    pub(super) chosen: R,
    offered: usize,
    /// Empty unless they are wanted.
    pub(super) kept: &'a mut [Kept],
}

impl<'a, R: Real> Scales<'a, R> {
    #[inline(always)]
    pub(super) fn new(
        zero: R,
        weights: &'a Weights,
        facts: &'a [R::Fact],
        stride: usize,
        kept: &'a mut [Kept],
    ) -> Self {
        let (moods, by_trait, heaviest) = ([zero; MOODS], [zero; TRAITS], zero.all(ILLEGAL));
        Self { weights, facts, stride, moods, by_trait, heaviest, chosen: zero, offered: 0, kept }
    }

    #[inline(always)]
    pub fn fact(&self, place: usize) -> R {
        self.chosen.read(&self.facts[place * self.stride..])
    }

    #[inline(always)]
    pub fn all(&self, value: f32) -> R {
        self.chosen.all(value)
    }

    /// Each should lie within about 1 of 0.
    #[inline(always)]
    pub fn set_moods(&mut self, moods: [R; MOODS - 1]) {
        self.moods[0] = self.all(1.0);
        self.moods[1..].copy_from_slice(&moods);
        for (weight, row) in self.by_trait.iter_mut().zip(&self.weights.shared) {
            *weight = self.chosen.all(row[0]);
            for mood in 1..MOODS {
                *weight = *weight + moods[mood - 1] * row[mood];
            }
        }
    }

    /// The next move. Only the traits in the set `has` are read; the others are 0. Of equals, the first is taken.
    #[inline(always)]
    pub fn offer(&mut self, is_legal: R, has: u32, traits: &[R; TRAITS]) {
        let (zero, own) = (self.all(0.0), self.weights.own[self.offered]);
        let mut halves = [zero; 2];
        for place in 0..TRAITS {
            if has >> place & 1 == 1 {
                let weight = if place < OWN { self.by_trait[place] + own[place] } else { self.by_trait[place] };
                halves[place % 2] = halves[place % 2] + traits[place] * weight;
            }
        }
        let weight = is_legal.if_above(zero, halves[0] + halves[1], self.all(ILLEGAL));
        self.chosen = weight.if_above(self.heaviest, self.all(self.offered as i32 as f32), self.chosen);
        self.heaviest = weight.most(self.heaviest);
        if let Some(kept) = self.kept.get_mut(self.offered) {
            for place in 0..TRAITS {
                if has >> place & 1 == 1 { traits[place] } else { zero }.store(&mut kept[place].0);
            }
            weight.store(&mut kept[TRAITS].0);
        }
        self.offered += 1;
    }
}
