//! The edits by which a push changes the table. They are linear in the counters, so split counters
//! take the same 32-bit edit in each half, and then a carry.

use core::cell::Cell;

use super::keep_rolled;
use super::table::{Slot, TableMut};
use crate::elements::Word;

/// In place of a victim: the values are counted in the gap, and make no knot.
pub(super) const ABSORB: usize = usize::MAX;
/// In place of a victim: the values are counted at the knot, whose key they have.
pub(super) const TIE: usize = usize::MAX - 1;

/// Where values at a key go.
pub(super) struct Edit<K> {
    pub key: K,
    /// The first knot at or above the key.
    pub index: usize,
    /// The knot whose slot the key takes, or the length for a free slot, or `ABSORB` or `TIE`.
    /// An outer knot can be the victim only of a new extreme.
    pub victim: usize,
}

impl<K: Word> TableMut<'_, K> {
    /// Counts values: `high` in the knots' own slots, and `low` in their twins if counters are split.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn apply(&mut self, edit: &Edit<K>, high: u32, low: u32) {
        let len = self.read().len();
        self.state.len += u32::from(edit.victim == len);
        edit.apply(self.slots, len, high);
        if self.state.shift > 0 {
            let (highs, lows) = self.slots.split_at_mut(self.slots.len() / 2);
            edit.apply(lows, len, low);
            let shift = self.state.shift % 32;
            // The new knot and the victim's successor, wherever they have moved.
            for turn in 0..4 {
                let index = if turn < 2 { edit.index.wrapping_sub(1) } else { edit.victim };
                let index = index.wrapping_add(turn % 2);
                if let (Some(high), Some(low)) = (highs.get_mut(index), lows.get_mut(index))
                    && index < self.state.len as usize
                {
                    high.gain += low.gain >> shift;
                    high.width += low.width >> shift;
                    low.gain &= (1 << shift) - 1;
                    low.width &= (1 << shift) - 1;
                }
                keep_rolled();
            }
        }
    }

    /// Drops an inner knot, by replacing it with an empty one at the end and dropping that.
    #[inline(always)]
    pub fn remove(&mut self, victim: usize) {
        self.apply(&Edit { key: K::HIGHEST, index: self.read().len(), victim }, 0, 0);
        self.state.len -= 1;
    }

    /// Splits the counters so that they can hold `count`. There must be room for that count.
    #[inline(never)]
    pub fn widen_for(&mut self, count: u64) {
        let len = self.read().len();
        let (highs, lows) = self.slots.split_at_mut(self.slots.len() / 2);
        while (count >> u32::BITS) as u32 >> (self.state.shift % 32) > 0 {
            let shift = self.state.shift % 32;
            for index in 0..len {
                let (Some(high), Some(low)) = (highs.get_mut(index), lows.get_mut(index)) else {
                    break;
                };
                low.gain = low.gain & ((1 << shift) - 1) | (high.gain & 1) << shift;
                low.width = low.width & ((1 << shift) - 1) | (high.width & 1) << shift;
                (high.gain, high.width) = (high.gain / 2, high.width / 2);
                keep_rolled();
            }
            self.state.shift += 1;
        }
    }
}

impl<K: Word> Edit<K> {
    #[inline(never)]
    fn apply(&self, slots: &mut [Slot<K>], len: usize, amount: u32) {
        let &Self { key, index, victim } = self;
        // Both sides of a new knot inherit the width of its gap.
        let mut new = Slot { key, gain: amount, width: 0 };
        if index < len
            && let Some(above) = slots.get_mut(index)
        {
            if victim >= TIE {
                above.gain += amount;
                above.width += if victim == TIE { 0 } else { amount };
                return;
            }
            new.width = above.width;
        }
        // The victim's gain is now somewhere in the gap below its successor.
        if victim < len
            && let Some([replaced, rest @ ..]) = slots.get_mut(victim..)
            && let Some(successor) =
                if victim + 1 == index { Some(&mut new) } else { rest.first_mut() }
        {
            successor.gain += replaced.gain;
            successor.width += replaced.gain;
        }
        let place = index - usize::from(victim < index);
        let Some(span) = slots.get_mut(victim.min(place)..victim.max(place) + 1) else { return };
        // On a host these loops become `memmove`, which in firmware is both larger and slower.
        let cells = Cell::from_mut(span).as_slice_of_cells();
        let copy = |to: &Cell<Slot<K>>, from: &Cell<Slot<K>>| {
            to.set(from.get());
            keep_rolled();
        };
        if victim < place {
            cells.windows(2).for_each(|pair| copy(&pair[0], &pair[1]));
        } else {
            cells.windows(2).rev().for_each(|pair| copy(&pair[1], &pair[0]));
        }
        if let Some(slot) = slots.get_mut(place) {
            *slot = new;
        }
    }
}
