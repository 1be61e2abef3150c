//! The edits by which a push changes the table. They are linear in the counters, so split counters
//! take the same 32-bit edit in each half, and then one carry.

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
        let len = self.len();
        self.state.len += u32::from(edit.victim == len);
        let grown = edit.apply(self.slots, len, high);
        if self.state.shift() > 0 {
            let half = self.slots.len() / 2;
            edit.apply(&mut self.slots[half..], len, low);
            self.settle(grown, grown + 1, 0);
        }
    }

    /// Drops an inner knot, by replacing it with an empty one at the end and dropping that.
    #[inline(always)]
    pub fn remove(&mut self, victim: usize) {
        self.apply(&Edit { key: K::HIGHEST, index: self.len(), victim }, 0, 0);
        self.state.len -= 1;
    }

    /// Splits the counters so that they can hold `count`. There must be room for that count.
    #[inline(always)]
    pub fn widen_for(&mut self, count: u64) {
        while (count >> u32::BITS) as u32 >> self.state.shift() > 0 {
            self.widen();
        }
    }

    /// Moves one bit of each counter to its twin.
    #[inline(always)]
    fn widen(&mut self) {
        self.settle(0, self.len(), 1);
        self.state.raise_shift();
    }

    /// For the knots from `start` to `end`, carries what has overflowed their twins, and then moves
    /// `bits`, none or one, the other way.
    #[inline(never)]
    fn settle(&mut self, start: usize, end: usize, bits: u32) {
        let (highs, lows) = self.slots.split_at_mut(self.slots.len() / 2);
        let shift = self.state.shift();
        // Twins hold anything until they are first needed.
        let in_use = if shift > 0 { u32::MAX } else { 0 };
        let resplit = |high: &mut u32, low: &mut u32| {
            let carry = *low >> shift;
            let leading = high.wrapping_add(carry & in_use);
            (*high, *low) = (leading >> bits, *low ^ ((carry ^ (leading & bits)) << shift));
        };
        for index in start..end.min(highs.len()).min(lows.len()) {
            resplit(&mut highs[index].gain, &mut lows[index].gain);
            resplit(&mut highs[index].width, &mut lows[index].width);
        }
    }
}

impl<K: Word> Edit<K> {
    /// Returns the index of the one knot whose counters were added to. It is past the knots if none was.
    #[inline(never)]
    fn apply(&self, slots: &mut [Slot<K>], len: usize, amount: u32) -> usize {
        let &Self { key, index, victim } = self;
        let (mut grown, mut gain, mut width) =
            (index, amount, if victim == TIE { 0 } else { amount });
        if victim < TIE {
            let knots = &slots[..len.min(slots.len())];
            // Both sides of a new knot inherit the width of its gap.
            let new = Slot { key, gain, width: knots.get(index).map_or(0, |above| above.width) };
            // The victim's gain is now somewhere in the gap below its successor.
            gain = knots.get(victim).map_or(0, |replaced| replaced.gain);
            (grown, width) = (victim + usize::from(victim >= index), gain);
            replace(slots, victim, index - usize::from(victim < index), new);
        }
        if let Some(slot) = slots.get_mut(grown) {
            slot.gain += gain;
            slot.width += width;
        }
        grown
    }
}

/// Overwrites the slot at `victim` by moving its neighbours, and puts `new` in the `place` they free.
#[inline(always)]
fn replace<K: Word>(slots: &mut [Slot<K>], victim: usize, place: usize, new: Slot<K>) {
    if victim >= slots.len() || place >= slots.len() {
        return;
    }
    // On a host these loops become `memmove`, which in firmware is both larger and slower.
    let cells = Cell::from_mut(slots).as_slice_of_cells();
    let copy = |to: &Cell<Slot<K>>, from: &Cell<Slot<K>>| {
        to.set(from.get());
        keep_rolled();
    };
    if victim < place {
        cells[victim..place + 1].windows(2).for_each(|pair| copy(&pair[0], &pair[1]));
    } else {
        cells[place..victim + 1].windows(2).rev().for_each(|pair| copy(&pair[1], &pair[0]));
    }
    cells[place].set(new);
}
