//! The shape of a distribution.

#[cfg(feature = "std")]
use core::ffi::c_void;

use super::distribution::{midq_T_distribution, view, view_beside};
use crate::ffi::arguments::{answer, array_mut, extent, status};
use crate::ffi::basics::midq_status;
#[cfg(feature = "std")]
use crate::ffi::callbacks::{bound_to, midq_function};
use crate::ffi::inference::shape::{
    MIDQ_FAMILIES, midq_band_point, midq_curve_point, midq_identification, midq_lines,
    midq_shape_fit, midq_side, side_of, write_points,
};
use crate::ffi::models::{family_of, midq_family, midq_model, model_at, model_beside};
use crate::ffi::view::{Counts, View};
use crate::shape::{self, Profile};
use crate::{Discrete, Error};

/// The slope of the mid-quantile within `bandwidth` of `u`, which estimates one over the density
/// there. midq_bofinger_bandwidth gives a good bandwidth.
#[unsafe(export_name = symbol!("distribution_quantile_density"))]
pub unsafe extern "C" fn quantile_density(
    distribution: *const midq_T_distribution,
    u: f64,
    bandwidth: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || shape::quantile_density(&view(distribution)?, u, bandwidth)) }
}

/// Pickands' estimate of a tail exponent, from the mid-quantiles at one, two and four times `level`
/// from that side. midq_pickands_level gives the usual level.
#[unsafe(export_name = symbol!("distribution_tail_exponent"))]
pub unsafe extern "C" fn tail_exponent(
    distribution: *const midq_T_distribution,
    side: midq_side,
    level: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || shape::tail_exponent(&view(distribution)?, side_of(side)?, level)) }
}

/// The scale for the score u - 1/2: a quarter of the mean distance between two draws.
#[unsafe(export_name = symbol!("distribution_linear_scale"))]
pub unsafe extern "C" fn linear_scale(
    distribution: *const midq_T_distribution,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || shape::linear_scale(&view(distribution)?)) }
}

/// The scale for the normal score, which estimates a normal population's standard deviation.
#[unsafe(export_name = symbol!("distribution_normal_scale"))]
pub unsafe extern "C" fn normal_scale(
    distribution: *const midq_T_distribution,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || shape::normal_scale(&view(distribution)?)) }
}

/// The scale for any score, given its antiderivative, which is zero at 0 and at 1.
#[cfg(feature = "std")]
#[unsafe(export_name = symbol!("distribution_score_scale"))]
pub unsafe extern "C" fn score_scale(
    distribution: *const midq_T_distribution,
    antiderivative: midq_function,
    context: *mut c_void,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || shape::score_scale(&view(distribution)?, bound_to(antiderivative, context)?))
    }
}

/// Parzen's log rho squared. It is negative, and nearer to zero for more normal data.
#[unsafe(export_name = symbol!("distribution_normality"))]
pub unsafe extern "C" fn normality(
    distribution: *const midq_T_distribution,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || match view(distribution)? {
            // A host can spare the code for a loop that does not ask each value what holds it.
            View::Counts(Counts::Sorted(sample)) if cfg!(vector_kernels) => {
                shape::normality(&sample)
            }
            other => shape::normality(&other),
        })
    }
}

/// The p-value of the hypothesis that independent readings, rounded or not, are normal. It needs five
/// values, of which four differ.
#[unsafe(export_name = symbol!("distribution_normality_test"))]
pub unsafe extern "C" fn normality_test(
    distribution: *const midq_T_distribution,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || shape::normality_test(&view(distribution)?)) }
}

/// The number of distinct values, which is the length of each Q-Q curve, Q/Q curve and band.
#[unsafe(export_name = symbol!("distribution_curve_len"))]
pub unsafe extern "C" fn curve_len(
    distribution: *const midq_T_distribution,
    out: *mut usize,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Ok(view(distribution)?.atoms().count())) }
}

/// The Q-Q plot: each distinct value against the model's quantile at its mid-distribution.
#[unsafe(export_name = symbol!("distribution_qq_curve"))]
pub unsafe extern "C" fn qq_curve(
    distribution: *const midq_T_distribution,
    model: *const midq_model,
    out: *mut midq_curve_point,
    capacity: usize,
    written: *mut usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let view = view_beside(distribution, extent(out, capacity))?;
        let model = model_beside(model, extent(out, capacity))?;
        let points = shape::qq_curve(&view, &model)?;
        write_points(points, view.atoms().count(), (out, capacity, written))
    })
}

