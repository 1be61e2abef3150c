//! Which knots to keep as values arrive. Nothing here can break a bound, only make it wider.

use super::Focus;
use super::table::{Slot, TableMut};
use crate::elements::{Error, MAX_COUNT, Result, Word};

/// The most knots that one push considers for removal.
const WINDOW: usize = 32;
/// The tolerance's fractional bits.
const TOLERANCE_BITS: u32 = 24;
/// The tolerance's range, in which a step of 1/32 is never zero and never overflows.
pub(super) const TOLERANCES: core::ops::RangeInclusive<u32> = 64..=1 << 31;
/// The tails focus stops refining at a share of 2⁻¹² from either end.
pub(super) const TAIL_DEPTH: u32 = 12;
/// With this many knots, the even focus can spare a few for its outermost gaps.
const FINE_ENDS_FROM: usize = 64;

impl<K: Word> TableMut<'_, K> {
    /// Adds `amount` values, more than zero, at `key`, for which a search gave `index`.
    #[inline(never)]
    pub fn place(&mut self, mut index: usize, key: K, amount: u64) -> Result<()> {
        Error::Overflow.unless(amount <= MAX_COUNT.saturating_sub(self.state.count))?;
        let count = self.state.count + amount;
        let room = self.read().room(count);
        while self.read().len() > room {
            let victim = self.choose_victim(0, Choice::ANY).unwrap_or(1);
            self.remove(victim);
            index -= usize::from(victim < index);
            // Single pushes share the shrinking, so that none of them is slow.
            if amount == 1 && count <= u32::MAX.into() {
                break;
            }
        }
        if count > u32::MAX.into() {
            self.widen_for(count);
        }
        self.state.count = count;
        let len = self.read().len();
        let is_tie = self.read().knots().get(index).is_some_and(|slot| slot.key == key);
        let victim = match () {
            () if is_tie => None,
            () if len < room => Some(len),
            () => self.make_way(index, key, (amount >> self.state.shift) as u32),
        };
        match victim {
            Some(victim) => self.insert(index, key, amount, victim),
            None => self.credit(index, amount, !is_tie),
        }
        Ok(())
    }

    /// The knot that a new value replaces in a full table, or none if its gap should absorb it.
    #[inline(never)]
    fn make_way(&mut self, index: usize, key: K, amount: u32) -> Option<usize> {
        let gauge = self.gauge();
        let knots = gauge.knots;
        let limit = gauge.limit(gauge.rank_below(index));
        let width = knots.get(index).map_or(0, |slot| slot.width);
        let new = Slot { key, gain: amount, width };
        let at = |offset| knots.get(index.wrapping_add_signed(offset));

        let mut best = Choice::ANY;
        if let (Some(below), Some(above)) = (at(-1), at(0)) {
            best.strain =
                gauge.strain(index - 1, index, below, above, width.saturating_add(amount));
            if best.strain < limit {
                return None;
            }
        }
        // Replacing a neighbour moves nothing, and lets a knot follow a trend.
        let mut near = Choice::ANY;
        if let (Some(below), Some(victim)) = (at(-2), at(-1)) {
            let strain = gauge.strain(index - 2, index - 1, below, &new, width + victim.gain);
            near = Choice { victim: Some(index - 1), strain, ..near };
        }
        if let (Some(victim), Some(above)) = (at(0), at(1)) {
            let strain = gauge.strain(index, index + 1, &new, above, above.width + victim.gain);
            if strain <= near.strain {
                near = Choice { victim: Some(index), strain, ..near };
            }
        }
        if near.strain <= limit - limit / 8 {
            return near.victim;
        }
        if near.strain <= best.strain {
            best = near;
        }
        while limit > 0 && best.overload > 1 && best.strain >> (best.overload - 1) <= limit {
            best.overload -= 1;
        }
        self.choose_victim(index, best)
    }

    /// Looks through a window for a knot, not beside gap `index`, that can go within the limit.
    /// Failing that, takes one that is at most half as far over it as `best` is.
    ///
    /// The tolerance rises with each failure and falls with each easy success, and so stays near
    /// the least at which such knots can be found.
    #[inline(never)]
    fn choose_victim(&mut self, index: usize, mut best: Choice) -> Option<usize> {
        let gauge = self.gauge();
        let tolerance = gauge.tolerance;
        let inner = gauge.knots.len().saturating_sub(2);
        // The golden ratio spreads the windows evenly, with no position to store.
        let turn = (self.state.count as u16).wrapping_add(inner as u16).wrapping_mul(40503);
        let mut left = ((u32::from(turn) * inner as u32) >> 16) as usize;
        let mut rank = gauge.rank_below(left);
        let mut limit = gauge.limit(rank);
        let mut next_tolerance = tolerance + tolerance / 32;
        for _ in 0..WINDOW.min(inner) {
            if left == inner {
                (left, rank) = (0, 0);
            }
            let Some([below, victim, above]) = gauge.knots.get(left..left + 3) else { break };
            left += 1;
            if gauge.focus == Focus::Tails {
                rank += below.gain;
                limit = gauge.limit(rank);
            }
            let width = above.width + victim.gain;
            if width >> (best.overload - 1) > limit
                || limit == 0
                || left == index
                || left + 1 == index
            {
                continue;
            }
            let strain = gauge.strain(left - 1, left + 1, below, above, width);
            if strain <= limit {
                let spare_sixteenths = (limit - strain) / (limit / 16 + 1);
                next_tolerance = tolerance - (tolerance >> 4) * spare_sixteenths / 16;
                best.victim = Some(left);
                break;
            }
            while strain >> (best.overload - 1) <= limit {
                best = Choice { victim: Some(left), strain, overload: best.overload - 1 };
            }
        }
        self.state.tolerance = next_tolerance.clamp(*TOLERANCES.start(), *TOLERANCES.end());
        best.victim
    }

    #[inline(always)]
    fn gauge(&self) -> Gauge<'_, K> {
        let (state, knots) = (&*self.state, self.read().knots());
        let tolerance = match state.tolerance {
            0 => (1 << TOLERANCE_BITS) / state.len.max(1) * state.focus().span(),
            tolerance => tolerance,
        };
        Gauge { knots, count: (state.count >> state.shift) as u32, tolerance, focus: state.focus() }
    }
}

