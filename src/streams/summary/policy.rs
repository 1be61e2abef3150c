//! Which knots to keep as values arrive. Nothing here can break a bound, only make it wider.

use super::edit::ABSORB;
use super::fineness::Fineness;
use super::push::has_checkpoint;
use super::table::{Slot, State, TableMut};
use super::{Focus, keep_rolled};
use crate::elements::Word;

/// The most knots that one push considers for removal. One that needs a closer look counts as three.
const EFFORT: u32 = 30;
/// With this many knots, the even focus can spare a few for its outermost gaps.
const FINE_ENDS_FROM: usize = 64;

impl State {
    /// The width up to which a gap takes values unexamined, while the count is below 2³¹.
    #[inline(always)]
    pub fn quiet_width(&self) -> u8 {
        if self.tolerance.0 == 0 || self.focus() == Focus::Tails {
            return 0;
        }
        // About two thirds of the limit.
        Fineness(self.tolerance.0 + 18).share(Focus::Even, 0, self.count as u32).min(255) as u8
    }
}

/// A knot to replace, and the [excess](Gauge::excess) of the gap that would leave.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub victim: usize,
    pub excess: u32,
}

impl Choice {
    pub const LAST_RESORT: Self = Self { victim: 1, excess: u32::MAX };
}

/// Judges gaps by the leading 32 bits of the counts.
pub(super) struct Gauge<'a, K> {
    knots: &'a [Slot<K>],
    count: u32,
    state: &'a mut State,
}

impl<K: Word> TableMut<'_, K> {
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn gauge(&mut self) -> Gauge<'_, K> {
        let state = &mut *self.state;
        let knots = &self.slots[..self.slots.len().min(state.len as usize)];
        if state.tolerance.0 == 0 {
            state.tolerance = Fineness::for_knots(knots.len(), state.focus());
        }
        Gauge { knots, count: state.leading(state.count), state }
    }
}

