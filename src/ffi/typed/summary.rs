//! A streaming summary in the caller's storage: making, feeding, saving and restoring it.

use core::ffi::c_void;
use core::ops::Range;
use core::ptr;

use super::Elem;
use crate::ffi::arguments::{Out, answer, array, array_mut, disjoint, extent, status};
use crate::ffi::basics::midq_status;
use crate::ffi::summary::{HEADER_BYTES, midq_focus};
use crate::ffi::tables::{self, Header, capacity_of, extent_of};
use crate::summary::{MAX_CAPACITY, Register, Slot, Summary, SummaryView, max_encoded_len};
use crate::{Element, Error, Result};

#[path = "summary/answers.rs"]
pub(super) mod answers;
#[path = "summary/bare.rs"]
mod bare;
#[path = "summary/movement.rs"]
mod movement;
#[path = "summary/rolling.rs"]
mod rolling;

/// Summarises an endless stream, with bounds that always hold. It holds no pointers, so its storage
/// can be copied or kept across deep sleep. A call that changes it must not run at the same time as
/// any other call on it, in an interrupt handler or a thread.
#[cfg_attr(true, repr(C))]
pub struct midq_T_summary(Header);

type Key = Register<Elem>;
const SLOT_BYTES: usize = size_of::<Slot<<Elem as Element>::Key>>();

// What summary.h says.
const _: () = assert!(
    size_of::<Header>() + size_of::<Summary<Elem, 0>>() == HEADER_BYTES
        && SLOT_BYTES == size_of::<Slot<Key>>()
        && SLOT_BYTES == if size_of::<Elem>() == 8 { 16 } else { 12 }
        && max_encoded_len::<Elem>(10) == 48 + 10 * (size_of::<Elem>() + 14)
);

#[inline(always)]
unsafe fn locate(handle: *const midq_T_summary) -> Result<*mut SummaryView<Elem>> {
    // SAFETY: the module's contract.
    unsafe {
        let capacity = capacity_of(handle.cast(), Elem::TYPE)?;
        let start = handle.add(1).cast_mut().cast::<()>();
        Ok(ptr::slice_from_raw_parts_mut(start, capacity) as *mut SummaryView<Elem>)
    }
}

/// The summary behind a handle.
#[inline(always)]
pub(in crate::ffi) unsafe fn summary_of<'a>(
    handle: *const midq_T_summary,
) -> Result<&'a SummaryView<Elem>> {
    // SAFETY: the module's contract.
    unsafe { Ok(&*locate(handle)?) }
}

#[inline(always)]
unsafe fn summary_mut<'a>(handle: *mut midq_T_summary) -> Result<&'a mut SummaryView<Elem>> {
    // SAFETY: the module's contract.
    unsafe { Ok(&mut *locate(handle)?) }
}

/// The addresses that a summary covers.
#[inline(always)]
pub(in crate::ffi) unsafe fn summary_extent(handle: *const midq_T_summary) -> Result<Range<usize>> {
    // SAFETY: the module's contract.
    unsafe { extent_of::<Key>(handle.cast(), Elem::TYPE) }
}

/// The summary to change and the array to read, once they are known to be apart.
#[inline(always)]
unsafe fn with_input<'a, V>(
    handle: *mut midq_T_summary,
    data: *const V,
    len: usize,
) -> Result<(&'a mut SummaryView<Elem>, &'a [V])> {
    // SAFETY: the module's contract.
    unsafe {
        disjoint(summary_extent(handle)?, &[extent(data, len)])?;
        Ok((summary_mut(handle)?, array(data, len)?))
    }
}

/// Makes an empty summary in `storage`, which is aligned to MIDQ_ALIGN and has at least
/// MIDQ_T_SUMMARY_BYTES(MIDQ_SUMMARY_MIN_CAPACITY) bytes. More bytes give narrower bounds.
#[unsafe(export_name = symbol!("summary_init"))]
pub unsafe extern "C" fn init(
    storage: *mut c_void,
    bytes: usize,
    focus: midq_focus,
    out: *mut *mut midq_T_summary,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { tables::init::<Key>(storage, bytes, focus, out.cast(), Elem::TYPE) }
}

