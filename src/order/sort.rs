//! Sorting.

use num_traits::Zero;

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
    if data.len() >= CHECKED_FROM && !backend.is_scalar() && settle_monotone(backend, data) {
        return floats::check_ends(data);
    }
    let words = bytemuck::must_cast_slice_mut::<T, T::Word>(data);
    if !backend.is_scalar() {
        arrange(backend, words, All);
    } else if words.len() >= CHECKED_FROM && words.iter().is_sorted() {
        // Only negative floats can be out of place.
    } else if MAY_SPREAD && !T::IS_FLOAT && spread::suits(words) {
        spread::sort(words);
    } else {
        scalar::sort(words);
    }
    floats::finish_sort(data)
}

/// Sorts `data` if it is ascending or descending already, and says whether it was.
fn settle_monotone<T: Element>(backend: Backend, data: &mut [T]) -> bool {
    const STRETCH: usize = 32;
    let key = floats::total_key::<T>;
    let is_descending = data.first().copied().map(key) > data.last().copied().map(key);
    let flip = if is_descending { !T::Word::zero() } else { T::Word::zero() };
    backend.vectorize(
        #[inline(always)]
        || {
            let mut stretches =
                data.chunks(STRETCH).zip(data.get(1..).unwrap_or_default().chunks(STRETCH));
            let is_monotone = stretches.all(|(earlier, later)| {
                earlier
                    .iter()
                    .zip(later)
                    .fold(true, |all, (&a, &b)| all & (key(a) ^ flip <= key(b) ^ flip))
            });
            if is_monotone && is_descending {
                data.reverse();
            }
            is_monotone
        },
    )
}

/// Sorts records by their keys. Equal keys end in the same order on every processor.
pub(crate) fn sort_records<R: Record>(records: &mut [R]) {
    if !records.is_sorted_by_key(Record::sort_key) {
        scalar::sort(records);
    }
}
