//! A rolling summary in the caller's storage.

use core::ffi::c_void;

use super::{Elem, Key, midq_T_summary, summary_of};
use crate::Element;
use crate::ffi::arguments::{answer, extent};
use crate::ffi::basics::midq_status;
use crate::ffi::rolling::{self, Header};
use crate::ffi::summary::midq_focus;
use crate::summary::min_period_bytes;

/// Summarises the last few periods of a stream, such as 24 hours. It holds no pointers, so its storage
/// can be copied or kept across deep sleep.
#[cfg_attr(true, repr(C))]
pub struct midq_T_rolling(Header);

/// Makes a rolling summary of this many `periods` in `storage`, which is aligned to MIDQ_ALIGN. About
/// half of the bytes go to the periods, and each needs at least 16 + 2 * sizeof(element). More bytes give
/// narrower bounds.
#[unsafe(export_name = symbol!("rolling_init"))]
pub unsafe extern "C" fn init(
    storage: *mut c_void,
    bytes: usize,
    periods: u32,
    focus: midq_focus,
    out: *mut *mut midq_T_rolling,
) -> midq_status {
    let element = (Elem::TYPE, min_period_bytes::<Elem>() as u32);
    // SAFETY: the module's contract.
    unsafe { rolling::init::<Key>(storage, bytes, periods, focus, out.cast(), element) }
}

/// Takes up a rolling summary whose storage was copied or kept through a sleep, with the checks of
/// midq_T_summary_attach.
#[unsafe(export_name = symbol!("rolling_attach"))]
pub unsafe extern "C" fn attach(
    storage: *mut c_void,
    bytes: usize,
    out: *mut *mut midq_T_rolling,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            for summary in
                rolling::attach::<Key>(storage.cast(), bytes, extent(out, 1), Elem::TYPE)?
            {
                summary_of(summary.cast())?.check()?;
            }
            Ok(storage.cast())
        })
    }
}

/// The period in progress: a summary to push, extend or merge into. It lasts as long as the storage.
#[unsafe(export_name = symbol!("rolling_current"))]
pub unsafe extern "C" fn current(
    rolling: *mut midq_T_rolling,
    out: *mut *mut midq_T_summary,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { rolling::summary(rolling.cast(), out.cast(), Elem::TYPE, false) }
}

/// The periods that have ended and not yet left: a summary to ask, merge or encode. It lasts as long as
/// the storage.
#[unsafe(export_name = symbol!("rolling_total"))]
pub unsafe extern "C" fn total(
    rolling: *const midq_T_rolling,
    out: *mut *const midq_T_summary,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { rolling::summary(rolling.cast(), out.cast(), Elem::TYPE, true) }
}

/// Ends the period in progress, which may be empty: it joins the total, and the oldest leaves.
#[unsafe(export_name = symbol!("rolling_end_period"))]
pub unsafe extern "C" fn end_period(rolling: *mut midq_T_rolling) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { rolling::end_period::<Key>(rolling.cast(), Elem::TYPE) }
}
