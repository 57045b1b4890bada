//! Dice as players write them, such as `4d6kh3`: how they are rolled and read, and how they can fall.

mod falls;
#[cfg(test)]
mod tests;

pub use falls::Falls;

use crate::limits::{DIE_FACES, RULE};
use crate::parse::{self, Explosion, Faces, Parser, Term};
use crate::{Error, Result};
use rust_decimal::prelude::ToPrimitive;
use std::fmt;

/// Dice stop exploding where going on has less chance than this.
const NEGLIGIBLE: f64 = 1e-12;
/// In one pool, before any explode.
const MAX_DICE: i32 = 100;

/// Dice of one kind that are rolled together.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pool {
    count: i32,
    /// Rising.
    pub faces: Vec<i32>,
    explosion: Option<Explosion>,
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
    /// Dice alone, in which every number is written out.
    pub fn parse(text: &str) -> Result<Self> {
        let refuse = || Error::bad_input("expected dice alone, such as 2d10, 3d6 or 2d20kh1");
        let Term::Dice(dice) = Parser::with_dice(text, &[])?.whole()? else { return Err(refuse()) };
        Self::of(&dice, &mut |term| match term {
            Term::Number(number) if number.is_integer() => number.to_i32().ok_or_else(refuse),
            _ => Err(refuse()),
        })
    }

    /// The dice as written, where `number` says what each of [`parse::Dice::numbers`] comes to, in turn.
    pub fn of(dice: &parse::Dice, number: &mut dyn FnMut(&Term) -> Result<i32>) -> Result<Self> {
        let count = number(&dice.count)?.max(0);
        let mut faces: Vec<i32> = match &dice.faces {
            Faces::Plain(faces) => (1..=number(faces)?.min(DIE_FACES + 1)).collect(),
            Faces::Listed(faces) => faces.iter().map(&mut *number).collect::<Result<_>>()?,
        };
        let keep = dice.keep.as_ref().map(|(is_highest, kept)| number(kept).map(|kept| (*is_highest, kept.max(0))));
        faces.sort_unstable();
        let pool = Self { count, faces, explosion: dice.explosion, keep: keep.transpose()? };
        if count > MAX_DICE {
            Err(Error::bad_input(format!("this can be {count} dice, past the limit of {MAX_DICE}")))
        } else if !(1..=DIE_FACES as usize).contains(&pool.faces.len())
            || pool.faces.iter().any(|it| !(-RULE..=RULE).contains(it))
        {
            Err(Error::bad_input(format!("a die has 1 to {DIE_FACES} faces, each from -{RULE} to {RULE}")))
        } else if dice.explosion.is_some() && !(1..=pool.faces.len() / 2).contains(&pool.exploding().len()) {
            Err(Error::bad_input("a die that explodes must do so on some of its faces, and on half at most"))
        } else {
            Ok(pool)
        }
    }

    /// The faces that explode, which are the last ones.
    fn exploding(&self) -> &[i32] {
        let Some(explosion) = self.explosion else { return &[] };
        let from = explosion.from.unwrap_or(self.faces[self.faces.len() - 1]);
        &self.faces[self.faces.partition_point(|face| *face < from)..]
    }

    fn adds_up(&self) -> bool {
        self.explosion.is_some_and(|explosion| explosion.adds_up)
    }

    /// The chance that `dice` explode 0, 1, 2... times in all, for as long as that is not negligible.
    fn explosions(&self, dice: i32) -> Vec<f64> {
        let each = self.exploding().len() as f64 / self.faces.len() as f64;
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
    fn max_explosions(&self) -> i32 {
        self.explosions(if self.adds_up() { 1 } else { self.count }).len() as i32 - 1
    }

    /// Every number that a die can show lies between these.
    pub fn shows(&self) -> (i32, i32) {
        let (low, high) = (self.faces[0], self.faces[self.faces.len() - 1]);
        let rolls = if self.adds_up() { self.max_explosions() + 1 } else { 1 };
        (low.min(low * rolls), high.max(high * rolls))
    }

    pub fn range(&self, reading: Reading) -> (i32, i32) {
        let kept = |dice: i32| self.keep.map_or(dice, |(_, kept)| kept.min(dice));
        let (fewest, most) =
            (kept(self.count), kept(self.count + if self.adds_up() { 0 } else { self.max_explosions() }));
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
        let (mut rolls, most) = (Vec::new(), self.max_explosions());
        let mut left = most;
        for _ in 0..self.count {
            left = if self.adds_up() { most } else { left };
            loop {
                let face = self.faces[die(self.faces.len() as i32) as usize - 1];
                let explodes = self.exploding().contains(&face);
                rolls.push(if explodes && left == 0 { self.faces[0] } else { face });
                if !explodes || left == 0 {
                    break;
                }
                left -= 1;
            }
        }
        rolls
    }

    pub fn read(&self, rolls: &[i32], reading: Reading) -> i32 {
        let ends_die = |face: &i32| !self.adds_up() || !self.exploding().contains(face);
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
        if let Some(Explosion { adds_up, from }) = self.explosion {
            write!(f, "{}{}", if adds_up { "!!" } else { "!" }, from.map_or(String::new(), |from| from.to_string()))?;
        }
        self.keep.map_or(Ok(()), |(is_highest, kept)| write!(f, "k{}{kept}", if is_highest { 'h' } else { 'l' }))
    }
}
