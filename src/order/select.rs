//! Selection, on whichever back end the processor has.

use super::backend::Backend;
use super::floats::Negatives;
use super::sort::sort_in_less_stack;
use super::store::Store;
use super::ties::{Neighbours, neighbours};
#[cfg(vector_kernels)]
use super::vector;
use super::{bracket, scalar};
use crate::elements::{Element, Error, Result};

/// The least scratch, in elements, that a read-only call accepts for data longer than this.
pub const MIN_SCRATCH: usize = 32;
/// The most order statistics that are selected together. For more, sorting is about as fast.
pub(crate) const MAX_SELECTED: usize = if cfg!(vector_kernels) { 256 } else { 16 };

/// The data of a selection.
pub(crate) enum Source<'a, T> {
    /// It may be reordered.
    InPlace(&'a mut [T]),
    /// It is left as it is. The second slice is scratch, which has passed [`check_scratch`].
    ReadOnly(&'a [T], &'a mut [T]),
}

impl<T> Source<'_, T> {
    #[inline(always)]
    pub(crate) fn data(&self) -> &[T] {
        match self {
            Self::InPlace(data) => data,
            Self::ReadOnly(data, _) => data,
        }
    }
}

#[inline(always)]
pub(crate) fn check_scratch(len: usize, scratch_len: usize) -> Result<()> {
    Error::BufferTooSmall.unless(scratch_len >= MIN_SCRATCH.min(len))
}

#[inline(always)]
fn check_index(len: usize, index: usize) -> Result<()> {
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
    select_pair(&mut Source::InPlace(data), [index; 2]).map(|[value, _]| value)
}

/// [`select`], leaving `data` as it is.
///
/// Any `scratch` of at least [`MIN_SCRATCH`] elements, or the data's length, gives the exact
/// answer. With `4 × n^(2/3)` elements that usually takes one pass over the data; with fewer it
/// takes a number of passes that grows as log n.
///
/// ```
/// let mut scratch = [0; 4];
/// assert_eq!(midq::select_read_only(&[30, 10, 40, 20], 1, &mut scratch)?, 20);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn select_read_only<T: Element>(data: &[T], index: usize, scratch: &mut [T]) -> Result<T> {
    check_index(data.len(), index)?;
    check_scratch(data.len(), scratch.len())?;
    select_pair(&mut Source::ReadOnly(data, scratch), [index; 2]).map(|[value, _]| value)
}

/// Two order statistics whose indices are in range. The second is the first or the next.
#[inline(always)]
pub(crate) fn select_pair<T: Element>(
    source: &mut Source<'_, T>,
    indices @ [first, second]: [usize; 2],
) -> Result<[T; 2]> {
    debug_assert!(second < source.data().len() && (first..=first + 1).contains(&second));
    match (Backend::best(), source) {
        #[cfg(vector_kernels)]
        (Backend::Vector(unit), source) => vector::select_pair(unit, source, indices),
        (Backend::Scalar, Source::InPlace(data)) if second > first => {
            scalar::select_two(data, first)
        }
        (Backend::Scalar, Source::InPlace(data)) => {
            scalar::select_one(data, first).map(|value| [value; 2])
        }
        (Backend::Scalar, Source::ReadOnly(data, scratch)) => {
            if let Some(pair) = scalar::select_by_bytes(data, indices, scratch) {
                return Ok(pair);
            }
            bracket::select_by_words(Backend::Scalar, Store::beside(data, scratch), indices)
        }
    }
}

/// The middle value twice, or the middle two.
#[inline(always)]
pub(crate) fn select_middle<T: Element>(data: &mut [T]) -> Result<[T; 2]> {
    let half = data.len() / 2;
    if data.len().is_multiple_of(2) {
        let lower = half.checked_sub(1).ok_or(Error::Empty)?;
        return select_pair(&mut Source::InPlace(data), [lower, half]);
    }
    match <&[T; 5]>::try_from(&*data) {
        // Five wider values would not fit a small core's registers.
        Ok(five) if !cfg!(vector_kernels) && size_of::<T>() <= 4 => scalar::median_of_five(five),
        _ => select(data, half),
    }
    .map(|value| [value; 2])
}

