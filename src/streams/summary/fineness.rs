//! The scale on which pushing, merging and encoding say how wide a gap may be.

use super::Focus;
use crate::elements::Word;

/// The tails focus stops refining at a share of 2⁻¹² from either end.
const TAIL_DEPTH: usize = 12;

/// A multiple of a focus's scale, with 32 steps to the octave: nearly 8 at 1, 1 at 96, and about
/// 2⁻²⁹ at the finest. Zero means all the values.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fineness(pub u16);

impl Fineness {
    pub const BITS: u32 = 10;
    pub const FINEST: Self = Self((1 << Self::BITS) - 1);
    /// The scale itself.
    pub const WHOLE: Self = Self(3 * 32);

    /// How many values this is, just above `rank` of `count` values.
    #[inline(always)]
    pub fn share<N: Word>(self, focus: Focus, rank: N, count: N) -> N {
        if self.0 == 0 {
            return count;
        }
        let scale = match focus {
            Focus::Even => count,
            Focus::Tails => rank.min(count - rank) + (count >> TAIL_DEPTH),
        };
        // scale × (64 − step) / 64, rounded down, without overflow.
        let (octave, step) = (usize::from(self.0 / 32 % 32), N::truncate((self.0 % 32).into()));
        let low_bits = N::truncate(63);
        let part = scale - (scale >> 6) * step - (((scale & low_bits) * step + low_bits) >> 6);
        match octave.checked_sub(3) {
            Some(halvings) => part >> halvings,
            None => part.min(N::HIGHEST >> 3) << (3 - octave),
        }
    }

    /// Bisects for the finest that `fits`, which is the last one that it is seen to hold for.
    #[inline(always)]
    pub fn bisect(mut fits: impl FnMut(Self) -> bool) {
        let (mut fitting, mut too_fine) = (0, Self::FINEST.0 + 1);
        while too_fine - fitting > 1 {
            let middle = (fitting + too_fine) / 2;
            if fits(Self(middle)) { fitting = middle } else { too_fine = middle }
        }
    }
}
