//! Data that is in order already, or in reverse order.

use core::ops::Range;

use num_traits::Zero;

use crate::elements::Element;
use crate::order::codegen::{pinned, unrolled};
use crate::order::floats::total_key;

/// Sorts `data` by `total_key` if it is ascending or descending, and says whether it was.
#[inline(never)]
pub(super) fn settle_monotone<T: Element>(data: &mut [T]) -> bool {
    let [first, .., last] = *data else { return true };
    let is_descending = total_key(first) > total_key(last);
    let flip = if is_descending { !T::Word::zero() } else { T::Word::zero() };
    let mut previous = total_key(first) ^ flip;
    let is_monotone = unrolled(data, |&value| {
        let key = total_key(value) ^ flip;
        core::mem::replace(&mut previous, key) <= key
    });
    if is_monotone && is_descending {
        reverse(bytemuck::must_cast_slice_mut::<T, T::Word>(data));
    }
    is_monotone
}

/// Takes half the instructions of `slice::reverse` when compiled for size.
#[inline(never)]
#[allow(unsafe_code)]
pub(super) fn reverse<W: Copy>(words: &mut [W]) {
    let Range { start: mut low, end: mut high } = words.as_mut_ptr_range();
    // SAFETY: `low..high` is what remains of the words.
    unsafe {
        while low < high {
            high = pinned(high.sub(1));
            (*low, *high) = (*high, *low);
            low = pinned(low.add(1));
        }
    }
}
