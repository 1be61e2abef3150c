//! Drift between summaries and exact distributions, in any pairing.

use super::Elem;
use super::distribution::{midq_T_distribution, view};
use super::summary::{midq_T_summary, summary_of};
use crate::Result;
use crate::drift::{self, Drift};
use crate::ffi::arguments::answer;
use crate::ffi::basics::midq_status;
use crate::ffi::inference::intervals::midq_interval;
use crate::ffi::relations::comparison::levels_at;
use crate::ffi::streams::{Readings, direction_code, midq_direction, midq_verdict, verdict_code};

/// How later readings differ from earlier ones. Each interval contains the value for the original
/// readings, and is a single value if both sides are exact.
#[repr(C)]
pub struct midq_T_drift {
    /// The Kolmogorov-Smirnov distance: the greatest change in the share above any one value.
    pub distance: midq_interval,
    /// Hosseini's SQD over the levels.
    pub sup: midq_interval,
    /// Hosseini's IQD over the levels, not divided by their length.
    pub integral: midq_interval,
    /// The greatest distance that a left quantile at the levels has moved, in the readings' units.
    pub shift: midq_interval,
    /// The quantile at this level has moved at least from shift_from to shift_to, which are
    /// shift.lower apart. All three are 0 if shift_direction is MIDQ_DIRECTION_NONE.
    pub shift_level: f64,
    pub shift_from: Elem,
    pub shift_to: Elem,
    pub shift_direction: midq_direction,
    /// The share above this value has changed by at least distance.lower. It is 0 if direction is
    /// MIDQ_DIRECTION_NONE.
    pub place: Elem,
    pub direction: midq_direction,
    /// How the distance compares with the threshold.
    pub verdict: midq_verdict,
}

pub(in crate::ffi) unsafe fn exact<'a>(
    handle: *const midq_T_distribution,
) -> Result<Readings<'a, Elem>> {
    // SAFETY: the module's contract.
    unsafe { view(handle)?.counts().map(Readings::Exact) }
}

pub(in crate::ffi) unsafe fn summarised<'a>(
    handle: *const midq_T_summary,
) -> Result<Readings<'a, Elem>> {
    // SAFETY: the module's contract.
    unsafe { summary_of(handle).map(Readings::Summary) }
}

#[inline(never)]
unsafe fn measure(
    [before, after]: &[Readings<'_, Elem>; 2],
    (levels, intervals): (*const f64, usize),
    threshold: f64,
) -> Result<midq_T_drift> {
    // SAFETY: the module's contract.
    let levels = unsafe { levels_at(levels, intervals)? };
    report(drift::between(before, after, levels)?, threshold)
}

pub(in crate::ffi) fn report(
    Drift { cdf, quantiles }: Drift<Elem>,
    threshold: f64,
) -> Result<midq_T_drift> {
    let (place, largest) = (cdf.place, quantiles.largest);
    let (shift_level, shift_from, shift_to) =
        largest.map(|shift| (shift.level, shift.from, shift.to)).unwrap_or_default();
    Ok(midq_T_drift {
        distance: cdf.distance.into(),
        sup: quantiles.sup.into(),
        integral: quantiles.integral.into(),
        shift: quantiles.shift.into(),
        shift_level,
        shift_from,
        shift_to,
        shift_direction: direction_code(largest.map(|shift| shift.direction)),
        place: place.map(|place| place.value).unwrap_or_default(),
        direction: direction_code(place.map(|place| place.direction)),
        verdict: verdict_code(cdf.distance.verdict(threshold)?),
    })
}

/// Measures drift between two summaries. `levels` holds a start and an end for each of `intervals`
/// ascending intervals of probability; with none, all levels count.
#[unsafe(export_name = symbol!("drift_summaries"))]
pub unsafe extern "C" fn summaries(
    before: *const midq_T_summary,
    after: *const midq_T_summary,
    levels: *const f64,
    intervals: usize,
    threshold: f64,
    out: *mut midq_T_drift,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            measure(&[summarised(before)?, summarised(after)?], (levels, intervals), threshold)
        })
    }
}

/// As midq_T_drift_summaries, between two samples or other counted data.
#[unsafe(export_name = symbol!("drift_distributions"))]
pub unsafe extern "C" fn distributions(
    before: *const midq_T_distribution,
    after: *const midq_T_distribution,
    levels: *const f64,
    intervals: usize,
    threshold: f64,
    out: *mut midq_T_drift,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || measure(&[exact(before)?, exact(after)?], (levels, intervals), threshold))
    }
}

/// As midq_T_drift_summaries, from a summary to counted data.
#[unsafe(export_name = symbol!("drift_summary_distribution"))]
pub unsafe extern "C" fn summary_distribution(
    before: *const midq_T_summary,
    after: *const midq_T_distribution,
    levels: *const f64,
    intervals: usize,
    threshold: f64,
    out: *mut midq_T_drift,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            measure(&[summarised(before)?, exact(after)?], (levels, intervals), threshold)
        })
    }
}

/// As midq_T_drift_summaries, from counted data to a summary.
#[unsafe(export_name = symbol!("drift_distribution_summary"))]
pub unsafe extern "C" fn distribution_summary(
    before: *const midq_T_distribution,
    after: *const midq_T_summary,
    levels: *const f64,
    intervals: usize,
    threshold: f64,
    out: *mut midq_T_drift,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            measure(&[exact(before)?, summarised(after)?], (levels, intervals), threshold)
        })
    }
}
