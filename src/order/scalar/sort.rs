//! Sorting without vectors: which method suits which data.

use super::insertion::{IN_FOURS_FROM, insertion_sort};
use super::monotone::{reverse, settle_monotone};
use super::{distribution, kernel};
use crate::elements::{Element, Result};
use crate::order::codegen::is_cramped;
use crate::order::floats::{self, Negatives};

/// From this length on, a look for data that is already sorted costs other data next to nothing.
const CHECKED_FROM: usize = 64;

/// Sorts with up to this many 16-bit counters on the stack.
#[cfg_attr(vector_kernels, inline(never))]
#[cfg_attr(not(vector_kernels), inline(always))]
pub(in crate::order) fn sort<T: Element, const BUCKETS: usize>(data: &mut [T]) -> Result<()> {
    if data.len() >= CHECKED_FROM && settle_monotone(data) {
        return floats::check_ends(data);
    }
    let negatives = Negatives::separate(data)?.len();
    let words = bytemuck::must_cast_slice_mut::<T, T::Word>(data);
    debug_assert!(negatives <= words.len());
    #[allow(unsafe_code)]
    // SAFETY: there are no more negative values than values.
    let (negatives, rest) = unsafe { words.split_at_mut_unchecked(negatives) };
    if !negatives.is_empty() {
        sort_words::<T, BUCKETS>(negatives);
        reverse(negatives);
    }
    sort_words::<T, BUCKETS>(rest);
    Ok(())
}

#[inline(always)]
fn sort_words<T: Element, const BUCKETS: usize>(words: &mut [T::Word]) {
    if words.len() < IN_FOURS_FROM {
        insertion_sort(words);
    } else if T::IS_FLOAT && is_cramped::<T>() {
        // Buckets would take a sort and a quantile of doubles past 6 KB of flash.
        kernel::sort(words);
    } else {
        distribution::sort::<_, BUCKETS>(words);
    }
}
