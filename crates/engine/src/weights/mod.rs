//! Choosing by weighted sums, as `skilled` does, for one duel or for a kernel's lanes.
//!
//! A rule system describes a moment by a few *moods* (who is ahead, how much is at stake) and each move by its *traits*
//! (its chance, what it risks). The moods say how much each trait weighs, and the heaviest move is taken. The sums use
//! only the four operations, in a fixed order, so every engine and machine makes the same choice.

mod habits;
mod lesson;
mod mind;
mod real;
mod scales;

pub use lesson::{Lesson, Slopes, Spreads};
pub use mind::Mind;
pub use real::Real;
pub use scales::{Scales, Terms, those};

pub const MOODS: usize = 8;
pub const TRAITS: usize = 20;
/// What a decision's prospects are judged by: its moods, and the traits of its moves on average.
pub const SIGNS: usize = MOODS + TRAITS;
/// The first so many traits also have a weight that is one move's own.
pub const OWN: usize = 2;
pub const MOST_MOVES: usize = 48;

/// One kind of decision that one side has to make, and the moves that it chooses among.
#[derive(Clone, Debug)]
pub struct Menu {
    pub side: usize,
    /// By this and the moves' names, what was learnt of one match-up is carried to its variants.
    pub name: String,
    pub moves: Vec<String>,
    /// By move, the habit that it would be part of, if any. One habit may run through several of a side's menus.
    pub habits: Vec<Option<String>>,
    /// What each trait is, in the players' words.
    pub traits: &'static [&'static str; TRAITS],
    pub upbringing: Upbringing,
    /// How many facts its terms read.
    pub facts: usize,
}

/// What has been learnt of one menu.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// By trait, then mood. The first mood is always 1.
    pub shared: [[f32; MOODS]; TRAITS],
    /// By move.
    pub own: Vec<[f32; OWN]>,
}

/// The weights that a kind of menu starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Upbringing {
    pub name: &'static str,
    /// The shared weights, a line a trait, and then those of the signs.
    pub text: &'static str,
}
