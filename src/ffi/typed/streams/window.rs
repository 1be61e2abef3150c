//! A sliding window in the caller's storage: making and feeding it.

use core::ffi::c_void;
use core::ops::Range;
use core::slice;

use super::Elem;
use crate::elements::target::clamped;
use crate::ffi::arguments::{Out, answer, disjoint, extent, object, status, tag};
use crate::ffi::basics::{MIDQ_OK, midq_status};
use crate::window::{State, WindowView, Writer, checked_slots};
use crate::{Error, Result};

#[path = "window/answers.rs"]
mod answers;
#[path = "window/filter.rs"]
mod filter;
#[path = "window/hampel.rs"]
mod hampel;

/// The latest readings of a stream. It holds no pointers, so its storage can be copied.
#[cfg_attr(true, repr(C))]
pub struct midq_T_window {
    tag: u32,
    slots: u32,
    state: State,
    /// Makes a handle as aligned as the slots after it must be.
    align: [Elem; 0],
}

const WINDOW: u32 = tag::<Elem>(b'n');

/// How many slots follow the header.
#[inline(always)]
unsafe fn slots_of(window: *const midq_T_window) -> Result<usize> {
    // SAFETY: the module's contract.
    let header = unsafe { object(window)? };
    Error::Uninitialized.unless(header.tag == WINDOW).map(|()| clamped(header.slots))
}

#[inline(always)]
pub(in crate::ffi) unsafe fn readings<'a>(
    window: *const midq_T_window,
) -> Result<WindowView<'a, Elem>> {
    // SAFETY: the module's contract; `init` put the slots after the header.
    unsafe {
        let len = slots_of(window)?;
        Ok(WindowView::new(&(*window).state, slice::from_raw_parts(window.add(1).cast(), len)))
    }
}

#[inline(always)]
unsafe fn writer<'a>(window: *mut midq_T_window) -> Result<Writer<'a, Elem>> {
    // SAFETY: as for `readings`.
    unsafe {
        let len = slots_of(window)?;
        Ok(Writer::new(&mut (*window).state, slice::from_raw_parts_mut(window.add(1).cast(), len)))
    }
}

fn window_bytes(slots: usize) -> usize {
    slots.saturating_mul(size_of::<Elem>()).saturating_add(size_of::<midq_T_window>())
}

unsafe fn window_extent(window: *const midq_T_window) -> Result<Range<usize>> {
    // SAFETY: the module's contract.
    Ok(extent(window.cast::<u8>(), window_bytes(unsafe { slots_of(window)? })))
}

/// Fails unless the storage could exist and is aligned.
pub(super) fn check_storage<Header>(storage: *mut c_void, bytes: usize) -> Result<Out<Header>> {
    Error::Overflow.unless(bytes <= isize::MAX as usize)?;
    Out::new(storage.cast())
}

/// Makes an empty window in `storage`, of MIDQ_T_WINDOW_BYTES(width). The width is from 1 to 2^24.
#[unsafe(export_name = symbol!("window_init"))]
pub unsafe extern "C" fn init(
    storage: *mut c_void,
    bytes: usize,
    width: usize,
    out: *mut *mut midq_T_window,
) -> midq_status {
    const { assert!(size_of::<midq_T_window>() == 16) };
    // SAFETY: the module's contract, and the header and slots fit. Zero bytes are empty slots.
    unsafe {
        answer(out, || {
            let (header, slots) = (check_storage(storage, bytes)?, checked_slots(width)?);
            Error::BufferTooSmall.unless(bytes >= window_bytes(slots))?;
            disjoint(extent(out, 1), &[extent(storage.cast::<u8>(), bytes)])?;
            header.write(midq_T_window {
                tag: WINDOW,
                slots: slots as u32,
                state: State::EMPTY,
                align: [],
            })?;
            let window = storage.cast::<midq_T_window>();
            window.add(1).cast::<Elem>().write_bytes(0, slots);
            Ok(window)
        })
    }
}

/// Takes up a window whose storage was copied or kept through a sleep, after checking in one pass
/// that it is consistent. The bytes suit processors of one byte order.
#[unsafe(export_name = symbol!("window_attach"))]
pub unsafe extern "C" fn attach(
    storage: *mut c_void,
    bytes: usize,
    out: *mut *mut midq_T_window,
) -> midq_status {
    // SAFETY: the module's contract; nothing is read before it is known to be within `bytes`.
    unsafe {
        answer(out, || {
            check_storage::<midq_T_window>(storage, bytes)?;
            let window = storage.cast::<midq_T_window>();
            Error::BufferTooSmall.unless(bytes >= window_bytes(0))?;
            Error::BufferTooSmall.unless(bytes >= window_bytes(slots_of(window)?))?;
            disjoint(extent(out, 1), &[window_extent(window)?])?;
            writer(window)?.check().map(|()| window)
        })
    }
}

/// Adds a reading, which displaces the one that came `width` readings before it. A NaN is not an
/// error here: it takes a slot, lowers midq_T_window_count, and is no part of any answer.
#[unsafe(export_name = symbol!("window_push"))]
pub unsafe extern "C" fn push(window: *mut midq_T_window, value: Elem) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        if writer(window).is_ok_and(|mut writer| writer.push_steadily(value).is_some()) {
            return MIDQ_OK;
        }
        any_push(window, value)
    }
}

// Each `any_` function is out of line so that the usual case stays short. On a small core, telling
// errors apart and keeping registers for rare cases would cost more than that case itself.
#[cold]
#[inline(never)]
unsafe fn any_push(window: *mut midq_T_window, value: Elem) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe { writer(window) }.map(|mut writer| writer.push_any(value)))
}

/// midq_T_window_push and then midq_T_window_left_median, in fewer instructions. The reading is
/// taken even if that leaves only NaNs, which gives MIDQ_ERROR_EMPTY. `out` must lie outside
/// the window: that is not checked.
#[unsafe(export_name = symbol!("window_push_left_median"))]
pub unsafe extern "C" fn push_left_median(
    window: *mut midq_T_window,
    value: Elem,
    out: *mut Elem,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        if let Ok(mut writer) = writer(window)
            && let Ok(out) = Out::new(out)
            && let Some(median) = writer.push_steadily(value)
        {
            return status(|| out.write(median));
        }
        any_push_left_median(window, value, out)
    }
}

#[cold]
#[inline(never)]
unsafe fn any_push_left_median(
    window: *mut midq_T_window,
    value: Elem,
    out: *mut Elem,
) -> midq_status {
    // SAFETY: the module's contract. Where the push would fail, the query fails in the same way.
    unsafe {
        if Out::new(out).is_ok() {
            any_push(window, value);
        }
        answers::any_left_median(window, out)
    }
}

/// Forgets every reading.
#[unsafe(export_name = symbol!("window_reset"))]
pub unsafe extern "C" fn reset(window: *mut midq_T_window) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe { writer(window) }.map(|mut writer| writer.reset()))
}
