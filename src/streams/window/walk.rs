//! The bulk filter of readings that each take about the place of the one that leaves, on hosts.
//!
//! A sensor that rests does that, and so does a cycle about as long as the window. The sorted row is
//! then mended in a few steps from where it was last changed.

use num_traits::Zero;

use super::filter::{Query, Stream};
use super::slots::Writer;
use crate::elements::{Element, Probability, Word};

/// With more steps a reading, the other methods are faster.
const MAX_STEPS: usize = 8;

/// Filters until that takes too many steps. Returns how many readings it took, and how many of their
/// answers are NaN.
#[inline(never)]
pub(super) fn run<T: Element>(
    window: Writer<'_, T>,
    mut stream: impl Stream<T>,
    mut query: Query<impl Probability>,
) -> (usize, usize) {
    let width = window.view().width();
    // The keys of a wide window lie in order only while none of its tiers is rotated.
    if window.keys[2 * width..].iter().any(|rotation| !rotation.is_zero()) {
        return (0, 0);
    }
    // Noise takes two thirds of the width a reading. The credit lets a cycle start again.
    let (allowance, most_credit) = (MAX_STEPS.min(width / 4), 4 * width);
    let (mut state, mut credit, mut place, mut gaps) = (*window.state, most_credit, 0, 0);
    let (mut time, len) = (0, stream.readings().len());
    while time < len && credit > 0 {
        let (ring, rest) = window.keys.split_at_mut(width);
        let Some([old, new]) = state.admit(ring, stream.readings()[time]) else { break };
        if old != new {
            let steps = replace(&mut rest[..width], &mut place, old, new);
            credit = credit.saturating_sub(steps);
        }
        if credit > 0 {
            credit = most_credit.min(credit + allowance);
        }
        let latest = Writer::<T> { state: &mut state, keys: window.keys };
        gaps += usize::from(stream.answer(time, &mut query, &latest.view()));
        time += 1;
    }
    *window.state = state;
    (time, gaps)
}

/// Walks from `place` to a key equal to `old`, and on to where `new` belongs. Returns the steps.
#[inline(always)]
fn replace<K: Word>(row: &mut [K], place: &mut usize, old: K, new: K) -> usize {
    let (start, mut at) = (*place, *place);
    while at + 1 < row.len() && row[at] < old {
        at += 1;
    }
    while at > 0 && row[at] > old {
        at -= 1;
    }
    let found = at;
    while at + 1 < row.len() && row[at + 1] < new {
        row[at] = row[at + 1];
        at += 1;
    }
    while at > 0 && row[at - 1] > new {
        row[at] = row[at - 1];
        at -= 1;
    }
    (row[at], *place) = (new, at);
    start.abs_diff(found) + found.abs_diff(at)
}
