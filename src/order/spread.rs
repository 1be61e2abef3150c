//! One distribution pass in place, which for narrow integers does the work of six quicksort levels.
#![allow(unsafe_code)]

use core::ops::RangeInclusive;

use super::backend::Backend;
use super::driver::arrange;
use super::scalar::insertion_sort;
use crate::elements::Word;

const BUCKETS: usize = 256;
/// The lengths that repay the set-up and fit the 16-bit counters.
pub(super) const LENGTHS: RangeInclusive<usize> = 96..=u16::MAX as usize;
/// A bucket that holds two probes this far apart goes to quicksort.
const PROBE_STEP: usize = 16;

/// Maps the data's range linearly onto the buckets.
#[derive(Clone, Copy)]
struct Scale {
    least: u32,
    shift: u32,
}

/// The low 32 bits, whose differences are the values' differences.
#[inline(always)]
fn bits<W: Word>(word: W) -> u32 {
    word.to_i64().unwrap_or_default() as u32
}

impl Scale {
    #[inline(always)]
    fn bucket<W: Word>(self, word: W) -> usize {
        (bits(word).wrapping_sub(self.least) >> self.shift) as usize
    }
}

/// Sorts integers of at most 32 bits.
pub(super) fn sort<W: Word>(data: &mut [W]) {
    let Some(scale) = distribute(data) else { return };
    let mut start = 0;
    while let Some(rest @ [first, ..]) = data.get(start..) {
        let bucket = scale.bucket(*first);
        let is_inside = |word: &W| scale.bucket(*word) == bucket;
        if !rest.get(PROBE_STEP).is_some_and(is_inside) {
            start += PROBE_STEP;
            continue;
        }
        let end = start + rest.partition_point(is_inside);
        let before = data.get(..start).unwrap_or_default();
        start -= before.iter().rev().take_while(|word| is_inside(word)).count();
        arrange(Backend::Scalar, data.get_mut(start..end).unwrap_or_default(), None);
        start = end;
    }
    insertion_sort(data);
}

/// Groups the data by bucket. Returns `None` if that has sorted it. Kept out of line so that its
/// counters and quicksort's pending ranges are never on the stack together.
#[inline(never)]
fn distribute<W: Word>(data: &mut [W]) -> Option<Scale> {
    let (mut least, mut greatest) = (*data.first()?, *data.first()?);
    for &word in data.iter() {
        if word < least {
            least = word;
        }
        if word > greatest {
            greatest = word;
        }
    }
    let range = bits(greatest).wrapping_sub(bits(least));
    // Short inputs use fewer buckets, since each costs a few instructions even when empty.
    let most = (data.len() as u32).min(BUCKETS as u32);
    let mut scale = Scale { least: bits(least), shift: 0 };
    while range >> scale.shift >= most {
        scale.shift += 1;
    }
    assert_fits::<W>(data.len())?;
    let mut ends = [0u16; BUCKETS];
    let (ends, words) = (ends.as_mut_ptr(), data.as_mut_ptr());
    // SAFETY: every word is between `least` and `greatest`, so its bucket is below `BUCKETS`. The
    // counts fit 16 bits and sum to the length. A bucket's end is lowered once for each of its
    // words, so it stays within that bucket's part of the data.
    unsafe {
        for index in 0..data.len() {
            *ends.add(scale.bucket(*words.add(index))) += 1;
        }
        let mut total = 0;
        for bucket in 0..=scale.bucket(greatest) {
            total += *ends.add(bucket);
            *ends.add(bucket) = total;
        }
        // All before `start` is in place, and a bucket begins there. Following the cycle from its
        // first word fills buckets from their ends, and closes when this bucket is complete.
        let mut start = 0;
        while start < data.len() {
            let mut word = *words.add(start);
            if usize::from(*ends.add(scale.bucket(word))) > start {
                loop {
                    let end = ends.add(scale.bucket(word));
                    let place = usize::from(*end) - 1;
                    *end = place as u16;
                    word = words.add(place).replace(word);
                    if place == start {
                        break;
                    }
                }
            }
            start += 1;
        }
    }
    (scale.shift > 0).then_some(scale)
}

#[inline(always)]
fn assert_fits<W>(len: usize) -> Option<()> {
    (size_of::<W>() <= 4 && len <= usize::from(u16::MAX)).then_some(())
}
