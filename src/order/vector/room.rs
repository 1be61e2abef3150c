//! Working space on the stack, of which only the part in use is ever written.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::slice;

/// Aligned for any vector.
#[repr(align(64))]
pub(super) struct Room<const BYTES: usize>(MaybeUninit<[u8; BYTES]>);

impl<const BYTES: usize> Room<BYTES> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self(MaybeUninit::uninit())
    }

    #[inline(always)]
    pub(super) fn slots<I>(&mut self) -> &mut [MaybeUninit<I>] {
        const { assert!(align_of::<I>() <= align_of::<Self>()) };
        // SAFETY: there is space for the slots, which need no writing.
        unsafe { slice::from_raw_parts_mut(self.0.as_mut_ptr().cast(), BYTES / size_of::<I>()) }
    }

    #[inline(always)]
    pub(super) fn filled<I>(&mut self, len: usize, item_at: impl Fn(usize) -> I) -> &mut [I] {
        filled(&mut self.slots()[..len], item_at)
    }
}

#[inline(always)]
pub(super) fn filled<I>(slots: &mut [MaybeUninit<I>], item_at: impl Fn(usize) -> I) -> &mut [I] {
    for (index, slot) in slots.iter_mut().enumerate() {
        slot.write(item_at(index));
    }
    // SAFETY: each has just been written.
    unsafe { assume_written(slots) }
}

/// # Safety
///
/// Every slot has been written.
#[inline(always)]
pub(super) unsafe fn assume_written<I>(slots: &mut [MaybeUninit<I>]) -> &mut [I] {
    // SAFETY: the caller vouches for the slots, which have the layout of `I`.
    unsafe { slice::from_raw_parts_mut(slots.as_mut_ptr().cast(), slots.len()) }
}
