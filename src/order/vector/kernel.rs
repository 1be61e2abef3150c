//! The two steps that quicksort needs: splitting a range, and sorting a short one.

use core::marker::PhantomData;
use core::ops::Range;

use bytemuck::TransparentWrapper;
use fearless_simd::SimdBase;

use super::keys::{Flips, Ordered};
use super::lanes::{Level, opaque, separates_by_halves};
use super::merge::{MAX_ROWS, RUN};
use super::partition::partition;
use super::room::Room;
use crate::elements::{Element, Lane, Word};
use crate::order::quicksort::{Kernel, sample_place, sample_rank};

const MAX_SAMPLE: usize = 128;

/// The kernel for vectors of type `V`, whose lanes are the signed words `W`.
#[derive(Clone, Copy)]
pub(super) struct Vectors<S, V, W> {
    pub simd: S,
    pub flips: Flips<W>,
    /// The longest range that goes to a network rather than being split.
    pub network_len: usize,
    pub vector: PhantomData<V>,
}

type Native<S, W> = Vectors<S, <W as Lane>::Native<S>, W>;

/// The kernel for a processor's widest vectors.
#[inline(always)]
pub(super) fn native<S: Level, T: Element>(simd: S) -> Native<S, T::Signed> {
    Vectors::new::<T>(simd)
}

impl<S: Level, W: Word, V: SimdBase<S, Element = W>> Vectors<S, V, W> {
    /// Whether 64-bit words go through the network as 32-bit tags.
    pub(super) const IS_TAGGED: bool = size_of::<W>() == 8 && size_of::<V>() < 64;
    /// The most words that a network sorts.
    const MAX_SHORT: usize = MAX_ROWS * V::LEN * if Self::IS_TAGGED { 2 } else { 1 };

    /// The kernel that sorts values of type `T`.
    #[inline(always)]
    pub(super) fn new<T: Element<Signed = W>>(simd: S) -> Self {
        Self { simd, flips: Flips::of::<T>(), network_len: Self::MAX_SHORT, vector: PhantomData }
    }

    /// The kernel that selects. A split then drops most of a range, so it pays sooner.
    #[inline(always)]
    pub(super) fn selecting(self) -> Self {
        Self { network_len: 0, ..self }
    }

    /// Moves the words whose keys are below `bound` to the front, and returns their number.
    #[inline(always)]
    fn partition(self, data: &mut [W], bound: W) -> usize {
        // The bound's own flips put every word on the right side of it, if not in order.
        let flips = self.flips.apply(bound) ^ bound;
        self.simd.vectorize(
            #[inline(always)]
            move || {
                if const { separates_by_halves::<S, V>() } {
                    partition::<S, W, V::Block, 8>(self.simd, data, flips, bound)
                } else if data.len() >= 64 * V::LEN {
                    partition::<S, W, V, 8>(self.simd, data, flips, bound)
                } else {
                    partition::<S, W, V, 4>(self.simd, data, flips, bound)
                }
            },
        )
    }

    #[inline(never)]
    fn split_words(self, data: &mut [W], target: Option<usize>) -> usize {
        // A network gains nothing from ties, where a few splits would settle them.
        if data.len() <= self.network_len && !looks_tied(data, 2) {
            self.sort_short(data);
            return 0;
        }
        self.choose_bound(data, target).map_or(0, |bound| self.partition(data, bound))
    }

    /// A key that has words both below it and not below it, or `None` if all are equal.
    #[inline(always)]
    fn choose_bound(self, data: &[W], target: Option<usize>) -> Option<W> {
        let wanted_len = data.len() >> if target.is_some() { 6 } else { 7 };
        let sample_len = wanted_len.clamp(16, MAX_SAMPLE).next_power_of_two();
        let (stride, mut room) =
            (data.len() >> sample_len.ilog2(), Room::<{ 8 * MAX_SAMPLE }>::new());
        let word_at = |index| data[opaque(sample_place(index, stride, 1) as u64) as usize];
        let sample = room.filled(sample_len, word_at);
        self.sort_short(sample);
        let rank = target.map_or(sample_len / 2, |target| {
            let rank = target * sample_len / data.len();
            sample_rank(sample_len, rank, 1 + rank.min(sample_len - rank).isqrt())
        });
        let (least, pivot, greatest) = (sample[0], sample[rank], sample[sample_len - 1]);
        let key = self.flips.apply(pivot);
        if least == greatest {
            return self.bound_beside(data, key);
        }
        // The pivot's ties all go to one side: the one that the sample says is lighter.
        let ties = |words: &[W]| words.iter().filter(|&&word| word == pivot).count();
        let ties_go_up = pivot == greatest
            || (least != pivot
                && (sample[rank - 1] != pivot || ties(&sample[..rank]) <= ties(&sample[rank..])));
        Some(if ties_go_up { key } else { key + W::one() })
    }

    /// A bound just below or above `common`, which seems to be the only key there is.
    #[inline(never)]
    fn bound_beside(self, data: &[W], common: W) -> Option<W> {
        let word = self.flips.apply(common);
        self.simd.vectorize(
            #[inline(always)]
            move || {
                let differs = |chunk: &&[W]| {
                    chunk.iter().fold(W::zero(), |bits, &other| bits | other ^ word) != W::zero()
                };
                let other = data.chunks(256).find(differs)?.iter().find(|&&other| other != word)?;
                Some(if self.flips.apply(*other) < common { common } else { common + W::one() })
            },
        )
    }
}

/// A guess at whether there are no more than about `distinct` different values, from a few of them.
#[inline(always)]
pub(super) fn looks_tied<T: Element>(data: &[T], distinct: usize) -> bool {
    let words = bytemuck::must_cast_slice::<T, T::Signed>(data);
    let is_common = |word: T::Signed| {
        words[..64].iter().fold(0, |count, &other| count + u16::from(other == word))
            >= 32 / distinct as u16
    };
    words.len() > 128 && is_common(words[words.len() - 1]) && is_common(words[words.len() / 2])
}

// SAFETY: a bound has a word that is not below it, so the upper part is never empty.
#[allow(unsafe_code)]
unsafe impl<S: Level, T: Element, V: SimdBase<S, Element = T::Signed>> Kernel<Ordered<T>>
    for Vectors<S, V, T::Signed>
{
    #[inline(always)]
    fn leaf_len(self) -> usize {
        RUN * V::LEN
    }

    #[inline(always)]
    fn finish(self, data: &mut [Ordered<T>], range: Range<usize>) {
        self.sort_short(bytemuck::must_cast_slice_mut(Ordered::peel_slice_mut(&mut data[range])));
    }

    #[inline(always)]
    fn split(self, data: &mut [Ordered<T>], target: Option<usize>) -> usize {
        self.split_words(bytemuck::must_cast_slice_mut(Ordered::peel_slice_mut(data)), target)
    }
}
