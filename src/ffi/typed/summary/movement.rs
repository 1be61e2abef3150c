//! The light check for drift.

use super::{Elem, midq_T_summary, summary_of};
use crate::Result;
use crate::ffi::arguments::{answer, array, object};
use crate::ffi::basics::{midq_ratio, midq_status};
use crate::ffi::streams::{direction_code, midq_direction, midq_verdict, verdict_code};
use crate::summary::{Limits, Movement};

/// What to measure, and how much of it counts as drift.
#[repr(C)]
pub struct midq_T_movement_limits {
    /// For the Kolmogorov-Smirnov distance, in parts per million.
    pub distance: u32,
    /// The level of the left quantile whose shift is measured.
    pub level: midq_ratio,
    /// For the size of that shift, in the readings' units. It is not negative.
    pub shift: Elem,
}

/// How later readings differ from earlier ones. Each true value is from its least to its most.
#[repr(C)]
pub struct midq_T_movement {
    /// The greatest change in the share above any one value, in parts per million.
    pub least_distance: u32,
    pub most_distance: u32,
    pub distance_verdict: midq_verdict,
    /// How far the quantile has moved. A float is rounded, and a signed type's greatest value stands
    /// for that or more.
    pub least_shift: Elem,
    pub most_shift: Elem,
    pub shift_verdict: midq_verdict,
    /// Which way it has moved, if that is certain.
    pub direction: midq_direction,
}

#[inline(always)]
unsafe fn report(
    limits: *const midq_T_movement_limits,
    out: *mut midq_T_movement,
    measure: impl FnOnce(Limits<Elem>) -> Result<Movement<Elem>>,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let &midq_T_movement_limits { distance, level, shift } = object(limits)?;
            let Movement { distance, shift, direction } =
                measure(Limits { distance, level: level.into(), shift })?;
            Ok(midq_T_movement {
                least_distance: distance.lower,
                most_distance: distance.upper,
                distance_verdict: verdict_code(distance.verdict),
                least_shift: shift.lower,
                most_shift: shift.upper,
                shift_verdict: verdict_code(shift.verdict),
                direction: direction_code(direction),
            })
        })
    }
}

/// How a summary's readings have moved since those of `before`. It takes far less flash than
/// midq_T_drift_summaries, and integer types link no floating-point code.
#[unsafe(export_name = symbol!("summary_movement"))]
pub unsafe extern "C" fn movement(
    summary: *const midq_T_summary,
    before: *const midq_T_summary,
    limits: *const midq_T_movement_limits,
    out: *mut midq_T_movement,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        report(limits, out, |limits| summary_of(summary)?.movement(summary_of(before)?, limits))
    }
}

/// The same, since the readings of a payload.
#[unsafe(export_name = symbol!("summary_movement_since_payload"))]
pub unsafe extern "C" fn since_payload(
    summary: *const midq_T_summary,
    bytes: *const u8,
    len: usize,
    limits: *const midq_T_movement_limits,
    out: *mut midq_T_movement,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        report(limits, out, |limits| {
            summary_of(summary)?.movement_since_payload(array(bytes, len)?, limits)
        })
    }
}

/// The same, since the readings of a bare payload.
#[unsafe(export_name = symbol!("summary_movement_since_bare"))]
pub unsafe extern "C" fn since_bare(
    summary: *const midq_T_summary,
    bytes: *const u8,
    len: usize,
    limits: *const midq_T_movement_limits,
    out: *mut midq_T_movement,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        report(limits, out, |limits| {
            summary_of(summary)?.movement_since_bare(array(bytes, len)?, limits)
        })
    }
}
