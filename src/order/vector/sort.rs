//! Sorting with vectors.

use bytemuck::TransparentWrapper;
use num_traits::Zero;

use super::kernel::native;
use super::keys::{Flips, Ordered, key};
use super::short_sort::{MAX_EXCHANGED, exchange_sort};
use super::unit::{Unit, dispatch};
use crate::elements::{Element, Result, Word};
use crate::order::floats::check_ends;
use crate::order::quicksort::{All, arrange};

/// Beyond this size, a look for data that is already sorted costs other data next to nothing.
const UNCHECKED_BYTES: usize = 512;

#[inline]
pub(in crate::order) fn sort<T: Element>(unit: Unit, data: &mut [T]) -> Result<()> {
    let words = bytemuck::must_cast_slice_mut::<T, T::Signed>(data);
    if words.len() <= MAX_EXCHANGED {
        exchange_sort(words, Flips::of::<T>());
    } else if size_of_val(words) <= UNCHECKED_BYTES {
        dispatch!(unit, simd => native::<_, T>(simd).sort_short(words));
    } else {
        sort_long(unit, data);
    }
    check_ends(data)
}

#[inline(never)]
fn sort_long<T: Element>(unit: Unit, data: &mut [T]) {
    if !settle_monotone(unit, data) {
        dispatch!(unit, simd => arrange(native::<_, T>(simd), Ordered::wrap_slice_mut(data), All));
    }
}

/// Sorts long data if it is ascending or descending already, and says whether it was.
fn settle_monotone<T: Element>(unit: Unit, data: &mut [T]) -> bool {
    let is_descending = key(data[0]) > key(data[data.len() - 1]);
    let flip = if is_descending { !T::Signed::zero() } else { T::Signed::zero() };
    unit.vectorize(
        #[inline(always)]
        move || {
            // Most data fails at once, so the stretches begin short.
            let (mut rest, mut stretch) = (&*data, 32);
            while rest.len() > 1 {
                let later = &rest[1..rest.len().min(stretch + 1)];
                let fault = |(&a, &b): (&T, &T)| {
                    T::Signed::truncate((key(a) ^ flip > key(b) ^ flip).into())
                };
                if !rest
                    .iter()
                    .zip(later)
                    .map(fault)
                    .fold(T::Signed::zero(), |sum, fault| sum + fault)
                    .is_zero()
                {
                    return false;
                }
                (rest, stretch) = (&rest[later.len()..], (4 * stretch).min(2048));
            }
            if is_descending {
                data.reverse();
            }
            true
        },
    )
}
