//! Selection without writing to the data: bracket the rank from a sample, then count and gather.

use super::backend::Backend;
use super::driver::arrange;
use super::floats::Negatives;
use super::scalar::Scalar;
use super::select::check_index;
#[cfg(vector_kernels)]
use super::vector;
use crate::elements::{Element, Error, Result, Word};

/// The least scratch, in elements, that a read-only call accepts for data longer than this.
pub const MIN_SCRATCH: usize = 32;

/// With vectors, bracketing more candidates than this is cheaper than gathering them all.
const GATHERED_OUTRIGHT: usize = 2048;

/// [`select`](crate::select), leaving `data` as it is.
///
/// Any `scratch` of at least [`MIN_SCRATCH`] elements, or the data's length, gives the exact
/// answer. With `4 × n^(2/3)` elements that nearly always takes one pass over the data; with fewer
/// it takes a number of passes that grows as log n.
///
/// ```
/// let mut scratch = [0; 4];
/// assert_eq!(midq::select_read_only(&[30, 10, 40, 20], 1, &mut scratch)?, 20);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn select_read_only<T: Element>(data: &[T], index: usize, scratch: &mut [T]) -> Result<T> {
    check_index(data.len(), index)?;
    select_pair_read_only(data, [index; 2], scratch).map(|[value, _]| value)
}

#[inline(always)]
pub(crate) fn check_scratch(len: usize, scratch_len: usize) -> Result<()> {
    Error::BufferTooSmall.unless(scratch_len >= MIN_SCRATCH.min(len))
}

/// Two order statistics whose indices are in range.
pub(crate) fn select_pair_read_only<T: Element>(
    data: &[T],
    indices: [usize; 2],
    scratch: &mut [T],
) -> Result<[T; 2]> {
    select_read_only_on(Backend::best(), data, indices, scratch)
}

pub(super) fn select_read_only_on<T: Element>(
    backend: Backend,
    data: &[T],
    indices: [usize; 2],
    scratch: &mut [T],
) -> Result<[T; 2]> {
    check_scratch(data.len(), scratch.len())?;
    #[cfg(vector_kernels)]
    if let Backend::Vector(unit) = backend
        && let Some(pair) = vector::select_pair_read_only(unit, data, indices, scratch)
    {
        return pair;
    }
    let negatives = Negatives::count(backend, data)?;
    let words = bytemuck::must_cast_slice::<T, T::Word>(data);
    let scratch = bytemuck::must_cast_slice_mut(scratch);
    let [first, second] = indices.map(|index| negatives.place(index));
    let (early, late) = (first.min(second), first.max(second));
    let (lower, upper) = search(backend, words, early, late, scratch);
    let upper = upper.unwrap_or_else(|| search(backend, words, late, late, scratch).0);
    Ok(if first == early { [lower, upper] } else { [upper, lower] }.map(bytemuck::must_cast))
}

/// The number of words below and through each end of a bracket.
#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub below_low: usize,
    pub through_low: usize,
    pub below_high: usize,
    pub through_high: usize,
}

/// Adds `words` to the counts, and stores those strictly inside the bracket while there is room.
/// Ties with the ends need no room, so heavily tied data is settled in one pass.
#[inline(always)]
pub(super) fn sift<W: Word>(
    words: &[W],
    [low, high]: [W; 2],
    scratch: &mut [W],
    counts: Counts,
) -> Counts {
    let (mut below, mut at_low, mut at_high) = (0, 0, 0);
    let stored = counts.below_high.saturating_sub(counts.through_low);
    let mut inside = stored;
    for &word in words {
        if word < low {
            below += 1;
        } else if word <= high {
            if word == low {
                at_low += 1;
            } else if word == high {
                at_high += 1;
            } else {
                if let Some(slot) = scratch.get_mut(inside) {
                    *slot = word;
                }
                inside += 1;
            }
        }
    }
    let below_high = below + at_low + inside - stored;
    Counts {
        below_low: counts.below_low + below,
        through_low: counts.through_low + below + at_low,
        below_high: counts.below_high + below_high,
        through_high: counts.through_high + below_high + at_high,
    }
}

/// The words from `least` through `greatest`, which have the ranks `start..end`.
#[derive(Clone, Copy)]
struct Candidates<W> {
    least: W,
    greatest: W,
    start: usize,
    end: usize,
}

