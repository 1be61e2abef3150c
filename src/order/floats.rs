//! From the order of a float's bits to the order of its value. For integers all this is nothing.

use core::ops::BitOr;

use num_traits::{Bounded, PrimInt, WrappingAdd, Zero};

use super::backend::Backend;
use crate::elements::{Element, Error, Result};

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
        backend.vectorize(
            #[inline(always)]
            || count_signs(data),
        )
    }

    /// Where the value of this rank stands among the sorted words.
    #[inline(always)]
    pub(super) fn place(self, index: usize) -> usize {
        if index < self.0 { self.0 - 1 - index } else { index }
    }
}

#[inline(always)]
fn count_signs<T: Element>(data: &[T]) -> Result<Negatives> {
    let sign_shift = 8 * size_of::<T>() as u32 - 1;
    // Added to a NaN's bits, and to no others, this carries into the sign.
    let headroom = T::Word::max_value() - bytemuck::must_cast::<T, T::Word>(T::HIGHEST);
    let (mut negatives, mut flipped) = (0, T::Word::zero());
    // Counters as narrow as the words keep every vector lane busy.
    for chunk in bytemuck::must_cast_slice::<T, T::Word>(data).chunks(1 << 30) {
        let mut signs = T::Word::zero();
        for &word in chunk {
            signs = signs.wrapping_add(&word.unsigned_shr(sign_shift));
            flipped = flipped.bitor(word.wrapping_add(&headroom) ^ word);
        }
        negatives += num_traits::cast(signs).unwrap_or(0usize);
    }
    Error::Nan.unless(flipped >= T::Word::zero()).map(|()| Negatives(negatives))
}

/// Turns data sorted as words into sorted values. Any NaN is at the end of the values of its sign.
#[inline(always)]
pub(super) fn finish_sort<T: Element>(data: &mut [T]) -> Result<()> {
    if !T::IS_FLOAT {
        return Ok(());
    }
    let is_negative = |value: &T| bytemuck::must_cast::<T, T::Word>(*value) < T::Word::zero();
    if data.first().is_some_and(is_negative) {
        let negatives = data.partition_point(is_negative);
        data.get_mut(..negatives).unwrap_or_default().reverse();
    }
    let is_nan = |end: Option<&T>| end.is_some_and(|value| value.is_nan());
    Error::Nan.unless(!is_nan(data.first()) && !is_nan(data.last()))
}
