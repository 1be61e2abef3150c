//! Adding values: the search, and the common cases that only raise counters.

use core::hint::select_unpredictable;
use core::sync::atomic::{Ordering, compiler_fence};

use super::edit::{Edit, TIE};
use super::keep_rolled;
use super::policy::Choice;
use super::table::{SHRINK_FROM, Slot, State, TableMut};
use crate::elements::{Error, MAX_COUNT, Result, Word};

/// Counts a value if a tally can, and otherwise returns the index of the first knot at or above it.
// Inlined in a caller's loop on a host, its selections would be turned into branches.
#[cfg_attr(target_os = "none", inline(always))]
#[cfg_attr(not(target_os = "none"), inline(never))]
pub(super) fn count_or_search<K: Word>(
    state: &mut State,
    slots: &mut [Slot<K>],
    key: K,
) -> Option<usize> {
    let (start, len) = (slots.as_ptr().addr(), slots.len().min(state.len as usize));
    let Some(slot) = find(&mut slots[..len], key).filter(|slot| key <= slot.key) else {
        return Some(len);
    };
    if state.count < SHRINK_FROM && tally(slot, key, state.quiet) {
        // Reading the count again is cheaper than keeping it in registers.
        keep_rolled();
        state.count = (state.count as u32 + 1).into();
        return None;
    }
    Some(slots_in::<K>((&raw const *slot).addr() - start))
}

/// How many slots fill exactly this many bytes. A Cortex-M0 cannot divide, but an exact division
/// by three is a multiplication.
#[inline(always)]
fn slots_in<K>(bytes: usize) -> usize {
    match size_of::<Slot<K>>() {
        12 => (bytes as u32 / 4).wrapping_mul(0xAAAA_AAAB) as usize,
        size => bytes / size,
    }
}

impl<K: Word> TableMut<'_, K> {
    /// Adds one value that a tally could not count at `index`.
    #[inline(always)]
    pub fn push(&mut self, index: usize, key: K) -> Result<()> {
        if self.count_gently(index, key) {
            return Ok(());
        }
        self.place(Edit { key, index, victim: TIE }, 1)
    }

    /// Counts a value if a [`nudge`] can.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn count_gently(&mut self, index: usize, key: K) -> bool {
        let state = &mut *self.state;
        state.quiet = state.quiet_width();
        if state.count < SHRINK_FROM
            && let Some(knots) = self.slots.get_mut(..state.len as usize)
            && nudge(knots, index, key, state.quiet)
        {
            state.count = (state.count as u32 + 1).into();
            return true;
        }
        false
    }

    /// Adds a value `amount` times over, which is more than none.
    pub fn push_count(&mut self, key: K, amount: u64) -> Result<()> {
        let (index, amount) = (search(self.read().knots, key), amount.min(MAX_COUNT + 1));
        self.place(Edit { key, index, victim: TIE }, amount)
    }

    /// Chooses the edit's victim, and adds `amount` values in its place.
    #[cfg_attr(target_os = "none", inline(always))]
    #[cfg_attr(not(target_os = "none"), inline(never))]
    fn place(&mut self, mut edit: Edit<K>, amount: u64) -> Result<()> {
        let (count, mut room) = (self.state.count + amount, self.slots.len());
        let (mut high, mut low) = (amount as u32, 0);
        if count >= SHRINK_FROM {
            Error::Overflow.unless(count <= MAX_COUNT)?;
            room /= 2;
            while self.len() > room {
                let victim = self.gauge().search_window(0, Choice::LAST_RESORT);
                self.remove(victim);
                edit.index -= usize::from(victim < edit.index);
                // Single pushes share the shrinking, so that none of them is slow.
                if amount == 1 {
                    break;
                }
            }
            self.widen_for(count);
            (high, low) = (self.state.leading(amount), self.state.trailing(amount));
        }
        self.state.count = count;
        let len = self.len();
        if edit.index >= len || self.slots.get(edit.index).is_none_or(|slot| slot.key != edit.key) {
            edit.victim = len;
            if len >= room {
                let mut gauge = self.gauge();
                let nearby = gauge.choose_nearby(edit.index, high, &edit.key);
                edit.victim = if nearby.excess == 0 {
                    nearby.victim
                } else {
                    gauge.search_window(edit.index, nearby)
                };
            }
        }
        self.apply(&edit, high, low);
        Ok(())
    }
}

