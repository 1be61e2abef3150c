//! Replacing one word of an ascending row, on a microcontroller.
//!
//! A short row takes one pass. In a longer one a binary search finds the word that leaves, and the
//! hole then walks to the new word's place. Every step has a constant length, so it compiles to
//! loads and stores at fixed offsets. Slices would cost a length check at every step. Nothing
//! outside the row is touched even if it is not ascending.
#![allow(unsafe_code)]

use crate::elements::Word;
use crate::order::pinned;

/// In a shorter row, one pass is quicker than a search and a walk.
const MIN_SEARCHED: usize = 14;

/// Takes out one word equal to `old` and puts `new` in its place in the order. Returns the lower
/// middle word, which a small core has too few registers to find as cheaply afterwards.
#[inline(always)]
pub(super) fn replace_by_walking<W: Word>(row: &mut [W], old: W, new: W) -> W {
    let (first, len) = (row.as_mut_ptr(), row.len());
    if len == 0 {
        return new;
    }
    // SAFETY: every pointer is to a word of the row, which is long enough for the search.
    unsafe {
        let last = pinned(first.add(len - 1));
        let middle = pinned(last.sub(len / 2));
        if len >= MIN_SEARCHED {
            let hole = search(first, last, len, old);
            if new >= old {
                walk::<W, true>(hole, last, new)
            } else {
                walk::<W, false>(hole, first, new)
            }
        } else {
            pass(first, last, old, new)
        }
        *middle
    }
}

/// The same by one pass at any length, in a seventh of the flash.
#[inline(always)]
pub(super) fn replace_in_one_pass<W: Word>(row: &mut [W], old: W, new: W) {
    if let Some(last) = row.len().checked_sub(1) {
        let first = row.as_mut_ptr();
        // SAFETY: these are the ends of the row.
        unsafe { pass(first, pinned(first.add(last)), old, new) }
    }
}

/// # Safety
///
/// The words from `first` through `last` may be written.
#[inline(always)]
unsafe fn pass<W: Word>(first: *mut W, last: *mut W, old: W, new: W) {
    debug_assert!(first <= last);
    // SAFETY: each pass starts on the side of `new`.
    unsafe {
        if new >= old {
            carry::<W, false>(last, first, old, new)
        } else {
            carry::<W, true>(first, last, old, new)
        }
    }
}

/// Goes from `start` towards `end`, which is above it if the pass goes `UP`. It skips the words that
/// come before `new`, puts that in, and carries each word one place on until it has picked up `old`.
///
/// # Safety
///
/// The words from `start` through `end` may be written, and `old` does not come before `new`.
#[inline(always)]
unsafe fn carry<W: Word, const UP: bool>(start: *mut W, end: *mut W, old: W, new: W) {
    let is_before = |a: W, b: W| if UP { a < b } else { a > b };
    let next = |place: *mut W| if UP { place.wrapping_add(1) } else { place.wrapping_sub(1) };
    debug_assert!(!is_before(old, new));
    // SAFETY: the word at `end` comes before neither `old` nor `new`, so it stops both loops.
    unsafe {
        if is_before(*end, old) {
            return;
        }
        // Stepping before each load lets a loop end on its only branch.
        let (mut place, mut carried) =
            (pinned(if UP { start.wrapping_sub(1) } else { start.add(1) }), new);
        loop {
            place = next(pinned(place));
            if !is_before(*place, new) {
                break;
            }
        }
        loop {
            (carried, place) = (place.replace(carried), pinned(next(place)));
            if !is_before(carried, old) {
                break;
            }
        }
    }
}

/// The last word that is at most `bound`, or else the first.
///
/// # Safety
///
/// The row from `first` through `last` has `len` words, which is at least eight.
#[inline(always)]
unsafe fn search<W: Word>(first: *mut W, last: *mut W, len: usize, bound: W) -> *mut W {
    debug_assert!(len >= 8 && bytes_between(first, last) == (len - 1) * size_of::<W>());
    // SAFETY: the row has as many words as the stretch, and each skip stays within the stretch.
    unsafe {
        let skip = |from: *mut W, step| {
            if *from.add(step) <= bound { pinned(from).add(step) } else { from }
        };
        let eight = if len < 32 {
            stretch::<W, 8>(first, last, bound)
        } else {
            let thirty_two = if len < 64 {
                stretch::<W, 32>(first, last, bound)
            } else {
                skip(stretch::<W, 64>(first, last, bound), 32)
            };
            skip(skip(thirty_two, 16), 8)
        };
        skip(skip(skip(eight, 4), 2), 1)
    }
}

/// How many bytes `upper` is above `lower`.
#[inline(always)]
fn bytes_between<W>(lower: *mut W, upper: *mut W) -> usize {
    upper.addr() - lower.addr()
}

