//! The median absolute deviation, and trimmed and winsorised means.

use super::Elem;
use super::distribution::{midq_T_distribution, view};
use super::streams::window::{midq_T_window, readings};
use crate::Sorted;
use crate::ffi::arguments::{answer, array_mut};
use crate::ffi::basics::midq_status;

/// The median absolute deviation from the median, which must be finite. For normal data, 1.4826
/// times this estimates the standard deviation. Sorts `data`.
#[unsafe(export_name = symbol!("mad"))]
pub unsafe extern "C" fn mad(data: *mut Elem, len: usize, out: *mut f64) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::mad(&Sorted::sort(array_mut(data, len)?)?)) }
}

/// The mean without the floor(p * len) least values and as many of the greatest. `p` is from 0, which
/// gives the mean, to 1/2, which gives the median. Sorts `data`.
#[unsafe(export_name = symbol!("trimmed_mean"))]
pub unsafe extern "C" fn trimmed_mean(
    data: *mut Elem,
    len: usize,
    p: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::trimmed_mean(&Sorted::sort(array_mut(data, len)?)?, p)) }
}

/// As midq_T_trimmed_mean, but each value that it would drop counts as the nearest one that it keeps.
#[unsafe(export_name = symbol!("winsorised_mean"))]
pub unsafe extern "C" fn winsorised_mean(
    data: *mut Elem,
    len: usize,
    p: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::winsorised_mean(&Sorted::sort(array_mut(data, len)?)?, p)) }
}

/// midq_T_mad of counted data.
#[unsafe(export_name = symbol!("distribution_mad"))]
pub unsafe extern "C" fn distribution_mad(
    distribution: *const midq_T_distribution,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::mad(&view(distribution)?.counts()?)) }
}

/// midq_T_trimmed_mean of counted data.
#[unsafe(export_name = symbol!("distribution_trimmed_mean"))]
pub unsafe extern "C" fn distribution_trimmed_mean(
    distribution: *const midq_T_distribution,
    p: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::trimmed_mean(&view(distribution)?.counts()?, p)) }
}

/// midq_T_winsorised_mean of counted data.
#[unsafe(export_name = symbol!("distribution_winsorised_mean"))]
pub unsafe extern "C" fn distribution_winsorised_mean(
    distribution: *const midq_T_distribution,
    p: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::winsorised_mean(&view(distribution)?.counts()?, p)) }
}

/// midq_T_mad of a window's readings.
#[unsafe(export_name = symbol!("window_mad"))]
pub unsafe extern "C" fn window_mad(window: *const midq_T_window, out: *mut f64) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::mad(&readings(window)?)) }
}

/// midq_T_trimmed_mean of a window's readings.
#[unsafe(export_name = symbol!("window_trimmed_mean"))]
pub unsafe extern "C" fn window_trimmed_mean(
    window: *const midq_T_window,
    p: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::trimmed_mean(&readings(window)?, p)) }
}

/// midq_T_winsorised_mean of a window's readings.
#[unsafe(export_name = symbol!("window_winsorised_mean"))]
pub unsafe extern "C" fn window_winsorised_mean(
    window: *const midq_T_window,
    p: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::winsorised_mean(&readings(window)?, p)) }
}
