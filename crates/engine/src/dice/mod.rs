//! Dice: seeded for sampling, given for a replay, and enumerated for the solver.

mod enumerated;
mod given;
mod hidden;
mod seeded;

pub use enumerated::Enumerated;
pub use given::Given;
pub use seeded::{HAND, HAND_OUTCOMES, Seed, Seeded};

use retort_language::dice::Falls;

/// One sequence of random words. Each side has its own, so a change on one side leaves the other's dice alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stream(pub(crate) usize);

impl Stream {
    const KINDS: usize = 3;

    /// Whose it is.
    #[doc(hidden)]
    pub fn side(self) -> usize {
        self.0 / Self::KINDS
    }

    /// The dice that a side rolls in play.
    #[inline(always)]
    pub fn of(side: usize) -> Self {
        Self(side * Self::KINDS)
    }

    /// The dice that it rolls before play starts.
    #[doc(hidden)]
    #[inline(always)]
    pub fn preparation(side: usize) -> Self {
        Self(side * Self::KINDS + 1)
    }

    /// What is left to chance without a die on the table: a random policy, a GM's reward, a tie-break.
    #[doc(hidden)]
    #[inline(always)]
    pub fn luck(side: usize) -> Self {
        Self(side * Self::KINDS + 2)
    }
}

/// What some dice are for, as a GM would call for them.
#[doc(hidden)]
#[derive(Clone, Default)]
pub struct Call {
    /// "the fighter attacks the duke".
    pub what: String,
    /// "2d8".
    pub dice: String,
    /// What several dice are read for, such as their "total". If it is empty, they are entered one by one.
    pub reading: &'static str,
    pub bonus: i32,
    /// The least roll that succeeds.
    pub needs: Option<i32>,
    /// What a GM usually grants on such a roll, or 0 if it takes no bonus.
    pub usual_bonus: i32,
    /// A bonus is so many more dice.
    pub adds_dice: bool,
}

impl Call {
    pub fn new(what: String, dice: impl ToString, bonus: i32) -> Self {
        Self { what, dice: dice.to_string(), reading: "total", bonus, ..Self::default() }
    }
}

/// Where a rule system gets everything random.
///
/// Ask for the least that the rules need: the solver follows each answer that can come back.
pub trait Dice {
    /// One die, from 1 to `faces`.
    fn die(&mut self, stream: Stream, faces: i32) -> i32;

    /// A d20, where all that matters is which of the rising `marks` it reaches.
    #[inline(always)]
    fn check(&mut self, stream: Stream, _marks: &[i32]) -> i32 {
        self.die(stream, 20)
    }

    /// The sum of `count` dice.
    #[inline(always)]
    fn sum(&mut self, stream: Stream, count: i32, faces: i32) -> i32 {
        (0..count).map(|_| self.die(stream, faces)).sum()
    }

    /// How many of `count` dice show `needed` or more.
    fn pool(&mut self, stream: Stream, count: i32, faces: i32, needed: i32) -> i32 {
        (0..count).map(|_| i32::from(self.die(stream, faces) >= needed)).sum()
    }

    /// One die with these faces: the place of the one that shows, from 1.
    #[doc(hidden)]
    fn die_marked(&mut self, stream: Stream, faces: &[i32]) -> i32 {
        self.die(stream, faces.len() as i32)
    }

    /// Which way a whole pool falls; or `None`, and then it is to be rolled die by die.
    #[doc(hidden)]
    fn fall(&mut self, _: Stream, _: &Falls) -> Option<usize> {
        None
    }

    /// A d20 from a hand of five that lasts until another side rolls. Faces under `alike_below` all come to the same.
    #[doc(hidden)]
    fn d20_from_hand(&mut self, side: usize, _alike_below: i32) -> i32 {
        self.die(Stream::of(side), 20)
    }

    /// Calls for the dice that come next, and gives the bonus that a GM grants on them. `call` is told that bonus.
    #[doc(hidden)]
    #[inline(always)]
    fn call(&mut self, _call: &dyn Fn(i32) -> Call) -> i32 {
        0
    }

    /// Whether the dice lie on a table, so that a story must make up no faces for a [`Self::fall`].
    #[doc(hidden)]
    fn is_real(&self) -> bool {
        false
    }

    /// One of `count` things, evenly, counting from 0. It is not a die, so `--dice` does not give it.
    fn pick(&mut self, side: usize, count: usize) -> usize;

    /// One of several things by weight, given the running totals of their weights.
    fn pick_weighted(&mut self, side: usize, totals: &[u32]) -> usize;

    /// Whether something with this chance happens.
    fn happens(&mut self, side: usize, chance: f64) -> bool;
}

/// Weights as whole numbers in lowest terms. Those that people write are kept exactly; finer ones, to a part in a
/// hundred million.
pub fn whole_weights(weights: &[f64]) -> Vec<u32> {
    let all: f64 = weights.iter().sum();
    let scale =
        std::iter::successors(Some(1e-30), |scale| Some(scale * 10.0)).take(60).find(|scale| all * scale >= 1e8);
    let wholes = weights.iter().map(|weight| (weight * scale.unwrap_or(0.0)).round() as u32);
    let shared = wholes.clone().fold(0, num_integer::gcd).max(1);
    wholes.map(|whole| whole / shared).collect()
}

/// The action `any`: one of the moves that `offer` gives, evenly. It goes through them twice, so as to store none.
pub fn any_of<M>(dice: &mut impl Dice, side: usize, offer: impl Fn(&mut dyn FnMut(M))) -> Option<M> {
    let mut count = 0;
    offer(&mut |_| count += 1);
    let (wanted, mut seen, mut found) = ((count > 0).then(|| dice.pick(side, count))?, 0, None);
    offer(&mut |offered| {
        if seen == wanted {
            found = Some(offered);
        }
        seen += 1;
    });
    found
}
