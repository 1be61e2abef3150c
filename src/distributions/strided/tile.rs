//! Sorting a group of short lanes side by side, each in one column of a tile.
//!
//! A sorting network makes the same comparisons whatever the values, so each of them becomes a
//! few vector instructions across the whole group.

use super::{GROUP, Lanes, offset};
use crate::distributions::method::Location;
use crate::elements::{Element, Word};
use crate::order::{self, Backend};

/// In longer lanes, selection beats the network's n log² n comparisons.
pub(super) const fn max_len<T>() -> usize {
    if size_of::<T>() == 8 { 64 } else { 128 }
}

type Row<T> = [T; GROUP];

/// The sorted keys of the lanes that begin at `starts`, unless they are less than a group or hold
/// a NaN, or a negative zero, whose sign no key keeps.
pub(super) fn sorted<'a, T: Element>(
    lanes: &Lanes<'_, T>,
    starts: &[usize],
    scratch: &'a mut [T],
) -> Option<&'a [Row<T::Key>]> {
    let starts: &Row<usize> = starts.try_into().ok()?;
    let rows = scratch.as_chunks_mut::<GROUP>().0.get_mut(..lanes.lane_len)?;
    let are_adjacent = (starts[0]..).zip(starts).all(|(next, &start)| start == next);
    for (place, row) in rows.iter_mut().enumerate() {
        let values = lanes.data.get(offset(lanes.reduced, place)..)?;
        if are_adjacent {
            *row = *values.get(starts[0]..)?.first_chunk()?;
        } else {
            for (slot, &start) in row.iter_mut().zip(starts) {
                *slot = *values.get(start)?;
            }
        }
    }
    order::check_no_nan(rows.as_flattened()).ok()?;
    let keys = bytemuck::must_cast_slice_mut::<T, T::Key>(rows.as_flattened_mut());
    let negative_zero: T::Key = bytemuck::must_cast(T::from_f64(-0.0));
    let loses_sign = Backend::best().vectorize(
        #[inline(always)]
        || {
            keys.iter_mut().fold(false, |is_seen, key| {
                let bits = core::mem::replace(key, bytemuck::must_cast::<_, T>(*key).key());
                is_seen | (bits == negative_zero)
            })
        },
    );
    if T::IS_FLOAT && loses_sign {
        return None;
    }
    let rows = keys.as_chunks_mut().0;
    sort_columns(rows);
    Some(rows)
}

/// The two order statistics of a location, in each column.
#[inline(always)]
pub(super) fn pairs<'a, T: Element>(
    rows: &'a [Row<T::Key>],
    location: &Location,
) -> impl Iterator<Item = [T; 2]> + 'a {
    let row = |index: usize| rows.get(index).map_or(&[][..], |row| row);
    let [lower, upper] = location.indices().map(row);
    lower.iter().zip(upper).map(|(&lower, &upper)| [lower, upper].map(T::from_key))
}

/// Batcher's merge exchange, which suits any number of rows.
#[inline(never)]
fn sort_columns<K: Word>(rows: &mut [Row<K>]) {
    let top = rows.len().next_power_of_two() / 2;
    Backend::best().vectorize(
        #[inline(always)]
        || {
            let mut block = top;
            while block > 0 {
                exchange_blocks(rows, 0, block, block);
                let mut reach = top;
                while reach > block {
                    exchange_blocks(rows, block, block, reach - block);
                    reach /= 2;
                }
                block /= 2;
            }
        },
    );
}

/// Orders each row of every second block, from `first` on, with the row `distance` after it.
#[inline(always)]
fn exchange_blocks<K: Word>(rows: &mut [Row<K>], first: usize, block: usize, distance: usize) {
    let mut index = first;
    while let Ok([early, late]) = rows.get_disjoint_mut([index, index + distance]) {
        for (a, b) in early.iter_mut().zip(late) {
            // With `max`, the compiler leaves 64-bit keys scalar or makes slow masked stores.
            let least = (*a).min(*b);
            (*a, *b) = (least, *a ^ *b ^ least);
        }
        index += 1;
        index += (index & block) ^ first;
    }
}
