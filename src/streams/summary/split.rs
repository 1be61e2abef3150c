//! Adding a value that may need a knot. docs/summary.md explains the rules, and how to score a change.

use super::scale::{Rough, roundest};
use super::table::{Entry, HOT, Key, State, TableMut, WARM};
use crate::elements::{Error, MAX_COUNT, Result};

/// A gap in the middle takes at least this many values between checkpoints.
pub(super) const LEAST_INTERVAL: u32 = 16;
/// It takes at most about the limit, halved this many times.
const INTERVAL_BITS: u32 = 6;
/// A gap is long if it spans more than a neighbour doubled this many times.
pub(super) const LONG: usize = 3;

/// What a tie passes for: a width that is never a checkpoint.
pub(super) const NO_WIDTH: u32 = WARM - 1;

/// Whether a gap that grows to this width is due to be looked at. That needs no stored threshold: it is
/// when the width ends in enough zeros.
#[inline(always)]
pub(super) fn is_checkpoint(width: u32, index: usize, state: &State) -> bool {
    if width.is_multiple_of(LEAST_INTERVAL) {
        return is_round(width) || width & (interval(state) - 1) == 0;
    }
    // A gap in a tail is too narrow to wait so long, and an empty one may stay so.
    state.limit == Rough::ZERO && width != NO_WIDTH
        || is_round(width) && (width == 1 || is_outer(index, state))
}

/// Any multiple of this power of two is a checkpoint. Without a limit, every value gets a knot.
#[inline(always)]
pub(super) fn interval(state: &State) -> u32 {
    let bits = state.limit.bits().saturating_sub(INTERVAL_BITS + 1).min(15);
    if state.limit == Rough::ZERO { 1 } else { LEAST_INTERVAL.max(1 << bits) }
}

/// Whether a width is a power of two, or three times one.
#[inline(always)]
pub(super) fn is_round(width: u32) -> bool {
    (width ^ width.wrapping_sub(1)) > width >> 1
}

/// Whether a gap is in the first or last sixteenth of the table, or quarter with the tails focus.
#[inline(always)]
fn is_outer(index: usize, state: &State) -> bool {
    let gaps = usize::from(state.gaps);
    index.min(gaps.wrapping_sub(index)) <= gaps >> (4 - 2 * state.focus() as u32)
}

impl<K: Key> TableMut<'_, K> {
    /// Adds a value, more than no times over. The first knot at or above it is at `index`, or before.
    #[inline(never)]
    pub(super) fn add(&mut self, key: K, mut index: usize, amount: u64) -> Result<()> {
        Error::Overflow.unless(amount <= MAX_COUNT - self.state.count)?;
        let mut knot = loop {
            let (len, form) = (self.state.len(), self.state.form());
            index = index.min(len);
            while index > 0 && self.key(index - 1) >= key {
                index -= 1;
            }
            let mut next = self.entry(index);
            if index == len {
                next = Entry { key: !key, marks: 0, gain: 0, width: 0 };
            }
            let place = self.knot_before(key, index, &next, amount);
            let counter = if place == Some(key) { 0 } else { next.gain.max(next.width) };
            if !form.has_marks() || !form.holds(counter + amount) {
                self.widen();
                continue;
            }
            let Some(place) = place else { break next };
            if !self.insert(index, place, &mut next) {
                self.free_slots();
            } else if place == key {
                break next;
            } else {
                index += 1;
            }
        };
        self.state.count += amount;
        knot.gain += amount;
        let mut is_due = false;
        if knot.key == key {
            self.state.check_in(amount);
        } else {
            is_due = self.grow(index, &mut knot, amount);
        }
        self.set(index, &knot);
        if is_due {
            let low = self.key(index - 1);
            let quarter = ((knot.key - low) >> 2).max(K::one());
            if !self.insert(index, roundest(low + quarter, knot.key - quarter), &mut knot) {
                self.free_slots();
            }
        }
        Ok(())
    }

    /// Where to put a knot before the values are counted, if anywhere. The next is at `index`.
    #[inline(always)]
    fn knot_before(&self, key: K, index: usize, next: &Entry<K>, amount: u64) -> Option<K> {
        // An extreme needs one, and so does a weight that is much of its gap. The outermost values are
        // kept nearly exactly while they can be, since doubt about them adds up in merges.
        if next.key == key {
            None
        } else if index == 0
            || index == self.state.len()
            || self.state.limit == Rough::ZERO
            || amount > next.width / 8 + 1
            || next.width <= 1 && is_outer(index, self.state)
        {
            Some(key)
        } else if next.width == 0 {
            self.look_ahead(index, key)
        } else {
            None
        }
    }

    /// If `key` is close to one end of a long gap, a trend may be entering it. Then this is a key a
    /// little ahead. The gap is not at an end of the table.
    #[inline(never)]
    fn look_ahead(&self, index: usize, key: K) -> Option<K> {
        let (low, high) = (self.key(index - 1), self.key(index));
        let is_rising = key - low < high - key;
        let stride = if is_rising {
            key - self.key(index.saturating_sub(2))
        } else {
            self.key(index + 1) - key
        };
        (stride < (high - low) >> LONG).then(|| {
            let nearest = if is_rising { key + stride } else { key - stride - stride };
            roundest(nearest, nearest + stride)
        })
    }

    /// Counts values in a knot's width, and returns whether its gap is due to be split.
    #[inline(always)]
    fn grow(&self, index: usize, knot: &mut Entry<K>, amount: u64) -> bool {
        let (width, limit) = (knot.width + amount, self.state.limit.value());
        let changed = width ^ core::mem::replace(&mut knot.width, width);
        let mut is_due = changed > width / 2 && is_outer(index, self.state);
        if changed >= LEAST_INTERVAL.into() && changed > (limit >> INTERVAL_BITS).min(width / 2) {
            is_due |=
                knot.marks == HOT && width > limit / 4 || width > limit && changed > width / 8;
            knot.marks = knot.marks << 16 | WARM;
        }
        is_due
    }

    /// Puts a knot with no gain before the one at `index`, unless the table is full. The `knot` is that
    /// one, and becomes the new one.
    #[inline(never)]
    fn insert(&mut self, index: usize, key: K, knot: &mut Entry<K>) -> bool {
        let len = self.state.len();
        if !self.holds(len + 1, self.state.form()) {
            return false;
        }
        // Neither part of a gap is known to have fewer values than the whole.
        (knot.key, knot.gain) = (key, 0);
        if index == 0 || index == len {
            (knot.width, knot.marks) = (0, if self.state.limit == Rough::ZERO { 0 } else { HOT });
        }
        self.shift(index, index + 1, len - index);
        self.state.gaps = len as u16;
        self.set(index, knot);
        self.state.check_in(knot.digest());
        true
    }
}
