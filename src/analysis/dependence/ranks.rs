//! Mid-ranks in row order, from one sort of integers.

use crate::elements::{Element, Error, Result};
use crate::order;

/// Writes (average rank − ½) / n for each value, and returns how many distinct values there are.
///
/// This is the [`mid_transform`](crate::mid_transform) of a sample under itself, for the cost of
/// one sort. `scratch` is at least as long as `values`, of which there may be up to 2³².
///
/// ```
/// let mut out = [0.0; 4];
/// assert_eq!(midq::dependence::mid_ranks(&[7, 3, 7, 9], &mut [0; 4], &mut out)?, 3);
/// assert_eq!(out, [0.5, 0.125, 0.5, 0.875]);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn mid_ranks<T: Element>(values: &[T], scratch: &mut [u64], out: &mut [f64]) -> Result<usize> {
    Error::Empty.unless(!values.is_empty())?;
    Error::LengthMismatch.unless(values.len() == out.len())?;
    Error::Overflow.unless(u32::try_from(values.len() - 1).is_ok())?;
    let words = scratch.get_mut(..values.len()).ok_or(Error::BufferTooSmall)?;
    order::check_no_nan(values)?;
    // The keys wait in `out`, so that the rest is compiled once for all element types.
    let keys: &mut [u64] = bytemuck::must_cast_slice_mut(out);
    for (key, value) in keys.iter_mut().zip(values) {
        *key = value.key().into();
    }
    rank_keys(keys, words)
}

/// Replaces each key by the bits of its mid-rank.
///
/// A word holds a row's number under as much of its key as fits. Rows whose keys agree that far
/// are sorted again on the bits that were left off, which always fit.
fn rank_keys(keys: &mut [u64], words: &mut [u64]) -> Result<usize> {
    let (least, greatest) = keys
        .iter()
        .fold((u64::MAX, 0), |(least, greatest), &key| (key.min(least), key.max(greatest)));
    let width = |number: u64| u64::BITS - number.leading_zeros();
    let row_bits = width(keys.len() as u64 - 1);
    let spare_bits = (width(greatest - least) + row_bits).saturating_sub(u64::BITS);
    for (row, (word, key)) in words.iter_mut().zip(&*keys).enumerate() {
        *word = (key - least) >> spare_bits << row_bits | row as u64;
    }
    order::sort(words)?;

    let row_of = |word: u64| (word & ((1 << row_bits) - 1)) as usize;
    let doubled_count = 2.0 * keys.len() as f64;
    let (mut below, mut distinct) = (0, 0);
    let mut rest = words;
    while let Some(alike) = take_alike(&mut rest, row_bits) {
        if alike.len() > 1 && spare_bits > 0 {
            for word in alike.iter_mut() {
                let key = keys.get(row_of(*word)).map_or(0, |key| key - least);
                *word = (key & ((1 << spare_bits) - 1)) << row_bits | row_of(*word) as u64;
            }
            order::sort(alike)?;
        }
        let mut alike = alike;
        while let Some(ties) = take_alike(&mut alike, row_bits) {
            let mid_rank = (2 * below + ties.len() as i64) as f64 / doubled_count;
            for &word in &*ties {
                if let Some(slot) = keys.get_mut(row_of(word)) {
                    *slot = mid_rank.to_bits();
                }
            }
            (below, distinct) = (below + ties.len() as i64, distinct + 1);
        }
    }
    Ok(distinct)
}

/// Splits off the leading words that differ only in their row numbers.
#[inline(always)]
fn take_alike<'a>(words: &mut &'a mut [u64], row_bits: u32) -> Option<&'a mut [u64]> {
    let (first, rest) = words.split_first()?;
    let others = rest.iter().take_while(|&word| (word ^ first) >> row_bits == 0).count();
    words.split_off_mut(..1 + others)
}
