//! Drift between `float` readings and a summary of `double`s, which is read as rounded to `float`.

use super::arguments::answer;
use super::basics::midq_status;
use super::for_f32::typed::distribution::midq_T_distribution as midq_f32_distribution;
use super::for_f32::typed::streams::drift::{
    exact, midq_T_drift as midq_f32_drift, report, summarised,
};
use super::for_f32::typed::summary::midq_T_summary as midq_f32_summary;
use super::for_f64::typed::summary::{midq_T_summary as midq_f64_summary, summary_of};
use super::relations::comparison::levels_at;
use super::streams::Readings;
use crate::Result;
use crate::drift::{self, Singles};

#[inline(never)]
unsafe fn measure(
    singles: &Readings<'_, f32>,
    doubles: *const midq_f64_summary,
    doubles_are_later: bool,
    (levels, intervals): (*const f64, usize),
    threshold: f64,
) -> Result<midq_f32_drift> {
    // SAFETY: the module's contract.
    let (doubles, levels) =
        unsafe { (Singles(summary_of(doubles)?), levels_at(levels, intervals)?) };
    let drift = match doubles_are_later {
        true => drift::between(singles, &doubles, levels),
        false => drift::between(&doubles, singles, levels),
    };
    report(drift?, threshold)
}

/// As midq_f32_drift_summaries, with each of the doubles rounded to a float, so that equal readings
/// stay equal. Widening the floats instead would move them all: 0.1f is 0.10000000149.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_drift_f32_summary_f64_summary(
    before: *const midq_f32_summary,
    after: *const midq_f64_summary,
    levels: *const f64,
    intervals: usize,
    threshold: f64,
    out: *mut midq_f32_drift,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || measure(&summarised(before)?, after, true, (levels, intervals), threshold))
    }
}

/// The same, where the doubles are the earlier readings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_drift_f64_summary_f32_summary(
    before: *const midq_f64_summary,
    after: *const midq_f32_summary,
    levels: *const f64,
    intervals: usize,
    threshold: f64,
    out: *mut midq_f32_drift,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || measure(&summarised(after)?, before, false, (levels, intervals), threshold))
    }
}

/// The same, from counted floats to a summary of doubles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_drift_f32_distribution_f64_summary(
    before: *const midq_f32_distribution,
    after: *const midq_f64_summary,
    levels: *const f64,
    intervals: usize,
    threshold: f64,
    out: *mut midq_f32_drift,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || measure(&exact(before)?, after, true, (levels, intervals), threshold)) }
}

/// The same, from a summary of doubles to counted floats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_drift_f64_summary_f32_distribution(
    before: *const midq_f64_summary,
    after: *const midq_f32_distribution,
    levels: *const f64,
    intervals: usize,
    threshold: f64,
    out: *mut midq_f32_drift,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || measure(&exact(after)?, before, false, (levels, intervals), threshold))
    }
}