/// The word of rank `index`, and that of the later rank `other` if it turns up on the way.
#[inline(never)]
fn search<W: Word>(
    backend: Backend,
    words: &[W],
    index: usize,
    other: usize,
    scratch: &mut [W],
) -> (W, Option<W>) {
    if backend.is_scalar()
        && let Some(found) = super::radix::select(words, [index, other], scratch)
    {
        return found;
    }
    let mut left =
        Candidates { least: W::min_value(), greatest: W::max_value(), start: 0, end: words.len() };
    let mut has_stalled = false;
    // Every second round at least drops a quarter of the candidates or halves their range.
    for round in 0..8 * u64::BITS {
        let count = left.end.wrapping_sub(left.start);
        let is_worth_bracketing = round == 0 && count > GATHERED_OUTRIGHT && !backend.is_scalar();
        let [low, high] = if count <= scratch.len() && !is_worth_bracketing {
            [left.least, left.greatest]
        } else if has_stalled {
            [(left.least & left.greatest) + ((left.least ^ left.greatest) >> 1); 2]
        } else {
            bracket(backend, words, &left, index, scratch)
        };
        let Counts { below_low, through_low, below_high, through_high } = match backend {
            #[cfg(vector_kernels)]
            Backend::Vector(unit) => vector::sift(unit, words, [low, high], scratch),
            Backend::Scalar => sift(words, [low, high], scratch, Counts::default()),
        };
        let gathered = scratch.get_mut(..below_high.saturating_sub(through_low));
        let wanted = [index, other].map(|rank| rank.saturating_sub(through_low));
        let gathered = gathered.unwrap_or_default();
        settle(backend, gathered, &wanted);
        let known = |rank: usize| match rank {
            _ if (below_low..through_low).contains(&rank) => Some(low),
            _ if (below_high..through_high).contains(&rank) => Some(high),
            _ => gathered.get(rank.wrapping_sub(through_low)).copied(),
        };
        if let Some(word) = known(index) {
            return (word, known(other));
        }
        let (before, after) =
            (|word: W| word.wrapping_sub(&W::one()), |word: W| word.wrapping_add(&W::one()));
        left = if index < below_low {
            Candidates { greatest: before(low), end: below_low, ..left }
        } else if index < below_high {
            Candidates {
                least: after(low),
                greatest: before(high),
                start: through_low,
                end: below_high,
            }
        } else {
            Candidates { least: after(high), start: through_high, ..left }
        };
        has_stalled = !has_stalled && left.end.wrapping_sub(left.start) > count - count / 4;
    }
    (left.least, None)
}

/// Two words that very likely have the rank `index` between them, from a sample of the candidates.
fn bracket<W: Word>(
    backend: Backend,
    words: &[W],
    left: &Candidates<W>,
    index: usize,
    scratch: &mut [W],
) -> [W; 2] {
    let count = left.end.wrapping_sub(left.start);
    // A sample of s lets through about 2.5 / √s of the candidates. Near count^(2/3) / 2 its cost
    // balances theirs, but it must be large enough that they fit with room to spare.
    let balanced = MIN_SCRATCH.max(1 << (2 * count.max(1).ilog2() / 3) >> 1);
    let root_needed = count / (scratch.len() / 4).max(1) + 1;
    let sample_len = balanced.max(root_needed.saturating_mul(root_needed)).min(scratch.len());
    let stride = count.div_ceil(sample_len.max(1)).max(1);
    let mut taken = 0;
    if count == words.len() {
        let mut jitter = 0u32;
        for (slot, stretch) in scratch.iter_mut().zip(words.chunks_exact(stride)) {
            *slot = stretch
                .get(super::driver::jitter(&mut jitter, stride))
                .copied()
                .unwrap_or(left.least);
            taken += 1;
        }
    } else {
        let candidates = words.iter().filter(|word| (left.least..=left.greatest).contains(word));
        for (slot, &word) in scratch.iter_mut().zip(candidates.step_by(stride)) {
            *slot = word;
            taken += 1;
        }
    }
    let sample = scratch.get_mut(..taken).unwrap_or_default();
    let centre = (index.wrapping_sub(left.start) / stride).min(taken);
    // Two and a half standard errors of the rank, which is binomial.
    let nearer_end = centre.min(taken - centre);
    let variance = nearer_end - nearer_end / (taken / nearer_end.max(1)).max(1);
    let margin = 2 + variance.saturating_mul(6).isqrt();
    let ranks = [centre.wrapping_sub(margin), centre + margin];
    settle(backend, sample, &[centre.saturating_sub(margin), ranks[1]]);
    let at = |rank: usize, otherwise: W| sample.get(rank).copied().unwrap_or(otherwise);
    [at(ranks[0], left.least), at(ranks[1], left.greatest)]
}

/// Puts the words of these ascending ranks in their sorted places.
#[inline(always)]
fn settle<W: Word>(backend: Backend, words: &mut [W], ranks: &[usize]) {
    match backend {
        #[cfg(vector_kernels)]
        Backend::Vector(unit) => vector::settle(unit, words, ranks),
        Backend::Scalar => arrange(Scalar, words, ranks),
    }
}
