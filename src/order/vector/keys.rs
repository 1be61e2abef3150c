//! One order for every element type: the kernels see signed integers, and flip some of their bits.

use bytemuck::TransparentWrapper;
use fearless_simd::{Select, Simd, SimdBase};

use super::lanes::xor;
use crate::elements::{Element, Word};
use crate::order::driver::Record;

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
        xor(
            simd,
            words,
            is_negative.select(V::splat(simd, self.0), V::splat(simd, self.0 & W::min_value())),
        )
    }
}

/// The key of a value.
#[inline(always)]
pub(super) fn key<T: Element>(value: T) -> T::Signed {
    Flips::of::<T>().apply(bytemuck::must_cast(value))
}

/// A value that the driver can put in order.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Ordered<T>(T);

// SAFETY: the wrapper is transparent, and adds no invariant.
#[allow(unsafe_code)]
unsafe impl<T> TransparentWrapper<T> for Ordered<T> {}

impl<T: Element> Record for Ordered<T> {
    type Key = T::Signed;

    #[inline(always)]
    fn sort_key(&self) -> T::Signed {
        key(self.0)
    }
}
