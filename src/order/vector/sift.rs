//! Counting about a bracket and gathering what is inside it, a vector at a time.

use fearless_simd::{Select, SimdBase, SimdMask};

use super::lanes::{Level, separates_by_halves};
use super::unit::{Unit, dispatch};
use crate::elements::Word;
use crate::order::read_only::{self, Counts};

/// Few enough words that their count fits a signed 16-bit lane.
const CHUNK: usize = 1 << 14;

/// `read_only::sift`, from no counts.
pub(in crate::order) fn sift<W: Word>(
    unit: Unit,
    words: &[W],
    bracket: [W; 2],
    scratch: &mut [W],
) -> Counts {
    dispatch!(unit, simd => sift_with::<_, W, W::Native<_>>(simd, words, bracket, scratch))
}

#[inline(always)]
pub(super) fn sift_with<S, W, V>(simd: S, words: &[W], bracket: [W; 2], scratch: &mut [W]) -> Counts
where
    S: Level,
    W: Word,
    V: SimdBase<S, Element = W>,
{
    simd.vectorize(
        #[inline(always)]
        || {
            if const { separates_by_halves::<S, V>() } {
                sift_by::<S, W, V::Block>(simd, words, bracket, scratch)
            } else {
                sift_by::<S, W, V>(simd, words, bracket, scratch)
            }
        },
    )
}

#[inline(always)]
fn sift_by<S, W, V>(simd: S, words: &[W], bracket: [W; 2], scratch: &mut [W]) -> Counts
where
    S: Level,
    W: Word,
    V: SimdBase<S, Element = W>,
{
    let (low, high) = (V::splat(simd, bracket[0]), V::splat(simd, bracket[1]));
    // A true lane is −1 already, so counting by subtraction costs one instruction.
    let (zero, minus_one) = (V::splat(simd, W::zero()), V::splat(simd, !W::zero()));
    let (whole, rest) = words.split_at(words.len() - words.len() % V::LEN);
    let (mut totals, mut inside) = ([0; 3], 0);
    for chunk in whole.chunks(CHUNK) {
        let mut counts = [zero; 3];
        for vector in chunk.chunks_exact(V::LEN) {
            let vector = V::from_slice(simd, vector);
            let is_above_low = vector.simd_gt(low);
            counts[0] -= vector.simd_lt(low).select(minus_one, zero);
            counts[1] -= is_above_low.select(minus_one, zero);
            counts[2] -= vector.simd_gt(high).select(minus_one, zero);
            let is_inside = (is_above_low & vector.simd_lt(high)).to_bitmask();
            let separated = simd.pack(vector, is_inside);
            if let Some(room) = scratch.get_mut(inside..inside + V::LEN) {
                separated.store_slice(room);
            } else if let Some(room) = scratch.get_mut(inside..) {
                room.copy_from_slice(&separated.as_slice()[..room.len()]);
            }
            inside += is_inside.count_ones() as usize;
        }
        for (total, count) in totals.iter_mut().zip(counts) {
            *total += count.reduce_sum().to_usize().unwrap_or(0);
        }
    }
    let [below_low, above_low, above_high] = totals;
    let through_low = whole.len() - above_low;
    let counts = Counts {
        below_low,
        through_low,
        below_high: through_low + inside,
        through_high: whole.len() - above_high,
    };
    read_only::sift(rest, bracket, scratch, counts)
}
