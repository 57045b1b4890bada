//! Any dice behind one type, so that a game's rules are compiled once for replays, the table and the learners' duels.

use super::{Call, Dice, Stream};
use retort_language::dice::Falls;

impl Dice for &mut dyn Dice {
    fn die(&mut self, stream: Stream, faces: i32) -> i32 {
        (**self).die(stream, faces)
    }

    fn check(&mut self, stream: Stream, marks: &[i32]) -> i32 {
        (**self).check(stream, marks)
    }

    fn sum(&mut self, stream: Stream, count: i32, faces: i32) -> i32 {
        (**self).sum(stream, count, faces)
    }

    fn pool(&mut self, stream: Stream, count: i32, faces: i32, needed: i32) -> i32 {
        (**self).pool(stream, count, faces, needed)
    }

    fn die_marked(&mut self, stream: Stream, faces: &[i32]) -> i32 {
        (**self).die_marked(stream, faces)
    }

    fn fall(&mut self, stream: Stream, falls: &Falls) -> Option<usize> {
        (**self).fall(stream, falls)
    }

    fn d20_from_hand(&mut self, side: usize, alike_below: i32) -> i32 {
        (**self).d20_from_hand(side, alike_below)
    }

    fn call(&mut self, call: &dyn Fn(i32) -> Call) -> i32 {
        (**self).call(call)
    }

    fn is_real(&self) -> bool {
        (**self).is_real()
    }

    fn pick(&mut self, side: usize, count: usize) -> usize {
        (**self).pick(side, count)
    }

    fn pick_weighted(&mut self, side: usize, totals: &[u32]) -> usize {
        (**self).pick_weighted(side, totals)
    }

    fn happens(&mut self, side: usize, chance: f64) -> bool {
        (**self).happens(side, chance)
    }
}
