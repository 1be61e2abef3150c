//! Selection in place.

use super::backend::Backend;
use super::driver::arrange;
use super::floats::Negatives;
use super::insertion::insertion_sort;
use super::scalar::Scalar;
use super::single::{select_one, select_two};
use super::sort::sort_in_less_stack;
use crate::elements::{Element, Error, Result};

/// The most order statistics that are selected together. For more, sorting is as fast.
pub(crate) const MAX_SELECTED: usize = 16;

/// Whether selecting this many order statistics takes fewer instructions than sorting.
#[inline(always)]
pub(crate) fn is_worth_selecting(len: usize, count: usize) -> bool {
    count <= MAX_SELECTED && 16 * count <= len
}

/// Data in which some order statistics have been found.
pub(crate) struct Selected<'a, T> {
    data: &'a [T],
    negatives: Negatives,
}

impl<'a, T: Element> Selected<'a, T> {
    /// Finds the order statistics at `indices`, which are in range and serve as scratch.
    #[inline(always)]
    pub(crate) fn new(data: &'a mut [T], indices: &mut [usize]) -> Result<Self> {
        let negatives = Negatives::separate(data)?;
        indices.iter_mut().for_each(|index| *index = negatives.place(*index));
        insertion_sort(indices);
        let words = bytemuck::must_cast_slice_mut::<T, T::Word>(data);
        let count = indices.iter().take_while(|&&index| index < negatives.len()).count();
        let (early, late) = indices.split_at_mut_checked(count).unwrap_or_default();
        late.iter_mut().for_each(|index| *index -= negatives.len());
        if !early.is_empty() {
            arrange(Scalar, words.get_mut(..negatives.len()).unwrap_or_default(), &*early);
        }
        arrange(Scalar, words.get_mut(negatives.len()..).unwrap_or_default(), &*late);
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
    select_one(data, index)
}

/// Two order statistics whose indices are in range. The second is the first or the next.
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
    match backend {
        #[cfg(vector_kernels)]
        Backend::Vector(unit) => super::vector::select_pair(unit, data, indices),
        Backend::Scalar if indices[1] > indices[0] => select_two(data, indices[0]),
        Backend::Scalar => select_one(data, indices[0]).map(|value| [value; 2]),
    }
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
    let selected = if is_worth_selecting(data.len(), indices.len()) {
        select_copied(data, indices)?
    } else {
        sort_in_less_stack(data)?;
        Selected { data, negatives: Negatives::NONE }
    };
    for (slot, &index) in out.iter_mut().zip(indices) {
        *slot = selected.get(index);
    }
    Ok(())
}

/// Out of line, so that the copy of the indices is not on the stack during a sort.
#[inline(never)]
fn select_copied<'a, T: Element>(data: &'a mut [T], indices: &[usize]) -> Result<Selected<'a, T>> {
    let mut copy = [0; MAX_SELECTED];
    copy.iter_mut().zip(indices).for_each(|(slot, &index)| *slot = index);
    Selected::new(data, copy.get_mut(..indices.len()).unwrap_or_default())
}
