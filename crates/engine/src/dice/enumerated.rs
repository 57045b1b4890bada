//! Dice that fall every way in turn, for exact answers.

use super::{Dice, Stream};
use retort_language::dice::Falls;

/// Play one move on these, note [`Self::chance`], and play it again from the same position while [`Self::next_way`].
#[derive(Default)]
pub struct Enumerated {
    /// Each draw of the move, with the answers that it can give.
    draws: Vec<Draw>,
    asked: usize,
    /// The answers of all the draws, end to end, each with its chance.
    answers: Vec<(i32, f64)>,
}

struct Draw {
    first: usize,
    taken: usize,
    end: usize,
}

impl Enumerated {
    /// The chance of the way that the dice have just fallen.
    pub fn chance(&self) -> f64 {
        self.draws.iter().map(|draw| self.answers[draw.taken].1).product()
    }

    /// Turns to the next way, like an odometer. After the last it is false, and ready for another move.
    pub fn next_way(&mut self) -> bool {
        self.asked = 0;
        while let Some(draw) = self.draws.last_mut() {
            draw.taken += 1;
            if draw.taken < draw.end {
                return true;
            }
            self.answers.truncate(draw.first);
            self.draws.pop();
        }
        false
    }

    fn draw<I: IntoIterator<Item = (i32, f64)>>(&mut self, answers: impl FnOnce() -> I) -> i32 {
        if self.asked == self.draws.len() {
            let first = self.answers.len();
            self.answers.extend(answers().into_iter().filter(|(_, chance)| *chance > 0.0));
            self.draws.push(Draw { first, taken: first, end: self.answers.len() });
        }
        self.asked += 1;
        self.answers[self.draws[self.asked - 1].taken].0
    }
}

/// The chance of each total of `count` dice, where `die[n]` is the chance that one adds n.
fn totals(count: i32, die: &[f64]) -> impl Iterator<Item = (i32, f64)> + use<> {
    let add_one = |chances: Vec<f64>, _| {
        let mut next = vec![0.0; chances.len() + die.len() - 1];
        for (total, chance) in chances.iter().enumerate() {
            next[total..].iter_mut().zip(die).for_each(|(next, face)| *next += chance * face);
        }
        next
    };
    (0..).zip((0..count).fold(vec![1.0], add_one))
}

impl Dice for Enumerated {
    fn die(&mut self, _: Stream, faces: i32) -> i32 {
        self.draw(|| (1..=faces).map(move |face| (face, 1.0 / f64::from(faces))))
    }

    fn check(&mut self, _: Stream, marks: &[i32]) -> i32 {
        let ends = marks.iter().map(|mark| (*mark).clamp(1, 21)).chain([21]);
        self.draw(|| ends.scan(1, |start, end| Some((*start, f64::from(end - std::mem::replace(start, end)) / 20.0))))
    }

    fn sum(&mut self, _: Stream, count: i32, faces: i32) -> i32 {
        count.max(0) + self.draw(|| totals(count, &vec![1.0 / f64::from(faces); faces as usize]))
    }

    fn pool(&mut self, _: Stream, count: i32, faces: i32, needed: i32) -> i32 {
        let hit = f64::from((faces + 1 - needed).clamp(0, faces)) / f64::from(faces);
        self.draw(|| totals(count, &[1.0 - hit, hit]))
    }

    fn fall(&mut self, _: Stream, falls: &Falls) -> Option<usize> {
        Some(self.draw(|| (0..falls.len()).map(|row| (row as i32, falls.chance(row)))) as usize)
    }

    fn d20_from_hand(&mut self, _: usize, alike_below: i32) -> i32 {
        let first = alike_below.clamp(1, 21);
        self.draw(|| [(1, f64::from(first - 1) / 20.0)].into_iter().chain((first..=20).map(|face| (face, 0.05))))
    }

    fn pick(&mut self, _: usize, count: usize) -> usize {
        self.draw(|| (0..count as i32).map(move |pick| (pick, 1.0 / count as f64))) as usize
    }

    fn pick_weighted(&mut self, _: usize, totals: &[u32]) -> usize {
        let all = f64::from(totals[totals.len() - 1]);
        let weights = totals.iter().scan(0, |before, total| Some(total - std::mem::replace(before, *total)));
        self.draw(|| (0..).zip(weights.map(|weight| f64::from(weight) / all))) as usize
    }

    fn happens(&mut self, _: usize, chance: f64) -> bool {
        self.draw(|| [(0, 1.0 - chance), (1, chance)]) == 1
    }
}
