//! The exact chance of each way that a pool can be read.
//!
//! It goes through the faces in order, and shares out the dice that are left between this face and the later ones. So
//! the work grows with the ways to read the dice, and not with the ways to roll them. The method is icepool's.

use super::{Pool, Reading};
use crate::{Error, Result};
use std::collections::BTreeMap;

/// The ways to read one pool, and the sums that may go into finding them.
const MAX_ROWS: usize = 20_000;
const MAX_WORK: usize = 5_000_000;
/// So many sums in a row of numbers take as long as one of those.
const SUMS_A_STEP: usize = 32;
/// A way this unlikely is followed no further.
const TOO_UNLIKELY: f64 = 1e-18;
/// The first bits of a word say at which row to start looking.
const GUIDE_BITS: u32 = 10;

/// The ways that a pool can be read, rising, each with its chance.
#[derive(Clone, Debug)]
pub struct Falls {
    width: usize,
    values: Vec<i32>,
    pub chances: Vec<f64>,
    /// The last word that gives each row.
    pub marks: Vec<u32>,
    guide: Box<[u16; 1 << GUIDE_BITS]>,
    /// Its one reading counts up by ones, and [`Self::even_row`] gives the same rows as [`Self::row_of`].
    pub is_plain_die: bool,
    /// How many equally likely ways the dice can be rolled, if they do not explode and that is not vast.
    pub ways: Option<u64>,
    /// How many sums went into it.
    pub work: usize,
}

/// Part of a pool, read so far.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Partial {
    /// The dice of the group in hand that have no face yet.
    left: i32,
    /// How many are kept. Where all are, it stops at 1.
    kept: i32,
    read: Vec<i32>,
}

type Chances = BTreeMap<Partial, f64>;
/// Rising.
type Rows = Vec<(Vec<i32>, f64)>;

struct Sharing<'a> {
    pool: &'a Pool,
    readings: &'a [Reading],
    /// The dice that are kept must be met first.
    is_falling: bool,
    work: usize,
}

impl Pool {
    pub fn falls(&self, readings: &[Reading]) -> Result<Falls> {
        let is_falling = self.keep.is_none_or(|(is_highest, _)| is_highest);
        let mut sharing = Sharing { pool: self, readings, is_falling, work: 0 };
        let is_plain_sum = readings == [Reading::Total] && self.keep.is_none() && self.explosion.is_none();
        let rows = if is_plain_sum { sharing.sums()? } else { self.shared_out(&mut sharing)? };
        if rows.len() > MAX_ROWS {
            return Err(self.past_limit(format!("can be read in {} ways, past the limit of {MAX_ROWS}", rows.len())));
        }
        let ways = (self.faces.len() as u64).checked_pow(self.count as u32);
        let ways = ways.filter(|ways| *ways < 1 << 53 && self.explosion.is_none());
        Ok(Falls { work: sharing.work, ..Falls::new(rows, readings.len(), ways) })
    }

    fn past_limit(&self, cause: String) -> Error {
        Error::bad_input(format!("{self} {cause}")).help("roll fewer or smaller dice, or read fewer things off them")
    }

    fn shared_out(&self, sharing: &mut Sharing) -> Result<Rows> {
        let (calm, exploding) = self.faces.split_at(self.faces.len() - self.exploding().len());
        let nothing = Partial { left: 0, kept: 0, read: vec![0; sharing.readings.len()] };
        let calm = (if self.adds_up() { self.added_up(calm) } else { evenly(calm) }, vec![(self.count, 1.0)]);
        // Each exploding face brings one more die, so `count` dice show the other faces however many explode.
        let mut groups = vec![calm];
        if !self.adds_up() && !exploding.is_empty() {
            groups.push((evenly(exploding), (0..).zip(self.explosions(self.count)).collect()));
        }
        if sharing.is_falling {
            groups.reverse();
            groups.iter_mut().for_each(|(faces, _)| faces.reverse());
        }
        let mut chances = Chances::from([(nothing, 1.0)]);
        for (faces, counts) in groups {
            chances = sharing.group(&chances, &faces, &counts)?;
        }
        let mut rows = BTreeMap::new();
        chances.into_iter().for_each(|(partial, chance)| *rows.entry(partial.read).or_insert(0.0) += chance);
        Ok(Vec::from_iter(rows))
    }

    /// What one die comes to when its explosions are added to it.
    fn added_up(&self, calm: &[i32]) -> Vec<(i32, f64)> {
        let (mut going, mut totals) = (BTreeMap::from([(0, 1.0)]), BTreeMap::new());
        for _ in 0..=self.max_explosions() {
            for (sum, chance) in std::mem::take(&mut going) {
                let each = chance / self.faces.len() as f64;
                calm.iter().for_each(|face| *totals.entry(sum + face).or_insert(0.0) += each);
                self.exploding().iter().for_each(|face| *going.entry(sum + face).or_insert(0.0) += each);
            }
        }
        totals.into_iter().collect()
    }
}

fn evenly(faces: &[i32]) -> Vec<(i32, f64)> {
    faces.chunk_by(|one, other| one == other).map(|same| (same[0], same.len() as f64)).collect()
}

