//! One order statistic, or two neighbours, without vectors.
#![allow(unsafe_code)]

use super::codegen::distinct;
use super::floats::Negatives;
use super::held::Held;
use super::scalar;
use crate::elements::{Element, Error, Result, Word};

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

/// The order statistic at `index`.
#[inline(always)]
pub(super) fn select_one<T: Element>(data: &mut [T], index: usize) -> Result<T> {
    Error::IndexOutOfRange.unless(index < data.len())?;
    let negatives = Negatives::separate(data)?.len();
    // SAFETY: the index is in range, and so its place is on its side.
    unsafe {
        let (side, place) =
            side(bytemuck::must_cast_slice_mut::<T, T::Word>(data), negatives, index);
        scalar::select(side, place);
        Ok(bytemuck::must_cast(*side.get_unchecked(place)))
    }
}

/// The order statistics at `index` and after it.
#[inline(always)]
pub(super) fn select_two<T: Element>(data: &mut [T], index: usize) -> Result<[T; 2]> {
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
