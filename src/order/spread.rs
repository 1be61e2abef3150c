//! One distribution pass in place, which for narrow integers does the work of six quicksort levels.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;

use super::codegen::{distinct, pinned, unrolled};
use super::scalar::{finish_sort, sort_coarsely};
use crate::elements::Word;

const MAX_BUCKETS: usize = 256;
/// Shorter data does not repay the set-up.
const MIN_LEN: usize = 96;
/// A bucket that holds two probes this far apart goes to quicksort.
const PROBE_STEP: usize = 24;

/// Whether the words are narrow enough, and their number fits the 16-bit counters.
#[inline(always)]
pub(super) fn suits<W>(data: &[W]) -> bool {
    size_of::<W>() <= 4 && (MIN_LEN..=usize::from(u16::MAX)).contains(&data.len())
}

/// A word's bucket is its high bits. Only differences between buckets have a meaning.
#[inline(always)]
fn bucket<W: Word>(word: W, shift: u32) -> isize {
    let bits = word.to_i64().unwrap_or_default() as i32;
    if W::min_value() < W::zero() {
        bits.wrapping_shr(shift) as isize
    } else {
        (bits as u32).wrapping_shr(shift) as isize
    }
}

#[inline(never)]
pub(super) fn sort<W: Word>(data: &mut [W]) {
    let Some(shift) = distribute(data) else { return };
    let mut start = 0;
    while let Some(rest @ [first, ..]) = data.get(start..) {
        let own = bucket(*first, shift);
        let is_inside = |word: &W| bucket(*word, shift) == own;
        if !rest.get(PROBE_STEP).is_some_and(is_inside) {
            start += PROBE_STEP;
            continue;
        }
        let end = start + rest.iter().take_while(|word| is_inside(word)).count();
        let before = data.get(..start).unwrap_or_default();
        start -= before.iter().rev().take_while(|word| is_inside(word)).count();
        sort_coarsely(data.get_mut(start..end).unwrap_or_default());
        start = end;
    }
    // SAFETY: the last bucket is coarsely sorted, or too short to hold two probes.
    unsafe { finish_sort(data, 2 * PROBE_STEP) }
}

/// Groups the data by bucket and returns the shift, or `None` if that has sorted it. Kept out of
/// line so that its counters and quicksort's pending ranges are never on the stack together.
#[inline(never)]
fn distribute<W: Word>(data: &mut [W]) -> Option<u32> {
    let (least, greatest) = extremes(data.split_first().filter(|_| suits(data))?);
    let span = |shift| bucket(greatest, shift).wrapping_sub(bucket(least, shift)) as usize;
    // Short data uses fewer buckets, since each costs some instructions even when empty.
    let mut shift = 0;
    while span(shift) >= MAX_BUCKETS.min(data.len() / 2) {
        shift += 1;
    }
    let mut buffer = [MaybeUninit::<u16>::uninit(); MAX_BUCKETS];
    let (first_end, lowest) = (buffer.as_mut_ptr().cast::<u16>(), bucket(least, shift));
    let ends = first_end.wrapping_offset(lowest.wrapping_neg());
    // SAFETY: `ends` offset by any word's bucket is one of the `span + 1` counters, which are
    // cleared first. The counts fit 16 bits and sum to the length. An end is lowered once for each
    // word of its bucket, so it stays within the data.
    unsafe {
        for offset in 0..span(shift) + 1 {
            *pinned(first_end.add(offset)) = 0;
        }
        count(data, shift, ends);
        let (counters, mut total) =
            (core::slice::from_raw_parts_mut(first_end, span(shift) + 1), 0);
        for end in counters {
            total += *end;
            *end = total;
        }
        for offset in 0..span(shift) + 1 {
            // The earlier buckets are complete, so a word of theirs shows that this one is too.
            while let Some(hole) = usize::from(*first_end.add(offset)).checked_sub(1)
                && bucket(*data.get_unchecked(hole), shift).wrapping_sub(lowest) as usize >= offset
            {
                follow_cycle(data.as_mut_ptr(), shift, ends, hole);
            }
        }
    }
    (shift > 0).then_some(shift)
}

#[inline(never)]
fn extremes<W: Word>((&first, rest): (&W, &[W])) -> (W, W) {
    #[inline(never)]
    fn widen<W: Word>(least: usize, range: usize, word: W) -> (usize, usize) {
        let new = bucket(word, 0) as usize;
        if word < W::truncate(least as u64) {
            (new, range + least.wrapping_sub(new))
        } else {
            (least, new.wrapping_sub(least))
        }
    }
    let (mut least, mut range) = (bucket(first, 0) as usize, 0);
    unrolled(rest, |&word| {
        if (bucket(word, 0) as usize).wrapping_sub(least) > range {
            (least, range) = widen(least, range, word);
            distinct::<0>();
        }
        true
    });
    (W::truncate(least as u64), W::truncate(least.wrapping_add(range) as u64))
}

/// # Safety
///
/// `counts` offset by any word's bucket is a counter.
#[inline(never)]
unsafe fn count<W: Word>(data: &[W], shift: u32, counts: *mut u16) {
    unrolled(data, |&word| {
        // SAFETY: the caller vouches for the counter.
        unsafe { *counts.wrapping_offset(bucket(word, shift)) += 1 };
        true
    });
}

/// Puts the word at `hole` at the end of its bucket, then the one that it displaces, and so on
/// until `hole` is filled.
///
/// # Safety
///
/// `ends` offset by a word's bucket is the end of that bucket's unfilled places, and `hole` is the
/// next place to be filled in one of them.
#[inline(never)]
unsafe fn follow_cycle<W: Word>(words: *mut W, shift: u32, ends: *mut u16, hole: usize) {
    // SAFETY: each word is placed once, so its bucket still has a place for it.
    let step = |word: W| unsafe {
        let end = ends.wrapping_offset(bucket(word, shift));
        let place = usize::from(*end).wrapping_sub(1);
        *end = place as u16;
        let displaced = words.add(place).replace(word);
        (place != hole).then_some(displaced)
    };
    // SAFETY: the caller vouches for `hole`.
    let mut word = unsafe { *words.add(hole) };
    while let Some(displaced) = step(word).and_then(step) {
        word = displaced;
    }
}
