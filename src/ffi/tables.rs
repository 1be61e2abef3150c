//! A summary in the caller's storage, whose element type is an argument. So the types that share a size of key,
//! `K`, share this code too.

use core::ffi::c_void;
use core::ops::Range;
use core::{ptr, slice};

use super::arguments::{Out, answer, array, array_mut, disjoint, extent, object, tag_of};
use super::basics::midq_status;
use super::summary::{HEADER_BYTES, focus_of, midq_focus};
use crate::elements::wide::scale;
use crate::summary::{Key, MAX_CAPACITY, MIN_CAPACITY, Slot, State, Table, TableMut, write_frame};
use crate::{ElementType, Error, Result};

/// What comes before the state and the slots, which make a `SummaryView`.
#[repr(C, align(8))]
pub(super) struct Header {
    /// The tag plus the capacity, so that damage to either shows.
    seal: u32,
    pub capacity: u32,
}

const _: () = assert!(size_of::<Header>() + size_of::<State>() == HEADER_BYTES);

/// Another layout needs another tag, so that `attach` refuses storage left by another release.
const SUMMARY: u8 = b'Q';

/// Fails unless this is a summary of that type.
#[inline(always)]
pub(super) unsafe fn capacity_of(handle: *const Header, element: ElementType) -> Result<usize> {
    // SAFETY: the module's contract.
    let &Header { seal, capacity } = unsafe { object(handle)? };
    Error::Uninitialized.unless(seal.wrapping_sub(capacity) == tag_of(SUMMARY, element))?;
    Ok(capacity as usize)
}

/// The addresses that a summary covers.
#[cfg_attr(midq_small_chip, inline(never))]
pub(super) unsafe fn extent_of<K: Key>(
    handle: *const Header,
    element: ElementType,
) -> Result<Range<usize>> {
    // SAFETY: the module's contract.
    let capacity = unsafe { capacity_of(handle, element)? };
    Ok(handle.addr()..handle.addr() + HEADER_BYTES + capacity * size_of::<Slot<K>>())
}

/// The state and the slots. The handle has passed [`capacity_of`].
#[inline(always)]
unsafe fn parts<K: Key>(handle: *const Header, element: ElementType) -> (*mut State, *mut [u32]) {
    // SAFETY: `init` put them after the header.
    unsafe {
        debug_assert!(capacity_of(handle, element).is_ok());
        let words = (*handle).capacity as usize * (size_of::<Slot<K>>() / size_of::<u32>());
        let state = handle.add(1).cast_mut().cast::<State>();
        (state, ptr::slice_from_raw_parts_mut(state.add(1).cast(), words))
    }
}

/// The handle has passed [`capacity_of`].
#[inline(always)]
pub(super) unsafe fn table_mut<'a, K: Key>(
    handle: *mut Header,
    element: ElementType,
) -> TableMut<'a, K> {
    // SAFETY: the module's contract.
    unsafe {
        let (state, words) = parts::<K>(handle, element);
        TableMut::new(&mut *state, &mut *words, element)
    }
}

#[inline(never)]
pub(super) unsafe fn init<K: Key>(
    storage: *mut c_void,
    bytes: usize,
    focus: midq_focus,
    out: *mut *mut Header,
    element: ElementType,
) -> midq_status {
    // SAFETY: the module's contract, and the header and slots fit. All of them are written before
    // any reference to them is made.
    unsafe {
        answer(out, || {
            let (handle, slot_bytes) = (storage.cast::<Header>(), size_of::<Slot<K>>());
            let (header, state) = (Out::new(handle)?, State::new(focus_of(focus)?));
            Error::Overflow.unless(bytes <= isize::MAX as usize)?;
            let room =
                bytes.saturating_sub(HEADER_BYTES).min(MAX_CAPACITY.saturating_mul(slot_bytes));
            Error::BufferTooSmall.unless(room >= MIN_CAPACITY * slot_bytes)?;

            let used = handle.addr()..handle.addr() + room + HEADER_BYTES;
            Error::Overlap.unless(!used.contains(&out.addr()))?;
            let mut capacity = room as u64;
            scale(&mut capacity, 1, slot_bytes as u64);
            let capacity = capacity as u32;
            storage.cast::<u8>().write_bytes(0, used.len());
            header.write(Header { seal: tag_of(SUMMARY, element) + capacity, capacity })?;
            parts::<K>(handle, element).0.write(state);
            Ok(handle)
        })
    }
}

#[inline(never)]
pub(super) unsafe fn encode_frame<K: Key>(
    summaries: *const *const Header,
    channels: usize,
    out: *mut u8,
    budget: usize,
    written: *mut usize,
    element: ElementType,
) -> midq_status {
    // SAFETY: the module's contract; each handle is checked before any is read.
    unsafe {
        answer(written, || {
            let output = extent(out, budget);
            disjoint(output.clone(), &[extent(summaries, channels), extent(written, 1)])?;
            let handles = array(summaries, channels)?;
            for &handle in handles {
                disjoint(extent_of::<K>(handle, element)?, slice::from_ref(&output))?;
            }
            write_frame(array_mut(out, budget)?, |frame| {
                for &handle in handles {
                    let (state, words) = parts::<K>(handle, element);
                    frame.take(&Table::<K>::new(&*state, &*words, element));
                }
            })
        })
    }
}
