//! The choice among a host's methods for whole arrays. They all give the same answers.

use super::filter::{Query, Stream};
use super::slots::Writer;
use super::{ranks, sweep};
use crate::elements::{Element, Probability};
use crate::order::Backend;

/// Narrower windows are as fast to push into.
const MIN_WIDTH: usize = 4;
/// Fewer readings do not repay the setting up.
const MIN_READINGS: usize = 16;
/// Where the caller gives less, this much scratch is taken from the stack.
const OWN_SCRATCH: usize = ranks::words_for(2048);

pub(super) enum Bulk {
    Sweep,
    Ranks,
}

impl Bulk {
    /// The fastest method, unless that is to push each of the readings.
    #[inline]
    pub(super) fn choose<T: Element>(
        width: usize,
        readings: usize,
        scratch: usize,
    ) -> Option<Self> {
        if width < MIN_WIDTH || readings < MIN_READINGS {
            None
        } else if width * size_of::<T>() <= sweep::MAX_BYTES {
            (!matches!(Backend::best(), Backend::Scalar) && sweep::can_order::<T>())
                .then_some(Self::Sweep)
        } else {
            // Each batch sorts the whole window again.
            let batch = readings.min(ranks::batch_len(width, scratch.max(OWN_SCRATCH)));
            (batch >= width / 4).then_some(Self::Ranks)
        }
    }

    /// Returns how many answers are NaN. Out of line, so that pushes do not pay for its stack.
    #[inline(never)]
    pub(super) fn run<T: Element>(
        self,
        window: Writer<'_, T>,
        stream: impl Stream<T>,
        query: Query<impl Probability>,
        scratch: &mut [u64],
    ) -> usize {
        match self {
            Self::Sweep => Backend::best().vectorize(
                #[inline(always)]
                || sweep::run(window, stream, query),
            ),
            Self::Ranks => {
                let mut own;
                let scratch = if scratch.len() >= OWN_SCRATCH {
                    scratch
                } else {
                    own = [0; OWN_SCRATCH];
                    &mut own
                };
                Backend::best().vectorize(
                    #[inline(always)]
                    || ranks::run(window, stream, query, scratch),
                )
            }
        }
    }
}
