//! The table of knots: its invariant, and how it lies in the caller's bytes.
//!
//! Each knot has a key and two counters. With `through` the running sum of `gain`:
//!
//! * at least `through[i]` values are at or below key `i`;
//! * at most `through[i - 1] + width[i]` values are below key `i`.
//!
//! Both bounds never decrease with `i`, the first `width` is zero, and the outer keys are the exact
//! minimum and maximum. Every edit keeps this true, whichever knots it chooses to keep.
//!
//! ```text
//! | key 0 | key 1 | key 2 | →   free   ← | record 2 | record 1 | record 0 |
//! ```
//!
//! A record's last word has two bits of heat and the low 15 bits of each counter. Each word before it,
//! of as many as the table's [`Form`] says, has 16 more bits of each.
//!
//! Keys of 16 and 32 bits are both handled as `u32`, so six element types share one copy of the code.

use core::marker::PhantomData;

use bytemuck::{Pod, Zeroable, must_cast, must_cast_slice, must_cast_slice_mut};

use super::Focus;
use super::rough::{Rough, Unit, bit_length};
use crate::elements::Word;
use crate::elements::target::move_within;

/// The least capacity of a summary.
pub const MIN_CAPACITY: usize = 8;
/// The greatest capacity of a summary, and the most knots that one keeps.
pub const MAX_CAPACITY: usize = (u16::MAX as usize).saturating_add(1);

/// Storage for one unit of capacity. `K` is the element type's [key](crate::Element::Key).
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(transparent)]
pub struct Slot<K>(K::Room)
where
    K: Word;

impl<K: Word> Slot<K> {
    /// An unused slot.
    pub const EMPTY: Self = bytemuck::zeroed();
}

/// A key as the algorithms hold it: `u32` or `u64`.
pub(super) trait Key: Word + Into<u64> {}
impl<K: Word + Into<u64>> Key for K {}

// A record's last word.
pub(super) const LOW_BITS: u32 = 15;
pub(super) const LOW_MASK: u32 = (1 << LOW_BITS) - 1;
pub(super) const HEAT_SHIFT: u32 = 2 * LOW_BITS;
/// Heat, from 0 to this, tells how fast a gap has been filling of late.
pub(super) const HOTTEST: u32 = 3;

/// The counters' size: twice the number of a record's extra words, plus one if the two bits of heat
/// serve as each counter's 16th bit instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Form(pub u8);

impl Form {
    pub const NARROWEST: Self = Self(0);
    pub const WIDEST: Self = Self(6);
    /// The only form without heat in which a table rests, for format 1 can need all 32 bits. The
    /// next change widens it.
    pub const FULL_WORDS: Self = Self(3);

    /// Whether a table of this count can be in this form between calls.
    pub fn is_at_rest(self, count: u64) -> bool {
        self.has_heat() && self <= Self::WIDEST || self == Self::FULL_WORDS && count >> 32 == 0
    }

    /// The narrowest that holds this counter, in a table of this count.
    pub fn holding(counter: u64, count: u64) -> Self {
        match bit_length(counter) {
            32 if Self::FULL_WORDS.is_at_rest(count) => Self::FULL_WORDS,
            bits => Self(bits as u8 / 16 * 2),
        }
    }

    #[inline(always)]
    pub fn has_heat(self) -> bool {
        self.0.is_multiple_of(2)
    }

    /// The words in a record.
    #[inline(always)]
    pub fn stride(self) -> usize {
        1 + usize::from(self.0 / 2)
    }

    #[inline(always)]
    pub fn holds(self, counter: u64) -> bool {
        counter <= LOW_MASK.into() || bit_length(counter) <= self.bits()
    }

    pub fn bits(self) -> u32 {
        LOW_BITS + u32::from(self.0 / 2 * 16 + self.0 % 2)
    }
}

