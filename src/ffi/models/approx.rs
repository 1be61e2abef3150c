//! Approximate single-precision models.

use crate::ffi::arguments::answer;
use crate::ffi::basics::midq_status;
use crate::models::approx::{Exponential, Logistic, Normal};

/// The normal cdf in single precision, within 4e-7.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_approx_normal_cdf(
    location: f32,
    scale: f32,
    value: f32,
    out: *mut f32,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Normal::new(location, scale)?.cdf(value)) }
}

/// The normal quantile in single precision. Before rounding, it is within 4e-5 times the greater of
/// the scale and its distance from the location.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_approx_normal_quantile(
    location: f32,
    scale: f32,
    p: f32,
    out: *mut f32,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Normal::new(location, scale)?.quantile(p)) }
}

/// The normal probability between `a` and `b` in single precision, within 8e-7.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_approx_normal_loss(
    location: f32,
    scale: f32,
    a: f32,
    b: f32,
    out: *mut f32,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Normal::new(location, scale)?.loss(a, b)) }
}

/// The logistic cdf in single precision, within 2e-7.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_approx_logistic_cdf(
    location: f32,
    scale: f32,
    value: f32,
    out: *mut f32,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Logistic::new(location, scale)?.cdf(value)) }
}

/// The logistic quantile in single precision. Before rounding, it is within 5e-7 times the greater
/// of the scale and its distance from the location.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_approx_logistic_quantile(
    location: f32,
    scale: f32,
    p: f32,
    out: *mut f32,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Logistic::new(location, scale)?.quantile(p)) }
}

/// The logistic probability between `a` and `b` in single precision, within 4e-7.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_approx_logistic_loss(
    location: f32,
    scale: f32,
    a: f32,
    b: f32,
    out: *mut f32,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Logistic::new(location, scale)?.loss(a, b)) }
}

/// The exponential cdf in single precision, within 2e-7.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_approx_exponential_cdf(
    location: f32,
    scale: f32,
    value: f32,
    out: *mut f32,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Exponential::new(location, scale)?.cdf(value)) }
}

/// The exponential quantile in single precision. Before rounding, it is within 5e-7 times the
/// greater of the scale and its distance from the location.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_approx_exponential_quantile(
    location: f32,
    scale: f32,
    p: f32,
    out: *mut f32,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Exponential::new(location, scale)?.quantile(p)) }
}

/// The exponential probability between `a` and `b` in single precision, within 4e-7.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_approx_exponential_loss(
    location: f32,
    scale: f32,
    a: f32,
    b: f32,
    out: *mut f32,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Exponential::new(location, scale)?.loss(a, b)) }
}
