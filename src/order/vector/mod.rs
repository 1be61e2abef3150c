//! The one kernel source for AVX2, AVX-512 and NEON.
//!
//! Everything that touches a vector is `#[inline(always)]` and reached through `vectorize`, which
//! is what lets the compiler use the instructions that the token vouches for.

mod lanes;
mod network;
mod partition;
mod sift;

use core::marker::PhantomData;
use core::ops::Range;

use fearless_simd::{Simd, SimdInt};

pub(super) use self::lanes::Level;
use self::network::MAX_ROWS;
use super::driver::{Kernel, jitter};
use super::read_only::Counts;
use super::scalar::sample_rank;
use crate::elements::Word;

/// The most lanes in any vector: 16-bit words in 512 bits.
const MAX_LANES: usize = 32;

/// Up to this length, comparing every pair is cheaper than padding the data to fill vectors.
const MAX_EXCHANGED: usize = 9;

/// The kernel for vectors of type `V`.
#[derive(Clone, Copy)]
pub(super) struct Vectors<S, V> {
    simd: S,
    vector: PhantomData<V>,
}

/// The kernel for a processor's widest vectors.
#[inline(always)]
pub(super) fn native<S: Simd, W: Word>(simd: S) -> Vectors<S, W::Native<S>> {
    Vectors::new(simd)
}

impl<S, V> Vectors<S, V> {
    #[inline(always)]
    pub(super) const fn new(simd: S) -> Self {
        Self { simd, vector: PhantomData }
    }
}

impl<S: Level, W: Word, V: SimdInt<S, Element = W>> Vectors<S, V> {
    /// Sixteen lanes have too many masks for a table, and AVX2 has no instruction for the job.
    const PARTITIONS_BY_HALVES: bool = V::LEN > lanes::MAX_TABULATED && size_of::<V>() < 64;

    #[inline(never)]
    pub(super) fn sift(self, words: &[W], bracket: [W; 2], scratch: &mut [W]) -> Counts {
        self.simd.vectorize(
            #[inline(always)]
            || {
                if Self::PARTITIONS_BY_HALVES {
                    sift::sift::<S, W, V::Block>(self.simd, words, bracket, scratch)
                } else {
                    sift::sift::<S, W, V>(self.simd, words, bracket, scratch)
                }
            },
        )
    }

    #[inline(never)]
    fn partition(self, data: &mut [W], bound: W) -> usize {
        self.simd.vectorize(
            #[inline(always)]
            || {
                if Self::PARTITIONS_BY_HALVES {
                    partition::partition::<S, W, V::Block, 8>(self.simd, data, bound)
                } else if data.len() >= 32 * V::LEN {
                    partition::partition::<S, W, V, 8>(self.simd, data, bound)
                } else {
                    partition::partition::<S, W, V, 4>(self.simd, data, bound)
                }
            },
        )
    }

    /// The least number of words that a network sorts, and that is at least `len`.
    #[inline(always)]
    fn window_len(len: usize) -> usize {
        len.next_power_of_two().max(2 * V::LEN)
    }

    /// Sorts a slice whose length is a `window_len`.
    #[inline(always)]
    fn sort_window(self, window: &mut [W]) {
        match window.len() / V::LEN {
            2 => self.sort_rows::<2>(window),
            4 => self.sort_rows::<4>(window),
            8 => self.sort_rows::<8>(window),
            _ => self.sort_rows::<MAX_ROWS>(window),
        }
    }

    #[inline(never)]
    fn sort_rows<const ROWS: usize>(self, window: &mut [W]) {
        self.simd.vectorize(
            #[inline(always)]
            || network::sort::<S, V, ROWS>(self.simd, window),
        );
    }

    /// Sorts data that is shorter than its window.
    #[inline(never)]
    fn sort_padded(self, data: &mut [W]) {
        let mut buffer = Buffer::new();
        let window = buffer.filled(Self::window_len(data.len()), |_| W::max_value());
        window[..data.len()].copy_from_slice(data);
        self.sort_window(window);
        data.copy_from_slice(&window[..data.len()]);
    }

