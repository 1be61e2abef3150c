//! A window's quantiles in fixed point.

use super::fixed::midq_T_fixed;
use super::typed::streams::window::{midq_T_window, readings};
use crate::Ranked;
use crate::ffi::arguments::answer;
use crate::ffi::basics::{method_of, midq_method, midq_ratio, midq_status};

/// The quantile in fixed point, with no floating-point code.
#[unsafe(export_name = symbol!("window_quantile_fixed"))]
pub unsafe extern "C" fn window_quantile_fixed(
    window: *const midq_T_window,
    p: midq_ratio,
    method: midq_method,
    out: *mut midq_T_fixed,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            readings(window)?.quantile_fixed(p.into(), method_of(method)?).map(Into::into)
        })
    }
}
