//! Dice as players write them, such as `4d6kh3`: how they are rolled and read, and how they can fall.

mod falls;
#[cfg(test)]
mod tests;

pub use falls::Falls;

use crate::parse::{self, Burst, Faces, Parser, Term};
use crate::{Error, Result, limits};
use rust_decimal::prelude::ToPrimitive;
use std::fmt;

/// Dice stop exploding where going on has less chance than this.
const NEGLIGIBLE: f64 = 1e-12;
/// In one pool, before any explode.
pub const MOST_DICE: i32 = 100;

/// Dice of one kind that are rolled together.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pool {
    count: i32,
    /// Rising.
    faces: Vec<i32>,
    burst: Option<Burst>,
    /// Whether the highest are kept, and how many.
    keep: Option<(bool, i32)>,
}

/// Something that is read off the dice that are kept. Of no dice, each is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Reading {
    Total,
    Highest,
    Lowest,
    /// How many show this or more.
    AtLeast(i32),
    /// How many show the same as the highest.
    Matches,
    /// The most that show any one number.
    LargestSet,
}

impl Pool {
    pub fn new(count: i32, mut faces: Vec<i32>, burst: Option<Burst>, keep: Option<(bool, i32)>) -> Result<Self> {
        if count > MOST_DICE {
            return Err(Error::bad_input(format!("this can be {count} dice, past the limit of {MOST_DICE}")));
        }
        if !(1..=limits::DIE_FACES as usize).contains(&faces.len()) || faces.iter().any(|it| it.abs() > limits::RULE) {
            let (faces, size) = (limits::DIE_FACES, limits::RULE);
            return Err(Error::bad_input(format!("a die has 1 to {faces} faces, each from -{size} to {size}")));
        }
        faces.sort_unstable();
        let keep = keep.map(|(is_highest, kept)| (is_highest, kept.max(0)));
        let pool = Self { count: count.max(0), faces, burst, keep };
        if burst.is_some() && !(1..=pool.faces.len() / 2).contains(&pool.bursting().len()) {
            return Err(Error::bad_input("a die that explodes must do so on some of its faces, and on half at most"));
        }
        Ok(pool)
    }

    /// Dice alone, in which every number is written out.
    pub fn parse(text: &str) -> Result<Self> {
        let refuse = || Error::bad_input("expected dice alone, such as 2d10, 3d6 or 2d20kh1");
        let Term::Dice(dice) = Parser::with_dice(text, &[])?.whole()? else { return Err(refuse()) };
        Self::of(&dice, &mut |term| match term {
            Term::Number(number) if number.is_integer() => number.to_i32().ok_or_else(refuse),
            _ => Err(refuse()),
        })
    }

    /// The dice as written, where `number` says what the count, the faces and the number kept come to, in that order.
    pub fn of(dice: &parse::Dice, number: &mut dyn FnMut(&Term) -> Result<i32>) -> Result<Self> {
        let count = number(&dice.count)?;
        let faces = match &dice.faces {
            Faces::Plain(faces) => (1..=number(faces)?.min(limits::DIE_FACES + 1)).collect(),
            Faces::Fate => vec![-1, 0, 1],
            Faces::Listed(faces) => faces.iter().map(|face| Ok(number(face)?.max(-i32::MAX))).collect::<Result<_>>()?,
        };
        let keep = dice.keep.as_ref().map(|(is_highest, kept)| Ok((*is_highest, number(kept)?))).transpose()?;
        Self::new(count, faces, dice.burst, keep)
    }

    /// The faces that explode, which are the last ones.
    fn bursting(&self) -> &[i32] {
        let Some(burst) = self.burst else { return &[] };
        let from = burst.from.unwrap_or(self.faces[self.faces.len() - 1]);
        &self.faces[self.faces.partition_point(|face| *face < from)..]
    }

    fn adds_up(&self) -> bool {
        self.burst.is_some_and(|burst| burst.adds_up)
    }

    /// The chance that `dice` explode 0, 1, 2... times in all, for as long as that is not negligible.
    fn explosions(&self, dice: i32) -> Vec<f64> {
        let each = self.bursting().len() as f64 / self.faces.len() as f64;
        let mut chances = vec![(0..dice).fold(1.0, |none, _| none * (1.0 - each))];
        let mut rest = 1.0 - chances[0];
        while rest > NEGLIGIBLE {
            let times = chances.len() as f64;
            chances.push(chances[chances.len() - 1] * each * (times + f64::from(dice) - 1.0) / times);
            rest -= chances[chances.len() - 1];
        }
        chances
    }

