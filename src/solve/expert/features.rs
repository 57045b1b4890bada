//! A position as the expert sees it: a list of numbers, most of them 0 and the rest near 1 in size.

use crate::game::Game;

/// For a system that describes no features, how many of its packed numbers are read as amounts, and how many flags
/// all their values are hashed onto.
const AMOUNTS: usize = 64;
const FLAGS: usize = 256;

/// Takes a position's features in order. Every position of a match-up must give the same count.
#[derive(Default)]
pub struct Features {
    /// The places and values of those that are not 0, and then room for more.
    given: Vec<(u32, f32)>,
    length: usize,
    count: u32,
}

impl Features {
    /// Reads a position. The first feature is always 1.
    #[inline]
    pub(super) fn read<G: Game>(&mut self, game: &G, position: &G::Position) -> &[(u32, f32)] {
        (self.length, self.count) = (0, 0);
        self.put(1.0);
        game.features(position, self);
        &self.given[..self.length]
    }

    pub(super) fn count(&self) -> usize {
        self.count as usize
    }

    #[inline]
    pub(crate) fn put(&mut self, value: f32) {
        self.put_among(0, 1, value);
    }

    #[inline]
    pub(crate) fn put_all<const N: usize>(&mut self, values: [f32; N]) {
        self.make_room(N);
        for (place, value) in (self.count..).zip(values) {
            self.given[self.length] = (place, value);
            self.length += usize::from(value != 0.0);
        }
        self.skip(N);
    }

    /// `count` features, all 0 but the one at `place`.
    #[inline]
    pub(crate) fn put_among(&mut self, place: usize, count: usize, value: f32) {
        self.make_room(1);
        self.given[self.length] = (self.count + place as u32, value);
        self.length += usize::from(value != 0.0);
        self.skip(count);
    }

    /// `count` features that are all 0.
    #[inline]
    pub(crate) fn skip(&mut self, count: usize) {
        self.count += count as u32;
    }

    #[inline]
    fn make_room(&mut self, more: usize) {
        if self.given.len() < self.length + more {
            self.given.resize(2 * (self.length + more), (0, 0.0));
        }
    }

    /// An amount with no natural scale, as a feature that grows ever more slowly.
    #[inline]
    pub(crate) fn amount(amount: i32) -> f32 {
        amount as f32 / (2.0 + amount.unsigned_abs() as f32 / 4.0)
    }

    /// What can be said of any game's position: the standings, and its packed numbers.
    pub(crate) fn of_any_game<G: Game>(&mut self, game: &G, position: &G::Position) {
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
