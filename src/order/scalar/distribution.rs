//! One distribution pass in place, which does the work of seven quicksort levels in that of five.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::ops::Range;
use core::slice;

use super::buckets::{Buckets, Shift, number};
use super::insertion::finish_sort;
use super::kernel::{self, sort_coarsely};
use super::registers::Held;
use crate::elements::Word;
use crate::order::codegen::{distinct, for_each_place, is_cramped, pinned};

/// Shorter data does not repay the set-up.
const MIN_LEN: usize = 192;
/// A bucket that holds two probes this far apart goes to quicksort.
const PROBE_STEP: usize = 32;

/// Sorts `data`, with up to `BUCKETS` 16-bit counters on the stack if its size in bytes fits one.
#[inline(never)]
pub(super) fn sort<W: Word, const BUCKETS: usize>(data: &mut [W]) {
    if !(MIN_LEN..=usize::from(u16::MAX) / size_of::<W>()).contains(&data.len()) {
        return kernel::sort(data);
    }
    // SAFETY: the length is as both calls need it. The range is within the data, and borrowing the
    // data again would void its pointers, so every slice is cut from `whole`.
    unsafe {
        // Short data uses fewer buckets, since each costs some instructions even when empty.
        let buckets = Buckets::fit(data, BUCKETS.min(data.len() * 3 / 16));
        let (len, whole) = (data.len(), data.as_mut_ptr_range());
        let Range { start, end } =
            distribute::<W, BUCKETS>(slice::from_raw_parts_mut(whole.start, len), &buckets);
        kernel::sort(between(whole.start, start));
        kernel::sort(between(end, whole.end));
        if buckets.shift.bits() > 0 {
            thin_out(start..end, buckets.shift);
            finish_sort(between(start, end));
        }
    }
}

/// # Safety
///
/// The words from `start` to `end` may be written, and nothing else uses them meanwhile.
#[inline(always)]
unsafe fn between<'a, W>(start: *mut W, end: *mut W) -> &'a mut [W] {
    debug_assert!(start <= end);
    // SAFETY: the caller vouches for them.
    unsafe { slice::from_raw_parts_mut(start, end.offset_from_unsigned(start)) }
}

/// Sorts the crowded buckets coarsely, which leaves every word near its place.
///
/// # Safety
///
/// The words may be written.
#[inline(always)]
unsafe fn thin_out<W: Word>(words: Range<*mut W>, shift: Shift<W>) {
    let (mut start, low_bits) = (words.start, !(!W::zero() << shift.bits()));
    // SAFETY: each pointer is compared with an end of the words before it is used.
    unsafe {
        while words.end.byte_offset_from_unsigned(start) > PROBE_STEP * size_of::<W>() {
            let (mut end, greatest) = (start.add(PROBE_STEP), *start | low_bits);
            if *end <= greatest {
                while start != words.start && *start.sub(1) | low_bits == greatest {
                    start = pinned(start.sub(1));
                }
                while end != words.end && *end <= greatest {
                    end = pinned(end.add(1));
                }
                sort_coarsely(between(start, end));
            }
            start = pinned(end);
        }
    }
}

/// Groups the data by bucket, with the words that have none at the ends, and returns the range
/// between those. Kept out of line so that its counters and quicksort's pending ranges are never on
/// the stack together.
///
/// # Safety
///
/// There are at most `BUCKETS`. The data is not empty, and its size in bytes fits 16 bits.
#[inline(never)]
unsafe fn distribute<W: Word, const BUCKETS: usize>(
    data: &mut [W],
    buckets: &Buckets<W>,
) -> Range<*mut W> {
    let mut buffer = [MaybeUninit::<u16>::uninit(); BUCKETS];
    let (first, shift) = (buffer.as_mut_ptr().cast::<u16>(), buckets.shift);
    let origin = first.wrapping_offset(number(Held::new(buckets.least), shift).wrapping_neg());
    let last = origin.wrapping_offset(number(Held::new(buckets.greatest), shift));
    debug_assert!(last.addr().wrapping_sub(first.addr()) < size_of_val(&buffer));
    debug_assert!((1..=usize::from(u16::MAX)).contains(&size_of_val(data)));
    let counters = || first..pinned(last.wrapping_add(1));
    // SAFETY: these are the buckets' counters, which are cleared first. They count bytes, whose sum
    // is the size of the range inside. An end is lowered once for each word of its bucket, so it
    // stays within that range.
    unsafe {
        for_each_place(counters(), |count| *count = 0);
        let inside = count(data, buckets, first);
        let (words, mut least) = (inside.start, buckets.least);
        if shift.bits() == 0 {
            // Each bucket has one value, so the counts are all that is needed.
            let mut start = words;
            for_each_place(counters(), |count| {
                let end = start.byte_add(usize::from(*count));
                for_each_place(start..end, |place| *place = least);
                (start, least) = (end, least.wrapping_add(&W::one()));
            });
            return inside;
        }
        let mut total = 0;
        for_each_place(counters(), |end| {
            total += usize::from(*end);
            *end = total as u16;
        });
        let width = W::one() << shift.bits();
        for_each_place(counters(), |end| {
            // The earlier buckets are complete, so a word of theirs shows that this one is too.
            while let Some(hole) = usize::from(*end).checked_sub(size_of::<W>())
                && *words.byte_add(hole) >= least
            {
                follow_cycle(words, shift, origin, hole);
            }
            least = least.wrapping_add(&width);
        });
        inside
    }
}

