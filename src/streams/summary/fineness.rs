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

    /// About what this many knots can keep their gaps to.
    #[inline(always)]
    pub fn for_knots(knots: usize, focus: Focus) -> Self {
        // A logarithm. The tails focus's scale fits the ranks eight times as often.
        let (mut rest, mut octaves) = (8 * knots as u32, if focus == Focus::Even { 3 } else { 0 });
        while rest >= 64 {
            (rest, octaves) = (rest / 2, octaves + 1);
            keep_rolled();
        }
        Self((32 * octaves + rest - 12) as u16)
    }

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

    /// The finest that `fits`, from this one down, or else zero.
    #[inline(always)]
    pub fn search(self, mut fits: impl FnMut(Self) -> bool) -> Self {
        let (mut found, mut failing, mut stride) = (u32::from(self.0), u32::from(self.0), 8);
        while !fits(Self(found as u16)) && found > 0 {
            (failing, found, stride) = (found, found.saturating_sub(stride), 2 * stride);
        }
        while failing > found + 1 {
            let middle = (found + failing) / 2;
            if fits(Self(middle as u16)) {
                found = middle;
            } else {
                failing = middle;
            }
        }
        Self(found as u16)
    }
}
