//! Sorting.

use super::backend::Backend;
use super::driver::Record;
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
    sort_on::<T, true>(Backend::best(), data)
}

/// [`sort`] without the distribution pass, for callers that have used some of the stack already.
pub(super) fn sort_in_less_stack<T: Element>(data: &mut [T]) -> Result<()> {
    sort_on::<T, false>(Backend::best(), data)
}

#[inline(always)]
pub(super) fn sort_on<T: Element, const MAY_SPREAD: bool>(
    backend: Backend,
    data: &mut [T],
) -> Result<()> {
    match backend {
        #[cfg(vector_kernels)]
        Backend::Vector(unit) => super::vector::sort(unit, data),
        Backend::Scalar => sort_in_turn::<T, MAY_SPREAD>(data),
    }
}

#[cfg_attr(vector_kernels, inline(never))]
#[cfg_attr(not(vector_kernels), inline(always))]
fn sort_in_turn<T: Element, const MAY_SPREAD: bool>(data: &mut [T]) -> Result<()> {
    let words = bytemuck::must_cast_slice_mut::<T, T::Word>(data);
    if words.len() >= CHECKED_FROM && words.iter().is_sorted() {
        // Only negative floats can be out of place.
    } else if MAY_SPREAD && !T::IS_FLOAT && spread::suits(words) {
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
