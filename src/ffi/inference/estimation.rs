//! Standard errors, efficient estimates and expected loss.

use crate::estimation::{self, Estimate, Matrix, Unknown};
use crate::ffi::arguments::{answer, array, array_mut, disjoint, extent};
use crate::ffi::basics::midq_status;
use crate::ffi::models::{midq_model, model_at};
use crate::{Error, Result};

/// Which of a model's parameters to estimate: a `MIDQ_UNKNOWN_` constant.
pub type midq_unknown = u32;
/// The location; the model gives the scale.
pub const MIDQ_UNKNOWN_LOCATION: midq_unknown = 1;
/// The scale; the model gives the location.
pub const MIDQ_UNKNOWN_SCALE: midq_unknown = 2;
/// Location and scale; the model gives only the family.
pub const MIDQ_UNKNOWN_BOTH: midq_unknown = 3;

/// The most levels that midq_model_best_levels chooses.
pub const MIDQ_MAX_LEVELS: usize = 64;
const _: () = assert!(MIDQ_MAX_LEVELS == estimation::MAX_LEVELS);

pub(crate) fn unknown_of(code: midq_unknown) -> Result<Unknown> {
    match code {
        MIDQ_UNKNOWN_LOCATION => Ok(Unknown::Location),
        MIDQ_UNKNOWN_SCALE => Ok(Unknown::Scale),
        MIDQ_UNKNOWN_BOTH => Ok(Unknown::Both),
        _ => Err(Error::UnknownCode),
    }
}

/// A symmetric matrix over (location, scale).
#[repr(C)]
pub struct midq_matrix {
    pub location: f64,
    pub cross: f64,
    pub scale: f64,
}

impl From<Matrix> for midq_matrix {
    fn from(Matrix { location, cross, scale }: Matrix) -> Self {
        Self { location, cross, scale }
    }
}

/// Efficient estimates of location and scale.
#[repr(C)]
pub struct midq_model_estimate {
    /// The given model, with the estimates in place of its unknown parameters.
    pub model: midq_model,
    /// Divided by the sample size, the estimates' covariance. A known parameter's entries are 0.
    pub unit_covariance: midq_matrix,
    /// The information in the quantiles that were used.
    pub information: midq_matrix,
    /// False, with a covariance of zeros, where the extreme values decide the estimate.
    pub has_covariance: bool,
}

impl From<Estimate> for midq_model_estimate {
    fn from(Estimate { model, unit_covariance, information }: Estimate) -> Self {
        Self {
            model: model.into(),
            unit_covariance: unit_covariance.unwrap_or_default().into(),
            information: information.into(),
            has_covariance: unit_covariance.is_some(),
        }
    }
}

/// The standard error of the quantile at 0 < u < 1 of `count` draws from a model.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_model_standard_error(
    model: *const midq_model,
    count: u64,
    u: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || estimation::standard_error(&model_at(model)?, count, u)) }
}

/// The covariance of the quantiles at `u` and `v` of `count` draws from a model.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_model_quantile_covariance(
    model: *const midq_model,
    count: u64,
    u: f64,
    v: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || estimation::quantile_covariance(&model_at(model)?, count, u, v)) }
}

/// The information about location and scale, per draw and at scale 1, in the quantiles at `len`
/// ascending levels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_model_information(
    model: *const midq_model,
    levels: *const f64,
    len: usize,
    out: *mut midq_matrix,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let family = model_at(model)?.family();
            estimation::information(family, array(levels, len)?).map(Into::into)
        })
    }
}

/// Estimates location, scale or both from the `values` of a sample's quantiles at `len` ascending
/// `levels`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_model_estimate_from_quantiles(
    model: *const midq_model,
    unknown: midq_unknown,
    levels: *const f64,
    values: *const f64,
    len: usize,
    out: *mut midq_model_estimate,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let (model, unknown) = (model_at(model)?, unknown_of(unknown)?);
            let (levels, values) = (array(levels, len)?, array(values, len)?);
            estimation::estimate_from_quantiles(&model, unknown, levels, values).map(Into::into)
        })
    }
}

/// Writes the `count` levels whose quantiles best estimate the unknown parameters, and the share of
/// the full sample's information that they keep. The result is undefined where that information is
/// infinite, as for an exponential law's location.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_model_best_levels(
    model: *const midq_model,
    unknown: midq_unknown,
    out: *mut f64,
    count: usize,
    efficiency: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(efficiency, || {
            disjoint(extent(out, count), &[extent(model, 1), extent(efficiency, 1)])?;
            let family = model_at(model)?.family();
            estimation::best_levels(family, unknown_of(unknown)?, array_mut(out, count)?)
        })
    }
}

/// The mean probability loss of the value at `rank`, from 1, among `count` draws from any
/// continuous law, as an estimate of the quantile at `p`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_expected_loss(
    count: u64,
    rank: u64,
    p: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || estimation::expected_loss(count, rank, p)) }
}

/// The rank, from 1, with the least expected loss for the quantile at `p`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_best_rank(count: u64, p: f64, out: *mut u64) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || estimation::best_rank(count, p)) }
}

/// The p whose quantile the value at `rank`, from 1, estimates with the least expected loss.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_optimal_plotting_position(
    count: u64,
    rank: u64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || estimation::optimal_plotting_position(count, rank)) }
}
