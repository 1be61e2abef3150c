//! Adding values: the search, and the common cases that only raise counters.

use core::sync::atomic::{Ordering, compiler_fence};

use super::table::{SHRINK_FROM, Slot, State, TableMut};
use crate::elements::{Result, Word};

/// Adds one value.
#[inline(always)]
pub(super) fn push<K: Word>(state: &mut State, slots: &mut [Slot<K>], key: K) -> Result<()> {
    let mut known_index = UNKNOWN;
    if let Some(knots) = slots.get_mut(..state.len as usize)
        && let start = knots.as_ptr().addr()
        && let Some(slot) = find(knots, key)
        && state.count < SHRINK_FROM
        && key <= slot.key
    {
        if tally(slot, key) {
            state.count = (state.count as u32 + 1).into();
            return Ok(());
        }
        known_index = slots_in::<K>((&raw const *slot).addr() - start);
    }
    push_with_care(state, slots, key, known_index)
}

/// In place of an index: no search has given one yet.
pub(super) const UNKNOWN: usize = usize::MAX;

/// Adds one value whose index is `UNKNOWN`, or that could not be tallied at its index.
// In firmware one frame serves both paths, which keeps the stack small.
#[cfg_attr(target_os = "none", inline(always))]
#[cfg_attr(not(target_os = "none"), inline(never))]
pub(super) fn push_with_care<K: Word>(
    state: &mut State,
    slots: &mut [Slot<K>],
    key: K,
    mut index: usize,
) -> Result<()> {
    if index == UNKNOWN {
        index = count_or_search(state, slots, key);
        if index == COUNTED {
            return Ok(());
        }
    }
    TableMut { state, slots }.place(index, key, 1)
}

/// In place of an index: the value needs none, for it has been counted.
const COUNTED: usize = usize::MAX;

/// Counts a value if a stretch or a tally can, and otherwise returns its index.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
fn count_or_search<K: Word>(state: &mut State, slots: &mut [Slot<K>], key: K) -> usize {
    let (is_narrow, len) = (state.count < SHRINK_FROM, slots.len().min(state.len as usize));
    let knots = &mut slots[..len];
    if !(is_narrow && stretch(knots, key)) {
        let index = search(knots, key);
        if !(knots.get_mut(index).is_some_and(|slot| is_narrow && tally(slot, key))) {
            return index;
        }
    }
    state.count = (state.count as u32 + 1).into();
    COUNTED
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
}

/// The index of the first knot at or above `key`.
#[inline(always)]
fn search<K: Word>(knots: &[Slot<K>], key: K) -> usize {
    if cfg!(not(target_os = "none")) {
        return knots.partition_point(|slot| slot.key < key);
    }
    // Smaller than `partition_point`, which firmware would also link out of line.
    let (mut low, mut high) = (0, knots.len());
    while low < high {
        let middle = (low + high) / 2;
        if knots.get(middle).is_some_and(|slot| slot.key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    low
}

/// The first knot at or above `key`, or else the last or none.
///
/// In firmware it finds none unless there are 64 to 256 knots. With lengths fixed, a step is then
/// only a load, a comparison and an addition.
#[inline(always)]
fn find<K: Word>(knots: &mut [Slot<K>], key: K) -> Option<&mut Slot<K>> {
    if cfg!(not(target_os = "none")) {
        let is_inside = knots.first()?.key <= key && key <= knots.last()?.key;
        return if is_inside { knots.get_mut(search(knots, key)) } else { None };
    }
    let span = match knots.len() {
        129..=256 => keep(64, keep(128, knots, key), key),
        64..=128 => keep(64, knots, key),
        _ => return None,
    };
    let span = keep(8, keep(16, keep(32, span, key), key), key);
    Some(&mut keep(1, keep(2, keep(4, span, key), key), key)[0])
}

/// The first or the last `size` knots, at least half of them, whichever `key` belongs among. Its
/// callers' constants let the compiler drop the bounds checks.
#[inline(always)]
fn keep<K: Word>(size: usize, span: &mut [Slot<K>], key: K) -> &mut [Slot<K>] {
    let spare = span.len() - size;
    if span[size - 1].key < key {
        // Keeps this a branch, which a short pipeline takes faster than it selects.
        compiler_fence(Ordering::SeqCst);
        &mut span[spare..]
    } else {
        &mut span[..size]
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
pub(super) fn tally<K: Word>(slot: &mut Slot<K>, key: K) -> bool {
    let is_in_gap = slot.key != key;
    if is_checkpoint(slot.width) && is_in_gap {
        return false;
    }
    slot.gain += 1;
    slot.width += u32::from(is_in_gap);
    true
}

/// Moves an outer knot to a new extreme, if its old value is untied and the gap that takes that
/// value is between checkpoints.
#[inline(always)]
pub(super) fn stretch<K: Word>(knots: &mut [Slot<K>], key: K) -> bool {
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
