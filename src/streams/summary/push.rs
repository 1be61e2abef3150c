//! Adding values: the search, and the common cases that only raise counters.

use core::hint::select_unpredictable;

use super::table::{SHRINK_FROM, Slot, State, TableMut};
use crate::elements::{Element, Result, Word};

/// Adds one value.
#[inline(always)]
pub(super) fn push<K: Word>(state: &mut State, slots: &mut [Slot<K>], key: K) -> Result<()> {
    let knots = slots.get_mut(..state.len as usize).unwrap_or_default();
    let index = search(knots, key);
    if state.count < SHRINK_FROM && tally(knots, index, key) {
        state.count += 1;
        return Ok(());
    }
    push_with_care(state, slots, index, key)
}

#[inline(never)]
fn push_with_care<K: Word>(
    state: &mut State,
    slots: &mut [Slot<K>],
    index: usize,
    key: K,
) -> Result<()> {
    let knots = slots.get_mut(..state.len as usize).unwrap_or_default();
    if state.count < SHRINK_FROM && stretch(knots, key) {
        state.count += 1;
        return Ok(());
    }
    TableMut { state, slots }.place(index, key, 1)
}

/// Adds values that are not NaN and cannot overflow the count, just as one push each would.
pub(super) fn extend<T: Element>(
    state: &mut State,
    slots: &mut [Slot<T::Key>],
    mut values: &[T],
) -> Result<()> {
    while let [value, rest @ ..] = values {
        push(state, slots, value.key())?;
        values = rest;
        if cfg!(target_pointer_width = "64") && state.count + values.len() as u64 <= SHRINK_FROM {
            let knots = slots.get_mut(..state.len as usize).unwrap_or_default();
            let counted = stretch_run(knots, values);
            let counted = if counted > 0 { counted } else { tally_run(knots, values) };
            state.count += counted as u64;
            values = values.get(counted..).unwrap_or_default();
        }
    }
    Ok(())
}

/// Counts values for as long as each is a new extreme that [`stretch`] takes.
fn stretch_run<T: Element>(knots: &mut [Slot<T::Key>], values: &[T]) -> usize {
    values.iter().take_while(|value| stretch(knots, value.key())).count()
}

/// Counts values for as long as [`tally`] takes them. A host overlaps several searches.
fn tally_run<T: Element>(knots: &mut [Slot<T::Key>], values: &[T]) -> usize {
    const LANES: usize = 8;
    let mut counted = 0;
    for batch in values.as_chunks::<LANES>().0 {
        let keys = batch.map(Element::key);
        for (index, key) in search_each(knots, keys).into_iter().zip(keys) {
            if !tally(knots, index, key) {
                return counted;
            }
            counted += 1;
        }
    }
    counted
}

/// The index of the first knot at or above `key`.
#[inline(always)]
pub(super) fn search<K: Word>(knots: &[Slot<K>], key: K) -> usize {
    knots.partition_point(|slot| slot.key < key)
}

#[inline(always)]
fn search_each<K: Word, const N: usize>(knots: &[Slot<K>], keys: [K; N]) -> [usize; N] {
    let (mut starts, mut size) = ([0; N], knots.len() + 1);
    while size > 1 {
        let half = size / 2;
        for (start, key) in starts.iter_mut().zip(keys) {
            let is_above = knots.get(*start + half - 1).is_some_and(|slot| slot.key < key);
            *start = select_unpredictable(is_above, *start + half, *start);
        }
        size -= half;
    }
    starts
}

/// Whether a gap of this width must be examined before it takes another value: when the width has
/// at most five significant bits, so about every 4% of growth, with no threshold to store.
#[inline(always)]
fn is_checkpoint(width: u32) -> bool {
    width ^ width.wrapping_sub(1) >= width >> 4
}

/// Counts a value that ties with knot `index`, or lies in the gap below it between checkpoints.
#[inline(always)]
fn tally<K: Word>(knots: &mut [Slot<K>], index: usize, key: K) -> bool {
    let Some(slot) = knots.get_mut(index) else { return false };
    let is_in_gap = slot.key != key;
    if is_in_gap & is_checkpoint(slot.width) {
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
