//! Sorts data that is short enough for a network.

use core::marker::PhantomData;

use fearless_simd::{Select, SimdBase};

use super::kernel::Vectors;
use super::keys::Flips;
use super::lanes::Level;
use super::network::Matrix;
use super::{prefixes, tall};
use crate::elements::Word;

/// Up to this length, comparing every pair is cheaper than padding the data to fill vectors.
pub(super) const MAX_EXCHANGED: usize = 8;

/// Insertion sort of up to `MAX_EXCHANGED` words in registers, with no branch on their values.
#[inline(always)]
pub(super) fn exchange_sort<W: Word>(words: &mut [W], flips: Flips<W>) {
    let mut keys = [W::zero(); MAX_EXCHANGED];
    macro_rules! insert {
        ($($next:literal)*) => {$(
            let mut carried = flips.apply(words[$next]);
            for key in &mut keys[..$next] {
                (*key, carried) = (carried.min(*key), carried.max(*key));
            }
            keys[$next] = carried;
            if words.len() == $next + 1 {
                for index in 0..=$next {
                    words[index] = flips.apply(keys[index]);
                }
                return;
            }
        )*};
    }
    if !words.is_empty() {
        insert!(0 1 2 3 4 5 6 7);
    }
}

impl<S: Level, W: Word, V: SimdBase<S, Element = W>> Vectors<S, V, W> {
    /// Sorts up to `MAX_LEAF` words.
    #[inline(never)]
    pub(super) fn sort_leaf(self, words: &mut [W]) {
        let len = words.len();
        if len <= MAX_EXCHANGED {
            exchange_sort(words, self.flips);
        } else if const { V::LEN > MAX_EXCHANGED } && len <= 4 * V::Block::LEN {
            // A network across so many lanes would be slow, even if the words filled one vector.
            if len <= 2 * V::Block::LEN {
                self.sort_rows::<V::Block, 2>(words);
            } else {
                self.sort_rows::<V::Block, 4>(words);
            }
        } else if len <= 2 * V::LEN {
            self.sort_rows::<V, 2>(words);
        } else if len <= 4 * V::LEN {
            self.sort_rows::<V, 4>(words);
        } else if len <= 8 * V::LEN {
            self.sort_rows::<V, 8>(words);
        } else if const { size_of::<W>() == 8 } {
            prefixes::sort(self.simd, bytemuck::cast_slice_mut(words), self.flips.cast());
        } else if len <= 16 * V::LEN {
            self.sort_rows::<V, 16>(words);
        } else {
            self.simd.vectorize(
                #[inline(always)]
                move || tall::sort(Leaf::<S, V>::new(self.simd, words, self.flips)),
            );
        }
    }

    #[inline(always)]
    fn sort_rows<Row: SimdBase<S, Element = W>, const ROWS: usize>(self, words: &mut [W]) {
        self.simd.vectorize(
            #[inline(always)]
            move || {
                let leaf = Leaf::<S, Row>::new(self.simd, words, self.flips);
                let mut matrix = leaf.load::<ROWS>(0);
                matrix.sort();
                leaf.store_rows(matrix.rows);
            },
        );
    }
}

/// At least a vector of words, seen as rows of keys that are padded with the greatest key.
pub(super) struct Leaf<'a, S: Level, V: SimdBase<S>> {
    pub simd: S,
    words: &'a mut [V::Element],
    flips: Flips<V::Element>,
    vector: PhantomData<V>,
}

impl<'a, S: Level, W: Word, V: SimdBase<S, Element = W>> Leaf<'a, S, V> {
    #[inline(always)]
    fn new(simd: S, words: &'a mut [W], flips: Flips<W>) -> Self {
        assert!(words.len() >= V::LEN);
        Self { simd, words, flips, vector: PhantomData }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.words.len()
    }

    /// Where a row's words begin. A row that would pass the end overlaps the one before instead.
    #[inline(always)]
    fn start_of(&self, row: usize) -> usize {
        (row * V::LEN).min(self.len() - V::LEN)
    }

    #[inline(always)]
    pub(super) fn load<const ROWS: usize>(&self, first_row: usize) -> Matrix<S, V, ROWS> {
        let (simd, word) = (self.simd, |count: usize| W::truncate(count as u64));
        let last_start = word((self.len() - V::LEN).wrapping_sub(first_row * V::LEN));
        let last_places = V::from_fn(simd, word) + last_start;
        Matrix::from_fn(
            simd,
            #[inline(always)]
            |row| {
                let words =
                    V::from_slice(simd, &self.words[self.start_of(first_row + row)..][..V::LEN]);
                let is_repeated = last_places.simd_lt(V::splat(simd, word(row * V::LEN)));
                is_repeated
                    .select(V::splat(simd, W::max_value()), self.flips.apply_to_lanes(simd, words))
            },
        )
    }

    /// Replaces the words by the first of the sorted `keys`, which `rows` rows hold.
    #[inline(always)]
    pub(super) fn store(self, keys: &[W], rows: usize) {
        let keys = &keys[..self.len()];
        for row in 0..rows {
            let start = self.start_of(row);
            let keys = V::from_slice(self.simd, &keys[start..][..V::LEN]);
            self.flips
                .apply_to_lanes(self.simd, keys)
                .store_slice(&mut self.words[start..][..V::LEN]);
        }
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn store_rows<const ROWS: usize>(self, rows: [V; ROWS]) {
        // SAFETY: a vector is laid out as its lanes.
        self.store(
            unsafe { core::slice::from_raw_parts(rows.as_ptr().cast(), ROWS * V::LEN) },
            ROWS,
        );
    }
}
