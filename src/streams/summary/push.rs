//! The common push: a search, and an addition to one word.

use bytemuck::{must_cast_slice, must_cast_slice_mut};

use super::split::{LEAST_INTERVAL, NO_WIDTH, interval, is_checkpoint, is_round};
use super::table::{Form, HOT, Key, Slot, State, WARM, place_of};
use crate::elements::target::{choose, window};
use crate::elements::{Element, MAX_COUNT};

/// Adding this to a record's first word counts a value in the gap.
const IN_GAP: u32 = 1 << 16 | 1;

/// Counts a value, unless that needs more care. Then it returns an index that is not before the first
/// knot at or above the value.
#[inline(always)]
pub(super) fn tally<K: Key>(state: &mut State, slots: &mut [Slot<K>], key: K) -> Option<usize> {
    let keys = must_cast_slice::<_, K>(slots);
    let keys = keys.get(..=state.gaps.into()).unwrap_or_default();
    let Some([found]) = find(keys, &[key]) else { return Some(1) };
    let (index, found) = (index_of(found, keys), *found);
    if key > found {
        return Some(index + 1);
    }
    if state.form() == Form::NARROWEST
        && count_in(state, slots, (index, Form::NARROWEST), key == found)
    {
        // Narrow counters cannot add up to 2³².
        state.count = (state.count as u32 + 1).into();
        return None;
    }
    Some(index)
}

/// How many values a long pipeline searches for at once, since each step of a search waits for the last.
const LANES: usize = 8;

/// As [`tally`] for each value in turn, until one may need more care or few are left. Returns how many it
/// counted.
#[inline(always)]
pub(super) fn tally_run<T: Element>(
    state: &mut State,
    slots: &mut [Slot<T::Key>],
    values: &[T],
) -> usize {
    let (form, len, interval) = (state.form(), state.len(), interval(state));
    let (mut counted, mut ties) = (0, 0);
    'run: for batch in values.as_chunks::<LANES>().0.iter().take_while(|_| form.has_marks()) {
        let (keys, batch) = (must_cast_slice(slots), batch.map(T::key));
        let Some(found) = keys.get(..len).and_then(|keys| find(keys, &batch)) else { break };
        let found = found.map(|found| (index_of(found, keys), *found));
        let words = must_cast_slice_mut::<_, u32>(slots);
        for lane in 0..LANES {
            let (key, (index, found)) = (batch[lane], found[lane]);
            let Some(word) = words.get_mut(place_of(index, form, words.len())) else { break 'run };
            let next = word.wrapping_add(choose(key == found, 1, IN_GAP));
            // A tie passes for an odd width with a bit that no real one has.
            let width = choose(key == found, WARM | NO_WIDTH, next << 1 >> 17);
            if key > found
                || next << 17 == 0
                || width & (WARM | (interval - 1)) == 0
                || is_round(width)
            {
                break 'run;
            }
            (*word, counted, ties) = (next, counted + 1, ties + u64::from(key == found));
        }
    }
    state.count += counted as u64;
    state.check_in(ties);
    counted
}

/// Goes on from [`tally`] with the values that still move no knot but an extreme.
#[inline(always)]
pub(super) fn tally_with_care<K: Key>(
    state: &mut State,
    slots: &mut [Slot<K>],
    key: K,
    index: usize,
) -> Option<()> {
    let (form, gaps) = (state.form(), usize::from(state.gaps));
    let found = *must_cast_slice::<_, K>(slots).get(index.min(gaps)).filter(|_| gaps > 0)?;
    if form == Form::NARROWEST {
        (key > found || key < found && index == 0)
            .then(|| slide(state, slots, key, index.min(gaps)))??;
    } else {
        let is_plain = key <= found && form.has_marks() && state.count < MAX_COUNT;
        (is_plain && count_in(state, slots, (index, form), key == found)).then_some(())?;
    }
    state.count += 1;
    Some(())
}

/// Adds a value to a record's first word, unless that carries or reaches a checkpoint. A new minimum
/// would give the first knot a width of one, which is a checkpoint.
#[inline(always)]
fn count_in<K: Key>(
    state: &mut State,
    slots: &mut [Slot<K>],
    (index, form): (usize, Form),
    is_tie: bool,
) -> bool {
    let words = must_cast_slice_mut::<_, u32>(slots);
    let Some(word) = words.get_mut(place_of(index, form, words.len())) else { return false };
    let next = word.wrapping_add(choose(is_tie, 1, IN_GAP));
    if next << 17 == 0 || is_checkpoint(choose(is_tie, NO_WIDTH, next << 1 >> 17), index, state) {
        return false;
    }
    *word = next;
    state.checksum = choose(is_tie, state.checksum.wrapping_add(1).max(1), state.checksum);
    true
}

