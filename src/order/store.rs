//! Where a selection gathers values: in spare room by copying, or at their own front by exchange.
#![allow(unsafe_code)]

use core::marker::PhantomData;
#[cfg(vector_kernels)]
use core::mem::MaybeUninit;
use core::ops::Range;
use core::{ptr, slice};

use super::backend::Backend;
use super::codegen::{distinct, unrolled};
use super::quicksort::sample_place;
use crate::elements::Element;

/// Data that may be reordered is gathered by exchange if it is this many times as long as the room.
/// A sample that let so little through would cost more than exchanges do.
const EXCHANGED_FROM: usize = 8;

/// Values, and the space into which some of them are gathered.
pub(super) struct Store<'a, T> {
    values: *mut [T],
    is_writable: bool,
    /// Apart from the values. Nothing but values is ever written to it.
    room: *mut [T],
    borrows: PhantomData<&'a mut [T]>,
}

impl<'a, T: Element> Store<'a, T> {
    #[inline(always)]
    pub(super) fn beside(values: &'a [T], scratch: &'a mut [T]) -> Self {
        let values = ptr::from_ref(values).cast_mut();
        Self { values, is_writable: false, room: scratch, borrows: PhantomData }
    }

    /// The store of a source, whose room is its scratch or `spare`, whichever is longer.
    #[cfg(vector_kernels)]
    #[inline(always)]
    pub(super) fn new(source: &'a mut super::Source<T>, spare: &'a mut [MaybeUninit<T>]) -> Self {
        let room = ptr::from_mut(spare) as *mut [T];
        match source {
            super::Source::InPlace(values) => {
                Self { values: *values, is_writable: true, room, borrows: PhantomData }
            }
            super::Source::ReadOnly(values, scratch) => {
                let store = Self::beside(values, scratch);
                if store.room.len() < room.len() { Self { room, ..store } } else { store }
            }
        }
    }

    /// The same for a while. Shrinking that store leaves this one with all its values.
    #[inline(always)]
    pub(super) fn reborrow(&mut self) -> Store<'_, T> {
        Store { borrows: PhantomData, ..*self }
    }

    /// The same, with the values' bits read as words.
    #[inline(always)]
    pub(super) fn into_words(self) -> Store<'a, T::Word> {
        const { assert!(size_of::<T>() == size_of::<T::Word>()) };
        let Self { values, is_writable, room, .. } = self;
        Store { values: values as _, is_writable, room: room as _, borrows: PhantomData }
    }

    #[inline(always)]
    pub(super) fn values(&self) -> &[T] {
        // SAFETY: the store borrows them.
        unsafe { &*self.values }
    }

    /// The values, if they may be reordered.
    #[inline(always)]
    pub(super) fn into_writable(self) -> Option<&'a mut [T]> {
        // SAFETY: the store borrowed them for writing, and is given up.
        self.is_writable.then(|| unsafe { &mut *self.values })
    }

    #[inline(always)]
    pub(super) fn is_writable(&self) -> bool {
        self.is_writable
    }

    /// Without vectors, only read-only data is bracketed.
    #[inline(always)]
    pub(super) fn exchanges(&self) -> bool {
        cfg!(vector_kernels)
            && self.is_writable
            && self.values.len() / EXCHANGED_FROM >= self.room.len()
    }

    /// Where values are gathered.
    #[inline(always)]
    pub(super) fn slots(&self) -> *mut [T] {
        if self.exchanges() { self.values } else { self.room }
    }

    /// Gathers the value at `place` into a slot. An exchange disturbs no other place than those two.
    ///
    /// # Safety
    ///
    /// The place and the slot are in range.
    #[inline(always)]
    pub(super) unsafe fn take(&mut self, place: usize, slot: usize) {
        debug_assert!(place < self.values.len() && slot < self.slots().len());
        // SAFETY: the caller vouches for both, and only writable values are exchanged.
        unsafe {
            let (from, to) =
                (self.values.cast::<T>().add(place), self.slots().cast::<T>().add(slot));
            if self.exchanges() { to.swap(from) } else { to.write(*from) }
        }
    }

    /// Gathers one value from each stretch of `stride`, if it is wanted and while there are slots.
    #[inline(always)]
    pub(super) fn sample(&mut self, stride: usize, is_wanted: impl Fn(T) -> bool) -> &mut [T] {
        let (stretches, slots) = (self.values.len().checked_div(stride).unwrap_or(0), self.slots());
        // Exchanges leave their mark on the places that were sampled, so a later call takes others.
        let first = self.values().first().map_or(0, |value| value.key().into() as u32);
        let mut taken = 0;
        for place in (0..stretches).map(|index| sample_place(index, stride, first)) {
            // SAFETY: each place is within its stretch, and the slot has been checked.
            unsafe {
                if taken < slots.len() && is_wanted(*self.values().get_unchecked(place)) {
                    self.take(place, taken);
                    taken += 1;
                }
            }
        }
        // SAFETY: that many slots have been written.
        unsafe { slice::from_raw_parts_mut(slots.cast(), taken) }
    }

    /// Finds the ranks of the values from `low` through `high`, in one pass. If they include the
    /// `wanted` rank and fit, the store shrinks to them and any NaNs, and says so.
    #[inline(always)]
    pub(super) fn gather(
        &mut self,
        backend: Backend,
        bracket: [T; 2],
        wanted: usize,
    ) -> (Range<usize>, bool) {
        let capacity = self.slots().len();
        let ranks = match backend {
            #[cfg(vector_kernels)]
            Backend::Vector(unit) if self.values.len() >= super::vector::MAX_LANES => {
                super::vector::gather(unit, self, bracket, capacity)
            }
            _ => self.gather_in_turn(bracket, capacity),
        };
        let shrinks = ranks.len() <= capacity && ranks.contains(&wanted);
        if shrinks {
            let used = if self.exchanges() { 0 } else { ranks.len() };
            let rest = self.room.cast::<T>().wrapping_add(used);
            self.values = ptr::slice_from_raw_parts_mut(self.slots().cast(), ranks.len());
            self.room = ptr::slice_from_raw_parts_mut(rest, self.room.len() - used);
            self.is_writable = true;
        }
        (ranks, shrinks)
    }

    /// Gathers by copying, since only long data and vectors call for exchanges.
    #[inline(never)]
    fn gather_in_turn(&mut self, [low, high]: [T; 2], capacity: usize) -> Range<usize> {
        assert!(!self.exchanges());
        debug_assert!(capacity <= self.room.len());
        let (mut below, mut inside, slots) = (0, 0, self.room.cast::<T>());
        unrolled(self.values(), |&value| {
            if value < low {
                below += 1;
                distinct::<0>();
            } else if value > high {
            } else {
                if inside < capacity {
                    // SAFETY: the capacity is within the room.
                    unsafe { slots.add(inside).write(value) };
                }
                inside += 1;
            }
            true
        });
        below..below + inside
    }
}
