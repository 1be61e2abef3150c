//! A rolling summary in the caller's storage: a header, two summaries, and the periods' bytes.

use core::ffi::c_void;
use core::ops::Range;
use core::slice;

use super::{Elem, SLOT_BYTES, midq_T_summary, summary_extent, summary_mut, summary_of};
use crate::elements::wide::scale;
use crate::ffi::arguments::{Out, answer, disjoint, extent, object, status, tag};
use crate::ffi::basics::midq_status;
use crate::ffi::summary::{HEADER_BYTES, MIDQ_ROLLING_MAX_PERIODS, focus_of, midq_focus};
use crate::summary::{self, MAX_CAPACITY, MIN_CAPACITY, min_period_bytes};
use crate::{Error, Result};

/// Summarises the last few periods of a stream, such as 24 hours. It holds no pointers, so its storage
/// can be copied or kept across deep sleep.
#[cfg_attr(true, repr(C))]
pub struct midq_T_rolling {
    /// The tag plus the three sizes, so that damage to any shows.
    seal: u32,
    summary_bytes: u32,
    period_bytes: u32,
    periods: u32,
    /// The sum of the periods' bytes.
    checksum: u64,
}

const ROLLING: u32 = tag::<Elem>(b'R');
const OWN_BYTES: usize = size_of::<midq_T_rolling>();
// What summary.h says.
const _: () = assert!(OWN_BYTES == 24);

/// Where the parts of a rolling summary are.
struct Parts {
    current: *mut midq_T_summary,
    total: *mut midq_T_summary,
    periods: *mut u8,
    period_bytes: usize,
    len: usize,
    extent: Range<usize>,
}

impl midq_T_rolling {
    fn sizes(&self) -> u32 {
        self.summary_bytes.wrapping_add(self.period_bytes).wrapping_add(self.periods)
    }
}

#[inline(never)]
unsafe fn locate(handle: *const midq_T_rolling) -> Result<Parts> {
    // SAFETY: the module's contract.
    let header = unsafe { object(handle)? };
    Error::Uninitialized.unless(header.seal.wrapping_sub(header.sizes()) == ROLLING)?;
    let (summary_bytes, period_bytes) =
        (header.summary_bytes as usize, header.period_bytes as usize);
    let current = handle.wrapping_add(1).cast_mut().cast::<midq_T_summary>();
    let total = current.wrapping_byte_add(summary_bytes);
    let (periods, len) = (
        total.wrapping_byte_add(summary_bytes).cast::<u8>(),
        period_bytes.wrapping_mul(header.periods as usize),
    );
    Ok(Parts {
        current,
        total,
        periods,
        period_bytes,
        len,
        extent: handle.addr()..periods.addr().wrapping_add(len),
    })
}

impl Parts {
    /// Fails if either summary has been made anew in more storage than it had.
    #[inline(always)]
    unsafe fn check_summaries(&self) -> Result<()> {
        // SAFETY: the module's contract.
        let (current, total) =
            unsafe { (summary_extent(self.current)?, summary_extent(self.total)?) };
        Error::Uninitialized.unless(current.end <= total.start && total.end <= self.periods.addr())
    }
}

