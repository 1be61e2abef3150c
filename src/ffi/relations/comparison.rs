//! Comparisons, quantile distances and fits.

use crate::comparison::{
    self, Closest, Comparison, Criterion, DistanceFit, Levels, ModelCurve, QuantileDistance,
    TwoSampleTest,
};
use crate::ffi::arguments::{answer, array, object};
use crate::ffi::basics::midq_status;
use crate::ffi::inference::estimation::{midq_unknown, unknown_of};
use crate::ffi::inference::intervals::midq_p_values;
use crate::ffi::models::{midq_model, model_at};
use crate::{Error, Probability, Result};

/// What to ask of Parzen's comparison distribution D, which places one distribution among the
/// quantiles of a reference: a `MIDQ_COMPARISON_` constant.
pub type midq_comparison = u32;
/// D(u): the probability, under the other distribution, of the lowest share u of the reference.
pub const MIDQ_COMPARISON_SHARE: midq_comparison = 1;
/// The slope of D at u. It is 1 throughout if the two are equal.
pub const MIDQ_COMPARISON_DENSITY: midq_comparison = 2;
/// The least share of the reference at which D reaches u.
pub const MIDQ_COMPARISON_INVERSE: midq_comparison = 3;
/// The probability of the values that the reference cannot take, which is the same for any u.
pub const MIDQ_COMPARISON_UNMATCHED: midq_comparison = 4;

pub(crate) fn ask(comparison: &impl Comparison, what: midq_comparison, u: f64) -> Result<f64> {
    match what {
        MIDQ_COMPARISON_SHARE => comparison.share(u),
        MIDQ_COMPARISON_DENSITY => comparison.density(u),
        MIDQ_COMPARISON_INVERSE => comparison.inverse(u),
        MIDQ_COMPARISON_UNMATCHED => u.check().and_then(|()| comparison.unmatched()),
        _ => Err(Error::UnknownCode),
    }
}

/// What the second of two samples is compared with: a `MIDQ_AGAINST_` constant.
pub type midq_against = u32;
/// The first.
pub const MIDQ_AGAINST_FIRST: midq_against = 1;
/// Both together, which leaves no mass unmatched. Real weights cannot be pooled.
pub const MIDQ_AGAINST_POOLED: midq_against = 2;

/// A whole PP plot in a few numbers.
#[repr(C)]
pub struct midq_pp_summary {
    /// The chance that a draw from the second is below one from the reference, with half of a tie.
    pub area: f64,
    /// The probability of the values that the reference lacks.
    pub unmatched: f64,
    /// The greatest comparison density.
    pub max_density: f64,
}

/// Hosseini's distances. The gap at a level is the probability strictly between the two left
/// quantiles under one distribution plus that under the other.
#[repr(C)]
pub struct midq_quantile_distance {
    /// The greatest gap over the levels.
    pub sup: f64,
    /// The gap's integral over the levels, not divided by their length.
    pub integral: f64,
}

impl From<QuantileDistance> for midq_quantile_distance {
    fn from(QuantileDistance { sup, integral, .. }: QuantileDistance) -> Self {
        Self { sup, integral }
    }
}

/// The levels that a start and an end for each of `intervals` describe; all of them if none do.
pub(crate) unsafe fn levels_at<'a>(levels: *const f64, intervals: usize) -> Result<Levels<'a>> {
    // SAFETY: the module's contract.
    let levels = unsafe { array(levels.cast(), intervals)? };
    if levels.is_empty() { Ok(Levels::ALL) } else { Levels::new(levels) }
}

/// What a fit minimises: a `MIDQ_CRITERION_` constant.
pub type midq_criterion = u32;
/// The integral of the gap.
pub const MIDQ_CRITERION_INTEGRAL: midq_criterion = 1;
/// The greatest gap.
pub const MIDQ_CRITERION_SUP: midq_criterion = 2;

/// A minimum-distance fit, to be filled in by the caller. It finds a local minimum.
#[repr(C)]
pub struct midq_distance_fit {
    /// The family, with its shapes and whichever of location and scale is known.
    pub model: midq_model,
    pub unknown: midq_unknown,
    pub criterion: midq_criterion,
    /// A start and an end for each interval of probability, in ascending order.
    pub levels: *const f64,
    /// With none, all levels count.
    pub intervals: usize,
}

pub(crate) unsafe fn fit_at<'a>(fit: *const midq_distance_fit) -> Result<DistanceFit<'a>> {
    // SAFETY: the module's contract.
    let fit = unsafe { object(fit)? };
    Ok(DistanceFit {
        model: fit.model.model()?,
        unknown: unknown_of(fit.unknown)?,
        // SAFETY: the module's contract.
        levels: unsafe { levels_at(fit.levels, fit.intervals)? },
        criterion: match fit.criterion {
            MIDQ_CRITERION_INTEGRAL => Criterion::Integral,
            MIDQ_CRITERION_SUP => Criterion::Sup,
            _ => return Err(Error::UnknownCode),
        },
    })
}

/// The outcome of a minimum-distance fit.
#[repr(C)]
pub struct midq_closest {
    pub model: midq_model,
    pub distance: midq_quantile_distance,
}

impl From<Closest> for midq_closest {
    fn from(Closest { model, distance }: Closest) -> Self {
        Self { model: model.into(), distance: distance.into() }
    }
}

/// Compares one model with another. The density needs 0 < u < 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_model_compare(
    reference: *const midq_model,
    other: *const midq_model,
    what: midq_comparison,
    u: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || ask(&ModelCurve::new(&model_at(reference)?, &model_at(other)?)?, what, u))
    }
}

/// The quantile distance between two models. `levels` holds a start and an end for each of
/// `intervals` ascending intervals of probability; with none, all levels count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_model_distance(
    model: *const midq_model,
    other: *const midq_model,
    levels: *const f64,
    intervals: usize,
    out: *mut midq_quantile_distance,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let (model, other) = (model_at(model)?, model_at(other)?);
            comparison::distance_between_models(&model, &other, levels_at(levels, intervals)?)
                .map(Into::into)
        })
    }
}

/// The model of a family that is closest to `target`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_model_closest(
    target: *const midq_model,
    fit: *const midq_distance_fit,
    out: *mut midq_closest,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || fit_at(fit)?.to_model(&model_at(target)?).map(Into::into)) }
}

/// The p-values of the hypothesis that two samples are from one population.
#[repr(C)]
pub struct midq_two_sample_test {
    /// By Mann and Whitney's test. `greater` is small if the second sample's values tend to be greater.
    pub shift: midq_p_values,
    /// By Kolmogorov and Smirnov's test, which sees a change of spread or shape too.
    pub any_difference: f64,
}

impl From<TwoSampleTest> for midq_two_sample_test {
    fn from(TwoSampleTest { shift, any_difference }: TwoSampleTest) -> Self {
        Self { shift: shift.into(), any_difference }
    }
}
