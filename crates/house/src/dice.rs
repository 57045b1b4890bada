//! Dice that are rolled for their total, such as those of `rules.dice`, and the chance of reaching each total.

use retort_engine::dice::{Dice, Stream};
use retort_engine::lanes::{Lanes, Streams};
use retort_language::Error;
use retort_language::dice::{Falls, Pool, Reading};
use retort_language::error::Details;
use retort_language::limits::RULE;
use schemars::JsonSchema;
use serde::Deserialize;
use std::fmt;

/// Dice with more ways to fall have their chances rounded to this many parts, which fits a wide lane.
const MAX_WAYS: i32 = 10_000;

/// Dice as players write them, such as "2d10", "3d6" or "2d20kh1".
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String", rename = "Dice", description = "")]
pub struct HouseDice {
    pool: Pool,
    pub falls: Falls,
    pub is_d20: bool,
    pub min: i32,
    pub max: i32,
    /// Chances are whole numbers out of this.
    pub ways: i32,
    /// For each total from `min` to one past `max`, the chance of that or more.
    reaching: Vec<i32>,
}

impl TryFrom<String> for HouseDice {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let in_words = |error: Error| match &Details::of(&error).help {
            Some(help) => format!("{}: {help}", error.message()),
            _ => error.message().to_owned(),
        };
        let pool = Pool::parse(&text).map_err(in_words)?;
        let falls = pool.falls(&[Reading::Total]).map_err(in_words)?;
        let (min, max) = (falls.row(0)[0], falls.row(falls.len() - 1)[0]);
        if min == max || min < -RULE || max > RULE {
            return Err(format!("{pool} comes to {min} to {max}: it must vary, and the limit is {RULE} either way"));
        }
        let ways = falls.ways.map_or(MAX_WAYS, |ways| ways.min(MAX_WAYS as u64) as i32);
        let reaching: Vec<i32> = (min..=max + 1)
            .map(|needed| {
                let rows = (0..falls.len()).filter(|row| falls.row(*row)[0] >= needed);
                let parts = (rows.map(|row| falls.chances[row]).sum::<f64>() * f64::from(ways)).round() as i32;
                // Rounding makes nothing certain, and nothing impossible.
                parts.clamp(i32::from(needed <= max), ways - i32::from(needed > min))
            })
            .collect();
        let is_d20 = (min, max) == (1, 20) && ways == 20 && reaching.iter().copied().eq((0..=20).rev());
        Ok(Self { pool, falls, is_d20, min, max, ways, reaching })
    }
}

impl fmt::Display for HouseDice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_d20 { f.write_str("d20") } else { self.pool.fmt(f) }
    }
}

impl HouseDice {
    #[inline(never)]
    pub fn roll(&self, dice: &mut dyn Dice, stream: Stream) -> i32 {
        match dice.fall(stream, &self.falls) {
            Some(row) => self.falls.row(row)[0],
            None => self.pool.read(&self.pool.roll(&mut |faces| dice.die(stream, faces)), Reading::Total),
        }
    }

    /// A roll where all that matters is which of the rising `marks` it reaches.
    pub fn check(&self, dice: &mut impl Dice, stream: Stream, marks: &[i32]) -> i32 {
        if self.is_d20 { dice.check(stream, marks) } else { self.roll(dice, stream) }
    }

    /// The same in some lanes. The other lanes' values mean nothing.
    #[inline(always)]
    pub fn check_on_lanes<V: Lanes>(&self, simd: V::Simd, streams: &mut Streams, lanes: V::Mask) -> V {
        if self.is_d20 {
            streams.roll(simd, &V::splat(simd, 20).only_where(lanes))
        } else {
            streams.fall(simd, &self.falls, &{ lanes })
        }
    }

    /// The least total that reaches `needed`, or one past the most if none does.
    pub fn within(&self, needed: i32) -> i32 {
        needed.max(self.min).min(self.max + 1)
    }

    /// The chance of `needed` or more, out of `ways`.
    #[inline(always)]
    pub fn chance(&self, needed: i32) -> i32 {
        // A decision waits on this, and the sum is quicker than the table.
        if self.is_d20 { (21 - needed).clamp(0, 20) } else { self.reaching[(self.within(needed) - self.min) as usize] }
    }

    /// The same, from 0 to 1.
    pub fn share(&self, needed: i32) -> f32 {
        self.chance(needed) as f32 / self.ways as f32
    }

    /// How many of the totals from `min` to `max` reach `needed`. It rises with the chance, and fits any lane.
    #[inline(always)]
    pub fn totals_on_lanes<V: Lanes>(&self, simd: V::Simd, needed: V) -> V {
        let past = V::splat(simd, self.max + 1);
        past - needed.max(V::splat(simd, self.min)).min(past)
    }

    /// [`Self::chance`] in every lane, which must be a wide one.
    #[inline(always)]
    pub fn chance_on_lanes<V: Lanes>(&self, simd: V::Simd, needed: V) -> V {
        if self.is_d20 {
            return self.totals_on_lanes(simd, needed);
        }
        let mut chance = V::splat(simd, self.ways);
        for (total, reaching) in (self.min..).zip(&self.reaching[1..]) {
            chance.set_where(needed.above(V::splat(simd, total)), V::splat(simd, *reaching));
        }
        chance
    }
}
