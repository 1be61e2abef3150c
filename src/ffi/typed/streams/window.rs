//! A sliding window in the caller's storage.

use core::ffi::c_void;
use core::ops::Range;
use core::{ptr, slice};

use super::Elem;
use crate::ffi::arguments::{Out, answer, array, array_mut, disjoint, extent, object, status, tag};
use crate::ffi::basics::{MIDQ_OK, method_of, midq_method, midq_ratio, midq_status};
use crate::window::{State, WindowView, Writer, checked_slots};
use crate::{Element, Error, Probability, Ranked, Ratio, Result};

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
    Error::Uninitialized.unless(header.tag == WINDOW).map(|()| header.slots as usize)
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
fn check_storage(storage: *mut c_void, bytes: usize) -> Result<Out<midq_T_window>> {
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
            check_storage(storage, bytes)?;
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
        any_left_median(window, out)
    }
}

/// Forgets every reading.
#[unsafe(export_name = symbol!("window_reset"))]
pub unsafe extern "C" fn reset(window: *mut midq_T_window) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe { writer(window) }.map(|mut writer| writer.reset()))
}

/// How many readings the window spans.
#[unsafe(export_name = symbol!("window_width"))]
pub unsafe extern "C" fn width(window: *const midq_T_window, out: *mut usize) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Ok(readings(window)?.width())) }
}

/// How many readings the answers rest on: fewer than the width at first, and after a NaN.
#[unsafe(export_name = symbol!("window_count"))]
pub unsafe extern "C" fn count(window: *const midq_T_window, out: *mut usize) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Ok(readings(window)?.count() as usize)) }
}

/// The quantile at `p`.
#[unsafe(export_name = symbol!("window_quantile"))]
pub unsafe extern "C" fn quantile(
    window: *const midq_T_window,
    p: f64,
    method: midq_method,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        if p.is_half()
            && let Ok(out) = Out::new(out)
            && let Ok(readings) = readings(window)
            && let Ok(method) = method_of(method)
            && let Some(middle) = readings.middle(p, method)
        {
            return status(|| out.write(middle.to_f64()));
        }
        any_quantile(window, p, method, out)
    }
}

#[cold]
#[inline(never)]
unsafe fn any_quantile(
    window: *const midq_T_window,
    p: f64,
    method: midq_method,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || readings(window)?.quantile(p, method_of(method)?)) }
}

/// The quantile as one of the readings, by the left, right, HF1 or HF3 method, with no
/// floating-point code.
#[unsafe(export_name = symbol!("window_quantile_element"))]
pub unsafe extern "C" fn quantile_element(
    window: *const midq_T_window,
    p: midq_ratio,
    method: midq_method,
    out: *mut Elem,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || readings(window)?.quantile_element(Ratio::from(p), method_of(method)?))
    }
}

/// The middle reading, or the mean of the middle two.
#[unsafe(export_name = symbol!("window_median"))]
pub unsafe extern "C" fn median(window: *const midq_T_window, out: *mut f64) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || readings(window)?.median()) }
}

/// The middle reading, or the lower of the middle two. This is the cheapest query, and has no
/// floating-point code.
#[unsafe(export_name = symbol!("window_left_median"))]
pub unsafe extern "C" fn left_median(window: *const midq_T_window, out: *mut Elem) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        if let Ok(out) = Out::new(out)
            && let Ok(readings) = readings(window)
            && let Some(median) = readings.steady_median()
        {
            return status(|| out.write(median));
        }
        any_left_median(window, out)
    }
}

#[cold]
#[inline(never)]
unsafe fn any_left_median(window: *const midq_T_window, out: *mut Elem) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || readings(window)?.left_median()) }
}

/// The share of the readings that are below `value`, counting half of those equal to it. Asked
/// before `value` is pushed, a position near 0 or 1 marks a spike.
#[unsafe(export_name = symbol!("window_position"))]
pub unsafe extern "C" fn position(
    window: *const midq_T_window,
    value: Elem,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || readings(window)?.position(value)?.real()) }
}

/// The position as a ratio over twice the count, with no floating-point code.
#[unsafe(export_name = symbol!("window_position_ratio"))]
pub unsafe extern "C" fn position_ratio(
    window: *const midq_T_window,
    value: Elem,
    out: *mut midq_ratio,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let Ratio { numerator, denominator } = readings(window)?.position(value)?;
            Ok(midq_ratio { numerator, denominator })
        })
    }
}

