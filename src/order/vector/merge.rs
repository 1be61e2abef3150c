//! Sorts more rows than fit the registers, by bitonic merges of sorted runs. No branch depends on the
//! data, which makes it faster than partitioning down to one run. Rows that are only padding stay at
//! the end, so most of their work is skipped.
#![allow(clippy::needless_range_loop)]

use fearless_simd::SimdBase;

use super::lanes::Level;
use super::network::Matrix;

/// The rows of a run that is sorted in registers.
pub(super) const RUN: usize = 16;
/// The most rows that are merged.
pub(super) const MAX_ROWS: usize = 8 * RUN;

/// Merges runs of `RUN` rows. There is a power of two of rows, and all after the `used` are padding.
#[inline(always)]
pub(super) fn merge<S: Level, V: SimdBase<S>>(simd: S, rows: &mut [V], used: usize) {
    merge_pairs::<S, V, 4>(simd, rows, used);
    merge_pairs::<S, V, 8>(simd, rows, used);
    merge_pairs::<S, V, 16>(simd, rows, used);
}

/// Merges each pair of runs of `4 × STRIDE` rows, in two passes.
#[inline(always)]
fn merge_pairs<S: Level, V: SimdBase<S>, const STRIDE: usize>(
    simd: S,
    rows: &mut [V],
    used: usize,
) {
    for (index, pair) in rows.chunks_exact_mut(8 * STRIDE).enumerate() {
        let used = used.saturating_sub(index * 8 * STRIDE);
        if used <= 4 * STRIDE {
            break;
        }
        // The first three steps, on four rows of one run and their mirror images in the other. The
        // later rows are left with their lanes reversed, which changes none of the later steps.
        for offset in 0..STRIDE {
            let place = |row| row * STRIDE + if row < 4 { offset } else { STRIDE - 1 - offset };
            let mut matrix = Matrix::<S, V, 8>::from_fn(
                simd,
                #[inline(always)]
                |row| if row < 4 { pair[place(row)] } else { pair[place(row)].reverse() },
            );
            matrix.merge_halves::<4>();
            for row in 0..8 {
                pair[place(row)] = matrix.rows[row];
            }
        }
        for part in pair.chunks_exact_mut(STRIDE).take(used.div_ceil(STRIDE)) {
            let mut matrix = Matrix::<S, V, STRIDE>::from_fn(
                simd,
                #[inline(always)]
                |row| part[row],
            );
            matrix.sort_bitonic::<STRIDE>();
            matrix.sort_bitonic_rows();
            part.copy_from_slice(&matrix.rows);
        }
    }
}
