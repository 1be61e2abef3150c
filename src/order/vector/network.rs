//! The steps of a sorting network, on up to sixteen vectors in registers.
//!
//! The vectors are the rows of a matrix that is sorted column after column. Most comparisons are
//! then between whole rows and need no shuffle. A transposition at the end restores memory order.
#![allow(clippy::needless_range_loop)]

use core::mem::MaybeUninit;

use fearless_simd::{Select, SimdBase, SimdMask};
use num_traits::Bounded;

use super::lanes::{Level, blend, exchange};
use super::room::filled;
use crate::elements::Word;

pub(super) struct Matrix<S, V, const ROWS: usize> {
    simd: S,
    pub rows: [V; ROWS],
}

impl<S: Level, V: SimdBase<S>, const ROWS: usize> Matrix<S, V, ROWS> {
    #[inline(always)]
    pub(super) fn from_fn(simd: S, row_at: impl Fn(usize) -> V) -> Self {
        let mut rows = [row_at(0); ROWS];
        for row in 1..ROWS {
            rows[row] = row_at(row);
        }
        Self { simd, rows }
    }

    /// Copies the rows to the first slots.
    #[inline(always)]
    pub(super) fn write<'a>(&self, slots: &'a mut [MaybeUninit<V>]) -> &'a [V] {
        filled(
            &mut slots[..ROWS],
            #[inline(always)]
            |row| self.rows[row],
        )
    }

    /// Sorts every word, column after column.
    #[inline(always)]
    pub(super) fn sort(&mut self) {
        self.sort_columns();
        self.merge_columns::<1, 1>();
        self.merge_columns::<2, 3>();
        self.merge_columns::<4, 7>();
        self.merge_columns::<8, 15>();
        self.merge_columns::<16, 31>();
    }

    /// Adds a key to sorted columns, and takes out the greatest.
    #[inline(always)]
    pub(super) fn insert(&mut self, key: V::Element) -> V::Element
    where
        V::Element: Word,
    {
        let (keys, rotated) =
            (V::splat(self.simd, key), self.rows[ROWS - 1].rotate_elements_right::<1>());
        let least = V::splat(self.simd, V::Element::min_value());
        let mut before = V::Mask::from_bitmask(self.simd, 1).select(least, rotated);
        for row in &mut self.rows {
            (before, *row) = (*row, before.max(keys.min(*row)));
        }
        key.max(rotated[0])
    }

    /// Orders each row whose index, masked by `BIT`, is `MATCH` with the row `GAP` further on.
    #[inline(always)]
    fn order_rows<const BIT: usize, const MATCH: usize, const GAP: usize>(&mut self) {
        for row in 0..ROWS.saturating_sub(GAP) {
            if row & BIT == MATCH {
                let (a, b) = (self.rows[row], self.rows[row + GAP]);
                (self.rows[row], self.rows[row + GAP]) = (a.min(b), a.max(b));
            }
        }
    }

    /// Batcher's merge exchange.
    #[inline(always)]
    pub(super) fn sort_columns(&mut self) {
        self.order_rows::<8, 0, 8>();
        self.order_rows::<4, 0, 4>();
        self.order_rows::<4, 4, 4>();
        self.order_rows::<2, 0, 2>();
        self.order_rows::<2, 2, 6>();
        self.order_rows::<2, 2, 2>();
        self.order_rows::<1, 0, 1>();
        self.order_rows::<1, 1, 7>();
        self.order_rows::<1, 1, 3>();
        self.order_rows::<1, 1, 1>();
    }

    /// Sorts each run of `RUN` rows, whose columns are bitonic.
    #[inline(always)]
    pub(super) fn sort_bitonic<const RUN: usize>(&mut self) {
        if const { RUN > 8 } {
            self.order_rows::<8, 0, 8>();
        }
        if const { RUN > 4 } {
            self.order_rows::<4, 0, 4>();
        }
        if const { RUN > 2 } {
            self.order_rows::<2, 0, 2>();
        }
        self.order_rows::<1, 0, 1>();
    }

    /// A bitonic merge of the upper half of each column with its lower half.
    #[inline(always)]
    pub(super) fn merge_halves<const HALF: usize>(&mut self) {
        for row in 0..HALF {
            let (a, b) = (self.rows[row], self.rows[ROWS - 1 - row]);
            (self.rows[row], self.rows[ROWS - 1 - row]) = (a.min(b), a.max(b));
        }
        self.sort_bitonic::<HALF>();
    }

    /// Keeps in each sorted column the least of its own keys and those of another sorted column.
    #[inline(always)]
    pub(super) fn keep_least(&mut self, others: [V; ROWS]) {
        for row in 0..ROWS {
            self.rows[row] = self.rows[row].min(others[ROWS - 1 - row]);
        }
        self.sort_bitonic::<ROWS>();
    }

    /// Sorts the lanes of each row, which are bitonic. Zipping two rows lines up the lanes that are
    /// to be compared, and one zip more than there are steps restores the rows.
    #[inline(always)]
    pub(super) fn sort_bitonic_rows(&mut self) {
        let crosses_blocks = S::ZIPS_WITHIN_BLOCKS && size_of::<V>() == 32;
        for row in 0..ROWS / 2 {
            let [mut a, mut b] =
                self.simd.gather_blocks([self.rows[2 * row], self.rows[2 * row + 1]]);
            if crosses_blocks {
                (a, b) = (a.min(b), a.max(b));
            }
            for _ in 0..V::LEN.ilog2() - u32::from(crosses_blocks) {
                (a, b) = self.simd.zip(a, b);
                (a, b) = (a.min(b), a.max(b));
            }
            (a, b) = self.simd.zip(a, b);
            [self.rows[2 * row], self.rows[2 * row + 1]] = self.simd.gather_blocks([a, b]);
        }
    }

    /// A bitonic merge of neighbouring sorted groups of `GROUP` columns. `MIRROR` is `2 GROUP − 1`.
    #[inline(always)]
    fn merge_columns<const GROUP: usize, const MIRROR: usize>(&mut self) {
        if const { GROUP < V::LEN } {
            for row in 0..ROWS / 2 {
                let a = self.rows[row];
                let b = exchange::<S, V, MIRROR>(self.simd, self.rows[ROWS - 1 - row]);
                let (least, greatest) = (a.min(b), a.max(b));
                self.rows[row] = blend::<S, V, GROUP>(self.simd, least, greatest);
                let mirrored = blend::<S, V, GROUP>(self.simd, greatest, least);
                self.rows[ROWS - 1 - row] = exchange::<S, V, MIRROR>(self.simd, mirrored);
            }
            self.order_lanes::<8, GROUP>();
            self.order_lanes::<4, GROUP>();
            self.order_lanes::<2, GROUP>();
            self.order_lanes::<1, GROUP>();
            self.sort_bitonic::<ROWS>();
        }
    }

    /// Orders the lanes that are `GAP` apart, if that is within a group.
    #[inline(always)]
    fn order_lanes<const GAP: usize, const GROUP: usize>(&mut self) {
        if const { GAP < GROUP } {
            for row in 0..ROWS {
                let a = self.rows[row];
                let b = exchange::<S, V, GAP>(self.simd, a);
                self.rows[row] = blend::<S, V, GAP>(self.simd, a.min(b), a.max(b));
            }
        }
    }

    /// Lays the columns out one after another.
    #[inline(always)]
    pub(super) fn transpose(&mut self) {
        self.interleave::<2>();
        self.interleave::<4>();
        self.interleave::<8>();
        self.interleave::<16>();
        self.rows = self.simd.gather_blocks(self.rows);
    }

    /// One perfect shuffle, if there are at least `NEEDED` rows.
    #[inline(always)]
    fn interleave<const NEEDED: usize>(&mut self) {
        if const { NEEDED <= ROWS } {
            let before = self.rows;
            for row in 0..ROWS / 2 {
                (self.rows[2 * row], self.rows[2 * row + 1]) =
                    self.simd.zip(before[row], before[row + ROWS / 2]);
            }
        }
    }
}
