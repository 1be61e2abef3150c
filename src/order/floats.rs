//! From the order of a float's bits to the order of its value. For integers all this is nothing.

use num_traits::Zero;

use super::backend::Backend;
use super::codegen::unrolled;
use crate::elements::{Element, Error, Result, Word};

/// How many values have their sign bit set. In word order they come first, reversed.
#[derive(Clone, Copy)]
pub(super) struct Negatives(usize);

impl Negatives {
    pub(super) const NONE: Self = Self(0);

    /// Counts them in one pass, which also looks for NaN.
    #[inline(always)]
    pub(super) fn count<T: Element>(backend: Backend, data: &[T]) -> Result<Self> {
        if !T::IS_FLOAT {
            return Ok(Self::NONE);
        }
        let negatives = if backend.is_scalar() {
            count_in_turn(data)
        } else {
            backend.vectorize(
                #[inline(always)]
                || {
                    count_in_lanes::<T::Word>(
                        bytemuck::must_cast_slice(data),
                        bytemuck::must_cast(T::HIGHEST),
                    )
                },
            )
        };
        negatives.map(Self).ok_or(Error::Nan)
    }

    /// Where the value of this rank stands among the sorted words.
    #[inline(always)]
    pub(super) fn place(self, index: usize) -> usize {
        if index < self.0 { self.0 - 1 - index } else { index }
    }
}

/// Without a branch, so that it vectorises.
#[inline(always)]
fn count_in_lanes<W: Word>(words: &[W], infinity: W) -> Option<usize> {
    let (mut negatives, mut margins) = (0, W::zero());
    // Counters as narrow as the words keep every vector lane busy.
    for chunk in words.chunks(1 << 30) {
        let mut signs = W::zero();
        for &word in chunk {
            // Only a NaN is larger in size than infinity, and has a negative margin.
            let margin = infinity.wrapping_sub(&(word & W::max_value()));
            (signs, margins) =
                (signs + word.unsigned_shr(8 * size_of::<W>() as u32 - 1), margins | margin);
        }
        negatives += signs.to_usize().unwrap_or(0);
    }
    (margins >= W::zero()).then_some(negatives)
}

#[inline(always)]
fn count_in_turn<T: Element>(data: &[T]) -> Option<usize> {
    let mut negatives = 0;
    unrolled(data, |&value| {
        negatives += usize::from(bytemuck::must_cast::<T, T::Word>(value) < T::Word::zero());
        !value.is_nan()
    })
    .then_some(negatives)
}

/// Turns data sorted as words into sorted values.
#[inline(always)]
pub(super) fn finish_sort<T: Element>(data: &mut [T]) -> Result<()> {
    if !T::IS_FLOAT {
        return Ok(());
    }
    let is_negative = |value: &T| bytemuck::must_cast::<T, T::Word>(*value) < T::Word::zero();
    if data.first().is_some_and(is_negative) {
        let negatives = if data.len() < 16 {
            data.iter().take_while(|value| is_negative(value)).count()
        } else {
            data.partition_point(is_negative)
        };
        data.get_mut(..negatives).unwrap_or_default().reverse();
    }
    check_ends(data)
}

/// Looks for NaN in data that is sorted, with NaNs beyond the infinities.
#[inline(always)]
pub(super) fn check_ends<T: Element>(data: &[T]) -> Result<()> {
    let is_nan = |end: Option<&T>| end.is_some_and(|value| value.is_nan());
    Error::Nan.unless(!is_nan(data.first()) && !is_nan(data.last()))
}
