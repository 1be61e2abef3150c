//! Short cuts for data with few distinct values.

use super::keys::{Flips, key};
use super::sieve::BLOCK;
use super::unit::Unit;
use crate::elements::{Element, Word};

/// A guess at whether there are no more than about `distinct` different values, from a few of them.
#[inline(always)]
pub(crate) fn looks_tied<T: Element>(data: &[T], distinct: usize) -> bool {
    let words = bytemuck::must_cast_slice::<T, T::Signed>(data);
    let is_common =
        |word: T::Signed| count_if(&words[..64], |other| other == word) >= 32 / distinct;
    words.len() > 128 && is_common(words[words.len() - 1]) && is_common(words[words.len() / 2])
}

/// The values of the ranks, if each is one of the two candidates. It only counts.
#[inline(never)]
pub(super) fn among<T: Element>(
    unit: Unit,
    data: &[T],
    ranks: [usize; 2],
    candidates: [T; 2],
) -> Option<[T; 2]> {
    let run_of = |candidate: T| {
        let (wanted, flips) = (key(candidate), Flips::of::<T>());
        unit.vectorize(
            #[inline(always)]
            move || {
                // As in a partition, the candidate's own flips put every word on the right side of it.
                let flips = flips.apply(wanted) ^ wanted;
                let (mut below, mut above) = (0, 0);
                for block in bytemuck::must_cast_slice::<T, T::Signed>(data).chunks(BLOCK) {
                    below += count_if(
                        block,
                        #[inline(always)]
                        |word| word ^ flips < wanted,
                    );
                    above += count_if(
                        block,
                        #[inline(always)]
                        |word| word ^ flips > wanted,
                    );
                }
                below..data.len() - above
            },
        )
    };
    let mut found = [None; 2];
    for candidate in candidates {
        let run = run_of(candidate);
        for (value, rank) in found.iter_mut().zip(ranks) {
            *value = value.or(run.contains(&rank).then_some(candidate));
        }
        if let [Some(first), Some(second)] = found {
            return Some([first, second]);
        }
    }
    None
}

/// For a block at most, so that the count can share the words' lanes.
#[inline(always)]
fn count_if<W: Word>(words: &[W], is_counted: impl Fn(W) -> bool) -> usize {
    let count =
        words.iter().fold(W::zero(), |count, &word| count + W::truncate(is_counted(word).into()));
    count.to_usize().unwrap_or(0)
}
