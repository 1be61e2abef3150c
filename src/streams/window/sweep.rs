//! The bulk filter of a narrow window, for processors with vectors.
//!
//! Instead of searching, it rewrites the whole sorted row for each reading, by a rule that is the
//! same at every place and has no branch. The row holds values rather than keys, because vectors
//! have a minimum and maximum for every float but not for every integer.

use core::hint::{black_box, select_unpredictable};
use core::{array, mem};

use bytemuck::must_cast;
use num_traits::{Bounded, Zero};

use super::filter::{Query, Stream};
use super::slots::Writer;
use crate::distributions::Sorted;
use crate::elements::{Element, Probability};

/// Of the longest row. Beyond it, ranking is faster.
pub(super) const MAX_BYTES: usize = 640;
/// Room before and after the values, for a whole vector of any type.
const MARGIN: usize = 32;

/// Ascending values, with the least value before them and the greatest after.
#[repr(align(64))]
struct Row<T>([T; MAX_BYTES / 2 + 2 * MARGIN]);

/// How many values are rewritten at once. With AVX2, more or fewer compile to slower code.
const fn lanes_of<T>() -> usize {
    if size_of::<T>() == 8 { 8 } else { 16 }
}

/// False if the processor takes subnormal numbers for zero, as it does in a program that was linked
/// with `-ffast-math`. The row would then lose values that the ring still holds.
#[inline(always)]
pub(super) fn can_order<T: Element>() -> bool {
    !T::IS_FLOAT || black_box(f64::from_bits(1)) > 0.0
}

/// Filters the whole stream, and returns how many answers are NaN.
#[inline(always)]
pub(super) fn run<T: Element>(
    window: Writer<'_, T>,
    mut stream: impl Stream<T>,
    mut query: Query<impl Probability>,
) -> usize {
    let (ring, sorted) = window.keys.split_at_mut(window.keys.len() / 2);
    let (mut state, width) = (*window.state, ring.len());
    // An empty slot stands in the row as the least value, and so comes first as it does among keys.
    let value_of = |key: T::Key| if key.is_zero() { T::LOWEST } else { T::from_key(key) };
    let blank = || Row(array::from_fn(|place| if place < MARGIN { T::LOWEST } else { T::HIGHEST }));
    let (mut row, mut spare) = (&mut blank(), &mut blank());
    row.0[MARGIN..].iter_mut().zip(&*sorted).for_each(|(value, &key)| *value = value_of(key));

    let mut gaps = 0;
    for time in 0..stream.readings().len() {
        let Some([old, new]) = state.admit(ring, stream.readings()[time]) else { break };
        replace(row, spare, width, value_of(old), value_of(new));
        mem::swap(&mut row, &mut spare);
        let absent = width.saturating_sub(state.present as usize);
        let latest = Sorted::trusted(&row.0[MARGIN + absent..MARGIN + width]);
        gaps += usize::from(stream.answer(time, &mut query, &latest));
    }

    *window.state = state;
    let absent = width.saturating_sub(state.present as usize);
    for (place, (key, value)) in sorted.iter_mut().zip(&row.0[MARGIN..]).enumerate() {
        *key = if place < absent { Zero::zero() } else { value.key() };
    }
    gaps
}

/// If `new` is the greater, the values below `old` stay, and each other place gets `new` clamped
/// between its own value and the next. If not, it is the mirror image of that.
#[inline(always)]
fn replace<T: Element>(row: &Row<T>, result: &mut Row<T>, width: usize, old: T, new: T) {
    // These bits reverse the order: a float's sign, or all of an integer's.
    let reversal = if T::IS_FLOAT { T::Word::min_value() } else { !T::Word::zero() };
    let (start, flip) =
        select_unpredictable(new > old, (MARGIN, T::Word::zero()), (MARGIN - 1, reversal));
    let mirrored = |value: T| must_cast::<_, T>(must_cast::<_, T::Word>(value) ^ flip);
    let (lanes, old) = (lanes_of::<T>(), mirrored(old));
    for step in 0..width.min(MAX_BYTES / size_of::<T>()).div_ceil(lanes) {
        let from = |start: usize| &row.0[start + step * lanes..][..lanes];
        let (own, lower, upper) = (from(MARGIN), from(start), from(start + 1));
        let mut values = [new; lanes_of::<u16>()];
        for lane in 0..lanes {
            let capped = if upper[lane] < new { upper[lane] } else { new };
            let clamped = if capped > lower[lane] { capped } else { lower[lane] };
            values[lane] = select_unpredictable(mirrored(own[lane]) < old, own[lane], clamped);
        }
        result.0[MARGIN + step * lanes..][..lanes].copy_from_slice(&values[..lanes]);
    }
}
