//! Sorts a window of up to sixteen vectors in registers.
//!
//! The vectors are the rows of a matrix that is sorted column after column. Most comparisons are
//! then between whole rows and need no shuffle. A transposition at the end restores memory order.
#![allow(clippy::needless_range_loop)]

use fearless_simd::{Bytes, Simd, SimdBase, SimdInt};

use super::lanes::{blend, exchange};
use crate::elements::{Element, ElementType, Word};

pub(super) const MAX_ROWS: usize = 16;

struct Matrix<S, V, const ROWS: usize> {
    simd: S,
    rows: [V; ROWS],
}

#[inline(always)]
pub(super) fn sort<S: Simd, V: SimdInt<S, Element: Word>, const ROWS: usize>(
    simd: S,
    window: &mut [V::Element],
) {
    let window = &mut window[..ROWS * V::LEN];
    // Below AVX-512, 64-bit lanes compare only as signed. Flipping their top bits once is cheaper
    // than doing so at every comparison.
    if const { matches!(V::Element::TYPE, ElementType::U64) } {
        let top_bit = V::splat(simd, !(V::Element::HIGHEST >> 1usize));
        sort_as::<S, V, _, ROWS>(
            simd,
            window,
            #[inline(always)]
            |row| (row ^ top_bit).cast_signed(),
            #[inline(always)]
            |row| row.bitcast::<V>() ^ top_bit,
        );
    } else {
        sort_as::<S, V, V, ROWS>(
            simd,
            window,
            #[inline(always)]
            |row| row,
            #[inline(always)]
            |row| row,
        );
    }
}

#[inline(always)]
fn sort_as<S: Simd, V: SimdBase<S>, Keys: SimdBase<S>, const ROWS: usize>(
    simd: S,
    window: &mut [V::Element],
    to_keys: impl Fn(V) -> Keys,
    from_keys: impl Fn(Keys) -> V,
) {
    let mut matrix = Matrix { simd, rows: [to_keys(V::splat(simd, window[0])); ROWS] };
    for row in 0..ROWS {
        matrix.rows[row] = to_keys(V::from_slice(simd, &window[row * V::LEN..][..V::LEN]));
    }
    matrix.sort_columns();
    matrix.merge_columns::<1, 1>();
    matrix.merge_columns::<2, 3>();
    matrix.merge_columns::<4, 7>();
    matrix.merge_columns::<8, 15>();
    matrix.merge_columns::<16, 31>();
    matrix.interleave::<2>();
    matrix.interleave::<4>();
    matrix.interleave::<8>();
    matrix.interleave::<16>();
    for row in 0..ROWS {
        from_keys(matrix.rows[row]).store_slice(&mut window[row * V::LEN..][..V::LEN]);
    }
}

impl<S: Simd, V: SimdBase<S>, const ROWS: usize> Matrix<S, V, ROWS> {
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
    fn sort_columns(&mut self) {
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
            self.order_rows::<8, 0, 8>();
            self.order_rows::<4, 0, 4>();
            self.order_rows::<2, 0, 2>();
            self.order_rows::<1, 0, 1>();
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

    /// One perfect shuffle, if there are at least `NEEDED` rows. log₂ `ROWS` of them transpose.
    #[inline(always)]
    fn interleave<const NEEDED: usize>(&mut self) {
        if const { NEEDED <= ROWS } {
            let before = self.rows;
            for row in 0..ROWS / 2 {
                (self.rows[2 * row], self.rows[2 * row + 1]) =
                    before[row].interleave(before[row + ROWS / 2]);
            }
        }
    }
}