/// The Q-Q plot with both axes as quantile/quartile scores.
#[unsafe(export_name = symbol!("distribution_aligned_qq_curve"))]
pub unsafe extern "C" fn aligned_qq_curve(
    distribution: *const midq_T_distribution,
    model: *const midq_model,
    out: *mut midq_curve_point,
    capacity: usize,
    written: *mut usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let view = view_beside(distribution, extent(out, capacity))?;
        let model = model_beside(model, extent(out, capacity))?;
        let points = shape::aligned_qq_curve(&view, &model)?;
        write_points(points, view.atoms().count(), (out, capacity, written))
    })
}

/// The Q/Q curve: each distinct value's quantile/quartile score against its mid-distribution.
#[unsafe(export_name = symbol!("distribution_quartile_curve"))]
pub unsafe extern "C" fn quartile_curve(
    distribution: *const midq_T_distribution,
    out: *mut midq_curve_point,
    capacity: usize,
    written: *mut usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let view = view_beside(distribution, extent(out, capacity))?;
        let points = shape::quartile_curve(&view)?;
        write_points(points, view.atoms().count(), (out, capacity, written))
    })
}

/// The Q-Q plot with an interval of confidence 1 - alpha at each point.
#[unsafe(export_name = symbol!("distribution_confidence_band"))]
pub unsafe extern "C" fn confidence_band(
    distribution: *const midq_T_distribution,
    model: *const midq_model,
    alpha: f64,
    out: *mut midq_band_point,
    capacity: usize,
    written: *mut usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let view = view_beside(distribution, extent(out, capacity))?;
        let model = model_beside(model, extent(out, capacity))?;
        let points = shape::confidence_band(&view, &model, alpha)?;
        write_points(points, view.atoms().count(), (out, capacity, written))
    })
}

/// The lines that the Q-Q plot could follow; none if no location and scale suit the model. Samples of
/// the model's family, rounded or not, fail with probability at most alpha.
#[unsafe(export_name = symbol!("distribution_line_test"))]
pub unsafe extern "C" fn line_test(
    distribution: *const midq_T_distribution,
    model: *const midq_model,
    alpha: f64,
    out: *mut midq_lines,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            shape::line_test(&view(distribution)?, &model_at(model)?, alpha).map(Into::into)
        })
    }
}

/// Fits a model's location and scale by the quartiles, keeping its shapes.
#[unsafe(export_name = symbol!("distribution_quartile_fit"))]
pub unsafe extern "C" fn quartile_fit(
    distribution: *const midq_T_distribution,
    model: *const midq_model,
    out: *mut midq_shape_fit,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            Profile::of(&view(distribution)?)?.fit(model_at(model)?.family()).map(Into::into)
        })
    }
}

/// The likeliest model of a family: its location, scale and shapes. Every value is possible under it.
#[unsafe(export_name = symbol!("distribution_fit_shapes"))]
pub unsafe extern "C" fn fit_shapes(
    distribution: *const midq_T_distribution,
    family: midq_family,
    out: *mut midq_shape_fit,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            Profile::of(&view(distribution)?)?
                .fit_shapes(family_of(family, 1.0, 1.0)?)
                .map(Into::into)
        })
    }
}

/// Fits every family, and writes the best `count` of the MIDQ_FAMILIES fits, in the order of
/// midq_T_distribution_identify.
#[unsafe(export_name = symbol!("distribution_rank_families"))]
pub unsafe extern "C" fn rank_families(
    distribution: *const midq_T_distribution,
    out: *mut midq_shape_fit,
    count: usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let (view, out) = (view_beside(distribution, extent(out, count))?, array_mut(out, count)?);
        Error::InvalidParameter.unless(count <= MIDQ_FAMILIES)?;
        out.iter_mut()
            .zip(&Profile::of(&view)?.rank()?)
            .for_each(|(slot, &fit)| *slot = fit.into());
        Ok(())
    })
}

/// Fits every family, and tells which of them suit the data.
#[unsafe(export_name = symbol!("distribution_identify"))]
pub unsafe extern "C" fn identify(
    distribution: *const midq_T_distribution,
    out: *mut midq_identification,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Ok(Profile::of(&view(distribution)?)?.identify()?.into())) }
}
