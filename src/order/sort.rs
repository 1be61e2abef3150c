//! Sorting.

use super::backend::Backend;
use super::driver::{Record, arrange};
use super::scalar::{SORT_LEAF, Scalar, insertion_sort};
use super::{floats, spread};
use crate::elements::{Element, Result};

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

#[inline]
pub(super) fn sort_on<T: Element>(backend: Backend, data: &mut [T]) -> Result<()> {
    let words = bytemuck::must_cast_slice_mut::<T, T::Word>(data);
    let is_narrow_integer = !T::IS_FLOAT && size_of::<T>() <= 4;
    if backend.is_scalar() && words.len() <= SORT_LEAF {
        insertion_sort(words);
    } else if backend.is_scalar() && is_narrow_integer && spread::LENGTHS.contains(&words.len()) {
        spread::sort(words);
    } else {
        arrange(backend, words, None);
    }
    floats::finish_sort(data)
}

/// Sorts records by their keys. Equal keys end in the same order on every processor.
pub(crate) fn sort_records<R: Record>(records: &mut [R]) {
    if !records.is_sorted_by_key(Record::sort_key) {
        arrange(Scalar, records, None);
    }
}
