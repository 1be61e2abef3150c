//! Sorting, on whichever back end the processor has.

use super::backend::Backend;
use super::quicksort::Record;
use super::scalar;
use crate::elements::{Element, Integer, Result};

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
    match Backend::best() {
        #[cfg(vector_kernels)]
        Backend::Vector(unit) => super::vector::sort(unit, data),
        // As many buckets as leave the whole call within 512 bytes of a Cortex-M's stack.
        Backend::Scalar if size_of::<T>() == 8 => scalar::sort::<T, 136>(data),
        Backend::Scalar => scalar::sort::<T, 168>(data),
    }
}

/// [`sort`] with fewer buckets, for callers that have used some of a small stack.
pub(crate) fn sort_in_less_stack<T: Element>(data: &mut [T]) -> Result<()> {
    if cfg!(vector_kernels) { sort(data) } else { scalar::sort::<T, 96>(data) }
}

/// [`sort`] for `i16` and `u16`, in about a quarter fewer instructions on a processor without
/// vectors if `scratch` is longer than the data by [`SORT_SCRATCH_EXTRA`](crate::SORT_SCRATCH_EXTRA).
///
/// With less scratch, or outside 256 to 32,767 values, it sorts in place.
///
/// ```
/// let mut counts = [513u16, 900, 512];
/// midq::sort_with_scratch(&mut counts, &mut [0; 3 + midq::SORT_SCRATCH_EXTRA]);
/// assert_eq!(counts, [512, 513, 900]);
/// ```
pub fn sort_with_scratch<T: Integer<Key = u16>>(data: &mut [T], scratch: &mut [T]) {
    if !(Backend::best().is_scalar() && scalar::sort_by_bytes(data, scratch)) {
        // Only a NaN could make this fail.
        let _ = sort_in_less_stack(data);
    }
}

/// Sorts records by their keys. The order of equal keys differs between processors, so no answer
/// may rest on it.
pub(crate) fn sort_records<R: Record>(records: &mut [R]) {
    if !records.is_sorted_by_key(Record::sort_key) {
        scalar::sort_records(records);
    }
}
