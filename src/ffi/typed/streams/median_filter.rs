//! A running median in the caller's storage.

use core::ffi::c_void;

use super::Elem;
use super::window::check_storage;
use crate::ffi::arguments::{Out, answer, disjoint, extent, object, status, tag};
use crate::ffi::basics::midq_status;
use crate::window::{Header, Heaps, MAX_MEDIAN_FILTER_WIDTH, SPARE_KEYS};
use crate::{Element, Error, Result};

/// The median of the latest readings, and no other answer. For readings that come one at a time, it
/// is usually faster than a window and takes less flash, but half as much storage again. It holds no
/// pointers, so its storage can be copied.
#[cfg_attr(true, repr(C))]
pub struct midq_T_median_filter {
    heaps: Header,
    /// Makes a handle as aligned as the keys after it must be.
    align: [Elem; 0],
}

const MEDIAN_FILTER: u32 = tag::<Elem>(b'm');

/// The bytes that a filter takes, if its width is allowed.
fn bytes_for(width: usize) -> Option<usize> {
    let bytes = || size_of::<midq_T_median_filter>() + (3 * width + SPARE_KEYS) * size_of::<Elem>();
    (1..=MAX_MEDIAN_FILTER_WIDTH).contains(&width).then(bytes)
}

#[inline(always)]
unsafe fn header_of(filter: *mut midq_T_median_filter) -> Result<*mut Header> {
    // SAFETY: the module's contract.
    unsafe {
        Error::Uninitialized.unless(object(filter)?.heaps.tag == MEDIAN_FILTER)?;
        Ok(&raw mut (*filter).heaps)
    }
}

/// Makes an empty filter in `storage`, of MIDQ_T_MEDIAN_FILTER_BYTES(width). The width is from 1 to
/// MIDQ_MEDIAN_FILTER_MAX_WIDTH, or to 1000 where a size_t has 16 bits.
#[unsafe(export_name = symbol!("median_filter_init"))]
pub unsafe extern "C" fn init(
    storage: *mut c_void,
    bytes: usize,
    width: usize,
    out: *mut *mut midq_T_median_filter,
) -> midq_status {
    const { assert!(size_of::<midq_T_median_filter>() == 24) };
    // SAFETY: the module's contract, and the header and keys fit.
    unsafe {
        answer(out, || {
            check_storage::<midq_T_median_filter>(storage, bytes)?;
            let needed = bytes_for(width).ok_or(Error::InvalidParameter)?;
            Error::BufferTooSmall.unless(bytes >= needed)?;
            disjoint(extent(out, 1), &[extent(storage.cast::<u8>(), bytes)])?;
            storage.cast::<u8>().write_bytes(0, needed);
            let filter = storage.cast::<midq_T_median_filter>();
            Heaps::<<Elem as Element>::Word>::start(&raw mut (*filter).heaps, MEDIAN_FILTER, width);
            Ok(filter)
        })
    }
}

/// Takes up a filter whose storage was copied or kept through a sleep, after checking in one pass
/// that it is consistent. A push trusts the storage, so call this first. The bytes suit processors of
/// one byte order.
#[unsafe(export_name = symbol!("median_filter_attach"))]
pub unsafe extern "C" fn attach(
    storage: *mut c_void,
    bytes: usize,
    out: *mut *mut midq_T_median_filter,
) -> midq_status {
    // SAFETY: the module's contract; nothing is read before it is known to be within `bytes`.
    unsafe {
        answer(out, || {
            check_storage::<midq_T_median_filter>(storage, bytes)?;
            Error::BufferTooSmall.unless(bytes >= size_of::<midq_T_median_filter>())?;
            let filter = storage.cast::<midq_T_median_filter>();
            let header = header_of(filter)?;
            let needed = bytes_for((*header).width::<Elem>()).ok_or(Error::Uninitialized)?;
            Error::BufferTooSmall.unless(bytes >= needed)?;
            disjoint(extent(out, 1), &[extent(storage.cast::<u8>(), needed)])?;
            let are_sound = Heaps::<<Elem as Element>::Word>::are_sound(header);
            Error::Uninitialized.unless(are_sound).map(|()| filter)
        })
    }
}

/// Adds a reading, which displaces the one that came `width` readings before it, and gives the middle
/// reading or the lower of the middle two. A NaN is an error. It has no floating-point code. `out`
/// must lie outside the filter: that is not checked.
#[unsafe(export_name = symbol!("median_filter_push"))]
pub unsafe extern "C" fn push(
    filter: *mut midq_T_median_filter,
    value: Elem,
    out: *mut Elem,
) -> midq_status {
    // SAFETY: the module's contract; the tag shows that `init` or `attach` vouched for the heaps.
    unsafe {
        if let Ok(out) = Out::new(out)
            && let Ok(header) = header_of(filter)
            && !value.is_nan()
        {
            return status(|| out.write(Heaps::at(header).push(value)));
        }
        refusal(filter, out)
    }
}

/// Why a push failed. Telling errors apart on the way would slow every push on a small core.
#[cold]
#[inline(never)]
unsafe fn refusal(filter: *mut midq_T_median_filter, out: *mut Elem) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || header_of(filter).and(Err(Error::Nan))) }
}
