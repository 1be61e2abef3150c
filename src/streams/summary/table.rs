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
//! Each word of a record has 16 bits of the gain in its low half and 16 of the width in its high
//! half, the lowest first. In the last word, the top bit of each half is a [`Mark`] instead.
//!
//! Keys of 16 and 32 bits are both handled as `u32`, so six element types share one copy of the code.

use core::marker::PhantomData;
use core::ops::Deref;

use bytemuck::{Pod, Zeroable, must_cast, must_cast_slice, must_cast_slice_mut};

use super::Focus;
use super::scale::{Rough, Unit};
use crate::elements::target::{IS_SMALL_CHIP, bit_length, move_within};
use crate::elements::wide::scale;
use crate::elements::{ElementType, Word};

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
pub(crate) trait Key: Word + Into<u64> {}
impl<K: Word + Into<u64>> Key for K {}

/// A knot, with its bounds counted from the knot before.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry<K> {
    pub key: K,
    pub marks: Mark,
    pub gain: u64,
    /// The most values strictly between this knot and the one before.
    pub width: u64,
}

/// How many checkpoints a gap has passed of late: none, one or two. It only steers.
pub(super) type Mark = u32;
pub(super) const WARM: Mark = 1 << 15;
pub(super) const HOT: Mark = WARM | WARM << 16;

/// The counters' size: twice the words in a record, plus one if the marks' bits count too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Form(pub u8);

impl Form {
    pub const NARROWEST: Self = Self(2);
    pub const WIDEST: Self = Self(8);
    /// The only form without marks in which a table rests, for format 1 can need all 32 bits. The
    /// next change widens it.
    pub const FULL_WORDS: Self = Self(5);

    /// Whether a table of this count can be in this form between calls.
    pub fn is_at_rest(self, count: u64) -> bool {
        self.has_marks() && (Self::NARROWEST..=Self::WIDEST).contains(&self)
            || self == Self::FULL_WORDS && count >> 32 == 0
    }

    /// The narrowest that holds this counter, in a table of this count.
    pub fn holding(counter: u64, count: u64) -> Self {
        match bit_length(counter) {
            32 if count >> 32 == 0 => Self::FULL_WORDS,
            bits => Self(bits as u8 / 16 * 2 + 2),
        }
    }

    #[inline(always)]
    pub fn has_marks(self) -> bool {
        self.0.is_multiple_of(2)
    }

    /// The words in a record.
    #[inline(always)]
    pub fn stride(self) -> usize {
        usize::from(self.0 / 2)
    }

    #[inline(always)]
    pub fn holds(self, counter: u64) -> bool {
        counter < WARM.into() || self.holds_large(counter)
    }

    #[inline(never)]
    fn holds_large(self, counter: u64) -> bool {
        bit_length(counter) < u32::from(self.0 / 2 * 16 + self.0 % 2)
    }

    /// The knot with a record, whose words are given from the last to the first.
    #[inline(always)]
    pub fn entry<K>(self, key: K, mut record: impl Iterator<Item = u32>) -> Entry<K> {
        let last = record.next().unwrap_or(0);
        let marks = if self.has_marks() { last & HOT } else { 0 };
        let halves = |word: u32| (u64::from(word as u16), u64::from(word >> 16));
        let (gain, width) = record.map(halves).fold(halves(last ^ marks), |(gain, width), low| {
            (gain << 16 | low.0, width << 16 | low.1)
        });
        Entry { key, marks, gain, width }
    }
}

/// What a summary holds besides its slots.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct State {
    pub(super) count: u64,
    pub(super) refused: u64,
    /// One less than the knots, if there are any.
    pub(super) gaps: u16,
    /// How wide dropping a knot may make a gap. It is zero until one has been dropped.
    pub(super) limit: Rough,
    /// The count of the largest coarse payload that has gone into this summary.
    pub(super) settled: Rough,
    /// The form, plus `TAILS` for that focus.
    layout: u8,
    /// The sum of `key + gain − width` over the knots, modulo 255. A value in a gap leaves it as it is,
    /// and no flipped bit does.
    pub(super) checksum: u8,
}

impl State {
    const TAILS: u8 = 16;

    pub const fn new(focus: Focus) -> Self {
        let (limit, settled) = (Rough::ZERO, Rough::ZERO);
        let layout = focus as u8 * Self::TAILS + Form::NARROWEST.0;
        Self { count: 0, refused: 0, gaps: 0, limit, settled, layout, checksum: 0 }
    }

    #[cfg_attr(midq_small_chip, inline(never))]
    pub(super) fn reset(&mut self) {
        *self = Self::new(self.focus());
    }

    pub(super) const fn focus(&self) -> Focus {
        if self.layout & Self::TAILS == 0 { Focus::Even } else { Focus::Tails }
    }

