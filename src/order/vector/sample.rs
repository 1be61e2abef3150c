//! Evenly spread samples, and the brackets that they give for a rank.

use super::lanes::opaque;
use super::sieve::Bracket;
use crate::elements::Element;

/// A longer sample gains next to nothing.
const MAX_BITS: u32 = 18;

/// A sample whose length is a power of two, of data that is at least as long.
#[derive(Clone, Copy)]
pub(super) struct Sampling {
    data_len: usize,
    /// The logarithm of its length.
    bits: u32,
}

impl Sampling {
    #[inline(always)]
    pub(super) fn new(data_len: usize, len: usize) -> Self {
        Self { data_len, bits: len.next_power_of_two().ilog2() }
    }

    /// A sample of s lets about 2.5 / √s of the data into a bracket. The two cost least together
    /// when s is near the data's length to the power ⅔, but what it lets in must fit the room.
    #[inline(always)]
    pub(super) fn for_brackets(data_len: usize, are_several: bool, room_len: usize) -> Self {
        let twice_log = |number: usize| (number as u64).saturating_pow(2).max(2).ilog2();
        let balanced = (twice_log(data_len) - 1 + if are_several { 5 } else { 0 }) / 3;
        let fitting =
            if room_len < data_len / 4 { twice_log(11 * data_len / (2 * room_len + 1)) } else { 0 };
        Self { data_len, bits: balanced.max(fitting).min(MAX_BITS).min(room_len.max(4).ilog2()) }
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        1 << self.bits
    }

    /// The place in the data of the sample's value at `index`: never less than that, and within
    /// the data. Each has its own stretch, where its offset turns by the golden ratio so as not to
    /// fall in step with a periodic signal.
    #[inline(always)]
    pub(super) fn place(self, index: usize) -> usize {
        let turn = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let share = (turn & u64::MAX << self.bits | index as u64).rotate_right(self.bits);
        ((u128::from(opaque(share)) * self.data_len as u128) >> 64) as usize
    }

    /// The rank in the sample that answers to a rank in the data.
    #[inline(always)]
    pub(super) fn rank(self, rank: usize) -> usize {
        (rank << self.bits) / self.data_len
    }

    /// The ranks in the sample between which a rank in the data very likely falls. A miss wastes
    /// more of a longer job, so the margin grows from about one and a half standard errors to three.
    #[inline(always)]
    pub(super) fn ranks_around(self, rank: usize) -> [usize; 2] {
        let centre = self.rank(rank);
        let variance = ((centre + 1) * (self.len() - centre)) >> self.bits;
        let margin = 1 + libm::sqrtf((variance * 3 * (self.bits as usize - 2) / 4) as f32) as usize;
        [centre.saturating_sub(margin), (centre + margin).min(self.len() - 1)]
    }
}

/// The values between two settled ranks of a sample. Its ends stand for all that lies beyond them.
#[inline(always)]
pub(super) fn bracket<T: Element>(sample: &[T], [low, high]: [usize; 2]) -> Bracket<T> {
    let low = if low == 0 { T::LOWEST } else { sample[low] };
    let high = if high == sample.len() - 1 { T::HIGHEST } else { sample[high] };
    Bracket { low, high, below: 0 }
}
