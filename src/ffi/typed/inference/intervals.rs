//! Intervals and tests from a distribution.

use super::Elem;
use super::distribution::{midq_T_distribution, view};
use crate::Discrete;
use crate::Element;
use crate::ffi::arguments::{answer, array};
use crate::ffi::basics::midq_status;
use crate::ffi::inference::intervals::{
    midq_interval, midq_mean_confidence, midq_p_values, midq_ranks,
};
use crate::intervals::{
    self, Confidence, ExactInterval, Interval, MeanConfidence, QuantileConfidence,
};

/// The values from `lower` to `upper`, both included.
#[repr(C)]
pub struct midq_T_interval {
    pub lower: Elem,
    pub upper: Elem,
}

/// An interval between two of a sample's values.
#[repr(C)]
pub struct midq_T_exact_interval {
    /// Their ranks and the confidence.
    pub ranks: midq_ranks,
    /// Without a lower limit, the type's least value: minus infinity for a float.
    pub lower: Elem,
    /// Without an upper limit, the type's greatest value: infinity for a float.
    pub upper: Elem,
    /// False if the sample is too small to set a lower limit.
    pub has_lower: bool,
    /// False if the sample is too small to set an upper limit.
    pub has_upper: bool,
}

/// The left quantiles at alpha / 2 and 1 - alpha / 2, between which lies at least 1 - alpha.
#[unsafe(export_name = symbol!("distribution_credible_interval"))]
pub unsafe extern "C" fn credible_interval(
    distribution: *const midq_T_distribution,
    alpha: f64,
    out: *mut midq_T_interval,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let Interval { lower, upper } =
                intervals::credible_interval(&view(distribution)?, alpha)?;
            Ok(midq_T_interval { lower, upper })
        })
    }
}

/// What the sample says about a normal population's mean, by Student's t.
#[unsafe(export_name = symbol!("distribution_mean_confidence"))]
pub unsafe extern "C" fn mean_confidence(
    distribution: *const midq_T_distribution,
    out: *mut midq_mean_confidence,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let sample = view(distribution)?;
            let degrees = sample.sample_size()?.saturating_sub(1);
            Ok(midq_mean_confidence::new(MeanConfidence::student(&sample)?, degrees))
        })
    }
}

/// As midq_T_distribution_mean_confidence, for data in any order, which is not sorted.
#[unsafe(export_name = symbol!("mean_confidence"))]
pub unsafe extern "C" fn mean_confidence_unsorted(
    data: *const Elem,
    len: usize,
    out: *mut midq_mean_confidence,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let confidence = MeanConfidence::student_unsorted(array(data, len)?)?;
            Ok(midq_mean_confidence::new(confidence, len as u64 - 1))
        })
    }
}

/// What the sample says about the mean of a normal population with standard deviation `sigma`.
#[unsafe(export_name = symbol!("distribution_mean_confidence_with_sigma"))]
pub unsafe extern "C" fn mean_confidence_with_sigma(
    distribution: *const midq_T_distribution,
    sigma: f64,
    out: *mut midq_mean_confidence,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            Ok(midq_mean_confidence::new(MeanConfidence::normal(&view(distribution)?, sigma)?, 0))
        })
    }
}

/// The value that the population's quantile at `p` is below with confidence `u`, for a large
/// sample. It is infinite where the data sets no limit.
#[unsafe(export_name = symbol!("distribution_confidence_quantile"))]
pub unsafe extern "C" fn confidence_quantile(
    distribution: *const midq_T_distribution,
    p: f64,
    u: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || QuantileConfidence::new(&view(distribution)?, p)?.quantile(u)) }
}

/// The large-sample interval for the population's quantile at `p`, with confidence 1 - alpha.
#[unsafe(export_name = symbol!("distribution_large_sample_interval"))]
pub unsafe extern "C" fn large_sample_interval(
    distribution: *const midq_T_distribution,
    p: f64,
    alpha: f64,
    out: *mut midq_interval,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            QuantileConfidence::new(&view(distribution)?, p)?.interval(alpha).map(Into::into)
        })
    }
}

/// The large-sample test of whether the population's quantile at `p` could be `hypothesis`.
#[unsafe(export_name = symbol!("distribution_large_sample_test"))]
pub unsafe extern "C" fn large_sample_test(
    distribution: *const midq_T_distribution,
    p: f64,
    hypothesis: f64,
    out: *mut midq_p_values,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            QuantileConfidence::new(&view(distribution)?, p)?.test(hypothesis).map(Into::into)
        })
    }
}

/// An interval for the population's quantile at `p` with confidence at least 1 - alpha, whatever
/// the population and the sample size.
#[unsafe(export_name = symbol!("distribution_exact_quantile_interval"))]
pub unsafe extern "C" fn exact_quantile_interval(
    distribution: *const midq_T_distribution,
    p: f64,
    alpha: f64,
    out: *mut midq_T_exact_interval,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let ExactInterval { lower, upper, ranks } =
                intervals::exact_interval(&view(distribution)?, p, alpha)?;
            Ok(midq_T_exact_interval {
                ranks: ranks.into(),
                lower: lower.unwrap_or(Elem::LOWEST),
                upper: upper.unwrap_or(Elem::HIGHEST),
                has_lower: lower.is_some(),
                has_upper: upper.is_some(),
            })
        })
    }
}

/// An interval for the population's mid-quantile at `p`, with confidence about 1 - alpha. With ties
/// it is finer than their step. A limit that the data does not set is infinite.
#[unsafe(export_name = symbol!("distribution_mid_interval"))]
pub unsafe extern "C" fn mid_interval(
    distribution: *const midq_T_distribution,
    p: f64,
    alpha: f64,
    out: *mut midq_interval,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || intervals::mid_interval(&view(distribution)?, p, alpha).map(Into::into))
    }
}

/// The sign test of whether the population's quantile at `p` could be `hypothesis`.
#[unsafe(export_name = symbol!("distribution_exact_quantile_test"))]
pub unsafe extern "C" fn exact_quantile_test(
    distribution: *const midq_T_distribution,
    p: f64,
    hypothesis: Elem,
    out: *mut midq_p_values,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || intervals::exact_test(&view(distribution)?, p, hypothesis).map(Into::into))
    }
}
