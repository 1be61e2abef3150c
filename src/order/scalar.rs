//! The kernel for processors without vectors, written for the fewest instructions.
#![allow(unsafe_code)]

use core::ops::Range;

use super::driver::{Kernel, Record};

/// Insertion sort is the cheapest up to these lengths.
pub(super) const SORT_LEAF: usize = 16;
pub(super) const SELECT_LEAF: usize = 8;
/// From this length on, a sample repays its cost over a median of three.
const SAMPLED_FROM: usize = 48;

#[derive(Clone, Copy, Debug)]
pub(super) struct Scalar;

impl<R: Record> Kernel<R> for Scalar {
    #[inline(always)]
    fn leaf_len(self, is_sort: bool) -> usize {
        if is_sort { SORT_LEAF } else { SELECT_LEAF }
    }

    #[inline(always)]
    fn finish(self, data: &mut [R], range: Range<usize>) {
        insertion_sort(data.get_mut(range).unwrap_or_default());
    }

    #[inline(always)]
    fn split(self, data: &mut [R], target: Option<usize>) -> Option<usize> {
        if data.len() >= SAMPLED_FROM {
            choose_pivot(data, target);
        }
        partition(data)
    }
}

#[inline(never)]
pub(super) fn insertion_sort<R: Record>(data: &mut [R]) {
    if data.len() < 2 {
        return;
    }
    let Range { start: first, end } = data.as_mut_ptr_range();
    // SAFETY: `next` stays below `end`. `hole` stays above `first`, because the value being placed
    // is never less than the one at `first`, which therefore stops the inner loop.
    unsafe {
        let mut next = first.add(1);
        let mut greatest = *first;
        while next != end {
            let mut value = *next;
            if value.sort_key() < greatest.sort_key() {
                if value.sort_key() < (*first).sort_key() {
                    value = first.replace(value);
                }
                let mut hole = next;
                let mut before = *hole.sub(1);
                while value.sort_key() < before.sort_key() {
                    *hole = before;
                    hole = hole.sub(1);
                    before = *hole.sub(1);
                }
                *hole = value;
            } else {
                greatest = value;
            }
            next = next.add(1);
        }
    }
}

/// The rank in a sorted sample to split at. It errs towards the middle by about a standard error,
/// so that the target most often falls in the shorter part.
#[inline(always)]
pub(super) fn sample_rank(sample_len: usize, target_rank: usize, margin: usize) -> usize {
    if target_rank < sample_len / 2 {
        (target_rank + margin).min(sample_len / 2)
    } else {
        target_rank.saturating_sub(margin).max(sample_len / 2)
    }
}

/// Sorts a sample at the front, and leaves its choice of pivot where `partition` will take it.
#[inline(never)]
fn choose_pivot<R: Record>(data: &mut [R], target: Option<usize>) {
    let len = data.len();
    let bits = match (target, len) {
        (None, ..512) | (_, ..128) => 3,
        (None, _) | (_, ..2048) => 4,
        _ => 5,
    };
    let (sample_len, stride) = ((1 << bits) - 1, len >> bits);
    let mut rank = sample_len / 2;
    if let Some(target) = target {
        let (mut target_rank, mut reach) = (0, stride);
        while reach <= target && target_rank < sample_len - 1 {
            (target_rank, reach) = (target_rank + 1, reach + stride);
        }
        rank = sample_rank(sample_len, target_rank, 1);
    }
    // Odd steps keep clear of the power-of-two periods that signals often have.
    let mut source = 0;
    for slot in 0..sample_len {
        source += (stride - 1) | 1;
        swap(data, slot, source);
    }
    insertion_sort(data.get_mut(..sample_len).unwrap_or_default());
    swap(data, rank, len / 2);
    swap(data, sample_len - 1, len - 1);
}

#[inline(always)]
fn swap<R>(data: &mut [R], first: usize, second: usize) {
    if first < data.len() && second < data.len() {
        data.swap(first, second);
    }
}

/// Hoare's partition about the median of the first, middle and last keys.
#[inline(never)]
fn partition<R: Record>(data: &mut [R]) -> Option<usize> {
    let len = data.len();
    if len < 3 {
        return None;
    }
    let first = data.as_mut_ptr();
    // SAFETY: the three places are in bounds. Once they are in order, the first and last stop the
    // two scans; after that, each swapped pair does.
    unsafe {
        let (mut low, middle, mut high) = (first, first.add(len / 2), first.add(len - 1));
        let (mut least, mut median, mut greatest) = (*low, *middle, *high);
        let order = |a: &mut R, b: &mut R| {
            if b.sort_key() < a.sort_key() {
                core::mem::swap(a, b);
            }
        };
        order(&mut least, &mut greatest);
        order(&mut least, &mut median);
        order(&mut median, &mut greatest);
        (*low, *middle, *high) = (least, median, greatest);
        let pivot = median.sort_key();
        if least.sort_key() == greatest.sort_key() {
            let mut tied = low;
            while (*tied).sort_key() == pivot {
                if tied == high {
                    return None;
                }
                tied = tied.add(1);
            }
        }
        loop {
            let too_high = loop {
                low = low.add(1);
                if (*low).sort_key() >= pivot {
                    break *low;
                }
            };
            let too_low = loop {
                high = high.sub(1);
                if (*high).sort_key() <= pivot {
                    break *high;
                }
            };
            if low >= high {
                return Some(low.offset_from_unsigned(first));
            }
            (*low, *high) = (too_low, too_high);
        }
    }
}
