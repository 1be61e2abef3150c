//! Selection in place.

use super::backend::Backend;
use super::driver::arrange;
use super::floats::Negatives;
use super::scalar::{SELECT_LEAF, insertion_sort};
use super::sort::sort;
use crate::elements::{Element, Error, Result};

/// The most order statistics that are selected together. For more, sorting is as fast.
pub(crate) const MAX_SELECTED: usize = if cfg!(vector_kernels) { 64 } else { 16 };
/// The most values whose ties are worth a `tally` each, where the alternative is to sort.
pub(crate) const MAX_TALLIED: usize = if cfg!(vector_kernels) { 8 } else { 1 };

/// Data in which some order statistics have been found.
pub(crate) struct Selected<'a, T> {
    data: &'a [T],
    negatives: Negatives,
}

impl<'a, T: Element> Selected<'a, T> {
    /// Finds the order statistics at `indices`, which are in range and serve as scratch.
    #[inline]
    pub(crate) fn new(data: &'a mut [T], indices: &mut [usize]) -> Result<Self> {
        Self::on(Backend::best(), data, indices)
    }

    #[inline(always)]
    pub(super) fn on(backend: Backend, data: &'a mut [T], indices: &mut [usize]) -> Result<Self> {
        let negatives = Negatives::count(backend, data)?;
        let words = bytemuck::must_cast_slice_mut::<T, T::Word>(data);
        if backend.is_scalar() && words.len() <= SELECT_LEAF {
            insertion_sort(words);
        } else {
            indices.iter_mut().for_each(|index| *index = negatives.place(*index));
            arrange(backend, words, Some(indices));
        }
        Ok(Self { data, negatives })
    }

    /// The order statistic at one of the indices that were asked for.
    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> T {
        self.data.get(self.negatives.place(index)).copied().unwrap_or_default()
    }

    pub(crate) fn data(&self) -> &'a [T] {
        self.data
    }
}

pub(super) fn check_index(len: usize, index: usize) -> Result<()> {
    Error::Empty.unless(len > 0)?;
    Error::IndexOutOfRange.unless(index < len)
}

/// The value that would stand at `index` if `data` were sorted, in O(n) expected time and
/// O(n log n) at worst. The data is left in no particular order.
///
/// ```
/// assert_eq!(midq::select(&mut [30, 10, 40, 20], 1)?, 20);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn select<T: Element>(data: &mut [T], index: usize) -> Result<T> {
    check_index(data.len(), index)?;
    Ok(Selected::new(data, &mut [index])?.get(index))
}

/// Two order statistics whose indices are in range.
pub(crate) fn select_pair<T: Element>(data: &mut [T], indices: [usize; 2]) -> Result<[T; 2]> {
    let selected = Selected::new(data, &mut { indices })?;
    Ok(indices.map(|index| selected.get(index)))
}

/// [`select`] for several indices, in any order, sharing the work. On an error `out` is unchanged.
///
/// ```
/// let mut out = [0; 2];
/// midq::select_many(&mut [30, 10, 40, 20], &[3, 0], &mut out)?;
/// assert_eq!(out, [40, 10]);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn select_many<T: Element>(data: &mut [T], indices: &[usize], out: &mut [T]) -> Result<()> {
    Error::LengthMismatch.unless(indices.len() == out.len())?;
    check_index(data.len(), indices.iter().copied().max().unwrap_or(0))?;
    let selected = match [0; MAX_SELECTED].get_mut(..indices.len()) {
        Some(scratch) => {
            scratch.copy_from_slice(indices);
            Selected::new(data, scratch)?
        }
        None => {
            sort(data)?;
            Selected { data, negatives: Negatives::NONE }
        }
    };
    for (slot, &index) in out.iter_mut().zip(indices) {
        *slot = selected.get(index);
    }
    Ok(())
}