/// What a summary holds besides its slots.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct State {
    pub count: u64,
    pub refused: u64,
    /// One less than the knots, if there are any.
    pub gaps: u16,
    /// How wide a gap may grow.
    pub limit: Rough,
    /// The count of the largest coarse payload that has gone into this summary.
    pub settled: Rough,
    /// The form, plus `TAILS` for that focus.
    layout: u8,
    /// The sum of `key + gain − width` over the knots, modulo 255. A value in a gap leaves it as it is,
    /// and no flipped bit does.
    pub checksum: u8,
}

impl State {
    const TAILS: u8 = 8;

    pub const fn new(focus: Focus) -> Self {
        let (limit, settled, layout) = (Rough::ZERO, Rough::ZERO, focus as u8 * Self::TAILS);
        Self { count: 0, refused: 0, gaps: 0, limit, settled, layout, checksum: 0 }
    }

    pub const fn focus(&self) -> Focus {
        if self.layout & Self::TAILS == 0 { Focus::Even } else { Focus::Tails }
    }

    pub fn focus_on_tails(&mut self) {
        self.layout |= Self::TAILS;
    }

    #[inline(always)]
    pub fn form(&self) -> Form {
        Form(self.layout % Self::TAILS)
    }

    pub fn set_form(&mut self, form: Form) {
        self.layout = self.layout & Self::TAILS | form.0;
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        usize::from(self.gaps) + usize::from(self.count > 0)
    }

    /// Adds to the checksum. The complement of a number subtracts it, since 255 divides 2⁶⁴ − 1.
    #[inline(never)]
    pub fn check_in(&mut self, number: u64) {
        let (sum, carry) = (number as u32).overflowing_add((number >> 32) as u32);
        let mut sum = (sum >> 16) + (sum & 0xFFFF) + u32::from(carry) + u32::from(self.checksum);
        while sum > 255 {
            sum = (sum >> 8) + (sum & 0xFF);
        }
        self.checksum = if sum == 255 { 0 } else { sum as u8 };
    }
}

/// A state and its storage.
#[derive(Clone, Copy)]
pub(super) struct TableOf<K, S, W> {
    pub state: S,
    pub words: W,
    /// Whether keys are stored in 16 bits.
    pub is_short: bool,
    pub key: PhantomData<K>,
}

pub(super) type Table<'a, K> = TableOf<K, &'a State, &'a [u32]>;
pub(super) type TableMut<'a, K> = TableOf<K, &'a mut State, &'a mut [u32]>;

/// Where the last word of a record is, among this many.
#[inline(always)]
pub(super) fn place_of(index: usize, form: Form, words: usize) -> usize {
    words.wrapping_sub(1).wrapping_sub(index.wrapping_mul(form.stride()))
}

