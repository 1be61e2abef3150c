//! A scale of coarseness, shared by merging and encoding.

use super::Focus;
use super::policy::TAIL_DEPTH;

/// A share of the data, on a logarithmic scale with 32 steps to the octave: from everything at 0,
/// through nearly 8 times the scale at 1, down to about 2⁻²⁹ of it.
#[derive(Clone, Copy)]
pub(super) struct Fineness(pub u16);

impl Fineness {
    pub const BITS: u32 = 10;
    /// The scale itself.
    pub const WHOLE: Self = Self(3 * 32);

    /// How many values this is, just above `rank` of `count` values.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn share(self, focus: Focus, rank: u64, count: u64) -> u64 {
        if self.0 == 0 {
            return count;
        }
        let scale = 8 * match focus {
            Focus::Even => count,
            Focus::Tails => rank.min(count - rank) + (count >> TAIL_DEPTH),
        };
        let sixty_fourths = 64 - u32::from(self.0 % 32);
        let fraction = (scale as u32 % 64) * sixty_fourths / 64;
        (scale / 64 * u64::from(sixty_fourths) + u64::from(fraction)) >> (self.0 / 32 % 32)
    }

    /// Bisects for the finest that `fits`. The coarsest is the answer if none does.
    #[inline(always)]
    pub fn finest(mut fits: impl FnMut(Self) -> bool) -> Self {
        let (mut finest, mut bit) = (0, 1 << Self::BITS);
        while bit > 1 {
            bit /= 2;
            if fits(Self(finest | bit)) {
                finest |= bit;
            }
        }
        Self(finest)
    }
}
