//! Comparison of a distribution with another, or with a model.

use super::distribution::{midq_T_distribution, view, view_beside};
use crate::Error;
use crate::comparison::{self, Pooled, PpCurve, PpSummary, SampleCurve};
use crate::ffi::arguments::{answer, extent, status};
use crate::ffi::basics::midq_status;
use crate::ffi::inference::shape::{midq_curve_point, write_points};
use crate::ffi::models::{midq_model, model_at, model_beside};
use crate::ffi::relations::comparison::{
    MIDQ_AGAINST_FIRST, MIDQ_AGAINST_POOLED, ask, fit_at, levels_at, midq_against, midq_closest,
    midq_comparison, midq_distance_fit, midq_pp_summary, midq_quantile_distance,
    midq_two_sample_test,
};

/// Evaluates `$body` with the curve of the second distribution against the chosen reference.
macro_rules! with_curve {
    ($first:expr, $second:expr, $against:expr, $curve:ident => $body:expr) => {{
        let (first, second) = ($first, $second);
        match $against {
            MIDQ_AGAINST_FIRST => PpCurve::new(&first, &second).and_then(|$curve| $body),
            MIDQ_AGAINST_POOLED => {
                PpCurve::new(&Pooled::new(&first, &second)?, &second).and_then(|$curve| $body)
            }
            _ => Err(Error::UnknownCode),
        }
    }};
}

/// Compares `second` with `first`, or with the two pooled.
#[unsafe(export_name = symbol!("distribution_compare"))]
pub unsafe extern "C" fn compare(
    first: *const midq_T_distribution,
    second: *const midq_T_distribution,
    against: midq_against,
    what: midq_comparison,
    u: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(
            out,
            || with_curve!(view(first)?, view(second)?, against, curve => ask(&curve, what, u)),
        )
    }
}

/// The PP plot: the origin, then for each value of either distribution the reference's cdf as x
/// and that of `second` as y.
#[unsafe(export_name = symbol!("distribution_pp_curve"))]
pub unsafe extern "C" fn pp_curve(
    first: *const midq_T_distribution,
    second: *const midq_T_distribution,
    against: midq_against,
    out: *mut midq_curve_point,
    capacity: usize,
    written: *mut usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let first = view_beside(first, extent(out, capacity))?;
        with_curve!(first, view_beside(second, extent(out, capacity))?, against, curve => {
            let len = curve.vertices().count();
            write_points(curve.vertices().map(Ok), len, (out, capacity, written))
        })
    })
}

/// The area beneath the PP plot, its unmatched mass and its greatest slope.
#[unsafe(export_name = symbol!("distribution_pp_summary"))]
pub unsafe extern "C" fn pp_summary(
    first: *const midq_T_distribution,
    second: *const midq_T_distribution,
    against: midq_against,
    out: *mut midq_pp_summary,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let PpSummary { area, unmatched, max_density, .. } =
                with_curve!(view(first)?, view(second)?, against, curve => Ok(curve.summary()))?;
            Ok(midq_pp_summary { area, unmatched, max_density })
        })
    }
}

/// Tests whether two samples of independent readings could be from one population.
#[unsafe(export_name = symbol!("distribution_two_sample_test"))]
pub unsafe extern "C" fn two_sample_test(
    first: *const midq_T_distribution,
    second: *const midq_T_distribution,
    out: *mut midq_two_sample_test,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || comparison::two_sample_test(&view(first)?, &view(second)?).map(Into::into))
    }
}

/// Compares data with a model as the reference. D is a step function, and the density is the slope
/// of the PP plot.
#[unsafe(export_name = symbol!("distribution_compare_with_model"))]
pub unsafe extern "C" fn compare_with_model(
    distribution: *const midq_T_distribution,
    model: *const midq_model,
    what: midq_comparison,
    u: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || ask(&SampleCurve::new(&model_at(model)?, &view(distribution)?)?, what, u))
    }
}

/// The PP plot against a model: (0, 0), then for each distinct value the model's cdf as x and its
/// mid-distribution as y, then (1, 1).
#[unsafe(export_name = symbol!("distribution_pp_curve_with_model"))]
pub unsafe extern "C" fn pp_curve_with_model(
    distribution: *const midq_T_distribution,
    model: *const midq_model,
    out: *mut midq_curve_point,
    capacity: usize,
    written: *mut usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let model = model_beside(model, extent(out, capacity))?;
        let data = view_beside(distribution, extent(out, capacity))?;
        let len = crate::Discrete::atoms(&data).count() + 2;
        write_points(SampleCurve::new(&model, &data)?.vertices(), len, (out, capacity, written))
    })
}

/// Hosseini's quantile distance. `levels` holds a start and an end for each of `intervals` ascending
/// intervals of probability; with none, all levels count.
#[unsafe(export_name = symbol!("distribution_distance"))]
pub unsafe extern "C" fn distance(
    distribution: *const midq_T_distribution,
    other: *const midq_T_distribution,
    levels: *const f64,
    intervals: usize,
    out: *mut midq_quantile_distance,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let levels = levels_at(levels, intervals)?;
            comparison::quantile_distance(&view(distribution)?, &view(other)?, levels)
                .map(Into::into)
        })
    }
}

/// The quantile distance from a model, with `levels` as for two distributions.
#[unsafe(export_name = symbol!("distribution_distance_to_model"))]
pub unsafe extern "C" fn distance_to_model(
    distribution: *const midq_T_distribution,
    model: *const midq_model,
    levels: *const f64,
    intervals: usize,
    out: *mut midq_quantile_distance,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let levels = levels_at(levels, intervals)?;
            comparison::distance_to_model(&view(distribution)?, &model_at(model)?, levels)
                .map(Into::into)
        })
    }
}

/// The model of a family that is closest to the distribution.
#[unsafe(export_name = symbol!("distribution_closest"))]
pub unsafe extern "C" fn closest(
    distribution: *const midq_T_distribution,
    fit: *const midq_distance_fit,
    out: *mut midq_closest,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || fit_at(fit)?.to_data(&view(distribution)?).map(Into::into)) }
}
