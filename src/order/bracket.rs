//! Cuts data down to the values near one rank: sample, bracket, gather, and repeat.
//!
//! Two values of a sample very likely have the rank between them. One pass counts what is below that
//! bracket and gathers what is inside it, which takes half the stores of a partition and leaves far
//! less to do. If the sample misleads, or the room is too small, the counts still rule values out.
//!
//! With vectors, floats are at first compared as floats. A NaN is then inside every bracket, so only
//! what is gathered need be searched for one. That order merges the zeros, so ties of zero, and
//! anything but a plain success, are done again on the floats' bits.

use core::ops::Range;

use num_traits::{One, WrappingAdd, WrappingSub};

use super::backend::Backend;
use super::floats::Negatives;
use super::store::Store;
use super::ties::runs_of;
use crate::elements::{Element, Error, Result};

/// Every second round drops a quarter of the candidates or halves their range, so only data that
/// changes meanwhile takes this many.
const MAX_ROUNDS: u32 = 8 * u64::BITS;

/// What is left of the data.
pub(super) enum Narrowed<'a, T> {
    /// All its values in some range, in any order, and the number of lesser ones.
    Near(&'a mut [T], usize),
    /// Two values, each with all its ranks. One of them is the rank's.
    Tied([(T, Range<usize>); 2]),
    /// These floats must be taken as words.
    Undecided,
}

/// What a round does with a bracket.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Gather,
    /// Its ends have so many ties that the rank is likely among those, which need only be counted.
    Count,
}

/// The value that has this rank, if one of them does.
#[inline(always)]
pub(super) fn value_in<T: Copy>(runs: &[(T, Range<usize>); 2], rank: usize) -> Option<T> {
    runs.iter().find(|run| run.1.contains(&rank)).map(|run| run.0)
}

/// The values from `least` through `greatest`, and their ranks.
struct Candidates<T> {
    least: T,
    greatest: T,
    ranks: Range<usize>,
}

impl<T: Element> Candidates<T> {
    #[inline(always)]
    fn all(len: usize) -> Self {
        Self { least: T::LOWEST, greatest: T::HIGHEST, ranks: 0..len }
    }

    /// Those on the side of a bracket, or inside it, where `rank` is.
    #[inline(always)]
    fn beside(self, [low, high]: [T; 2], inside: Range<usize>, rank: usize) -> Self {
        if rank < inside.start {
            Self { greatest: before(low), ranks: self.ranks.start..inside.start, ..self }
        } else if rank < inside.end {
            Self { least: low, greatest: high, ranks: inside }
        } else {
            Self { least: after(high), ranks: inside.end..self.ranks.end, ..self }
        }
    }
}

#[inline(always)]
fn before<T: Element>(value: T) -> T {
    T::from_key(value.key().wrapping_sub(&T::Key::one()))
}

#[inline(always)]
fn after<T: Element>(value: T) -> T {
    T::from_key(value.key().wrapping_add(&T::Key::one()))
}

/// Two order statistics whose indices ascend and are in range. It is fastest for neighbours.
#[cfg(vector_kernels)]
#[inline(always)]
pub(super) fn select<T: Element>(
    backend: Backend,
    mut store: Store<'_, T>,
    indices: [usize; 2],
) -> Result<[T; 2]> {
    if T::IS_FLOAT
        && let [Some(first), Some(second)] = find(backend, store.reborrow(), indices)?
    {
        return Ok([first, second]);
    }
    select_by_words(backend, store, indices)
}

/// The same in the order of the values' bits, in which the negative floats are reversed.
#[inline(always)]
pub(super) fn select_by_words<T: Element>(
    backend: Backend,
    mut store: Store<'_, T>,
    indices: [usize; 2],
) -> Result<[T; 2]> {
    let negatives = Negatives::count(backend, store.values())?;
    let [first, second] = indices.map(|index| negatives.place(index));
    let (early, late) = (first.min(second), first.max(second));
    let [lower, mut upper] = find(backend, store.reborrow().into_words(), [early, late])?;
    if upper.is_none() {
        [upper, _] = find(backend, store.into_words(), [late; 2])?;
    }
    let (lower, upper) = lower.zip(upper).ok_or(Error::DifferentData)?;
    Ok(if first == early { [lower, upper] } else { [upper, lower] }.map(bytemuck::must_cast))
}

/// The value of the first rank, and that of the second if it turns up on the way.
#[inline(never)]
fn find<T: Element>(
    backend: Backend,
    store: Store<'_, T>,
    ranks: [usize; 2],
) -> Result<[Option<T>; 2]> {
    Ok(match narrow(backend, store, ranks[0])? {
        Narrowed::Near(values, omitted) => {
            let [first, second] = ranks.map(|rank| rank - omitted);
            let has_second = second < values.len();
            let pair = backend.pick(values, [first, if has_second { second } else { first }])?;
            [Some(pair[0]), has_second.then_some(pair[1])]
        }
        Narrowed::Tied(runs) => ranks.map(|rank| value_in(&runs, rank)),
        Narrowed::Undecided => [None; 2],
    })
}

