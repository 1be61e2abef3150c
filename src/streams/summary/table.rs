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

/// How many knots there is room for once `count` values are in.
#[inline(always)]
pub(super) fn room(slots: usize, count: u64) -> usize {
    slots >> u8::from(count >= SHRINK_FROM)
}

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

impl<K> Slot<K> {
    /// How uncertain the knot's own rank is.
    #[inline(always)]
    pub(super) fn doubt(&self) -> u32 {
        self.width.saturating_sub(self.gain)
    }
}

/// What a summary holds besides its slots.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct State {
    pub count: u64,
    /// The strain that a gap may bear.
    pub tolerance: Fineness,
    /// The [`shift`](Self::shift), plus `TAILS` for that focus.
    layout: u8,
    /// Gaps up to this wide are known to be quiet. It only saves working that out, and may be low.
    pub quiet: u8,
    pub len: u32,
    pub refused: u64,
}

impl State {
    const TAILS: u8 = 0x80;

    pub const fn new(focus: Focus) -> Self {
        let layout = focus as u8 * Self::TAILS;
        Self { count: 0, refused: 0, len: 0, tolerance: Fineness(0), layout, quiet: 0 }
    }

    pub const fn focus(&self) -> Focus {
        if self.layout < Self::TAILS { Focus::Even } else { Focus::Tails }
    }

    /// Only for an empty table, which has no tolerance yet.
    pub fn focus_on_tails(&mut self) {
        self.layout |= Self::TAILS;
    }

    /// Counts beyond 32 bits are split. A knot's own slot has the counters shifted down by this
    /// much, which is precise enough to steer by; its twin in the upper half has the low bits.
    pub fn shift(&self) -> u32 {
        u32::from(self.layout % 32)
    }

    pub fn raise_shift(&mut self) {
        self.layout += 1;
    }

    /// A number up to the count, in the units of a knot's own slot.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn leading(&self, number: u64) -> u32 {
        number as u32 >> self.shift() | ((number >> 31) as u32 & !1) << (31 - self.shift())
    }

    /// The rest of it, for the twin.
    #[inline(always)]
    pub fn trailing(&self, number: u64) -> u32 {
        number as u32 & ((1 << self.shift()) - 1)
    }

    /// The number that has these two parts.
    #[inline(always)]
    pub fn join(&self, leading: u32, trailing: u32) -> u64 {
        u64::from(leading >> 1 >> (31 - self.shift())) << 32
            | u64::from(leading << self.shift() | trailing)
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
    pub knots: &'a [Slot<K>],
    /// Starts with the twin of each knot, or is empty unless counters are split.
    twins: &'a [Slot<K>],
}

impl<'a, K: Word> Table<'a, K> {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn new(state: &'a State, slots: &'a [Slot<K>]) -> Self {
        let len = slots.len().min(state.len as usize);
        let twins = &slots[if state.shift() > 0 { slots.len() / 2 } else { slots.len() }..];
        Self { state, knots: &slots[..len], twins }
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
        let Some(high) = self.knots.get(index).map(part) else { return 0 };
        self.twins.get(index).map_or(high.into(), |low| self.state.join(high, part(low)))
    }

    /// Whether every width is zero.
    #[inline(always)]
    pub fn is_exact(self) -> bool {
        (0..self.knots.len()).all(|index| self.width(index) == 0)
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
        Table::new(self.state, self.slots)
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.state.len as usize
    }

    /// Writes the knot that follows one with `previous` values at or below it.
    pub fn write_bound(&mut self, index: usize, bound: Bound<K>, previous: u64) {
        let (gain, width, state) = (bound.through - previous, bound.below - previous, &*self.state);
        if let Some(slot) = self.slots.get_mut(index) {
            *slot = Slot { key: bound.key, gain: state.leading(gain), width: state.leading(width) };
        }
        if state.shift() > 0
            && let Some(twin) = self.slots.get_mut(index + self.slots.len() / 2)
        {
            (twin.gain, twin.width) = (state.trailing(gain), state.trailing(width));
        }
    }
}
