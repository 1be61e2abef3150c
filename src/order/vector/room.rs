//! Working space on the stack, of which only the part in use is ever written.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;

/// The size of one room, which bounds the data that a network sorts.
pub(super) const ROOM_BYTES: usize = 4096;

/// Aligned for any vector.
#[repr(align(64))]
pub(super) struct Room<const BYTES: usize = ROOM_BYTES>(MaybeUninit<[u8; BYTES]>);

impl<const BYTES: usize> Room<BYTES> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self(MaybeUninit::uninit())
    }

    /// The start of space for `len` items.
    #[inline(always)]
    pub(super) fn reserve<I>(&mut self, len: usize) -> *mut I {
        const { assert!(align_of::<I>() <= align_of::<Self>()) };
        assert!(len <= BYTES / size_of::<I>());
        self.0.as_mut_ptr().cast()
    }

    #[inline(always)]
    pub(super) fn slots<I>(&mut self) -> &mut [MaybeUninit<I>] {
        let len = BYTES / size_of::<I>();
        // SAFETY: there is space for the slots, which need no writing.
        unsafe { core::slice::from_raw_parts_mut(self.reserve(len), len) }
    }

    #[inline(always)]
    pub(super) fn filled<I>(
        &mut self,
        len: usize,
        mut item_at: impl FnMut(usize) -> I,
    ) -> &mut [I] {
        let first = self.reserve::<I>(len);
        // SAFETY: there is space for the items, and each is written before the slice is made.
        unsafe {
            for index in 0..len {
                first.add(index).write(item_at(index));
            }
            core::slice::from_raw_parts_mut(first, len)
        }
    }
}
