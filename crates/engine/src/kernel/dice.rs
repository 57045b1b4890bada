//! Which duel each lane has, and its streams of dice.

use crate::block::Block;
use crate::dice::{Seed, Stream};
use crate::lanes::{Lanes, MAX_LANES, Mask, Streams, vectorized};
use std::ops::{Index, IndexMut, Range};

pub struct LaneDice {
    seed: Seed,
    duels: Range<u64>,
    /// The place in the block of each lane's duel.
    pub places: [u32; MAX_LANES],
    /// Only these are started for a new duel, so no other may be drawn on.
    used: Vec<Stream>,
    streams: Vec<Streams>,
}

impl LaneDice {
    pub fn new(block: &Block, used: Vec<Stream>) -> Self {
        let count = used.iter().map(|stream| stream.0 + 1).max().unwrap_or(0);
        let streams = (0..count).map(|_| Streams::default()).collect();
        Self { seed: block.seed, duels: block.duels.clone(), places: [0; MAX_LANES], used, streams }
    }

    /// Gives `free` lanes the duels from `next` on, `stride` apart, while the block has any. Gives the lanes that got one.
    pub fn seat<V: Lanes>(&mut self, simd: V::Simd, free: &V::Mask, next: &mut u64, stride: u64) -> V::Mask {
        vectorized!(simd, {
            let seated = free.first(self.duels.end.saturating_sub(*next).div_ceil(stride));
            self.start(seated.list(&mut [0; MAX_LANES]), *next, stride);
            *next += seated.count() * stride;
            seated
        })
    }

    /// Gives these lanes the duels from `first` on, `stride` apart.
    #[inline(always)]
    pub fn start(&mut self, lanes: impl Iterator<Item = usize> + Clone, first: u64, stride: u64) {
        let seats = lanes.zip((0..).map(|count| first + count * stride));
        seats.clone().for_each(|(lane, duel)| self.places[lane] = (duel - self.duels.start) as u32);
        for &stream in &self.used {
            let streams = &mut self.streams[stream.0];
            seats.clone().for_each(|(lane, duel)| streams.start(lane, self.seed.state(duel, stream)));
        }
    }
}

impl Index<Stream> for LaneDice {
    type Output = Streams;

    fn index(&self, stream: Stream) -> &Streams {
        &self.streams[stream.0]
    }
}

impl IndexMut<Stream> for LaneDice {
    #[inline]
    fn index_mut(&mut self, stream: Stream) -> &mut Streams {
        &mut self.streams[stream.0]
    }
}
