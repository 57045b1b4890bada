//! Any dice behind one type, so that a game's rules are compiled once for replays, the table and the learners' duels.

use super::{Call, Dice, Stream};
use retort_language::dice::Falls;

/// Each method calls its namesake on the dice behind the reference.
macro_rules! forward {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        fn $name(&mut self, $($argument: $type),*) $(-> $result)? {
            (**self).$name($($argument),*)
        }
    )*};
}

impl Dice for &mut dyn Dice {
    forward! {
        fn die(stream: Stream, faces: i32) -> i32;
        fn check(stream: Stream, marks: &[i32]) -> i32;
        fn sum(stream: Stream, count: i32, faces: i32) -> i32;
        fn pool(stream: Stream, count: i32, faces: i32, needed: i32) -> i32;
        fn die_marked(stream: Stream, faces: &[i32]) -> i32;
        fn fall(stream: Stream, falls: &Falls) -> Option<usize>;
        fn d20_from_hand(side: usize, alike_below: i32) -> i32;
        fn call(call: &dyn Fn(i32) -> Call) -> i32;
        fn pick(side: usize, count: usize) -> usize;
        fn pick_weighted(side: usize, totals: &[u32]) -> usize;
        fn happens(side: usize, chance: f64) -> bool;
    }

    fn is_real(&self) -> bool {
        (**self).is_real()
    }
}
