//! The bulk filter of a narrow window, for processors with vectors.
//!
//! Instead of searching, it rewrites the whole sorted row for each reading, by a rule that is the
//! same at every place and has no branch. The row holds values rather than keys, because vectors
//! have a minimum and maximum for every float but not for every integer.

use core::hint::select_unpredictable;
use core::{array, mem};

use bytemuck::must_cast;
use num_traits::{Bounded, Zero};

use super::filter::Stream;
use super::slots::{Writer, turn_ring};
use crate::distributions::Sorted;
use crate::elements::Element;
use crate::order::Backend;

const MAX_WIDTH: usize = 512;
/// Fewer readings do not repay copying the row in and out.
const MIN_READINGS: usize = 16;
/// Two vectors, so that the unrolled loop has no remainder.
const STEP_BYTES: usize = 64;
/// Room before and after the values, for a whole vector of any type.
const MARGIN: usize = 32;

/// Ascending values, with the least value before them and the greatest after.
#[repr(align(64))]
struct Row<T>([T; MAX_WIDTH + 2 * MARGIN]);

/// Beyond this width, searching is as fast. AVX2 has no minimum of 64-bit integers.
const fn max_width<T: Element>() -> usize {
    match size_of::<T>() {
        8 if T::IS_FLOAT => 224,
        8 => 96,
        _ => MAX_WIDTH,
    }
}

/// Filters the whole stream and returns true, or does nothing.
#[inline(always)]
pub(super) fn run_if_faster<T: Element>(
    window: &mut Writer<'_, T>,
    stream: &mut impl Stream<T>,
) -> bool {
    let (width, backend) = (window.view().width(), Backend::best());
    let is_faster = width <= max_width::<T>()
        && stream.reading(MIN_READINGS).is_some()
        && !matches!(backend, Backend::Scalar);
    if is_faster {
        backend.vectorize(
            #[inline(always)]
            || run(window, stream),
        );
    }
    is_faster
}

#[inline(always)]
fn run<T: Element>(window: &mut Writer<'_, T>, stream: &mut impl Stream<T>) {
    let (ring, sorted) = window.keys.split_at_mut(window.keys.len() / 2);
    let (mut state, width) = (*window.state, ring.len());
    // An empty slot stands in the row as the least value, and so comes first as it does among keys.
    let value_of = |key: T::Key| if key.is_zero() { T::LOWEST } else { T::from_key(key) };
    let blank = || Row(array::from_fn(|place| if place < MARGIN { T::LOWEST } else { T::HIGHEST }));
    let (mut row, mut spare) = (&mut blank(), &mut blank());
    row.0[MARGIN..].iter_mut().zip(&*sorted).for_each(|(value, &key)| *value = value_of(key));

    let mut time = 0;
    while let Some((old, new)) = stream.reading(time).and_then(|it| turn_ring(&mut state, ring, it))
    {
        replace(row, spare, width, value_of(old), value_of(new));
        mem::swap(&mut row, &mut spare);
        let absent = width.saturating_sub(state.present as usize);
        stream.answer(time, &Sorted::trusted(&row.0[MARGIN + absent..MARGIN + width]));
        time += 1;
    }

    *window.state = state;
    let absent = width.saturating_sub(state.present as usize);
    for (place, (key, value)) in sorted.iter_mut().zip(&row.0[MARGIN..]).enumerate() {
        *key = if place < absent { Zero::zero() } else { value.key() };
    }
}

/// If `new` is the greater, the values below `old` stay, and each other place gets `new` clamped
/// between its own value and the next. If not, it is the mirror image of that.
#[inline(always)]
fn replace<T: Element>(row: &Row<T>, result: &mut Row<T>, width: usize, old: T, new: T) {
    let len = width.next_multiple_of(STEP_BYTES / size_of::<T>());
    let from = |start: usize| &row.0[start..][..len];
    // These bits reverse the order: a float's sign, or all of an integer's.
    let reversal = if T::IS_FLOAT { T::Word::min_value() } else { !T::Word::zero() };
    let (start, flip) =
        select_unpredictable(new > old, (MARGIN, T::Word::zero()), (MARGIN - 1, reversal));
    let mirrored = |value: T| must_cast::<_, T>(must_cast::<_, T::Word>(value) ^ flip);
    let (own, lower, upper, old) = (from(MARGIN), from(start), from(start + 1), mirrored(old));
    let places = result.0[MARGIN..][..len].iter_mut().zip(own).zip(lower).zip(upper);
    for (((result, &own), &lower), &upper) in places {
        let capped = if upper < new { upper } else { new };
        let clamped = if capped > lower { capped } else { lower };
        *result = select_unpredictable(mirrored(own) < old, own, clamped);
    }
}
