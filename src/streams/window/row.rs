//! Replacing one key in an ascending row.

use core::hint::select_unpredictable;
use core::mem;

use super::hole::replace_by_walking;
use crate::elements::Word;
use crate::elements::target::IS_SMALL_CHIP;

/// The longest row. Beyond it, tiers are faster.
pub(super) const MAX_ROW: usize = 4096;
/// The longest row that a host rewrites whole, sooner than search it.
const MAX_REWRITTEN: usize = 16;

/// Takes out one key equal to `old` and puts `new` in its place in the order. Returns the lower
/// middle key.
#[inline(always)]
pub(super) fn replace<K: Word>(row: &mut [K], old: K, new: K) -> K {
    if IS_SMALL_CHIP {
        return replace_by_walking(row, old, new);
    }
    if row.len() <= MAX_REWRITTEN {
        replace_by_rewriting(row, old, new);
    } else if old != new {
        replace_by_moving(row, old, new);
    }
    row.iter().rev().nth(row.len() / 2).copied().unwrap_or_default()
}

/// With no branch on the keys, each place gets `new` clamped between two neighbours of the row as
/// it is without `old`.
#[inline(always)]
fn replace_by_rewriting<K: Word>(row: &mut [K], old: K, new: K) {
    let mut lower = K::min_value();
    for place in 1..row.len() {
        let upper = select_unpredictable(row[place - 1] < old, row[place - 1], row[place]);
        let capped = select_unpredictable(new < upper, new, upper);
        row[place - 1] = select_unpredictable(capped < lower, lower, capped);
        lower = upper;
    }
    if let Some(last) = row.last_mut() {
        *last = select_unpredictable(new < lower, lower, new);
    }
}

/// Finds both places at once, with no branch on the keys, and moves what lies between.
#[inline(always)]
fn replace_by_moving<K: Word>(row: &mut [K], old: K, new: K) {
    let below = |bound: K| row.partition_point(|&key| key < bound);
    let (from, above) = (below(old), below(new));
    let is_rising = above > from;
    let to = above - usize::from(is_rising);
    let Some(span) = row.get_mut(from.min(to)..from.max(to) + 1) else { return };
    let (moved, start) = (span.len().saturating_sub(1), usize::from(is_rising));
    if start + moved <= span.len() && 1 - start + moved <= span.len() {
        span.copy_within(start..start + moved, 1 - start);
    }
    if let Some(slot) = row.get_mut(to) {
        *slot = new;
    }
}

/// Moves every key one place down, puts `last` at the end and returns the key that was first.
#[inline]
pub(super) fn shift_down<K: Word>(row: &mut [K], last: K) -> K {
    if IS_SMALL_CHIP {
        return row.iter_mut().rev().fold(last, |carried, key| mem::replace(key, carried));
    }
    let Some(&first) = row.first() else { return last };
    row.copy_within(1.., 0);
    row[row.len() - 1] = last;
    first
}

/// Moves every key one place up, puts `first` at the start and returns the key that was last.
#[inline]
pub(super) fn shift_up<K: Word>(row: &mut [K], first: K) -> K {
    if IS_SMALL_CHIP {
        return row.iter_mut().fold(first, |carried, key| mem::replace(key, carried));
    }
    let Some(&last) = row.last() else { return first };
    row.copy_within(..row.len() - 1, 1);
    row[0] = first;
    last
}