fn checksum_of(periods: &[u8]) -> u64 {
    periods.iter().fold(0u32, |sum, &byte| sum.wrapping_add(byte.into())).into()
}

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
    // SAFETY: the module's contract, and all the parts fit in `bytes`.
    unsafe {
        answer(out, || {
            let handle = storage.cast::<midq_T_rolling>();
            let (header, _) = (Out::new(handle)?, focus_of(focus)?);
            Error::Overflow.unless(bytes <= isize::MAX as usize)?;
            Error::InvalidParameter.unless((1..=MIDQ_ROLLING_MAX_PERIODS).contains(&periods))?;
            let [least, most] = [MIN_CAPACITY, MAX_CAPACITY]
                .map(|slots| HEADER_BYTES as u32 + (slots as u32) * SLOT_BYTES as u32);
            let room = u32::try_from(bytes.saturating_sub(OWN_BYTES)).unwrap_or(u32::MAX);
            let summary_bytes = (room / 4 / 8 * 8).min(most).max(least);
            let mut period_bytes = room.saturating_sub(2 * summary_bytes).into();
            scale(&mut period_bytes, 1, periods.into());
            // No summary needs twice its storage for a payload.
            let period_bytes = (period_bytes as u32).min(2 * summary_bytes);
            Error::BufferTooSmall.unless(period_bytes >= min_period_bytes::<Elem>() as u32)?;
            let used = OWN_BYTES + (2 * summary_bytes + periods * period_bytes) as usize;
            disjoint(extent(out, 1), &[extent(storage.cast::<u8>(), used)])?;

            storage.cast::<u8>().write_bytes(0, used);
            let mut rolling =
                midq_T_rolling { seal: 0, summary_bytes, period_bytes, periods, checksum: 0 };
            rolling.seal = ROLLING.wrapping_add(rolling.sizes());
            header.write(rolling)?;
            let Parts { current, total, .. } = locate(handle)?;
            for mut summary in [current, total] {
                super::init(summary.cast(), summary_bytes as usize, focus, &mut summary);
            }
            Ok(handle)
        })
    }
}

/// Takes up a rolling summary whose storage was copied or kept through a sleep, with the checks of
/// midq_T_summary_attach.
#[unsafe(export_name = symbol!("rolling_attach"))]
pub unsafe extern "C" fn attach(
    storage: *mut c_void,
    bytes: usize,
    out: *mut *mut midq_T_rolling,
) -> midq_status {
    // SAFETY: the module's contract; nothing is read before it is known to be within `bytes`.
    unsafe {
        answer(out, || {
            let handle = storage.cast::<midq_T_rolling>();
            Out::new(handle)?;
            Error::Overflow.unless(bytes <= isize::MAX as usize)?;
            Error::BufferTooSmall.unless(bytes >= OWN_BYTES)?;
            let (parts, header) = (locate(handle)?, &*handle);
            let (summary_bytes, period_bytes) =
                (u64::from(header.summary_bytes), u64::from(header.period_bytes));
            let needed =
                (u64::from(header.periods) * period_bytes).saturating_add(2 * summary_bytes);
            Error::BufferTooSmall.unless(needed <= (bytes - OWN_BYTES) as u64)?;
            let is_laid_out = summary_bytes >= HEADER_BYTES as u64
                && summary_bytes.is_multiple_of(8)
                && parts.len > 0;
            Error::Uninitialized.unless(is_laid_out)?;
            disjoint(extent(out, 1), slice::from_ref(&parts.extent))?;
            for summary in [parts.current, parts.total] {
                Error::Uninitialized.unless((*summary).capacity <= MAX_CAPACITY as u32)?;
            }
            parts.check_summaries()?;
            summary_of(parts.current)?.check().and(summary_of(parts.total)?.check())?;
            let checksum = checksum_of(slice::from_raw_parts(parts.periods, parts.len));
            Error::Uninitialized.unless(checksum == header.checksum).map(|()| handle)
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
    unsafe {
        answer(out, || {
            let parts = locate(rolling)?;
            disjoint(extent(out, 1), &[parts.extent]).map(|()| parts.current)
        })
    }
}

/// The periods that have ended and not yet left: a summary to ask, merge or encode. It lasts as long as
/// the storage.
#[unsafe(export_name = symbol!("rolling_total"))]
pub unsafe extern "C" fn total(
    rolling: *const midq_T_rolling,
    out: *mut *const midq_T_summary,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || locate(rolling).map(|parts| parts.total.cast_const())) }
}

/// Ends the period in progress, which may be empty: it joins the total, and the oldest leaves.
#[unsafe(export_name = symbol!("rolling_end_period"))]
pub unsafe extern "C" fn end_period(rolling: *mut midq_T_rolling) -> midq_status {
    // SAFETY: the module's contract; the three parts are apart.
    status(|| unsafe {
        let parts = locate(rolling)?;
        parts.check_summaries()?;
        let periods = slice::from_raw_parts_mut(parts.periods, parts.len);
        summary::end_period(
            summary_mut(parts.current)?,
            summary_mut(parts.total)?,
            periods,
            parts.period_bytes,
        )?;
        (*rolling).checksum = checksum_of(periods);
        Ok(())
    })
}
