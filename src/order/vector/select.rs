//! Selection with vectors: which method suits which job.

use core::hint::select_unpredictable;

use bytemuck::TransparentWrapper;

use super::extremes::{is_near_an_end, pick_near_an_end};
use super::kernel::{looks_tied, native};
use super::keys::{Flips, Ordered, key};
use super::merge::RUN;
use super::room::Room;
use super::short_sort::{MAX_EXCHANGED, RunRoom};
use super::sort::sort;
use super::unit::{Unit, dispatch};
use crate::elements::{Element, Error, Result};
use crate::order::backend::Backend;
use crate::order::bracket::{self, Narrowed};
use crate::order::floats::{Negatives, check_ends};
use crate::order::quicksort::arrange;
use crate::order::select::{Plan, Source};
use crate::order::store::Store;
use crate::order::ties::{Neighbours, neighbours};

/// The stack into which values are gathered.
type Spare = Room<{ 32 << 10 }>;

/// The most values that are cheaper to put through networks than to bracket.
#[inline(always)]
pub(in crate::order) fn max_short<T>(unit: Unit) -> usize {
    (RUN + RUN / 2) * unit.vector_bytes() / size_of::<T>()
}

/// As [`Plan::of`].
pub(in crate::order) fn plan<T: Element>(data: &[T], pairs: usize, with_ties: bool) -> Plan {
    // A rank alone takes about a pass. Each doubling of the ranks adds a dearer one to a quicksort
    // that skips the ranges without any, until no range as long as a network is skipped.
    let most_alone = if with_ties { 8 } else { 4 };
    match pairs {
        1 => Plan::OneByOne,
        _ if data.len() / 256 < pairs => Plan::Sort,
        _ if with_ties && (pairs > most_alone || (pairs > 2 && looks_tied(data, 8))) => Plan::Sort,
        _ if (1..=most_alone).contains(&pairs) => Plan::OneByOne,
        _ => Plan::Together,
    }
}

/// Puts the values of ascending ranks in their sorted places.
#[inline(never)]
pub(in crate::order) fn select_several<T: Element>(
    unit: Unit,
    data: &mut [T],
    ranks: &[usize],
) -> Result<()> {
    Negatives::count(Backend::Vector(unit), data)?;
    let data = Ordered::wrap_slice_mut(data);
    dispatch!(unit, simd => arrange(native::<_, T>(simd).selecting(), data, ranks));
    Ok(())
}

/// The values of two ascending ranks, without bracketing.
#[inline(always)]
pub(in crate::order) fn pick<T: Element>(
    unit: Unit,
    data: &mut [T],
    ranks: [usize; 2],
) -> Result<[T; 2]> {
    // The ranks go on apart, since a copy of their array would wait for the stores that made it.
    let [first, second] = ranks;
    if data.len() <= MAX_EXCHANGED {
        sort(unit, data).map(|()| [data[first], data[second]])
    } else if is_near_an_end::<T>(unit, data.len(), ranks) {
        pick_near_an_end(unit, data, first, second)
    } else {
        pick_of_more(unit, data, first, second)
    }
}

#[inline(never)]
fn pick_of_more<T: Element>(
    unit: Unit,
    data: &mut [T],
    first: usize,
    second: usize,
) -> Result<[T; 2]> {
    if data.len() > max_short::<T>(unit) {
        return select_several(unit, data, &[first, second]).map(|()| [data[first], data[second]]);
    }
    // Past the longest network, a second short run costs less than a merge.
    let (run_len, mut rooms) =
        (RUN * unit.vector_bytes() / size_of::<T>(), [RunRoom::new(), RunRoom::new()]);
    let [room, other_room] = &mut rooms;
    if data.len() <= run_len + MAX_EXCHANGED {
        return sorted(unit, data, room).map(|run| [run[first], run[second]]);
    }
    let (long, short) = data.split_at_mut(run_len);
    let (long, short) = (sorted(unit, long, room)?, sorted(unit, short, other_room)?);
    let lower = of_two_runs(long, short, first);
    Ok([lower, if second == first { lower } else { of_two_runs(long, short, second) }])
}

#[inline(always)]
fn sorted<'a, T: Element>(unit: Unit, data: &'a mut [T], room: &'a mut RunRoom) -> Result<&'a [T]> {
    let words = bytemuck::must_cast_slice_mut(data);
    let run = dispatch!(unit, simd => native::<_, T>(simd).sorted(words, Some(room)));
    let run = bytemuck::must_cast_slice(run);
    check_ends(run).map(|()| run)
}

/// The value of a rank in two sorted runs together.
#[inline(always)]
fn of_two_runs<T: Element>(long: &[T], short: &[T], rank: usize) -> T {
    // A binary search for how many of the lesser values are in the short run.
    let mut taken = rank.saturating_sub(long.len());
    let mut choices = rank.min(short.len()) - taken + 1;
    while choices > 1 {
        let more = taken + choices / 2;
        taken = select_unpredictable(key(short[more - 1]) < key(long[rank - more]), more, taken);
        choices -= choices / 2;
    }
    let key_at = |run: &[T], place| run.get(place).map_or(key(T::HIGHEST), |&value| key(value));
    let least = key_at(long, rank - taken).min(key_at(short, taken));
    bytemuck::must_cast(Flips::of::<T>().apply(least))
}

#[inline(always)]
pub(in crate::order) fn select_pair<T: Element>(
    unit: Unit,
    source: &mut Source<'_, T>,
    ranks: [usize; 2],
) -> Result<[T; 2]> {
    #[inline(never)]
    fn of_long<T: Element>(
        unit: Unit,
        source: &mut Source<T>,
        first: usize,
        second: usize,
    ) -> Result<[T; 2]> {
        let mut spare = Spare::new();
        bracket::select(Backend::Vector(unit), Store::new(source, spare.slots()), [first, second])
    }
    match source {
        Source::InPlace(data) if data.len() <= max_short::<T>(unit) => pick(unit, data, ranks),
        _ if is_near_an_end::<T>(unit, source.data().len(), ranks) => {
            pick_near_an_end(unit, source.data(), ranks[0], ranks[1])
        }
        _ => of_long(unit, source, ranks[0], ranks[1]),
    }
}

/// Counts ties among the few values near the rank, if those include both its neighbours.
#[inline(never)]
pub(in crate::order) fn select_with_ties<T: Element>(
    unit: Unit,
    source: &mut Source<'_, T>,
    rank: usize,
) -> Result<Neighbours<T>> {
    let (backend, len, mut spare) = (Backend::Vector(unit), source.data().len(), Spare::new());
    let mut store = Store::new(source, spare.slots());
    let value = match bracket::narrow(backend, store.reborrow(), rank)? {
        Narrowed::Near(values, omitted) => {
            let [value, _] = pick(unit, values, [rank - omitted; 2])?;
            let near @ Neighbours { bounds: [first, start, end, last], .. } =
                neighbours(values, value);
            if (first < start && end < last) || values.len() == len {
                return Ok(Neighbours { bounds: near.bounds.map(|bound| omitted + bound), ..near });
            }
            value
        }
        Narrowed::Tied(runs) => bracket::value_in(&runs, rank).ok_or(Error::DifferentData)?,
        Narrowed::Undecided => bracket::select_by_words(backend, store, [rank; 2])?[0],
    };
    Ok(neighbours(source.data(), value))
}
