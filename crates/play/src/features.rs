//! A position as the network sees it: a row of small whole numbers.

/// Inputs are compared so many at a time, so the row is padded to a multiple of it.
pub(crate) const CHUNK: usize = 128;
/// Past so many, moments share what is learnt of them.
pub(crate) const CATEGORIES: usize = 256;

/// Takes a position's inputs in order. Each place must mean the same in every position; 0 is "none".
///
/// The first input is the moment: the kind of thing that the position is waiting for.
#[derive(Default)]
pub struct Features {
    /// With the padding.
    pub(crate) padded: Vec<i16>,
    pub(crate) is_category: Vec<bool>,
    count: usize,
}

impl Features {
    /// Forgets the last position, and has room for `least` inputs.
    #[inline]
    pub(crate) fn clear(&mut self, least: usize) {
        if self.padded.len() < least.max(1) {
            self.grow(least.max(1));
        }
        self.padded.fill(0);
        self.count = 1;
    }

    #[cold]
    fn grow(&mut self, least: usize) {
        self.padded.resize(least.next_multiple_of(CHUNK), 0);
        self.is_category.resize(self.padded.len(), false);
        self.is_category[0] = true;
    }

    #[inline]
    pub(crate) fn values(&self) -> &[i16] {
        &self.padded[..self.count]
    }

    #[inline]
    pub fn moment(&mut self, moment: usize) {
        self.padded[0] = (moment % CATEGORIES) as i16;
    }

    /// The next `count` inputs, all 0, to be filled in any order.
    #[inline]
    pub fn take(&mut self, count: usize) -> &mut [i16] {
        self.count += count;
        if self.padded.len() < self.count {
            self.grow(self.count);
        }
        &mut self.padded[self.count - count..self.count]
    }

    /// The same, where the first so many are categories.
    #[inline]
    pub fn take_with_categories(&mut self, count: usize, categories: usize) -> &mut [i16] {
        let first = self.count;
        self.take(count);
        self.is_category[first..first + categories].fill(true);
        &mut self.padded[first..first + count]
    }

    /// Amounts, such as hit points or a chance in percent: near values have near effects.
    #[inline]
    pub fn put<const N: usize>(&mut self, amounts: [i32; N]) {
        self.take(N).copy_from_slice(&amounts.map(Self::narrow));
    }

    /// One of several unrelated things, such as a tactic.
    #[inline]
    pub fn put_category(&mut self, value: usize) {
        self.take_with_categories(1, 1)[0] = (value % CATEGORIES) as i16;
    }

    #[inline]
    pub fn narrow(amount: i32) -> i16 {
        amount.clamp(-i32::from(i16::MAX), i16::MAX.into()) as i16
    }
}
