//! Sorting.

use super::backend::Backend;
use super::driver::{All, Record, arrange};
use super::{floats, scalar, spread};
use crate::elements::{Element, Result};

/// From this length on, a look for data that is already sorted costs other data next to nothing.
const CHECKED_FROM: usize = 128;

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

#[inline(always)]
pub(super) fn sort_on<T: Element>(backend: Backend, data: &mut [T]) -> Result<()> {
    let words = bytemuck::must_cast_slice_mut::<T, T::Word>(data);
    if words.len() >= CHECKED_FROM && words.iter().is_sorted() {
        // Nothing is out of place but for the signs of floats.
    } else if !backend.is_scalar() {
        arrange(backend, words, All);
    } else if !T::IS_FLOAT && spread::suits(words) {
        spread::sort(words);
    } else {
        scalar::sort(words);
    }
    floats::finish_sort(data)
}

/// Sorts records by their keys. Equal keys end in the same order on every processor.
pub(crate) fn sort_records<R: Record>(records: &mut [R]) {
    if !records.is_sorted_by_key(Record::sort_key) {
        scalar::sort(records);
    }
}
