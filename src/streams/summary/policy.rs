//! Which knots to keep as values arrive. Nothing here can break a bound, only make it wider.

use super::Focus;
use super::edit::{ABSORB, Edit, TIE};
use super::fineness::Fineness;
use super::table::{SHRINK_FROM, Slot, TableMut};
use crate::elements::{Error, MAX_COUNT, Result, Word};

/// The most knots that one push considers for removal.
const WINDOW: usize = 32;
/// With this many knots, the even focus can spare a few for its outermost gaps.
const FINE_ENDS_FROM: usize = 64;

impl<K: Word> TableMut<'_, K> {
    /// Adds `amount` values, more than zero, at `key`, for which a search gave `index`.
    #[inline(always)]
    pub fn place(&mut self, index: usize, key: K, amount: u64) -> Result<()> {
        let (mut edit, mut room) = (Edit { key, index, victim: TIE }, self.slots.len());
        let (mut high, mut low) = (amount as u32, 0);
        let count = self.state.count.saturating_add(amount);
        if count >= SHRINK_FROM {
            Error::Overflow.unless(count <= MAX_COUNT)?;
            room /= 2;
            while self.read().len() > room {
                let victim = self.search_window(0, Choice::LAST_RESORT);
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
        if self.read().knots().get(edit.index).is_none_or(|slot| slot.key != key) {
            edit.victim = self.read().len();
            if edit.victim >= room {
                let nearby = self.choose_nearby(edit.index, key, high);
                edit.victim = nearby.victim;
                if nearby.overload > 0 {
                    edit.victim = self.search_window(edit.index, nearby);
                }
            }
        }
        self.apply(&edit, high, low);
        Ok(())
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

// These judge gaps by the leading 32 bits of their counters.
impl<K: Word> TableMut<'_, K> {
    /// The best place for a new value without moving any knot: in its gap, or instead of one of the
    /// gap's knots, which lets a knot follow a trend.
    #[inline(never)]
    fn choose_nearby(&self, index: usize, key: K, gain: u32) -> Choice {
        let knots = self.read().knots();
        let limit = self.limit(self.rank_below(index));
        let at = |offset| knots.get(index.wrapping_add_signed(offset));
        let new = &Slot { key, gain, width: at(0).map_or(0, |above| above.width) };
        let mut absorbing = u32::MAX;
        if let (Some(below), Some(above)) = (at(-1), at(0)) {
            absorbing = self.strain(index, 1, [below, above], new.width.saturating_add(new.gain));
            if absorbing < limit {
                return Choice { victim: ABSORB, overload: 0 };
            }
        }
        let (mut victim, mut strain) = (index.wrapping_sub(1), u32::MAX);
        if let (Some(below), Some(replaced)) = (at(-2), at(-1)) {
            strain = self.strain(index - 1, 1, [below, new], new.width + replaced.gain);
        }
        if let (Some(replaced), Some(above)) = (at(0), at(1)) {
            let other = self.strain(index + 1, 1, [new, above], above.width + replaced.gain);
            if other < strain || index < 2 {
                (victim, strain) = (index, other);
            }
        }
        if strain <= limit - limit / 8 {
            return Choice { victim, overload: 0 };
        }
        if absorbing < strain {
            (victim, strain) = (ABSORB, absorbing);
        }
        // Where nothing should be lost at all, another knot may go even if it is further over.
        let mut overload = 1;
        while overload < 29 && strain >> overload > limit {
            overload += 1;
            super::keep_rolled();
        }
        overload += if limit == 0 { 2 } else { 0 };
        Choice { victim, overload }
    }

    /// Looks through a window for a knot, not beside gap `index`, that can go within the limit.
    /// Failing that, takes one that is at most half as far over it as `best` is.
    ///
    /// The tolerance widens with each failure and narrows with each success, and so stays where half
    /// the windows have such a knot.
    #[inline(never)]
    fn search_window(&mut self, index: usize, mut best: Choice) -> usize {
        self.state.tolerance = self.tolerance();
        let knots = self.slots.get(..self.state.len as usize).unwrap_or_default();
        let inner = knots.len().saturating_sub(2);
        // The golden ratio spreads the windows evenly, with no position to store.
        let turn = (self.state.count as u16).wrapping_add(inner as u16).wrapping_mul(40503);
        let mut place = (usize::from(turn) * inner) >> 16;
        let mut rank = self.rank_below(place);
        let mut limit = self.limit(rank);
        for _ in 0..WINDOW {
            if place == inner {
                (place, rank) = (0, 0);
            }
            let Some([below, victim, above, ..]) = knots.get(place..) else { break };
            place += 1;
            if self.state.focus() == Focus::Tails {
                rank += below.gain;
                limit = self.limit(rank);
            }
            let width = above.width + victim.gain;
            let is_hopeless = plain_strain([below, above], width) >> (best.overload - 1) > limit;
            if is_hopeless || limit == 0 || place == index || place + 1 == index {
                continue;
            }
            let strain = self.strain(place + 1, 2, [below, above], width);
            while strain >> (best.overload - 1) <= limit {
                (best.victim, best.overload) = (place, best.overload - 1);
                if best.overload == 0 {
                    self.state.tolerance.0 = Fineness::FINEST.0.min(self.state.tolerance.0 + 1);
                    return place;
                }
            }
        }
        self.state.tolerance.0 = self.state.tolerance.0.max(2) - 1;
        best.victim
    }

    /// About how many values are below knot `index`, if the focus needs to know.
    #[cfg_attr(target_os = "none", inline(never))]
    fn rank_below(&self, index: usize) -> u32 {
        let (Focus::Tails, Some((below, above))) =
            (self.state.focus(), self.read().knots().split_at_checked(index))
        else {
            return 0;
        };
        let is_low = below.len() <= above.len();
        let mut sum = 0;
        for slot in if is_low { below } else { above } {
            sum += slot.gain;
            super::keep_rolled();
        }
        if is_low { sum } else { self.leading_count() - sum }
    }

    /// The strain that a gap at this rank may bear.
    #[cfg_attr(target_os = "none", inline(never))]
    fn limit(&self, rank: u32) -> u32 {
        self.tolerance().share(self.state.focus(), rank, self.leading_count())
    }

    /// Until it is first adjusted, about what equal gaps would need.
    fn tolerance(&self) -> Fineness {
        let Fineness(mut fineness) = self.state.tolerance;
        if fineness == 0 {
            // The tails focus's scale fits 16 times into the range of ranks.
            let (mut gaps, tails) = (self.state.len, self.state.focus() as u16);
            fineness = Fineness::WHOLE.0 + 1 - 96 * tails;
            while gaps > 1 + u32::from(tails) {
                (gaps, fineness) = (gaps / 2, fineness + 32);
                super::keep_rolled();
            }
        }
        Fineness(fineness)
    }

    #[inline(always)]
    fn leading_count(&self) -> u32 {
        let (count, shift) = (self.state.count, self.state.shift % 32);
        (count as u32) >> shift | ((count >> 32) as u32) << 1 << (31 - shift)
    }

    /// How costly a gap of this width would be between two knots, `span` places apart, of which the
    /// upper stands at `right`.
    #[cfg_attr(target_os = "none", inline(never))]
    fn strain(&self, right: usize, span: usize, ends: [&Slot<K>; 2], width: u32) -> u32 {
        let (mut strain, [below, above]) = (plain_strain(ends, width), ends);
        let knots = self.read().knots();
        let (left, length) = (right - span, above.key - below.key);
        let before = knots.get(left.wrapping_sub(1)).map_or(length, |slot| below.key - slot.key);
        let after = knots.get(right + 1).map_or(length, |slot| slot.key - above.key);
        // A gap far longer than its neighbour is where a trend is heading, unless the next is longer
        // still. What the trend leaves behind inherits this gap's width, and needs room above it.
        if before.min(after) < length >> 2 && before.max(after) >> 2 <= length {
            strain = strain.saturating_add(strain / 2);
        }
        // Density changes fastest in the outermost gaps, so interpolation needs them narrow.
        let depth = left.min(knots.len() - 1 - right);
        if depth < 2 && self.state.focus() == Focus::Even && knots.len() >= FINE_ENDS_FROM {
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
