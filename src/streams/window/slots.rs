//! A window's layout, and the push.
//!
//! The storage holds keys: a ring in order of arrival, the same keys in ascending order, and for
//! a wide window the rotations of `tiers`. A slot with no reading, or with a NaN, holds key 0. So
//! the sorted keys are always as many as the width, and every push replaces one key by another.
//! No float has key 0. The least integer does, but equal keys need not be told apart.

use core::mem;

use num_traits::{WrappingAdd, Zero};

use super::hole::replace_in_one_pass;
use super::row::{self, MAX_ROW};
use super::tiers;
use super::view::WindowView;
use crate::elements::target::{IS_SMALL_CHIP, clamped};
use crate::elements::{Element, Error, Result, Word};

/// The greatest width of a window: 2²⁴, or 4,096 where a `usize` has 16 bits.
pub const MAX_WIDTH: usize = 1 << if usize::BITS > 16 { 24 } else { 12 };

/// How many elements of storage a window of this width needs.
pub const fn slots(width: usize) -> usize {
    width.saturating_mul(2).saturating_add(if width > MAX_ROW { tiers::MAX_BLOCKS } else { 0 })
}

/// How many words of scratch a filter of this width can use. Up to 512 it needs none.
pub const fn scratch_len(width: usize) -> usize {
    if width > 512 { width.saturating_mul(9) } else { 0 }
}

/// The inverse of [`slots`].
#[inline(always)]
pub(super) const fn width_of(slots: usize) -> usize {
    if is_row(slots) { slots / 2 } else { (slots - tiers::MAX_BLOCKS) / 2 }
}

#[inline(always)]
pub(super) const fn is_row(slots: usize) -> bool {
    slots <= 2 * MAX_ROW
}

/// Whether some allowed width has this many slots.
pub(super) const fn is_valid(len: usize) -> bool {
    let width = width_of(len);
    width >= 1 && width <= MAX_WIDTH && slots(width) == len
}

/// All that a window has besides its slots.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct State {
    /// The ring's oldest slot.
    pub(super) oldest: u32,
    /// How many slots hold a reading that is not NaN.
    pub(super) present: u32,
}

impl State {
    pub(crate) const EMPTY: Self = Self { oldest: 0, present: 0 };

    /// Puts `new` in the ring's oldest slot, and returns the key that was there.
    #[inline(always)]
    pub(super) fn turn<K>(&mut self, ring: &mut [K], new: K) -> Option<K> {
        let old = mem::replace(ring.get_mut(self.oldest as usize)?, new);
        self.oldest = if self.oldest + 1 == ring.len() as u32 { 0 } else { self.oldest + 1 };
        Some(old)
    }

    #[inline(always)]
    fn recount<T: Element>(&mut self, width: usize, old: T::Key, new: T::Key) {
        let was_empty = if T::IS_FLOAT { old.is_zero() } else { self.present < width as u32 };
        let is_empty = T::IS_FLOAT && new.is_zero();
        self.present = self.present.wrapping_add(was_empty.into()).wrapping_sub(is_empty.into());
    }

    /// All of a push but for the sorted keys. Returns the key that left and the key that came.
    #[cfg(vector_kernels)]
    #[inline(always)]
    pub(super) fn admit<T: Element>(
        &mut self,
        ring: &mut [T::Key],
        value: T,
    ) -> Option<[T::Key; 2]> {
        let new = key_of(value);
        let old = self.turn(ring, new)?;
        self.recount::<T>(ring.len(), old, new);
        Some([old, new])
    }
}

/// A window of any width, borrowed for writing.
pub(crate) struct Writer<'a, T: Element> {
    pub(super) state: &'a mut State,
    pub(super) keys: &'a mut [T::Key],
}

impl<'a, T: Element> Writer<'a, T> {
    #[inline(always)]
    pub(crate) fn new(state: &'a mut State, storage: &'a mut [T]) -> Self {
        Self { state, keys: bytemuck::must_cast_slice_mut(storage) }
    }

