//! The table of knots and its invariant.
//!
//! Each knot has a key and two counters. With `through` the running sum of `gain`:
//!
//! * at least `through[i]` values are at or below key `i`;
//! * at most `through[i - 1] + width[i]` values are below key `i`.
//!
//! Both bounds never decrease with `i`, every `gain` is positive, the first `width` is zero, and
//! the outer keys are the exact minimum and maximum. An edit, a merge and a decoding each keep this
//! true, whichever knots they choose to keep.

use super::Focus;
use super::fineness::Fineness;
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
    /// The strain that a gap may bear.
    pub tolerance: Fineness,
    /// Counts beyond 32 bits are split. A knot's own slot has the counters shifted down by this
    /// much, which is precise enough to steer by; its twin in the upper half has the low bits.
    pub shift: u8,
    /// A [`Focus`], as an integer so that any bytes are a valid `State`.
    pub focus: u8,
    pub len: u32,
    pub refused: u64,
}

impl State {
    pub const fn new(focus: Focus) -> Self {
        Self { count: 0, refused: 0, len: 0, tolerance: Fineness(0), shift: 0, focus: focus as u8 }
    }

    pub const fn focus(&self) -> Focus {
        if self.focus == Focus::Even as u8 { Focus::Even } else { Focus::Tails }
    }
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
        &self.slots[..self.len().min(self.slots.len())]
    }

    /// How many knots there is room for once `count` values are in.
    pub fn room(self, count: u64) -> usize {
        self.slots.len() >> u8::from(count >= SHRINK_FROM)
    }

    /// A knot's key, or none past the last knot.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn key(&self, index: usize) -> Option<K> {
        self.knots().get(index).map(|slot| slot.key)
    }

    /// A knot's gain at full precision, or zero past the last knot.
    #[inline(always)]
    pub fn gain(&self, index: usize) -> u64 {
        self.counter(index, false)
    }

    /// The same for its width.
    #[inline(always)]
    pub fn width(&self, index: usize) -> u64 {
        self.counter(index, true)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn counter(&self, index: usize, is_width: bool) -> u64 {
        let part = |slot: &Slot<K>| if is_width { slot.width } else { slot.gain };
        let Some(high) = self.knots().get(index) else { return 0 };
        let mut counter = u64::from(part(high));
        if self.state.shift > 0
            && let Some(low) = self.slots.get(index + self.slots.len() / 2)
        {
            counter = counter << (self.state.shift % 32) | u64::from(part(low));
        }
        counter
    }

    /// The greatest width, which is zero while the table is exact.
    pub fn widest(&self) -> u64 {
        (0..self.knots().len()).fold(0, |widest, index| widest.max(self.width(index)))
    }

    pub fn is_exact(self) -> bool {
        self.widest() == 0
    }
}

/// A place in a table: the next knot, and the sum of the gains before it. The sum wraps, so ranks can
/// be counted from any origin.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    pub index: usize,
    pub through: u64,
}

impl Cursor {
    #[inline(always)]
    pub fn next_key<K: Word>(&self, table: &Table<K>) -> Option<K> {
        table.key(self.index)
    }

    /// Moves past every knot up to `key`, which need not be a knot, and returns the bounds there.
    #[inline(always)]
    pub fn seek<K: Word>(&mut self, table: &Table<K>, key: K) -> Bound<K> {
        let below = self.pass(table, key);
        Bound { key, below, through: self.through }
    }

    /// The same, but returns only the most values below `key`.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn pass<K: Word>(&mut self, table: &Table<K>, key: K) -> u64 {
        loop {
            let below = self.through.wrapping_add(table.width(self.index));
            let Some(next) = self.next_key(table).filter(|&next| next <= key) else {
                return below;
            };
            self.through = self.through.wrapping_add(table.gain(self.index));
            self.index += 1;
            if next == key {
                return below;
            }
        }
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

    fn write(&mut self, index: usize, key: K, gain: u64, width: u64) {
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
        self.write(index, bound.key, bound.through - previous, bound.below - previous);
    }
}