    pub(super) fn focus_on_tails(&mut self) {
        self.layout |= Self::TAILS;
    }

    #[inline(always)]
    pub(super) fn form(&self) -> Form {
        Form(self.layout % Self::TAILS)
    }

    pub(super) fn set_form(&mut self, form: Form) {
        self.layout = self.layout & Self::TAILS | form.0;
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        usize::from(self.gaps) + usize::from(self.count > 0)
    }

    /// Adds to the checksum. The complement of a number subtracts it, since 255 divides 2⁶⁴ − 1.
    #[cfg_attr(midq_small_chip, inline(never))]
    pub(super) fn check_in(&mut self, number: u64) {
        let (sum, carry) = (number as u32).overflowing_add((number >> 32) as u32);
        let mut sum = (sum >> 16) + (sum & 0xFFFF) + u32::from(carry) + u32::from(self.checksum);
        for _ in 0..3 {
            sum = (sum >> 8) + (sum & 0xFF);
        }
        self.checksum = sum as u8;
    }
}

impl<K: Key> Entry<K> {
    /// Stands for what is past the last knot.
    pub const END: Self = Self { key: K::HIGHEST, marks: 0, gain: 0, width: 0 };

    #[inline(always)]
    pub fn with_key<J>(&self, key: J) -> Entry<J> {
        Entry { key, marks: self.marks, gain: self.gain, width: self.width }
    }

    /// What it adds to the checksum.
    #[cfg_attr(midq_small_chip, inline(never))]
    pub fn digest(&self) -> u64 {
        // 255 × 2⁵⁴ is above any width, and a long key is folded so that the sum cannot overflow.
        let key: u64 = self.key.into();
        (key >> 32) + u64::from(key as u32) + (255 << 54) + self.gain - self.width
    }
}

/// A state and its storage: a summary whose element type is known only at run time.
#[derive(Clone, Copy)]
pub(crate) struct TableOf<K, S, W> {
    pub(super) state: S,
    pub(super) words: W,
    pub(super) element: ElementType,
    key: PhantomData<K>,
}

pub(crate) type Table<'a, K> = TableOf<K, &'a State, &'a [u32]>;
pub(crate) type TableMut<'a, K> = TableOf<K, &'a mut State, &'a mut [u32]>;

/// Where a record starts, among this many words.
#[inline(always)]
pub(super) fn place_of(index: usize, form: Form, words: usize) -> usize {
    words.wrapping_sub(index.wrapping_add(1).wrapping_mul(form.stride()))
}

impl<K: Key, S: Deref<Target = State>, W: Deref<Target = [u32]>> TableOf<K, S, W> {
    #[inline(always)]
    pub fn new(state: S, words: W, element: ElementType) -> Self {
        Self { state, words, element, key: PhantomData }
    }