/// The order statistic at an index that is in range, with its ties and those of its neighbours.
#[inline(always)]
pub(crate) fn select_with_ties<T: Element>(
    source: &mut Source<'_, T>,
    index: usize,
) -> Result<Neighbours<T>> {
    #[cfg(vector_kernels)]
    if let Backend::Vector(unit) = Backend::best() {
        return vector::select_with_ties(unit, source, index);
    }
    let [value, _] = select_pair(source, [index; 2])?;
    Ok(neighbours(source.data(), value))
}

/// The cheapest way to several quantiles.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Plan {
    /// By [`select_pair`] or [`select_with_ties`].
    #[cfg_attr(not(vector_kernels), allow(dead_code))]
    OneByOne,
    /// By [`Selected`].
    Together,
    Sort,
}

impl Plan {
    /// For this many pairs of neighbouring ranks, or single ranks `with_ties`.
    #[inline(always)]
    pub(crate) fn of<T: Element>(data: &[T], pairs: usize, with_ties: bool) -> Self {
        match Backend::best() {
            _ if pairs > MAX_SELECTED / 2 => Self::Sort,
            #[cfg(vector_kernels)]
            Backend::Vector(_) => vector::plan(data, pairs, with_ties),
            // Ties cost another pass for each rank, so sorting wins sooner.
            Backend::Scalar if data.len() < 32 * pairs || (with_ties && pairs > 2) => Self::Sort,
            Backend::Scalar => Self::Together,
        }
    }
}

/// A copy of read-only data in its scratch, if that fits and repays itself in work that the ranks
/// share. Without vectors there is none, so that firmware links no sort for a read-only call.
#[inline(always)]
pub(crate) fn copy_to_share<'a, T: Element>(
    data: &[T],
    scratch: &'a mut [T],
    plan: Plan,
) -> Option<&'a mut [T]> {
    let is_shared = !Backend::best().is_scalar() && plan != Plan::OneByOne;
    let copy = scratch.get_mut(..data.len()).filter(|_| is_shared)?;
    copy.copy_from_slice(data);
    Some(copy)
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
        debug_assert!(indices.iter().all(|&index| index < data.len()));
        let negatives = match Backend::best() {
            #[cfg(vector_kernels)]
            Backend::Vector(unit) => {
                super::sort_records(indices);
                vector::select_several(unit, data, indices).map(|()| Negatives::NONE)
            }
            Backend::Scalar => scalar::select_several(data, indices),
        }?;
        Ok(Self { data, negatives })
    }

    /// The order statistic at one of the indices that were asked for.
    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Result<T> {
        debug_assert!(index < self.data.len());
        self.data.get(self.negatives.place(index)).copied().ok_or(Error::IndexOutOfRange)
    }

    pub(crate) fn data(&self) -> &'a [T] {
        self.data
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
    let mut answers = out.iter_mut().zip(indices);
    // An index costs a scalar kernel half what a pair does, and a vector kernel as much.
    let pairs = if cfg!(vector_kernels) { indices.len() } else { indices.len().div_ceil(2) };
    let selected = match Plan::of(data, pairs, false) {
        Plan::OneByOne => {
            return answers.try_for_each(|(slot, &index)| select(data, index).map(|it| *slot = it));
        }
        Plan::Together => select_copied(data, indices)?,
        Plan::Sort => {
            sort_in_less_stack(data)?;
            Selected { data, negatives: Negatives::NONE }
        }
    };
    answers.try_for_each(|(slot, &index)| selected.get(index).map(|value| *slot = value))
}

/// Out of line, so that the copy of the indices is not on the stack during a sort.
#[inline(never)]
fn select_copied<'a, T: Element>(data: &'a mut [T], indices: &[usize]) -> Result<Selected<'a, T>> {
    let mut copy = [0; MAX_SELECTED];
    copy.iter_mut().zip(indices).for_each(|(slot, &index)| *slot = index);
    Selected::new(data, copy.get_mut(..indices.len()).ok_or(Error::BufferTooSmall)?)
}
