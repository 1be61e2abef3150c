//! Single passes over unsorted data, written so that the compiler vectorises them.

use num_traits::{WrappingSub, Zero};

use super::backend::Backend;
use super::floats::Negatives;
use crate::elements::{Element, Error, Result, Word};

/// Counts within a chunk fit the narrowest key, so a counter can share its element's lane width.
pub(super) const CHUNK: usize = 1 << 15;

#[inline]
pub(crate) fn check_no_nan<T: Element>(data: &[T]) -> Result<()> {
    match data {
        [value] => Error::Nan.unless(!value.is_nan()),
        _ => Negatives::count(Backend::best(), data).map(|_| ()),
    }
}

pub(crate) fn check_sorted<T: Element>(data: &[T]) -> Result<()> {
    check_no_nan(data)?;
    let pairs = data.iter().zip(data.get(1..).unwrap_or_default());
    Error::NotSorted.unless(Backend::best().vectorize(
        #[inline(always)]
        || pairs.fold(true, |is_sorted, (a, b)| is_sorted & (a.key() <= b.key())),
    ))
}

/// Moves the NaNs to the end, keeping the other values in order. Returns those values and the
/// number of NaNs.
///
/// ```
/// let mut readings = [7.0, f32::NAN, 1.0, 4.0];
/// let (kept, dropped) = midq::drop_nan(&mut readings);
/// assert_eq!((midq::median(kept)?, dropped), (4.0, 1));
/// # Ok::<(), midq::Error>(())
/// ```
pub fn drop_nan<T: Element>(data: &mut [T]) -> (&mut [T], usize) {
    if check_no_nan(data).is_ok() {
        return (data, 0);
    }
    let mut kept = 0;
    for index in 0..data.len() {
        if kept <= index && !data[index].is_nan() {
            data.swap(kept, index);
            kept += 1;
        }
    }
    let dropped = data.len() - kept;
    (data.get_mut(..kept).unwrap_or_default(), dropped)
}

/// How many values have keys from `first` through `last`.
pub(crate) fn count_within<T: Element>(data: &[T], first: T::Key, last: T::Key) -> usize {
    let width = last.wrapping_sub(&first);
    Backend::best().vectorize(
        #[inline(always)]
        || {
            let mut total = 0;
            for chunk in data.chunks(CHUNK) {
                let mut count = T::Key::zero();
                for value in chunk {
                    count = add_if(count, value.key().wrapping_sub(&first) <= width);
                }
                total += count.into() as usize;
            }
            total
        },
    )
}

#[inline(always)]
pub(super) fn add_if<W: Word>(count: W, condition: bool) -> W {
    count.wrapping_add(&W::truncate(condition.into()))
}
