//! The best guess of the value at a rank.
//!
//! Each knot is likely to lie in the middle of its bounds, and the values between two knots lie on a
//! curve that carries on from the gaps nearer the median. So a tail bends as it should, and does not
//! run off towards an outlier.

use super::line::Line;
use super::scale::Unit;
use super::table::{Key, Table};
use crate::elements::target::bit_length;
use crate::elements::wide::scale;

/// A knot through which the curve goes. Ranks are in half units, and the value of rank r is at 2r − 1.
#[derive(Clone, Copy)]
pub(super) struct Anchor {
    pub index: usize,
    /// The sum of the gains up to the knot.
    through: u32,
    /// The curve reaches the key at `first`, and stays there until `last`.
    pub first: u32,
    pub last: u32,
}

/// A table's quantile function.
pub(super) struct Curve<'a, K> {
    pub table: Table<'a, K>,
    pub unit: Unit,
}

/// How many knots on each side count as near.
const REACH: usize = 2;
/// Shares have this many bits.
const SHARE_BITS: u32 = 15;
const WHOLE: u32 = 1 << SHARE_BITS;

impl<K: Key> Curve<'_, K> {
    /// The knot at `index`, given the units at or below it.
    #[cfg_attr(midq_small_chip, inline(never))]
    pub fn anchor(&self, index: usize, through: u32) -> Anchor {
        let (gain, width) = self.table.rough(index, self.unit);
        let (middle, ties) =
            ((2 * through + width).saturating_sub(gain), gain.saturating_sub(width + 1));
        Anchor { index, through, first: middle.saturating_sub(ties), last: middle + ties }
    }

    #[cfg_attr(midq_small_chip, inline(never))]
    #[cfg_attr(not(midq_small_chip), inline(always))]
    fn doubt(&self, index: usize) -> u32 {
        let (gain, width) = self.table.rough(index, self.unit);
        width.saturating_sub(gain)
    }

    /// Whether any of these knots has less doubt than this.
    #[cfg_attr(midq_small_chip, inline(never))]
    fn has_surer(&self, mut knots: core::ops::Range<usize>, doubt: u32) -> bool {
        knots.any(|index| self.doubt(index) < doubt)
    }

    /// Moves to the next anchor up or down, if there is one. A knot in far more doubt than one
    /// near it on each side is passed over, since those know better where it lies.
    #[inline(never)]
    pub fn step(&self, anchor: &mut Anchor, is_up: bool) -> bool {
        let (Anchor { mut index, mut through, .. }, last) = (*anchor, self.table.state.gaps.into());
        if index == if is_up { last } else { 0 } {
            return false;
        }
        loop {
            let gain = self.table.rough(index + usize::from(is_up), self.unit).0;
            (index, through) = if is_up {
                (index + 1, through + gain)
            } else {
                (index - 1, through.saturating_sub(gain))
            };
            let (below, above) =
                (index.saturating_sub(REACH)..index, index + 1..(index + REACH).min(last) + 1);
            let half = self.doubt(index) / 2;
            if !(self.has_surer(below, half) && self.has_surer(above, half)) {
                *anchor = self.anchor(index, through);
                return true;
            }
        }
    }

    /// The key at a rank, given a knot whose rank is not far above it.
    #[inline(never)]
    pub fn key_near(&self, line: impl Line, mut low: Anchor, rank: u32) -> K {
        self.step(&mut low, false);
        let mut high = low;
        while high.last < rank {
            low = high;
            if !self.step(&mut high, true) {
                break;
            }
        }
        self.key_between(line, &low, &high, rank)
    }

    /// The key at a rank between two neighbouring anchors.
    #[inline(never)]
    pub fn key_between(&self, line: impl Line, low: &Anchor, high: &Anchor, rank: u32) -> K {
        if rank >= high.first || rank <= low.last {
            return self.table.key(if rank >= high.first { high.index } else { low.index });
        }
        // The curve starts at the end nearer the median, with about the slope that it has there.
        let is_up = low.last / 2 + high.first / 2 >= self.unit.floor(self.table.state.count);
        let ranks = high.first - low.last;
        let (near, far, along) =
            if is_up { (low, high, rank - low.last) } else { (high, low, high.first - rank) };
        let (mut inner, mut inner_ranks) = (*near, 0);
        while inner_ranks < ranks.div_ceil(2) {
            let Anchor { first, last, .. } = inner;
            if !self.step(&mut inner, !is_up) {
                break;
            }
            inner_ranks += if is_up {
                first.saturating_sub(inner.last)
            } else {
                inner.first.saturating_sub(last)
            };
        }
        let mut places =
            [inner.index, near.index, far.index].map(|index| self.table.key(index).into());
        let line = line.place(&mut places);
        let [behind, start, end] = places;
        let moved =
            bend([start.abs_diff(behind), start.abs_diff(end)], [inner_ranks, ranks], along);
        // Beside a far larger float, a small one's place is rounded.
        let key = K::truncate(line.key(if is_up { start + moved } else { start - moved }));
        key.max(self.table.key(low.index)).min(self.table.key(high.index))
    }
}

/// How far into the second of two spans the curve is, `along` the second of their two runs of ranks.
///
/// With t the share of those ranks, and s the harmonic mean of the two slopes over the second, the
/// share of the span is st / (st + 1 − t). So a straight line stays straight, and a span that is far
/// too long is crossed only at its end.
#[inline(never)]
fn bend([mut behind, mut span]: [u64; 2], [inner_ranks, ranks]: [u32; 2], along: u32) -> u64 {
    let mut own = span;
    if inner_ranks == 0 {
        (behind, own) = (1, 1);
    }
    let spare = 63u32.saturating_sub(bit_length(behind | own));
    (behind, own) = (behind << spare, own << spare);
    if inner_ranks > 0 {
        behind = share_of(behind, ranks, ranks + inner_ranks);
        own = share_of(own, inner_ranks, ranks + inner_ranks);
    }
    // Beyond this ratio the far end has no say, and would only cost precision.
    while own >> 8 > behind {
        (own, span) = (own >> 1, span >> 1);
    }
    let excess = bit_length((behind | own) >> 30);
    (behind, own) = (behind >> excess, own >> excess);
    let slope = share_of(WHOLE.into(), behind as u32, (behind + own) as u32) as u32;
    let along = share_of(WHOLE.into(), along, ranks) as u32;
    let part = 2 * slope * along;
    // To the nearest, where doubling cannot overflow.
    let spare = u32::from(span >> 63 == 0);
    (share_of(span << spare, part, part + (WHOLE - along) * WHOLE) + u64::from(spare)) >> spare
}

/// `number × part / whole`, rounded down.
#[cfg_attr(midq_small_chip, inline(never))]
fn share_of(mut number: u64, part: u32, whole: u32) -> u64 {
    scale(&mut number, part, whole.max(1).into());
    number
}
