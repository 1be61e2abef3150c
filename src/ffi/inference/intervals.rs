//! Intervals and tests.

use crate::Result;
use crate::ffi::arguments::{answer, object};
use crate::ffi::basics::midq_status;
use crate::ffi::models::{midq_model, model_at};
use crate::intervals::{
    Confidence, ExactRanks, Interval, MeanConfidence, PValues, credible_interval, exact_ranks,
};

/// Limits, both included. One that the data does not set is infinite.
#[repr(C)]
pub struct midq_interval {
    pub lower: f64,
    pub upper: f64,
}

impl From<Interval> for midq_interval {
    fn from(Interval { lower, upper }: Interval) -> Self {
        Self { lower, upper }
    }
}

/// The p-values of a hypothesised value. Reject it at level alpha when the one you chose is at most
/// alpha.
#[repr(C)]
pub struct midq_p_values {
    /// Small when the true value seems greater.
    pub greater: f64,
    /// Small when the true value seems less.
    pub less: f64,
    /// Twice the smaller of the two, and at most 1.
    pub two_sided: f64,
}

impl From<PValues> for midq_p_values {
    fn from(PValues { greater, less, two_sided }: PValues) -> Self {
        Self { greater, less, two_sided }
    }
}

/// Two order statistics that enclose a quantile with known confidence.
#[repr(C)]
pub struct midq_ranks {
    /// The lower end's rank, from 1. It is 0 if the sample is too small to set a lower limit.
    pub lower: u64,
    /// The upper end's rank. It is n + 1 if the sample is too small to set an upper limit.
    pub upper: u64,
    /// The true confidence for a continuous population; with ties it is greater.
    pub coverage: f64,
}

impl From<ExactRanks> for midq_ranks {
    fn from(ExactRanks { lower, upper, coverage }: ExactRanks) -> Self {
        Self { lower, upper, coverage }
    }
}

/// What a sample says about the mean of a normal population. You may fill it in yourself.
#[repr(C)]
pub struct midq_mean_confidence {
    /// The sample's mean.
    pub mean: f64,
    /// The standard deviation over the square root of the sample size.
    pub standard_error: f64,
    /// n - 1 if the standard deviation was estimated from the sample; 0 if it is known.
    pub degrees: u64,
}

impl midq_mean_confidence {
    pub(crate) fn new(confidence: MeanConfidence, degrees: u64) -> Self {
        Self { mean: confidence.mean, standard_error: confidence.standard_error, degrees }
    }

    fn checked(&self) -> Result<MeanConfidence> {
        let degrees = (self.degrees > 0).then_some(self.degrees);
        MeanConfidence::from_moments(self.mean, self.standard_error, 1, degrees)
    }
}

/// The central interval that holds 1 - alpha of a model.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_model_credible_interval(
    model: *const midq_model,
    alpha: f64,
    out: *mut midq_interval,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || credible_interval(&model_at(model)?, alpha).map(Into::into)) }
}

/// The value that the true mean is below with confidence `u`, for 0 < u < 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_mean_confidence_quantile(
    confidence: *const midq_mean_confidence,
    u: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || object(confidence)?.checked()?.quantile(u)) }
}

/// The interval for the mean with confidence 1 - alpha.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_mean_confidence_interval(
    confidence: *const midq_mean_confidence,
    alpha: f64,
    out: *mut midq_interval,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || object(confidence)?.checked()?.interval(alpha).map(Into::into)) }
}

/// Tests whether the mean could be `hypothesis`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_mean_confidence_test(
    confidence: *const midq_mean_confidence,
    hypothesis: f64,
    out: *mut midq_p_values,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || object(confidence)?.checked()?.test(hypothesis).map(Into::into)) }
}

/// The closest ranks among `count` values that each miss the quantile at 0 < p < 1 with probability
/// at most alpha / 2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_exact_ranks(
    count: u64,
    p: f64,
    alpha: f64,
    out: *mut midq_ranks,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || exact_ranks(count, p, alpha).map(Into::into)) }
}
