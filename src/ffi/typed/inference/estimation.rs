//! Estimates from a distribution.

use super::Elem;
use super::distribution::{midq_T_distribution, view};
use crate::estimation;
use crate::ffi::arguments::{answer, array};
use crate::ffi::basics::{method_of, midq_method, midq_status};
use crate::ffi::inference::estimation::{midq_model_estimate, midq_unknown, unknown_of};
use crate::ffi::models::{midq_model, model_at};

/// The left or right quantile with the data in descending order. Any decreasing map takes it to the
/// same quantile of the mapped data.
#[unsafe(export_name = symbol!("distribution_quantile_from_top"))]
pub unsafe extern "C" fn quantile_from_top(
    distribution: *const midq_T_distribution,
    p: f64,
    method: midq_method,
    out: *mut Elem,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::quantile_from_top(&view(distribution)?, p, method_of(method)?)) }
}

/// The standard error of the sample's mid-quantile at 0 < u < 1, with no model. It fails where the
/// sample cannot bound that quantile on both sides with 95% confidence.
#[unsafe(export_name = symbol!("distribution_standard_error"))]
pub unsafe extern "C" fn standard_error(
    distribution: *const midq_T_distribution,
    u: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || estimation::sample_standard_error(&view(distribution)?, u)) }
}

/// The covariance of the sample's quantiles at `u` and `v`, with no model.
#[unsafe(export_name = symbol!("distribution_quantile_covariance"))]
pub unsafe extern "C" fn quantile_covariance(
    distribution: *const midq_T_distribution,
    u: f64,
    v: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || estimation::sample_quantile_covariance(&view(distribution)?, u, v)) }
}

/// Estimates a model's location, scale or both from every distinct value.
#[unsafe(export_name = symbol!("distribution_efficient_estimate"))]
pub unsafe extern "C" fn efficient_estimate(
    distribution: *const midq_T_distribution,
    model: *const midq_model,
    unknown: midq_unknown,
    out: *mut midq_model_estimate,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let (model, unknown) = (model_at(model)?, unknown_of(unknown)?);
            estimation::efficient_estimate(&view(distribution)?, &model, unknown).map(Into::into)
        })
    }
}

/// Estimates a model's location, scale or both from the mid-quantiles at `len` ascending levels.
#[unsafe(export_name = symbol!("distribution_estimate_at_levels"))]
pub unsafe extern "C" fn estimate_at_levels(
    distribution: *const midq_T_distribution,
    model: *const midq_model,
    unknown: midq_unknown,
    levels: *const f64,
    len: usize,
    out: *mut midq_model_estimate,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let (model, unknown) = (model_at(model)?, unknown_of(unknown)?);
            let (sample, levels) = (view(distribution)?, array(levels, len)?);
            estimation::estimate_at_levels(&sample, &model, unknown, levels).map(Into::into)
        })
    }
}

/// The sample's value with the least expected loss as an estimate of the quantile at `p`.
#[unsafe(export_name = symbol!("distribution_best_order_statistic"))]
pub unsafe extern "C" fn best_order_statistic(
    distribution: *const midq_T_distribution,
    p: f64,
    out: *mut Elem,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || estimation::best_order_statistic(&view(distribution)?, p)) }
}
