//! The bulk filter of readings that each take about the place of the one that leaves, on hosts.
//!
//! A sensor that rests does that, and so does a cycle about as long as the window. The sorted row is
//! then mended in a few steps from where it was last changed.

use num_traits::Zero;

use super::filter::{Query, Stream};
use super::slots::Writer;
use crate::distributions::{Ranked, Run};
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
    let (ring, rest) = window.keys.split_at_mut(width);
    let (row, rotations) = rest.split_at_mut(width);
    // The keys of a wide window lie in order only while none of its tiers is rotated.
    if rotations.iter().any(|rotation| !rotation.is_zero()) {
        return (0, 0);
    }
    // A narrow window is rewritten whole as fast. The credit lets a cycle start again.
    let (allowance, most_credit) = (MAX_STEPS.min(width / 16) as isize, 4 * width as isize);
    let (mut state, mut credit, mut place) = (*window.state, most_credit, 0);
    let (mut time, mut gaps, places_when_full) = (0, 0, query.places(width));
    while let Some(&reading) = stream.readings().get(time).filter(|_| credit > 0) {
        let Some([old, new]) = state.admit(ring, reading) else { break };
        if old != new {
            let steps = replace(row, &mut place, old, new);
            credit = most_credit.min(credit + allowance - steps as isize);
        }
        if let Some([lower, upper]) = places_when_full
            && state.present as usize == width
            && row[lower] == row[upper]
        {
            stream.put(time, T::from_key(row[lower]));
        } else {
            let latest = Latest::<T>(&row[width.saturating_sub(state.present as usize)..]);
            gaps += usize::from(stream.answer(time, &mut query, &latest));
        }
        time += 1;
    }
    *window.state = state;
    (time, gaps)
}

/// Walks from `place` to a key equal to `old`, and on to where `new` belongs. Returns the steps.
#[inline(always)]
fn replace<K: Word>(row: &mut [K], place: &mut usize, old: K, new: K) -> usize {
    let (start, mut at) = (*place, *place);
    if row[at] != old {
        let is_old = |&key: &K| key == old;
        let found = match row[at] < old {
            true => row[at..].iter().position(is_old).map(|ahead| at + ahead),
            false => row[..at].iter().rposition(is_old),
        };
        // Only a damaged window lacks the old key.
        at = found.unwrap_or(at);
    }
    let found = at;
    if new > old {
        while let Some(&next) = row.get(at + 1).filter(|&&next| next < new) {
            (row[at], at) = (next, at + 1);
        }
    } else {
        while let Some(&next) = row.get(at.wrapping_sub(1)).filter(|&&next| next > new) {
            (row[at], at) = (next, at - 1);
        }
    }
    (row[at], *place) = (new, at);
    start.abs_diff(found) + found.abs_diff(at)
}

/// The keys of the readings, in order.
#[derive(Clone)]
struct Latest<'a, T: Element>(&'a [T::Key]);

impl<T: Element> Ranked for Latest<'_, T> {
    type Item = T;

    #[inline(always)]
    fn count(&self) -> u64 {
        self.0.len() as u64
    }

    #[inline(always)]
    fn value_at(&self, index: u64) -> Option<T> {
        self.0.get(index as usize).copied().map(T::from_key)
    }

    fn run_of(&self, value: T) -> Run<T> {
        let start = self.0.partition_point(|&key| key < value.key()) as u64;
        Run { value, start, end: self.0.partition_point(|&key| key <= value.key()) as u64 }
    }
}
