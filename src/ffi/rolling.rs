//! A rolling summary in the caller's storage: a header, two summaries, and the periods' bytes. As in
//! `tables`, the element type is an argument.

use core::ffi::c_void;
use core::ops::Range;
use core::slice;

use super::arguments::{Out, answer, disjoint, object, status, tag_of};
use super::basics::midq_status;
use super::summary::{HEADER_BYTES, MIDQ_ROLLING_MAX_PERIODS, focus_of, midq_focus};
use super::tables::{self, extent_of, table_mut};
use crate::elements::wide::scale;
use crate::summary::{self, Key, MAX_CAPACITY, MIN_CAPACITY, Slot};
use crate::{ElementType, Error, Result};

#[repr(C, align(8))]
pub(super) struct Header {
    /// The tag plus the three sizes, so that damage to any shows.
    seal: u32,
    summary_bytes: u32,
    period_bytes: u32,
    periods: u32,
    /// The sum of the periods' bytes.
    checksum: u64,
}

const ROLLING: u8 = b'R';
const OWN_BYTES: usize = size_of::<Header>();
// What summary.h says.
const _: () = assert!(OWN_BYTES == 24);

impl Header {
    fn sizes(&self) -> u32 {
        self.summary_bytes.wrapping_add(self.period_bytes).wrapping_add(self.periods)
    }
}

/// Where the parts of a rolling summary are.
struct Parts {
    /// The period in progress, and the total.
    summaries: [*mut tables::Header; 2],
    periods: *mut [u8],
    extent: Range<usize>,
}

#[inline(never)]
unsafe fn locate(handle: *const Header, element: ElementType) -> Result<Parts> {
    // SAFETY: the module's contract.
    let header = unsafe { object(handle)? };
    Error::Uninitialized
        .unless(header.seal.wrapping_sub(header.sizes()) == tag_of(ROLLING, element))?;
    let current = handle.wrapping_add(1).cast_mut().cast::<tables::Header>();
    let total = current.wrapping_byte_add(header.summary_bytes as usize);
    let start = total.wrapping_byte_add(header.summary_bytes as usize).cast::<u8>();
    let len = (header.period_bytes as usize).wrapping_mul(header.periods as usize);
    Ok(Parts {
        summaries: [current, total],
        periods: core::ptr::slice_from_raw_parts_mut(start, len),
        extent: handle.addr()..start.addr().wrapping_add(len),
    })
}

impl Parts {
    /// Fails if either summary has been made anew in more storage than it had.
    #[inline(always)]
    unsafe fn check_summaries<K: Key>(&self, element: ElementType) -> Result<()> {
        let [current, total] = self.summaries;
        // SAFETY: the module's contract.
        let (current, total) =
            unsafe { (extent_of::<K>(current, element)?, extent_of::<K>(total, element)?) };
        Error::Uninitialized.unless(current.end <= total.start && total.end <= self.periods.addr())
    }
}

fn checksum_of(periods: &[u8]) -> u64 {
    periods.iter().fold(0u32, |sum, &byte| sum.wrapping_add(byte.into())).into()
}

