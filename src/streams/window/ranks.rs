//! The bulk filter of a wide window, on hosts.
//!
//! It sorts the window's readings together with a batch of those to come. The window is then a set
//! of ranks, held as bits: a push clears one and sets another, and a quantile is close to the last.

use core::marker::PhantomData;

use num_traits::Zero;

use super::bits::Bits;
use super::filter::{Query, Stream};
use super::slots::{Writer, key_of};
use crate::distributions::{Ranked, Run};
use crate::elements::{Element, Probability, Word};
use crate::order::{self, Backend};

/// The scratch for ranking this many readings: two words for each, and their [`Bits`].
pub(super) const fn words_for(readings: usize) -> usize {
    readings.saturating_mul(2).saturating_add(readings / 32 + 4)
}

/// How many readings to take at a time. With more, the set's words would often be empty.
pub(super) fn batch_len(width: usize, scratch: usize) -> usize {
    (scratch.saturating_sub(4) / 65 * 32).saturating_sub(width).min(7 * width)
}

/// Filters the whole stream, and returns how many answers are NaN. The batches are not empty.
#[inline(always)]
pub(super) fn run<T: Element>(
    window: Writer<'_, T>,
    mut stream: impl Stream<T>,
    mut query: Query<impl Probability>,
    scratch: &mut [u64],
) -> usize {
    let width = window.view().width();
    let (ring, sorted) = window.keys.split_at_mut(width);
    let (mut state, len, mut gaps) = (*window.state, stream.readings().len(), 0);
    // Equal batches, since each costs a sort of the whole window.
    let batch = len.div_ceil(len.div_ceil(batch_len(width, scratch.len())));
    for start in (0..len).step_by(batch) {
        let times = start..len.min(start + batch);
        let (ranks, rest) = scratch.split_at_mut(width + times.len());
        let (keys, rest) = rest.split_at_mut(ranks.len());
        let (newer, older) = ring.split_at(state.oldest as usize);
        let (held, coming) = ranks.split_at_mut(width);
        let (held_older, held_newer) = held.split_at_mut(older.len());
        held_older.iter_mut().zip(older).for_each(|(to, &key)| *to = key.into());
        held_newer.iter_mut().zip(newer).for_each(|(to, &key)| *to = key.into());
        let readings = &stream.readings()[times.clone()];
        coming.iter_mut().zip(readings).for_each(|(to, &value)| *to = key_of(value).into());
        rank_with_vectors(ranks, keys);

        let bits = Bits::new(&ranks[..width], ranks.len(), query.counts_ties(), rest);
        let mut latest = Latest { bits, keys, width, present: 0, element: PhantomData };
        for ((time, &leaving), &coming) in times.clone().zip(&*ranks).zip(&ranks[width..]) {
            state.admit(ring, stream.readings()[time]);
            latest.bits.replace(leaving as usize, coming as usize);
            latest.present = state.present as usize;
            gaps += usize::from(stream.answer(time, &mut query, &latest));
        }
        if times.end == len {
            // The rotations of the tiers follow the sorted keys.
            sorted.fill(Zero::zero());
            let held = latest.bits.iter();
            sorted.iter_mut().zip(held).for_each(|(key, rank)| *key = Word::truncate(keys[rank]));
        }
    }
    *window.state = state;
    gaps
}

/// Out of line, so that every element type shares it.
#[inline(never)]
fn rank_with_vectors(keys: &mut [u64], sorted: &mut [u64]) {
    Backend::best().vectorize(
        #[inline(always)]
        || rank(keys, sorted),
    );
}

/// Copies `keys` to `sorted` in ascending order, and replaces each by its place there.
#[inline(always)]
fn rank(keys: &mut [u64], sorted: &mut [u64]) {
    // A word holds a key's leading bits and its index, so that the sort is one of plain integers.
    let index_bits = keys.len().ilog2() + 1;
    let index_mask = (1 << index_bits) - 1;
    let (least, most) = keys.iter().fold((u64::MAX, 0), |(a, b), &key| (key.min(a), key.max(b)));
    let unused_bits = ((most - least) | 1).leading_zeros();
    let aligned = |key: u64| (key - least) << unused_bits;
    for ((word, &key), index) in sorted.iter_mut().zip(&*keys).zip(0..) {
        *word = aligned(key) & !index_mask | index;
    }
    sort(sorted);
    let full_key = |word: &u64| keys[(word & index_mask) as usize];
    // Keys that differ only in the bits that made way for the index are sorted again, by those.
    if unused_bits < index_bits && !sorted.is_sorted_by_key(full_key) {
        for alike in sorted.chunk_by_mut(|a, b| (a ^ b) <= index_mask) {
            if !alike.is_sorted_by_key(full_key) {
                for word in &mut *alike {
                    *word =
                        aligned(full_key(word)) << (u64::BITS - index_bits) | *word & index_mask;
                }
                sort(alike);
            }
        }
    }
    for (word, rank) in sorted.iter_mut().zip(0..) {
        *word = core::mem::replace(&mut keys[(*word & index_mask) as usize], rank);
    }
}

fn sort(words: &mut [u64]) {
    // Only a NaN makes a sort fail.
    let _ = order::sort(words);
}

/// The window after one push. Its empty slots have the least key, and so the first places.
#[derive(Clone)]
struct Latest<'a, T> {
    bits: Bits<'a>,
    keys: &'a [u64],
    width: usize,
    present: usize,
    element: PhantomData<T>,
}

impl<T: Element> Ranked for Latest<'_, T> {
    type Item = T;

    #[inline(always)]
    fn count(&self) -> u64 {
        self.present as u64
    }

    #[inline(always)]
    fn value_at(&self, index: u64) -> Option<T> {
        if index >= self.count() {
            return None;
        }
        let rank = self.bits.at(self.width - self.present + index as usize);
        Some(T::from_key(Word::truncate(self.keys[rank])))
    }

    fn run_of(&self, value: T) -> Run<T> {
        let key: u64 = value.key().into();
        let ranks =
            [self.keys.partition_point(|&it| it < key), self.keys.partition_point(|&it| it <= key)];
        let [start, end] = ranks.map(|rank| {
            self.bits.count_below(rank).saturating_sub(self.width - self.present) as u64
        });
        Run { value, start, end }
    }
}
