//! Ranks near an end of short data, such as a p99 or a maximum. Each lane keeps the few least keys
//! that it has seen, and at last the lanes pool theirs. Nothing is stored, and nothing branches.
#![allow(clippy::needless_range_loop)]

use fearless_simd::{SimdBase, SimdMask};

use super::kernel::{Vectors, native};
use super::keys::key;
use super::lanes::{Level, exchange};
use super::network::Matrix;
use super::short_sort::{MAX_EXCHANGED, Rows};
use super::unit::{Unit, dispatch};
use crate::elements::{Element, Error, Result, Word};

/// In longer data, a sample soon repays itself.
const MAX_BYTES: usize = 8 << 10;

/// Whether two ascending ranks are cheapest to find in this way.
#[inline(always)]
pub(super) fn is_near_an_end<T>(unit: Unit, len: usize, [early, late]: [usize; 2]) -> bool {
    let (depth, lanes) = (late.min(len - 1 - early), unit.vector_bytes() / size_of::<T>());
    // Keeping half as many rows as there are costs about as much as sorting them all.
    depth < 8
        && len > (lanes * depth.max(1)).max(2 * MAX_EXCHANGED)
        && len <= MAX_BYTES / size_of::<T>()
}

/// The values of two such ranks.
#[inline(always)]
pub(super) fn pick_near_an_end<T: Element>(
    unit: Unit,
    data: &[T],
    early: usize,
    late: usize,
) -> Result<[T; 2]> {
    let (words, highest) = (bytemuck::must_cast_slice(data), key(T::HIGHEST));
    let pair =
        dispatch!(unit, simd => native::<_, T>(simd).near_an_end(words, early, late, highest));
    pair.map(|[first, second]| [first, second].map(bytemuck::must_cast))
}

impl<S: Level, W: Word, V: SimdBase<S, Element = W>> Vectors<S, V, W> {
    /// A key beyond `highest`, or as far below zero, is a NaN.
    #[inline(never)]
    fn near_an_end(self, words: &[W], early: usize, late: usize, highest: W) -> Result<[W; 2]> {
        let last = words.len() - 1;
        let is_high = last - early < late;
        let ranks = if is_high { (last - early, last - late) } else { (early, late) };
        match ranks.0.max(ranks.1) {
            ..2 => self.least::<2>(words, ranks, is_high, highest),
            2..4 => self.least::<4>(words, ranks, is_high, highest),
            _ => self.least::<8>(words, ranks, is_high, highest),
        }
    }

    /// The words of two ranks below `KEPT`, counted from the top if `is_high`.
    #[inline(always)]
    fn least<const KEPT: usize>(
        self,
        words: &[W],
        ranks: (usize, usize),
        is_high: bool,
        highest: W,
    ) -> Result<[W; 2]> {
        let simd = self.simd;
        simd.vectorize(
            #[inline(always)]
            move || {
                let inversion = if is_high { !W::zero() } else { W::zero() };
                let rows = Rows::<S, V>::new(simd, words, self.flips).inverted(inversion);
                let whole = (words.len() - 1) / (KEPT * V::LEN) * KEPT;
                let (mut kept, mut greatest) = (rows.padded::<KEPT>(whole), rows.keys(whole));
                for row in 1..KEPT {
                    greatest = greatest.max(rows.keys(whole + row));
                }
                kept.sort_columns();
                for start in (0..whole).step_by(KEPT) {
                    let mut next = rows.whole::<KEPT>(start);
                    next.sort_columns();
                    greatest = greatest.max(next.rows[KEPT - 1]);
                    kept.keep_least(next.rows);
                }
                pool::<S, V, KEPT, 1>(simd, &mut kept);
                pool::<S, V, KEPT, 2>(simd, &mut kept);
                pool::<S, V, KEPT, 4>(simd, &mut kept);
                pool::<S, V, KEPT, 8>(simd, &mut kept);
                pool::<S, V, KEPT, 16>(simd, &mut kept);
                let mut least = [W::zero(); KEPT];
                for row in 0..KEPT {
                    least[row] = kept.rows[row][0];
                }
                let word = |key: W| self.flips.apply(key ^ inversion);
                let has_nan =
                    greatest.simd_gt(V::splat(simd, highest)).any_true() || least[0] < !highest;
                Error::Nan.unless(!has_nan)?;
                Ok([word(least[ranks.0]), word(least[ranks.1])])
            },
        )
    }
}

/// Gives each lane the best of its own and of the lane `GAP` away.
#[inline(always)]
fn pool<S: Level, V: SimdBase<S>, const KEPT: usize, const GAP: usize>(
    simd: S,
    kept: &mut Matrix<S, V, KEPT>,
) {
    if const { GAP < V::LEN } {
        let mut others = kept.rows;
        for row in 0..KEPT {
            others[row] = exchange::<S, V, GAP>(simd, others[row]);
        }
        kept.keep_least(others);
    }
}