/// Takes up a summary whose storage was copied or kept through a sleep, after checking in one pass
/// that it is consistent. No one flipped bit can make it accept false bounds. The bytes suit one
/// layout of the library, and processors of one byte order.
#[unsafe(export_name = symbol!("summary_attach"))]
pub unsafe extern "C" fn attach(
    storage: *mut c_void,
    bytes: usize,
    out: *mut *mut midq_T_summary,
) -> midq_status {
    // SAFETY: the module's contract; nothing is read before it is known to be within `bytes`.
    unsafe {
        answer(out, || {
            let handle = storage.cast::<midq_T_summary>();
            Out::new(handle)?;
            Error::Overflow.unless(bytes <= isize::MAX as usize)?;
            Error::BufferTooSmall.unless(bytes >= HEADER_BYTES)?;
            Error::Uninitialized.unless((*handle).0.capacity as usize <= MAX_CAPACITY)?;
            let covered = summary_extent(handle)?;
            Error::BufferTooSmall.unless(bytes >= covered.len())?;
            disjoint(extent(out, 1), &[covered])?;
            summary_of(handle)?.check().map(|()| handle)
        })
    }
}

/// Forgets everything but the focus.
#[unsafe(export_name = symbol!("summary_reset"))]
pub unsafe extern "C" fn reset(summary: *mut midq_T_summary) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe { summary_mut(summary).map(SummaryView::reset) })
}

/// Adds a value. A NaN is an error, and changes only the count of refused NaNs.
#[unsafe(export_name = symbol!("summary_push"))]
pub unsafe extern "C" fn push(summary: *mut midq_T_summary, value: Elem) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe { summary_mut(summary)?.push(value) })
}

/// Adds a value `count` times over, in one step. The total may reach 2^60.
#[unsafe(export_name = symbol!("summary_push_count"))]
pub unsafe extern "C" fn push_count(
    summary: *mut midq_T_summary,
    value: Elem,
    count: u64,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe { summary_mut(summary)?.push_count(value, count) })
}

/// Adds the values, with the same result as pushing each in turn. If any is NaN, none is added and
/// the NaNs are counted as refused.
#[unsafe(export_name = symbol!("summary_extend"))]
pub unsafe extern "C" fn extend(
    summary: *mut midq_T_summary,
    data: *const Elem,
    len: usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let (summary, data) = with_input(summary, data, len)?;
        summary.extend(data)
    })
}

/// Adds the values that are not NaN, and tells how many were skipped.
#[unsafe(export_name = symbol!("summary_extend_skipping_nans"))]
pub unsafe extern "C" fn extend_skipping_nans(
    summary: *mut midq_T_summary,
    data: *const Elem,
    len: usize,
    skipped: *mut usize,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(skipped, || {
            disjoint(summary_extent(summary)?, &[extent(skipped, 1)])?;
            let (summary, data) = with_input(summary, data, len)?;
            summary.extend_skipping_nans(data)
        })
    }
}

/// Adds everything that `other` has counted. It is a different summary, of any size and focus.
/// `summary` keeps its own focus, except that an empty one takes on MIDQ_FOCUS_TAILS.
#[unsafe(export_name = symbol!("summary_merge"))]
pub unsafe extern "C" fn merge(
    summary: *mut midq_T_summary,
    other: *const midq_T_summary,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        disjoint(summary_extent(summary)?, &[summary_extent(other)?])?;
        summary_mut(summary)?.merge(summary_of(other)?)
    })
}

/// Merges an encoded summary of any size, with no second summary to decode it into.
#[unsafe(export_name = symbol!("summary_merge_payload"))]
pub unsafe extern "C" fn merge_payload(
    summary: *mut midq_T_summary,
    bytes: *const u8,
    len: usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let (summary, bytes) = with_input(summary, bytes, len)?;
        summary.merge_payload(bytes)
    })
}

/// Writes the summary into at most `budget` bytes. With room, nothing is lost. With less, the
/// payload has wider bounds that still hold. It fails only if the count and the extremes do not
/// fit, and 64 bytes always do.
#[unsafe(export_name = symbol!("summary_encode"))]
pub unsafe extern "C" fn encode(
    summary: *const midq_T_summary,
    out: *mut u8,
    budget: usize,
    written: *mut usize,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(written, || {
            disjoint(extent(out, budget), &[summary_extent(summary)?, extent(written, 1)])?;
            summary_of(summary)?.encode(array_mut(out, budget)?)
        })
    }
}

/// The least budget in which midq_T_summary_encode loses nothing.
#[unsafe(export_name = symbol!("summary_encoded_len"))]
pub unsafe extern "C" fn encoded_len(
    summary: *const midq_T_summary,
    out: *mut usize,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || summary_of(summary).map(SummaryView::encoded_len)) }
}

/// Replaces an initialised summary, focus included, with an encoded one. midq_summary_inspect tells
/// how much storage that needs. After a lossless encoding, a summary of the same size goes on as
/// the original would.
#[unsafe(export_name = symbol!("summary_decode"))]
pub unsafe extern "C" fn decode(
    summary: *mut midq_T_summary,
    bytes: *const u8,
    len: usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let (summary, bytes) = with_input(summary, bytes, len)?;
        summary.decode(bytes)
    })
}
