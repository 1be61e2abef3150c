//! The ties of a value and of its neighbours, in one pass without vectors.

use num_traits::{Bounded, Zero};

use super::codegen::for_each_place;
use super::held::Held;
use crate::elements::Element;

/// The values on each side of one, which mean nothing if their runs of ties are empty.
pub(crate) struct Neighbours<T> {
    pub previous: T,
    pub next: T,
    /// Where the three runs would begin in sorted data, and where the last would end.
    pub bounds: [usize; 4],
}

/// The runs of `value`, of the greatest value below it and of the least above it.
#[inline(never)]
#[allow(unsafe_code)]
pub(crate) fn neighbours<T: Element>(data: &[T], value: T) -> Neighbours<T> {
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
        next: T::from_key(next.get()),
        bounds: [below, start, end, end + ties[2]],
    }
}
