//! Selection in place without vectors.
#![allow(unsafe_code)]

use super::insertion::insertion_sort;
use super::kernel::{self, Scalar};
use super::registers::Held;
use crate::elements::{Element, Error, Result, Word};
use crate::order::codegen::distinct;
use crate::order::floats::{Negatives, total_key};
use crate::order::quicksort::arrange;

/// The words of one sign, and the place among them of the order statistic at `index`.
///
/// # Safety
///
/// Neither `negatives` nor `index` is past the end.
#[inline(always)]
unsafe fn side<W>(words: &mut [W], negatives: usize, index: usize) -> (&mut [W], usize) {
    debug_assert!(negatives <= words.len() && index < words.len());
    // SAFETY: the caller vouches for `negatives`.
    let (reversed, rest) = unsafe { words.split_at_mut_unchecked(negatives) };
    if index < negatives {
        distinct::<0>();
        (reversed, negatives - 1 - index)
    } else {
        (rest, index - negatives)
    }
}

/// The order statistic at `index`.
#[inline(always)]
pub(in crate::order) fn select_one<T: Element>(data: &mut [T], index: usize) -> Result<T> {
    Error::IndexOutOfRange.unless(index < data.len())?;
    let negatives = Negatives::separate(data)?.len();
    // SAFETY: the index is in range, and so its place is on its side.
    unsafe {
        let (side, place) =
            side(bytemuck::must_cast_slice_mut::<T, T::Word>(data), negatives, index);
        kernel::select(side, place);
        Ok(bytemuck::must_cast(*side.get_unchecked(place)))
    }
}

/// The usual filter for spikes, in half the instructions of sorting.
#[inline(never)]
pub(in crate::order) fn median_of_five<T: Element>(values: &[T; 5]) -> Result<T> {
    let key = |index: usize| Held::new(total_key(values[index]));
    let ordered = |a, b| if a < b { (a, b) } else { (b, a) };
    let ((a, b), (c, d)) = (ordered(key(0), key(1)), ordered(key(2), key(3)));
    // Neither the least nor the greatest of four can be the median.
    let ((least, lower), (upper, greatest)) = (ordered(a, c), ordered(b, d));
    let is_number =
        least >= Held::new(total_key(T::LOWEST)) && greatest <= Held::new(total_key(T::HIGHEST));
    Error::Nan.unless(!T::IS_FLOAT || (is_number && !values[4].is_nan()))?;
    let (lower, upper) = ordered(lower, upper);
    let middle = ordered(ordered(lower, key(4)).1, upper).0;
    Ok(bytemuck::must_cast(total_key::<T>(bytemuck::must_cast(middle.get()))))
}

/// The order statistics at `index` and after it.
#[inline(always)]
pub(in crate::order) fn select_two<T: Element>(data: &mut [T], index: usize) -> Result<[T; 2]> {
    /// For floats and wide words the code is too long to repeat in each caller.
    #[inline(never)]
    fn out_of_line<T: Element>(data: &mut [T], index: usize) -> Result<[T::Word; 2]> {
        two_words(data, index)
    }
    let [lower, upper] = if T::IS_FLOAT || size_of::<T>() == 8 {
        out_of_line(data, index)
    } else {
        two_words(data, index)
    }?;
    Ok([bytemuck::must_cast(lower), bytemuck::must_cast(upper)])
}

#[inline(always)]
fn two_words<T: Element>(data: &mut [T], index: usize) -> Result<[T::Word; 2]> {
    Error::IndexOutOfRange.unless(index < data.len().saturating_sub(1))?;
    let negatives = Negatives::separate(data)?.len();
    let words = bytemuck::must_cast_slice_mut::<T, T::Word>(data);
    let is_reversed = index + 1 < negatives;
    // SAFETY: both indices are in range, and so each place is.
    unsafe {
        let (side, place) = side(words, negatives, index + usize::from(is_reversed));
        let settled = kernel::select(side, place);
        debug_assert!(place < settled && settled <= side.len());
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
fn least<W: Word>(words: &[W]) -> W {
    debug_assert!(!words.is_empty());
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

/// Puts the order statistics at `indices`, which serve as scratch, where the result places them.
#[inline(always)]
pub(in crate::order) fn select_several<T: Element>(
    data: &mut [T],
    indices: &mut [usize],
) -> Result<Negatives> {
    let negatives = Negatives::separate(data)?;
    indices.iter_mut().for_each(|index| *index = negatives.place(*index));
    insertion_sort(indices);
    let words = bytemuck::must_cast_slice_mut::<T, T::Word>(data);
    let count = indices.iter().take_while(|&&index| index < negatives.len()).count();
    let (early, late) = indices.split_at_mut_checked(count).ok_or(Error::IndexOutOfRange)?;
    let (reversed, rest) =
        words.split_at_mut_checked(negatives.len()).ok_or(Error::IndexOutOfRange)?;
    late.iter_mut().for_each(|index| *index -= negatives.len());
    if !early.is_empty() {
        arrange(Scalar, reversed, &*early);
    }
    arrange(Scalar, rest, &*late);
    Ok(negatives)
}
