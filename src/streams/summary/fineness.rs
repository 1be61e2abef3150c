//! The scale on which pushing, merging and encoding say how wide a gap may be.

use super::{Focus, bit_length, keep_rolled};

/// The tails focus stops refining at a share of 2⁻¹² from either end.
const TAIL_DEPTH: u32 = 12;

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
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn share(self, focus: Focus, rank: u32, count: u32) -> u32 {
        if self.0 == 0 {
            return count;
        }
        let scale = match focus {
            Focus::Even => count,
            Focus::Tails => rank.min(count - rank) + (count >> TAIL_DEPTH),
        };
        // scale × (64 − step) / 64, rounded down, without overflow.
        let (octave, step) = (u32::from(self.0 / 32 % 32), u32::from(self.0 % 32));
        let part = scale - scale / 64 * step - (scale % 64 * step).div_ceil(64);
        match octave.checked_sub(3) {
            Some(halvings) => part >> halvings,
            None => part.min(u32::MAX >> 3) << (3 - octave),
        }
    }

    /// The same for counts of any size, from their leading 32 bits.
    #[inline(always)]
    pub fn wide_share(self, focus: Focus, rank: u64, count: u64) -> u64 {
        let shift = bit_length(count >> u32::BITS) % 32;
        u64::from(self.share(focus, (rank >> shift) as u32, (count >> shift) as u32)) << shift
    }

    /// Bisects for the finest that `fits`, which is the last one that it is seen to hold for.
    #[inline(always)]
    pub fn bisect(mut fits: impl FnMut(Self) -> bool) {
        let (mut fitting, mut stride) = (0, 1 << (Self::BITS - 1));
        while stride > 0 {
            if fits(Self(fitting + stride)) {
                fitting += stride;
            }
            stride /= 2;
            keep_rolled();
        }
    }
}
