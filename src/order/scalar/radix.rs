//! Sorting and selection of 16-bit words a byte at a time, with counters in the caller's scratch.
//!
//! Their cost hardly depends on the values.
#![allow(unsafe_code)]

use crate::elements::{Element, Integer, Word};
use crate::order::codegen::{for_each_place, unrolled};

/// How many elements of scratch [`sort_with_scratch`](crate::sort_with_scratch) needs beyond the data's length.
pub const SORT_SCRATCH_EXTRA: usize = 256;
/// Shorter data does not repay the counters.
const MIN_LEN: usize = 256;
/// Counters count bytes, which saves a Cortex-M0 a shift.
const STEP: u16 = 2;

type Counters = [u16; SORT_SCRATCH_EXTRA];

/// Where a word's low and high bytes are.
const LOW: usize = cfg!(target_endian = "big") as usize;
const HIGH: usize = 1 - LOW;

/// Sorts `data` if it and the scratch suit, and says whether they did.
#[inline(always)]
pub(in crate::order) fn sort<T: Integer<Key = u16>>(data: &mut [T], scratch: &mut [T]) -> bool {
    let words = bytemuck::must_cast_slice_mut::<T, T::Word>(data);
    if let Some((counters, rest)) = counters_for(words, bytemuck::must_cast_slice_mut(scratch))
        && let Some(copy) = rest.get_mut(..words.len())
    {
        let words = bytemuck::must_cast_slice_mut(words);
        // SAFETY: the two are equally long, and `counters_for` has checked that length.
        unsafe {
            scatter::<LOW>(words, copy, 0, counters);
            scatter::<HIGH>(copy, words, least_high_byte::<T>(), counters);
        }
        return true;
    }
    false
}

/// The counters and the rest of the scratch, if this data can use them.
#[inline(always)]
fn counters_for<'a, W: Word>(
    words: &[W],
    scratch: &'a mut [W],
) -> Option<(&'a mut Counters, &'a mut [u16])> {
    let suits =
        size_of::<W>() == 2 && (MIN_LEN..=usize::from(u16::MAX / STEP)).contains(&words.len());
    bytemuck::try_cast_slice_mut(scratch).ok().filter(|_| suits)?.split_first_chunk_mut()
}

#[inline(always)]
fn least_high_byte<T: Element>() -> u8 {
    if T::LOWEST < T::default() { 0x80 } else { 0 }
}

/// Reading a byte again from memory takes fewer instructions than cutting it out of its word.
#[inline(always)]
fn byte<const AT: usize>(word: &u16) -> usize {
    bytemuck::must_cast_ref::<u16, [u8; 2]>(word)[AT].into()
}

/// Counts the words that are wanted by one of their bytes.
#[inline(never)]
fn count<const AT: usize>(
    words: &[u16],
    counters: &mut Counters,
    is_wanted: impl Fn(&u16) -> bool,
) {
    counters.fill(0);
    unrolled(words, |word| {
        if is_wanted(word) {
            let counter = &mut counters[byte::<AT>(word)];
            *counter = counter.wrapping_add(STEP);
        }
        true
    });
}

/// Copies the words in order of one of their bytes, from `least` round, keeping ties in order.
///
/// # Safety
///
/// The slices are equally long, and their size in bytes fits a counter.
#[inline(never)]
unsafe fn scatter<const AT: usize>(
    words: &[u16],
    target: &mut [u16],
    least: u8,
    counters: &mut Counters,
) {
    debug_assert!(words.len() == target.len() && size_of_val(words) <= usize::from(u16::MAX));
    count::<AT>(words, counters, |_| true);
    let (mut total, (late, early)) = (0, counters.split_at_mut(least.into()));
    for starts in [early.as_mut_ptr_range(), late.as_mut_ptr_range()] {
        for_each_place(starts, |start| {
            // SAFETY: this is one of the counters.
            total += usize::from(unsafe { start.replace(total as u16) });
        });
    }
    let target = target.as_mut_ptr();
    unrolled(words, |word| {
        let start = &mut counters[byte::<AT>(word)];
        let place = *start;
        *start = place.wrapping_add(STEP);
        // SAFETY: each byte has as many places from its start as there are words with it.
        unsafe { *target.byte_add(place.into()) = *word };
        true
    });
}

/// The values of two ascending ranks, if the data and the scratch suit. The data is only read.
#[inline(always)]
pub(in crate::order) fn select<T: Element>(
    data: &[T],
    ranks: [usize; 2],
    scratch: &mut [T],
) -> Option<[T; 2]> {
    let words = (size_of::<T>() == 2).then_some(bytemuck::must_cast_slice::<T, T::Word>(data))?;
    let scratch = bytemuck::must_cast_slice_mut(scratch);
    let (first, second) = select_near(words, ranks, scratch)?;
    let second = second.or_else(|| Some(select_near(words, [ranks[1]; 2], scratch)?.0))?;
    Some([bytemuck::must_cast(first), bytemuck::must_cast(second)])
}

/// The word of rank `index`, and that of rank `other` if it has the same high byte.
#[inline(never)]
fn select_near<W: Word>(
    words: &[W],
    [index, other]: [usize; 2],
    scratch: &mut [W],
) -> Option<(W, Option<W>)> {
    let (counters, _) = counters_for(words, scratch)?;
    let words = bytemuck::try_cast_slice(words).ok()?;
    count::<HIGH>(words, counters, |_| true);
    let (high, rest) = find(counters, least_high_byte::<W>(), index)?;
    count::<LOW>(words, counters, move |word| byte::<HIGH>(word) == usize::from(high));
    let word = |rank| {
        find(counters, 0, rank).map(|(low, _)| W::truncate(u16::from_be_bytes([high, low]).into()))
    };
    let first = word(rest)?;
    Some((first, if other == index { Some(first) } else { word(rest + (other - index)) }))
}

/// The byte of the word with this rank, counting from `least` round, and its rank among its ties.
#[inline(never)]
fn find(counters: &Counters, least: u8, rank: usize) -> Option<(u8, usize)> {
    let (mut left, (late, early)) = (rank * usize::from(STEP), counters.split_at(least.into()));
    for part in [early, late] {
        let mut last = part.as_ptr();
        if !unrolled(part, |count| {
            last = count;
            let fits = usize::from(*count) <= left;
            if fits {
                left -= usize::from(*count);
            }
            fits
        }) {
            let byte = (last.addr() - counters.as_ptr().addr()) / 2;
            return Some((byte as u8, left / usize::from(STEP)));
        }
    }
    None
}
