//! Interpolated quantiles of an exact summary, in fixed point.

use super::fixed::midq_T_fixed;
use super::typed::summary::{midq_T_summary, summary_of};
use crate::Ranked;
use crate::ffi::arguments::answer;
use crate::ffi::basics::{method_of, midq_method, midq_ratio, midq_status};

/// The quantile by any method in fixed point, with no floating-point code, or
/// MIDQ_ERROR_APPROXIMATE if the summary is no longer exact.
#[unsafe(export_name = symbol!("summary_exact_quantile_fixed"))]
pub unsafe extern "C" fn exact_quantile_fixed(
    summary: *const midq_T_summary,
    p: midq_ratio,
    method: midq_method,
    out: *mut midq_T_fixed,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let exact = summary_of(summary)?.exact()?;
            exact.quantile_fixed(p.into(), method_of(method)?).map(Into::into)
        })
    }
}
