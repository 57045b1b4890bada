//! Dice that fall every way in turn, for exact answers.

use super::seeded::scramble;
use super::{Dice, Stream};
use retort_language::dice::Falls;

/// Play one move on these, note [`Self::chance`], and play it again from the same position while [`Self::next_way`].
#[derive(Default)]
pub struct Enumerated {
    /// Each draw of the move, with the answers that it can give.
    draws: Vec<Draw>,
    asked: usize,
    /// The answers of all the draws, end to end, each with its chance.
    answers: Chances,
    /// See [`Self::group`].
    grain: f64,
    luck: Option<u64>,
    /// By count and faces, the chance of each sum that has been asked for.
    sums: Vec<([i32; 2], Chances)>,
}

type Chances = Vec<(i32, f64)>;

struct Draw {
    first: usize,
    taken: usize,
    end: usize,
}

impl Enumerated {
    /// From now on, neighbouring ways are grouped until each group has the chance `grain`, and one of each stands for
    /// it. With `luck`, which is moved on, that one is drawn at random, so means stay unbiased. Else it is the middle one.
    pub fn group(&mut self, grain: f64, luck: Option<&mut u64>) {
        self.grain = grain;
        self.luck = luck.map(|luck| {
            *luck = luck.wrapping_add(1);
            scramble(*luck)
        });
    }

    /// Groups the answers of the newest draw, which start at `first`.
    fn group_answers(&mut self, first: usize) {
        // Rounding must not make three twentieths less than 0.15.
        let (least, mut kept, mut start) = (0.999 * self.grain / self.chance(), first, first);
        let mut along = self.luck.as_mut().map_or(0.5, |luck| {
            *luck = scramble(*luck);
            (*luck >> 40) as f64 / f64::from(1 << 24)
        });
        while start < self.answers.len() {
            let (mut end, mut chance) = (start + 1, self.answers[start].1);
            // An answer much likelier than its neighbour stands for several faces, such as all that fail, and is unlike it.
            let joins = |last: f64, next: f64| next < least && last < 1.99 * next;
            while chance < least
                && self.answers.get(end).is_some_and(|next| least >= 1.0 || joins(self.answers[end - 1].1, next.1))
            {
                (end, chance) = (end + 1, chance + self.answers[end].1);
            }
            let (mut place, mut left) = (start, along * chance);
            while place + 1 < end && left >= self.answers[place].1 {
                (place, left) = (place + 1, left - self.answers[place].1);
            }
            self.answers[kept] = (self.answers[place].0, chance);
            // High in one group and low in the next, so that their errors cancel.
            (kept, start, along) = (kept + 1, end, 1.0 - along);
        }
        self.answers.truncate(kept);
    }

    /// The chance of the way that the dice have just fallen.
    pub fn chance(&self) -> f64 {
        self.draws.iter().map(|draw| self.answers[draw.taken].1).product()
    }

    /// Whether nothing has been left to chance.
    pub fn is_untouched(&self) -> bool {
        self.draws.is_empty()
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
            if self.grain > 0.0 {
                self.group_answers(first);
            }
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
        let mut sums = std::mem::take(&mut self.sums);
        let place = sums.iter().position(|(dice, _)| *dice == [count, faces]).unwrap_or_else(|| {
            sums.push(([count, faces], totals(count, &vec![1.0 / f64::from(faces); faces as usize]).collect()));
            sums.len() - 1
        });
        let above = self.draw(|| sums[place].1.iter().copied());
        self.sums = sums;
        count.max(0) + above
    }

    fn pool(&mut self, _: Stream, count: i32, faces: i32, needed: i32) -> i32 {
        let hit = f64::from((faces + 1 - needed).clamp(0, faces)) / f64::from(faces);
        self.draw(|| totals(count, &[1.0 - hit, hit]))
    }

    fn fall(&mut self, _: Stream, falls: &Falls) -> Option<usize> {
        Some(self.draw(|| (0..falls.len()).map(|row| (row as i32, falls.chances[row]))) as usize)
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
