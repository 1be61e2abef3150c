//! Which knots to keep as values arrive. Nothing here can break a bound, only make it wider.

use super::edit::{ABSORB, Edit, TIE};
use super::fineness::Fineness;
use super::table::{SHRINK_FROM, Slot, TableMut};
use super::{Focus, bit_length, keep_rolled};
use crate::elements::{Error, MAX_COUNT, Result, Word};

/// The most knots that one push considers for removal.
const WINDOW: usize = 24;
/// With this many knots, the even focus can spare a few for its outermost gaps.
const FINE_ENDS_FROM: usize = 64;

impl<K: Word> TableMut<'_, K> {
    /// Adds `amount` values, more than zero, at `key`, for which a search gave `index`.
    #[inline(always)]
    pub fn place(&mut self, index: usize, key: K, amount: u64) -> Result<()> {
        let (mut edit, mut room) = (Edit { key, index, victim: TIE }, self.slots.len());
        let (mut high, mut low) = (amount as u32, 0);
        // The count is at most 2⁶⁰, so this cannot wrap.
        let count = self.state.count + amount.min(MAX_COUNT + 1);
        if count >= SHRINK_FROM {
            Error::Overflow.unless(count <= MAX_COUNT)?;
            room /= 2;
            while self.read().len() > room {
                let victim = self.gauge().search_window(0, Choice::LAST_RESORT);
                self.remove(victim);
                edit.index -= usize::from(victim < edit.index);
                // Single pushes share the shrinking, so that none of them is slow.
                if amount == 1 {
                    break;
                }
            }
            self.widen_for(count);
            let shift = self.state.shift % 32;
            (high, low) = ((amount >> shift) as u32, amount as u32 & ((1 << shift) - 1));
        }
        self.state.count = count;
        let (len, index) = (self.read().len(), edit.index);
        if index >= len || self.slots.get(index).is_none_or(|slot| slot.key != key) {
            edit.victim = len;
            if len >= room {
                let mut gauge = self.gauge();
                let nearby = gauge.choose_nearby(index, key, high);
                edit.victim = if nearby.overload == 0 {
                    nearby.victim
                } else {
                    gauge.search_window(index, nearby)
                };
            }
        }
        // Most checkpoints end here, so they are spared the general edit.
        if edit.victim == ABSORB
            && self.state.shift == 0
            && let Some(above) = self.slots.get_mut(index)
        {
            (above.gain, above.width) = (above.gain + high, above.width + high);
        } else {
            self.apply(&edit, high, low);
        }
        Ok(())
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn gauge(&mut self) -> Gauge<'_, K> {
        let state = &mut *self.state;
        let (focus, shift) = (state.focus(), state.shift % 32);
        if state.tolerance.0 == 0 {
            // About what equal gaps would need. The tails focus's scale fits the ranks 16 times.
            let octaves = bit_length(state.len.into()) as u16 + 2;
            state.tolerance.0 = 32 * (octaves - if focus == Focus::Tails { 3 } else { 0 }) + 1;
        }
        let knots = &self.slots[..self.slots.len().min(state.len as usize)];
        let count = state.count as u32 >> shift | ((state.count >> 31) as u32 & !1) << (31 - shift);
        Gauge { knots, count, focus, tolerance: &mut state.tolerance }
    }
}

/// A knot to replace, and how many times its strain must be halved to be within the limit.
#[derive(Clone, Copy)]
struct Choice {
    victim: usize,
    overload: u32,
}

impl Choice {
    const LAST_RESORT: Self = Self { victim: 1, overload: u32::BITS };
}

/// Judges gaps by the leading 32 bits of the counts.
struct Gauge<'a, K> {
    knots: &'a [Slot<K>],
    count: u32,
    focus: Focus,
    tolerance: &'a mut Fineness,
}