impl Focus {
    /// About how many scales the whole range of ranks spans: ∫ d(rank) / scale.
    fn span(self) -> u32 {
        match self {
            Self::Even => 1,
            Self::Tails => 16,
        }
    }
}

/// A way to make room, and its cost.
#[derive(Clone, Copy)]
struct Choice {
    victim: Option<usize>,
    strain: u32,
    /// How many times the strain must be halved to be within the limit; at least 1.
    overload: u32,
}

impl Choice {
    const ANY: Self = Self { victim: None, strain: u32::MAX, overload: u32::BITS };
}

/// Judges gaps by the leading 32 bits of their counters.
struct Gauge<'a, K> {
    knots: &'a [Slot<K>],
    count: u32,
    tolerance: u32,
    focus: Focus,
}

impl<K: Word> Gauge<'_, K> {
    /// About how many values are below knot `index`, if the focus needs to know.
    #[inline]
    fn rank_below(&self, index: usize) -> u32 {
        let (Focus::Tails, Some((below, above))) = (self.focus, self.knots.split_at_checked(index))
        else {
            return 0;
        };
        let is_low = below.len() <= above.len();
        let sum = if is_low { below } else { above }.iter().map(|slot| slot.gain).sum();
        if is_low { sum } else { self.count - sum }
    }

    /// The strain that a gap at this rank may bear.
    #[cfg_attr(target_os = "none", inline(never))]
    fn limit(&self, rank: u32) -> u32 {
        let scale = match self.focus {
            Focus::Even => self.count,
            Focus::Tails => rank.min(self.count.saturating_sub(rank)) + (self.count >> TAIL_DEPTH),
        };
        let limit = (u64::from(scale) * u64::from(self.tolerance)) >> TOLERANCE_BITS;
        limit.try_into().unwrap_or(u32::MAX)
    }

    /// How costly a gap of this width would be between `below` and `above`, standing at the indexes
    /// `left` and `right`.
    #[cfg_attr(target_os = "none", inline(never))]
    fn strain(
        &self,
        left: usize,
        right: usize,
        below: &Slot<K>,
        above: &Slot<K>,
        width: u32,
    ) -> u32 {
        // The doubt about a knot's own rank is never regained, so what a gap adds to it counts
        // extra. A busy gap then splits while its halves still have room to grow.
        let doubt = |slot: &Slot<K>| slot.width.saturating_sub(slot.gain);
        let added = width.saturating_sub(doubt(below) / 2 + doubt(above) / 2);
        let mut strain = width.saturating_add(added / 2);
        // A gap far longer than its neighbour is where a trend is heading.
        let quarter = (above.key - below.key) >> 2;
        if self.knots.get(left.wrapping_sub(1)).is_some_and(|slot| below.key - slot.key < quarter)
            || self.knots.get(right + 1).is_some_and(|slot| slot.key - above.key < quarter)
        {
            strain = strain.saturating_add(strain / 2);
        }
        // Density changes fastest in the outermost gaps, so interpolation needs them narrow.
        if self.focus == Focus::Even && self.knots.len() >= FINE_ENDS_FROM {
            for _ in left.min(self.knots.len() - 1 - right)..2 {
                strain = strain.saturating_add(strain);
            }
        }
        strain
    }
}
