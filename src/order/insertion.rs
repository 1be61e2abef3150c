//! Insertion sort, which finishes every scalar sort and selection.
//!
//! It works from the last record down and carries each one to the right, because a Cortex-M0 has
//! no negative offsets.
#![allow(unsafe_code)]

use core::ops::Range;

use super::codegen::{distinct, pinned};
use super::driver::Record;

#[inline(never)]
pub(super) fn insertion_sort<R: Record>(data: &mut [R]) {
    if data.len() < 2 {
        return;
    }
    let Range { start: first, end } = data.as_mut_ptr_range();
    // SAFETY: `next` stays within the data. What is carried is no greater than the last record,
    // having changed places with it if it was.
    unsafe {
        let last = end.sub(1);
        let mut next = last;
        while next != first {
            next = next.sub(1);
            let mut record = *next;
            next = pinned(next);
            if record.sort_key() > (*last).sort_key() {
                record = last.replace(record);
                *next = record;
                distinct::<9>();
            }
            carry(next, record);
        }
    }
}

/// Inserts the first `unsorted` records into the sorted rest, without looking out for the end.
///
/// # Safety
///
/// `unsorted` is 0 or less than the length, and no record is greater than the last.
#[inline(never)]
pub(super) unsafe fn insert_below_last<R: Record>(data: &mut [R], unsorted: usize) {
    let first = data.as_mut_ptr();
    // SAFETY: `next` stays within the data, and before the last record, which stops every carry.
    unsafe {
        let mut next = first.add(unsorted);
        while next != first {
            next = next.sub(1);
            let record = *next;
            next = pinned(next);
            carry(next, record);
        }
    }
}

/// Moves `record`, which is at `place`, to the right past all that are less.
///
/// # Safety
///
/// A record to its right is not less.
#[inline(always)]
unsafe fn carry<R: Record>(mut place: *mut R, record: R) {
    // SAFETY: every record up to the one that stops the carry is in bounds.
    unsafe {
        let mut after = *place.add(1);
        if after.sort_key() >= record.sort_key() {
            return;
        }
        macro_rules! pass {
            ($offset:literal) => {
                *place.add($offset) = after;
                after = *place.add($offset + 2);
                if after.sort_key() >= record.sort_key() {
                    *place.add($offset + 1) = record;
                    return distinct::<$offset>();
                }
            };
        }
        loop {
            pass!(0);
            pass!(1);
            pass!(2);
            pass!(3);
            place = pinned(place.add(4));
        }
    }
}