    #[inline(always)]
    pub(super) fn view(&self) -> WindowView<'_, T> {
        WindowView::new(self.state, bytemuck::must_cast_slice(self.keys))
    }

    pub(crate) fn reset(&mut self) {
        *self.state = State::EMPTY;
        self.keys.fill(Zero::zero());
    }

    /// Returns the left median where that came at no cost.
    #[inline(always)]
    pub(super) fn push(&mut self, value: T) -> Option<T> {
        let median = self.push_steadily(value);
        if median.is_none() {
            self.push_any(value);
        }
        median
    }

    /// The usual push, of a number into a narrow window that is full of numbers, and then the left
    /// median. In any other case it does nothing.
    #[inline(always)]
    pub(crate) fn push_steadily(&mut self, value: T) -> Option<T> {
        if !self.view().is_steady() || value.is_nan() {
            return None;
        }
        Some(T::from_key(push_key(self.state, self.keys.as_chunks_mut().0, value.key())))
    }

    #[inline(always)]
    pub(crate) fn push_any(&mut self, value: T) {
        let (width, new) = (width_of(self.keys.len()), key_of(value));
        let Some(&old) = self.keys.get(self.state.oldest as usize) else { return };
        self.state.recount::<T>(width, old, new);
        if is_row(self.keys.len()) {
            push_key(self.state, self.keys.as_chunks_mut().0, new);
        } else if let Some((ring, rest)) = self.keys.split_at_mut_checked(width) {
            self.state.turn(ring, new);
            tiers::replace(rest, old, new);
        }
    }

    /// A push into a narrow window in the least flash, for a small core whose other work for each
    /// reading takes longer.
    #[inline(always)]
    pub(super) fn push_compactly(&mut self, value: T) {
        let new = key_of(value);
        let old = turn_and_pass(self.state, self.keys, new);
        self.state.recount::<T>(self.keys.len() / 2, old, new);
    }

    /// Checks, in one pass, that the slots and state are those of a window.
    #[cfg_attr(not(feature = "ffi"), allow(dead_code))]
    pub(crate) fn check(&self) -> Result<()> {
        let (view, zero) = (self.view(), T::Key::zero());
        let (width, present) = (view.width(), clamped(self.state.present));
        Error::Uninitialized.unless(is_valid(self.keys.len()) && present <= width)?;
        // An empty slot looks like the least integer, so only the ring's place can vouch for the count.
        let is_filling = !T::IS_FLOAT && present < width;
        Error::Uninitialized.unless(!is_filling || self.state.oldest == self.state.present)?;
        let (mut previous, mut ring_sum, mut sorted_sum) = (zero, zero, zero);
        for (place, arrived) in self.keys.iter().take(width).enumerate() {
            let key = view.key_at(place).ok_or(Error::Uninitialized)?;
            let is_reading = (T::LOWEST.key()..=T::HIGHEST.key()).contains(&key);
            let fits_place = if place < width - present { key == zero } else { is_reading };
            Error::Uninitialized.unless(previous <= key && fits_place)?;
            previous = key;
            (ring_sum, sorted_sum) =
                (ring_sum.wrapping_add(arrived), sorted_sum.wrapping_add(&key));
        }
        Error::Uninitialized.unless(ring_sum == sorted_sum && clamped(self.state.oldest) < width)
    }
}

/// What a reading's slot holds.
#[inline(always)]
pub(super) fn key_of<T: Element>(value: T) -> T::Key {
    if value.is_nan() { Zero::zero() } else { value.key() }
}

/// Turns the ring, mends the row in one pass, and returns the key that left.
#[inline(never)]
fn turn_and_pass<K: Word>(state: &mut State, keys: &mut [K], new: K) -> K {
    let (ring, row) = keys.split_at_mut(keys.len() / 2);
    let old = state.turn(ring, new).unwrap_or(new);
    replace_in_one_pass(row, old, new);
    old
}

/// [`turn_and_replace`], in one copy on a small core for all the types that have these keys.
#[inline(always)]
fn push_key<K: Word>(state: &mut State, pairs: &mut [[K; 2]], new: K) -> K {
    #[inline(never)]
    fn shared<K: Word>(state: &mut State, pairs: &mut [[K; 2]], new: K) -> K {
        turn_and_replace(state, pairs, new)
    }
    if IS_SMALL_CHIP { shared(state, pairs, new) } else { turn_and_replace(state, pairs, new) }
}

/// Turns the ring and keeps the row in order, but leaves the count. Returns the row's lower middle
/// key. The slots come as pairs to tell the compiler that the two halves are equally long.
#[inline(always)]
fn turn_and_replace<K: Word>(state: &mut State, pairs: &mut [[K; 2]], new: K) -> K {
    let (width, keys) = (pairs.len(), pairs.as_flattened_mut());
    let Some(old) = state.turn(&mut keys[..width], new) else { return K::zero() };
    row::replace(&mut keys[width..], old, new)
}
