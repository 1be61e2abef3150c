//! Queries of any model.

use super::{midq_model, model_at};
use crate::ffi::arguments::{answer, array, array_mut, disjoint, extent, status};
use crate::ffi::basics::midq_status;
use crate::ffi::quartiles::midq_quartiles;
use crate::models::TailExponents;
use crate::{Distribution, QuartileSummary};

/// The powers at which the density-quantile vanishes at each end. Below 1 a tail is short, at 1
/// medium and above 1 long.
#[repr(C)]
pub struct midq_tail_exponents {
    pub left: f64,
    pub right: f64,
}

/// The probability at or below `value`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_model_cdf(
    model: *const midq_model,
    value: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Distribution::cdf(&model_at(model)?, value)) }
}

/// The probability above `value`, accurate even where the cdf rounds to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_model_survival(
    model: *const midq_model,
    value: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || model_at(model)?.survival(value)) }
}

/// The value whose cdf is `p`. At 0 and 1 it is an end of the support, perhaps infinite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_model_quantile(
    model: *const midq_model,
    p: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || model_at(model)?.left_quantile(p)) }
}

/// The value that has probability `p` above it, accurate even where 1 - p would round to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_model_upper_quantile(
    model: *const midq_model,
    p: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || model_at(model)?.upper_quantile(p)) }
}

/// The density: 0 off the support, and infinite at a pole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_model_density(
    model: *const midq_model,
    value: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || model_at(model)?.density(value)) }
}

/// Parzen's fQ: the density at the quantile `u`, for 0 < u < 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_model_density_quantile(
    model: *const midq_model,
    u: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || model_at(model)?.density_quantile(u)) }
}

/// The slope q of the quantile function, which is 1 / fQ, for 0 < u < 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_model_quantile_density(
    model: *const midq_model,
    u: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || model_at(model)?.quantile_density(u)) }
}

/// The score J, which is minus the slope of fQ, for 0 < u < 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_model_score(
    model: *const midq_model,
    u: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || model_at(model)?.score(u)) }
}

/// How fast the density-quantile vanishes at each end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_model_tail_exponents(
    model: *const midq_model,
    out: *mut midq_tail_exponents,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let TailExponents { left, right } = model_at(model)?.tail_exponents();
            Ok(midq_tail_exponents { left, right })
        })
    }
}

/// The quartile summary.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_model_quartiles(
    model: *const midq_model,
    out: *mut midq_quartiles,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || QuartileSummary::of(&model_at(model)?).map(Into::into)) }
}

/// Probability loss: the probability between `a` and `b`, in either order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_model_loss(
    model: *const midq_model,
    a: f64,
    b: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::loss(&model_at(model)?, a, b)) }
}

/// The cdf at each of `count` values. The model is checked only once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_model_cdfs(
    model: *const midq_model,
    values: *const f64,
    count: usize,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        disjoint(extent(out, count), &[extent(model, 1), extent(values, count)])?;
        model_at(model)?.cdfs(array(values, count)?, array_mut(out, count)?)
    })
}

/// The quantile at each of `count` probabilities. The model is checked only once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_model_quantiles(
    model: *const midq_model,
    p: *const f64,
    count: usize,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        disjoint(extent(out, count), &[extent(model, 1), extent(p, count)])?;
        model_at(model)?.quantiles(array(p, count)?, array_mut(out, count)?)
    })
}
