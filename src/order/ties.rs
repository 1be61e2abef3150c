//! Counts ties in unsorted data.

use num_traits::{Bounded, One, WrappingAdd, WrappingSub, Zero};

use super::backend::Backend;
use super::codegen::for_each_place;
use super::scalar::Held;
use super::scan::{CHUNK, add_if};
use crate::elements::Element;

/// Where the runs of two ascending values would begin and end in sorted data, and whether it has a NaN.
/// Equal values may leave the second run empty. Without vectors they are integers.
#[inline(never)]
pub(super) fn runs_of<T: Element>(
    backend: Backend,
    data: &[T],
    [low, high]: [T; 2],
) -> ([usize; 4], bool) {
    if backend.is_scalar() {
        debug_assert!(!T::IS_FLOAT);
        let [mut below, mut at_low, mut between, mut at_high] = [0; 4];
        for &value in data {
            if value < low {
                below += 1;
            } else if value == low {
                at_low += 1;
            } else if value < high {
                between += 1;
            } else if value == high {
                at_high += 1;
            }
        }
        let end = below + at_low + between;
        return ([below, below + at_low, end, end + at_high], false);
    }
    // Keys tell subnormals apart even on a processor that is set to flush them to zero.
    let (low, high) = (low.key(), high.key());
    backend.vectorize(
        #[inline(always)]
        move || {
            let (mut bounds, mut has_nan) = ([0; 4], false);
            for chunk in data.chunks(CHUNK) {
                let (mut counts, mut nans) = ([T::Key::zero(); 4], T::Key::zero());
                for &value in chunk {
                    let key = value.key();
                    counts[0] = add_if(counts[0], key < low);
                    counts[1] = add_if(counts[1], key <= low);
                    counts[2] = add_if(counts[2], key < high);
                    counts[3] = add_if(counts[3], key <= high);
                    nans = add_if(nans, value.is_nan());
                }
                for (bound, count) in bounds.iter_mut().zip(counts) {
                    *bound += count.into() as usize;
                }
                has_nan |= !nans.is_zero();
            }
            (bounds, has_nan)
        },
    )
}

/// A value and those on each side of it, which mean nothing if their runs of ties are empty.
#[derive(Clone, Copy)]
pub(crate) struct Neighbours<T> {
    pub previous: T,
    pub value: T,
    pub next: T,
    /// Where the three runs would begin in sorted data, and where the last would end.
    pub bounds: [usize; 4],
}

/// The runs of `value`, of the greatest value below it and of the least above it.
#[inline(never)]
pub(crate) fn neighbours<T: Element>(data: &[T], value: T) -> Neighbours<T> {
    let backend = Backend::best();
    if backend.is_scalar() {
        return in_turn(data, value);
    }
    let [previous, next] = backend.vectorize(
        #[inline(always)]
        move || nearest(data, value),
    );
    let pair = [previous, next].map(|other| other.unwrap_or(value));
    let ([first, start, end, last], _) = runs_of(backend, data, pair);
    let (start, end) = (previous.map_or(first, |_| start), next.map_or(last, |_| end));
    Neighbours { previous: pair[0], value, next: pair[1], bounds: [first, start, end, last] }
}

/// The nearest values on each side, without a branch, so that it vectorises.
#[inline(always)]
fn nearest<T: Element>(data: &[T], value: T) -> [Option<T>; 2] {
    let own = value.key();
    let successor = own.wrapping_add(&T::Key::one());
    // Keys are measured round a circle from the value, which puts its neighbours at the ends.
    let (mut farthest, mut nearest) = (T::Key::zero(), T::Key::max_value());
    for key in data.iter().map(|value| value.key()) {
        farthest = farthest.max(key.wrapping_sub(&own));
        nearest = nearest.min(key.wrapping_sub(&successor));
    }
    let (previous, next) = (farthest.wrapping_add(&own), nearest.wrapping_add(&successor));
    [(previous < own).then(|| T::from_key(previous)), (next > own).then(|| T::from_key(next))]
}

/// In one pass, with the fewest instructions.
#[inline(always)]
#[allow(unsafe_code)]
fn in_turn<T: Element>(data: &[T], value: T) -> Neighbours<T> {
    let own = Held::new(value.key());
    let (mut previous, mut next) = (Held::new(T::Key::zero()), Held::new(T::Key::max_value()));
    let (mut below, mut ties) = (0, [0; 3]);
    let places = data.as_ptr_range();
    for_each_place(places.start.cast_mut()..places.end.cast_mut(), |place| {
        // SAFETY: the place is one of the data's, and is only read.
        let key = Held::new(unsafe { *place }.key());
        // The nearest two so far soon leave very few keys between them.
        if key < previous {
            below += 1;
        } else if key > next {
        } else if key < own {
            if key > previous {
                (previous, below, ties[0]) = (key, below + ties[0], 0);
            }
            ties[0] += 1;
        } else if key > own {
            if key < next {
                (next, ties[2]) = (key, 0);
            }
            ties[2] += 1;
        } else {
            ties[1] += 1;
        }
    });
    let (start, end) = (below + ties[0], below + ties[0] + ties[1]);
    Neighbours {
        previous: T::from_key(previous.get()),
        value,
        next: T::from_key(next.get()),
        bounds: [below, start, end, end + ties[2]],
    }
}
