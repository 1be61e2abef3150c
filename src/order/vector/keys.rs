//! One order for every element type: the kernels see signed integers, and flip some of their bits.

use bytemuck::TransparentWrapper;
use fearless_simd::{Select, Simd, SimdBase};

use super::lanes::xor;
use crate::elements::{Element, Word};
use crate::order::quicksort::Record;

/// What turns a value's bits into a signed key, with −0 below +0 and NaNs beyond the infinities.
/// The same turns the key back. It is data rather than a type, so that types share their code.
///
/// The word holds the bits to flip in a negative word. In any other, only its sign bit counts.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Flips<W>(W);

impl<W: Word> Flips<W> {
    #[inline(always)]
    pub(super) fn of<T: Element<Signed = W>>() -> Self {
        Self(if T::IS_FLOAT {
            W::max_value()
        } else {
            bytemuck::must_cast::<T, W>(T::LOWEST) ^ W::min_value()
        })
    }

    /// The same, where generic code has found that the words are of type `Same`.
    #[inline(always)]
    pub(super) fn cast<Same: Word>(self) -> Flips<Same> {
        Flips(bytemuck::cast(self.0))
    }

    #[inline(always)]
    pub(super) fn apply(self, word: W) -> W {
        word ^ (self.0 & (word >> (8 * size_of::<W>() - 1) | W::min_value()))
    }

    #[inline(always)]
    pub(super) fn apply_to_lanes<S: Simd, V: SimdBase<S, Element = W>>(
        self,
        simd: S,
        words: V,
    ) -> V {
        let is_negative = words.simd_lt(V::splat(simd, W::zero()));
        let (sign, rest) = (self.0 & W::min_value(), self.0 & W::max_value());
        let signed = xor(simd, words, V::splat(simd, sign));
        is_negative.select(xor(simd, signed, V::splat(simd, rest)), signed)
    }
}

/// The key of a value.
#[inline(always)]
pub(super) fn key<T: Element>(value: T) -> T::Signed {
    Flips::of::<T>().apply(bytemuck::must_cast(value))
}

/// A value that quicksort can put in order.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Ordered<T>(T);

// SAFETY: the wrapper is transparent, and adds no invariant.
#[allow(unsafe_code)]
unsafe impl<T> TransparentWrapper<T> for Ordered<T> {}

// SAFETY: the key is a function of the value's bits.
#[allow(unsafe_code)]
unsafe impl<T: Element> Record for Ordered<T> {
    type Key = T::Signed;

    #[inline(always)]
    fn sort_key(&self) -> T::Signed {
        key(self.0)
    }
}