/// The index of the first knot at or above `key`.
#[inline(always)]
pub(super) fn search<K: Word>(knots: &[Slot<K>], key: K) -> usize {
    if cfg!(not(target_os = "none")) {
        return knots.partition_point(|slot| slot.key < key);
    }
    // Smaller than `partition_point`, which firmware would also link out of line.
    let (mut low, mut high) = (0, knots.len());
    while low < high {
        let middle = (low + high) / 2;
        if knots.get(middle).is_some_and(|slot| slot.key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    low
}

/// The first knot at or above `key`, or else the last or none.
///
/// For 64 to 256 knots the lengths are fixed, and a step is only a load, a comparison and an addition.
#[inline(always)]
fn find<K: Word>(knots: &mut [Slot<K>], key: K) -> Option<&mut Slot<K>> {
    let span = match knots.len() {
        129..=256 => keep(64, keep(128, knots, key)?, key)?,
        64..=128 => keep(64, knots, key)?,
        _ => return knots.get_mut(search(knots, key)),
    };
    let span = keep(8, keep(16, keep(32, span, key)?, key)?, key)?;
    keep(1, keep(2, keep(4, span, key)?, key)?, key)?.first_mut()
}

/// The first or the last `size` knots, at least half of them, whichever `key` belongs among. Its
/// callers' constants let the compiler see that it never fails.
#[inline(always)]
fn keep<K: Word>(size: usize, span: &mut [Slot<K>], key: K) -> Option<&mut [Slot<K>]> {
    let (spare, is_above) = (span.len().checked_sub(size)?, span.get(size - 1)?.key < key);
    if cfg!(not(target_os = "none")) {
        span.get_mut(select_unpredictable(is_above, spare, 0)..)?.get_mut(..size)
    } else if is_above {
        // Keeps this a branch, which a short pipeline takes faster than it selects.
        compiler_fence(Ordering::SeqCst);
        span.get_mut(spare..)
    } else {
        span.get_mut(..size)
    }
}

/// Whether a gap of this width is due to be examined before it takes another value: when the width
/// has at most four significant bits, so about every 9% of growth, with no threshold to store.
#[inline(always)]
fn is_checkpoint(width: u32) -> bool {
    has_checkpoint(width, width)
}

/// Whether any width in a range is one, near enough.
#[inline(always)]
pub(super) fn has_checkpoint(least: u32, most: u32) -> bool {
    most ^ least.wrapping_sub(1) >= least >> 3
}

/// A gap of no width is never quiet, or a new minimum would be counted in it.
#[inline(always)]
fn is_quiet(width: u32, quiet: u8) -> bool {
    width.wrapping_sub(1) < quiet.into()
}

/// Whether only ties can be tallied at this width, however many widths are quiet.
#[inline(always)]
pub(super) fn is_never_tallied(width: u32) -> bool {
    is_checkpoint(width) && !is_quiet(width, u8::MAX)
}

/// Counts a value that ties with a knot, or lies in the gap below it while that gap is between
/// checkpoints or at most `quiet` wide.
#[inline(always)]
pub(super) fn tally<K: Word>(slot: &mut Slot<K>, key: K, quiet: u8) -> bool {
    let (is_in_gap, width) = (slot.key != key, slot.width);
    let is_loud = !is_quiet(width, quiet);
    if cfg!(target_os = "none") {
        if is_in_gap {
            if is_checkpoint(width) && is_loud {
                return false;
            }
            slot.width += 1;
        }
    } else {
        // One branch that is seldom taken, since none of the three alone can be predicted.
        const UNEXAMINED: u32 = 0xFFFF;
        let judged = select_unpredictable(is_loud, width, UNEXAMINED);
        if is_checkpoint(select_unpredictable(is_in_gap, judged, UNEXAMINED)) {
            return false;
        }
        slot.width += u32::from(is_in_gap);
    }
    slot.gain += 1;
    true
}

/// Counts a value in gap `index` if that is quiet. Otherwise it slides a knot onto a value that is
/// just beside it, or beyond it as a new extreme. The knot must lose no ties, and the gap behind it,
/// which takes its old value, must be between checkpoints or very narrow.
#[inline(always)]
pub(super) fn nudge<K: Word>(knots: &mut [Slot<K>], index: usize, key: K, quiet: u8) -> bool {
    let (mut down, mut up, mut width) = (K::HIGHEST, K::HIGHEST, 0);
    let (mut can_rise, mut can_fall, mut grown) = (false, false, index);
    if let Some(above) = knots.get(index) {
        (up, width, can_fall) = (above.key - key, above.width, above.gain == 1);
    }
    if !is_quiet(width, quiet) {
        if let Some(below) = knots.get(index.wrapping_sub(1)) {
            (down, can_rise) =
                (key - below.key, index > 1 && width + below.gain == below.width + 1);
        }
        grown = if can_rise && down < up >> 3 {
            index - 1
        } else if can_fall && up < down >> 3 {
            index + 1
        } else {
            return false;
        };
        let is_due = |gap: &Slot<K>| gap.width >= u32::from(quiet / 8) && is_checkpoint(gap.width);
        if knots.get(grown).is_none_or(is_due) {
            return false;
        }
        if let Some(moved) = knots.get_mut(grown.min(index)) {
            moved.key = key;
        }
    }
    if let Some(gap) = knots.get_mut(grown) {
        (gap.gain, gap.width) = (gap.gain + 1, gap.width + 1);
    }
    true
}