    /// A bound that has words both below it and not below it, or `None` if all are equal.
    #[inline(always)]
    fn choose_bound(self, data: &[W], target: Option<usize>) -> Option<W> {
        let wanted_len = data.len() >> if target.is_some() { 5 } else { 8 };
        let sample_len = Self::window_len(wanted_len.clamp(16, MAX_ROWS * V::LEN));
        let (stride, mut state) = (data.len() >> sample_len.ilog2(), data.len() as u32);
        let mut buffer = Buffer::new();
        let sample =
            buffer.filled(sample_len, |index| data[index * stride + jitter(&mut state, stride)]);
        self.sort_window(sample);
        let rank = target.map_or(sample_len / 2, |target| {
            let rank = (target * sample_len / data.len()).min(sample_len - 1);
            sample_rank(sample_len, rank, 1 + rank.min(sample_len - rank).isqrt())
        });
        let (least, pivot, greatest) = (sample[0], sample[rank], sample[sample_len - 1]);
        if least == greatest {
            return self.bound_beside(data, pivot);
        }
        // The pivot's ties all go to one side: the one that the sample says is lighter.
        let ties_go_up = pivot == greatest || (least < pivot && sample[rank - 1] < pivot) || {
            let below = sample.iter().filter(|&&word| word < pivot).count();
            let through = sample.iter().filter(|&&word| word <= pivot).count();
            below > 0 && rank - below <= through - rank
        };
        Some(if ties_go_up { pivot } else { pivot + W::one() })
    }

    /// A bound just below or above `common`, which seems to be the only word there is.
    #[inline(never)]
    fn bound_beside(self, data: &[W], common: W) -> Option<W> {
        let (least, greatest) = self.simd.vectorize(
            #[inline(always)]
            || {
                data.iter().fold((common, common), |(least, greatest), &word| {
                    (least.min(word), greatest.max(word))
                })
            },
        );
        (least < greatest).then(|| if least < common { common } else { common + W::one() })
    }
}

impl<S: Level, W: Word, V: SimdInt<S, Element = W>> Kernel<W> for Vectors<S, V> {
    #[inline(always)]
    fn leaf_len(self) -> usize {
        MAX_ROWS * V::LEN
    }

    #[inline(always)]
    fn finish(self, data: &mut [W], range: Range<usize>) {
        let len = Self::window_len(range.len());
        match data.len().checked_sub(len) {
            _ if range.len() < 2 => {}
            None if range.len() <= MAX_EXCHANGED => exchange_sort(&mut data[range]),
            Some(last_start) => self.sort_window(&mut data[range.start.min(last_start)..][..len]),
            None => self.sort_padded(&mut data[range]),
        }
    }

    #[inline(never)]
    fn split(self, data: &mut [W], target: Option<usize>) -> usize {
        self.choose_bound(data, target).map_or(0, |bound| self.partition(data, bound))
    }
}

/// Insertion sort with no branch that depends on the data.
#[inline]
fn exchange_sort<W: Word>(data: &mut [W]) {
    for next in 1..data.len() {
        let mut carried = data[next];
        for word in &mut data[..next] {
            (*word, carried) = (carried.min(*word), carried.max(*word));
        }
        data[next] = carried;
    }
}

/// Room for one window, of which only the part in use is ever written.
struct Buffer<W>([core::mem::MaybeUninit<W>; MAX_ROWS * MAX_LANES]);

impl<W: Word> Buffer<W> {
    #[inline(always)]
    fn new() -> Self {
        Self([core::mem::MaybeUninit::uninit(); _])
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn filled(&mut self, len: usize, mut word_at: impl FnMut(usize) -> W) -> &mut [W] {
        let slots = &mut self.0[..len];
        for (index, slot) in slots.iter_mut().enumerate() {
            slot.write(word_at(index));
        }
        // SAFETY: every slot was just written, and `MaybeUninit<W>` has the layout of `W`.
        unsafe { core::slice::from_raw_parts_mut(slots.as_mut_ptr().cast(), len) }
    }
}
