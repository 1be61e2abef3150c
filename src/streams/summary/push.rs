//! Adding values: the search, and the common cases that only raise two counters.

use bytemuck::{must_cast_slice, must_cast_slice_mut};

use super::table::{Form, HEAT_SHIFT, HOTTEST, Key, LOW_BITS, LOW_MASK, Slot, State, place_of};
use crate::elements::MAX_COUNT;
use crate::elements::target::{choose, window};

/// A gap in the middle takes at least this many values between checkpoints.
pub(super) const LEAST_INTERVAL: u32 = 16;
/// Adding this to a record's last word counts a value in the gap.
const IN_GAP: u32 = 1 | 1 << LOW_BITS;

/// Whether a gap that grows to this width is due to be examined. That is about every 1% of growth,
/// and needs no stored threshold: it is when the width has few significant bits.
#[inline(always)]
pub(super) fn is_checkpoint(width: u32, index: usize, state: &State) -> bool {
    let has_at_most = |bits: u32| width ^ width.wrapping_sub(1) > width >> (bits - 1);
    if width.is_multiple_of(LEAST_INTERVAL) {
        return has_at_most(7);
    }
    // A gap in a tail is too narrow to wait so long, and one of no width may still stay exact.
    width < 4 * LEAST_INTERVAL
        && (width == 1 || is_outer(index, state.gaps.into()) && has_at_most(3))
}

/// Whether a gap is in the first or last sixteenth of the table.
#[inline(always)]
pub(super) fn is_outer(index: usize, gaps: usize) -> bool {
    index <= gaps / 16 || index >= gaps - gaps / 16
}

/// Whether a new extreme, `step` beyond the old one, is near enough to join a gap of this `span`.
#[inline(always)]
pub(super) fn is_near<K: Key>(step: K, span: K) -> bool {
    step >> 2 <= span
}

/// Counts a value, unless that needs more care. Then it returns the index of the first knot at or above
/// the value, or else of the last.
#[inline(always)]
pub(super) fn tally<K: Key>(state: &mut State, slots: &mut [Slot<K>], key: K) -> Option<usize> {
    let keys = must_cast_slice::<_, K>(slots);
    let Some(found) = keys.get(..=state.gaps.into()).and_then(|keys| find(keys, key)) else {
        return Some(0);
    };
    let (index, found) =
        (((&raw const *found).addr() - keys.as_ptr().addr()) / size_of::<K>(), *found);
    let words = must_cast_slice_mut::<_, u32>(slots);
    if key <= found
        && state.form() == Form::NARROWEST
        && let Some(word) = words.get_mut(place_of(index, Form::NARROWEST, words.len()))
        && count_in(state, word, index, key == found)
    {
        // Narrow counters cannot add up to 2³².
        state.count = (state.count as u32 + 1).into();
        return None;
    }
    Some(index)
}

/// Adds a value to a record's last word, unless that carries or reaches a checkpoint.
#[inline(always)]
fn count_in(state: &mut State, word: &mut u32, index: usize, is_tie: bool) -> bool {
    let next = word.wrapping_add(choose(is_tie, 1, IN_GAP));
    // A tie passes for a width that is no checkpoint.
    let width = choose(is_tie, LOW_MASK, next << 2 >> (2 + LOW_BITS));
    if next << (u32::BITS - LOW_BITS) == 0 || is_checkpoint(width, index, state) {
        return false;
    }
    *word = next;
    state.checksum =
        choose(is_tie, if state.checksum >= 254 { 0 } else { state.checksum + 1 }, state.checksum);
    true
}