/// Adds the size of each word to its bucket's counter, moves the words that have none to the ends,
/// and returns the range between those.
///
/// # Safety
///
/// The data is not empty, and `counts` has a counter for each bucket.
#[inline(always)]
unsafe fn count<W: Word>(data: &mut [W], buckets: &Buckets<W>, counts: *mut u16) -> Range<*mut W> {
    let Range { start: mut low, end } = data.as_mut_ptr_range();
    // SAFETY: the last word is held, while one that has no bucket takes its place and stops each
    // scan. The words from `next` up to that `stop` are still to be read.
    unsafe {
        let (mut next, mut stop) = (low, end.sub(1));
        let mut held = [*stop, W::max_value()];
        count_while_inside(held.as_mut_ptr(), buckets, counts);
        loop {
            *stop = W::max_value();
            next = count_while_inside(next, buckets, counts);
            let is_last = next == stop;
            let word = if is_last { held[0] } else { *next };
            if word > buckets.greatest {
                *stop = word;
                if is_last {
                    return low..stop;
                }
                stop = stop.sub(1);
                *next = *stop;
            } else {
                *next = word;
                if word < buckets.least {
                    next.swap(low);
                    low = low.add(1);
                }
                next = next.add(1);
                if is_last {
                    return low..next;
                }
            }
        }
    }
}

/// Counts from `next` up to the first word that has no bucket, and returns that one's place.
///
/// # Safety
///
/// There is such a word, and `counts` has a counter for each bucket.
#[inline(never)]
unsafe fn count_while_inside<W: Word>(
    mut next: *mut W,
    buckets: &Buckets<W>,
    counts: *mut u16,
) -> *mut W {
    let buckets = *buckets;
    debug_assert!(buckets.index(W::max_value()).is_none());
    // SAFETY: the caller vouches for the words and the counters.
    unsafe {
        let mut read = || {
            let word = *next;
            next = pinned(next.add(1));
            buckets.index(word)
        };
        if is_cramped::<W>() {
            while let Some(index) = read() {
                *counts.offset(index) += size_of::<W>() as u16;
            }
        } else if let Some(mut index) = read() {
            // Kept apart from the loop, that first read lets each turn end with its only branch.
            distinct::<0>();
            loop {
                *counts.offset(index) += size_of::<W>() as u16;
                let Some(following) = read() else { break };
                index = following;
            }
        }
        next.sub(1)
    }
}

/// Puts the word at byte `hole` at the end of its bucket, then the one that it displaces, and so on
/// until `hole` is filled.
///
/// # Safety
///
/// `origin` offset by a word's [`number`] is the end of its bucket's unfilled places, and `hole` is
/// the next place to be filled in one of them.
#[inline(never)]
unsafe fn follow_cycle<W: Word>(words: *mut W, shift: Shift<W>, origin: *mut u16, hole: usize) {
    // SAFETY: each word is placed once, so its bucket still has a place for it.
    let step = |word: Held<W>| unsafe {
        let end = origin.wrapping_offset(number(word, shift));
        let place = usize::from(*end).wrapping_sub(size_of::<W>());
        debug_assert!(usize::from(*end) >= size_of::<W>());
        *end = place as u16;
        let displaced = Held::new(words.byte_add(place).replace(word.get()));
        (place != hole).then_some(displaced)
    };
    // SAFETY: the caller vouches for `hole`.
    let mut word = Held::new(unsafe { *words.byte_add(hole) });
    // Two steps to a turn save moving each displaced word to the register of the last.
    let turn = |word| if is_cramped::<W>() { step(word) } else { step(word).and_then(step) };
    while let Some(displaced) = turn(word) {
        word = displaced;
    }
}