impl<K: Word> Gauge<'_, K> {
    /// The best place for new values without moving any knot: in their gap, or instead of its
    /// nearer knot, which lets a knot follow a trend. It has no excess if it is good enough.
    #[inline(never)]
    pub fn choose_nearby(&self, index: usize, gain: u32, key: &K) -> Choice {
        // A limit far below the values that arrive together would make this gap outbid all others.
        let limit = self.limit(self.rank_below(index)).wrapping_add(gain / 2);
        let (mut victim, mut least) = (ABSORB, u32::MAX);
        // The gap that would take the nearer knot's gain is on that knot's other side.
        let (mut left, mut width) = (if index == 0 { 0 } else { index.wrapping_sub(2) }, 0);
        if let Some([below, above, ..]) = self.knots.get(index.wrapping_sub(1)..) {
            width = above.width;
            if *key - below.key > above.key - *key {
                left = index;
            }
            // Examined at every value, a gap that no split can narrow would use up the knots.
            if !has_checkpoint(width, width + gain) {
                return Choice { victim, excess: 0 };
            }
            least = self.strain(index - 1, index, width + gain);
            if least <= limit {
                return Choice { victim, excess: 0 };
            }
        }
        if let Some([below, above, ..]) = self.knots.get(left..) {
            let merged = if left < index { width + above.gain } else { above.width + below.gain };
            let strain = self.strain(left, left + 1, merged);
            if strain <= least {
                (victim, least) = (index.min(left + 1), strain);
            }
        }
        let is_good = least <= limit / 2 + limit / 8;
        // A knot elsewhere must be twice as good, or one crowded gap would coarsen all the others.
        Choice { victim, excess: if is_good { 0 } else { self.excess(least, limit) / 2 + 1 } }
    }

    /// Looks through a window for a knot, not beside gap `index`, that can go within the limit.
    /// Failing that, takes whichever of them and `best` is least over it.
    ///
    /// The tolerance widens with each failure and narrows with each success, and so stays near the
    /// least at which such knots can be found.
    #[inline(never)]
    pub fn search_window(&mut self, index: usize, mut best: Choice) -> usize {
        let inner = self.knots.len().wrapping_sub(2);
        // The golden ratio spreads the windows evenly, with no position to store. They must move on
        // while the table shrinks, and whatever the count rises by, so all three take part.
        let moves = (2 * self.knots.len() as u32).wrapping_add(self.state.tolerance.0.into());
        let turn = self.count.wrapping_sub(moves).wrapping_mul(0x9E37_79B9) >> 16;
        let mut place = (turn as usize).wrapping_mul(inner) >> 16;
        let mut rank = self.rank_below(place);
        let (mut limit, mut effort) = (self.limit(rank), 0);
        while effort < EFFORT {
            effort += 1;
            let Some([below, victim, above, ..]) = self.knots.get(place..) else {
                (place, rank) = (0, 0);
                continue;
            };
            place += 1;
            if self.state.focus() == Focus::Tails {
                rank += below.gain;
                (limit, effort) = (self.limit(rank), effort + 1);
            }
            let width = above.width + victim.gain;
            let plain = plain_strain(below, above, width);
            // The first test only spares most knots the last.
            if plain.saturating_sub(limit) >= best.excess
                || index.wrapping_sub(place) < 2
                || self.excess(plain, limit) >= best.excess
            {
                continue;
            }
            effort += 2;
            let excess = self.excess(self.strain(place - 1, place + 1, width), limit);
            if excess < best.excess {
                best = Choice { victim: place, excess };
            }
            if excess == 0 {
                break;
            }
        }
        let mut next = self.state.tolerance.0 - 1;
        if best.excess == 0 {
            (next, self.state.quiet) = (next + 2, 0);
        }
        // It stays from 1 to the finest.
        if next & Fineness::FINEST.0 != 0 {
            self.state.tolerance.0 = next;
        }
        best.victim
    }

    /// About how many values are below knot `index`, if the focus needs to know.
    #[cfg_attr(target_os = "none", inline(never))]
    fn rank_below(&self, index: usize) -> u32 {
        if self.state.focus() == Focus::Even {
            return 0;
        }
        // The gains are summed from the nearer end.
        let Some((below, above)) = self.knots.split_at_checked(index) else { return 0 };
        let is_low = below.len() <= above.len();
        let mut sum = 0;
        for slot in if is_low { below } else { above } {
            sum += slot.gain;
            keep_rolled();
        }
        if is_low { sum } else { self.count - sum }
    }

    /// The strain that a gap at this rank may bear.
    #[inline(always)]
    fn limit(&self, rank: u32) -> u32 {
        self.state.tolerance.share(self.state.focus(), rank, self.count)
    }

    /// How far a strain is over its limit. With the tails focus that is magnified, to within a factor
    /// of two, in proportion as the limit is small.
    #[cfg_attr(target_os = "none", inline(never))]
    fn excess(&self, strain: u32, limit: u32) -> u32 {
        let (mut excess, mut scale) = (strain.saturating_sub(limit), self.count / 16);
        while self.state.focus() == Focus::Tails && scale > limit && excess < 1 << 31 {
            (excess, scale) = (2 * excess, scale / 2);
        }
        excess
    }

    /// How costly a gap of this width would be between two knots.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn strain(&self, left: usize, right: usize, width: u32) -> u32 {
        let Some((lower, upper)) = self.knots.split_at_checked(right) else { return width };
        let (Some([before @ .., below]), [above, after @ ..]) = (lower.get(..left + 1), upper)
        else {
            return width;
        };
        // Density changes fastest in the outermost gaps, so interpolation needs them narrow.
        let has_fine_ends = self.state.focus() == Focus::Even && self.knots.len() >= FINE_ENDS_FROM;
        let mut doublings =
            if has_fine_ends { 2 - before.len().min(after.len()).min(2) } else { 0 };
        // A gap far longer than its neighbour is where a trend is heading. What the trend leaves
        // behind inherits this gap's width, and needs room above it.
        let quarter = (above.key - below.key) >> 2;
        if before.last().is_some_and(|slot| below.key - slot.key < quarter)
            || after.first().is_some_and(|slot| slot.key - above.key < quarter)
        {
            doublings += 1;
        }
        plain_strain(below, above, width).min(u32::MAX >> doublings) << doublings
    }
}

/// The doubt about a knot's own rank is never regained, so what a gap adds to it counts extra. A
/// busy gap then splits while its halves still have room to grow.
#[inline(always)]
fn plain_strain<K>(below: &Slot<K>, above: &Slot<K>, width: u32) -> u32 {
    let added = width.saturating_sub(below.doubt() / 2 + above.doubt() / 2);
    width.saturating_add(added - added / 4)
}