/// Copies the readings to `sorted` in ascending order, for midq_T_distribution_from_sorted and
/// so for any analysis. `len` is how many there are.
#[unsafe(export_name = symbol!("window_sorted"))]
pub unsafe extern "C" fn sorted(
    window: *const midq_T_window,
    sorted: *mut Elem,
    capacity: usize,
    len: *mut usize,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(len, || {
            disjoint(extent(sorted, capacity), &[window_extent(window)?, extent(len, 1)])?;
            let (readings, sorted) = (readings(window)?, array_mut(sorted, capacity)?);
            let sorted =
                sorted.get_mut(..readings.count() as usize).ok_or(Error::BufferTooSmall)?;
            for (index, slot) in (0..).zip(&mut *sorted) {
                *slot = readings.value_at(index).unwrap_or_default();
            }
            Ok(sorted.len())
        })
    }
}

/// Pushes each of `len` readings and writes the quantile after it to `out`. `gaps` is how many
/// places have no quantile and hold NaN: those where the window has only NaNs, or where the
/// quantile is between infinities of both signs. A later call carries on the same stream.
#[unsafe(export_name = symbol!("window_filter"))]
pub unsafe extern "C" fn filter(
    window: *mut midq_T_window,
    data: *const Elem,
    len: usize,
    p: f64,
    method: midq_method,
    out: *mut f64,
    gaps: *mut usize,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { filter_with_scratch(window, data, len, p, method, ptr::null_mut(), 0, out, gaps) }
}

/// As midq_T_window_filter. On a host, MIDQ_WINDOW_SCRATCH_WORDS(width) of scratch make a window
/// wider than 512 faster: several times from 1,600. Any length gives the same answers.
#[unsafe(export_name = symbol!("window_filter_with_scratch"))]
pub unsafe extern "C" fn filter_with_scratch(
    window: *mut midq_T_window,
    data: *const Elem,
    len: usize,
    p: f64,
    method: midq_method,
    scratch: *mut u64,
    scratch_len: usize,
    out: *mut f64,
    gaps: *mut usize,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(gaps, || {
            let input = array(data, len)?;
            all_disjoint(&[
                window_extent(window)?,
                extent(data, len),
                extent(scratch, scratch_len),
                extent(out, len),
                extent(gaps, 1),
            ])?;
            let (out, scratch) = (array_mut(out, len)?, array_mut(scratch, scratch_len)?);
            writer(window)?.filter(input, p, method_of(method)?, out, scratch)
        })
    }
}

/// As midq_T_window_filter, but each quantile replaces its reading, so the method is left, right,
/// HF1 or HF3. It has no floating-point code.
#[unsafe(export_name = symbol!("window_filter_in_place"))]
pub unsafe extern "C" fn filter_in_place(
    window: *mut midq_T_window,
    data: *mut Elem,
    len: usize,
    p: midq_ratio,
    method: midq_method,
    gaps: *mut usize,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { filter_in_place_with_scratch(window, data, len, p, method, ptr::null_mut(), 0, gaps) }
}

/// As midq_T_window_filter_in_place, with the scratch of midq_T_window_filter_with_scratch.
#[unsafe(export_name = symbol!("window_filter_in_place_with_scratch"))]
pub unsafe extern "C" fn filter_in_place_with_scratch(
    window: *mut midq_T_window,
    data: *mut Elem,
    len: usize,
    p: midq_ratio,
    method: midq_method,
    scratch: *mut u64,
    scratch_len: usize,
    gaps: *mut usize,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(gaps, || {
            array(data, len)?;
            all_disjoint(&[
                window_extent(window)?,
                extent(data, len),
                extent(scratch, scratch_len),
                extent(gaps, 1),
            ])?;
            let (data, scratch) = (array_mut(data, len)?, array_mut(scratch, scratch_len)?);
            writer(window)?.filter_in_place(data, Ratio::from(p), method_of(method)?, scratch)
        })
    }
}

fn all_disjoint(mut extents: &[Range<usize>]) -> Result<()> {
    while let [first, others @ ..] = extents {
        disjoint(first.clone(), others)?;
        extents = others;
    }
    Ok(())
}
