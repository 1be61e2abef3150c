//! Selection in place.

use core::ops::Range;

use super::backend::Backend;
use super::driver::{arrange, narrow};
use super::floats::Negatives;
use super::insertion::insertion_sort;
use super::scalar::SORTED_TO_SELECT;
use super::sort::sort_in_less_stack;
use crate::elements::{Element, Error, Result, Word};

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
    #[inline(always)]
    pub(crate) fn new(data: &'a mut [T], indices: &mut [usize]) -> Result<Self> {
        Self::on(Backend::best(), data, indices)
    }

    pub(super) fn on(backend: Backend, data: &'a mut [T], indices: &mut [usize]) -> Result<Self> {
        let negatives = Negatives::count(backend, data)?;
        indices.iter_mut().for_each(|index| *index = negatives.place(*index));
        insertion_sort(indices);
        arrange(backend, bytemuck::must_cast_slice_mut::<T, T::Word>(data), &*indices);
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
    let backend = Backend::best();
    let place = Negatives::count(backend, data)?.place(index);
    settle(backend, bytemuck::must_cast_slice_mut::<T, T::Word>(data), place);
    data.get(place).copied().ok_or(Error::IndexOutOfRange)
}

/// `narrow`, with a short cut for the shortest data.
#[inline(always)]
fn settle<W: Word>(backend: Backend, words: &mut [W], index: usize) -> Range<usize> {
    if backend.is_scalar() && words.len() <= SORTED_TO_SELECT {
        insertion_sort(words);
        return words.len()..words.len();
    }
    narrow(backend, words, index)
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
    let negatives = Negatives::count(backend, data)?;
    let (first, second) = (negatives.place(indices[0]), negatives.place(indices[1]));
    let words = bytemuck::must_cast_slice_mut::<T, T::Word>(data);
    let (Range { start, end }, late) =
        (settle(backend, words, first.min(second)), first.max(second));
    if late >= start {
        let end = if late < end { end } else { words.len() };
        if let Some(rest) = words.get_mut(start..end) {
            narrow(backend, rest, late - start);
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
