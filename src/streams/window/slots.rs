//! A window's layout, and the push.
//!
//! The storage holds keys: a ring in order of arrival, the same keys in ascending order, and for
//! a wide window the rotations of `tiers`. A slot with no reading, or with a NaN, holds key 0. So
//! the sorted keys are always as many as the width, and every push replaces one key by another.
//! No float has key 0. The least integer does, but equal keys need not be told apart.

use num_traits::{WrappingAdd, Zero};

use super::row::{self, MAX_ROW};
use super::tiers;
use super::view::WindowView;
use crate::elements::{Element, Error, Result};

/// The greatest width of a window: 2²⁴.
pub const MAX_WIDTH: usize = 1 << 24;

/// How many elements of storage a window of this width needs.
pub const fn slots(width: usize) -> usize {
    width.saturating_mul(2).saturating_add(if width > MAX_ROW { tiers::MAX_BLOCKS } else { 0 })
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

    #[inline(always)]
    pub(crate) fn push(&mut self, value: T) {
        if !is_row(self.keys.len()) {
            return push_wide(self.state, self.keys, value);
        }
        let (ring, sorted) = self.keys.split_at_mut(self.keys.len() / 2);
        if let Some((old, new)) = turn_ring(self.state, ring, value) {
            row::replace(sorted, old, new);
        }
    }

    /// Checks, in one pass, that the slots and state are those of a window.
    #[cfg_attr(not(feature = "ffi"), allow(dead_code))]
    pub(crate) fn check(&self) -> Result<()> {
        let (view, zero) = (self.view(), T::Key::zero());
        let (width, present) = (view.width(), self.state.present as usize);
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
        Error::Uninitialized.unless(ring_sum == sorted_sum && (self.state.oldest as usize) < width)
    }
}

/// Puts a reading in the ring, and returns the key that left and the key that came.
#[inline(always)]
pub(super) fn turn_ring<T: Element>(
    state: &mut State,
    ring: &mut [T::Key],
    value: T,
) -> Option<(T::Key, T::Key)> {
    let (width, oldest) = (ring.len() as u32, state.oldest);
    let slot = ring.get_mut(oldest as usize)?;
    state.oldest = if oldest + 1 == width { 0 } else { oldest + 1 };
    let old = *slot;
    if if T::IS_FLOAT { old.is_zero() } else { state.present < width } {
        state.present = state.present.wrapping_add(1);
    }
    *slot = if value.is_nan() {
        state.present = state.present.wrapping_sub(1);
        Zero::zero()
    } else {
        value.key()
    };
    Some((old, *slot))
}

#[cold]
#[inline(never)]
fn push_wide<T: Element>(state: &mut State, keys: &mut [T::Key], value: T) {
    let width = width_of(keys.len());
    if let Some((ring, rest)) = keys.split_at_mut_checked(width)
        && let Some((sorted, rotations)) = rest.split_at_mut_checked(width)
        && let Some((old, new)) = turn_ring(state, ring, value)
    {
        tiers::replace(sorted, rotations, old, new);
    }
}