/// Follows a trend: moves the knot at `end` out to `key`, and counts its old value in its gap.
#[inline(always)]
fn slide<K: Key>(state: &mut State, slots: &mut [Slot<K>], key: K, end: usize) -> Option<()> {
    let words = must_cast_slice_mut::<_, u32>(slots);
    let extreme = *words.get(place_of(end, Form::NARROWEST, words.len()))?;
    let word = words.get_mut(place_of(end.max(1), Form::NARROWEST, words.len()))?;
    // The knot is hot if it is new, and must have no ties to lose. Its gap takes a quarter of the limit,
    // or far less with the tails focus.
    let most = (*word % WARM).max((*word >> 16) % WARM) + 1;
    let has_room = most < LEAST_INTERVAL
        || most >> state.limit.bits().saturating_sub(2 + 4 * state.focus() as u32).min(14) == 0;
    (extreme & HOT == HOT && extreme.wrapping_sub(extreme >> 16) % WARM == 1 && has_room)
        .then_some(())?;
    *word += IN_GAP;
    let old = core::mem::replace(must_cast_slice_mut::<_, K>(slots).get_mut(end)?, key);
    state.check_in(if key > old { (key - old).into() } else { !(old - key).into() });
    Some(())
}

/// The index of the first knot at or above `key`.
pub(super) fn locate<K: Key>(state: &State, slots: &[Slot<K>], key: K) -> usize {
    must_cast_slice::<_, K>(slots)
        .get(..state.len())
        .map_or(0, |keys| keys.partition_point(|&each| each < key))
}

#[inline(always)]
fn index_of<K>(key: &K, keys: &[K]) -> usize {
    ((&raw const *key).addr() - keys.as_ptr().addr()) / size_of::<K>()
}

/// For each key `wanted`, the first of two or more keys that is at or above it, or else the last.
///
/// For the usual numbers of knots the lengths are fixed, and a step is only a load, a comparison and an
/// addition.
#[inline(always)]
fn find<'a, K: Key, const N: usize>(keys: &'a [K], wanted: &[K; N]) -> Option<[&'a K; N]> {
    let (all, mut found) = ([keys; N], [keys.first()?; N]);
    let spans = match keys.len() {
        129..=256 => keep(32, keep(64, keep(128, all, wanted)?, wanted)?, wanted)?,
        257..=512 => {
            keep(32, keep(64, keep(128, keep(256, all, wanted)?, wanted)?, wanted)?, wanted)?
        }
        65..=128 => keep(32, keep(64, all, wanted)?, wanted)?,
        32..=64 => keep(32, all, wanted)?,
        ..2 => return None,
        _ => {
            for (found, &key) in found.iter_mut().zip(wanted) {
                *found = bisect(keys, key)?;
            }
            return Some(found);
        }
    };
    let spans = keep(8, keep(16, spans, wanted)?, wanted)?;
    let spans = keep(1, keep(2, keep(4, spans, wanted)?, wanted)?, wanted)?;
    for (found, span) in found.iter_mut().zip(spans) {
        *found = span.first()?;
    }
    Some(found)
}

#[cfg_attr(midq_small_chip, inline(never))]
fn bisect<K: Key>(mut keys: &[K], key: K) -> Option<&K> {
    while keys.len() > 1 {
        [keys] = keep(keys.len().div_ceil(2), [keys], &[key])?;
    }
    keys.first()
}

/// Of each span, the first or the last `size` keys, at least half of them, whichever its key belongs among.
#[inline(always)]
fn keep<'a, K: Key, const N: usize>(
    size: usize,
    mut spans: [&'a [K]; N],
    wanted: &[K; N],
) -> Option<[&'a [K]; N]> {
    for (span, &key) in spans.iter_mut().zip(wanted) {
        let (spare, is_above) = (span.len().checked_sub(size)?, *span.get(size - 1)? < key);
        *span = window(span, is_above, spare, size)?;
    }
    Some(spans)
}
