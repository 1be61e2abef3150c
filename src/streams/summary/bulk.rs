//! Adding many values, with the same result as a push for each.

use core::cell::Cell;
use core::hint::{black_box, select_unpredictable};
use core::sync::atomic::{Ordering, compiler_fence};

use super::push::{count_or_search, is_never_tallied, nudge, search, tally};
use super::table::{SHRINK_FROM, Slot, TableMut};
use crate::elements::{Element, Result, Word};

/// How many values are searched for in step, so that their loads overlap.
const LANES: usize = 8;

impl<K: Word> TableMut<'_, K> {
    /// Adds values that are not NaN and cannot overflow the count.
    pub fn extend<T: Element<Key = K>>(&mut self, mut values: &[T]) -> Result<()> {
        let mut was_quick = true;
        while let [first, rest @ ..] = values {
            values = rest;
            let index = count_or_search(self.state, self.slots, first.key());
            let is_quick = index.is_none();
            if let Some(index) = index {
                self.push(index, first.key())?;
            }
            // Two values that fare alike suggest that more will.
            if cfg!(not(target_os = "none")) && is_quick == was_quick {
                values = match is_quick {
                    true => self.count_while(values, tally_batches),
                    false => self.count_while(values, follow_trend),
                };
            }
            was_quick = is_quick;
        }
        Ok(())
    }

    /// Lets `shortcut` count as many values as it can, and returns the rest.
    #[inline(always)]
    fn count_while<'a, T>(
        &mut self,
        values: &'a [T],
        shortcut: impl Fn(&mut [Slot<K>], &[T], u8) -> usize,
    ) -> &'a [T] {
        let most = SHRINK_FROM.saturating_sub(self.state.count).min(values.len() as u64) as usize;
        let knots = self.slots.get_mut(..self.state.len as usize).unwrap_or_default();
        let counted = shortcut(knots, &values[..most], self.state.quiet);
        self.state.count += counted as u64;
        values.get(counted..).unwrap_or_default()
    }
}

/// Counts values until one cannot be tallied or too few are left, and returns how many.
#[inline(never)]
fn tally_batches<T: Element>(knots: &mut [Slot<T::Key>], values: &[T], quiet: u8) -> usize {
    let knots = Cell::from_mut(knots).as_slice_of_cells();
    let mut counted = 0;
    for batch in values.as_chunks::<LANES>().0 {
        // In memory the keys leave the registers to the searches.
        let keys = &batch.map(Element::key);
        let keys = black_box(keys);
        let Some(spans) = find_each(knots, keys) else { break };
        for (span, &key) in spans.into_iter().zip(keys) {
            let Some(cell) = span.first() else { return counted };
            let mut slot = cell.get();
            if key > slot.key || !tally(&mut slot, key, quiet) {
                return counted;
            }
            cell.set(slot);
            counted += 1;
        }
    }
    counted
}

type Spans<'a, K> = [&'a [Cell<Slot<K>>]; LANES];

/// For each key, just the first knot at or above it, or else the last.
#[inline(always)]
fn find_each<'a, K: Word>(knots: &'a [Cell<Slot<K>>], keys: &[K; LANES]) -> Option<Spans<'a, K>> {
    let (mut spans, mut size) = ([knots; LANES], knots.len().next_power_of_two() / 2);
    // Steps of a constant size take fewer instructions.
    let has_constant_steps = size >= 64;
    while size >= if has_constant_steps { 64 } else { 1 } {
        spans = keep_each(size, spans, keys)?;
        size /= 2;
    }
    if !has_constant_steps {
        return Some(spans);
    }
    let mut whole = spans;
    for span in &mut whole {
        *span = span.get(..64)?;
    }
    let spans = keep_each(8, keep_each(16, keep_each(32, whole, keys)?, keys)?, keys)?;
    keep_each(1, keep_each(2, keep_each(4, spans, keys)?, keys)?, keys)
}

/// The first or the last `size` knots of each span, whichever its key belongs among.
#[inline(always)]
fn keep_each<'a, K: Word>(
    size: usize,
    mut spans: Spans<'a, K>,
    keys: &[K; LANES],
) -> Option<Spans<'a, K>> {
    let spare = spans[0].len().checked_sub(size)?;
    for (span, &key) in spans.iter_mut().zip(keys) {
        let (first, last) = (span.get(..size)?, span.get(spare..)?.get(..size)?);
        *span = select_unpredictable(first.last()?.get().key < key, last, first).get(..size)?;
        // Keeps the lanes out of vectors, which would have to gather.
        compiler_fence(Ordering::SeqCst);
    }
    Some(spans)
}

/// Counts values while they stay in the first one's gap and slide a knot, and returns how many.
#[inline(always)]
fn follow_trend<T: Element>(knots: &mut [Slot<T::Key>], values: &[T], quiet: u8) -> usize {
    let Some(first) = values.first() else { return 0 };
    let index = search(knots, first.key());
    let slides = |value: &&T| {
        let (key, below) = (value.key(), knots.get(index.wrapping_sub(1)));
        below.is_none_or(|below| below.key < key)
            && knots.get(index).is_none_or(|above| key < above.key && is_never_tallied(above.width))
            && nudge(knots, index, key, quiet)
    };
    values.iter().take_while(slides).count()
}
