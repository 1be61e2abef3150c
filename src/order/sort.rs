//! Sorting.

use super::backend::Backend;
use super::codegen::is_cramped;
use super::driver::Record;
use super::floats::{self, Negatives};
use super::insertion::{IN_FOURS_FROM, insertion_sort};
use super::monotone::{reverse, settle_monotone};
use super::{scalar, spread};
use crate::elements::{Element, Result};

/// From this length on, a look for data that is already sorted costs other data next to nothing.
const CHECKED_FROM: usize = 64;

/// Sorts `data` in ascending order, with −0 before +0, in O(n log n) time and constant stack.
///
/// A NaN is an error, after which `data` holds the same values in some other order.
///
/// ```
/// let mut readings = [2.5, -1.0, 0.5];
/// midq::sort(&mut readings)?;
/// assert_eq!(readings, [-1.0, 0.5, 2.5]);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn sort<T: Element>(data: &mut [T]) -> Result<()> {
    sort_on(Backend::best(), data)
}

/// [`sort`] without vectors and with fewer buckets, for callers that have used some of the stack.
pub(crate) fn sort_in_less_stack<T: Element>(data: &mut [T]) -> Result<()> {
    sort_in_turn::<T, 96>(data)
}

#[inline(always)]
pub(super) fn sort_on<T: Element>(backend: Backend, data: &mut [T]) -> Result<()> {
    match backend {
        #[cfg(vector_kernels)]
        Backend::Vector(unit) => super::vector::sort(unit, data),
        // As many buckets as leave the whole call within 512 bytes of a Cortex-M's stack.
        Backend::Scalar if size_of::<T>() == 8 => sort_in_turn::<T, 136>(data),
        Backend::Scalar => sort_in_turn::<T, 168>(data),
    }
}

#[cfg_attr(vector_kernels, inline(never))]
#[cfg_attr(not(vector_kernels), inline(always))]
fn sort_in_turn<T: Element, const BUCKETS: usize>(data: &mut [T]) -> Result<()> {
    if data.len() >= CHECKED_FROM && settle_monotone(data) {
        return floats::check_ends(data);
    }
    let negatives = Negatives::separate(data)?.len();
    let words = bytemuck::must_cast_slice_mut::<T, T::Word>(data);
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
        scalar::sort(words);
    } else {
        spread::sort::<_, BUCKETS>(words);
    }
}

/// Sorts records by their keys. The order of equal keys differs between processors, so no answer
/// may rest on it.
pub(crate) fn sort_records<R: Record>(records: &mut [R]) {
    if !records.is_sorted_by_key(Record::sort_key) {
        scalar::sort(records);
    }
}
