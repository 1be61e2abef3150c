//! From the order of a float's bits to the order of its value. For integers all this is nothing.

use core::ops::Range;
use core::ptr::NonNull;

use num_traits::{Bounded, ToPrimitive, Zero};

use super::backend::Backend;
use super::codegen::{distinct, opaque, pinned, unrolled};
use crate::elements::target::clamped;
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

    /// Moves them to the front in one pass, which also looks for NaN.
    #[inline(always)]
    pub(super) fn separate<T: Element>(data: &mut [T]) -> Result<Self> {
        if !T::IS_FLOAT {
            return Ok(Self::NONE);
        }
        let start = data.as_ptr().addr();
        let end = partition_by_sign::<T>(bytemuck::must_cast_slice_mut(data)).ok_or(Error::Nan)?;
        Ok(Self((end.addr().get() - start) / size_of::<T>()))
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        self.0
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
    for chunk in words.chunks(clamped(1 << 30)) {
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

/// Returns where the negative values end, or `None` for a NaN. One comparison shows that a value is
/// both on its side and not NaN: an unsigned one on the right, and a signed one on the left.
#[inline(never)]
#[allow(unsafe_code)]
fn partition_by_sign<T: Element>(words: &mut [T::Word]) -> Option<NonNull<T::Word>> {
    let Range { start: mut low, end: mut high } = words.as_mut_ptr_range();
    let Some(&held) = words.first() else { return NonNull::new(low) };
    let mut highest = bytemuck::must_cast::<T, T::Word>(T::HIGHEST);
    if size_of::<T>() == 4 {
        highest = T::Word::truncate(opaque(highest.to_i32().unwrap_or_default()) as u64);
    }
    let lowest = highest | T::Word::min_value();
    let unsigned = bytemuck::must_cast::<T::Word, T::Key>;
    let is_negative = |word| word <= lowest;
    let is_positive = |word| unsigned(word) <= unsigned(highest);
    // SAFETY: holding the first value leaves a hole, which moves from side to side. Each scan runs
    // towards it, and is stopped by the infinity of the other sign that has been put there.
    unsafe {
        let hole = loop {
            *low = lowest;
            let word = loop {
                high = high.sub(1);
                let word = *high;
                high = pinned(high);
                if !is_positive(word) {
                    break word;
                }
            };
            if high == low {
                break low;
            } else if !is_negative(word) {
                *low = held;
                return None;
            }
            (*low, *high) = (word, highest);
            let word = loop {
                low = low.add(1);
                let word = *low;
                low = pinned(low);
                if !is_negative(word) {
                    break word;
                }
            };
            if high == low {
                break low;
            } else if !is_positive(word) {
                *high = held;
                return None;
            }
            *high = word;
        };
        *hole = held;
        if is_positive(held) {
            Some(NonNull::new_unchecked(hole))
        } else {
            distinct::<0>();
            is_negative(held).then(|| NonNull::new_unchecked(hole.add(1)))
        }
    }
}

/// Looks for NaN in data that is sorted, with NaNs beyond the infinities.
#[inline(always)]
pub(super) fn check_ends<T: Element>(data: &[T]) -> Result<()> {
    let is_nan = |end: Option<&T>| end.is_some_and(|value| value.is_nan());
    Error::Nan.unless(!is_nan(data.first()) && !is_nan(data.last()))
}

/// An integer that orders as the value does, with −0 below +0 and NaNs beyond the infinities. The same
/// turns its bits back.
#[inline(always)]
pub(super) fn total_key<T: Element>(value: T) -> T::Word {
    let word: T::Word = bytemuck::must_cast(value);
    if T::IS_FLOAT && word < T::Word::zero() { word ^ T::Word::max_value() } else { word }
}