    /// How often one die may explode if it adds up, and otherwise the whole pool.
    fn most_explosions(&self) -> i32 {
        self.explosions(if self.adds_up() { 1 } else { self.count }).len() as i32 - 1
    }

    /// Every number that a die can show lies between these.
    pub fn shows(&self) -> (i32, i32) {
        let (low, high) = (self.faces[0], self.faces[self.faces.len() - 1]);
        let rolls = if self.adds_up() { self.most_explosions() + 1 } else { 1 };
        (low.min(low * rolls), high.max(high * rolls))
    }

    /// Bounds on a reading.
    pub fn range(&self, reading: Reading) -> (i32, i32) {
        let kept = |dice: i32| self.keep.map_or(dice, |(_, kept)| kept.min(dice));
        let (fewest, most) =
            (kept(self.count), kept(self.count + if self.adds_up() { 0 } else { self.most_explosions() }));
        let (low, high) = self.shows();
        match reading {
            _ if most == 0 => (0, 0),
            Reading::Total => ((low * fewest).min(low * most), (high * fewest).max(high * most)),
            Reading::Highest | Reading::Lowest => (low, high),
            Reading::AtLeast(mark) if mark > high => (0, 0),
            Reading::AtLeast(mark) => (if mark <= low { fewest } else { 0 }, most),
            Reading::Matches | Reading::LargestSet => (1, most),
        }
    }

    /// Rolls die by die, and gives every roll. `die` is given a number of faces, and picks one, counting from 1.
    pub fn roll(&self, die: &mut dyn FnMut(i32) -> i32) -> Vec<i32> {
        let (mut rolls, most) = (Vec::new(), self.most_explosions());
        let mut left = most;
        for _ in 0..self.count {
            left = if self.adds_up() { most } else { left };
            loop {
                let face = self.faces[die(self.faces.len() as i32) as usize - 1];
                if !self.bursting().contains(&face) {
                    rolls.push(face);
                    break;
                } else if left == 0 {
                    rolls.push(self.faces[0]);
                    break;
                }
                rolls.push(face);
                left -= 1;
            }
        }
        rolls
    }

    /// The faces of one die, rising.
    pub fn faces(&self) -> &[i32] {
        &self.faces
    }

    /// What the rolls come to.
    pub fn read(&self, rolls: &[i32], reading: Reading) -> i32 {
        let ends_die = |face: &i32| !self.adds_up() || !self.bursting().contains(face);
        let mut dice: Vec<i32> = rolls.split_inclusive(ends_die).map(|rolls| rolls.iter().sum()).collect();
        dice.sort_unstable();
        let kept = match self.keep {
            Some((true, kept)) => &dice[dice.len().saturating_sub(kept as usize)..],
            Some((false, kept)) => &dice[..dice.len().min(kept as usize)],
            None => &dice,
        };
        let sets = || kept.chunk_by(|one, other| one == other).map(|set| set.len() as i32);
        match reading {
            Reading::Total => kept.iter().sum(),
            Reading::Highest => kept.last().copied().unwrap_or(0),
            Reading::Lowest => kept.first().copied().unwrap_or(0),
            Reading::AtLeast(mark) => kept.iter().filter(|die| **die >= mark).count() as i32,
            Reading::Matches => sets().next_back().unwrap_or(0),
            Reading::LargestSet => sets().max().unwrap_or(0),
        }
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.count != 1 {
            write!(f, "{}", self.count)?;
        }
        match &self.faces[..] {
            [-1, 0, 1] => write!(f, "dF")?,
            faces if faces.iter().copied().eq(1..=faces.len() as i32) => write!(f, "d{}", faces.len())?,
            faces => write!(f, "d{faces:?}")?,
        }
        if let Some(Burst { adds_up, from }) = self.burst {
            write!(f, "{}{}", if adds_up { "!!" } else { "!" }, from.map_or(String::new(), |from| from.to_string()))?;
        }
        self.keep.map_or(Ok(()), |(is_highest, kept)| write!(f, "k{}{kept}", if is_highest { 'h' } else { 'l' }))
    }
}
