//! The median absolute deviation, and trimmed and winsorised means, in fixed point.

use super::Elem;
use super::fixed::midq_T_fixed;
use super::typed::distribution::{midq_T_distribution, view};
use super::typed::streams::window::{midq_T_window, readings};
use crate::Sorted;
use crate::ffi::arguments::{answer, array_mut};
use crate::ffi::basics::{midq_ratio, midq_status};

/// midq_T_mad in fixed point, with no floating-point code.
#[unsafe(export_name = symbol!("mad_fixed"))]
pub unsafe extern "C" fn mad_fixed(
    data: *mut Elem,
    len: usize,
    out: *mut midq_T_fixed,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || crate::mad_fixed(&Sorted::sort(array_mut(data, len)?)?).map(Into::into))
    }
}

/// midq_T_trimmed_mean in fixed point, with no floating-point code.
#[unsafe(export_name = symbol!("trimmed_mean_fixed"))]
pub unsafe extern "C" fn trimmed_mean_fixed(
    data: *mut Elem,
    len: usize,
    p: midq_ratio,
    out: *mut midq_T_fixed,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            crate::trimmed_mean_fixed(&Sorted::sort(array_mut(data, len)?)?, p.into())
                .map(Into::into)
        })
    }
}

/// midq_T_winsorised_mean in fixed point, with no floating-point code.
#[unsafe(export_name = symbol!("winsorised_mean_fixed"))]
pub unsafe extern "C" fn winsorised_mean_fixed(
    data: *mut Elem,
    len: usize,
    p: midq_ratio,
    out: *mut midq_T_fixed,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            crate::winsorised_mean_fixed(&Sorted::sort(array_mut(data, len)?)?, p.into())
                .map(Into::into)
        })
    }
}

/// midq_T_distribution_mad in fixed point, with no floating-point code.
#[unsafe(export_name = symbol!("distribution_mad_fixed"))]
pub unsafe extern "C" fn distribution_mad_fixed(
    distribution: *const midq_T_distribution,
    out: *mut midq_T_fixed,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::mad_fixed(&view(distribution)?.counts()?).map(Into::into)) }
}

/// midq_T_distribution_trimmed_mean in fixed point, with no floating-point code.
#[unsafe(export_name = symbol!("distribution_trimmed_mean_fixed"))]
pub unsafe extern "C" fn distribution_trimmed_mean_fixed(
    distribution: *const midq_T_distribution,
    p: midq_ratio,
    out: *mut midq_T_fixed,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            crate::trimmed_mean_fixed(&view(distribution)?.counts()?, p.into()).map(Into::into)
        })
    }
}

/// midq_T_distribution_winsorised_mean in fixed point, with no floating-point code.
#[unsafe(export_name = symbol!("distribution_winsorised_mean_fixed"))]
pub unsafe extern "C" fn distribution_winsorised_mean_fixed(
    distribution: *const midq_T_distribution,
    p: midq_ratio,
    out: *mut midq_T_fixed,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            crate::winsorised_mean_fixed(&view(distribution)?.counts()?, p.into()).map(Into::into)
        })
    }
}

/// midq_T_window_mad in fixed point, with no floating-point code.
#[unsafe(export_name = symbol!("window_mad_fixed"))]
pub unsafe extern "C" fn window_mad_fixed(
    window: *const midq_T_window,
    out: *mut midq_T_fixed,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::mad_fixed(&readings(window)?).map(Into::into)) }
}

/// midq_T_window_trimmed_mean in fixed point, with no floating-point code.
#[unsafe(export_name = symbol!("window_trimmed_mean_fixed"))]
pub unsafe extern "C" fn window_trimmed_mean_fixed(
    window: *const midq_T_window,
    p: midq_ratio,
    out: *mut midq_T_fixed,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || crate::trimmed_mean_fixed(&readings(window)?, p.into()).map(Into::into))
    }
}

/// midq_T_window_winsorised_mean in fixed point, with no floating-point code.
#[unsafe(export_name = symbol!("window_winsorised_mean_fixed"))]
pub unsafe extern "C" fn window_winsorised_mean_fixed(
    window: *const midq_T_window,
    p: midq_ratio,
    out: *mut midq_T_fixed,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || crate::winsorised_mean_fixed(&readings(window)?, p.into()).map(Into::into))
    }
}
