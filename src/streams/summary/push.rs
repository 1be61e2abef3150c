//! Adding values: the search, and the common cases that only raise counters.

use core::hint::select_unpredictable;
use core::sync::atomic::{Ordering, compiler_fence};

use super::keep_rolled;
use super::table::{SHRINK_FROM, Slot, State, TableMut};
use crate::elements::{Element, Result, Word};

/// Adds one value.
#[inline(always)]
pub(super) fn push<K: Word>(state: &mut State, slots: &mut [Slot<K>], key: K) -> Result<()> {
    let mut index = UNKNOWN;
    if let Some(knots) = slots.get_mut(..state.len as usize)
        && let start = knots.as_ptr().addr()
        && let Some(slot) = search_usual(knots, key)
        && state.count < SHRINK_FROM
        && key <= slot.key
    {
        if tally(slot, key) {
            state.count += 1;
            return Ok(());
        }
        index = slots_in::<K>((&raw const *slot).addr() - start);
    }
    push_with_care(state, slots, key, index)
}

/// In place of an index: the usual search did not give one.
const UNKNOWN: usize = usize::MAX;

#[inline(never)]
fn push_with_care<K: Word>(
    state: &mut State,
    slots: &mut [Slot<K>],
    key: K,
    mut index: usize,
) -> Result<()> {
    if index == UNKNOWN {
        let is_narrow = state.count < SHRINK_FROM;
        let knots = slots.get_mut(..state.len as usize).unwrap_or_default();
        let is_counted = is_narrow && stretch(knots, key) || {
            index = search(knots, key);
            is_narrow && knots.get_mut(index).is_some_and(|slot| tally(slot, key))
        };
        if is_counted {
            state.count += 1;
            return Ok(());
        }
    }
    TableMut { state, slots }.place(index, key, 1)
}

/// How many slots fill exactly this many bytes. A Cortex-M0 cannot divide, but an exact division
/// by three is a multiplication.
#[inline(always)]
fn slots_in<K>(bytes: usize) -> usize {
    match size_of::<Slot<K>>() {
        12 => (bytes as u32 / 4).wrapping_mul(0xAAAA_AAAB) as usize,
        size => bytes / size,
    }
}

impl<K: Word> TableMut<'_, K> {
    /// Adds a value `amount` times over, which is more than none.
    pub fn push_count(&mut self, key: K, amount: u64) -> Result<()> {
        self.place(search(self.read().knots(), key), key, amount)
    }

    /// Adds values that are not NaN and cannot overflow the count, just as one push each would.
    pub fn extend<T: Element<Key = K>>(&mut self, values: &[T]) -> Result<()> {
        values.iter().try_for_each(|value| push(self.state, self.slots, value.key()))
    }
}

/// The index of the first knot at or above `key`.
#[inline(always)]
fn search<K: Word>(knots: &[Slot<K>], key: K) -> usize {
    knots.partition_point(|slot| {
        keep_rolled();
        slot.key < key
    })
}

/// The first knot at or above `key`, or else the last, in a table of 64 to 256 knots. With lengths
/// fixed, a step is a load, a comparison and an addition.
#[inline(always)]
fn search_usual<K: Word>(knots: &mut [Slot<K>], key: K) -> Option<&mut Slot<K>> {
    let span = match knots.len() {
        129..=256 => keep::<K, 64>(keep::<K, 128>(knots, key)?, key)?,
        64..=128 => keep::<K, 64>(knots, key)?,
        _ => return None,
    };
    let span = keep::<K, 8>(keep::<K, 16>(keep::<K, 32>(span, key)?, key)?, key)?;
    keep::<K, 1>(keep::<K, 2>(keep::<K, 4>(span, key)?, key)?, key)?.first_mut()
}

/// The first or the last `N` knots, at least half of them, whichever `key` belongs among.
#[inline(always)]
fn keep<K: Word, const N: usize>(span: &mut [Slot<K>], key: K) -> Option<&mut [Slot<K>; N]> {
    let is_above = span.first_chunk::<N>()?.last()?.key < key;
    if cfg!(not(target_os = "none")) {
        let start = select_unpredictable(is_above, span.len() - N, 0);
        span.get_mut(start..)?.first_chunk_mut()
    } else if is_above {
        // A short pipeline branches faster than it selects.
        compiler_fence(Ordering::SeqCst);
        span.last_chunk_mut()
    } else {
        span.first_chunk_mut()
    }
}

/// Whether a gap of this width must be examined before it takes another value: when the width has
/// at most four significant bits, so about every 9% of growth, with no threshold to store.
#[inline(always)]
fn is_checkpoint(width: u32) -> bool {
    width ^ width.wrapping_sub(1) >= width >> 3
}

/// Counts a value that ties with a knot, or lies in the gap below it between checkpoints.
#[inline(always)]
fn tally<K: Word>(slot: &mut Slot<K>, key: K) -> bool {
    let is_in_gap = slot.key != key;
    if is_in_gap && is_checkpoint(slot.width) {
        return false;
    }
    slot.gain += 1;
    slot.width += u32::from(is_in_gap);
    true
}

/// Moves an outer knot to a new extreme, if its old value is untied and the gap that takes that
/// value is between checkpoints.
#[inline(always)]
fn stretch<K: Word>(knots: &mut [Slot<K>], key: K) -> bool {
    let gap = match knots {
        [.., last] if key > last.key && last.gain == last.width + 1 => {
            if is_checkpoint(last.width) {
                return false;
            }
            last.key = key;
            last
        }
        [first, second, ..] if key < first.key && first.gain == 1 => {
            if is_checkpoint(second.width) {
                return false;
            }
            first.key = key;
            second
        }
        _ => return false,
    };
    gap.gain += 1;
    gap.width += 1;
    true
}
