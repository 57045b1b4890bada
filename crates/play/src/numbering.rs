//! A set of positions, packed into bytes and numbered in the order in which they came.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hasher};

/// A number that does not fit one byte is written as this, and then four.
const WIDE: u8 = 0x80;

#[inline]
pub(crate) fn push_number(number: i32, key: &mut Vec<u8>) {
    match i8::try_from(number) {
        Ok(small) if small as u8 != WIDE => key.push(small as u8),
        _ => push_wide(number, key),
    }
}

#[cold]
fn push_wide(number: i32, key: &mut Vec<u8>) {
    key.push(WIDE);
    key.extend(number.to_be_bytes());
}

/// The number that starts at `place`, which is moved past it.
#[inline]
pub(crate) fn read_number(key: &[u8], place: &mut usize) -> i32 {
    let mut byte = || key.get(std::mem::replace(place, *place + 1)).copied().unwrap_or(0);
    match byte() {
        WIDE => i32::from_be_bytes([byte(), byte(), byte(), byte()]),
        small => (small as i8).into(),
    }
}

#[derive(Default)]
pub(crate) struct Numbering {
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// Each position's number, and its hash so that growing reads no keys.
    index: HashTable<(u32, u32)>,
}

impl Numbering {
    /// What a position takes beside its key, with the index at its emptiest and in the act of growing.
    const OVERHEAD: usize = 8 + 31;

    pub fn find(&self, key: &[u8]) -> Option<usize> {
        let hash = hash_of(key);
        let found = self.index.find(widen(hash), |&(number, its)| its == hash && self.key(number as usize) == key);
        found.map(|(number, _)| *number as usize)
    }

    /// The position's number, which is the count so far if it is new.
    pub fn number(&mut self, key: &[u8]) -> usize {
        let (hash, Self { bytes, ends, index }) = (hash_of(key), self);
        let is_it = |&(number, its): &(u32, u32)| its == hash && key_in(bytes, ends, number as usize) == key;
        match index.entry(widen(hash), is_it, |(_, hash)| widen(*hash)) {
            Entry::Occupied(found) => found.get().0 as usize,
            Entry::Vacant(place) => {
                place.insert((ends.len() as u32, hash));
                bytes.extend_from_slice(key);
                ends.push(bytes.len());
                ends.len() - 1
            }
        }
    }

    pub fn key(&self, number: usize) -> &[u8] {
        key_in(&self.bytes, &self.ends, number)
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// The memory that it may take, if its owner keeps `beside` more bytes for each position.
    pub fn bytes(&self, beside: usize) -> usize {
        self.bytes.len() + self.len() * (Self::OVERHEAD + beside)
    }
}

fn hash_of(key: &[u8]) -> u32 {
    let mut hasher = FxBuildHasher.build_hasher();
    hasher.write(key);
    hasher.finish() as u32
}

fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

fn key_in<'a>(bytes: &'a [u8], ends: &[usize], number: usize) -> &'a [u8] {
    &bytes[number.checked_sub(1).map_or(0, |before| ends[before])..ends[number]]
}
