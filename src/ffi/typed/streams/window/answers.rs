//! Read-only queries of a window.

use super::{Elem, midq_T_window, readings, window_extent};
use crate::ffi::arguments::{Out, answer, array_mut, disjoint, extent, status};
use crate::ffi::basics::{method_of, midq_method, midq_ratio, midq_status};
use crate::{Element, Error, Probability, Ranked, Ratio};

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

/// The quantile at an exact ratio as one of the readings, by the left, right, HF1 or HF3 method,
/// with no floating-point code.
#[unsafe(export_name = symbol!("window_quantile_element_ratio"))]
pub unsafe extern "C" fn quantile_element_ratio(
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
pub(super) unsafe fn any_left_median(window: *const midq_T_window, out: *mut Elem) -> midq_status {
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
            Ok(bytemuck::must_cast([numerator, denominator]))
        })
    }
}

/// Copies out the readings in ascending order, for midq_T_distribution_from_sorted and so for any
/// analysis.
#[unsafe(export_name = symbol!("window_sorted"))]
pub unsafe extern "C" fn sorted(
    window: *const midq_T_window,
    out: *mut Elem,
    capacity: usize,
    written: *mut usize,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(written, || {
            disjoint(extent(out, capacity), &[window_extent(window)?, extent(written, 1)])?;
            let (readings, out) = (readings(window)?, array_mut(out, capacity)?);
            let out = out.get_mut(..readings.count() as usize).ok_or(Error::BufferTooSmall)?;
            for (index, slot) in (0..).zip(&mut *out) {
                *slot = readings.value_at(index).unwrap_or_default();
            }
            Ok(out.len())
        })
    }
}
