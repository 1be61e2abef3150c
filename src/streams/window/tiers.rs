//! The sorted keys of a wide window, as a tiered vector.
//!
//! The keys are cut into blocks of about twice the square root of the width, and each block is a
//! ring with a rotation of its own. Moving a whole block along by one place is then one exchange
//! and a new rotation, so a replacement costs O(√width) and a look-up stays O(1).

use core::hint::select_unpredictable;
use core::mem;
use core::ops::Range;

use super::row::{shift_down, shift_up};
use crate::elements::Word;

/// With the greatest width, a rotation still fits a 16-bit key.
pub(super) const MAX_BLOCKS: usize = 256;

/// The logarithm of the blocks' length.
#[inline(always)]
fn block_bits(width: usize) -> u32 {
    let bits = (width.saturating_sub(1) | 1).ilog2() + 1;
    (bits / 2 + 1).max(bits.saturating_sub(MAX_BLOCKS.ilog2()))
}

/// Ascending keys, read through their blocks' rotations.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tiers<'a, K> {
    keys: &'a [K],
    rotations: &'a [K],
    bits: u32,
}

impl<'a, K: Word + Into<u64>> Tiers<'a, K> {
    /// With no rotations, this is a plain row.
    #[inline(always)]
    pub(super) fn new(keys: &'a [K], rotations: &'a [K]) -> Self {
        Self { keys, rotations, bits: block_bits(keys.len()) }
    }

    #[inline(always)]
    pub(super) fn get(&self, place: usize) -> Option<K> {
        let mask = (1 << self.bits) - 1;
        let rotation = self.rotations.get(place >> self.bits).map_or(0, |&by| by.into() as usize);
        self.keys.get(place & !mask | place.wrapping_add(rotation) & mask).copied()
    }

    /// For each bound, how many keys are below it. The searches overlap in the processor.
    #[inline(always)]
    fn count_below(&self, bounds: [K; 2]) -> [usize; 2] {
        let is_below = |place, bound| self.get(place).is_some_and(|key| key < bound);
        let (mut starts, mut len) = ([0; 2], self.keys.len() + 1);
        while len > 1 {
            let half = len / 2;
            for (start, bound) in starts.iter_mut().zip(bounds) {
                *start += select_unpredictable(is_below(*start + half - 1, bound), half, 0);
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
pub(super) fn replace<K: Word + Into<u64>>(keys: &mut [K], rotations: &mut [K], old: K, new: K) {
    let tiers = Tiers::new(keys, rotations);
    let (bits, is_rising) = (tiers.bits, new > old);
    // Only the keys strictly between the two move, with the copy of `old` that is next to them.
    let Some(above_lesser) = old.min(new).checked_add(&K::one()).filter(|_| old != new) else {
        return;
    };
    let [start, end] = tiers.count_below([above_lesser, old.max(new)]);
    let span = if is_rising { start.saturating_sub(1)..end } else { start..end + 1 };
    let (first, last) = (span.start >> bits, span.end.saturating_sub(1) >> bits);
    // `new` enters at one end of the span, and each block hands a key on to the next.
    let mut carried = new;
    for step in 0..(last + 1).saturating_sub(first) {
        let index = if is_rising { last - step } else { first + step };
        let (base, limit) = (index << bits, keys.len().min((index + 1) << bits));
        let (Some(block), Some(rotation)) = (keys.get_mut(base..limit), rotations.get_mut(index))
        else {
            return;
        };
        let mask = (1 << bits) - 1;
        let by = (*rotation).into() as usize & mask;
        let offset = span.start.saturating_sub(base);
        let len = span.end.min(limit).saturating_sub(base + offset);
        if len > mask {
            let turned = if is_rising { by.wrapping_add(1) } else { by.wrapping_sub(1) } & mask;
            *rotation = K::truncate(turned as u64);
            let leaving = block.get_mut(if is_rising { by } else { turned });
            carried = leaving.map_or(carried, |slot| mem::replace(slot, carried));
        } else {
            carried = shift_arc(block, offset.wrapping_add(by) & mask, len, is_rising, carried);
        }
    }
}

/// Shifts the `len` keys from `start`, which may wrap round the end of the block.
#[inline(always)]
fn shift_arc<K: Word>(block: &mut [K], start: usize, len: usize, is_down: bool, entering: K) -> K {
    let (front, back) = block.split_at_mut(start.min(block.len()));
    let (lower_len, upper_len) = (len.min(back.len()), len.saturating_sub(back.len()));
    let (lower, upper) = (&mut back[..lower_len], front.get_mut(..upper_len).unwrap_or_default());
    if is_down {
        shift_down(lower, shift_down(upper, entering))
    } else {
        shift_up(upper, shift_up(lower, entering))
    }
}
