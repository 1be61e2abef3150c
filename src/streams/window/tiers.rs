//! The sorted keys of a wide window, as a tiered vector.
//!
//! The keys are cut into blocks of about twice the square root of the width, and each block is a
//! ring with a rotation of its own. Moving a whole block along by one place is then one exchange
//! and a new rotation, so a replacement costs O(√width) and a look-up stays O(1). Beyond a width of
//! 2¹⁸ there can be no more blocks, and they grow with the width instead.

use core::hint::select_unpredictable;
use core::mem;
use core::ops::Range;

use super::row::{shift_down, shift_up};
use crate::elements::Word;
use crate::elements::target::IS_SMALL_CHIP;

/// With the greatest width, a rotation still fits a 16-bit key.
pub(super) const MAX_BLOCKS: usize = 256;

/// The logarithm of the blocks' length.
#[inline(always)]
fn block_bits(width: usize) -> u32 {
    let bits = (width.saturating_sub(1) | 1).ilog2() + 1;
    (bits / 2 + 1).max(bits.saturating_sub(MAX_BLOCKS.ilog2()))
}

/// Where a place is stored, in a block of `mask + 1` keys.
#[inline(always)]
fn slot_of(place: usize, mask: usize, rotation: usize) -> usize {
    place & !mask | place.wrapping_add(rotation) & mask
}

/// Ascending keys, read through their blocks' rotations.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tiers<'a, K> {
    keys: &'a [K],
    rotations: &'a [K; MAX_BLOCKS],
    bits: u32,
}

impl<'a, K: Word + Into<u64>> Tiers<'a, K> {
    /// `slots` holds the keys and then the rotations.
    #[inline(always)]
    pub(super) fn new(slots: &'a [K]) -> Option<Self> {
        let (keys, rotations) = slots.split_last_chunk()?;
        Some(Self { keys, rotations, bits: block_bits(keys.len()) })
    }

    #[inline(always)]
    fn slot(&self, place: usize) -> usize {
        let rotation = self.rotations[(place >> self.bits) % MAX_BLOCKS].into() as usize;
        slot_of(place, (1 << self.bits) - 1, rotation)
    }

    #[inline(always)]
    pub(super) fn get(&self, place: usize) -> Option<K> {
        self.keys.get(self.slot(place)).copied()
    }

    /// For each bound, how many keys are below it. The searches overlap in the processor.
    #[inline(always)]
    fn count_below<const N: usize>(&self, bounds: [K; N]) -> [usize; N] {
        let (mut starts, mut len) = ([0; N], self.keys.len() + 1);
        let Some(last) = self.keys.len().checked_sub(1) else { return starts };
        while len > 1 {
            let half = len / 2;
            for search in 0..N {
                let start = starts[search];
                // A bounds check would be merged with the comparison, and make that a branch.
                let key = self.keys[self.slot(start + half - 1).min(last)];
                starts[search] = select_unpredictable(key < bounds[search], start + half, start);
            }
            len -= half;
        }
        starts
    }

    /// The places of the keys equal to `key`.
    pub(super) fn places_of(&self, key: K) -> Range<usize> {
        let next = key.checked_add(&K::one());
        let [start, end] = self.count_below([key, next.unwrap_or(key)]);
        start..if next.is_some() { end } else { self.keys.len() }
    }
}

/// Takes out one key equal to `old` and puts `new` in its place in the order.
#[inline(always)]
pub(super) fn replace<K: Word + Into<u64>>(slots: &mut [K], old: K, new: K) {
    if old == new {
        return;
    } else if !IS_SMALL_CHIP {
        return replace_in_one_frame(slots, old, new);
    }
    // With each step in a frame of its own, a small core needs the least stack.
    let mut carry = Carry::new(new, [count_below(slots, old), count_below(slots, new)]);
    while hand_on(&mut carry, slots).is_some() {}
}

#[inline(never)]
fn replace_in_one_frame<K: Word + Into<u64>>(slots: &mut [K], old: K, new: K) {
    let below = Tiers::new(slots).map_or([0; 2], |tiers| tiers.count_below([old, new]));
    let mut carry = Carry::new(new, below);
    while carry.hand_on(slots).is_some() {}
}

#[inline(never)]
fn hand_on<K: Word + Into<u64>>(carry: &mut Carry<K>, slots: &mut [K]) -> Option<()> {
    carry.hand_on(slots)
}

#[inline(never)]
fn count_below<K: Word + Into<u64>>(slots: &[K], bound: K) -> usize {
    Tiers::new(slots).map_or(0, |tiers| tiers.count_below([bound])[0])
}

/// A key that belongs at `place`, from where the keys move one place towards `hole`.
struct Carry<K> {
    key: K,
    place: usize,
    hole: usize,
}

impl<K: Word + Into<u64>> Carry<K> {
    /// Takes how many keys are below the one that leaves, and how many are below `key`.
    #[inline(always)]
    fn new(key: K, [hole, above]: [usize; 2]) -> Self {
        Self { key, place: above - usize::from(above > hole), hole }
    }

    /// Moves a whole block, or else keys that are neighbours in memory, and carries the key that
    /// leaves them. Returns `None` once the hole is filled.
    #[inline(always)]
    fn hand_on(&mut self, slots: &mut [K]) -> Option<()> {
        let (keys, rotations) = slots.split_last_chunk_mut::<MAX_BLOCKS>()?;
        let (bits, place, is_down) = (block_bits(keys.len()), self.place, self.hole < self.place);
        let (mask, rotation) = ((1 << bits) - 1, &mut rotations[(place >> bits) % MAX_BLOCKS]);
        let to_edge = |place: usize| if is_down { place & mask } else { !place & mask };
        let by = (*rotation).into() as usize;
        let mut moved = place.abs_diff(self.hole).min(to_edge(place));
        if moved == mask {
            let turned = if is_down { by.wrapping_add(1) } else { by.wrapping_sub(1) } & mask;
            *rotation = K::truncate(turned as u64);
            mem::swap(keys.get_mut(slot_of(place, mask, turned))?, &mut self.key);
        } else {
            let slot = slot_of(place, mask, by);
            moved = moved.min(to_edge(slot));
            self.key = if is_down {
                shift_down(keys.get_mut(slot - moved..slot + 1)?, self.key)
            } else {
                shift_up(keys.get_mut(slot..slot + moved + 1)?, self.key)
            };
        }
        let reached = if is_down { place - moved } else { place + moved };
        (reached != self.hole).then(|| self.place = if is_down { reached - 1 } else { reached + 1 })
    }
}
