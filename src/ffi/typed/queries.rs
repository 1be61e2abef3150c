//! Quantiles and probabilities of a distribution.

use super::Elem;
use super::distribution::{midq_T_distribution, view};
use crate::ffi::arguments::answer;
use crate::ffi::basics::{method_of, midq_method, midq_ratio, midq_status};
use crate::{Discrete, Distribution, Ranked, Ratio};

/// The number of observations. Real weights have none.
#[unsafe(export_name = symbol!("distribution_count"))]
pub unsafe extern "C" fn count(
    distribution: *const midq_T_distribution,
    out: *mut u64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || view(distribution)?.sample_size()) }
}

/// The quantile at `p`. Real weights allow the left, right and mid methods.
#[unsafe(export_name = symbol!("distribution_quantile"))]
pub unsafe extern "C" fn quantile(
    distribution: *const midq_T_distribution,
    p: f64,
    method: midq_method,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || view(distribution)?.quantile(p, method_of(method)?)) }
}

/// The quantile at an exact ratio.
#[unsafe(export_name = symbol!("distribution_quantile_ratio"))]
pub unsafe extern "C" fn quantile_ratio(
    distribution: *const midq_T_distribution,
    p: midq_ratio,
    method: midq_method,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || view(distribution)?.quantile(Ratio::from(p), method_of(method)?)) }
}

/// The quantile as one of the values, by the left, right, HF1 or HF3 method.
#[unsafe(export_name = symbol!("distribution_quantile_element"))]
pub unsafe extern "C" fn quantile_element(
    distribution: *const midq_T_distribution,
    p: f64,
    method: midq_method,
    out: *mut Elem,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || view(distribution)?.quantile_element(p, method_of(method)?)) }
}

/// The quantile on the line through each value at its midq_plotting_position for `a`.
#[unsafe(export_name = symbol!("distribution_quantile_by_position"))]
pub unsafe extern "C" fn quantile_by_position(
    distribution: *const midq_T_distribution,
    p: f64,
    a: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || view(distribution)?.counts()?.quantile_by_position(p, a)) }
}

/// The probability of a value at or below `value`.
#[unsafe(export_name = symbol!("distribution_cdf"))]
pub unsafe extern "C" fn cdf(
    distribution: *const midq_T_distribution,
    value: Elem,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || view(distribution)?.cdf(value)) }
}

/// The probability of a value strictly above `value`, accurate even where the cdf rounds to 1.
#[unsafe(export_name = symbol!("distribution_survival"))]
pub unsafe extern "C" fn survival(
    distribution: *const midq_T_distribution,
    value: Elem,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || view(distribution)?.survival(value)) }
}

/// The probability of a value strictly below `value`.
#[unsafe(export_name = symbol!("distribution_cdf_below"))]
pub unsafe extern "C" fn cdf_below(
    distribution: *const midq_T_distribution,
    value: Elem,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || view(distribution)?.cdf_below(value)) }
}

/// The probability of exactly `value`.
#[unsafe(export_name = symbol!("distribution_pmf"))]
pub unsafe extern "C" fn pmf(
    distribution: *const midq_T_distribution,
    value: Elem,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || view(distribution)?.pmf(value)) }
}

/// Parzen's mid-distribution: the cdf, counting half the mass at `value` itself.
#[unsafe(export_name = symbol!("distribution_mid_cdf"))]
pub unsafe extern "C" fn mid_cdf(
    distribution: *const midq_T_distribution,
    value: Elem,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || view(distribution)?.mid_cdf(value)) }
}

/// Parzen's continuous cdf, the inverse of the mid-quantile.
#[unsafe(export_name = symbol!("distribution_continuous_cdf"))]
pub unsafe extern "C" fn continuous_cdf(
    distribution: *const midq_T_distribution,
    value: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || view(distribution)?.continuous_cdf(value)) }
}
