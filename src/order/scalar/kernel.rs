//! The kernel for processors without vectors, written for the fewest instructions.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::ops::Range;
use core::slice;

use super::insertion::{finish_sort, insertion_sort};
use super::partition::{MAX_SAMPLE, partition, pivot_of_three, sorted_sample, three_keys};
use super::registers::Held;
use crate::order::codegen::{distinct, is_cramped};
use crate::order::quicksort::{All, Kernel, Record, arrange, partition_down, sample_rank};

/// Up to this length, insertion alone is the cheapest way to sort.
const fn sorted_by_insertion<R>() -> usize {
    if size_of::<R>() > 4 { 24 } else { 40 }
}

/// Up to this length, insertion alone is the cheapest way to select.
const SORTED_TO_SELECT: usize = 10;
/// Once partitioning has begun, it goes on down to this length.
const LEAF_LEN: usize = 8;
/// From this length on, a sample of more than three repays its cost.
const SAMPLED_FROM: usize = 192;

#[derive(Clone, Copy, Debug)]
pub(in crate::order) struct Scalar;

// SAFETY: neither part of a partition is empty.
unsafe impl<R: Record> Kernel<R> for Scalar {
    #[inline(always)]
    fn leaf_len(self) -> usize {
        SORTED_TO_SELECT
    }

    #[inline(always)]
    fn finish(self, data: &mut [R], range: Range<usize>) {
        debug_assert!(range.start <= range.end && range.end <= data.len());
        if let Some(leaf) = data.get_mut(range) {
            insertion_sort(leaf);
        }
    }

    #[inline(always)]
    fn split(self, data: &mut [R], target: Option<usize>) -> usize {
        split(data, target.unwrap_or(data.len() / 2))
    }
}

#[inline(never)]
fn split<R: Record>(data: &mut [R], target: usize) -> usize {
    let len = data.len();
    debug_assert!(len > LEAF_LEN && target < len);
    if len < 4 {
        return 0;
    }
    // SAFETY: the data is long enough.
    let keys @ [a, b, c] = unsafe { three_keys(data.as_ptr(), len) };
    if a == b && b == c && are_all(data, a) {
        return 0;
    }
    let pivot = if len >= SAMPLED_FROM {
        // A smaller sample of wide records keeps the stack within 512 bytes.
        // SAFETY: the data is longer than either sample.
        Held::new(unsafe {
            if is_cramped::<R>() {
                sampled_pivot::<R, 7>(data, target)
            } else {
                sampled_pivot::<R, MAX_SAMPLE>(data, target)
            }
        })
    } else {
        pivot_of_three(keys, len, target)
    };
    let records = data.as_mut_ptr_range();
    // SAFETY: each of these pivots is the key of a record other than the first.
    unsafe { partition(records.clone(), pivot).offset_from_unsigned(records.start) }
}

/// Puts the record that belongs at `index` there. Returns where the records end that are in their
/// places from there on.
#[inline(always)]
pub(super) fn select<R: Record>(data: &mut [R], index: usize) -> usize {
    if data.len() <= SORTED_TO_SELECT {
        insertion_sort(data);
        data.len()
    } else if data.len() < SAMPLED_FROM && !is_cramped::<R>() {
        select_in_short(data, index)
    } else {
        select_in_long(data, index)
    }
}

#[inline(never)]
fn select_in_long<R: Record>(data: &mut [R], index: usize) -> usize {
    if is_cramped::<R>() {
        return partition_down(Scalar, data, index, 1).end;
    }
    let Range { start, end } = partition_down(Scalar, data, index, SAMPLED_FROM);
    debug_assert!(start <= end && end <= data.len());
    start + select_in_short(data.get_mut(start..end).unwrap_or_default(), index.wrapping_sub(start))
}

/// Keeps no account of its work, since no order makes so few records costly.
#[inline(never)]
fn select_in_short<R: Record>(data: &mut [R], index: usize) -> usize {
    let (first, mut len) = (data.as_mut_ptr(), data.len());
    let (mut start, mut index) = (first, index);
    // SAFETY: the `len` records from `start` are the data or a part that a partition made.
    unsafe {
        while len > LEAF_LEN {
            let pivot = pivot_of_three(three_keys(start, len), len, index);
            let middle = partition(start..start.add(len), pivot);
            let lower_len = middle.offset_from_unsigned(start);
            if index < lower_len {
                len = lower_len;
                distinct::<0>();
            } else {
                (start, len, index) = (middle, len - lower_len, index - lower_len);
            }
        }
        insertion_sort(slice::from_raw_parts_mut(start, len));
        start.offset_from_unsigned(first) + len
    }
}

/// Leaves short ranges unsorted, since one insertion sort of everything does them more cheaply.
#[derive(Clone, Copy)]
struct Coarse;

// SAFETY: it splits as `Scalar` does.
unsafe impl<R: Record> Kernel<R> for Coarse {
    #[inline(always)]
    fn leaf_len(self) -> usize {
        sorted_by_insertion::<R>()
    }

    #[inline(always)]
    fn finish(self, _: &mut [R], _: Range<usize>) {}

    #[inline(always)]
    fn split(self, data: &mut [R], target: Option<usize>) -> usize {
        Scalar.split(data, target)
    }
}

/// Brings every record to within a short range of its place.
#[inline(always)]
pub(super) fn sort_coarsely<R: Record>(data: &mut [R]) {
    arrange(Coarse, data, All);
}

#[inline(never)]
pub(in crate::order) fn sort<R: Record>(data: &mut [R]) {
    if data.len() > sorted_by_insertion::<R>() {
        sort_coarsely(data);
    }
    finish_sort(data);
}

#[inline(never)]
fn are_all<R: Record>(data: &[R], key: Held<R::Key>) -> bool {
    data.iter().all(|&record| Held::new(record).key() == key)
}

/// The key of a record other than the first, chosen to leave `target` in a short part.
///
/// # Safety
///
/// The data is longer than `MOST`, which is 7 or 15.
#[inline(never)]
unsafe fn sampled_pivot<R: Record, const MOST: usize>(data: &[R], target: usize) -> R::Key {
    debug_assert!(data.len() > MOST && target < data.len());
    let bits = if data.len() < 448 { 3 } else { (MOST + 1).ilog2() };
    let mut buffer = [MaybeUninit::uninit(); MOST];
    // The target's share of the length, one bit at a time.
    let (mut rest, mut target_rank) = (target, 0);
    for _ in 0..bits {
        (rest, target_rank) = (2 * rest, 2 * target_rank);
        if rest >= data.len() {
            (rest, target_rank) = (rest - data.len(), target_rank + 1);
        }
    }
    // SAFETY: the caller's data is longer than the sample, and the rank is within that.
    unsafe {
        let sample = sorted_sample(data, bits, &mut buffer);
        let rank = target_rank - usize::from(target_rank > sample.len() / 2);
        *sample.get_unchecked(sample_rank(sample.len(), rank, 1))
    }
}