/// Runs rounds until what is left is short, or is better partitioned.
#[inline(always)]
pub(super) fn narrow<T: Element>(
    backend: Backend,
    mut store: Store<'_, T>,
    mut rank: usize,
) -> Result<Narrowed<'_, T>> {
    let (whole_len, short) = (store.values().len(), backend.max_short::<T>());
    let (mut left, mut omitted, mut has_stalled) = (Candidates::<T>::all(whole_len), 0, false);
    for _ in 0..MAX_ROUNDS {
        let (len, count) = (store.values().len(), left.ranks.len());
        let (pass, mut bracket) = if count <= short.min(store.slots().len()) {
            (Pass::Gather, [left.least, left.greatest])
        } else if has_stalled {
            let (least, greatest) = (left.least.key(), left.greatest.key());
            (Pass::Count, [T::from_key(least + ((greatest - least) >> 1)); 2])
        } else {
            choose(backend, &mut store, &left, rank)?
        };
        let [low, high] = bracket;
        let inside = if pass == Pass::Count {
            if T::IS_FLOAT && bracket.contains(&T::default()) {
                return Ok(Narrowed::Undecided);
            }
            let ([first, start, end, last], has_nan) = runs_of(backend, store.values(), bracket);
            Error::Nan.unless(!has_nan)?;
            let runs =
                [(low, omitted + first..omitted + start), (high, omitted + end..omitted + last)];
            if value_in(&runs, omitted + rank).is_some() {
                return Ok(Narrowed::Tied(runs));
            } else if (start..end).contains(&rank) {
                bracket = [after(low), before(high)];
                start..end
            } else {
                first..last
            }
        } else {
            let (inside, has_shrunk) = store.gather(backend, bracket, rank);
            if has_shrunk {
                (rank, omitted) = (rank - inside.start, omitted + inside.start);
                // Ties may keep a round from gaining much.
                if inside.len() <= short || inside.len() > len - len / 4 {
                    break;
                }
                (left, has_stalled) = (Candidates::all(inside.len()), false);
                continue;
            } else if store.is_writable() {
                break;
            }
            inside
        };
        if T::IS_FLOAT {
            return Ok(Narrowed::Undecided);
        }
        left = left.beside(bracket, inside, rank);
        has_stalled = !has_stalled && left.ranks.len() > count - count / 4;
    }
    Ok(Narrowed::Near(store.into_writable().ok_or(Error::DifferentData)?, omitted))
}

/// Two values that very likely have `rank` between them, from a sample of the candidates.
#[inline(always)]
fn choose<T: Element>(
    backend: Backend,
    store: &mut Store<'_, T>,
    &Candidates { least, greatest, ref ranks }: &Candidates<T>,
    rank: usize,
) -> Result<(Pass, [T; 2])> {
    let (count, slots) = (ranks.len(), store.slots().len());
    // Exchanging more than a sixth costs as much as partitioning.
    let most = if store.exchanges() { slots / 6 } else { slots };
    let stride = count.div_ceil(sample_len(count, most).min(slots).max(1));
    let sample = if count == store.values().len() {
        store.sample(stride, |_| true)
    } else {
        store.sample(stride, |value| least <= value && value <= greatest)
    };
    let Some(last) = sample.len().checked_sub(1) else {
        return Ok((Pass::Gather, [least, greatest]));
    };
    let share = ((count + last / 2) / sample.len()).max(1);
    let centre = (rank.wrapping_sub(ranks.start) / share).min(last);
    let margin = margin(centre, sample.len());
    let edges = [centre.saturating_sub(margin), (centre + margin).min(last)];
    let [low, high] = backend.pick(sample, edges)?;
    let is_one_value = low == high;
    // The sample's ends stand for all that lies beyond them.
    let low = if centre < margin { least } else { low };
    let high = if centre + margin > last { greatest } else { high };
    let inside = || sample.iter().filter(|&&value| low <= value && value <= high).count();
    let is_tied = is_one_value || (count > most && backend.vectorize(inside) > most / share);
    Ok((if is_tied { Pass::Count } else { Pass::Gather }, [low, high]))
}

/// A sample of s lets up to 3.5 / √s of the candidates into a bracket. The two cost least together
/// when s is near half their number to the power ⅔, but no more than `most` may be let in.
#[inline(always)]
fn sample_len(count: usize, most: usize) -> usize {
    let balanced = 1 << (2 * (count / 2).max(1).ilog2() / 3);
    let root_needed = if count > most { count / (most / 4).max(1) + 1 } else { 0 };
    root_needed.saturating_mul(root_needed).max(balanced)
}

/// How far a rank may stray from `centre` in a sample, where it is binomial. A miss wastes more of a
/// longer job, so this grows from about one and a half standard errors to three and a half.
#[inline(always)]
fn margin(centre: usize, sample_len: usize) -> usize {
    let nearer_end = (centre + 1).min(sample_len - centre);
    let variance = nearer_end - nearer_end.saturating_mul(nearer_end) / sample_len.max(1);
    let squared_errors = (sample_len - 1).clamp(4, 1 << 13).ilog2() - 1;
    // Counting up to the root takes 300 bytes less flash than `isqrt`.
    let (square, mut root) = (variance as u32 * squared_errors, 1);
    while root * root <= square {
        root += 1;
    }
    root as usize
}