    #[inline(always)]
    pub(super) fn borrowed(&self) -> Table<'_, K> {
        TableOf::new(&*self.state, &*self.words, self.element)
    }

    /// Whether keys are stored in 16 bits.
    #[inline(always)]
    pub(super) fn is_short(&self) -> bool {
        matches!(self.element, ElementType::I16 | ElementType::U16)
    }

    /// Whether there is room for this many knots in a form.
    #[inline(always)]
    pub(super) fn holds(&self, knots: usize, form: Form) -> bool {
        knots <= MAX_CAPACITY && knots as u32 * self.knot_bytes(form) <= 4 * self.words.len() as u32
    }

    /// The most knots that fit in a form.
    #[inline(never)]
    pub(super) fn room(&self, form: Form) -> usize {
        let mut knots = 4 * self.words.len() as u64;
        scale(&mut knots, 1, self.knot_bytes(form).into());
        (knots as usize).min(MAX_CAPACITY)
    }

    #[inline(always)]
    fn knot_bytes(&self, form: Form) -> u32 {
        (4 * form.stride() + if self.is_short() { 2 } else { size_of::<K>() }) as u32
    }

    #[cfg_attr(midq_small_chip, inline(never))]
    #[cfg_attr(not(midq_small_chip), inline(always))]
    pub(super) fn key(&self, index: usize) -> K {
        self.load_key(index)
    }

    #[inline(always)]
    fn load_key(&self, index: usize) -> K {
        let key = if size_of::<K>() == 8 {
            self.words.as_chunks::<2>().0.get(index).map_or(0, |&pair| must_cast(pair))
        } else if self.is_short() {
            must_cast_slice::<_, u16>(&self.words).get(index).map_or(0, |&key| key.into())
        } else {
            self.words.get(index).map_or(0, |&key| key.into())
        };
        K::truncate(key)
    }

    #[cfg_attr(midq_small_chip, inline(never))]
    #[cfg_attr(not(midq_small_chip), inline(always))]
    pub(super) fn entry(&self, index: usize) -> Entry<K> {
        match self.state.form() {
            Form::NARROWEST => {
                Form::NARROWEST.entry(self.load_key(index), [self.narrow(index)].into_iter())
            }
            _ => self.wide_entry(index),
        }
    }

    #[cfg_attr(midq_small_chip, inline(never))]
    fn wide_entry(&self, index: usize) -> Entry<K> {
        let form = self.state.form();
        let before = self.words.get(..place_of(index.wrapping_sub(1), form, self.words.len()));
        let record = before.unwrap_or_default().iter().rev().take(form.stride());
        form.entry(self.key(index), record.copied())
    }

    /// A knot's record, if the form is the narrowest.
    #[inline(always)]
    fn narrow(&self, index: usize) -> u32 {
        self.words.get(place_of(index, Form::NARROWEST, self.words.len())).map_or(0, |&word| word)
    }

    /// The sum of the gains of `N` knots, if that is quick to find.
    #[inline(always)]
    pub(super) fn gains<const N: usize>(&self, index: usize) -> Option<u64> {
        let form = self.state.form();
        if index + N > self.state.len() || !form.has_marks() {
            return None;
        }
        let words = self.words.get(..place_of(index.wrapping_sub(1), form, self.words.len()))?;
        match form.stride() {
            1 => Some(words.last_chunk::<N>()?.iter().map(|word| word % WARM).sum::<u32>().into()),
            2 if !IS_SMALL_CHIP => {
                let gain = |&[low, high]: &[u32; 2]| u64::from((high % WARM) << 16 | low & 0xFFFF);
                Some(words.as_rchunks().1.last_chunk::<N>()?.iter().map(gain).sum())
            }
            _ => None,
        }
    }

    /// A knot's gain and width in whole units.
    #[cfg_attr(midq_small_chip, inline(never))]
    #[cfg_attr(not(midq_small_chip), inline(always))]
    pub(super) fn rough(&self, index: usize, unit: Unit) -> (u32, u32) {
        match self.state.form() == Form::NARROWEST && unit == Unit::ONE {
            true => (self.narrow(index) % WARM, (self.narrow(index) >> 16) % WARM),
            false => self.wide_rough(index, unit),
        }
    }

    #[inline(never)]
    fn wide_rough(&self, index: usize, unit: Unit) -> (u32, u32) {
        let Entry { gain, width, .. } = self.entry(index);
        (unit.floor(gain), unit.floor(width))
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = Entry<K>> {
        (0..self.state.len()).map(|index| self.entry(index))
    }

    /// Whether every width is zero.
    pub(super) fn is_exact(&self) -> bool {
        self.entries().all(|knot| knot.width == 0)
    }
}

impl<K: Key> TableMut<'_, K> {
    /// Writes a knot whose counters fit the form. The checksum is the caller's to keep.
    #[cfg_attr(midq_small_chip, inline(never))]
    pub(super) fn set(
        &mut self,
        index: usize,
        &Entry { key, marks, mut gain, mut width }: &Entry<K>,
    ) {
        let form = self.state.form();
        debug_assert!(form.holds(gain | width) && (marks == 0 || form.has_marks()));
        self.set_key(index, key);
        let start = place_of(index, form, self.words.len());
        let record = self.words.get_mut(start..).and_then(|rest| rest.get_mut(..form.stride()));
        let Some([lower @ .., last]) = record else { return };
        for word in lower {
            *word = gain as u32 & 0xFFFF | (width as u32) << 16;
            (gain, width) = (gain >> 16, width >> 16);
        }
        *last = gain as u32 | (width as u32) << 16 | marks;
    }

    #[inline(always)]
    pub(super) fn set_key(&mut self, index: usize, key: K) {
        let key: u64 = key.into();
        if size_of::<K>() == 8 {
            if let Some(pair) = self.words.as_chunks_mut::<2>().0.get_mut(index) {
                *pair = must_cast(key);
            }
        } else if self.is_short() {
            if let Some(place) = must_cast_slice_mut(self.words).get_mut(index) {
                *place = key as u16;
            }
        } else if let Some(place) = self.words.get_mut(index) {
            *place = key as u32;
        }
    }

    /// Moves `len` knots from one index to another.
    #[inline(never)]
    pub(super) fn shift(&mut self, from: usize, to: usize, len: usize) {
        let (stride, end) = (self.state.form().stride(), self.words.len());
        let last = |first: usize| end.wrapping_sub((first + len) * stride);
        if from == to || len == 0 {
            return;
        }
        move_within(self.words, last(from), last(to), len * stride);
        if self.is_short() {
            move_within(must_cast_slice_mut::<_, u16>(self.words), from, to, len);
        } else {
            let words = size_of::<K>() / 4;
            move_within(self.words, from * words, to * words, len * words);
        }
    }
}
