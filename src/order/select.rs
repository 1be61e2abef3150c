//! Selection in place.
#![allow(unsafe_code)]

use core::ops::Range;

use super::backend::Backend;
use super::codegen::distinct;
use super::driver::{arrange, narrow};
use super::floats::Negatives;
use super::held::Held;
use super::insertion::insertion_sort;
use super::scalar;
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
    select_one(data, index)
}

/// The words of one sign, and the place among them of the order statistic at `index`.
///
/// # Safety
///
/// Neither `negatives` nor `index` is past the end.
#[inline(always)]
unsafe fn side<W>(words: &mut [W], negatives: usize, index: usize) -> (&mut [W], usize) {
    // SAFETY: the caller vouches for `negatives`.
    let (reversed, rest) = unsafe { words.split_at_mut_unchecked(negatives) };
    if index < negatives {
        distinct::<0>();
        (reversed, negatives - 1 - index)
    } else {
        (rest, index - negatives)
    }
}

/// The order statistic at an index that is in range.
#[inline(always)]
fn select_one<T: Element>(data: &mut [T], index: usize) -> Result<T> {
    let negatives = Negatives::separate(data)?.len();
    // SAFETY: the index is in range, and so its place is on its side.
    unsafe {
        let (side, place) = side(bytemuck::must_cast_slice_mut::<T, T::Word>(data), negatives, index);
        scalar::select(side, place);
        Ok(bytemuck::must_cast(*side.get_unchecked(place)))
    }
}

/// The order statistics at `index` and after it, both in range.
#[inline(always)]
fn select_two_inline<T: Element>(data: &mut [T], index: usize) -> Result<[T::Word; 2]> {
    let negatives = Negatives::separate(data)?.len();
    let words = bytemuck::must_cast_slice_mut::<T, T::Word>(data);
    let is_reversed = index + 1 < negatives;
    // SAFETY: both indices are in range, and so each place is.
    unsafe {
        let (side, place) = side(words, negatives, index + usize::from(is_reversed));
        let settled = scalar::select(side, place);
        let first = *side.get_unchecked(place);
        let second = if index + 1 == negatives {
            least(words.get_unchecked(negatives..))
        } else if place + 1 < settled {
            *side.get_unchecked(place + 1)
        } else {
            least(side.get_unchecked(settled..))
        };
        Ok(if is_reversed { [second, first] } else { [first, second] })
    }
}

#[inline(never)]
fn select_two<T: Element>(data: &mut [T], index: usize) -> Result<[T::Word; 2]> { select_two_inline(data, index) }

#[inline(never)]
fn least<W: Word>(words: &[W]) -> W {
    let mut least = Held::new(W::max_value());
    for &word in words {
        let word = Held::new(word);
        if word < least {
            least = word;
            distinct::<0>();
        }
    }
    least.get()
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
    if indices[1] > indices[0] {
        let [a, b] = if T::IS_FLOAT { select_two(data, indices[0]) } else { select_two_inline(data, indices[0]) }?;
        Ok([bytemuck::must_cast(a), bytemuck::must_cast(b)])
    } else {
        select_one(data, indices[0]).map(|value| [value; 2])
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
