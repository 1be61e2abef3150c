//! The table of knots, its invariant, and the edits that keep it.
//!
//! Each knot has a key and two counters. With `through` the running sum of `gain`:
//!
//! * at least `through[i]` values are at or below key `i`;
//! * at most `through[i - 1] + width[i]` values are below key `i`.
//!
//! Both bounds never decrease with `i`, every `gain` is positive, the first `width` is zero, and
//! the outer keys are the exact minimum and maximum. Whatever the other modules decide, they change
//! the table only in ways that keep this true.

use super::Focus;
use crate::elements::Word;

/// The fewest knots that a summary can have room for.
pub const MIN_CAPACITY: usize = 8;
/// The most knots that a summary uses, however large its storage.
pub const MAX_CAPACITY: usize = 1 << 16;

/// From this count on, the table shrinks to half its slots, well before its counters need the rest.
pub(super) const SHRINK_FROM: u64 = 1 << 31;

/// Storage for one knot. `K` is the element type's [key](crate::Element::Key).
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Slot<K> {
    pub(super) key: K,
    pub(super) gain: u32,
    pub(super) width: u32,
}

impl<K: Word> Slot<K> {
    /// An unused slot.
    pub const EMPTY: Self = Self { key: K::LOWEST, gain: 0, width: 0 };
}

/// What a summary holds besides its slots.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct State {
    pub count: u64,
    pub refused: u64,
    pub len: u32,
    /// The strain that a gap may bear, as a share of its scale. Zero until a value is dropped.
    pub tolerance: u32,
    /// Counts beyond 32 bits are split. A knot's own slot has the counters shifted down by this
    /// much, which is precise enough to steer by; its twin in the upper half has the low bits.
    pub shift: u8,
    /// A [`Focus`], as an integer so that any bytes are a valid `State`.
    pub focus: u8,
}

impl State {
    pub const fn new(focus: Focus) -> Self {
        Self { count: 0, refused: 0, len: 0, tolerance: 0, shift: 0, focus: focus as u8 }
    }

    pub const fn focus(&self) -> Focus {
        if self.focus == Focus::Even as u8 { Focus::Even } else { Focus::Tails }
    }
}

/// A knot's counters at full precision.
#[derive(Clone, Copy)]
pub(super) struct Counters {
    pub gain: u64,
    pub width: u64,
}

/// What is certain about a key.
#[derive(Clone, Copy)]
pub(super) struct Bound<K> {
    pub key: K,
    /// At most this many values are below the key.
    pub below: u64,
    /// At least this many values are at or below it.
    pub through: u64,
}

/// A table to read.
#[derive(Clone, Copy)]
pub(super) struct Table<'a, K> {
    pub state: &'a State,
    pub slots: &'a [Slot<K>],
}

impl<'a, K: Word> Table<'a, K> {
    pub fn len(self) -> usize {
        self.state.len as usize
    }

    pub fn knots(self) -> &'a [Slot<K>] {
        self.slots.get(..self.len()).unwrap_or_default()
    }

    /// How many knots there is room for once `count` values are in.
    pub fn room(self, count: u64) -> usize {
        self.slots.len() >> u8::from(count >= SHRINK_FROM)
    }

    #[inline]
    pub fn counters(self, index: usize) -> Counters {
        let read = |index| self.slots.get(index).copied().unwrap_or(Slot::EMPTY);
        let (high, shift) = (read(index), self.state.shift);
        if shift == 0 {
            return Counters { gain: high.gain.into(), width: high.width.into() };
        }
        let low = read(index + self.slots.len() / 2);
        Counters {
            gain: join(high.gain, low.gain, shift),
            width: join(high.width, low.width, shift),
        }
    }

    pub fn widths(self) -> impl Iterator<Item = u64> {
        (0..self.knots().len()).map(move |index| self.counters(index).width)
    }

    pub fn is_exact(self) -> bool {
        self.widths().all(|width| width == 0)
    }

    /// The bounds at each knot, in order.
    pub fn bounds(self) -> impl Iterator<Item = Bound<K>> + Clone {
        let mut cursor = Cursor::default();
        core::iter::from_fn(move || cursor.next_key(self).map(|key| cursor.seek(self, key)))
    }
}

#[cfg_attr(target_os = "none", inline(never))]
fn join(high: u32, low: u32, shift: u8) -> u64 {
    u64::from(high) << (shift % 32) | u64::from(low)
}

/// A place in a table: the next knot, and the sum of the gains before it.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    pub index: usize,
    pub through: u64,
}

impl Cursor {
    pub fn next_key<K: Word>(&self, table: Table<K>) -> Option<K> {
        table.knots().get(self.index).map(|slot| slot.key)
    }

