//! One family at a time. A midq_model names its family at run time, so its queries link all ten.

use crate::Distribution;
use crate::ffi::arguments::answer;
use crate::ffi::basics::midq_status;
use crate::models::{Family, Model, Student, wilson_hilferty};

/// midq_model_cdf for MIDQ_FAMILY_UNIFORM, linking no other family.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_uniform_cdf(
    location: f64,
    scale: f64,
    value: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Model::new(Family::Uniform, location, scale)?.cdf(value)) }
}

/// midq_model_quantile for MIDQ_FAMILY_UNIFORM, linking no other family.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_uniform_quantile(
    location: f64,
    scale: f64,
    p: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Model::new(Family::Uniform, location, scale)?.quantile(p)) }
}

/// midq_model_cdf for MIDQ_FAMILY_EXPONENTIAL, linking no other family.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_exponential_cdf(
    location: f64,
    scale: f64,
    value: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Model::new(Family::Exponential, location, scale)?.cdf(value)) }
}

/// midq_model_quantile for MIDQ_FAMILY_EXPONENTIAL, linking no other family.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_exponential_quantile(
    location: f64,
    scale: f64,
    p: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Model::new(Family::Exponential, location, scale)?.quantile(p)) }
}

/// midq_model_cdf for MIDQ_FAMILY_NORMAL, linking no other family.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_normal_cdf(
    location: f64,
    scale: f64,
    value: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Model::new(Family::Normal, location, scale)?.cdf(value)) }
}

/// midq_model_quantile for MIDQ_FAMILY_NORMAL, linking no other family.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_normal_quantile(
    location: f64,
    scale: f64,
    p: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Model::new(Family::Normal, location, scale)?.quantile(p)) }
}

/// midq_model_cdf for MIDQ_FAMILY_LOGISTIC, linking no other family.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_logistic_cdf(
    location: f64,
    scale: f64,
    value: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Model::new(Family::Logistic, location, scale)?.cdf(value)) }
}

/// midq_model_quantile for MIDQ_FAMILY_LOGISTIC, linking no other family.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_logistic_quantile(
    location: f64,
    scale: f64,
    p: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Model::new(Family::Logistic, location, scale)?.quantile(p)) }
}

/// midq_model_cdf for MIDQ_FAMILY_LAPLACE, linking no other family.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_laplace_cdf(
    location: f64,
    scale: f64,
    value: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Model::new(Family::Laplace, location, scale)?.cdf(value)) }
}

/// midq_model_quantile for MIDQ_FAMILY_LAPLACE, linking no other family.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_laplace_quantile(
    location: f64,
    scale: f64,
    p: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Model::new(Family::Laplace, location, scale)?.quantile(p)) }
}

/// midq_model_cdf for MIDQ_FAMILY_CAUCHY, linking no other family.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_cauchy_cdf(
    location: f64,
    scale: f64,
    value: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Model::new(Family::Cauchy, location, scale)?.cdf(value)) }
}

/// midq_model_quantile for MIDQ_FAMILY_CAUCHY, linking no other family.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_cauchy_quantile(
    location: f64,
    scale: f64,
    p: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Model::new(Family::Cauchy, location, scale)?.quantile(p)) }
}

/// midq_model_cdf for MIDQ_FAMILY_WEIBULL, linking no other family.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_weibull_cdf(
    location: f64,
    scale: f64,
    shape: f64,
    value: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Model::new(Family::Weibull(shape), location, scale)?.cdf(value)) }
}

/// midq_model_quantile for MIDQ_FAMILY_WEIBULL, linking no other family.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_weibull_quantile(
    location: f64,
    scale: f64,
    shape: f64,
    p: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Model::new(Family::Weibull(shape), location, scale)?.quantile(p)) }
}

/// midq_model_cdf for MIDQ_FAMILY_LOGNORMAL, linking no other family.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_lognormal_cdf(
    location: f64,
    scale: f64,
    shape: f64,
    value: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Model::new(Family::Lognormal(shape), location, scale)?.cdf(value)) }
}

/// midq_model_quantile for MIDQ_FAMILY_LOGNORMAL, linking no other family.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_lognormal_quantile(
    location: f64,
    scale: f64,
    shape: f64,
    p: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Model::new(Family::Lognormal(shape), location, scale)?.quantile(p)) }
}

/// midq_model_cdf for MIDQ_FAMILY_GAMMA, linking no other family.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_gamma_cdf(
    location: f64,
    scale: f64,
    shape: f64,
    value: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Model::new(Family::Gamma(shape), location, scale)?.cdf(value)) }
}

/// midq_model_quantile for MIDQ_FAMILY_GAMMA, linking no other family.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_gamma_quantile(
    location: f64,
    scale: f64,
    shape: f64,
    p: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Model::new(Family::Gamma(shape), location, scale)?.quantile(p)) }
}

/// midq_model_cdf for MIDQ_FAMILY_BETA, linking no other family.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_beta_cdf(
    location: f64,
    scale: f64,
    shape: f64,
    second_shape: f64,
    value: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || Model::new(Family::Beta(shape, second_shape), location, scale)?.cdf(value))
    }
}

/// midq_model_quantile for MIDQ_FAMILY_BETA, linking no other family.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_beta_quantile(
    location: f64,
    scale: f64,
    shape: f64,
    second_shape: f64,
    p: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || Model::new(Family::Beta(shape, second_shape), location, scale)?.quantile(p))
    }
}

/// The cdf of Student's t law, with from 1 to 2^60 degrees of freedom.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_student_cdf(degrees: u64, value: f64, out: *mut f64) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Student::new(degrees)?.cdf(value)) }
}

/// The quantile of Student's t law, with from 1 to 2^60 degrees of freedom.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_student_quantile(degrees: u64, p: f64, out: *mut f64) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Student::new(degrees)?.quantile(p)) }
}

/// Wilson and Hilferty's approximation to the quantile of a gamma law at scale 1. It is poor for
/// small shapes and far into the lower tail.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_wilson_hilferty(shape: f64, p: f64, out: *mut f64) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || wilson_hilferty(shape, p)) }
}
