//! Any number of wanted indices, in any order, in fixed space.

use crate::order::driver::Wanted;

const WORDS: usize = 512;

/// The data is cut into equal cells, and a bit says whether each has an index that is wanted.
pub(super) struct Marks {
    bits: [u64; WORDS],
    /// The logarithm of a cell's length.
    shift: u32,
}

impl Marks {
    #[inline]
    pub(super) fn new(len: usize, indices: impl Iterator<Item = usize>) -> Self {
        let shift = len.div_ceil(64 * WORDS).next_power_of_two().ilog2();
        let mut marks = Self { bits: [0; WORDS], shift };
        for cell in indices.map(|index| index >> shift) {
            marks.bits[cell / 64] |= 1 << (cell % 64);
        }
        marks
    }

    /// The first index from `start` on that is in a marked cell.
    fn first_from(&self, start: usize) -> Option<usize> {
        let cell = start >> self.shift;
        let (mut word, mut bits) = (cell / 64, self.bits.get(cell / 64)? & u64::MAX << (cell % 64));
        while bits == 0 {
            word += 1;
            bits = *self.bits.get(word)?;
        }
        Some(start.max((64 * word + bits.trailing_zeros() as usize) << self.shift))
    }

    pub(super) fn wanted(&self) -> impl Wanted {
        Cursor { marks: self, first: self.first_from(0), later: Some(0) }
    }
}

/// Remembers what it has found, so that no stretch of the bits is searched over and over.
struct Cursor<'a> {
    marks: &'a Marks,
    first: Option<usize>,
    /// The first wanted index that is too far on to be the neighbour of `first`.
    later: Option<usize>,
}

impl Wanted for Cursor<'_> {
    fn first_from(&mut self, start: usize) -> Option<usize> {
        if self.first? < start {
            self.first = self.marks.first_from(start);
        }
        let beyond = self.first? + (2 << self.marks.shift);
        if self.later.is_some_and(|later| later < beyond) {
            self.later = self.marks.first_from(beyond);
        }
        self.first
    }

    fn is_crowded_before(&self, end: usize) -> bool {
        // A range as short as a cell may be wanted whole.
        let is_short = self.first.is_some_and(|first| end - first <= 2 << self.marks.shift);
        is_short || self.later.is_some_and(|later| later < end)
    }
}