impl<K: Key> Table<'_, K> {
    /// The bytes that a knot takes in a form.
    #[inline(always)]
    fn knot_bytes(&self, form: Form) -> usize {
        4 * form.stride() + if self.is_short { 2 } else { size_of::<K>() }
    }

    /// Whether there is room for this many knots in a form.
    #[inline]
    pub fn holds(&self, knots: usize, form: Form) -> bool {
        knots <= MAX_CAPACITY
            && knots as u32 * self.knot_bytes(form) as u32 <= 4 * self.words.len() as u32
    }

    pub fn room(&self) -> usize {
        (4 * self.words.len() / self.knot_bytes(self.state.form())).min(MAX_CAPACITY)
    }

    #[cfg_attr(midq_small_chip, inline(never))]
    #[cfg_attr(not(midq_small_chip), inline(always))]
    pub fn key(&self, index: usize) -> K {
        let key = if size_of::<K>() == 8 {
            self.words.as_chunks::<2>().0.get(index).map_or(0, |&pair| must_cast(pair))
        } else if self.is_short {
            must_cast_slice::<_, u16>(self.words).get(index).map_or(0, |&key| key.into())
        } else {
            self.words.get(index).map_or(0, |&key| key.into())
        };
        K::truncate(key)
    }

    #[inline(always)]
    pub fn word(&self, index: usize) -> u32 {
        self.words.get(place_of(index, self.state.form(), self.words.len())).map_or(0, |&word| word)
    }

    #[inline(always)]
    pub fn heat(&self, index: usize) -> u32 {
        self.word(index) >> HEAT_SHIFT
    }

    #[inline(always)]
    pub fn gain(&self, index: usize) -> u64 {
        self.counter(index, 0)
    }

    /// The most values strictly between this knot and the one before.
    #[inline(always)]
    pub fn width(&self, index: usize) -> u64 {
        self.counter(index, 1)
    }

    #[cfg_attr(midq_small_chip, inline(never))]
    #[cfg_attr(not(midq_small_chip), inline(always))]
    fn counter(&self, index: usize, side: u32) -> u64 {
        match self.narrow_word(index) {
            Some(word) => (word >> (LOW_BITS * side) & LOW_MASK).into(),
            None => self.wide_counter(index, side),
        }
    }

    /// A whole record, if the form is the narrowest.
    #[inline(always)]
    fn narrow_word(&self, index: usize) -> Option<u32> {
        if self.state.form() != Form::NARROWEST {
            return None;
        }
        self.words.get(place_of(index, Form::NARROWEST, self.words.len())).copied()
    }

    /// The sum of the gains of `N` knots, which vectors find at once in the two usual forms.
    #[cfg(vector_kernels)]
    #[inline(always)]
    pub fn gains<const N: usize>(&self, index: usize) -> Option<u64> {
        let form = self.state.form();
        if index + N > self.state.len() || !form.has_heat() {
            return None;
        }
        let words = self.words.get(..place_of(index, form, self.words.len()).wrapping_add(1))?;
        match form.stride() {
            1 => Some(
                words.last_chunk::<N>()?.iter().map(|word| word & LOW_MASK).sum::<u32>().into(),
            ),
            2 => {
                let gain =
                    |&[extra, word]: &[u32; 2]| (extra & 0xFFFF) << LOW_BITS | word & LOW_MASK;
                Some(words.as_rchunks().1.last_chunk::<N>()?.iter().map(gain).map(u64::from).sum())
            }
            _ => None,
        }
    }

    #[inline(never)]
    fn wide_counter(&self, index: usize, side: u32) -> u64 {
        let (form, word) = (self.state.form(), self.word(index));
        let low = word >> (LOW_BITS * side) & LOW_MASK;
        let (end, mut high) = (place_of(index, form, self.words.len()), 0);
        for extra in self.words.get(end.wrapping_sub(form.stride() - 1)..end).unwrap_or_default() {
            high = high << 16 | u64::from((extra >> (16 * side)) as u16);
        }
        if !form.has_heat() {
            high = high << 1 | u64::from(word >> HEAT_SHIFT >> side & 1);
        }
        high << LOW_BITS | u64::from(low)
    }

    /// A knot's gain and width in whole units.
    #[cfg_attr(midq_small_chip, inline(never))]
    #[cfg_attr(not(midq_small_chip), inline(always))]
    pub fn rough(&self, index: usize, unit: Unit) -> (u32, u32) {
        match self.narrow_word(index) {
            Some(word) if unit == Unit::ONE => (word & LOW_MASK, word >> LOW_BITS & LOW_MASK),
            _ => self.wide_rough(index, unit),
        }
    }

    #[inline(never)]
    fn wide_rough(&self, index: usize, unit: Unit) -> (u32, u32) {
        (unit.floor(self.wide_counter(index, 0)), unit.floor(self.wide_counter(index, 1)))
    }

    /// Whether every width is zero.
    pub fn is_exact(&self) -> bool {
        (0..self.state.len()).all(|index| self.width(index) == 0)
    }
}

