//! Selection in place.

use core::ops::Range;

use super::backend::Backend;
use super::driver::{arrange, narrow};
use super::floats::Negatives;
use super::insertion::insertion_sort;
use super::scalar::{SORTED_TO_SELECT, Scalar};
use super::sort::sort_in_less_stack;
use crate::elements::{Element, Error, Result, Word};

/// The most order statistics that are selected together. For more, sorting is as fast.
pub(crate) const MAX_SELECTED: usize = 16;

/// Data in which some order statistics have been found.
pub(crate) struct Selected<'a, T> {
    data: &'a [T],
    negatives: Negatives,
}

impl<'a, T: Element> Selected<'a, T> {
    /// Finds the order statistics at `indices`, which are in range and serve as scratch.
    pub(crate) fn new(data: &'a mut [T], indices: &mut [usize]) -> Result<Self> {
        let negatives = Negatives::count(Backend::Scalar, data)?;
        indices.iter_mut().for_each(|index| *index = negatives.place(*index));
        insertion_sort(indices);
        arrange(Scalar, bytemuck::must_cast_slice_mut::<T, T::Word>(data), &*indices);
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

#[inline(always)]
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
#[inline(always)]
pub fn select<T: Element>(data: &mut [T], index: usize) -> Result<T> {
    check_index(data.len(), index)?;
    #[cfg(vector_kernels)]
    if let Backend::Vector(unit) = Backend::best() {
        return super::vector::select_pair(unit, data, [index; 2]).map(|[value, _]| value);
    }
    let place = Negatives::count(Backend::Scalar, data)?.place(index);
    settle(bytemuck::must_cast_slice_mut::<T, T::Word>(data), place);
    data.get(place).copied().ok_or(Error::IndexOutOfRange)
}

/// `narrow`, with a short cut for the shortest data.
#[inline(always)]
fn settle<W: Word>(words: &mut [W], index: usize) -> Range<usize> {
    if words.len() <= SORTED_TO_SELECT {
        insertion_sort(words);
        return words.len()..words.len();
    }
    narrow(Scalar, words, index)
}

/// Two order statistics whose indices are in range.
#[inline(always)]
pub(crate) fn select_pair<T: Element>(data: &mut [T], indices: [usize; 2]) -> Result<[T; 2]> {
    select_pair_on(Backend::best(), data, indices)
}

#[inline(always)]
pub(super) fn select_pair_on<T: Element>(
    backend: Backend,
    data: &mut [T],
    indices: [usize; 2],
) -> Result<[T; 2]> {
    #[cfg(vector_kernels)]
    if let Backend::Vector(unit) = backend {
        return super::vector::select_pair(unit, data, indices);
    }
    let negatives = Negatives::count(backend, data)?;
    let (first, second) = (negatives.place(indices[0]), negatives.place(indices[1]));
    let words = bytemuck::must_cast_slice_mut::<T, T::Word>(data);
    let (Range { start, end }, late) = (settle(words, first.min(second)), first.max(second));
    if late >= start {
        let end = if late < end { end } else { words.len() };
        if let Some(rest) = words.get_mut(start..end) {
            narrow(Scalar, rest, late - start);
        }
    }
    data.get(first).zip(data.get(second)).map(|(&a, &b)| [a, b]).ok_or(Error::IndexOutOfRange)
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
    #[cfg(vector_kernels)]
    if let Backend::Vector(unit) = Backend::best() {
        let selection = super::Selection::in_place(unit, data, indices.iter().copied(), false)?;
        out.iter_mut().zip(indices).for_each(|(slot, &index)| *slot = selection.get(index));
        return Ok(());
    }
    let selected = match [0; MAX_SELECTED].get_mut(..indices.len()) {
        Some(scratch) => {
            scratch.copy_from_slice(indices);
            Selected::new(data, scratch)?
        }
        None => {
            sort_in_less_stack(data)?;
            Selected { data, negatives: Negatives::NONE }
        }
    };
    for (slot, &index) in out.iter_mut().zip(indices) {
        *slot = selected.get(index);
    }
    Ok(())
}
