//! Passing whole arrays through a window.

use core::ops::Range;
use core::ptr;

use super::{Elem, midq_T_window, window_extent, writer};
use crate::ffi::arguments::{answer, array, array_mut, disjoint, extent};
use crate::ffi::basics::{method_of, midq_method, midq_ratio, midq_status};
use crate::{Ratio, Result};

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

/// As midq_T_window_filter. On a host, MIDQ_WINDOW_SCRATCH_LEN(width) of scratch make a window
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

pub(super) fn all_disjoint(mut extents: &[Range<usize>]) -> Result<()> {
    while let [first, others @ ..] = extents {
        disjoint(first.clone(), others)?;
        extents = others;
    }
    Ok(())
}