impl<K: Key> TableMut<'_, K> {
    #[inline(always)]
    pub fn read(&self) -> Table<'_, K> {
        TableOf {
            state: &*self.state,
            words: &*self.words,
            is_short: self.is_short,
            key: PhantomData,
        }
    }

    pub fn set_key(&mut self, index: usize, key: K) {
        let key: u64 = key.into();
        if size_of::<K>() == 8 {
            if let Some(pair) = self.words.as_chunks_mut::<2>().0.get_mut(index) {
                *pair = must_cast(key);
            }
        } else if self.is_short {
            if let Some(place) = must_cast_slice_mut(self.words).get_mut(index) {
                *place = key as u16;
            }
        } else if let Some(place) = self.words.get_mut(index) {
            *place = key as u32;
        }
    }

    /// Writes counters that fit the form. Their gap is cold.
    #[inline(never)]
    pub fn set_counters(&mut self, index: usize, gain: u64, width: u64) {
        let (form, mut place) =
            (self.state.form(), place_of(index, self.state.form(), self.words.len()));
        debug_assert!(form.holds(gain | width));
        let mut word = gain as u32 & LOW_MASK | (width as u32 & LOW_MASK) << LOW_BITS;
        let (mut gain, mut width) = (gain >> LOW_BITS, width >> LOW_BITS);
        if !form.has_heat() {
            word |= (gain as u32 & 1 | (width as u32) << 1) << HEAT_SHIFT;
            (gain, width) = (gain >> 1, width >> 1);
        }
        for _ in 0..form.stride() {
            let Some(stored) = self.words.get_mut(place) else { return };
            *stored = word;
            word = gain as u32 & 0xFFFF | (width as u32) << 16;
            (gain, width, place) = (gain >> 16, width >> 16, place.wrapping_sub(1));
        }
    }

    /// Adds to a knot's counters, which must still fit. It keeps its heat.
    #[inline(never)]
    pub fn raise(&mut self, index: usize, gain: u64, width: u64) {
        let (table, form) = (self.read(), self.state.form());
        if form == Form::NARROWEST {
            if let Some(word) = self.words.get_mut(place_of(index, form, self.words.len())) {
                *word += gain as u32 + ((width as u32) << LOW_BITS);
            }
            return;
        }
        let heat = table.heat(index);
        self.set_counters(index, table.gain(index) + gain, table.width(index) + width);
        if form.has_heat() {
            self.set_heat(index, heat);
        }
    }

    /// Only for a form that has heat.
    #[inline(never)]
    pub fn set_heat(&mut self, index: usize, heat: u32) {
        if let Some(word) = self.words.get_mut(place_of(index, self.state.form(), self.words.len()))
        {
            *word = *word << 2 >> 2 | heat.min(HOTTEST) << HEAT_SHIFT;
        }
    }

    /// Halves the heat of every `period`th gap, starting at `index`. Only for a form that has heat.
    #[inline(never)]
    pub fn cool(&mut self, mut index: usize, period: usize) {
        while index <= self.state.gaps.into()
            && let Some(word) =
                self.words.get_mut(place_of(index, self.state.form(), self.words.len()))
        {
            *word = *word << 2 >> 2 | *word >> (HEAT_SHIFT + 1) << HEAT_SHIFT;
            index += period;
        }
    }

    /// Moves `len` knots from one index to another.
    #[inline(never)]
    pub fn shift(&mut self, from: usize, to: usize, len: usize) {
        let (stride, end) = (self.state.form().stride(), self.words.len());
        let last = |first: usize| end.wrapping_sub((first + len) * stride);
        move_within(self.words, last(from), last(to), len * stride);
        if self.is_short {
            move_within(must_cast_slice_mut::<_, u16>(self.words), from, to, len);
        } else {
            let words = size_of::<K>() / 4;
            move_within(self.words, from * words, to * words, len * words);
        }
    }

    /// Adds a knot to the checksum, or with a `sign` of all ones takes it out.
    #[inline(never)]
    pub fn check_knot(&mut self, index: usize, sign: i32) {
        let table = self.read();
        let (key, gain, width): (u64, _, _) =
            (table.key(index).into(), table.gain(index), table.width(index));
        // 2⁶⁴ is one more than a multiple of 255, so a carry wraps around.
        let add = |a: u64, b: u64| a.wrapping_add(b) + u64::from(a.overflowing_add(b).1);
        self.state.check_in(add(add(key, gain), !width) ^ sign as u64);
    }

    /// Makes the first `len` knots the table.
    pub fn seal(&mut self, len: usize) {
        (self.state.gaps, self.state.checksum) = (len.saturating_sub(1) as u16, 0);
        (0..len).for_each(|index| self.check_knot(index, 0));
    }
}
