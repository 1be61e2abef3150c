//! Replacing one key in an ascending row.

use crate::elements::Word;

/// Microcontrollers have no fast `memmove` and no branch predictor to please.
const IS_SMALL_CORE: bool = cfg!(target_os = "none");

/// How many keys a small core moves for each comparison.
const STRIDE: usize = 8;

/// Takes out one key equal to `old` and puts `new` in its place in the order.
#[inline(always)]
pub(super) fn replace<K: Word>(row: &mut [K], old: K, new: K) {
    if IS_SMALL_CORE { replace_by_walking(row, old, new) } else { replace_by_moving(row, old, new) }
}

/// Finds both places at once, with no branch on the keys, and moves what lies between.
#[inline(always)]
fn replace_by_moving<K: Word>(row: &mut [K], old: K, new: K) {
    let below = |bound: K| row.partition_point(|&key| key < bound);
    let (from, above) = (below(old), below(new));
    let is_rising = above > from;
    let to = above - usize::from(is_rising);
    let Some(span) = row.get_mut(from.min(to)..from.max(to) + 1) else { return };
    let (moved, start) = (span.len().saturating_sub(1), usize::from(is_rising));
    if start + moved <= span.len() && 1 - start + moved <= span.len() {
        span.copy_within(start..start + moved, 1 - start);
    }
    if let Some(slot) = row.get_mut(to) {
        *slot = new;
    }
}

/// Finds the copy of `old` that is nearest to `new`, then walks the hole to `new`'s place.
#[inline(always)]
fn replace_by_walking<K: Word>(row: &mut [K], old: K, new: K) {
    if new > old {
        let through = row.partition_point(|&key| key <= old);
        walk_up(row.get_mut(through.wrapping_sub(1)..).unwrap_or_default(), new);
    } else {
        let below = row.partition_point(|&key| key < old);
        walk_down(row.get_mut(..below + 1).unwrap_or_default(), new);
    }
}

/// The first key is the hole.
#[inline(always)]
fn walk_up<K: Word>(mut rest: &mut [K], new: K) {
    while rest.len() > STRIDE && rest[STRIDE] < new {
        (0..STRIDE).for_each(|place| rest[place] = rest[place + 1]);
        rest = &mut rest[STRIDE..];
    }
    let [hole, rest @ ..] = rest else { return };
    let mut hole = hole;
    for next in rest.iter_mut().take_while(|next| **next < new) {
        *hole = *next;
        hole = next;
    }
    *hole = new;
}

/// The last key is the hole.
#[inline(always)]
fn walk_down<K: Word>(mut rest: &mut [K], new: K) {
    while let Some(chunk) = rest.last_chunk_mut::<{ STRIDE + 1 }>().filter(|chunk| chunk[0] > new) {
        (0..STRIDE).rev().for_each(|place| chunk[place + 1] = chunk[place]);
        let kept = rest.len() - STRIDE;
        rest = &mut rest[..kept];
    }
    let [rest @ .., hole] = rest else { return };
    let mut hole = hole;
    for next in rest.iter_mut().rev().take_while(|next| **next > new) {
        *hole = *next;
        hole = next;
    }
    *hole = new;
}

/// Moves every key one place down, puts `last` at the end and returns the key that was first.
#[inline]
pub(super) fn shift_down<K: Word>(row: &mut [K], last: K) -> K {
    let Some(&first) = row.first() else { return last };
    row.copy_within(1.., 0);
    row[row.len() - 1] = last;
    first
}

/// Moves every key one place up, puts `first` at the start and returns the key that was last.
#[inline]
pub(super) fn shift_up<K: Word>(row: &mut [K], first: K) -> K {
    let Some(&last) = row.last() else { return first };
    row.copy_within(..row.len() - 1, 1);
    row[0] = first;
    last
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    /// Hosts take the other path, so the integration tests reach this one only on a board.
    #[test]
    fn walking_equals_sorting_afresh() {
        for len in 1..40u16 {
            for ties in [1, 3, 20] {
                let row: Vec<u16> = (0..len).map(|place| 1 + place / ties * 2).collect();
                for (place, new) in
                    (0..row.len()).flat_map(|at| (0..=2 * len).map(move |new| (at, new)))
                {
                    let (mut walked, mut expected) = (row.clone(), row.clone());
                    super::replace_by_walking(&mut walked, row[place], new);
                    expected[place] = new;
                    expected.sort();
                    assert_eq!(walked, expected);
                }
            }
        }
    }
}
