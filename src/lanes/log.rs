//! Values set aside from some lanes, to be counted later in a loop that has no branch to mispredict.

use super::vector::{Lanes, Mask};

const CAPACITY: usize = 4_096;

pub(crate) struct Log<V: Lanes> {
    numbers: Vec<V::Number>,
    len: usize,
}

impl<V: Lanes> Log<V> {
    pub fn new() -> Self {
        Self { numbers: vec![V::Number::default(); CAPACITY + V::LEN], len: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, mask: V::Mask, values: V) {
        self.numbers[self.len..][..V::LEN].copy_from_slice(values.gathered(mask).numbers());
        self.len += mask.count() as usize;
    }

    /// Whether it must be drained before more than a vector's worth is pushed.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.len + V::LEN > CAPACITY
    }

    #[inline(always)]
    pub fn drain(&mut self) -> &[V::Number] {
        &self.numbers[..std::mem::take(&mut self.len)]
    }
}
