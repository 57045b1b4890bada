//! Choosing by weighted sums, as `skilled` does, for one duel or for a kernel's lanes.
//!
//! A rule system describes a moment by a few *moods* (who is ahead, how much is at stake) and each move by its *traits*
//! (its chance, what it risks). The moods say how much each trait weighs, and the heaviest move is taken. The sums use
//! only the four operations, in a fixed order, so every engine and machine makes the same choice.

mod lesson;
mod mind;
mod real;
mod scales;

pub use lesson::{Lesson, SIGNS, Slopes, Spreads};
pub use mind::Mind;
pub use real::Real;
pub use scales::{Scales, Terms};

pub const MOODS: usize = 8;
pub const TRAITS: usize = 16;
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
    /// What each trait is, in the players' words, and its weight before anything is learnt.
    pub traits: &'static [(&'static str, f32); TRAITS],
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

impl Weights {
    /// A beginner's: sensible, whatever the mood.
    pub fn first(menu: &Menu) -> Self {
        let shared = menu.traits.map(|(_, weight)| std::array::from_fn(|mood| if mood == 0 { weight } else { 0.0 }));
        Self { shared, own: vec![[0.0; OWN]; menu.moves.len()] }
    }
}