/// Goes on from [`tally`] with the values that still move no knot but an extreme. For any other, it
/// returns the index of the first knot at or above the value.
#[inline(always)]
pub(super) fn tally_with_care<K: Key>(
    state: &mut State,
    slots: &mut [Slot<K>],
    key: K,
    index: usize,
) -> Option<usize> {
    let Some(&found) = must_cast_slice::<_, K>(slots).get(index).filter(|_| state.count > 0) else {
        return Some(0);
    };
    if key > found || key < found && index == 0 {
        return (!slide(state, slots, key, index, key > found))
            .then_some(index + usize::from(key > found));
    }
    let words = must_cast_slice_mut::<_, u32>(slots);
    if state.count < MAX_COUNT
        && state.form().has_heat()
        && let Some(word) = words.get_mut(place_of(index, state.form(), words.len()))
        && count_in(state, word, index, key == found)
    {
        state.count += 1;
        return None;
    }
    Some(index)
}

/// Follows a trend: moves the knot at `end` out to `key`, and counts its old value in its gap.
#[inline(always)]
fn slide<K: Key>(
    state: &mut State,
    slots: &mut [Slot<K>],
    key: K,
    end: usize,
    is_rising: bool,
) -> bool {
    let (gap, words) = (end.max(1), must_cast_slice::<_, u32>(slots));
    let word_at =
        |index| words.get(place_of(index, Form::NARROWEST, words.len())).map_or(0, |&word| word);
    let (knot, word) = (word_at(end), word_at(gap));
    let next = word.wrapping_add(IN_GAP);
    // The knot must have no ties to lose, and its gap be hot and between checkpoints.
    if state.form() != Form::NARROWEST
        || state.gaps == 0
        || word >> HEAT_SHIFT != HOTTEST
        || knot.wrapping_sub(knot >> LOW_BITS) & LOW_MASK != 1
        || word << 2 >> (2 + LOW_BITS) == 0
        || next & LOW_MASK == 0
        || (next >> LOW_BITS).is_multiple_of(LEAST_INTERVAL)
    {
        return false;
    }
    let Some([low, high, ..]) = must_cast_slice_mut::<_, K>(slots).get_mut(gap - 1..) else {
        return false;
    };
    let step = if is_rising { key - *high } else { *low - key };
    if !is_near(step, *high - *low) {
        return false;
    }
    *(if is_rising { high } else { low }) = key;
    let words = must_cast_slice_mut::<_, u32>(slots);
    if let Some(word) = words.get_mut(place_of(gap, Form::NARROWEST, words.len())) {
        *word = next;
    }
    state.count = (state.count as u32 + 1).into();
    state.check_in(if is_rising { step.into() } else { !step.into() });
    true
}

/// The first of two or more keys that is at or above `key`, or else the last.
///
/// For the usual numbers of knots the lengths are fixed, and a step is only a load, a comparison and an
/// addition.
#[inline(always)]
fn find<K: Key>(keys: &[K], key: K) -> Option<&K> {
    let span = match keys.len() {
        129..=256 => keep(32, keep(64, keep(128, keys, key)?, key)?, key)?,
        257..=512 => keep(32, keep(64, keep(128, keep(256, keys, key)?, key)?, key)?, key)?,
        65..=128 => keep(32, keep(64, keys, key)?, key)?,
        32..=64 => keep(32, keys, key)?,
        ..2 => return None,
        _ => return bisect(keys, key),
    };
    let span = keep(8, keep(16, span, key)?, key)?;
    keep(1, keep(2, keep(4, span, key)?, key)?, key)?.first()
}

#[cfg_attr(midq_small_chip, inline(never))]
fn bisect<K: Key>(mut keys: &[K], key: K) -> Option<&K> {
    while keys.len() > 1 {
        keys = keep(keys.len().div_ceil(2), keys, key)?;
    }
    keys.first()
}

/// The first or the last `size` keys, at least half of them, whichever `key` belongs among.
#[inline(always)]
fn keep<K: Key>(size: usize, span: &[K], key: K) -> Option<&[K]> {
    let (spare, is_above) = (span.len().checked_sub(size)?, *span.get(size - 1)? < key);
    window(span, is_above, spare, size)
}
