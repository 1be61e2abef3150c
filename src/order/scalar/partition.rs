//! Hoare's partition, and the choice of its pivot.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::ops::Range;

use super::insertion::insertion_sort;
use super::registers::Held;
use crate::elements::Word;
use crate::order::codegen::{distinct, pinned};
use crate::order::quicksort::Record;

pub(super) const MAX_SAMPLE: usize = 15;

/// Sorts the keys of 2^`bits` − 1 evenly spaced records, none of them the first.
///
/// # Safety
///
/// The sample fits the buffer and is shorter than the data.
#[inline(never)]
pub(super) unsafe fn sorted_sample<'a, R: Record, const MOST: usize>(
    data: &[R],
    bits: u32,
    buffer: &'a mut [MaybeUninit<R::Key>; MOST],
) -> &'a [R::Key] {
    // An odd stride keeps clear of the power-of-two periods that signals often have.
    let (len, stride) = ((1 << bits) - 1, (data.len() >> bits).wrapping_sub(1) | 1);
    debug_assert!(len <= MOST && len * stride < data.len());
    let mut next = data.as_ptr().cast_mut();
    // SAFETY: 2^bits strides fit the data, and the sample is written before it is read.
    unsafe {
        for slot in buffer.get_unchecked_mut(..len) {
            next = pinned(next.add(stride));
            slot.write((*next).sort_key());
        }
        let sample = core::slice::from_raw_parts_mut(buffer.as_mut_ptr().cast::<R::Key>(), len);
        insertion_sort(sample);
        sample
    }
}

/// The keys at the quartiles of a range of at least four records.
///
/// # Safety
///
/// The range may be read.
#[inline(always)]
pub(super) unsafe fn three_keys<R: Record>(start: *const R, len: usize) -> [Held<R::Key>; 3] {
    debug_assert!(len >= 4);
    // SAFETY: three quarters of the length is less than the length.
    unsafe {
        let (middle, key) = (start.add(len / 2), |place: *const R| Held::new(*place).key());
        [key(start.add(len / 4)), key(middle), key(middle.add(len / 4))]
    }
}

/// The one of three keys that is likeliest to leave the index `target` in a short part.
#[inline(always)]
pub(super) fn pivot_of_three<W: Word>(
    [a, b, c]: [Held<W>; 3],
    len: usize,
    target: usize,
) -> Held<W> {
    let (lesser, greater) = (|a, b| if a < b { a } else { b }, |a, b| if a < b { b } else { a });
    if target < len / 4 {
        lesser(lesser(a, b), c)
    } else if target >= len - len / 4 {
        greater(greater(a, b), c)
    } else if a < b {
        distinct::<0>();
        if b < c {
            b
        } else {
            distinct::<1>();
            greater(a, c)
        }
    } else if a < c {
        a
    } else {
        distinct::<2>();
        greater(b, c)
    }
}

/// Returns where the upper part begins; neither part is empty.
///
/// # Safety
///
/// The range may be written, and `pivot` is the key of a record in it other than the first.
#[inline(always)]
pub(super) unsafe fn partition<R: Record>(records: Range<*mut R>, pivot: Held<R::Key>) -> *mut R {
    // SAFETY: the caller vouches for the range.
    debug_assert!(unsafe {
        let later = 1..records.end.offset_from_unsigned(records.start);
        later.into_iter().any(|index| Held::new(*records.start.add(index)).key() == pivot)
    });
    // Each points to the next record that its scan will read.
    let (mut low, mut high) = (records.start, records.end.wrapping_sub(1));
    // SAFETY: the pivot's own record stops the first scan from each end; after that, each swapped
    // pair does.
    unsafe {
        loop {
            let too_high = loop {
                let record = Held::load::<0>(low);
                low = pinned(low.add(1));
                if record.key() >= pivot {
                    break record;
                }
            };
            let too_low = loop {
                let record = Held::load::<0>(high);
                high = pinned(high.wrapping_sub(1));
                if record.key() <= pivot {
                    break record;
                }
            };
            // Swapping first, and undoing it if the scans have crossed, saves a jump in every turn.
            (*low.sub(1), *high.wrapping_add(1)) = (too_low.get(), too_high.get());
            if low > high {
                let (low_stop, high_stop) = (pinned(low).sub(1), high.wrapping_add(1));
                if low_stop < high_stop {
                    return high_stop;
                }
                (*low_stop, *high_stop) = (too_high.get(), too_low.get());
                return low_stop;
            }
        }
    }
}