#[inline(never)]
pub(super) unsafe fn init<K: Key>(
    storage: *mut c_void,
    bytes: usize,
    periods: u32,
    focus: midq_focus,
    out: *mut *mut Header,
    (element, least_period_bytes): (ElementType, u32),
) -> midq_status {
    // SAFETY: the module's contract, and all the parts fit in `bytes`.
    unsafe {
        answer(out, || {
            let handle = storage.cast::<Header>();
            let (header, _) = (Out::new(handle)?, focus_of(focus)?);
            Error::Overflow.unless(bytes <= isize::MAX as usize)?;
            Error::InvalidParameter.unless((1..=MIDQ_ROLLING_MAX_PERIODS).contains(&periods))?;
            let [least, most] = [MIN_CAPACITY, MAX_CAPACITY]
                .map(|slots| HEADER_BYTES as u32 + (slots as u32) * size_of::<Slot<K>>() as u32);
            let room = u32::try_from(bytes.saturating_sub(OWN_BYTES)).unwrap_or(u32::MAX);
            let summary_bytes = (room / 4 / 8 * 8).min(most).max(least);
            let mut period_bytes = room.saturating_sub(2 * summary_bytes).into();
            scale(&mut period_bytes, 1, periods.into());
            // No summary needs twice its storage for a payload.
            let period_bytes = (period_bytes as u32).min(2 * summary_bytes);
            Error::BufferTooSmall.unless(period_bytes >= least_period_bytes)?;
            let used = OWN_BYTES + (2 * summary_bytes + periods * period_bytes) as usize;
            Error::Overlap.unless(!(handle.addr()..handle.addr() + used).contains(&out.addr()))?;

            storage.cast::<u8>().write_bytes(0, used);
            let mut rolling = Header { seal: 0, summary_bytes, period_bytes, periods, checksum: 0 };
            rolling.seal = tag_of(ROLLING, element).wrapping_add(rolling.sizes());
            header.write(rolling)?;
            for mut summary in locate(handle, element)?.summaries {
                tables::init::<K>(
                    summary.cast(),
                    summary_bytes as usize,
                    focus,
                    &mut summary,
                    element,
                );
            }
            Ok(handle)
        })
    }
}

/// Checks all but the summaries' knots, and returns the summaries.
#[inline(never)]
pub(super) unsafe fn attach<K: Key>(
    handle: *mut Header,
    bytes: usize,
    out: Range<usize>,
    element: ElementType,
) -> Result<[*mut tables::Header; 2]> {
    Out::new(handle)?;
    Error::Overflow.unless(bytes <= isize::MAX as usize)?;
    Error::BufferTooSmall.unless(bytes >= OWN_BYTES)?;
    // SAFETY: the module's contract; nothing is read before it is known to be within `bytes`.
    unsafe {
        let (parts, header) = (locate(handle, element)?, &*handle);
        let (summary_bytes, period_bytes) =
            (u64::from(header.summary_bytes), u64::from(header.period_bytes));
        let needed = (u64::from(header.periods) * period_bytes).saturating_add(2 * summary_bytes);
        Error::BufferTooSmall.unless(needed <= (bytes - OWN_BYTES) as u64)?;
        let is_laid_out = summary_bytes >= HEADER_BYTES as u64
            && summary_bytes.is_multiple_of(8)
            && !parts.periods.is_empty();
        Error::Uninitialized.unless(is_laid_out)?;
        disjoint(out, slice::from_ref(&parts.extent))?;
        for summary in parts.summaries {
            Error::Uninitialized.unless((*summary).capacity <= MAX_CAPACITY as u32)?;
        }
        parts.check_summaries::<K>(element)?;
        Error::Uninitialized.unless(checksum_of(&*parts.periods) == header.checksum)?;
        Ok(parts.summaries)
    }
}

/// The period in progress, or the total.
#[inline(never)]
pub(super) unsafe fn summary(
    handle: *const Header,
    out: *mut *mut tables::Header,
    element: ElementType,
    is_total: bool,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let parts = locate(handle, element)?;
            Error::Overlap.unless(!parts.extent.contains(&out.addr()))?;
            Ok(parts.summaries[usize::from(is_total)])
        })
    }
}

#[inline(never)]
pub(super) unsafe fn end_period<K: Key>(handle: *mut Header, element: ElementType) -> midq_status {
    // SAFETY: the module's contract; the three parts are apart.
    status(|| unsafe {
        let parts = locate(handle, element)?;
        parts.check_summaries::<K>(element)?;
        let [current, total] = parts.summaries;
        let (current, total) =
            (&mut table_mut::<K>(current, element), &mut table_mut(total, element));
        let periods = &mut *parts.periods;
        summary::end_period(current, total, periods, (*handle).period_bytes as usize)?;
        (*handle).checksum = checksum_of(periods);
        Ok(())
    })
}
