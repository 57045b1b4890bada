//! A position as the expert sees it: a list of numbers, most of them 0 and the rest near 1 in size.

use crate::learn::Learnable;

/// For a system that describes no features, how many of its packed numbers are read as amounts, and how many flags
/// all their values are hashed onto.
const AMOUNTS: usize = 64;
const FLAGS: usize = 256;

/// Takes a position's features in order. Every position of a match-up must give the same count.
#[derive(Default)]
pub struct Features {
    /// It starts with the places and values of those that are not 0, and `length` is how many.
    given: Vec<(u32, f32)>,
    length: usize,
    count: u32,
    /// What the last position took to read and to copy beyond its features, in features.
    pub extra_work: u64,
}

impl Features {
    /// Reads a position. The first feature is always 1.
    #[inline]
    pub(super) fn read<G: Learnable>(&mut self, game: &G, position: &G::Position) -> &[(u32, f32)] {
        (self.length, self.count, self.extra_work) = (0, 0, 0);
        self.put(1.0);
        game.features(position, self);
        &self.given[..self.length]
    }

    pub(super) fn count(&self) -> usize {
        self.count as usize
    }

    #[inline(always)]
    pub fn put(&mut self, value: f32) {
        self.put_among(0, 1, value);
    }

    #[inline(always)]
    pub fn put_all<const N: usize>(&mut self, values: [f32; N]) {
        self.put_from(0, values);
        self.skip(N);
    }

    /// Every value is written, and the next overwrites one that is 0: which those are cannot be foretold.
    #[inline(always)]
    fn put_from<const N: usize>(&mut self, first: usize, values: [f32; N]) {
        if self.given.len() < self.length + N {
            self.make_room(N);
        }
        let (room, mut length) = (&mut self.given[self.length..][..N], 0);
        for (place, value) in (self.count + first as u32..).zip(values) {
            room[length] = (place, value);
            length += usize::from(value != 0.0);
        }
        self.length += length;
    }

    #[cold]
    fn make_room(&mut self, more: usize) {
        self.given.resize(2 * self.length + more, (0, 0.0));
    }

    /// A count with no natural scale, as a feature that grows ever more slowly.
    #[inline(always)]
    pub fn put_amount(&mut self, amount: i32) {
        const SMALL: [f32; 64] = {
            let (mut amounts, mut amount) = ([0.0; 64], 0);
            while amount < amounts.len() {
                amounts[amount] = Features::amount(amount as i32);
                amount += 1;
            }
            amounts
        };
        self.put(SMALL.get(amount as usize).copied().unwrap_or_else(|| Self::amount(amount)));
    }

    /// `count` features, all 0 but the one at `place`.
    #[inline(always)]
    pub fn put_among(&mut self, place: usize, count: usize, value: f32) {
        self.put_from(place, [value]);
        self.skip(count);
    }

    /// `count` features that are all 0.
    #[inline(always)]
    pub fn skip(&mut self, count: usize) {
        self.count = self.count.wrapping_add(count as u32);
    }

    #[inline(always)]
    pub const fn amount(amount: i32) -> f32 {
        let amount = amount as f32;
        amount / (3.0 + amount.abs() / 4.0)
    }

    /// What can be said of any game's position: the standings, and its packed numbers.
    pub fn of_any_game<G: Learnable>(&mut self, game: &G, position: &G::Position) {
        let sides = game.outline().sides.len();
        let all: f32 = (0..sides).map(|side| game.standing(position, side) as f32).sum();
        for standing in (0..sides).map(|side| game.standing(position, side) as f32) {
            self.put(4.0 * standing / (all + 1.0) - 2.0);
            self.put_all([2.0, 8.0, 32.0].map(|half| 4.0 * standing / (standing + half) - 2.0));
        }
        let mut place = 0;
        game.pack(position, &mut |number| {
            let hash = (place as u32 * 61).wrapping_add(number as u32);
            self.put_among(AMOUNTS + hash as usize % FLAGS, 0, 0.5);
            self.put_among(place % AMOUNTS, 0, Self::amount(number) / 2.0);
            place += 1;
        });
        self.skip(AMOUNTS + FLAGS);
    }
}
