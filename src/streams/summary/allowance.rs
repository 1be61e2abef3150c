//! How wide a gap may be at each rank.

use super::Focus;
use super::rough::bit_length;
use super::table::Key;

/// How the allowance narrows towards either end.
#[derive(Clone, Copy)]
pub(super) struct Taper {
    /// A gap may hold the mass beyond it, halved this many times.
    pub steepness: u8,
    /// It may always hold the limit, halved this many times.
    pub depth: u8,
}

impl Taper {
    /// With the even focus, each tail takes about a twelfth of the knots. With the other, a third.
    #[inline(never)]
    pub fn for_knots(knots: usize, focus: Focus) -> Self {
        let (knots, extra) = (knots as u32, 2 * focus as u32);
        let octaves =
            bit_length((if extra == 0 { knots + knots / 2 } else { knots }).into()) + extra;
        let depth = octaves.saturating_sub(1).min(knots >> (3 - focus as u32)).min(15);
        Self { steepness: octaves.saturating_sub(8).min(7) as u8, depth: depth as u8 }
    }

    /// The width allowed just above `rank` of `count`, where the middle is allowed `limit`.
    #[inline]
    pub fn allowance(self, limit: u32, rank: u32, count: u32) -> u32 {
        if limit >= count {
            return limit;
        }
        // The values above still include the gap's own.
        let above = count.saturating_sub(rank);
        let tail = rank.min(above - above / 4) >> self.steepness;
        tail.max(limit >> self.depth).min(limit)
    }
}

/// The key with the most trailing zeros from `low`, which is not zero, to `high`.
#[inline(never)]
pub(super) fn roundest<K: Key>(low: K, high: K) -> K {
    let zeros = bit_length((((low - K::one()) ^ high) >> 1).into()) as usize;
    high >> zeros << zeros
}
