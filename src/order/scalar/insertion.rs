//! Insertion sort, which finishes every scalar sort and selection.
//!
//! Inserting two records at a time saves a third of the moves, and four three fifths. It works from
//! the last record down and carries to the right, because a Cortex-M0 has no negative offsets.
#![allow(unsafe_code)]

use core::ops::Range;
use core::slice;

use super::registers::Held;
use crate::order::codegen::{distinct, pinned};
use crate::order::quicksort::Record;

/// From this length on, four records at a time are cheaper than two.
pub(super) const IN_FOURS_FROM: usize = 14;

/// Sorts a few records, two at a time.
#[inline(never)]
pub(super) fn insertion_sort<R: Record>(data: &mut [R]) {
    if data.len() < 2 {
        return;
    }
    let Range { start: first, end } = data.as_mut_ptr_range();
    // SAFETY: an even number of records lies before `sorted`, and at least the last one from there
    // on. That one is made no less than the pair, so it stops both carries.
    unsafe {
        let last = pinned(end.sub(1));
        let mut sorted = last;
        if data.len().is_multiple_of(2) {
            sorted = last.sub(1);
            if (*sorted).sort_key() > (*last).sort_key() {
                sorted.swap(last);
            }
            if sorted == first {
                return distinct::<0>();
            }
        }
        loop {
            let mut gap = pinned(sorted.sub(2));
            let (a, b) = ordered_pair::<R, 0, 1>(gap);
            let greatest = Held::new(*last);
            if b > greatest {
                // After this exchange the second try passes.
                (*gap, *gap.add(1), *last) = (a.get(), greatest.get(), b.get());
                distinct::<1>();
                continue;
            }
            sorted = gap;
            let mut after = Held::load::<2>(gap);
            carry::<R, 2>(&mut gap, &mut after, a, last);
            carry::<R, 1>(&mut gap, &mut after, b, last);
            if sorted == first {
                return;
            }
        }
    }
}

/// Sorts any number of records that are near their places, or a few dozen in any order.
#[inline(never)]
pub(super) fn finish_sort<R: Record>(data: &mut [R]) {
    // Four wider records would not fit the registers.
    if data.len() < IN_FOURS_FROM || size_of::<R>() > 4 {
        return insertion_sort(data);
    }
    let (unsorted, Range { start: first, end }) = ((data.len() - 5) & !3, data.as_mut_ptr_range());
    // SAFETY: as in `insertion_sort`, with a multiple of four before `sorted`.
    unsafe {
        insertion_sort(slice::from_raw_parts_mut(first.add(unsorted), data.len() - unsorted));
        let (mut sorted, last) = (first.add(unsorted), pinned(end.sub(1)));
        loop {
            let mut gap = pinned(sorted.sub(4));
            let (mut a, mut b) = ordered_pair::<R, 0, 1>(gap);
            let (mut c, mut d) = ordered_pair::<R, 2, 3>(gap);
            order(&mut b, &mut d);
            let greatest = Held::new(*last);
            if d > greatest {
                *gap.cast::<[R; 4]>() = [a.get(), b.get(), c.get(), greatest.get()];
                *last = d.get();
                distinct::<1>();
                continue;
            }
            order(&mut a, &mut c);
            order(&mut b, &mut c);
            sorted = gap;
            let mut after = Held::load::<4>(gap);
            carry::<R, 4>(&mut gap, &mut after, a, last);
            carry::<R, 3>(&mut gap, &mut after, b, last);
            carry::<R, 2>(&mut gap, &mut after, c, last);
            carry::<R, 1>(&mut gap, &mut after, d, last);
            if sorted == first {
                return;
            }
        }
    }
}

#[inline(always)]
fn order<R: Record>(a: &mut Held<R>, b: &mut Held<R>) {
    if *a > *b {
        (*a, *b) = (*b, *a);
        distinct::<3>();
    }
}

/// The lesser and the greater of `place[A]` and `place[B]`.
///
/// # Safety
///
/// Both may be read.
#[inline(always)]
unsafe fn ordered_pair<R: Record, const A: usize, const B: usize>(
    place: *const R,
) -> (Held<R>, Held<R>) {
    // SAFETY: the caller vouches for both.
    let read = || unsafe { (Held::load::<A>(place), Held::load::<B>(place)) };
    let (mut a, mut b) = read();
    if a > b {
        // Reading them again takes fewer instructions than exchanging registers.
        distinct::<0>();
        (b, a) = read();
    }
    (a, b)
}

/// Moves a gap of `WIDTH` places to the right, past all that are less than `record`, and puts that
/// in its first place. `after` is the record that follows the gap.
///
/// # Safety
///
/// The `last` record is to the right of the gap, and is not less.
#[inline(always)]
unsafe fn carry<R: Record, const WIDTH: usize>(
    gap: &mut *mut R,
    after: &mut Held<R>,
    record: Held<R>,
    last: *const R,
) {
    // SAFETY: every record up to the one that stops the carry is in bounds.
    unsafe {
        debug_assert!(gap.add(WIDTH).cast_const() <= last && Held::new(*last) >= record);
        if *after < record {
            loop {
                **gap = after.get();
                *gap = pinned(gap.add(1));
                *after = Held::load::<WIDTH>(*gap);
                if *after >= record {
                    break;
                }
            }
            distinct::<2>();
        }
        **gap = record.get();
        *gap = gap.add(1);
    }
}
