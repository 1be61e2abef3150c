//! The kernel for processors without vectors, written for the fewest instructions.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::ops::Range;

use super::codegen::pinned;
use super::driver::{All, Kernel, Record, arrange};
use super::insertion::{insert_below_last, insertion_sort};

/// Up to this length, insertion alone is the cheapest way to sort.
const SORTED_BY_INSERTION: usize = 26;
/// Up to this length, it is also the cheapest way to select.
pub(super) const SORTED_TO_SELECT: usize = 13;
/// From this length on, a sample of more than three repays its cost.
const SAMPLED_FROM: usize = 160;
const COARSE_LEAF: usize = 22;
const MAX_SAMPLE: usize = 15;

#[derive(Clone, Copy, Debug)]
pub(super) struct Scalar;

impl<R: Record> Kernel<R> for Scalar {
    #[inline(always)]
    fn leaf_len(self) -> usize {
        8
    }

    #[inline(always)]
    fn finish(self, data: &mut [R], range: Range<usize>) {
        if let Some(leaf) = data.get_mut(range) {
            insertion_sort(leaf);
        }
    }

    #[inline(always)]
    fn split(self, data: &mut [R], target: Option<usize>) -> usize {
        split(data, target.unwrap_or(data.len() / 2))
    }
}

/// Leaves short ranges unsorted, since one insertion sort of everything does them more cheaply.
#[derive(Clone, Copy)]
struct Coarse;

impl<R: Record> Kernel<R> for Coarse {
    #[inline(always)]
    fn leaf_len(self) -> usize {
        COARSE_LEAF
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

#[inline(always)]
pub(super) fn sort<R: Record>(data: &mut [R]) {
    if data.len() <= SORTED_BY_INSERTION {
        return insertion_sort(data);
    }
    sort_coarsely(data);
    // SAFETY: the last range is either sorted or no longer than this.
    unsafe { finish_sort(data, COARSE_LEAF) }
}

/// Sorts data that is nearly sorted.
///
/// # Safety
///
/// A greatest record is among the last `tail_len`, which is not 0.
#[inline(always)]
pub(super) unsafe fn finish_sort<R: Record>(data: &mut [R], tail_len: usize) {
    let tail_start = data.len().saturating_sub(tail_len);
    insertion_sort(data.get_mut(tail_start..).unwrap_or_default());
    // SAFETY: sorting the tail has put a greatest record last.
    unsafe { insert_below_last(data, tail_start) }
}

#[inline(never)]
fn split<R: Record>(data: &mut [R], target: usize) -> usize {
    let (len, quarter) = (data.len(), data.len() / 4);
    if quarter == 0 {
        return 0;
    }
    // SAFETY: three quarters of the length is less than the length.
    let key = |quarters: usize| unsafe { data.get_unchecked(quarters * quarter) }.sort_key();
    let (a, b, c) = (key(1), key(2), key(3));
    if a == b && b == c && are_all(data, a) {
        return 0;
    }
    let pivot = if len >= SAMPLED_FROM {
        sampled_pivot(data, target)
    } else if target < quarter {
        a.min(b).min(c)
    } else if target >= len - quarter {
        a.max(b).max(c)
    } else {
        a.min(b).max(a.max(b).min(c))
    };
    // SAFETY: each of these pivots is the key of a record other than the first.
    unsafe { partition(data, pivot) }
}

#[inline(never)]
fn are_all<R: Record>(data: &[R], key: R::Key) -> bool {
    data.iter().all(|record| record.sort_key() == key)
}

/// The rank in a sorted sample to split at. It errs towards the middle by a margin, so that the
/// target most often falls in the shorter part.
#[inline(always)]
pub(super) fn sample_rank(sample_len: usize, target_rank: usize, margin: usize) -> usize {
    if target_rank < sample_len / 2 {
        (target_rank + margin).min(sample_len / 2)
    } else {
        target_rank.saturating_sub(margin).max(sample_len / 2)
    }
}

/// The key of a record other than the first, chosen to leave `target` in a short part.
#[inline(never)]
fn sampled_pivot<R: Record>(data: &[R], target: usize) -> R::Key {
    let bits = if data.len() < 384 { 3 } else { (MAX_SAMPLE + 1).ilog2() };
    // An odd stride keeps clear of the power-of-two periods that signals often have.
    let (sample_len, stride) = ((1 << bits) - 1, (data.len() >> bits).wrapping_sub(1) | 1);
    let mut buffer = [MaybeUninit::<R::Key>::uninit(); MAX_SAMPLE];
    let (mut position, mut target_rank) = (0, 0);
    // SAFETY: the caller's data has at least 2^bits records, so the positions are within it. The
    // sample's slots are written before they are read, and its rank is less than its length.
    unsafe {
        for slot in buffer.get_unchecked_mut(..sample_len) {
            position += stride;
            target_rank += usize::from(position + stride / 2 < target);
            slot.write(data.get_unchecked(position).sort_key());
        }
        let sample =
            core::slice::from_raw_parts_mut(buffer.as_mut_ptr().cast::<R::Key>(), sample_len);
        insertion_sort(sample);
        *sample.get_unchecked(sample_rank(sample_len, target_rank, 1))
    }
}

/// Hoare's partition. Returns the length of the lower part; neither part is empty.
///
/// # Safety
///
/// `pivot` is the key of a record other than the first.
#[inline(always)]
unsafe fn partition<R: Record>(data: &mut [R], pivot: R::Key) -> usize {
    let Range { start: first, end } = data.as_mut_ptr_range();
    // Each points to the next record that its scan will read.
    let (mut low, mut high) = (first, end.wrapping_sub(1));
    // SAFETY: the pivot's own record stops the first scan from each end; after that, each swapped
    // pair does.
    unsafe {
        loop {
            let too_high = loop {
                let record = *low;
                low = pinned(low.add(1));
                if record.sort_key() >= pivot {
                    break record;
                }
            };
            let too_low = loop {
                let record = *high;
                high = pinned(high.wrapping_sub(1));
                if record.sort_key() <= pivot {
                    break record;
                }
            };
            let (low_stop, high_stop) = (low.sub(1), high.wrapping_add(1));
            if low_stop > high {
                return low_stop.offset_from_unsigned(first);
            }
            (*low_stop, *high_stop) = (too_low, too_high);
        }
    }
}