impl Sharing<'_> {
    /// The totals of dice that are all kept and do not explode. Adding one die at a time is far quicker for those.
    fn sums(&mut self) -> Result<Rows> {
        let (faces, count, (low, high)) = (evenly(&self.pool.faces), self.pool.count, self.pool.shows());
        // From the least total up.
        let mut chances = vec![1.0];
        for _ in 0..count {
            self.spend(1 + chances.len() * faces.len() / SUMS_A_STEP)?;
            let mut next = vec![0.0; chances.len() + (high - low) as usize];
            for (face, weight) in &faces {
                let each = weight / self.pool.faces.len() as f64;
                next[(face - low) as usize..].iter_mut().zip(&chances).for_each(|(sum, chance)| *sum += chance * each);
            }
            chances = next;
        }
        Ok((low * count..).zip(chances).filter(|it| it.1 > 0.0).map(|(total, chance)| (vec![total], chance)).collect())
    }

    /// Adds some dice that are all alike. `faces` have weights, and `counts` have chances.
    ///
    /// Of the dice that have no face yet, the number that show the next face is binomial.
    fn group(&mut self, before: &Chances, faces: &[(i32, f64)], counts: &[(i32, f64)]) -> Result<Chances> {
        let mut chances = Chances::new();
        for (partial, chance) in before {
            self.spend(counts.len())?;
            chances.extend(counts.iter().map(|(left, its)| (Partial { left: *left, ..partial.clone() }, chance * its)));
        }
        for (place, (face, weight)) in faces.iter().enumerate() {
            let later: f64 = faces[place + 1..].iter().map(|(_, weight)| weight).sum();
            let (this, mut rows) = (weight / (weight + later), vec![vec![1.0]]);
            for (partial, chance) in std::mem::take(&mut chances) {
                while rows.len() <= partial.left as usize {
                    rows.push(one_more(&rows[rows.len() - 1], this));
                }
                self.spend(partial.left as usize + 1)?;
                for (times, share) in (0..).zip(&rows[partial.left as usize]) {
                    if chance * share > if self.pool.explosion.is_some() { TOO_UNLIKELY } else { 0.0 } {
                        *chances.entry(self.show(&partial, *face, times)).or_insert(0.0) += chance * share;
                    }
                }
            }
        }
        Ok(chances)
    }

    fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work;
        if self.work > MAX_WORK {
            return Err(self.pool.past_limit(format!("takes more sums to work out than the limit of {MAX_WORK}")));
        }
        Ok(())
    }

    /// `times` more dice show `face`.
    fn show(&self, before: &Partial, face: i32, times: i32) -> Partial {
        let mut after = Partial { left: before.left - times, ..before.clone() };
        let room = self.pool.keep.map(|(_, kept)| kept - before.kept);
        let times = room.map_or(times, |room| room.min(times));
        after.kept = if room.is_some() { before.kept + times } else { (before.kept + times).min(1) };
        after.left = if room == Some(times) { 0 } else { after.left };
        let (is_highest, is_lowest) = (before.kept == 0 || !self.is_falling, before.kept == 0 || self.is_falling);
        for (value, reading) in after.read.iter_mut().zip(self.readings).filter(|_| times > 0) {
            *value = match reading {
                Reading::Total => *value + face * times,
                Reading::Highest if is_highest => face,
                Reading::Lowest if is_lowest => face,
                Reading::Matches if is_highest => times,
                Reading::AtLeast(mark) if face >= *mark => *value + times,
                Reading::LargestSet => times.max(*value),
                Reading::Highest | Reading::Lowest | Reading::Matches | Reading::AtLeast(_) => *value,
            };
        }
        after
    }
}

/// The chances of each number of hits, with one more die that hits with chance `hit`.
fn one_more(chances: &[f64], hit: f64) -> Vec<f64> {
    let at = |hits: usize| chances.get(hits).copied().unwrap_or(0.0);
    (0..=chances.len()).map(|hits| at(hits) * (1.0 - hit) + at(hits.wrapping_sub(1)) * hit).collect()
}

impl Falls {
    fn new(rows: Rows, width: usize, ways: Option<u64>) -> Self {
        let all: f64 = rows.iter().map(|(_, chance)| chance).sum();
        let chances: Vec<f64> = rows.iter().map(|(_, chance)| chance / all).collect();
        let mark = |so_far: &mut f64, chance: &f64| {
            *so_far += chance;
            Some(((*so_far * 4_294_967_296.0).round() - 1.0) as u32)
        };
        let mut marks: Vec<u32> = chances.iter().scan(0.0, mark).collect();
        marks[chances.len() - 1] = u32::MAX;
        let first = |part: usize| marks.partition_point(|mark| *mark < (part as u32) << (32 - GUIDE_BITS)) as u16;
        let guide = Box::new(std::array::from_fn(first));
        let (values, count) = (Vec::from_iter(rows.into_iter().flat_map(|(read, _)| read)), marks.len() as u32);
        let is_even = |(row, mark): (u32, &u32)| {
            Self::even_row(*mark, count) == row && Self::even_row(mark.wrapping_add(1), count) == (row + 1) % count
        };
        let is_plain_die =
            width == 1 && values.is_sorted_by(|one, next| one + 1 == *next) && (0..).zip(&marks).all(is_even);
        Self { width, values, chances, marks, guide, is_plain_die, ways, work: 0 }
    }

    /// The row that a word gives among so many that are equally likely.
    #[inline]
    pub fn even_row(word: u32, rows: u32) -> u32 {
        ((u64::from(word) * u64::from(rows) + u64::from(rows / 2)) >> 32) as u32
    }

    #[expect(clippy::len_without_is_empty, reason = "dice always fall some way")]
    #[inline]
    pub fn len(&self) -> usize {
        self.chances.len()
    }

    /// A value for each reading.
    #[inline]
    pub fn row(&self, row: usize) -> &[i32] {
        &self.values[row * self.width..][..self.width]
    }

    /// The row that a random word gives. Each has its chance to within one in 2^32.
    #[inline]
    pub fn row_of(&self, word: u32) -> usize {
        let mut row = usize::from(self.guide[(word >> (32 - GUIDE_BITS)) as usize]);
        while self.marks[row] < word {
            row += 1;
        }
        row
    }
}