impl<K: Word> Gauge<'_, K> {
    /// The best place for new values without moving any knot: in their gap, or instead of one of
    /// the gap's knots, which lets a knot follow a trend.
    #[inline(never)]
    fn choose_nearby(&self, index: usize, key: K, gain: u32) -> Choice {
        let limit = self.limit(self.rank_below(index));
        let (mut absorbing, mut new) = (u32::MAX, Slot { key, gain, width: 0 });
        let (lower, upper) = self.knots.split_at(index.min(self.knots.len()));
        if let ([.., below], [above, ..]) = (lower, upper) {
            new.width = above.width;
            absorbing = self.strain(index, 1, [below, above], above.width.saturating_add(gain));
            if absorbing < limit {
                return Choice { victim: ABSORB, overload: 0 };
            }
        }
        let (mut victim, mut strain) = (index, u32::MAX);
        if let [replaced, above, ..] = upper {
            strain = self.strain(index + 1, 1, [&new, above], above.width + replaced.gain);
        }
        if let [.., below, replaced] = lower {
            let other = self.strain(index - 1, 1, [below, &new], new.width + replaced.gain);
            if other <= strain {
                (victim, strain) = (index - 1, other);
            }
        }
        if strain <= limit - limit / 8 {
            return Choice { victim, overload: 0 };
        }
        if absorbing < strain {
            (victim, strain) = (ABSORB, absorbing);
        }
        let mut overload = 1;
        while overload < 29 && strain >> overload > limit {
            overload += 1;
        }
        // Where nothing should be lost at all, another knot may go even if it is further over.
        Choice { victim, overload: overload + if limit == 0 { 2 } else { 0 } }
    }

    /// Looks through a window for a knot, not beside gap `index`, that can go within the limit.
    /// Failing that, takes one that is at most half as far over it as `best` is.
    ///
    /// The tolerance widens with each failure and narrows with each easy success, and so stays near
    /// the least at which such knots can be found.
    #[inline(never)]
    fn search_window(&mut self, index: usize, mut best: Choice) -> usize {
        let inner = self.knots.len().saturating_sub(2);
        // The golden ratio spreads the windows evenly, with no position to store.
        let turn = (self.count as u16).wrapping_add(inner as u16).wrapping_mul(40503);
        let mut place = (usize::from(turn) * inner) >> 16;
        let mut rank = self.rank_below(place);
        let mut limit = self.limit(rank);
        for _ in 0..WINDOW {
            if place == inner {
                (place, rank) = (0, 0);
            }
            let Some([below, victim, above, ..]) = self.knots.get(place..) else { break };
            place += 1;
            if self.focus == Focus::Tails {
                rank += below.gain;
                limit = self.limit(rank);
            }
            let width = above.width + victim.gain;
            let is_hopeless = plain_strain([below, above], width) >> (best.overload - 1) > limit;
            if is_hopeless || limit == 0 || index.wrapping_sub(place) < 2 {
                continue;
            }
            let strain = self.strain(place + 1, 2, [below, above], width);
            while strain >> (best.overload - 1) <= limit {
                best = Choice { victim: place, overload: best.overload - 1 };
                if best.overload == 0 {
                    let is_easy = strain <= limit - limit / 16;
                    self.tolerance.0 =
                        Fineness::FINEST.0.min(self.tolerance.0 + u16::from(is_easy));
                    return place;
                }
            }
        }
        self.tolerance.0 = self.tolerance.0.max(2) - 1;
        best.victim
    }

    /// About how many values are below knot `index`, if the focus needs to know.
    #[cfg_attr(target_os = "none", inline(never))]
    fn rank_below(&self, index: usize) -> u32 {
        if self.focus == Focus::Even {
            return 0;
        }
        // The gains are summed from the nearer end.
        let (below, above) = self.knots.split_at(index.min(self.knots.len()));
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
        self.tolerance.share(self.focus, rank, self.count)
    }

    /// How costly a gap of this width would be between two knots, `span` places apart, of which the
    /// upper stands at `right`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn strain(&self, right: usize, span: usize, ends: [&Slot<K>; 2], width: u32) -> u32 {
        let (mut strain, [below, above]) = (plain_strain(ends, width), ends);
        let (knots, left, length) = (self.knots, right - span, above.key - below.key);
        let before = knots.get(left.wrapping_sub(1)).map_or(length, |slot| below.key - slot.key);
        let after = knots.get(right + 1).map_or(length, |slot| slot.key - above.key);
        // A gap far longer than its neighbour is where a trend is heading, unless the next is longer
        // still. What the trend leaves behind inherits this gap's width, and needs room above it.
        if before.min(after) < length >> 2 && before.max(after) >> 2 <= length {
            strain = strain.saturating_add(strain / 2);
        }
        // Density changes fastest in the outermost gaps, so interpolation needs them narrow.
        let depth = left.min(knots.len() - 1 - right);
        if depth < 2 && self.focus == Focus::Even && knots.len() >= FINE_ENDS_FROM {
            strain = strain.min(u32::MAX >> 2) << (2 - depth);
        }
        strain
    }
}

/// The doubt about a knot's own rank is never regained, so what a gap adds to it counts extra. A
/// busy gap then splits while its halves still have room to grow.
#[inline(always)]
fn plain_strain<K>([below, above]: [&Slot<K>; 2], width: u32) -> u32 {
    let doubt = |slot: &Slot<K>| slot.width.saturating_sub(slot.gain);
    width.saturating_add(width.saturating_sub(doubt(below) / 2 + doubt(above) / 2) / 2)
}
