//! The quartile summary as C sees it.

use core::ffi::c_char;

use super::arguments::{answer, object};
use super::basics::midq_status;
use crate::{Error, QuartileSummary, Result, Tail};

/// How far a tail reaches: a `MIDQ_TAIL_` constant.
pub type midq_tail = u32;
/// The scale is zero, so there is no shape.
pub const MIDQ_TAIL_UNDEFINED: midq_tail = 0;
/// A score below 1/2 in size, as for a uniform law.
pub const MIDQ_TAIL_SHORT: midq_tail = 1;
/// From 1/2 to 1, as for a normal law.
pub const MIDQ_TAIL_MEDIUM: midq_tail = 2;
/// Above 1, as for a Cauchy law.
pub const MIDQ_TAIL_LONG: midq_tail = 3;

/// Parzen's quartile summary, from mid-quantiles. A value's score is (value - mid_quartile) / iqr2.
#[repr(C)]
pub struct midq_quartiles {
    /// The lower quartile.
    pub q1: f64,
    /// The mid-median.
    pub q2: f64,
    /// The upper quartile.
    pub q3: f64,
    /// The location, (q1 + q3) / 2.
    pub mid_quartile: f64,
    /// The scale, 2 (q3 - q1).
    pub iqr2: f64,
    /// Tukey's lower fence, mid_quartile - iqr2.
    pub lower_fence: f64,
    /// Tukey's upper fence, mid_quartile + iqr2.
    pub upper_fence: f64,
    /// The median's score: negative when the right side is the longer. 0 without a shape.
    pub skewness: f64,
    /// The score of the 5% quantile. 0 without a shape.
    pub left_score: f64,
    /// The score of the 95% quantile. 0 without a shape.
    pub right_score: f64,
    /// The class of left_score.
    pub left_tail: midq_tail,
    /// The class of right_score.
    pub right_tail: midq_tail,
    /// False if all the values are tied.
    pub has_shape: bool,
    /// False if the quantiles are a summary's estimates.
    pub is_exact: bool,
}

/// The mass strictly beyond each fence: counts for counted data, else weights.
#[repr(C)]
pub struct midq_outliers {
    pub low: f64,
    pub high: f64,
}

fn tail_code(tail: Tail) -> midq_tail {
    match tail {
        Tail::Short => MIDQ_TAIL_SHORT,
        Tail::Medium => MIDQ_TAIL_MEDIUM,
        Tail::Long => MIDQ_TAIL_LONG,
    }
}

impl From<QuartileSummary> for midq_quartiles {
    fn from(summary: QuartileSummary) -> Self {
        let shape = summary.shape;
        Self {
            q1: summary.q1,
            q2: summary.q2,
            q3: summary.q3,
            mid_quartile: summary.mid_quartile,
            iqr2: summary.iqr2,
            lower_fence: summary.lower_fence,
            upper_fence: summary.upper_fence,
            skewness: shape.map_or(0.0, |shape| shape.skewness),
            left_score: shape.map_or(0.0, |shape| shape.left_score),
            right_score: shape.map_or(0.0, |shape| shape.right_score),
            left_tail: shape.map_or(MIDQ_TAIL_UNDEFINED, |shape| tail_code(shape.left_tail)),
            right_tail: shape.map_or(MIDQ_TAIL_UNDEFINED, |shape| tail_code(shape.right_tail)),
            has_shape: shape.is_some(),
            is_exact: summary.is_exact,
        }
    }
}

impl midq_quartiles {
    /// The summary again, but for its shape.
    pub(crate) fn summary(&self) -> Result<QuartileSummary> {
        let Self { q1, q2, q3, .. } = *self;
        // Estimates are never tied, so a struct of zeros was never filled in.
        Error::Uninitialized.unless(q1 <= q2 && q2 <= q3 && (q1 < q3 || self.is_exact))?;
        QuartileSummary::from_quartiles([q1, q2, q3])
    }
}

/// "short", "medium", "long" or "undefined", in static storage.
#[unsafe(no_mangle)]
pub extern "C" fn midq_tail_name(tail: midq_tail) -> *const c_char {
    match tail {
        MIDQ_TAIL_SHORT => c"short",
        MIDQ_TAIL_MEDIUM => c"medium",
        MIDQ_TAIL_LONG => c"long",
        _ => c"undefined",
    }
    .as_ptr()
}

/// A value on the quantile/quartile scale, where the quartiles are at 1/4 and the fences at 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_quartiles_score(
    quartiles: *const midq_quartiles,
    value: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || object(quartiles)?.summary()?.score(value)) }
}

/// Whether a value lies strictly beyond a fence.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_quartiles_is_outlier(
    quartiles: *const midq_quartiles,
    value: f64,
    out: *mut bool,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || object(quartiles)?.summary()?.is_outlier(value)) }
}