    /// Moves past every knot up to `key`, which need not be a knot, and returns the bounds there.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn seek<K: Word>(&mut self, table: Table<K>, key: K) -> Bound<K> {
        let mut below = self.through;
        while let Some(next) = self.next_key(table) {
            let Counters { gain, width } = table.counters(self.index);
            below += width;
            if next <= key {
                self.through += gain;
                self.index += 1;
            }
            if next >= key {
                break;
            }
            below = self.through;
        }
        Bound { key, below, through: self.through }
    }
}

/// A table to change.
pub(super) struct TableMut<'a, K> {
    pub state: &'a mut State,
    pub slots: &'a mut [Slot<K>],
}

impl<K: Word> TableMut<'_, K> {
    #[inline(always)]
    pub fn read(&self) -> Table<'_, K> {
        Table { state: self.state, slots: self.slots }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub fn write(&mut self, index: usize, key: K, Counters { gain, width }: Counters) {
        let shift = self.state.shift % 32;
        if let Some(slot) = self.slots.get_mut(index) {
            *slot = Slot { key, gain: (gain >> shift) as u32, width: (width >> shift) as u32 };
        }
        if shift > 0
            && let Some(twin) = self.slots.get_mut(index + self.slots.len() / 2)
        {
            let mask = (1 << shift) - 1;
            (twin.gain, twin.width) = (gain as u32 & mask, width as u32 & mask);
        }
    }

    /// Writes the knot that follows one with `previous` values at or below it.
    pub fn write_bound(&mut self, index: usize, bound: Bound<K>, previous: u64) {
        let (gain, width) = (bound.through - previous, bound.below - previous);
        self.write(index, bound.key, Counters { gain, width });
    }

    /// Counts `amount` values at a knot, or else somewhere in the gap below it.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn credit(&mut self, index: usize, amount: u64, is_in_gap: bool) {
        let Some(&Slot { key, .. }) = self.slots.get(index) else { return };
        let Counters { gain, width } = self.read().counters(index);
        let width = if is_in_gap { width + amount } else { width };
        self.write(index, key, Counters { gain: gain + amount, width });
    }

    /// Makes `amount` values at `key` a knot in the gap below knot `index`. Both sides of it inherit
    /// the gap's width. It takes the slot of `victim`, an inner knot whose gain passes to the gap
    /// above it, or the first free slot if `victim` is the length.
    pub fn insert(&mut self, index: usize, key: K, amount: u64, victim: usize) {
        let table = self.read();
        let len = table.len();
        let width = if index < len { table.counters(index).width } else { 0 };
        let mut new = Counters { gain: amount, width };
        if victim == len {
            self.state.len += 1;
        } else {
            let passed = table.counters(victim).gain;
            if victim + 1 == index {
                new = Counters { gain: amount + passed, width: width + passed };
            } else {
                self.credit(victim + 1, passed, true);
            }
        }
        let place = index - usize::from(victim < index);
        self.move_hole(victim, place);
        self.write(place, key, new);
    }

    /// Drops an inner knot.
    pub fn remove(&mut self, victim: usize) {
        self.credit(victim + 1, self.read().counters(victim).gain, true);
        self.state.len -= 1;
        self.move_hole(victim, self.read().len());
    }

    /// Shifts the knots between an unused slot and `to` by one, so that `to` is the unused one.
    #[inline]
    fn move_hole(&mut self, from: usize, to: usize) {
        if from != to {
            move_hole(self.slots, from, to);
            if self.state.shift > 0 {
                let half = self.slots.len() / 2;
                move_hole(self.slots, from + half, to + half);
            }
        }
    }

    /// Splits the counters so that they can hold `count`. There must be [room](Table::room).
    pub fn widen_for(&mut self, count: u64) {
        let before = *self.state;
        while count >> self.state.shift > u32::MAX.into() {
            self.state.shift += 1;
        }
        if self.state.shift == before.shift {
            return;
        }
        for index in 0..before.len as usize {
            let table = Table { state: &before, slots: self.slots };
            let Some(slot) = table.slots.get(index) else { return };
            self.write(index, slot.key, table.counters(index));
        }
    }
}

#[inline(never)]
fn move_hole<K: Word>(slots: &mut [Slot<K>], from: usize, to: usize) {
    let Some(span) = slots.get_mut(from.min(to)..=from.max(to)) else { return };
    let Some(moved) = span.len().checked_sub(1) else { return };
    if from < to {
        span.copy_within(1.., 0);
    } else {
        span.copy_within(..moved, 1);
    }
}