/// Where `LEN` words begin that hold the last one at most `bound`.
///
/// # Safety
///
/// The row from `first` through `last` has at least that many.
#[inline(always)]
unsafe fn stretch<W: Word, const LEN: usize>(first: *mut W, last: *mut W, bound: W) -> *mut W {
    debug_assert!(bytes_between(first, last) >= (LEN - 1) * size_of::<W>());
    // SAFETY: `start` never goes below `first`.
    unsafe {
        let mut start = last.sub(LEN - 1);
        while *start > bound {
            if bytes_between(first, start) < LEN * size_of::<W>() {
                return first;
            }
            start = pinned(start.sub(LEN));
        }
        start
    }
}

/// Moves the hole towards `end`, the last word if it is to go `UP` and else the first, and fills it
/// with `new` at that word's place.
///
/// # Safety
///
/// The words from `hole` through `end` may be written.
#[inline(always)]
unsafe fn walk<W: Word, const UP: bool>(mut hole: *mut W, end: *mut W, new: W) {
    let room = |hole| if UP { bytes_between(hole, end) } else { bytes_between(end, hole) };
    debug_assert!(if UP { hole <= end } else { hole >= end });
    // SAFETY: the steps go no further than the words that were seen to remain.
    unsafe {
        while room(hole) >= 16 * size_of::<W>() {
            if !step::<W, UP, 16>(&mut hole, new) {
                step::<W, UP, 8>(&mut hole, new);
                step::<W, UP, 4>(&mut hole, new);
                step::<W, UP, 2>(&mut hole, new);
                step::<W, UP, 1>(&mut hole, new);
                return *hole = new;
            }
        }
        while room(hole) >= 4 * size_of::<W>() && step::<W, UP, 4>(&mut hole, new) {}
        while hole != end && step::<W, UP, 1>(&mut hole, new) {}
        *hole = new;
    }
}

/// Moves the hole past `STEP` words, unless that would take it beyond `new`'s place.
///
/// # Safety
///
/// The hole and those words may be written.
#[inline(always)]
unsafe fn step<W: Word, const UP: bool, const STEP: usize>(hole: &mut *mut W, new: W) -> bool {
    // SAFETY: every offset is from 0 to `STEP`.
    unsafe {
        // A Cortex-M0 has no negative offsets.
        let span = if UP { *hole } else { pinned(hole.sub(STEP)) };
        let furthest = if UP { *span.add(STEP) } else { *span };
        if if UP { furthest >= new } else { furthest <= new } {
            if !UP {
                *hole = span.add(STEP);
            }
            return false;
        }
        let span = if UP { pinned(span) } else { span };
        // Written out, because firmware is optimised for size and would keep a loop.
        macro_rules! move_words {
            ($($moved:literal)*) => {$(
                if $moved < STEP - 1 {
                    let lower = span.add(if UP { $moved } else { STEP - 1 - $moved });
                    if UP { *lower = *lower.add(1) } else { *lower.add(1) = *lower }
                } else if $moved == STEP - 1 {
                    *span.add(if UP { $moved } else { 1 }) = furthest;
                }
            )*};
        }
        move_words!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
        *hole = if UP { span.add(STEP) } else { span };
    }
    true
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    /// Hosts do not walk, so the integration tests reach this only on a board.
    #[test]
    fn walking_equals_sorting_afresh() {
        for len in (1..40).chain([63, 64, 65, 127, 128, 129, 600, 4096]) {
            for ties in [1, 3, 20] {
                let row: Vec<u16> = (0..len).map(|place| 1 + place / ties * 2).collect();
                let pairs = (0..row.len()).flat_map(|at| (0..=2 * len).map(move |new| (at, new)));
                for (place, new) in pairs.step_by(usize::from(len / 40).pow(2) + 1) {
                    let (mut walked, mut expected) = (row.clone(), row.clone());
                    let middle = super::replace_by_walking(&mut walked, row[place], new);
                    expected[place] = new;
                    expected.sort();
                    assert_eq!((middle, &walked), (expected[(row.len() - 1) / 2], &expected));
                    let mut passed = row.clone();
                    super::replace_in_one_pass(&mut passed, row[place], new);
                    assert_eq!(passed, expected);
                }
            }
        }
    }

    #[test]
    fn a_damaged_row_keeps_its_neighbours() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..20_000 {
            let len = random.random_range(1..80);
            let before: Vec<u16> = (0..len + 40).map(|_| random.random_range(0..50)).collect();
            let (mut after, [old, new]) =
                (before.clone(), [0; 2].map(|_| random.random_range(0..50)));
            super::replace_by_walking(&mut after[20..20 + len], old, new);
            super::replace_in_one_pass(&mut after[20..20 + len], old, new);
            assert_eq!((&after[..20], &after[20 + len..]), (&before[..20], &before[20 + len..]));
        }
    }
}
