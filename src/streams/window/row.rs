//! Replacing one key in an ascending row.

use core::mem;

use crate::elements::Word;

/// Microcontrollers have no fast `memmove` and no branch predictor to please.
const IS_SMALL_CORE: bool = cfg!(target_os = "none");

/// The longest row, which the search's steps must span. Beyond it, tiers are faster.
pub(super) const MAX_ROW: usize = 1024;

/// Takes out one key equal to `old` and puts `new` in its place in the order.
#[inline(always)]
pub(super) fn replace<K: Word>(row: &mut [K], old: K, new: K) {
    if IS_SMALL_CORE { replace_by_walking(row, old, new) } else { replace_by_moving(row, old, new) }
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

/// Finds the last copy of `old`, then walks the hole that it leaves to `new`'s place. Every step
/// has a constant length, so it compiles to loads and stores at fixed offsets.
// A Cortex-M0 has too few registers to share them with the caller.
#[cfg_attr(target_has_atomic = "32", inline(always))]
#[cfg_attr(not(target_has_atomic = "32"), inline(never))]
fn replace_by_walking<K: Word>(row: &mut [K], old: K, new: K) {
    let mut rest = &*row;
    if rest.len() > 128 {
        rest = skip::<K, 128>(skip::<K, 256>(skip::<K, 512>(rest, old), old), old);
    }
    rest = skip::<K, 16>(skip::<K, 32>(skip::<K, 64>(rest, old), old), old);
    rest = skip::<K, 1>(skip::<K, 2>(skip::<K, 4>(skip::<K, 8>(rest, old), old), old), old);
    let hole = row.len().wrapping_sub(rest.len());
    if hole >= row.len() {
        return;
    }
    if new > old {
        walk::<K, true>(&mut row[hole..], new);
    } else if new < old {
        walk::<K, false>(&mut row[..hole + 1], new);
    }
}

/// One step of a binary search for the last key that is at most `bound`.
#[inline(always)]
fn skip<K: Word, const STEP: usize>(rest: &[K], bound: K) -> &[K] {
    if rest.get(STEP).is_some_and(|&key| key <= bound) { &rest[STEP..] } else { rest }
}

/// The hole is the first key if it is to go `UP`, and else the last.
#[inline(always)]
fn walk<K: Word, const UP: bool>(mut rest: &mut [K], new: K) {
    while step::<K, UP, 16>(&mut rest, new) {}
    step::<K, UP, 8>(&mut rest, new);
    step::<K, UP, 4>(&mut rest, new);
    step::<K, UP, 2>(&mut rest, new);
    step::<K, UP, 1>(&mut rest, new);
    if let Some(hole) = if UP { rest.first_mut() } else { rest.last_mut() } {
        *hole = new;
    }
}

/// Moves the hole past `STEP` keys, unless that would take it beyond `new`'s place.
#[inline(always)]
fn step<K: Word, const UP: bool, const STEP: usize>(rest: &mut &mut [K], new: K) -> bool {
    if rest.len() <= STEP {
        return false;
    }
    let kept = rest.len() - STEP;
    let span = if UP { &mut rest[..STEP + 1] } else { &mut rest[kept - 1..][..STEP + 1] };
    if if UP { span[STEP] >= new } else { span[0] <= new } {
        return false;
    }
    // Written out, because firmware is optimised for size and would keep a loop.
    macro_rules! move_keys {
        ($($moved:literal)*) => {$(
            if $moved < STEP {
                let to = if UP { $moved } else { STEP - $moved };
                span[to] = span[if UP { to + 1 } else { to - 1 }];
            }
        )*};
    }
    move_keys!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    let whole = mem::take(rest);
    *rest = if UP { &mut whole[STEP..] } else { &mut whole[..kept] };
    true
}

/// Moves every key one place down, puts `last` at the end and returns the key that was first.
#[inline]
pub(super) fn shift_down<K: Word>(row: &mut [K], last: K) -> K {
    if IS_SMALL_CORE {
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
    if IS_SMALL_CORE {
        return row.iter_mut().fold(first, |carried, key| mem::replace(key, carried));
    }
    let Some(&last) = row.last() else { return first };
    row.copy_within(..row.len() - 1, 1);
    row[0] = first;
    last
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    /// Hosts take the other path, so the integration tests reach this one only on a board.
    #[test]
    fn walking_equals_sorting_afresh() {
        for len in (1..40).chain([128, 129, 600, super::MAX_ROW as u16]) {
            for ties in [1, 3, 20] {
                let row: Vec<u16> = (0..len).map(|place| 1 + place / ties * 2).collect();
                let pairs = (0..row.len()).flat_map(|at| (0..=2 * len).map(move |new| (at, new)));
                for (place, new) in pairs.step_by(usize::from(len / 40).pow(2) + 1) {
                    let (mut walked, mut expected) = (row.clone(), row.clone());
                    super::replace_by_walking(&mut walked, row[place], new);
                    expected[place] = new;
                    expected.sort();
                    assert_eq!(walked, expected);
                }
            }
        }
    }
}
